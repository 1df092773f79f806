use std::path::Path;
use std::time::Duration;

use agent_definition::openclaw::{AgentId, Config, DelayMode, Interval, Release, ThinkingLevel};

use crate::{NEW, OLD, machine, resolve};

#[test]
fn ids_are_normalised() {
    let long = "x".repeat(70);
    let cases = [
        ("Ops", "ops"),
        ("a-", "a-"),
        ("_x-", "_x"),
        ("a.-.b", "a---b"),
        ("中文", "main"),
        (&long, &long[..64]),
    ];
    for (text, id) in cases {
        assert_eq!(AgentId::normalize(text), id);
    }
}

#[test]
fn intervals_are_read() {
    let ms = |text: &str| Interval::new(text).unwrap().duration().map(|it| it.as_millis());
    assert_eq!([ms("1H30m"), ms("1.5"), ms("1m1ms")], [5_400_000, 90_000, 60_001].map(Some));
    assert_eq!([ms(""), ms("0s")], [None, None]);
    assert!(["1h30", " ", "1.2.3m", "m"].iter().all(|text| Interval::new(*text).is_err()));
}

#[test]
fn the_environment_moves_folders() {
    let config =
        Config::from_json("{agents: {list: [{id: 'a', default: true}, {id: 'b'}]}}").unwrap();
    let folders = |release, environment: &_| {
        let roster = config.resolve_for(environment, release);
        let [a, b] = roster.agents() else { panic!() };
        [a.workspace(), b.workspace(), b.agent_dir()].map(|path| path.display().to_string())
    };
    let mut environment = machine();
    environment.profile = Some("work".into());
    assert_eq!(folders(NEW, &environment)[0], "/home/ada/.openclaw-work/workspace");
    assert_eq!(folders(OLD, &environment)[0], "/home/ada/.openclaw/workspace-work");
    environment.state_dir = Some("~/s".into());
    assert_eq!(
        folders(NEW, &environment),
        ["/home/ada/s/workspace", "/home/ada/s/workspace-b", "/home/ada/s/agents/b/agent"]
    );
    environment.workspace_dir = Some("w".into());
    assert_eq!(folders(OLD, &environment)[0], "/srv/w");
}

#[test]
fn settings_are_inherited_field_by_field() {
    let roster = resolve(
        "{agents: {ownership: 'explicit',
          defaults: {model: {primary: 'p/a', fallbacks: ['p/b']}, thinkingDefault: 'low', cwd: 'src',
            humanDelay: {mode: 'custom', minMs: 1}, heartbeat: {every: '1h', target: 'last'},
            subagents: {allowAgents: ['*']}},
          entries: {
            c: {},
            b: {model: 'p/c', humanDelay: {minMs: 2}, heartbeat: {every: '2h'},
                subagents: {allowAgents: ['C', 'gone', ' ', 'c']}}}}}",
        NEW,
    );
    let (c, b) = (&roster.agents()[0], roster.agent(" B ").unwrap());
    assert_eq!((c.model(), c.fallbacks()), (Some("p/a"), &["p/b".to_owned()][..]));
    assert_eq!((b.model(), b.fallbacks()), (Some("p/c"), &[][..]));
    assert_eq!((c.subagent_model(), b.subagent_model()), (None, Some("p/c")));
    assert_eq!(b.pointer().unwrap(), "/agents/entries/b");
    assert_eq!(b.thinking(), Some(ThinkingLevel::Low));
    assert_eq!(b.cwd().unwrap(), Path::new("/srv/src"));
    assert_eq!(b.timeout(), Some(Duration::from_secs(172_800)));
    let delay = b.human_delay();
    assert_eq!((delay.mode, delay.min_ms.unwrap().get()), (Some(DelayMode::Custom), 2));
    let beat = b.heartbeat().unwrap();
    assert_eq!((beat.every.unwrap().as_str(), beat.target.unwrap().as_str()), ("2h", "last"));
    assert_eq!(c.heartbeat(), None);
    assert_eq!(c.allowed_subagents(), ["b", "c"]);
    assert_eq!(b.allowed_subagents(), ["c"]);

    let roster = resolve("{agents: {defaults: {timeoutSeconds: 0}}}", NEW);
    let main = roster.default_agent().unwrap();
    assert_eq!((main.pointer(), main.timeout()), (None, None));
    assert_eq!(main.allowed_subagents(), ["main"]);
}

