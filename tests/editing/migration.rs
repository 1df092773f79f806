//! A config of an earlier release, fixed for the newest.

use agent_definition::format::Format::OpenClaw;
use agent_definition::openclaw::{Config, Environment, Release};
use serde_json::{Value, json};

use crate::{assert_safe, assert_unsafe, fixed};

/// A roster that only the newest release has, so that no earlier default is written down.
const ENTRIES: &str = "agents: {entries: {a: {}}}";

#[test]
fn a_list_becomes_entries_with_its_comments() {
    let list = "{agents: {list: [\n  // One.\n  { id: 'a', name: 'A', default: true }, // Two.\n  { /* Three. */ id: 'b-c' },\n]}}";
    let entries = "{agents: {entries: {\n  // One.\n  a: { name: 'A', default: true }, // Two.\n  'b-c': { /* Three. */ },\n}}}";
    assert_safe(OpenClaw, &[(list, entries)]);
}

#[test]
fn each_agent_keeps_its_scope() {
    let machine = Environment::new("/home/u", "/srv");
    let scopes = |text: &str, release| -> Vec<Value> {
        let roster = Config::from_json(text).unwrap().resolve_for(&machine, release);
        let default = roster.default_agent().map(|it| it.id());
        roster
            .agents()
            .iter()
            .map(|it| json!([it.id(), it.workspace(), it.max_spawn_depth(), default]))
            .collect()
    };
    for defaults in ["", "workspace: '~/w'", "workspace: 'w'", "workspace: '/w'"] {
        for list in [
            "{id: 'Ops Desk'}, {id: 'main'}",
            "{id: 'a', default: true}, {id: 'b', default: true}",
            "{id: 'A'}",
        ] {
            let old = format!("{{agents: {{defaults: {{{defaults}}}, list: [{list}]}}}}");
            let new = fixed(OpenClaw, &old, false);
            assert!(OpenClaw.check_text(&new).is_empty(), "{new}");
            assert_eq!(scopes(&new, Release::NEWEST), scopes(&old, Release::V2026_7_1), "{new}");
        }
    }
}

#[test]
fn a_value_moves_with_its_comments_and_overwrites_none() {
    let old = "{\n  agents: {entries: {a: {}}},\n  messages: {\n    // Speech.\n    tts: {\n      auto: 'off', // Quiet.\n    },\n  },\n}";
    let new = "{\n  agents: {entries: {a: {}}},\n  messages: {},\n  // Speech.\n  tts: {\n    auto: 'off', // Quiet.\n  },\n}";
    assert_safe(OpenClaw, &[(old, new)]);
    assert_safe(
        OpenClaw,
        &[(
            "{agents: {entries: {a: {}}}, audit: {/* a */ enabled: true}, logging: {audit: {}}}",
            "{agents: {entries: {a: {}}}, logging: {audit: {/* a */ enabled: true}}}",
        )],
    );
    assert_unsafe(
        OpenClaw,
        &[(
            "{tools: {exec: {timeoutSec: 1, timeoutSeconds: 2}}}",
            "{tools: {exec: {/* timeoutSec: 1, */ timeoutSeconds: 2}}}",
        )],
    );
}

#[test]
fn a_value_keeps_its_meaning() {
    let server = |entries: &str| {
        format!("{{{ENTRIES}, mcp: {{servers: {{s: {{command: 'c', {entries}}}}}}}}}")
    };
    assert_safe(
        OpenClaw,
        &[(
            &server("disabled: true, timeout: 3"),
            &server("enabled: false, requestTimeoutMs: 3000"),
        )],
    );
    // This list was a limit, and its successor is an exemption.
    let hosts = |key: &str| format!("{{browser: {{ssrfPolicy: {{{key}: ['a']}}}}}}");
    assert_unsafe(OpenClaw, &[(&hosts("hostnameAllowlist"), &hosts("allowedHostnames"))]);
}
