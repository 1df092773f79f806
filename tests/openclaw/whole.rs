//! The check of a whole config, beyond `agents` and `tools`.

use std::collections::BTreeSet;

use agent_definition::openclaw::{Agents, Config, Release, Tools};
use agent_definition::{Checked, Code};
use serde_json::{Value, json};

use crate::common::{read, repository};
use crate::samples::Samples;
use crate::{NEW, OLD, problems};

fn whole(release: Release) -> Value {
    let path = repository(&format!("tests/data/openclaw/whole-{release}.json"));
    serde_json::from_str(&read(path)).unwrap()
}

fn help(text: &str) -> String {
    Config::check_json(text).errors().next().unwrap().help().unwrap().to_owned()
}

#[test]
fn a_sound_config_is_told_only_what_plugins_must_judge() {
    for release in [OLD, NEW] {
        let mut found = problems(&whole(release).to_string(), release);
        found.sort();
        assert_eq!(
            found,
            ["unjudged /channels/telegram", "unjudged /plugins/entries/memory/config"]
        );
    }
}

#[test]
fn one_wrong_value_gives_one_error() {
    let cases = [
        ("/gateway/port", json!(70_000), "out-of-range"),
        ("/logging/level", json!("loud"), "unknown-value"),
        ("/bindings/0/agentId", json!("dsek"), "unknown-reference"),
        ("/bindings/1/match/peer/kind", json!("dm"), "unknown-value"),
        ("/broadcast/+15555550100/0", json!("Desk"), "unknown-reference"),
        ("/broadcast/slack:C1/agents/0", json!("who"), "unknown-reference"),
        ("/talk/agentId", json!("who"), "unknown-reference"),
        ("/talk/provider", json!("who"), "unknown-reference"),
        ("/models/providers/acme", json!({ "models": [] }), "missing-key"),
        ("/models/providers/acme", json!({ "baseUrl": "", "models": [] }), "missing-key"),
        ("/models/providers/acme/apiKey/id", json!("lower"), "invalid-format"),
        ("/models/providers/openai/apiKey/id", json!("key"), "invalid-format"),
        ("/agents/defaults/modelPolicy/allow/0", json!("own"), "unknown-reference"),
        ("/agents/entries/desk/modelPolicy/allow/0", json!("a/*b"), "unknown-reference"),
        ("/agents/defaults/compaction/maxActiveTranscriptBytes", json!("2 mb"), "invalid-format"),
        ("/session/maintenance/pruneAfter", json!(2_592_000_000u64), "invalid-format"),
        ("/session/maintenance/pruneAfter", json!("0d"), "invalid-format"),
        ("/cron/sessionRetention", json!("1w"), "invalid-format"),
        ("/gateway/auth/mode", json!("none"), "conflict"),
        ("/gateway/bind", json!("lan"), "conflict"),
        ("/gateway/publicOrigin", json!("http://claw.example"), "invalid-format"),
        ("/gateway/portals/ingress/domain", json!("claw.example"), "conflict"),
        ("/gateway/roles/default", json!("admin"), "unknown-reference"),
        ("/mcp/servers/notes", json!({ "transport": "stdio" }), "missing-key"),
        ("/mcp/servers/wiki/url", json!("wiki.example"), "invalid-format"),
        ("/hooks/mappings/0/transform/module", json!("../a.js"), "invalid-format"),
        ("/hooks/mappings/1", json!({ "sessionMode": "persistent" }), "missing-key"),
        ("/browser/profiles/work", json!({}), "missing-key"),
        ("/secrets/egressProxy/allowedHosts/0", json!("*.example"), "invalid-format"),
    ];
    for (pointer, value, code) in cases {
        let mut config = whole(NEW);
        *config.pointer_mut(pointer).unwrap() = value;
        let report = Config::check_json(&config.to_string());
        let errors: Vec<_> =
            report.errors().map(|it| format!("{} {}", it.code(), it.pointer())).collect();
        assert_eq!(errors, [format!("{code} {pointer}")]);
    }
}

#[test]
fn a_secrets_command_may_end_in_a_line_break_but_not_hold_one() {
    for release in [OLD, NEW] {
        let is_valid = |command: &str| {
            let mut config = whole(release);
            config["secrets"]["providers"]["vault"]["command"] = command.into();
            Config::check_text_for(&config.to_string(), release).is_valid()
        };
        assert!(is_valid("/usr/bin/vault-read\r\n "));
        assert!(!is_valid("/usr/bin/vault-read\n\n rm"));
    }
}

