//! What is masked, and what is not.

use agent_definition::access::Part;
use agent_definition::agentcore::Harness;
use agent_definition::claude::Subagent;
use agent_definition::convert::{self, Converter};
use agent_definition::format::{Document, Format, Options, Redacted};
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
        "UID=sa;PWD=«pw» and ${DB_PASSWORD-«pw»}",
        "**Password:** «Tr0ub4dor», **Token**: «Tr0ub4dor», Password: `«Tr0ub4dor»`, API key: «Tr0ub4dor»",
        "密码：«Tr0ub4dor»，请勿外传",
        "curl --token \\\n  «Tr0ub4dor» x",
        // None of these is a secret.
        "PWD=/srv, Token: `GITHUB_TOKEN`, **Password:** ask, API key: required, 密码：请问管理员 --auth oauth",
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
fn a_password_among_arguments_is_masked() {
    let server = |args| json!({"s": {"command": "c", "args": args}});
    let stored = ["-pTr0ub4dor", "-a", "Tr0ub4dor", "-a", "all", "--use-api-key", "a.js"];
    let shown = ["-p<redacted 0>", "-a", "<redacted 2>", "-a", "all", "--use-api-key", "a.js"];
    assert_eq!(redacted("mcpServersConfig", server(stored)), server(shown));
}

#[test]
fn a_key_in_the_place_of_its_arn_is_masked() {
    let key = "9f8e7d6c5b4a39281706f5e4d3c2b1a0";
    let model = json!({"provider": "open_ai", "modelId": "m", "apiKeyArn": key});
    let harness = Harness::from_value(json!({"name": "H", "model": model})).unwrap();
    assert_eq!(summary(harness.warnings().problems()), ["literal-secret /model/apiKeyArn"]);
    let shown =
        format!("{harness:?} {} {}", harness.redacted().unwrap(), harness.access().unwrap());
    assert!(!shown.contains(key), "{shown}");
}

#[test]
fn a_password_that_a_list_of_tools_is_split_at_is_masked() {
    let text = "---\nname: a\ndescription: d\ntools: Read, Bash(curl $(cat url) --token Zq2hunter), x --token Write\n---\nb";
    let agent = Subagent::from_markdown(text).unwrap();
    let options = convert::Options::new().allow_wider(true);
    let converted = Converter::from_claude(&agent).unwrap().to_definition(&options).unwrap();
    let access = agent.access().unwrap();
    let shown = format!("{agent:?} {} {access} {converted:?}", Format::Claude.check_text(text));
    assert!(!shown.contains("hunter"), "{shown}");
    assert_eq!(access.allows(Part::Tools, "Write"), Some(true));
}

#[test]
fn a_string_with_escapes_loses_only_its_secret() {
    let text = r#"{"configName": "a", "systemPrompt": "Be \"kind\".\nUse TOKEN=abc, not abc",}"#;
    let [_, new] = Format::Definition.fix_text(text, &Options::new()).edits()[0].masked();
    assert!(new.contains(r#""Be \"kind\".\nUse TOKEN=…, not abc""#), "{new}");
}

#[test]
fn a_setting_with_a_secrets_name_is_not_warned_of() {
    let variables = json!({"USE_TOKEN": "true", "MAX_TOKEN": "4096", "SSH_PRIVATE_KEY": "~/.ssh/id", "API_KEY_2": "pw"});
    let text = json!({"configName": "a", "environmentVariables": variables}).to_string();
    assert_eq!(
        summary(Format::Definition.check_text(&text).problems()),
        ["literal-secret /environmentVariables/API_KEY_2"]
    );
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

/// The scanners cut by bytes, so the pieces put wide characters on each side of all that they seek.
#[test]
fn any_text_is_masked_and_comes_back() {
    const PIECES: &str = "TOKEN|api_key|Bearer|A|x|客|é|😀|\u{a0}|\u{3000}|İ|=|＝|:|：| |\n|\r|\t|\"|'|\\|\
        ${|:-|}|$|://|https|@|?|&|#|/|-p|-u|--token|--user=|mysql|(|)|hook|sk-|ghp_|aB3dE6gH9jK2mN5p|1|.|_|\
        PRIVATE KEY-----|-----END";
    let pieces: Vec<_> = PIECES.split('|').collect();
    let mut rng = fastrand::Rng::with_seed(24);
    for _ in 0..400 {
        let text: String = (0..rng.usize(1..12)).map(|_| *rng.choice(&pieces).unwrap()).collect();
        let server = json!({"command": text, "args": ["-p", text], "url": text, &text: text});
        let value =
            json!({"configName": "a", "systemPrompt": text, "mcpServersConfig": {"s": server}});
        let agent = AgentDefinition::from_value(&value).unwrap();
        let shown = agent.redacted().unwrap().to_string();
        let restored = shown.parse::<Redacted<_>>().and_then(|it| it.restore(Some(&agent)));
        assert_eq!(restored.unwrap_or_else(|error| panic!("{text:?}: {error}")), agent);

        let broken = format!("{{\"configName\": 1, // {text}\n{text}: {}}}", json!(text));
        let unknown = json!({"configName": 1, &text: text}).to_string();
        let markdown = format!("---\nname: {text}\ndescription: a: {text}\n---\n{text}");
        for (format, text) in [
            (Format::Definition, broken),
            (Format::Definition, unknown),
            (Format::Claude, markdown),
        ] {
            for problem in format.check_text(&text).problems() {
                assert!(Snippet::new(problem, &text).to_string().contains(problem.code().as_str()));
            }
            for edit in format.fix_text(&text, &Options::new().unsafe_fixes(true)).edits() {
                assert_eq!(edit.masked()[0].lines().count(), text.lines().count());
            }
        }
    }
}

#[test]
fn a_long_word_of_secret_names_is_masked_rather_than_searched_again_and_again() {
    for piece in ["&token=a", "a-token:-"] {
        let shown = redacted("systemPrompt", json!(piece.repeat(100_000)));
        assert!(shown.as_str().unwrap().len() < 2_000, "{piece}");
    }
}
