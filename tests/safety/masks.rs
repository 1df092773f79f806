//! What is masked, and what is not.

use agent_definition::format::{Document, Format, Options};
use agent_definition::{AgentDefinition, Code, Snippet};
use serde_json::{Value, json};

use crate::common::summary;

fn redacted(key: &str, value: Value) -> Value {
    let agent = AgentDefinition::from_value(json!({"configName": "a", key: value})).unwrap();
    json!(agent.redacted().unwrap())[key].take()
}

/// Each row has `«` and `»` around its secrets.
fn assert_masks(rows: &[&str], show: impl Fn(&str) -> String) {
    for row in rows {
        let parts = row.split(['«', '»']).enumerate();
        let expected: String =
            parts.map(|(n, it)| if n % 2 == 0 { it } else { "<redacted>" }).collect();
        assert_eq!(show(&row.replace(['«', '»'], "")), expected);
    }
}

#[test]
fn only_the_secret_in_a_text_is_masked() {
    let rows = [
        "Use sk-«ant-api03-Ab1Cd2Ef3Gh4Ij5Kl6» to log in.",
        "AKIA«IOSFODNN7ABCDEFG», eyJ«hbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2ln» and 12345678:«AAEhBOweik6ad9r_QXMENQjcrGbqCr4K»",
        "-----BEGIN RSA PRIVATE KEY-----«\nMIIB\n»-----END RSA PRIVATE KEY-----",
        "See postgres://me:«p@ss»@db/x, redis://:«pw»@h and https://me:«a/b#c»@h/x.",
        "git clone https://«tok»@h/x; root:«pw»@tcp(db)/x",
        "https://h/x?page=2&api_key=«abc»&sig=«d»",
        "https://hooks.slack.com/services/T01/B02/«a1B2c3D4e5F6g7H8i9J0k1L2»",
        "Bash(PGPASSWORD=«x» psql *)",
        "Bash(API_TOKEN=«x»:*)",
        "export OPENAI_KEY='«two words»' && run",
        "Bash(curl -H \"Authorization: Bearer «abc»\" -H 'X-Api-Key: «def»' -u me:«pw» *)",
        "Bash(mysql -u root -p«pw» db)",
        "npm login -p «pw1»; redis-cli -a «pw2»; tool --password «hunter» --api-key=«k»",
        "aws configure set aws_secret_access_key «wJalrXUt»",
        "Server=db;Password=«pw»",
        "{\"password\": \"«pw»\"}",
        "${A:-«secret»} and ${DB_PASSWORD:-«1234»}",
        // None of these is a secret.
        "Bash(git log --format=%H *), Bash(mkdir -p build), Bash(docker run -u 1000:1000 -p 80:80 x)",
        "The password is in the vault. Token: ask the owner. Pass --token to it, with a Bearer token.",
        "API_KEY=$API_KEY TOKEN=${TOKEN} PASSWORD=<yours> SECRET=your-secret MAX_TOKENS=100",
        "const token = getToken(); apiKey: process.env.KEY, password: string",
        "${PORT:-8080} ${NODE_ENV:-development} ${A:-./x} ${A:-}",
        "sk-learn-pipeline-v2 npm:pkg@1.0 git@github.com:a/b ssh://git@h:22/x https://h:8080/@scope",
        "arn:aws:secretsmanager:us-east-1:123456789012:secret:prod-AbCdEf 4f2a9c0d1e3b5a7c9e0f1a2b3c4d5e6f7a8b9c0d",
    ];
    assert_masks(&rows, |text| redacted("systemPrompt", text.into()).as_str().unwrap().to_owned());
}

#[test]
fn in_a_command_or_an_address_whatever_may_be_a_credential_is() {
    let rows = [
        "https://mcp.example/s/«9f8e7d6c5b4a39281706f5e4»/mcp?profile=«me»",
        "TENANT=«acme» run -p «pw» me:«pw»@db.example",
        "docker run -p 80:80 img@sha256:4f2a9c0d1e3b5a7c9e0f1a2b3c4d5e6f",
        "npx -y @modelcontextprotocol/server-github@2025.4.8 /srv/data",
    ];
    assert_masks(&rows, |text| {
        let servers = redacted("mcpServersConfig", json!({"s": {"command": text}}));
        servers["s"]["command"].as_str().unwrap().to_owned()
    });
}

