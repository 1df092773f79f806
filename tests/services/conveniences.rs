//! The small things that a service reaches for.

use std::collections::BTreeSet;
use std::error::Error as _;
use std::time::Duration;

use agent_definition::bundle::{LocalServer, McpServer};
use agent_definition::semver::Version;
use agent_definition::{AgentDefinition, Checked, Field, Report, SkillRef, TimeoutSeconds};
use serde_json::json;

use crate::agent;
use crate::common::summary;

#[test]
fn each_checked_value_of_an_envelope_reports() {
    type Envelope =
        (Checked<TimeoutSeconds>, Checked<Version>, Checked<Vec<SkillRef>>, Checked<bool>);
    let (seconds, version, skills, flag): Envelope =
        serde_json::from_str(r#"[0, "v1", [3], true]"#).unwrap();
    let report = &mut Report::new();
    assert!(seconds.or_report("a", report).is_none() && version.or_report("b", report).is_none());
    assert_eq!((skills.or_report("c", report), flag.or_report("d", report)), (None, Some(true)));
    assert_eq!(
        summary(report.problems()),
        ["out-of-range /a", "invalid-version /b", "wrong-type /c/0"]
    );
}

#[test]
fn conversions_and_builder_input() {
    let builder = || AgentDefinition::builder("a").timeout_seconds(Duration::from_secs(60));
    let expected = AgentDefinition::try_from(
        json!({"configName": "a", "timeoutSeconds": 60, "enabledTools": ["A"]}),
    )
    .unwrap();
    for built in [
        builder().enabled_tools("a".split(',').map(str::to_uppercase)),
        builder().enabled_tools(["A", "B"].iter().filter(|name| **name == "A")),
        builder().enabled_tools(BTreeSet::from(["A".to_owned()])),
    ] {
        assert_eq!(built.build().unwrap(), expected);
    }
    assert!(builder().timeout_seconds(Duration::from_millis(1500)).build().is_err());
    assert_eq!(expected.enabled_tools.as_ref().map(Vec::len), Field::Value(1));
}

#[test]
fn an_io_error_is_the_source() {
    let error = AgentDefinition::from_path("no/such/file").unwrap_err();
    let source = error.source().unwrap().downcast_ref::<std::io::Error>().unwrap();
    assert_eq!(source.kind(), std::io::ErrorKind::NotFound);
    assert!(AgentDefinition::from_json("{").unwrap_err().source().is_none());
}

#[test]
fn the_mcp_view_is_written_back_in_its_form() {
    let with =
        |server: &str| format!(r#"{{"servers": {{"a": {{"url":  "u"}}{server}}}, "inputs": []}}"#);
    let (old, new) = (with(""), with(r#", "b": {"command": "c"}"#));
    for [old, new] in [[json!(old).to_string(), json!(new).to_string()], [old, new]] {
        let mut edited = agent(&format!(r#""mcpServersConfig": {old}"#));
        let mut view = edited.mcp_servers().unwrap();
        view.servers.insert("b".to_owned(), McpServer::Local(LocalServer::new("c".into())));
        edited.set_mcp_servers(&view).unwrap();
        assert_eq!(edited, agent(&format!(r#""mcpServersConfig": {new}"#)));
        view.wrapper = None;
        assert!(edited.set_mcp_servers(&view).is_err());
    }
}
