use agent_definition::Code;
use agent_definition::openclaw::{Config, Release};

use crate::common::summary;
use crate::{NEW, OLD, generate, problems};

fn entry_help(entry: &str) -> Vec<String> {
    let report = Config::check_json(&format!("{{agents: {{entries: {{a: {entry}}}}}}}"));
    report.errors().map(|problem| problem.help().unwrap_or_default().to_owned()).collect()
}

#[test]
fn faults_are_reported_together_and_located() {
    let text = "{agents: {entries: {\n  a: {name: '中文', thinking: 'low', skills: 'x'},\n  b: {heartbeat: {every: 'soon'}},\n}}}";
    assert_eq!(
        Config::check_json(text).to_string(),
        "1:11: /agents/entries: none of the 2 agents is the default (give one `default: true`, or set `agents.ownership` to `explicit`)\n\
         2:19: /agents/entries/a/thinking: OpenClaw 2026.9.6 has no key `thinking` (the key is `thinkingDefault`)\n\
         2:44: /agents/entries/a/skills: expected an array, found a string (put the items between `[` and `]`, even if there is one)\n\
         3:26: /agents/entries/b/heartbeat/every: `soon` is not a duration (write numbers with `ms`, `s`, `m`, `h` or `d`, such as `30m` or `1h30m`)"
    );
}

#[test]
fn unknown_keys_get_the_real_one() {
    let cases = [
        ("{identity: {avatarUrl: ''}}", "the key is `avatar`"),
        (
            "{identity: {humanDelay: true}}",
            "`humanDelay` is an object beside `identity`, such as `{mode: \"natural\"}`",
        ),
        ("{contextTokens: 1}", "2026.7.1 had this key, and it has no successor; remove it"),
        ("{tools: {exec: {timeoutSec: 1}}}", "its place is `timeoutSeconds`, in this object"),
        (
            "{subagents: {maxConcurrent: 1}}",
            "it is set for all agents, in `agents.defaults.subagents`",
        ),
        ("{id: 'a'}", "in `entries`, an agent's key is its id; remove this one"),
        ("{agent_dir: ''}", "did you mean `agentDir`?"),
    ];
    for (entry, help) in cases {
        assert_eq!(entry_help(entry), [help]);
    }
    assert_eq!(
        Config::check_text_for("{agents: {entries: {}}}", OLD).problems()[0].help(),
        Some(
            "this key came with a later release, and 2026.9.6 has it; before it, the roster is `list`"
        )
    );
}

#[test]
fn the_tutorials_keys_are_kept_and_named() {
    let entry = "{identity: {perChannelPrefix: {irc: '>'}},
        groupChat: {respondToMentions: true, respondToBotCommands: false, threadMode: 'auto'}}";
    let help = entry_help(entry);
    assert_eq!(help.len(), 4);
    assert!(help.iter().all(|help| help.contains("OpenClaw never had it")));
    let roster = crate::resolve(&format!("{{agents: {{entries: {{a: {entry}}}}}}}"), NEW);
    let entry = roster.agents()[0].entry();
    assert_eq!(entry.identity.as_ref().unwrap().extra["perChannelPrefix"]["irc"], ">");
    assert_eq!(entry.group_chat.as_ref().unwrap().extra["threadMode"], "auto");
}

#[test]
fn rules_across_fields_point_at_the_cause() {
    let cases = [
        ("{entries: {a: {default: true}, A: {}}}", "duplicate-item /agents/entries/A"),
        ("{entries: {'a b': {}}}", "invalid-format /agents/entries/a b"),
        ("{entries: {__proto__: {}}}", "invalid-format /agents/entries/__proto__"),
        ("{ownership: 'explicit'}", "conflict /agents/ownership"),
        ("{entries: {a: {}}, list: []}", "conflict /agents/list"),
        (
            "{defaults: {systemAgent: {agentId: 'x'}}}",
            "unknown-reference /agents/defaults/systemAgent/agentId",
        ),
        (
            "{entries: {a: {identity: {avatar: '/etc/a.png'}}}}",
            "outside-root /agents/entries/a/identity/avatar",
        ),
        (
            "{defaults: {sandbox: {docker: {network: 'host'}}}}",
            "unsafe-sandbox /agents/defaults/sandbox/docker/network",
        ),
        (
            "{defaults: {sandbox: {docker: {env: {'A-B': ''}}}}}",
            "invalid-format /agents/defaults/sandbox/docker/env/A-B",
        ),
        ("{defaults: {decisionModel: 'p/'}}", "invalid-format /agents/defaults/decisionModel"),
        (
            "{entries: {a: {default: true, agentDir: '~/.openclaw/agents/b/agent'}, b: {}}}",
            "conflict /agents/entries/b/agentDir",
        ),
    ];
    for (agents, expected) in cases {
        assert_eq!(problems(&format!("{{agents: {agents}}}"), NEW), [expected]);
    }
    let notice = "{tools: {exec: {approvalRunningNoticeMs: 1}}}";
    assert_eq!(problems(notice, OLD), ["unknown-key /tools/exec/approvalRunningNoticeMs"]);
    assert_eq!(problems(notice, NEW), [""; 0]);
    let loops = "{tools: {loopDetection: {warningThreshold: 5, criticalThreshold: 5}}}";
    assert_eq!(problems(loops, OLD), ["conflict /tools/loopDetection/criticalThreshold"]);
}

