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
    ] {
        assert_unsafe(OpenClaw, &[(text, text)]);
    }
}
