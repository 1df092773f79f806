//! The old side, as git's objects have it.
#![cfg(unix)]

use std::process::Command;

use agent_definition::access::Verdict::{self, Narrower, Same, Unknown, Wider};
use agent_definition::search::{Acceptance, Search};
use agent_definition::{Code, Limits};

use crate::common::write_files;
use crate::gate::READS;

/// Makes the repository `top`, whose one commit has `a.json` and `sub/b.json`, and runs `script` there.
/// `None` on a machine without git.
fn repository(script: &str) -> Option<tempfile::TempDir> {
    const PRELUDE: &str = r#"set -e
        g() { git -c user.name=t -c user.email=t@example.com -c protocol.file.allow=always "$@"; }
        ci() { g add -A; g commit -qm "${1:-next}"; }
        widen() { sed s/Read/Bash/ "$1" > wider; cat wider > "$1"; rm wider; }
        cd top; g init -q; ci first"#;
    Command::new("git").arg("--version").output().ok()?;
    let folder = tempfile::tempdir().unwrap();
    write_files(
        folder.path(),
        &[("top/a.json", READS), ("top/sub/b.json", READS), ("lib/c.json", READS)],
    );
    let mut shell = Command::new("sh");
    shell.arg("-c").arg(format!("{PRELUDE}\n{script}")).current_dir(&folder).env_clear();
    let output = shell.env("PATH", std::env::var_os("PATH")?).output().unwrap();
    assert!(output.status.success(), "{script}: {}", String::from_utf8_lossy(&output.stderr));
    Some(folder)
}

#[track_caller]
fn check(script: &str, revision: &str, path: &str, verdict: Verdict, words: &str) {
    let Some(folder) = repository(script) else { return };
    let review = Search::new().path(folder.path().join(path)).review_since(revision).unwrap();
    assert!(
        review.verdict() == verdict && review.to_string().contains(words),
        "{script}:\n{review}"
    );
}

#[test]
fn any_spelling_of_a_revision_will_do() {
    for revision in [":/first", "HEAD~1", "v1", "HEAD@{1}"] {
        check(
            "g tag -a -m one v1; widen a.json; ci",
            revision,
            "top",
            Wider,
            "`a` may now use `Bash`",
        );
    }
}

#[test]
fn either_side_may_lack_the_path() {
    check("rm -r sub", "HEAD", "top/sub", Narrower, "`b` is gone");
    check("mkdir new; cp a.json new/n.json", "HEAD", "top/new", Wider, "`n` is new");
}

#[test]
fn what_git_is_told_not_to_look_at_still_counts() {
    check(
        "widen sub/b.json; ci; g sparse-checkout set other",
        "HEAD^",
        "top",
        Wider,
        "`b` may now use `Bash`",
    );
    check("g sparse-checkout set other", "HEAD", "top", Same, "");
    check("g update-index --assume-unchanged a.json; widen a.json", "HEAD", "top", Wider, "`Bash`");
}

#[test]
fn an_ignored_file_that_a_config_includes_is_no_change() {
    let script = "echo '{tools: {$include: \"./own.json5\"}}' > openclaw.json; echo {} > own.json5; echo own.json5 > .gitignore; ci";
    check(script, "HEAD", "top", Same, "");
}

#[test]
fn a_link_counts_however_it_was_checked_out() {
    let script = "ln -s sub/b.json l.json; ci; g clone -q -c core.symlinks=false . ../clone";
    check(script, "HEAD^", "clone", Wider, "`l` is new");
    check(script, "HEAD", "clone", Same, "");
    let script = "mkdir team; cp a.json team; ln -s ../sub team/more; ci; widen sub/b.json";
    check(script, "HEAD", "top/team", Wider, "`b` may now use `Bash`");
}

