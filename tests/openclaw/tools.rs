use agent_definition::openclaw::{Caveat, LayerKind, Profile, Release, Session, ToolAccess};
use serde_json::Value;

use crate::common::{read, shared};
use crate::{NEW, OLD, resolve};

/// The answer for an agent with this entry, under these top-level keys.
fn access(top: &str, entry: &str, tool: &str, session: Session, release: Release) -> ToolAccess {
    let text = format!("{{agents: {{list: [{{id: 'a', {entry}}}]}}, {top}}}");
    resolve(&text, release).agents()[0].tool_access(tool, &session)
}

#[test]
fn the_deciding_rule_is_named() {
    let cases = [
        ("", "", "exec", "allowed, as no policy restricts it"),
        ("allow: []", "", "exec", "allowed, as no policy restricts it"),
        ("profile: 'coding'", "", " Bash ", "allowed by `exec` in /tools/profile"),
        (
            "profile: 'coding'",
            "profile: 'minimal'",
            "exec",
            "refused by /agents/list/0/tools/profile, which lacks it",
        ),
        (
            "alsoAllow: ['exec']",
            "profile: 'minimal'",
            "exec",
            "allowed by `exec` in /tools/alsoAllow/0",
        ),
        (
            "profile: 'minimal', alsoAllow: ['exec']",
            "alsoAllow: []",
            "exec",
            "refused by /tools/profile, which lacks it",
        ),
        ("allow: ['read']", "allow: ['exec']", "exec", "refused by /tools/allow, which lacks it"),
        (
            "allow: ['*'], deny: ['x', 'W*_*h']",
            "",
            "web_fetch",
            "refused by `W*_*h` in /tools/deny/1",
        ),
        (
            "",
            "allow: ['write']",
            "apply-patch",
            "allowed by `write` in /agents/list/0/tools/allow/0",
        ),
        ("deny: ['write']", "", "apply_patch", "allowed, as no policy restricts it"),
        ("deny: ['cron']", "", "automations", "refused by `cron` in /tools/deny/0"),
        ("deny: ['update_plan']", "", "progress_card", "refused by `update_plan` in /tools/deny/0"),
        (
            "byProvider: {P: {deny: ['*']}}",
            "",
            "read",
            "refused by `*` in /tools/byProvider/P/deny/0",
        ),
        (
            "byProvider: {p: {deny: ['*']}, 'p/m': {}}",
            "",
            "read",
            "allowed, as no policy restricts it",
        ),
    ];
    for (global, own, tool, expected) in cases {
        let (top, entry) =
            (format!("tools: {{{global}}}"), format!("model: 'p/m', tools: {{{own}}}"));
        assert_eq!(access(&top, &entry, tool, Session::main(), NEW).to_string(), expected);
    }
}

#[test]
fn a_sandbox_narrows_the_sessions_that_it_holds() {
    let entry = "sandbox: {mode: 'non-main'}";
    let browser = |top, session| access(top, entry, "browser", session, NEW).to_string();
    assert_eq!(browser("", Session::main()), "allowed, as no policy restricts it");
    assert_eq!(
        browser("", Session::non_main()),
        "refused by `browser` in OpenClaw's list for sandboxes"
    );
    assert_eq!(
        browser("tools: {sandbox: {tools: {alsoAllow: ['group:ui']}}}", Session::non_main()),
        "allowed by `group:ui` in /tools/sandbox/tools/alsoAllow/0"
    );
}

#[test]
fn a_read_only_workspace_takes_the_tools_that_write() {
    let entry = "sandbox: {mode: 'non-main', workspaceAccess: 'ro'}";
    for release in [OLD, NEW] {
        let may = |tool, session| access("", entry, tool, session, release).is_allowed();
        for tool in ["write", "edit", "apply_patch"] {
            assert!(may(tool, Session::main()) && !may(tool, Session::non_main()), "{tool}");
        }
        assert!(may("read", Session::non_main()));
    }
}

#[test]
fn a_lean_model_loses_the_tools_that_no_list_names() {
    let entry = "experimental: {localModelLean: true}";
    let may = |top, tool| access(top, entry, tool, Session::main(), NEW).is_allowed();
    assert!(may("", "exec") && !may("", "browser"));
    assert!(!may("tools: {allow: ['*']}", "browser"));
    assert!(may("tools: {alsoAllow: ['browser']}", "browser"));
}

