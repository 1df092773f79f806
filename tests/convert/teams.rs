//! Whole teams: keys, references, grouped losses and files.

use std::path::Path;

use agent_definition::access::Part;
use agent_definition::agentcore::ProjectFolder;
use agent_definition::bundle::Bundle;
use agent_definition::convert::{Converter, Options, TeamConverter};
use agent_definition::openclaw::{Config, Environment, Release};
use agent_definition::zhin::Workspace;
use agent_definition::{AgentDefinition, Code};
use serde_json::{Value, json};

use crate::common::{files, read, repository, write_files};
use crate::{complete, lenient};

pub(crate) fn team(agents: Value) -> TeamConverter {
    let agent = |(key, fields): (&String, &Value)| {
        let mut fields = fields.clone();
        fields["configName"] = "a".into();
        (key.parse().unwrap(), AgentDefinition::from_value(fields).unwrap())
    };
    TeamConverter::from_bundle(&agents.as_object().unwrap().iter().map(agent).collect()).unwrap()
}

pub(crate) fn desk() -> TeamConverter {
    team(json!({
        "Base": {"enabledTools": ["read", "sessions_spawn"], "timeoutSeconds": 30},
        "Lead_1": {"parentAgentKey": "Base", "systemPrompt": "Lead.", "subAgents": [{"agentKey": "lead-1"}]},
        "lead-1": {"enabledTools": ["exec"], "systemPrompt": "Help.", "timeoutSeconds": 90},
    }))
}

fn roster_in(folder: &Path) -> TeamConverter {
    let config = Config::from_path(folder.join("openclaw.json")).unwrap();
    let mut environment = Environment::new("/nowhere", "/");
    environment.state_dir = Some(folder.into());
    TeamConverter::from_openclaw(&config, &config.resolve(&environment)).unwrap()
}

fn prompts(team: &TeamConverter) -> Vec<String> {
    let bundle = team.to_bundle(&lenient()).unwrap().value;
    let mut all: Vec<_> = bundle.iter().filter_map(|(_, it)| it.system_prompt.value()).collect();
    all.sort();
    all.into_iter().map(|prompt| prompt.trim().to_owned()).collect()
}

#[test]
fn an_agent_is_converted_with_what_it_inherits() {
    let bundle = Bundle::from_path(repository("examples/agents")).unwrap();
    let harness =
        Converter::from_bundle(&bundle, "refund-reviewer").unwrap().to_harness(&complete());
    assert_eq!(harness.unwrap().value.to_value()["allowedTools"], json!(["Read", "WebSearch"]));
    let alone = Converter::from_definition(bundle.get("refund-reviewer").unwrap());
    assert_eq!(
        alone.to_harness(&complete()).unwrap_err().problems()[0].code(),
        Code::WIDENS_ACCESS
    );
}

#[test]
fn keys_are_adapted_without_collisions() {
    let keys = |keys: indexmap::IndexMap<String, String>| keys.into_values().collect::<Vec<_>>();
    assert_eq!(keys(desk().to_zhin(&lenient()).unwrap().keys), ["base", "lead-1-2", "lead-1"]);
    assert_eq!(keys(desk().to_agentcore(&lenient()).unwrap().keys), ["Base", "Lead_1", "lead_1_2"]);

    let long = |end: &str| "x".repeat(70) + end;
    let twins = team(json!({long("a"): {}, long("b"): {}, "9": {}, "A": {}, "a": {}}));
    for keys in [
        keys(twins.to_bundle(&lenient()).unwrap().keys),
        keys(twins.to_agentcore(&lenient()).unwrap().keys),
        keys(twins.to_zhin(&lenient()).unwrap().keys),
        keys(twins.to_openclaw(&lenient()).unwrap().keys),
    ] {
        let distinct: std::collections::HashSet<_> =
            keys.iter().map(|it| it.to_lowercase()).collect();
        assert_eq!(distinct.len(), 5, "{keys:?}");
    }
}

#[test]
fn references_survive_there_and_back() {
    let (folder, there) =
        (tempfile::tempdir().unwrap(), desk().to_openclaw(&Options::new()).unwrap());
    let access = there.value.access().unwrap();
    let lead = access.agent(&there.keys["Lead_1"]).unwrap();
    assert_eq!(lead.allows(Part::SubAgents, &there.keys["lead-1"]), Some(true));
    assert_eq!(lead.allows(Part::SubAgents, &there.keys["Base"]), Some(false));
    assert_eq!(lead.allows(Part::Tools, "exec"), Some(false));

    there.write_path(folder.path()).unwrap();
    let back = roster_in(folder.path()).to_bundle(&Options::new()).unwrap().value;
    assert!(back.check().is_valid());
    assert_eq!(back.get(&there.keys["Lead_1"]).unwrap().sub_agents()[0].agent_key, "lead-1");
}

