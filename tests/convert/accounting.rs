//! Every source value is carried or reported, and what is not reported comes back.

use agent_definition::AgentDefinition;
use agent_definition::openclaw::Config;
use fastrand::Rng;
use serde_json::{Value, json};

use crate::common::{read, repository};
use crate::generate::pointers;
use crate::{Format, TARGETS, lenient, varied};

/// Changes each value of `source` in turn, and gives how many of the changes were valid.
fn assert_accounted(from: Format, source: &Value, to: Format) -> usize {
    let before = from.to(to, source.clone());
    for loss in &before.losses {
        assert!(source.pointer(loss.pointer.as_str()).is_some(), "{loss} in {source}");
    }
    let mut tried = 0;
    for pointer in pointers(source).into_iter().skip(1).filter(|pointer| !before.reports(pointer)) {
        let mut changed = source.clone();
        let value = changed.pointer_mut(&pointer).unwrap();
        *value = match &*value {
            Value::String(text) => json!(format!("{text}x")),
            Value::Number(number) => json!(number.as_u64().map_or(1, |n| n / 2 + 2)),
            Value::Bool(value) => json!(!value),
            Value::Array(items) => items.iter().skip(1).cloned().collect(),
            Value::Object(entries) => entries.clone().into_iter().skip(1).collect(),
            Value::Null => json!("x"),
        };
        let Some(converter) = from.source(changed.clone()).ok().filter(|_| changed != *source)
        else {
            continue;
        };
        let after = to.convert(&converter, &lenient()).unwrap();
        let is_same = (&after.value, &after.files, &after.losses, &after.notes)
            == (&before.value, &before.files, &before.losses, &before.notes);
        assert!(!is_same, "{from:?} to {to:?} ignores {pointer} in {source}");
        tried += 1;
    }
    tried
}

#[test]
fn changing_a_definitions_value_changes_the_output_or_the_report() {
    let mut rng = Rng::with_seed(7);
    let sources: Vec<_> = (0..60).map(|_| varied(&mut rng)).collect();
    for target in TARGETS {
        let tried: usize =
            sources.iter().map(|source| assert_accounted(Format::Definition, source, target)).sum();
        assert!(tried > 100, "{target:?}: {tried}");
    }
}

#[test]
fn changing_another_formats_value_changes_the_output_or_the_report() {
    let file = |name: &str| {
        Config::from_json(&read(repository("tests/data").join(name))).unwrap().to_value()
    };
    let manifest = json!({
        "name": "n", "version": "1.0.0", "description": "d", "trigger_rules": {"keywords": ["k"]},
        "entry_points": ["system.md", "boundaries.md", "conventions.md"], "model": "m", "provider": "p",
        "tools": ["grep", " bash", "spawn_task", "glob"], "disallowed_tools": ["glob"], "skills": ["s"],
    });
    let agent = json!({"name": "n", "description": "d", "model": {"primary": "p/m", "fallbacks": ["f"]}, "tools": {"allow": ["read", "exec"]}});
    let sources = [
        (Format::Harness, file("agentcore/full/harness-bedrock.json")),
        (Format::Harness, file("agentcore/full/harness-lite-llm.json")),
        (Format::Zhin, manifest),
        (Format::OpenClaw, file("openclaw/team.json5")),
        (
            Format::OpenClaw,
            json!({"agents": {"defaults": {"timeoutSeconds": 60, "skills": ["s"]}, "entries": {"a": agent}}}),
        ),
    ];
    for to in TARGETS.into_iter().chain([Format::Definition]) {
        let tried: usize =
            sources.iter().map(|(from, source)| assert_accounted(*from, source, to)).sum();
        assert!(tried > 8, "{to:?}: {tried}");
    }
}

#[test]
fn there_and_back_keeps_what_was_not_reported_and_gains_no_access() {
    let mut rng = Rng::with_seed(8);
    for _ in 0..400 {
        let source = varied(&mut rng);
        let agent = AgentDefinition::from_value(&source).unwrap();
        let versions = agent.skills().iter().rev();
        let options = versions.fold(lenient(), |options, s| {
            options.skill_version(&*s.skill_key, s.semantic_version.clone())
        });
        for target in TARGETS {
            let there = Format::Definition.to(target, source.clone());
            let back = there.back.to_definition(&options).unwrap().value;
            for change in agent.diff(&back).unwrap().changes() {
                let field = change.pointer().segments().next().unwrap().into_owned();
                let place = if field == "environmentVariables" {
                    change.pointer().to_string()
                } else {
                    format!("/{field}")
                };
                let is_supplied = source.get(&field).is_none()
                    && ["modelName", "description", "runtimeMethods"].contains(&&*field);
                // Where a name is no tool, it does not become one again.
                let was_no_tool = field == "enabledTools"
                    && there.notes.iter().any(|note| note.contains("unknown to"));
                assert!(
                    is_supplied || was_no_tool || there.reports(&place),
                    "{target:?}: {change} in {source}"
                );
                let is_asked =
                    there.losses.iter().any(|loss| loss.widens && loss.pointer == *place);
                // A review cannot order these, and to drop one only takes something away.
                let supplies = [
                    "mcpServersConfig",
                    "environmentVariables",
                    "containerUserHomePath",
                    "defaultRuntime",
                ];

                assert!(
                    !change.widens()
                        || is_asked
                        || supplies.contains(&&*field)
                        || source.get("parentAgentKey").is_some_and(Value::is_string),
                    "{target:?}: {change} in {source}"
                );
            }
        }
    }
}
