//! The names of tools and models, and options that go unused.

use agent_definition::convert::Options;
use serde_json::{Value, json};

use crate::Format::{self, Claude, Definition, Harness, OpenClaw, Zhin};
use crate::{Outcome, complete, table};

fn with_tools(target: Format, tools: Value, options: &Options) -> Outcome {
    let source = Definition.source(json!({"enabledTools": tools, "modelName": "m"})).unwrap();
    target.convert(&source, options).unwrap()
}

fn tools_of(outcome: &Outcome) -> &Value {
    let lists = ["/enabledTools", "/allowedTools", "/tools", "/agents/entries/key/tools/allow"];
    lists.into_iter().find_map(|list| outcome.value.pointer(list)).unwrap()
}

#[test]
fn a_name_that_the_target_does_not_know_is_said() {
    let outcome = with_tools(OpenClaw, json!(["WebSearch", "read", "crm"]), &complete());
    assert_eq!(tools_of(&outcome), &json!(["WebSearch", "read", "crm"]));
    let unknown: Vec<_> = outcome.notes.iter().filter(|it| it.contains("unknown")).collect();
    assert_eq!(unknown.len(), 2);
    assert!(unknown[0].contains("`WebSearch`") && unknown[0].contains("`web_search`"));
    assert!(unknown[1].contains("`crm`"));
}

#[test]
fn the_table_of_equivalents_is_the_one_on_the_page() {
    let rows = table::rows("## Names");
    let column = |index: usize| {
        let rows = rows.iter().filter(move |row| !row[0].is_empty() && !row[index].is_empty());
        rows.map(move |row| (&row[0], &row[index]))
    };
    for (index, target) in [(1, OpenClaw), (2, Zhin), (3, Harness)] {
        let (from, mut to): (Vec<_>, Vec<_>) = column(index).unzip();
        to.dedup();
        let outcome = with_tools(target, json!(from), &complete().map_tools(true));
        assert_eq!(tools_of(&outcome), &json!(to));
        assert!(outcome.notes.iter().any(|note| note.contains("this crate's convention")));
        assert!(!outcome.notes.iter().any(|note| note.contains("unknown")), "{:?}", outcome.notes);
    }
}

#[test]
fn a_tool_that_does_more_is_no_equivalent() {
    let outcome = with_tools(Harness, json!(["Read", "Bash"]), &complete().map_tools(true));
    assert_eq!(tools_of(&outcome), &json!(["Read", "shell"]));
}

#[test]
fn the_callers_names_outrank_the_table_and_unused_ones_are_said() {
    let options = Options::new().key("key").map_tools(true).map_tool("Read", "pdf");
    let options = options.map_tool("Gone", "x").map_model("m", "acme/m").provider("bedrock");
    let outcome = with_tools(OpenClaw, json!(["Read", "Bash"]), &options);
    assert_eq!(tools_of(&outcome), &json!(["pdf", "exec"]));
    assert_eq!(outcome.value["agents"]["entries"]["key"]["model"], "acme/m");
    assert_eq!(
        outcome.notes.iter().filter(|note| note.ends_with("not used")).collect::<Vec<_>>(),
        ["the option `provider` was not used", "the option `map_tool` for `Gone` was not used"]
    );
}

#[test]
fn a_denial_survives_under_the_targets_name() {
    let zhin = Zhin.source(json!({"disallowed_tools": ["bash", "write_file"]})).unwrap();
    let there = OpenClaw.convert(&zhin, &complete()).unwrap();
    let denied = there.value["agents"]["entries"]["key"]["tools"]["deny"].as_array().unwrap();
    for tool in ["exec", "process", "code_execution", "nodes", "gateway", "write", "apply_patch"] {
        assert!(denied.contains(&tool.into()), "{tool}");
    }
    let settings = json!({"permissions": {"deny": ["Read"]}}).to_string();
    let there = Definition.to(Zhin, json!({"claudeJsonConfig": settings}));
    assert_eq!(
        there.value["disallowed_tools"],
        json!(["read_file", "grep", "glob", "list_dir", "load_skill"])
    );
    let config = OpenClaw.source(json!({"tools": {"web": {"fetch": {"enabled": false}}}})).unwrap();
    let there = Zhin.convert(&config, &complete()).unwrap();
    assert!(there.value["disallowed_tools"].as_array().unwrap().contains(&json!("web_fetch")));
}

#[test]
fn an_alias_is_never_a_harnesss_model() {
    let options = Options::new().provider("bedrock");
    for alias in ["sonnet", "Opus", "sonnet[1m]"] {
        let source = Claude.source(json!({"model": alias, "tools": "crm"})).unwrap();
        let id = |options: &Options| source.to_harness(options).map(|it| it.value.model.model_id);
        assert_eq!(id(&options.clone().model("amazon.a")).unwrap(), "amazon.a");
        assert_eq!(id(&options.clone().map_model(alias, "amazon.b")).unwrap(), "amazon.b");
        for options in [options.clone(), options.clone().model("haiku")] {
            assert_eq!(id(&options).unwrap_err().problems()[0].key(), Some("model"));
        }
    }
    let defaults = json!({"model": "fast", "models": {"acme/small": {"alias": "fast"}}});
    let agent = OpenClaw.to(Definition, json!({"agents": {"defaults": defaults}}));
    assert_eq!(agent.value["modelName"], "acme/small");
}

#[test]
fn a_model_that_brings_its_own_tools_is_a_gain() {
    let source = Definition.source(json!({"modelName": "claude-cli/a"})).unwrap();
    let error = source.to_openclaw(&complete()).unwrap_err();
    assert_eq!(crate::common::summary(error.problems()), ["widens-access /modelName"]);
}
