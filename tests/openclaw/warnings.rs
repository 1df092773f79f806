//! What OpenClaw loads, but does not take as its author meant.

use agent_definition::openclaw::Config;

use crate::{NEW, OLD, problems};

const NONE: [&str; 0] = [];

fn denying(entry: &str) -> Vec<String> {
    let report = Config::check_json(&format!("{{tools: {{deny: ['{entry}']}}}}"));
    assert!(report.is_valid());
    report.warnings().map(|problem| problem.message().to_owned()).collect()
}

#[test]
fn a_denial_that_denies_nothing_is_told_what_it_meant() {
    let cases = [
        ("exce", "this does not deny `exec`"),
        ("web-search", "this does not deny `web_search`"),
        ("ｅｘｅｃ", "this does not deny `exec`"),
        ("shell", "this does not deny `exec`"),
        ("file_operations", "this does not deny `group:fs`"),
        ("Bash(rm *)", "this does not deny `exec`"),
        ("group:runtim", "this does not deny `group:runtime`"),
        ("runtime", "this does not deny `group:runtime`"),
        ("group:danger", "there is no such group, so this does not deny anything"),
        ("exec, write", "this is read as one name, so it does not deny anything"),
        ("exec write", "this is read as one name, so it does not deny anything"),
        ("${T:-exec}", "OpenClaw does not fill this in, so it does not deny anything"),
        ("$T", "OpenClaw does not fill this in, so it does not deny anything"),
        ("web-*", "this pattern does not deny `web_search`"),
    ];
    for (entry, message) in cases {
        assert_eq!(denying(entry), [message], "{entry}");
    }
}

#[test]
fn the_tools_of_plugins_are_left_in_peace() {
    let entries = [
        "lobster",
        "llm-task",
        "voice_call",
        "notes",
        "search",
        "memory_store",
        "github__exce",
        "feishu_*",
        "group:plugins",
        " Bash ",
        "${TOOL}",
    ];
    for entry in entries {
        assert_eq!(denying(entry), NONE, "{entry}");
    }
    let named = "{plugins: {entries: {browsr: {enabled: true}}}, tools: {deny: ['browsr']}}";
    assert_eq!(problems(named, NEW), NONE);
    assert_eq!(denying("browsr").len(), 1);
}

#[test]
fn every_list_of_tools_is_looked_at() {
    let places = [
        "/tools",
        "/tools/byProvider/p",
        "/tools/toolsBySender/*",
        "/tools/sandbox/tools",
        "/tools/subagents/tools",
        "/agents/entries/a/tools",
        "/agents/entries/a/tools/sandbox/tools",
        "/channels/irc/groups/g/tools",
    ];
    for place in places {
        let warnings = |policy: &str| {
            let mut text = policy.to_owned();
            for key in place[1..].rsplit('/') {
                text = format!("{{'{key}': {text}}}");
            }
            let mut found = problems(&text, NEW);
            found.retain(|problem| !problem.starts_with("unjudged"));
            found
        };
        assert_eq!(warnings("{deny: ['exce']}"), [format!("unknown-reference {place}/deny/0")]);
        assert_eq!(warnings("{allow: ['raed']}"), [format!("unknown-reference {place}/allow/0")]);
        assert_eq!(warnings("{allow: [' ']}"), [format!("empty-allow {place}/allow")]);
        assert_eq!(warnings("{allow: [], deny: ['*']}"), NONE);
    }
}

#[test]
fn an_agents_own_model_drops_the_default_fallbacks() {
    let with = |model: &str| {
        let defaults = "defaults: {model: {primary: 'p/a', fallbacks: ['p/b']}}";
        problems(&format!("{{agents: {{{defaults}, entries: {{a: {{model: {model}}}}}}}}}"), NEW)
    };
    for dropping in ["'p/c'", "{primary: 'p/c'}"] {
        assert_eq!(with(dropping), ["fallbacks-dropped /agents/entries/a/model"]);
    }
    for deliberate in ["{primary: 'p/c', fallbacks: []}", "{fallbacks: ['p/d']}"] {
        assert_eq!(with(deliberate), NONE);
    }
}

#[test]
fn allow_agents_names_agents() {
    let text = "{acp: {allowedAgents: ['codex']}, agents: {list: [
        {id: 'a', subagents: {allowAgents: ['A', '*', 'codex', 'ghost']}},
    ]}}";
    assert_eq!(problems(text, OLD), ["unknown-reference /agents/list/0/subagents/allowAgents/3"]);
}

#[test]
fn settings_for_a_tool_do_not_add_it_to_a_profile() {
    let with = |tools: &str| problems(&format!("{{tools: {{exec: {{}}, {tools}}}}}"), NEW);
    assert_eq!(with("profile: 'messaging'"), ["not-in-profile /tools/exec"]);
    assert_eq!(with("profile: 'messaging', alsoAllow: ['group:runtime']"), NONE);
    assert_eq!(with("profile: 'coding'"), NONE);

    let own = "{tools: {profile: 'minimal'}, agents: {entries: {a: {tools: {fs: {}}}}}}";
    assert_eq!(problems(own, NEW), ["not-in-profile /agents/entries/a/tools/fs"]);
}

#[test]
fn a_provider_key_that_misses_its_model_is_a_warning() {
    let warnings = |key: &str, model: &str| {
        let tools = format!("tools: {{byProvider: {{'{key}': {{deny: ['exec']}}}}}}");
        problems(&format!("{{{tools}, agents: {{defaults: {{model: '{model}'}}}}}}"), NEW).len()
    };
    for key in ["acme/*", "big", "acme/big@work"] {
        assert_eq!(warnings(key, if key.contains('@') { key } else { "acme/big" }), 1, "{key}");
    }
    assert_eq!(warnings("google/gemini-3-pro", "google/gemini-3-pro"), 1);
    for key in ["acme", "Acme/Big", "acme/small", "other"] {
        assert_eq!(warnings(key, "acme/big"), 0, "{key}");
    }
}

#[test]
fn a_blocked_variable_is_not_set() {
    assert_eq!(
        problems("{env: {vars: {HOME: '/a', A: 'b'}, LD_PRELOAD: 'c'}}", OLD),
        ["skipped /env/vars/HOME", "skipped /env/LD_PRELOAD"]
    );
}