#[test]
fn a_guard_that_is_no_longer_executable_has_changed() {
    let guarded = r#"mkdir .claude; echo 'exit 2' > g.sh; chmod +x g.sh
        echo '{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "./g.sh"}]}]}}' > .claude/settings.json; ci"#;
    check(guarded, "HEAD", "top", Verdict::Same, "");
    check(&format!("{guarded}; chmod -x g.sh"), "HEAD", "top", Verdict::Unknown, "g.sh");
    check(&format!("{guarded}; chmod -x g.sh; ci"), "HEAD^", "top", Verdict::Unknown, "g.sh");
    let returns = format!(r"{guarded}; printf 'exit 2\r\n' > g.sh; ci");
    check(&returns, "HEAD^", "top", Verdict::Unknown, "g.sh");
}

#[test]
fn a_link_that_git_does_not_have_hides_no_change() {
    let denies = r#"mkdir -p pkg/p/.claude; echo '{"permissions": {"deny": ["Bash"]}}' > pkg/p/.claude/settings.json; ci
        ln -s pkg in; ln -s top/pkg ../out"#;
    let lifts = format!("{denies}; echo {{}} > pkg/p/.claude/settings.json");
    // To the old side, a project behind a new link is new, and so are its denials.
    for (path, unchanged) in [
        ("top/in", Narrower),
        ("top/in/p", Narrower),
        ("top/in/p/.claude", Narrower),
        ("out/../pkg/p/.claude/settings.json", Same),
    ] {
        check(&lifts, "HEAD", path, Wider, "`Bash`");
        check(denies, "HEAD", path, unchanged, "");
    }
}

/// On Windows no script is executable, and an acceptance from there must hold in CI.
#[test]
fn an_acceptance_of_a_script_hangs_only_on_its_ceasing_to_be_executable() {
    let review = |before: &str, after: &str| {
        let folder = repository(&format!(
            r#"mkdir .claude; echo 'exit 2' > g.sh; chmod {before} g.sh
            echo '{{"hooks": {{"Stop": [{{"hooks": [{{"type": "command", "command": "./g.sh"}}]}}]}}}}' > .claude/settings.json
            ci; echo 'exit 1' > g.sh; chmod {after} g.sh"#
        ))?;
        Some(Search::new().path(folder.path().join("top")).review_since("HEAD").unwrap())
    };
    let Some(plain) = review("-x", "-x") else { return };
    let acceptance = Acceptance::of(&plain, "It is meant.").unwrap().unwrap();
    assert!(review("+x", "+x").unwrap().accepting(&acceptance).passes());
    assert!(!review("+x", "-x").unwrap().accepting(&acceptance).passes());
}

#[test]
fn a_filter_makes_only_a_changed_file_unknown() {
    let script = "g config filter.r.clean 'tr a-y b-z'; g config filter.r.smudge 'tr b-z a-y'
        mkdir .claude; echo '.claude/* filter=r' > .gitattributes
        echo '{\"permissions\": {\"deny\": [\"Bash\"]}}' > .claude/settings.json; ci";
    check(script, "HEAD", "top", Same, "");
    check(
        &format!("{script}; echo {{}} > .claude/settings.json"),
        "HEAD",
        "top",
        Unknown,
        "through a filter",
    );
}

#[test]
fn a_submodule_is_read_where_it_is_there_and_unknown_where_it_has_changed_unseen() {
    let added = "(cd ../lib; g init -q; ci); g submodule add -q ../lib lib; ci";
    let bumped = format!("{added}; (cd lib; widen c.json; ci); ci");
    check(added, "HEAD", "top", Same, "");
    check(&bumped, "HEAD^", "top", Wider, "`c` may now use `Bash`");
    let cloned = format!("{bumped}; g clone -q . ../clone");
    check(&cloned, "HEAD^", "clone", Unknown, "cannot read the submodule");
    check(&cloned, "HEAD", "clone", Same, "");
    check(&cloned, "HEAD^", "clone/sub", Same, "");
}

#[test]
fn a_tree_too_large_to_hold_is_refused() {
    let Some(folder) = repository("") else { return };
    let mut limits = Limits::default();
    limits.total_bytes = 300;
    let error = limits
        .apply(|| Search::new().path(folder.path().join("top")).review_since("HEAD"))
        .unwrap_err();
    assert_eq!(error.problems()[0].code(), Code::TOO_LARGE);
}
