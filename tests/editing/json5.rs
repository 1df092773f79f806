//! Edits and fixes of an OpenClaw config's text.

use agent_definition::format::Format::OpenClaw;
use agent_definition::openclaw::Config;
use serde_json::json;

use crate::{assert_safe, assert_unsafe};

const TEXT: &str = "\
// Top.
{
  tools: { // Tools.
    // First.
    allow: ['read', /* why */ 'exec'], // Last.
    profile: 'coding',
  },
  gateway: {port: 0x50},
}
";

#[test]
fn new_text_takes_the_style_of_its_neighbours() {
    let edited = |tools| {
        let config = Config::from_value(json!({"tools": tools, "gateway": {"port": 80}}));
        config.unwrap().to_json_like(TEXT).unwrap()
    };
    assert_eq!(edited(json!({"allow": ["read", "exec"], "profile": "coding"})), TEXT);
    assert_eq!(
        edited(json!({"allow": ["read", "exec", "it's"], "profile": "full"})),
        TEXT.replace("'exec'", "'exec', 'it\\'s'").replace("coding", "full")
    );
    assert_eq!(
        edited(json!({"profile": "coding"})),
        TEXT.replace("allow: ['read', /* why */ 'exec'], ", "")
    );
    assert_eq!(
        edited(json!({"allow": ["read", "exec"], "profile": "coding", "deny": ["x"]})),
        TEXT.replace("// Last.\n", "// Last.\n    deny: [\n      'x',\n    ],\n")
    );
}

#[test]
fn slips_and_keys_with_one_reading() {
    assert_safe(
        OpenClaw,
        &[
            (
                "{\n # a\n tools: {}\n env: {vars: {A-B: 'c'}}\n}",
                "{\n // a\n tools: {},\n env: {vars: {\"A-B\": 'c'}}\n}",
            ),
            (
                "{gateway: {port: '80', bind: 'localhost'}}",
                "{gateway: {port: 80, bind: 'loopback'}}",
            ),
            (
                "{\n  _comment: 'a',\n  tools: {Deny: 'exec'},\n}",
                "{\n  // _comment: 'a',\n  tools: {deny: ['exec']},\n}",
            ),
            (
                "tools: # a\n  _note: b\n  _comment: c\n",
                "tools: {} # a\n  # _note: b\n  # _comment: c\n",
            ),
            (
                "tools:\n  Deny: [exec] # a\n  _note: b\n",
                "tools:\n  deny: [exec] # a\n  # _note: b\n",
            ),
        ],
    );
}

#[test]
fn guesses_keep_restrictions_and_comment_out_the_rest() {
    assert_unsafe(
        OpenClaw,
        &[
            ("{tools: {denny: ['exec'], odd: 1}}", "{tools: {deny: ['exec'] /* odd: 1 */}}"),
            ("{tools: {deny: ['read'], blocked: ['exec']}}", "{tools: {deny: ['read', 'exec']}}"),
            ("{tools: {also_allow: ['exec']}}", "{tools: {alsoAllow: ['exec']}}"),
            ("{tools: {deny: ['exec, write']}}", "{tools: {deny: ['exec', 'write']}}"),
            ("{tools: {deny: 'exec write'}}", "{tools: {deny: ['exec', 'write']}}"),
            ("{tools: {elevated: {Enabled: true}}}", "{tools: {elevated: {enabled: true}}}"),
            ("{tools: {exec: {Security: 'full'}}}", "{tools: {exec: {security: 'full'}}}"),
            ("{commands: {ownerAllowFrom: 'a'}}", "{commands: {ownerAllowFrom: ['a']}}"),
            ("{browser: {enabled: 'no'}}", "{browser: {enabled: false}}"),
            ("{model: 'a/b'}", "{agents: {defaults: {model: 'a/b'}}}"),
            ("{agents: {a: {name: 'A'}}}", "{agents: {entries: {a: {name: 'A'}}}}"),
            (
                "{agents: {defaults: {heartbeat: {enabled: false}}}}",
                "{agents: {defaults: {heartbeat: {every: \"0m\"}}}}",
            ),
            (
                "{bindings: [{agentId: 'main', match: {channel: 'x', room: '1'}}]}",
                "{bindings: [/* {agentId: 'main', match: {channel: 'x', room: '1'}} */]}",
            ),
            ("{odd: '*/', tools: {}}", "{// odd: '*/',\n tools: {}}"),
            (
                "{agents: {entries: {a: {}, b: {}}}}",
                "{agents: {entries: {a: {default: true}, b: {}}}}",
            ),
            (
                "{bindings: [{agentId: 'main', match: {channel: 'x', peer: {kind: 'z', id: '1'}}}]}",
                "{bindings: [/* {agentId: 'main', match: {channel: 'x', peer: {kind: 'z', id: '1'}}} */]}",
            ),
        ],
    );
    for text in [
        "{tools: {deny: [{}]}}",
        "{tools: {profile: 'safe'}}",
        "{agents: {defaults: {sandbox: true}}}",
        "{odd: {deny: ['exec']}}",
        "{browser: {enabled: 'never'}}",
        "{agents: {entries: {a: {subagents: {disallowAgents: ['a']}}}}}",
        "{agents: {defaults: {sandbox: {enabled: true, mode: 'off'}}}}",
        "{mcp: {servers: {s: {command: 'c', disabled: true, enabled: true}}}}",
    ] {
        assert_unsafe(OpenClaw, &[(text, text)]);
    }
}

#[test]
fn a_change_is_shown_without_secrets() {
    for entries in [
        "encryptKey: 'hunter'",
        "command: ['x', '--token', 'hunter']",
        "key: 'hunter'",
        "auth: {tokn: 'hunter'}",
        "/* apiKey=hunter */",
        "/* apiKey = hunter */",
    ] {
        let text = format!("{{_comment: 1, channels: {{x: {{{entries}}}}}}}");
        let fixed = OpenClaw.fix_text(&text, &agent_definition::format::Options::new());
        assert!(!fixed.edits()[0].masked().concat().contains("hunter"), "{entries}");
    }
}

#[test]
fn a_fix_that_would_span_two_files_is_not_offered() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("openclaw.json");
    std::fs::write(folder.path().join("a.json"), "{id: 'a'}").unwrap();
    std::fs::write(&path, "{agents: {list: [{$include: 'a.json'}]}}").unwrap();
    let report = Config::check_path(&path);
    assert_eq!(
        (report.problems()[0].pointer().as_str(), report.problems()[0].fix()),
        ("/agents/list", None)
    );
}
