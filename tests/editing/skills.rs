//! Edits and fixes of a skill's frontmatter.

use agent_definition::Code;
use agent_definition::format::Format;
use agent_definition::zhin::Skill;

use crate::{assert_safe, assert_unsafe};

fn skill(yaml: &str) -> String {
    format!("---\n{yaml}\n---\nBody: as it was.\n")
}

#[test]
fn only_what_changes_is_written() {
    for (old, new) in [
        ("name: a # n\n# d\ndescription: 'old'", "name: a # n\n# d\ndescription: 'it''s new'"),
        ("tools:\n  - a # x\n  - c\nname: a", "tools:\n  - a # x\n  - b\n  - c\nname: a"),
        ("tools: [\"a\"] # x", "tools: [\"a\", \"b\"] # x"),
        ("name: a # n", "name: a # n\ndescription: \"Use: this\""),
        ("name: a\n# t\ntags: [a]", "name: a\n# t"),
    ] {
        for end in ["\n", "\r\n"] {
            let [old, new] = [old, new].map(|yaml| skill(yaml).replace('\n', end));
            assert_eq!(Skill::from_markdown(&new).unwrap().to_markdown_like(&old).unwrap(), new);
        }
    }
}

#[test]
fn a_value_that_another_refers_to_is_refused() {
    let edited = Skill::from_markdown(&skill("tags: [b]\nkeywords: [a]")).unwrap();
    let error = edited.to_markdown_like(&skill("tags: &t [a]\nkeywords: *t")).unwrap_err();
    assert_eq!(error.problems()[0].code(), Code::LOSSY);
}

#[test]
fn slips() {
    let good = skill("name: a");
    let many = |value| skill(&(0..300).map(|n| format!("k{n}: {value}\n")).collect::<String>());
    assert_safe(
        Format::Skill,
        &[
            (
                &skill("description: Use when: \"x\"\ntags: grep"),
                &skill("description: \"Use when: \\\"x\\\"\"\ntags: [grep]"),
            ),
            (&skill("description: a: b\n  c"), &skill("description: \"a: b c\"")),
            (&many("a: b"), &many("\"a: b\"")),
            (&skill("always: \"true\""), &skill("always: true")),
            (&format!("\u{feff}\n{}", good.replacen("---", "--- ", 1)), &good),
        ],
    );
    assert_unsafe(
        Format::Skill,
        &[
            (&skill("scopes: [Group]"), &skill("scopes: [group]")),
            (&skill("description: a: b # c"), &skill("description: \"a: b # c\"")),
            (&skill("description: [beta] a"), &skill("description: \"[beta] a\"")),
            (&skill("description: 'a' is: b"), &skill("description: \"'a' is: b\"")),
            (&skill("description: a\n  b: c"), &skill("description: \"a b: c\"")),
        ],
    );
}

#[test]
fn a_fix_of_an_empty_explicit_key_does_not_panic() {
    use agent_definition::format::{Format, Options};

    let text = "---\ntools: \r\r?\r\r";
    let fixed = Format::OpenClaw.fix_text(text, &Options::new().unsafe_fixes(true));
    assert!(fixed.text().starts_with("---\ntools: "));
}

#[test]
fn a_block_of_text_in_a_list_is_replaced_with_its_mark() {
    use agent_definition::zhin::Skill;

    let new: Skill = "---\ntags: [b]\n---\nbody".parse().unwrap();
    let text = new.to_markdown_like("---\ntags:\n  - |- # why\n    a\n---\nbody").unwrap();
    assert_eq!(text, "---\ntags:\n  # why\n  - b\n---\nbody");
}