#[test]
fn the_source_of_a_mount_is_absolute_as_each_release_reads_it() {
    for (bind, verdicts) in [
        (r"C:\a:/b", [true, true]),
        (" /a:/b", [true, false]),
        (r"\\?\C:\a:/b", [false, false]),
        ("//?/C:/a:/b", [false, false]),
        ("//?/unc/host/a:/b", [true, true]),
    ] {
        let config = json!({"agents": {"defaults": {"sandbox": {"docker": {"binds": [bind]}}}}});
        let is_valid = |release| Config::check_text_for(&config.to_string(), release).is_valid();
        assert_eq!([OLD, NEW].map(is_valid), verdicts, "{bind}");
    }
}

#[test]
fn null_bindings_pass_only_where_openclaw_binds_a_channel_itself() {
    let team = json!({"list": [{"id": "a", "default": true}, {"id": "b"}]});
    let channel = json!({"x": {}});
    for (agents, channels, verdicts) in [
        (&team, &channel, [false, true]),
        (&json!({"entries": {"a": {"default": true}, "b": {}}}), &channel, [false, true]),
        (&json!({"entries": {"a": {"default": true}}}), &channel, [false, false]),
        (
            &json!({"ownership": "explicit", "entries": {"a": {}, "b": {}}}),
            &channel,
            [false, false],
        ),
        (&team, &json!({"x": {"enabled": false}}), [false, false]),
        (&team, &json!({"defaults": {}, " ": {}}), [false, false]),
    ] {
        let config = json!({"bindings": null, "agents": agents, "channels": channels});
        let is_valid = |release| Config::check_text_for(&config.to_string(), release).is_valid();
        assert_eq!([OLD, NEW].map(is_valid), verdicts, "{config}");
    }
}

#[test]
fn only_the_newer_release_loads_a_binding_to_an_absent_main() {
    let text =
        "{agents: {list: [{id: 'desk'}]}, bindings: [{agentId: 'main', match: {channel: 'x'}}]}";
    assert!(!Config::check_text_for(text, OLD).is_valid());
    let report = Config::check_json(text);
    assert!(report.is_valid());
    assert!(report.warnings().any(|problem| problem.pointer() == "/bindings/0/agentId"));
}

#[test]
fn advice_for_a_moved_key_names_its_new_place() {
    let cases = [
        ("{mcpServers: {}}", "its place is `mcp.servers`, from the top of the file"),
        (
            "{tools: {experimental: {}}}",
            "its place is `tools.updatePlan`, from the top of the file",
        ),
        (
            "{mcp: {servers: {a: {timeout: 1}}}}",
            "its place is `requestTimeoutMs`, in this object, in milliseconds where this has seconds",
        ),
        (
            "{mcp: {servers: {a: {disabled: true}}}}",
            "its place is `enabled`, in this object, with the opposite value",
        ),
        (
            "{meta: {lastTouchedAt: ''}}",
            "2026.7.1 had this key, and it has no successor; remove it",
        ),
        ("{env: {KEY: ''}}", "variables go in `env.vars`"),
        ("{_comment: ''}", "the file is JSON5, so write a comment as `// ...`"),
        ("{tool: {}}", "did you mean `tools`?"),
    ];
    for (text, expected) in cases {
        assert_eq!(help(text), expected);
    }
}

#[test]
fn a_variable_is_judged_if_the_file_sets_it_and_said_not_to_be_otherwise() {
    let with = |vars: &str| {
        let text =
            "gateway: {bind: '${A}', auth: {token: '${TOKEN}'}}, cron: {sessionRetention: '${B}h'}";
        problems(&format!("{{env: {{vars: {vars}}}, {text}}}"), NEW)
    };
    assert_eq!(with("{A: 'lan', B: '2'}"), [""; 0]);
    assert_eq!(with("{A: 'wan', B: '2'}"), ["unknown-value /gateway/bind"]);
    assert_eq!(with("{}"), ["unjudged /gateway/bind", "unjudged /cron/sessionRetention"]);
    assert_eq!(
        help("{gateway: {port: '${PORT}'}}"),
        "a variable gives a string, whatever it holds"
    );
}

#[test]
fn no_message_quotes_a_value_that_may_be_a_secret() {
    fn plant(value: &mut Value, text: &str) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(|item| plant(item, text)),
            Value::Object(entries) => entries.values_mut().for_each(|value| plant(value, text)),
            _ => *value = text.into(),
        }
    }
    for (release, secret) in [(OLD, " canary;"), (NEW, " canary;"), (NEW, "4711")] {
        let mut literal = whole(release);
        plant(&mut literal, secret);
        let secrets =
            ["browser/profiles", "gateway/remote", "hooks", "secrets", "talk", "acp", "auth"];
        let mut secrets_alone = json!({"browser": {}, "gateway": {}});
        for (outer, inner) in secrets.map(|it| it.split_once('/').unwrap_or((it, ""))) {
            match (literal.get(outer), inner) {
                (None, _) => {}
                (Some(all), "") => secrets_alone[outer] = all.clone(),
                (Some(all), _) => secrets_alone[outer][inner] = all[inner].clone(),
            }
        }
        let mut filled = whole(release);
        plant(&mut filled, "${KEY}");
        filled["env"] = json!({ "vars": { "KEY": secret } });
        for config in [secrets_alone, filled] {
            let report = Config::check_text_for(&config.to_string(), release);
            assert!(report.error_count() > 5);
            assert!(!report.to_string().contains(secret.trim_matches([' ', ';'])), "{report}");
        }
    }
}