#[test]
fn every_team_converts_back_with_its_prompts() {
    let root = tempfile::tempdir().unwrap();
    let at = |name: &str| root.path().join(name);
    desk().to_bundle(&lenient()).unwrap().write_path(at("bundle")).unwrap();
    desk().to_agentcore(&lenient()).unwrap().write_path(at("project")).unwrap();
    desk().to_zhin(&lenient()).unwrap().write_path(at("zhin")).unwrap();
    desk().to_openclaw(&lenient()).unwrap().write_path(at("state")).unwrap();
    for back in [
        TeamConverter::from_bundle(&Bundle::from_path(at("bundle")).unwrap()).unwrap(),
        TeamConverter::from_agentcore(&ProjectFolder::from_path(at("project")).unwrap()).unwrap(),
        TeamConverter::from_zhin(&Workspace::discover([at("zhin")]).unwrap()).unwrap(),
        roster_in(&at("state")),
    ] {
        assert_eq!(prompts(&back), ["Help.", "Lead."]);
    }
}

#[test]
fn a_loss_is_said_once_for_all_who_have_it() {
    let agents: Value =
        (0..30).map(|n| (format!("a{n}"), json!({"pricingCoefficient": 2}))).collect();
    let losses = team(agents).to_openclaw(&Options::new()).unwrap().losses;
    assert_eq!(
        losses.iter().map(ToString::to_string).collect::<Vec<_>>(),
        [
            "dropped /pricingCoefficient of a0, a1, a10, a11, a12, a13 and 24 more: it is not carried to an OpenClaw agent"
        ]
    );
}

#[test]
fn one_agent_that_would_gain_stops_the_team() {
    let team = team(json!({"a": {}, "b": {"enabledTools": []}}));
    let error = team.to_zhin(&complete()).unwrap_err();
    assert!(error.problems()[0].message().starts_with("`b`: "), "{error}");
    assert!(team.to_zhin(&lenient()).unwrap().losses[0].widens);
}

#[test]
fn one_agents_secrets_do_not_become_the_gateways() {
    let agent = |value| json!({"environmentVariables": {"SAME": "1", "OWN": value}});
    let config = team(json!({"a": agent("x"), "b": agent("y")})).to_openclaw(&Options::new());
    assert_eq!(config.unwrap().value.to_value()["env"], json!({"vars": {"SAME": "1"}}));
}

#[test]
fn all_files_are_written_or_none() {
    let folder = tempfile::tempdir().unwrap();
    write_files(folder.path(), &[("workspace-lead-1/AGENTS.md", "mine"), ("notes.txt", "mine")]);
    let roster = desk().to_openclaw(&Options::new()).unwrap();
    assert_eq!(roster.write_path(folder.path()).unwrap_err().problems()[0].code(), Code::CONFLICT);
    assert_eq!(files(folder.path()).len(), 2);

    write_files(folder.path(), &[("workspace-base/AGENTS.md", "stale")]);
    roster.replace_path(folder.path()).unwrap();
    assert_eq!(prompts(&roster_in(folder.path())), ["Help.", "Lead."]);
    assert_eq!(read(folder.path().join("notes.txt")), "mine");
}

#[test]
fn of_two_racing_writers_one_fails() {
    let results = ["one", "two"].map(|prompt| {
        let agent = json!({"systemPrompt": prompt});
        team(json!({"a": agent, "b": agent})).to_openclaw(&Options::new()).unwrap()
    });
    for _ in 0..20 {
        let (folder, start) = (tempfile::tempdir().unwrap(), std::sync::Barrier::new(2));
        let written = std::thread::scope(|scope| {
            let writers = results.each_ref().map(|result| {
                scope.spawn(|| {
                    start.wait();
                    result.write_path(folder.path()).is_ok()
                })
            });
            writers.map(|writer| writer.join().unwrap())
        });
        assert_ne!(written[0], written[1]);
        assert_eq!(prompts(&roster_in(folder.path())), [if written[0] { "one" } else { "two" }; 2]);
    }
}

#[test]
fn an_entry_that_openclaw_passes_over_is_a_loss() {
    let config = Config::from_json("{agents: {list: [{id: 'A B'}, {id: 'a-b'}]}}").unwrap();
    let roster = config.resolve_for(&Environment::new("/nowhere", "/"), Release::V2026_7_1);
    let bundle = TeamConverter::from_openclaw(&config, &roster).unwrap().to_bundle(&lenient());
    assert!(bundle.unwrap().losses.iter().any(|it| it.places.contains_key("/agents/list/1")));
}