#[test]
fn containers_add_up_unless_shared() {
    let docker = |scope: &str| {
        let text = format!(
            "{{agents: {{defaults: {{sandbox: {{scope: '{scope}',
                docker: {{binds: ['/a:/a'], env: {{A: '1', B: '1'}}, ulimits: {{nofile: 1}}}}}}}},
              entries: {{a: {{sandbox: {{docker:
                {{binds: ['/b:/b'], env: {{B: '2'}}, ulimits: {{nproc: 2}}, network: 'bridge'}}}}}}}}}}}}"
        );
        serde_json::to_value(resolve(&text, NEW).agents()[0].sandbox().docker).unwrap()
    };
    let (own, shared) = (docker("agent"), docker("shared"));
    assert_eq!(
        own,
        serde_json::json!({"image": "openclaw-sandbox:bookworm-slim", "workdir": "/workspace",
            "readOnlyRoot": true, "network": "bridge", "capDrop": ["ALL"], "env": {"A": "1", "B": "2"},
            "binds": ["/a:/a", "/b:/b"], "ulimits": {"nofile": 1, "nproc": 2}})
    );
    assert_eq!([&shared["network"], &shared["env"]["B"]], ["none", "1"]);
}

#[test]
fn mention_patterns_come_from_the_nearest_source() {
    let patterns = |top: &str, entry: &str, release: Release| {
        let text = format!(
            "{{{top} agents: {{list: [{{id: 'a', identity: {{name: 'Dr. Ada', emoji: '🦉'}}, {entry}}}]}}}}"
        );
        resolve(&text, release).agents()[0].mention_patterns()
    };
    let top = "messages: {groupChat: {mentionPatterns: ['hey']}},";
    assert_eq!(patterns(top, "groupChat: {mentionPatterns: []}", NEW), [""; 0]);
    assert_eq!(patterns(top, "groupChat: {}", NEW), ["hey"]);
    assert_eq!(patterns("", "", OLD), [r"\b@?Dr\.\s+Ada\b", "🦉"]);
    let word = r"[\p{L}\p{N}\p{Pc}\p{M}\u200C\u200D]";
    assert_eq!(patterns("", "", NEW)[0], format!(r"(?:@|(?<!{word}))Dr\.\s+Ada(?!{word})"));
}

#[test]
fn emoji_after_a_name_are_optional_one_by_one() {
    let roster = resolve("{agents: {entries: {a: {identity: {name: 'Bot 🦞🦞'}}}}}", NEW);
    let pattern = &roster.agents()[0].mention_patterns()[0];
    assert!(pattern.contains(r"Bot(?:[\u200C\u200D\s]*🦞[\u200C\u200D]*🦞(?!"), "{pattern}");
}

#[test]
fn refused_configs_still_resolve() {
    let roster = resolve("{agents: {list: [{id: 'A b', model: 7}, null, {id: 'c'}]}}", NEW);
    let [first, last] = roster.agents() else { panic!() };
    assert_eq!((first.id().as_str(), first.model()), ("a-b", None));
    assert_eq!(first.workspace(), Path::new("/home/ada/.openclaw/workspace"));
    assert_eq!(last.pointer().unwrap(), "/agents/list/2");
    assert!(roster.default_agent().is_none());
    let roster = resolve("{agents: {entries: {x: {}, y: {}}}}", OLD);
    assert_eq!(roster.default_agent().unwrap().id(), "x");
}
