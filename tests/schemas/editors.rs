//! What OpenClaw's schema gives an editor.

use agent_definition::openclaw::{Config, Release};
use serde_json::{Value, json};

/// The forms that a value may have, past references, unions, lists and maps.
fn forms<'a>(root: &'a Value, schema: &'a Value) -> Vec<&'a Value> {
    let target = schema["$ref"].as_str().map(|reference| root.pointer(&reference[1..]).unwrap());
    let union = schema["anyOf"].as_array().into_iter().flatten();
    let contents =
        [&schema["items"], &schema["additionalProperties"]].into_iter().filter(|it| it.is_object());
    target
        .into_iter()
        .chain(union)
        .chain(contents)
        .flat_map(|it| forms(root, it))
        .chain([schema])
        .collect()
}

fn at<'a>(root: &'a Value, path: &str) -> Vec<&'a Value> {
    path.split('.').fold(vec![root], |found, key| {
        found
            .iter()
            .filter_map(|it| it["properties"].get(key))
            .flat_map(|it| forms(root, it))
            .collect()
    })
}

#[test]
fn the_keys_of_agents_are_described_and_tools_are_offered() {
    for (release, agent) in
        [(Release::V2026_7_1, "agents.list"), (Release::V2026_9_6, "agents.entries")]
    {
        let root = Config::schema_for(release).to_value();
        let paths = "agents bindings bindings.match agents.defaults @ @.identity @.model @.heartbeat @.subagents \
            agents.defaults.subagents agents.defaults.sandbox.docker @.sandbox tools @.tools tools.exec @.tools.exec tools.byProvider";
        for path in paths.replace('@', agent).split_whitespace() {
            let properties: Vec<_> = at(&root, path)
                .iter()
                .filter_map(|it| it["properties"].as_object())
                .flatten()
                .collect();
            let bare: Vec<_> =
                properties.iter().filter(|(_, it)| !it["description"].is_string()).collect();
            assert!(!properties.is_empty() && bare.is_empty(), "{release} {path}: {bare:?}");
        }
        for path in "tools.deny @.tools.allow tools.sandbox.tools.alsoAllow tools.byProvider.deny"
            .replace('@', agent)
            .split(' ')
        {
            let names: Vec<_> =
                at(&root, path).iter().filter_map(|it| it["enum"].as_array()).flatten().collect();
            assert!(
                names.contains(&&json!("exec")) && names.contains(&&json!("group:fs")),
                "{path}"
            );
        }
        assert!(at(&root, "tools.agentToAgent.allow").iter().all(|it| it["enum"].is_null()));
        assert!(jsonschema::is_valid(&root, &json!({"tools": {"deny": ["a_plugins_*"]}})));
    }
}
