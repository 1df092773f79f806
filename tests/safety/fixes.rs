//! The one rule for what is a safe fix, and what no fix does.

use agent_definition::format::{Format, Options, Snapshot, Subject};
use agent_definition::openclaw::Config;
use agent_definition::{AgentDefinition, Code, Fix, JsonType, Problem, Report, Source};
use fastrand::Rng;
use serde_json::{Value, json};

use crate::generate::pointers;
use crate::samples::{Sample, around, renamed, samples};

fn fixed(format: Format, text: &str, is_unsafe: bool) -> String {
    format.fix_text(text, &Options::new().unsafe_fixes(is_unsafe)).text().to_owned()
}

fn snapshot(sample: &Sample, text: &str) -> Option<Snapshot> {
    let source = Source::from_reader(text.as_bytes()).unwrap();
    Subject::from_source(sample.path, source).snapshot(sample.format, &Options::new()).ok()
}

/// One slip that has one reading, at `pointer`.
fn slip(value: &Value, pointer: &str, rng: &mut Rng) -> Option<Value> {
    let snake = |key: &str| {
        key.chars()
            .flat_map(|c| c.is_uppercase().then_some('_').into_iter().chain(c.to_lowercase()))
            .collect()
    };
    let capital = |key: &str| {
        key.chars().take(1).flat_map(char::to_uppercase).chain(key.chars().skip(1)).collect()
    };
    let new = match (value.pointer(pointer)?, rng.u8(..4)) {
        (_, 0) => return renamed(value, pointer, snake),
        (_, 1) => return renamed(value, pointer, capital),
        (Value::String(text), 2) => text.to_lowercase().into(),
        (Value::String(text), _) => capital(text).into(),
        (Value::Array(items), 2) => items.first()?.clone(),
        (Value::Array(items), _) => [&items[..], items.get(..1)?].concat().into(),
        (Value::Object(_), _) => return renamed(value, pointer, snake),
        (scalar, _) => scalar.to_string().into(),
    };
    let mut value = value.clone();
    *value.pointer_mut(pointer)? = new;
    Some(value)
}

#[test]
fn after_safe_fixes_a_review_passes_wherever_the_old_text_loads() {
    let mut rng = Rng::with_seed(24);
    for sample in samples() {
        let (all, mut changed, mut reviewed) = (pointers(&sample.value), 0, 0);
        for _ in 0..250 {
            let first = rng.choice(&all[1..]).unwrap();
            let mut value = around(&sample, first);
            for pointer in [first, rng.choice(&all[1..]).unwrap()] {
                value = slip(&value, pointer, &mut rng).unwrap_or(value);
            }
            let mut old = sample.text(&value);
            if rng.u8(..8) == 0 {
                old.insert(0, if rng.bool() { '\u{feff}' } else { '\n' });
            }
            let new = fixed(sample.format, &old, false);
            changed += usize::from(new != old);
            if let Some(before) = snapshot(&sample, &old) {
                let after = snapshot(&sample, &new).unwrap_or_else(|| panic!("{old}\n{new}"));
                assert!(before.review(&after).passes(), "{old}\n{new}");
                reviewed += 1;
            }
        }
        assert!(changed > 10 && reviewed > 10, "{}: {changed} {reviewed}", sample.format);
    }
}

/// Each row has a text with a slip, and a part of the mended text.
#[track_caller]
fn assert_rule(format: Format, is_safe: bool, rows: &[(&str, &str)]) {
    for (text, mended) in rows {
        let report = format.check_text(text);
        let fix = report.problems().iter().find_map(Problem::fix).expect(text);
        assert_eq!(fix.is_safe(), is_safe, "{text}");
        assert_eq!(fixed(format, text, false).contains(mended), is_safe, "{text}");
        assert!(fixed(format, text, true).contains(mended), "{text}");
    }
}