#[test]
fn by_provider_goes_by_the_model_that_is_meant() {
    let may = |keys: &str, entry| {
        let top = format!("tools: {{byProvider: {{{keys}}}}}");
        access(&top, entry, "exec", Session::main(), NEW).is_allowed()
    };
    assert!(!may("'p/m': {deny: ['exec']}", "model: 'p/m@work'"));
    assert!(!may("'p/m': {deny: ['exec']}", "model: 'fast', models: {'p/m': {alias: 'fast'}}"));
    assert!(!may("'p/': {}, p: {deny: ['exec']}", "model: 'p/m'"));
    assert!(may("'p/': {deny: ['exec']}, p: {}", "model: 'p/m'"));
}

#[test]
fn sub_agents_lose_tools() {
    let may = |top, tool, depth, release| {
        access(top, "", tool, Session::subagent(depth), release).is_allowed()
    };
    assert!(may("", "sessions_spawn", 4, NEW) && !may("", "sessions_spawn", 5, NEW));
    assert!(!may("", "sessions_spawn", 1, OLD));
    let lifted = "tools: {subagents: {tools: {alsoAllow: ['gateway']}}}";
    assert!(may(lifted, "gateway", 1, OLD) && !may(lifted, "gateway", 1, NEW));
    assert!(may(lifted, "read", 1, NEW));
}

#[test]
fn what_is_not_modelled_is_said() {
    let caveats = |top, tool, session| access(top, "", tool, session, NEW).caveats().to_vec();
    let by_provider = "tools: {byProvider: {p: {deny: ['read']}}}";
    let cases = [
        ("tools: {toolsBySender: {'*': {deny: ['read']}}}", "read", Caveat::Sender),
        ("", "gateway", Caveat::Sender),
        ("channels: {irc: {groups: {x: {tools: {deny: ['read']}}}}}", "read", Caveat::Channel),
        (by_provider, "read", Caveat::Provider),
        ("tools: {profile: 'coding'}", "crm__lookup", Caveat::Plugin),
        ("tools: {deny: 'read'}", "read", Caveat::Unread),
        ("tools: {$include: 'tools.json'}", "read", Caveat::Unread),
    ];
    for (top, tool, caveat) in cases {
        assert_eq!(caveats(top, tool, Session::main()), [caveat], "{top}");
    }
    assert_eq!(caveats(by_provider, "read", Session::main().with_model("q/m")), []);
    assert_eq!(
        access("", "", "read", Session::subagent(1), NEW).to_string(),
        "allowed, as no policy restricts it; it also depends on the session that started this one"
    );
}

#[test]
fn layers_spell_out_their_lists() {
    let roster = resolve(
        "{tools: {profile: 'minimal', alsoAllow: ['Bash', 'write']},
          agents: {entries: {a: {tools: {allow: [], deny: ['group:memory', 'x*']}}}}}",
        NEW,
    );
    let [profile, own] = &roster.agents()[0].tool_layers(&Session::main())[..] else { panic!() };
    assert_eq!((profile.kind(), profile.profile()), (LayerKind::Profile, Some(Profile::Minimal)));
    assert_eq!(profile.also_allow(), ["Bash", "write"]);
    assert_eq!(
        profile.expanded_allow().unwrap(),
        ["session_status", "gateway", "exec", "write", "apply_patch"]
    );
    assert_eq!(profile.pointers().collect::<Vec<_>>(), ["/tools/profile", "/tools/alsoAllow"]);
    assert_eq!((own.kind(), own.expanded_allow()), (LayerKind::Agent, None));
    assert_eq!(own.expanded_deny(), ["memory_search", "memory_get", "x*"]);
}

#[test]
#[ignore = "needs AGENT_DEFINITION_SHARED"]
fn groups_and_profiles_are_upstreams() {
    for release in [OLD, NEW] {
        let text = read(shared(&format!("openclaw/tool-groups-{release}.json")));
        let upstream: Value = serde_json::from_str(&text).unwrap();
        for (group, tools) in upstream["groups"].as_object().unwrap() {
            assert_eq!(Value::from(release.group_tools(group).unwrap()), *tools);
        }
        for (name, profile) in upstream["profiles"].as_object().unwrap() {
            assert_eq!(Value::from(release.profile_tools(name.parse().unwrap())), profile["allow"]);
        }
    }
}