#[test]
fn no_message_quotes_a_secret_that_was_typed_into_a_key() {
    for text in ["{env: {'API_KEY=canary': ''}}", "{'API_KEY=canary': 1, 'API_KEY=canary': 2}"] {
        let report = Config::check_json(text);
        assert!(!report.is_valid() && !report.to_string().contains("canary"), "{report}");
    }
}

#[test]
fn only_opaque_settings_are_advised_to_hold_json_in_a_string() {
    let report = Config::check_json("{tools: {agentToAgent: {allow: [{from: 'a'}]}}}");
    assert_eq!(report.problems()[0].help(), None);
}

#[test]
fn a_backslash_that_json5_does_not_keep_is_a_warning() {
    let found =
        |path: &str| problems(&format!("{{agents: {{defaults: {{workspace: '{path}'}}}}}}"), NEW);
    for lost in [r"C:\Users\ada", r"C:\new", r"~\work", r"\bclaw"] {
        assert_eq!(found(lost), ["lost-backslash /agents/defaults/workspace"], "{lost}");
    }
    for kept in [r"C:\\Users\\ada", r"a\nb\u0041\'", "C:/Users"] {
        assert_eq!(found(kept), [""; 0], "{kept}");
    }
}

#[test]
fn a_comment_may_touch_a_key_or_a_value() {
    let text = "{gateway// a\n: {port/* b */: 1// c\n, tls: {enabled: true// d\n}}}";
    assert_eq!(problems(text, NEW), [""; 0]);
}

#[test]
fn a_service_gets_the_checks_problems() {
    let read =
        || serde_json::from_str::<Checked<Config>>(r#"{"meta": {"lastTouchedAt": ""}}"#).unwrap();
    assert_eq!(read().into_valid().unwrap_err().problems()[0].code(), Code::UNKNOWN_KEY);
    assert_eq!(read().into_valid_for(OLD).unwrap(), read().into_result().unwrap());
}

fn records() -> [(&'static str, schemars::Schema); 2] {
    [("agents", schemars::schema_for!(Agents)), ("tools", schemars::schema_for!(Tools))]
}

#[test]
fn a_field_takes_whatever_a_release_takes_at_its_key() {
    for (section, record) in records() {
        let fields = jsonschema::validator_for(record.as_value()).unwrap();
        for release in [OLD, NEW] {
            for config in Samples::of(Config::schema_for(release).as_value(), 1, 1) {
                if let Some(value) = config.get(section).filter(|value| !fields.is_valid(value)) {
                    let report = Config::check_text_for(&config.to_string(), release);
                    // Without an interval, 2026.7 does not look at the hours.
                    let is_unread = release == OLD && value.to_string().contains("activeHours");
                    assert!(!report.is_valid() || is_unread, "{release} takes {value}");
                }
            }
        }
    }
}

/// A record that stands in several places may have a key in only some of them.
#[test]
fn some_release_has_the_key_of_every_field() {
    for (section, record) in records() {
        let fields = jsonschema::validator_for(record.as_value()).unwrap();
        let (mut refused, mut taken) = (BTreeSet::new(), String::new());
        for value in Samples::of(record.as_value(), 0, 1).iter().filter(|it| fields.is_valid(it)) {
            let text = json!({ section: value }).to_string();
            for release in [OLD, NEW] {
                let report = Config::check_text_for(&text, release);
                match report.errors().find(|it| it.code() == Code::UNKNOWN_KEY) {
                    Some(problem) => {
                        refused.extend(problem.pointer().segments().last().map(String::from))
                    }
                    None => taken += &text,
                }
            }
        }
        // The samples make up the key `x`.
        refused.retain(|key| key != "x" && !taken.contains(&format!("\"{key}\":")));
        assert!(refused.is_empty(), "{refused:?}");
    }
}

/// It also reads every part of the data, and compiles every pattern.
#[test]
fn the_schema_takes_whatever_the_check_takes() {
    for release in [OLD, NEW] {
        let schema = Config::schema_for(release);
        let validator = jsonschema::validator_for(schema.as_value()).unwrap();
        for config in Samples::of(schema.as_value(), 0, 2) {
            let is_taken = Config::check_text_for(&config.to_string(), release).is_valid();
            assert!(!is_taken || validator.is_valid(&config), "{config}");
        }
    }
}
