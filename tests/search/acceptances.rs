//! Saying that a gain was meant.

use agent_definition::access::{Review, Verdict};
use agent_definition::search::Acceptance;
use serde_json::json;

use crate::gate::{Files, READS, RUNS, review, search};

fn accept(old: Files<'_>, new: Files<'_>) -> Acceptance {
    Acceptance::of(&review(&[], old, new), "It runs the tests.").unwrap().unwrap()
}

#[test]
fn it_covers_exactly_what_was_gained() {
    let variable = |value: &str| {
        format!(
            r#"{{"configName": "a", "enabledTools": ["Read"], "environmentVariables": {{"A": "{value}"}}}}"#
        )
    };
    let server = |program: &str| {
        READS.replace(
            '}',
            &format!(r#", "mcpServersConfig": {{"s": {{"command": "{program}"}}}}}}"#),
        )
    };
    let old = [("a.json", READS)];
    for (meant, other) in [
        (("a.json", RUNS), ("a.json", &*RUNS.replace("Bash", "Write"))),
        (("a.json", &variable("hunter2")), ("a.json", &variable("hunter3"))),
        (("a.json", &server("a")), ("a.json", &server("b"))),
        (("b.json", READS), ("b.json", RUNS)),
        (("b.json", READS), ("c.json", READS)),
        (("b.json", READS), ("x/b.json", READS)),
        ((".codex/config.toml", "a"), (".codex/config.toml", "b")),
    ] {
        let acceptance = accept(&old, &[old[0], meant]);
        assert!(!acceptance.to_json().contains("hunter"));
        assert!(review(&old, &[], &[meant]).accepting(&acceptance).passes(), "{meant:?}");
        assert!(!review(&old, &[], &[other]).accepting(&acceptance).passes(), "{other:?}");
    }
}

#[test]
fn it_outlives_prose_and_does_not_cover_a_further_heir() {
    let (old, new) = ([("a.json", READS)], [("a.json", RUNS)]);
    let acceptance = accept(&old, &new);
    let reworded = r#"{"systemPrompt": "x", "configName": "a", "enabledTools": ["Bash", "Read"]}"#;
    assert!(review(&[], &old, &[("a.json", reworded)]).accepting(&acceptance).passes());
    let heir = [("h.json", r#"{"configName": "h", "parentAgentKey": "a"}"#)];
    assert!(!review(&heir, &old, &new).accepting(&acceptance).passes());
}

#[test]
fn every_output_shows_the_finding_with_its_reason() {
    let (old, new) = ([("a.json", READS)], [("a.json", RUNS)]);
    let accepted = review(&[], &old, &new).accepting(&accept(&old, &new));
    assert_eq!(
        accepted.to_string(),
        "wider, accepted: `a` may now use `Bash` (./a.json: /enabledTools/1)\n  accepted: `It runs the tests.`\nverdict: wider, accepted"
    );
    assert_eq!(accepted.verdict(), Verdict::Wider);
    assert!(accepted.to_markdown().contains("Accepted: `It runs the tests.`"));
    let annotation = accepted.to_github(Verdict::Unknown);
    assert!(annotation.starts_with("::notice") && annotation.contains("It runs the tests."));

    let read_back: Review = serde_json::from_value(json!(accepted)).unwrap();
    assert!(read_back.passes() && read_back.findings()[0].accepted() == Some("It runs the tests."));
    let unaccepted: Review = serde_json::from_value(json!(review(&[], &old, &new))).unwrap();
    assert!(Acceptance::of(&unaccepted, "x").is_err());
}

#[test]
fn once_the_old_side_has_it_under_any_name_it_covers_nothing() {
    let text = accept(&[("a.json", READS)], &[("a.json", RUNS)]).to_json();
    let new = search(&[("a.json", RUNS), ("ok/one.json", &text)]).accepted("ok");
    for (path, passes) in [("README.md", true), ("ok/one.json", false), ("ok/earlier.json", false)]
    {
        assert_eq!(
            search(&[("a.json", READS), (path, &text)]).review(&new).unwrap().passes(),
            passes,
            "{path}"
        );
    }
}

#[test]
fn findings_that_are_not_listed_are_covered_exactly_too() {
    let side = |last: &str| {
        let tools: Vec<_> = (0..150).map(|n| format!("T{n}")).chain([last.to_owned()]).collect();
        json!({"configName": "a", "enabledTools": tools}).to_string()
    };
    let (old, meant) = ([("a.json", READS)], side("Grep"));
    let acceptance = accept(&old, &[("a.json", &meant)]);
    assert!(review(&[], &old, &[("a.json", &meant)]).accepting(&acceptance).passes());
    assert!(!review(&[], &old, &[("a.json", &side("Bash"))]).accepting(&acceptance).passes());
}

#[test]
fn version_one_is_read_and_a_later_one_is_refused() {
    let stored = crate::common::read(crate::common::repository("tests/data/acceptance-1.json"));
    let acceptance = Acceptance::from_json(&stored).unwrap();
    assert_eq!(acceptance.to_json(), stored);
    assert!(review(&[], &[("a.json", READS)], &[("a.json", RUNS)]).accepting(&acceptance).passes());
    assert_eq!(
        Acceptance::from_json(r#"{"version": 2, "other": 1}"#).unwrap_err().to_string(),
        "1:13: /version: this acceptance has version 2, and this release reads only version 1 (upgrade agentdef)"
    );
}

/// The file was written on one system, and must hold on any other.
#[test]
fn a_stored_acceptance_covers_files_in_folders() {
    let hook = r#"{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "bin/g.sh"}]}]}}"#;
    let common = [("app/.claude/settings.json", hook), ("p/servers/a.mcpb", "")];
    let old = [("app/bin/g.sh", "exit 2\n"), ("p/.claude-plugin/plugin.json", r#"{"name": "p"}"#)];
    let new = [
        ("app/bin/g.sh", "exit 0\r\n"),
        ("p/.claude-plugin/plugin.json", r#"{"name": "p", "mcpServers": "./servers/a.mcpb"}"#),
        ("app/.codex/config.toml", ""),
        ("team/one/a.json", RUNS),
    ];
    let review = review(&common, &old, &new);
    assert_eq!(review.failing().count(), 4, "{review}");
    let stored = Acceptance::from_json(include_str!("../data/acceptance-1-folders.json")).unwrap();
    assert!(review.accepting(&stored).passes());
}