#[test]
fn no_safe_fix_makes_a_granting_value_work() {
    assert_rule(
        Format::OpenClaw,
        false,
        &[
            ("{agents: {defaults: {sandbox: {mode: 'Off'}}}}", "'off'"),
            ("{agents: {defaults: {sandbox: {Mode: 'non-main'}}}}", "mode"),
            ("{agents: {defaults: {sandbox: {scope: 'Shared'}}}}", "'shared'"),
            ("{tools: {profile: 'Full'}}", "'full'"),
            ("{tools: {fs: {workspaceOnly: 'false'}}}", ": false"),
            ("{tools: {elevated: {enabled: True}}}", "true"),
            ("{tools: {sandbox: {tools: {Deny: ['x']}}}}", "deny"),
            ("{tools: {AlsoAllow: ['exec']}}", "alsoAllow"),
            ("{gateway: {bind: '0.0.0.0'}}", "lan"),
        ],
    );
    assert_rule(
        Format::Definition,
        false,
        &[
            (r#"{"configName": "a", "runtimeMethods": {"mode": "ALL"}}"#, "all"),
            (r#"{"configName": "a", "global_mount": "/"}"#, "globalMount"),
            (r#"{"configName": "a", "parentAgentKey": "p", "enabledTools": None}"#, "null"),
            (r#"{"configName": "a", "parentAgentKey": "p", "enabledTools": "Bash"}"#, "["),
        ],
    );
}

#[test]
fn a_fix_that_can_only_take_away_is_safe() {
    assert_rule(
        Format::OpenClaw,
        true,
        &[
            ("{agents: {defaults: {sandbox: {mode: 'All'}}}}", "'all'"),
            ("{tools: {fs: {workspaceOnly: 'true'}}}", ": true"),
            ("{tools: {elevated: {enabled: False}}}", "false"),
            ("{tools: {Deny: ['exec']}}", "deny"),
            ("{tools: {deny: ['image']}}", "['image', 'view_image']"),
        ],
    );
    assert_rule(
        Format::Definition,
        true,
        &[(r#"{"configName": "a", "enabledTools": "Bash"}"#, "[")],
    );
}

#[test]
fn a_fence_is_mended_safely_only_where_the_frontmatter_grants_nothing() {
    let (plain, granting) = ("---\ndescription: d\n---\nb", "---\ntools: [bash]\n---\nb");
    for start in ["\n", "\u{feff}"] {
        assert_eq!(fixed(Format::Skill, &format!("{start}{plain}"), false), plain);
        let text = format!("{start}{granting}");
        assert_eq!([false, true].map(|it| fixed(Format::Skill, &text, it)), [&text, granting]);
    }
}

#[test]
fn a_fix_that_fails_the_review_is_left_out_and_the_others_are_kept() {
    // With a list of its own, a subagent in plan mode is given this tool.
    let text = "---\nname: a\ndescription: d\npermissionMode: plan\nallowed-tools: ExitPlanMode\ncolor: Red\n---\n";
    assert_eq!(fixed(Format::Claude, text, false), text.replace("Red", "red"));
}

#[test]
fn a_migration_keeps_denials_and_the_depth_of_sub_agents() {
    let migrated = |text: &str| -> Value {
        fixed(Format::OpenClaw, text, false)
            .parse::<agent_definition::openclaw::Config>()
            .unwrap()
            .to_value()
    };
    let config = migrated("{tools: {deny: ['imag*'], exec: {timeoutSec: 1}}}");
    assert_eq!(config["tools"]["deny"], json!(["imag*", "view_image"]));
    assert_eq!(config["agents"], json!({"defaults": {"subagents": {"maxSpawnDepth": 1}}}));
    // These have run under the newest release, or say what they want.
    for text in [
        "{tools: {deny: ['imag*']}, gateway: {port: '1'}}",
        "{agents: {entries: {a: {}}}, tools: {exec: {timeoutSec: 1}}}",
        "{agents: {defaults: {timeFormat: '24', subagents: {maxSpawnDepth: 3}}}}",
    ] {
        let config = migrated(text).to_string();
        assert!(!config.contains("view_image") && !config.contains("Depth\":1"), "{config}");
    }
}

#[test]
fn no_fix_takes_out_a_limit() {
    for entry in [
        r#""rateLimits": 1"#,
        r#""max_cost": 1"#,
        r#""dailyQuota": 1"#,
        r#""spendCap": 1"#,
        r#""requireApproval": true"#,
        r#""extras": {"inner": [{"maxToolCalls": 9}]}"#,
    ] {
        for (format, text) in [
            (Format::Definition, format!(r#"{{"configName": "a", {entry}}}"#)),
            (Format::OpenClaw, format!("{{agents: {{entries: {{a: {{{entry}}}}}}}}}")),
            (Format::Claude, format!("---\nname: a\ndescription: d\n{entry}\n---\n")),
        ] {
            assert_eq!(fixed(format, &text, true), text);
        }
    }
    let faulty = "{agents: {defaults: {maxConcurrent: 0}}}";
    assert_eq!(fixed(Format::OpenClaw, faulty, true), faulty);
    let capital = r#"{"configName": "a", "capital": 1, "admin": 2}"#;
    assert_eq!(fixed(Format::Definition, capital, true), r#"{"configName": "a"}"#);
}

#[test]
fn a_value_moves_to_its_one_sensible_place() {
    for (text, expected) in [
        (
            "{plugins: {entries: {p: {budget: 2}}}}",
            "{plugins: {entries: {p: {config: {budget: 2}}}}}",
        ),
        (
            "{skills: {entries: {s: {region: 'x'}}}}",
            "{skills: {entries: {s: {config: {region: 'x'}}}}}",
        ),
        (
            "{agents: {defaults: {workspaceAccess: 'ro'}}}",
            "{agents: {defaults: {sandbox: {workspaceAccess: 'ro'}}}}",
        ),
        (
            "{agents: {list: [{agentId: 'a'}], defaults: {subagents: {maxSpawnDepth: 2}}}}",
            "{agents: {entries: {a: {}}, defaults: {subagents: {maxSpawnDepth: 2}}}}",
        ),
    ] {
        assert_eq!(fixed(Format::OpenClaw, text, true), expected);
    }
}

#[test]
fn a_retired_tool_is_no_slip() {
    for tool in ["LS", "ls", "MultiEdit", "TodoRead"] {
        let text = format!("---\nname: a\ndescription: d\ntools: Read, {tool}\n---\n");
        assert_eq!(fixed(Format::Claude, &text, true), text);
        let report = Format::Claude.check_text(&text);
        assert_eq!(report.problems()[0].help(), Some("an earlier release had this tool"));
    }
}

#[test]
fn removals_of_several_items_take_just_those() {
    for (list, removed, expected) in [
        ("[1, 2, 3, 4]", &[0, 2][..], "[2, 4]"),
        ("[true, false, null]", &[0], "[false, null]"),
        ("[1.0, 1.00, 1.000]", &[0, 1], "[1.000]"),
        (r#"["a", "b", "a", "b"]"#, &[0, 3], r#"["b", "a"]"#),
        ("[[1], [2], [3]]", &[1, 0, 9], "[[3]]"),
    ] {
        let remove = |at: String| {
            Problem::new(Code::new("a/b"), "")
                .with_pointer(at.parse().unwrap())
                .with_fix(Fix::remove("go").safe())
        };
        for (format, key, text) in [
            (
                Format::Definition,
                "containerPorts",
                r#"{"configName": "a", "containerPorts": LIST}"#,
            ),
            (Format::OpenClaw, "x", "{x: LIST}"),
        ] {
            let own: Report =
                removed.iter().map(|index| remove(format!("/{key}/{index}"))).collect();
            let fixed = format.fix_text_with(&text.replace("LIST", list), &own, &Options::new());
            assert_eq!(fixed.text(), text.replace("LIST", expected));
        }
    }
    let skill = |items: &[u8]| {
        format!(
            "---\nx:\n{}---\nb",
            items.iter().map(|it| format!("  - {it}\n")).collect::<String>()
        )
    };
    let remove = |at: &str| {
        Problem::new(Code::new("a/b"), "")
            .with_pointer(at.parse().unwrap())
            .with_fix(Fix::remove("go").safe())
    };
    let own = Report::from_iter(["/x/0", "/x/2"].map(remove));
    assert_eq!(
        Format::Skill.fix_text_with(&skill(&[1, 2, 1, 3]), &own, &Options::new()).text(),
        skill(&[2, 3])
    );
}

#[test]
fn a_problem_has_its_key_and_its_types_as_data() {
    let error = AgentDefinition::from_json(r#"{"mcpServersConfig": 1}"#).unwrap_err();
    let [missing, wrong] = error.problems() else { panic!("{error}") };
    assert_eq!((missing.key(), missing.expected()), (Some("configName"), &[][..]));
    assert_eq!((wrong.key(), wrong.expected()), (None, &[JsonType::String, JsonType::Object][..]));
}

#[test]
fn a_binding_whose_key_is_misspelt_or_misplaced_is_mended_and_kept() {
    let config =
        |binding| format!("{{agents: {{entries: {{kids: {{}}}}}}, bindings: [{binding}]}}");
    let meant: Config = config("{agentId: 'kids', match: {channel: 'telegram'}}").parse().unwrap();
    for binding in [
        "{agent_id: 'kids', match: {channel: 'telegram'}}",
        "{agent: 'kids', match: {channel: 'telegram'}}",
        "{match: {agentId: 'kids', channel: 'telegram'}}",
        "{agentId: 'kids', Match: {channel: 'telegram'}}",
        "{agentId: 'kids', match: {Channel: 'telegram'}}",
    ] {
        let new = fixed(Format::OpenClaw, &config(binding), true);
        assert_eq!(new.parse::<Config>().unwrap().to_value(), meant.to_value(), "{new}");
    }
}

#[test]
fn no_fix_takes_out_what_holds_an_agent_back_under_any_name() {
    for (format, text) in [
        (Format::OpenClaw, "{session: {dmScope: 'each-user'}}"),
        (Format::OpenClaw, "{agents: {defaults: {sandbox: {docker: {ram: '1g'}}}}}"),
        (
            Format::Definition,
            r#"{"configName": "a", "requestsPerMinute": 5, "rpm": 5, "dryRun": true}"#,
        ),
        (Format::Claude, "---\nname: a\ndescription: d\nnetwork: false\n---\nb"),
    ] {
        assert!(!format.check_text(text).is_empty());
        assert_eq!(fixed(format, text, true), text);
    }
}
