//! Configs that load and do not work.

use serde_json::{Value, json};

use crate::{NEW, problems};

/// Each row has a config, and where it gets `code`, if it does.
#[track_caller]
fn assert_warns(code: &str, rows: &[(Value, &str)]) {
    for (config, pointer) in rows {
        let all = problems(&config.to_string(), NEW);
        let found: Vec<_> = all.iter().filter_map(|it| it.strip_prefix(code)).collect();
        assert_eq!(found.concat().trim(), *pointer, "{config}: {all:?}");
    }
}

fn with_agent(mut config: Value, entry: Value) -> Value {
    config["agents"]["entries"] = json!({"a": entry});
    config
}

#[test]
fn a_profile_and_a_list_that_share_no_tool() {
    let coding = || json!({"tools": {"profile": "coding"}});
    let allow = |name: &str| json!({"tools": {"allow": [name]}});
    let by_provider = json!({"profile": "minimal", "byProvider": {"acme": {"allow": ["exec"]}}});
    assert_warns(
        "no-tool-left",
        &[
            (json!({"tools": {"profile": "minimal", "allow": ["exec"]}}), "/tools/allow"),
            (with_agent(coding(), allow("message")), "/agents/entries/a/tools/allow"),
            (with_agent(allow("message"), coding()), "/agents/entries/a/tools/profile"),
            (json!({"tools": by_provider}), "/tools/byProvider/acme/allow"),
            (with_agent(coding(), allow("group:fs")), ""),
            (with_agent(coding(), allow("a_plugins_tool")), ""),
            (with_agent(coding(), allow("${TOOL}")), ""),
            (
                with_agent(
                    json!({"tools": {"profile": "coding", "alsoAllow": ["message"]}}),
                    allow("message"),
                ),
                "",
            ),
        ],
    );
}

#[test]
fn a_binding_that_matches_no_account() {
    let bound = |channel: Value, account: Option<&str>| {
        let mut matched = json!({"channel": "telegram"});
        if let Some(account) = account {
            matched["accountId"] = account.into();
        }
        json!({"channels": {"telegram": channel}, "bindings": [{"agentId": "main", "match": matched}]})
    };
    let work = || json!({"accounts": {"Work": {}}});
    assert_warns(
        "no-such-account",
        &[
            (bound(work(), None), "/bindings/0/match"),
            (bound(work(), Some("home")), "/bindings/0/match/accountId"),
            (bound(work(), Some("work")), ""),
            (bound(work(), Some("*")), ""),
            (bound(json!({"botToken": "${TOKEN}", "accounts": {"work": {}}}), None), ""),
            (bound(json!({}), None), ""),
        ],
    );
}

#[test]
fn a_policy_that_its_senders_contradict() {
    let channel = |policy: &str, senders: &[&str]| json!({"channels": {"telegram": {"dmPolicy": policy, "allowFrom": senders}}});
    let at = "/channels/telegram/dmPolicy";
    assert_warns(
        "dm-policy-conflict",
        &[
            (channel("open", &["1"]), at),
            (channel("open", &[]), at),
            (channel("allowlist", &[]), at),
            (channel("allowlist", &["*"]), at),
            (channel("open", &["1", "*"]), ""),
            (channel("open", &["${WHO}"]), ""),
            (channel("allowlist", &["1"]), ""),
            (channel("pairing", &[]), ""),
        ],
    );
}

#[test]
fn a_mount_that_stops_the_sandbox() {
    let mounted = |mode: &str, bind: &str, allows_outside: bool| {
        let docker =
            json!({"binds": [bind], "dangerouslyAllowExternalBindSources": allows_outside});
        json!({"agents": {"defaults": {"workspace": "/srv/work", "sandbox": {"mode": mode, "docker": docker}}}})
    };
    let at = "/agents/defaults/sandbox/docker/binds/0";
    assert_warns(
        "refused-mount",
        &[
            (mounted("all", "/srv/outbox:/outbox", false), at),
            (mounted("all", "/srv/work/../outbox:/outbox", false), at),
            (mounted("all", "/var/run/docker.sock:/socket", true), at),
            (mounted("all", "/srv/work/a:/workspace/a", false), at),
            (mounted("all", "/srv/work/a:/a", false), ""),
            (mounted("all", "/srv/outbox:/outbox", true), ""),
            (mounted("off", "/srv/outbox:/outbox", false), ""),
        ],
    );
}

#[test]
fn commands_that_need_a_sandbox_where_there_is_none() {
    let pinned = |mode: &str, denied: &str| json!({"tools": {"exec": {"host": "sandbox"}, "deny": [denied]}, "agents": {"defaults": {"sandbox": {"mode": mode}}}});
    assert_warns(
        "no-sandbox",
        &[
            (pinned("off", "read"), "/tools/exec/host"),
            (pinned("non-main", "read"), "/tools/exec/host"),
            (pinned("all", "read"), ""),
            (pinned("off", "exec"), ""),
        ],
    );
}