#[test]
fn an_avatar_that_some_machine_would_take_passes() {
    let avatar = "{workspace: '~/w', identity: {avatar: '/home/anyone/w/a.png'}}";
    assert!(entry_help(avatar).is_empty());
    assert_eq!(entry_help(&avatar.replace("/w/a", "/x/a")).len(), 1);
}

#[test]
fn surprises_are_warnings() {
    let text = "{tools: {allow: []}, agents: {ownership: 'explicit',
defaults: {workspace: '/w', heartbeat: {every: '1h'}},
entries: {main: {}, ops: {}, scout: {heartbeat: {every: '0m'}}}}}";
    assert_eq!(
        Config::check_json(text).to_string(),
        "1:17: warning: /tools/allow: an empty `allow` permits every tool (to permit none, write `deny: [\"*\"]`)\n\
         3:11: warning: /agents/entries/main: under explicit ownership, this agent's workspace is `main` inside `defaults.workspace`, not that folder itself (to keep the files that it has, give it a `workspace`)\n\
         3:38: warning: /agents/entries/scout/heartbeat: this block turns off the heartbeat of `main` and 1 more (once one agent has a `heartbeat`, only those with one beat; `heartbeat: {}` is enough)"
    );
    let mut config = Config::from_json(text).unwrap();
    config.validate().unwrap();
    config.defaults_mut().extra.insert("wrong".into(), 1.into());
    assert_eq!(config.warnings().problems().len(), 3);

    let quiet = "{tools: {allow: [], deny: ['*']}, agents: {ownership: 'explicit',
        entries: {main: {workspace: '/w', heartbeat: {}}, ops: {}}}}";
    assert!(Config::check_json(quiet).is_empty());
    assert_eq!(problems("{agents: {list: []}}", NEW), ["deprecated /agents/list"]);
}

#[test]
fn a_mistyped_denial_is_a_warning() {
    let text = "{tools: {deny: ['ｅｘｅｃ', 'web-search', 'group: fs', 'Bash', 'exec*', 'crm']}}";
    let report = Config::check_json(text);
    assert_eq!(
        report.warnings().map(|problem| problem.message()).collect::<Vec<_>>(),
        ["exec", "web_search", "group:fs"].map(|name| format!("this does not deny `{name}`"))
    );
}

#[test]
fn text_and_value_get_the_same_problems_and_the_schema_agrees() {
    assert_eq!(Config::schema(), Config::schema_for(Release::NEWEST));
    for release in [OLD, NEW] {
        let schema = jsonschema::validator_for(Config::schema_for(release).as_value()).unwrap();
        for value in (0..300).map(generate::config) {
            let report = Config::check_text_for(&value.to_string(), release);
            let mut of_text = summary(report.problems());
            let mut of_value =
                summary(Config::from_value(&value).unwrap().check_for(release).problems());
            of_text.sort();
            of_value.sort();
            assert_eq!(of_text, of_value, "{value}");
            let shape = [Code::UNKNOWN_KEY, Code::WRONG_TYPE, Code::UNKNOWN_VALUE, Code::BLANK];
            if report.is_valid() || report.errors().any(|problem| shape.contains(&problem.code())) {
                assert_eq!(schema.is_valid(&value), report.is_valid(), "{value}");
            }
        }
    }
}
