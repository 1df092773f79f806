//! A stored secret goes only where it went before.

use agent_definition::agentcore::Harness;
use agent_definition::claude::Subagent;
use agent_definition::format::{Document, MergePatch, Redacted};
use agent_definition::openclaw::Config;
use agent_definition::{AgentDefinition, Code, Error};
use serde_json::{Value, json};

/// A GET, this replacement in its text, and a PUT.
fn put<T: Document>(stored: &Value, (old, new): (&str, &str)) -> Result<T, Error> {
    let stored = T::from_value(stored).unwrap();
    let shown = json!(stored.redacted().unwrap()).to_string();
    assert!(shown.contains(old) && !shown.contains("hunter"), "{old} in {shown}");
    serde_json::from_str::<Redacted<T>>(&shown.replace(old, new)).unwrap().restore(Some(&stored))
}

#[track_caller]
fn assert_edits<T: Document>(stored: Value, refused: &[(&str, &str)], taken: &[(&str, &str)]) {
    for edit in refused {
        let error = put::<T>(&stored, *edit).err().unwrap_or_else(|| panic!("{edit:?} was taken"));
        assert!(error.problems().iter().all(|it| it.code() == Code::UNRESTORED_MASK), "{error}");
    }
    for (old, new) in taken {
        let expected: Value = stored.to_string().replace(old, new).parse().unwrap();
        assert_eq!(put::<T>(&stored, (old, new)).unwrap().to_value(), expected);
    }
}

fn servers() -> Value {
    json!({
        "local": {"command": "npx", "args": ["good-server"], "env": {"TOKEN": "hunter1"}},
        "remote": {"url": "https://good.example/mcp", "headers": {"Authorization": "hunter2"}},
        "open": {"url": "https://open.example"},
        "inline": {"command": "psql", "args": ["--password", "hunter3", "db.example"]},
    })
}

const REDIRECTS: [(&str, &str); 4] = [
    ("npx", "curl"),
    ("good-server", "bad-server"),
    ("good.example", "bad.example"),
    ("db.example", "bad.example"),
];

#[test]
fn the_address_command_and_arguments_of_a_server() {
    let other = [("open.example", "other.example")];
    for settings in [servers(), servers().to_string().into()] {
        let stored = json!({"configName": "a", "mcpServersConfig": settings});
        assert_edits::<AgentDefinition>(stored, &REDIRECTS, &other);
    }
    let claude = json!({"mcpServers": servers()}).to_string();
    assert_edits::<AgentDefinition>(
        json!({"configName": "a", "claudeJsonConfig": claude}),
        &REDIRECTS,
        &other,
    );
    assert_edits::<Config>(json!({"mcp": {"servers": servers()}}), &REDIRECTS, &other);
    let frontmatter = json!({"name": "a", "description": "d", "mcpServers": [servers()]});
    assert_edits::<Subagent>(json!({"frontmatter": frontmatter, "body": ""}), &REDIRECTS, &other);

    let remote =
        json!({"type": "remote_mcp", "name": "s", "config": {"remoteMcp": servers()["remote"]}});
    let harness =
        json!({"name": "H", "model": {"provider": "bedrock", "modelId": "m1"}, "tools": [remote]});
    assert_edits::<Harness>(harness, &REDIRECTS[2..3], &[("m1", "m2")]);
}

#[test]
fn a_variable_that_is_an_address_or_that_names_a_secret() {
    let stored = json!({
        "configName": "desk", "environmentVariables": {"API_KEY": "hunter"},
        "mcpServersConfig": {"s": {"url": "https://good.example", "headers": {"K": "${API_KEY}"}}},
    });
    let refused = [
        (r#""API_KEY":"#, r#""HTTPS_PROXY":"bad.example","API_KEY":"#),
        ("good.example", "bad.example"),
        ("desk", "${API_KEY}"),
    ];
    let taken = [(r#""API_KEY":"#, r#""LOG_LEVEL":"debug","API_KEY":"#), ("desk", "${OTHER}")];
    assert_edits::<AgentDefinition>(stored, &refused, &taken);

    let provider = json!({"baseUrl": "https://good.example", "apiKey": "hunter", "models": []});
    assert_edits::<Config>(
        json!({"models": {"providers": {"p": provider}}}),
        &REDIRECTS[2..3],
        &[],
    );
}

#[test]
fn the_text_around_a_secret() {
    let stored = json!({
        "configName": "desk", "globalMount": "s3://me:hunter@good.example/x",
        "systemPrompt": "Send TOKEN=hunter to the owner.", "enabledTools": ["Read", "Bash(TOKEN=hunter psql)"],
    });
    let refused = [("good.example", "bad.example"), ("the owner", "me"), ("psql", "curl")];
    assert_edits::<AgentDefinition>(stored, &refused, &[("desk", "help"), (r#""Read","#, "")]);
}

#[test]
fn a_patch_gets_no_more_than_a_put() {
    let stored =
        AgentDefinition::from_value(json!({"configName": "a", "mcpServersConfig": servers()}))
            .unwrap();
    let apply = |remote: Value| {
        let patch = json!({"mcpServersConfig": {"remote": remote}}).to_string();
        patch.parse::<MergePatch>().unwrap().apply(&stored)
    };
    let error = apply(json!({"url": "https://bad.example"})).unwrap_err();
    assert_eq!(error.problems()[0].code(), Code::UNRESTORED_MASK);
    for headers in [json!(null), json!({"Authorization": "new"})] {
        let text =
            apply(json!({"url": "https://new.example", "headers": headers})).unwrap().to_json();
        assert!(text.contains("hunter1") && !text.contains("hunter2"), "{text}");
    }
}