#[test]
fn a_redacted_document_shows_its_servers_and_commands() {
    let server = |token: &str, value: &str| {
        let env = json!({"MODE": value, "KEY": "${KEY}"});
        json!({"files": {"command": "npx", "args": ["-y", "fs", "--token", token], "env": env}})
    };
    let (stored, shown) = (server("t", "v"), server("<redacted 3>", "<redacted>"));
    assert_eq!(redacted("mcpServersConfig", stored.clone()), shown);
    assert_eq!(redacted("mcpServersConfig", format!("{stored:#}").into()), format!("{shown:#}"));

    let config = |servers| json!({"mcp": {"servers": servers}});
    let text = Format::OpenClaw.redact(&config(stored).to_string()).unwrap();
    assert_eq!(text.parse::<Value>().unwrap(), config(shown));
}

#[test]
fn a_snippet_shows_all_of_its_line_but_the_secrets() {
    for (format, text, line) in [
        (
            Format::Claude,
            "---\nname: a\ndescription: d\ntools: Grpe, Bash(TOKEN=x y) # not TOKEN=x\n---\n",
            "tools: Grpe, Bash(TOKEN=… y) # … …",
        ),
        (
            Format::Skill,
            "---\ndescription: Use when: asked\n---\nb",
            "description: Use when: asked",
        ),
        (
            Format::OpenClaw,
            "{tools: {deny: ['exce']}, env: {A: 'b'}}",
            "deny: ['exce']}, env: {A: '…'}}",
        ),
        // An included file has no sections to go by, and broken text no classes.
        (Format::Definition, r#"{"configName": "a" "x": "y"}"#, r#"{"configName": "…" "…": "…"}"#),
    ] {
        let report = format.check_text(text);
        let snippet = Snippet::new(&report.problems()[0], text).to_string();
        assert!(snippet.contains(line), "{snippet}");
    }
}

#[test]
fn a_diff_of_a_broken_text_shows_what_the_mended_one_does() {
    let text =
        r#"{"configName": "desk", "model_name": "m1", "environmentVariables": {"A": "desk1"},}"#;
    let [old, _] = Format::Definition.fix_text(text, &Options::new()).edits()[0].masked();
    assert_eq!(old, text.replace("desk1", "…"));
}

#[test]
fn every_environment_is_warned_of() {
    let variables = json!({"API_KEY": "${A:-x}", "DB": "postgres://u:p@h", "A_TOKEN": "${A}", "MODE": "${A:-x}"});
    let listed =
        variables.as_object().unwrap().iter().map(|(name, it)| json!({"name": name, "value": it}));
    let runtime = json!({
        "name": "R", "build": "CodeZip", "entrypoint": "a.py", "codeLocation": "a", "runtimeVersion": "PYTHON_3_13",
        "envVars": listed.collect::<Vec<_>>(),
    });
    let model = json!({"provider": "bedrock", "modelId": "m"});
    let server = json!({"s": {"command": "c", "env": variables}});
    for (format, text) in [
        (Format::Definition, json!({"configName": "a", "environmentVariables": variables})),
        (Format::Definition, json!({"configName": "a", "mcpServersConfig": server})),
        (Format::Harness, json!({"name": "H", "model": model, "environmentVariables": variables})),
        (Format::AgentCore, json!({"name": "P", "version": 1, "runtimes": [runtime]})),
        (Format::OpenClaw, json!({"env": {"vars": variables}})),
        (Format::OpenClaw, json!({"mcp": {"servers": server}})),
        (
            Format::OpenClaw,
            json!({"agents": {"defaults": {"sandbox": {"docker": {"env": variables}}}}}),
        ),
        (Format::Claude, json!({"name": "a", "description": "d", "mcpServers": [server]})),
    ] {
        let text =
            if format.is_markdown() { format!("---\n{text}\n---\n") } else { text.to_string() };
        let report = format.check_text(&text);
        let literal = report.warnings().filter(|it| it.code() == Code::LITERAL_SECRET);
        assert_eq!(literal.count(), 2, "{format}: {:?}", summary(report.problems()));
    }
}
