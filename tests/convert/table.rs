//! The tables of docs/convert.md are true, and have every field. So a new field fails here until
//! conversion has dealt with it.

use std::collections::BTreeSet;

use agent_definition::{AgentDefinition, agentcore, openclaw, zhin};
use schemars::Schema;
use serde_json::{Value, json};

use crate::common::{read, repository};
use crate::generate::pointers;
use crate::{Format, TARGETS, typical};

pub(crate) fn rows(heading: &str) -> Vec<Vec<String>> {
    let page = read(repository("docs/convert.md"));
    let table =
        page.split_once(heading).unwrap().1.lines().skip_while(|line| !line.starts_with('|'));
    let cells =
        |row: &str| row.split('|').skip(1).map(|cell| cell.trim().replace('`', "")).collect();
    table.take_while(|line| line.starts_with('|')).skip(2).map(cells).collect()
}

fn fields(schema: Schema) -> BTreeSet<String> {
    schema.get("properties").unwrap().as_object().unwrap().keys().cloned().collect()
}

#[test]
fn from_a_definition() {
    let rows = rows("## From a definition");
    assert_eq!(
        rows.iter().map(|row| row[0].clone()).collect::<BTreeSet<_>>(),
        fields(AgentDefinition::schema())
    );
    let mut sample = typical();
    sample["configName"] = "other".into();
    sample["mcpServersConfig"] = json!({"s": {"type": "http", "url": "https://example.com"}});
    for row in rows {
        for (target, cell) in TARGETS.into_iter().zip(&row[1..]) {
            let without = Format::Definition.to(target, json!({}));
            let with = Format::Definition.to(target, json!({&row[0]: sample[&row[0]]}));
            let whole = format!("dropped /{}", row[0]);
            match cell.as_str() {
                "dropped" => assert_eq!((with.summary(), with.value), (vec![whole], without.value)),
                "restriction" => assert_eq!(with.summary(), [whole + "!"]),
                name => {
                    let [with, without] = [with, without].map(|it| json!([it.value, it.files]));
                    let is_named = |pointer: &&String| {
                        pointer.ends_with(&format!("/{}", name.replace('/', "~1")))
                    };
                    let places = pointers(&with);
                    assert!(
                        places
                            .iter()
                            .filter(is_named)
                            .any(|at| with.pointer(at) != without.pointer(at)),
                        "{row:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn to_a_definition() {
    let full = |name: &str| {
        serde_json::from_str(&read(repository("tests/data/agentcore/full").join(name))).unwrap()
    };
    let harnesses = ["bedrock", "gemini", "lite-llm", "open-ai"]
        .map(|name| full(&format!("harness-{name}.json")));
    let manifest = json!({
        "name": "n", "version": "1.0.0", "description": "d", "trigger_rules": {}, "model": "m", "skills": ["s"],
        "entry_points": ["system.md", "boundaries.md", "conventions.md"], "disallowed_tools": ["t"], "tags": ["t"],
        "platforms": ["p"], "scopes": ["group"], "permissions": ["p"], "role": "r", "context_mode": "fork",
        "max_iterations": 1, "provider": "p", "effort": "low", "memory": "user", "collaboration": {"contacts": ["b"]},
    });
    let entry = json!({
        "id": "a", "default": true, "name": "n", "description": "d", "workspace": "w", "cwd": "c", "agentDir": "d",
        "model": "m", "thinkingDefault": "low", "contextInjection": "never", "bootstrapMaxChars": 1,
        "bootstrapTotalMaxChars": 1, "skills": ["s"], "heartbeat": {}, "subagents": {"allowAgents": ["a"]},
        "sandbox": {"mode": "all"}, "identity": {}, "humanDelay": {}, "groupChat": {},
    });
    let formats: [(Format, Schema, &str, Vec<Value>); 3] = [
        (Format::Harness, agentcore::Harness::schema(), "", harnesses.into()),
        (Format::Zhin, zhin::Manifest::schema(), "", vec![manifest, json!({"tools": ["t"]})]),
        (
            Format::OpenClaw,
            schemars::schema_for!(openclaw::Agent),
            "/agents/list/0",
            [entry, json!({"id": "a", "tools": {"deny": ["t"]}})]
                .map(|it| json!({"agents": {"list": [it]}}))
                .into(),
        ),
    ];
    for (row, (format, schema, prefix, samples)) in
        rows("## To a definition").into_iter().zip(formats)
    {
        let columns: Vec<Vec<_>> =
            row[1..4].iter().map(|cell| cell.split_terminator(", ").collect()).collect();
        assert_eq!(
            columns.concat().into_iter().map(str::to_owned).collect::<BTreeSet<_>>(),
            fields(schema)
        );
        for (column, field) in
            columns.iter().enumerate().flat_map(|(n, fields)| fields.iter().map(move |f| (n, f)))
        {
            let pointer = format!("{prefix}/{field}");
            let sample =
                samples.iter().find(|sample| sample.pointer(&pointer).is_some()).expect(&pointer);
            let outcome = format.to(Format::Definition, sample.clone());
            let widens = outcome
                .losses
                .iter()
                .any(|loss| loss.widens && loss.pointer.as_str().starts_with(&pointer));
            let is_dropped = !widens && outcome.summary().contains(&format!("dropped {pointer}"));
            assert_eq!((widens, is_dropped), (column == 1, column == 2), "{format:?} {field}");
        }
    }
}
