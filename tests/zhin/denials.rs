//! Entries of `disallowed_tools` that deny nothing.

use agent_definition::zhin::{Manifest, Package, Workspace};
use serde_json::json;

use crate::support::{Root, manifest_with};

fn root(denied: &str) -> Root {
    Root::new()
        .agent("a", json!({"disallowed_tools": ["bash", denied]}))
        .tool("agents/a/tools/diff")
        .tool("data/tools/publish")
        .tool("tools/hash")
        .skill("skills/s", "tags: []")
        .tool("skills/s/tools/notes")
}

#[test]
fn a_misspelt_denial_is_warned_of() {
    for (denied, meant) in [
        ("pubish", "publish"),
        ("Bash", "bash"),
        ("WebFetch", "web_fetch"),
        ("web_saerch", "web_search"),
        ("Write", "write_file"),
        ("agent/a/diff", "agent__a__diff"),
        ("dif", "agent__a__diff"),
        ("notes", "skill__s__notes"),
    ] {
        let root = root(denied);
        let report = Workspace::check_path(root.path());
        let [line] = &root.lines(&report)[..] else { panic!("{denied}: {report}") };
        let expected = format!(
            "warning: /disallowed_tools/1: no known tool is named `{denied}`, so this denies \
             nothing (did you mean `{meant}`?)"
        );
        assert!(
            line.starts_with("./agents/a/agent.json:1:") && line.ends_with(&expected),
            "{line}"
        );
    }
}

#[test]
fn a_denial_is_one_exact_name() {
    for denied in ["web_*", "grep, glob"] {
        let report = Workspace::check_path(root(denied).path());
        let help = report.problems()[0].help();
        assert_eq!(help, Some("give each tool's exact name as an item of its own"));
    }
}

#[test]
fn known_tools_and_those_of_a_host_pass() {
    for denied in ["publish", "hash", "skill__s__notes", "agent__a__diff", "todo_write", "repo"] {
        assert_eq!(Workspace::check_path(root(denied).path()).to_string(), "");
    }
}

#[test]
fn a_package_or_manifest_alone_knows_the_standard_tools() {
    let help = Some("did you mean `grep`?");
    let root = root("Grep");
    assert_eq!(Package::check_path(root.path().join("agents/a")).problems()[0].help(), help);
    let manifest = manifest_with(json!({"disallowed_tools": ["Grep"]})).to_string();
    assert_eq!(Manifest::check_json(&manifest).problems()[0].help(), help);
}

#[cfg(feature = "search")]
#[test]
fn a_search_gives_the_same_warning() {
    let root = root("pubish");
    let outcome = agent_definition::search::Search::new().path(root.path()).check();
    let helps: Vec<_> =
        outcome.report().warnings().map(|it| it.help().map(str::to_owned)).collect();
    assert_eq!(helps, [Some("did you mean `publish`?".to_owned())]);
}
