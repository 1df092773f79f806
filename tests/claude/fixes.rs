use agent_definition::claude::Subagent;
use agent_definition::format::{Format, Options, Subject};

use crate::common::{json_lines, repository, write_files};
use crate::text;

fn fixed(text: &str, is_unsafe: bool) -> String {
    Format::Claude.fix_text(text, &Options::new().unsafe_fixes(is_unsafe)).text().to_owned()
}

#[test]
fn a_fix_that_only_takes_away_is_safe() {
    for (old, new) in [
        ("allowed-tools: Read # c", "tools: Read # c"),
        ("model: a: b\ndisallowed_tools: Bash", "model: a: b\ndisallowedTools: Bash"),
        ("disallowedTools: write, bash", "disallowedTools: Write, Bash"),
        ("# --- access ---\ntools: Read", "# === access ===\ntools: Read"),
        (
            "initialPrompt: |\n  a\n  ---\ntools: Read",
            "initialPrompt: \"a\\n--\\x2d\\n\"\ntools: Read",
        ),
        ("color: Red\nmax_turns: 3", "color: red\nmaxTurns: 3"),
    ] {
        assert_eq!(fixed(&text(old), false), text(new));
    }
    assert_eq!(fixed(&format!("\n  {}", text("")), false), text(""));
}

#[test]
fn a_fix_that_may_give_more_is_unsafe() {
    for (old, new) in [
        ("tools: [Read, bash]", "tools: [Read, Bash]"),
        ("permission-mode: bypassPermissions", "permissionMode: bypassPermissions"),
        ("tools: Grep\nmemory: User", "tools: Grep\nmemory: user"),
        ("tools: Grep\n# ---\nmemory: user", "tools: Grep\n# ===\nmemory: user"),
        ("model: a: b\ntools: Read # , Bash", "model: \"a: b\"\ntools: Read # , Bash"),
    ] {
        assert_eq!(fixed(&text(old), false), text(old));
        assert_eq!(fixed(&text(old), true), text(new));
    }
    for lines in [
        "tools: Read # no Bash\n# --- x\nmodel: a: b",
        "model: opus---\n# Rules",
        "model: a: b\ndisallowedTools: write # x",
    ] {
        assert_eq!(fixed(&text(lines), false), text(lines));
    }
    assert_eq!(
        fixed(&text("allowed-tools: Read\nallowedTools: Bash"), false),
        text("tools: Read\nallowedTools: Bash")
    );
    let both = text("tools: Read\nallowed-tools: Bash");
    assert_eq!(fixed(&both, true), both);
}

#[test]
fn no_safe_fix_widens_and_fixing_twice_does_no_more() {
    let mut changed = 0;
    for case in json_lines(repository("tests/data/claude/cases.jsonl")) {
        let old = case["text"].as_str().unwrap();
        let new = fixed(old, false);
        assert_eq!(fixed(&new, false), new);
        let Ok(before) = old.parse::<Subagent>() else { continue };
        changed += usize::from(new != old);
        let after: Subagent = new.parse().unwrap();
        let review = before.access().unwrap().review(&after.access().unwrap());
        assert!(review.passes(), "{old}{review}");
    }
    assert!(changed > 5, "{changed}");
}

#[test]
fn a_fix_is_shown_without_the_secrets_of_a_block() {
    for server in [
        "env:\n        A: x\n        B: hunter",
        "env:\n        A: x\n#        B: hunter",
        "# env:\n      #   A: x\n      #   B: hunter",
        "env:\n        A: |\n          x, y\n          hunter",
        "args:\n      - -u\n      - me:hunter",
        "command: x [y], --token hunter",
    ] {
        let folder = tempfile::tempdir().unwrap();
        let lines = format!("mcpServers:\n  - s:\n      {server}\ncolor: Red");
        write_files(folder.path(), &[("a.md", &text(&lines))]);
        let subject = Subject::from_path(folder.path().join("a.md")).unwrap();
        let fixed = subject.fix(Format::Claude, &Options::new()).unwrap();
        let [old, new] = fixed.edits()[0].masked();
        assert!(!old.contains("hunter") && new.contains("\ncolor: red"), "{old}");
    }
}
