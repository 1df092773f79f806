use agent_definition::openclaw::{Config, Model, ThinkingLevel};
use agent_definition::{Checked, Code};
use serde_json::json;

use crate::common::{as_people_save, read, repository, summary};
use crate::{NEW, OLD, generate, machine, problems};

fn error(text: &str) -> String {
    Config::from_json(text).unwrap_err().to_string()
}

#[test]
fn json5_is_read() {
    let text = "// note\n{a: 'it\\'s', $b: [+1, -0x10, .5, 5., 1e2,], /* c */ null_d: \"x\\\r\ny\", true: null, 名: -9223372036854775808}";
    assert_eq!(
        Config::from_json(text).unwrap().to_value(),
        json!({"a": "it's", "$b": [1, -16, 0.5, 5.0, 100.0], "null_d": "xy", "true": null, "名": i64::MIN})
    );
}

#[test]
fn comments_and_zero_width_spaces_may_touch_a_key() {
    let config = Config::from_json("\u{feff}{a/**/: 1,\u{feff}b\u{feff}: 2}\u{feff}").unwrap();
    assert_eq!(config.to_value(), json!({"a": 1, "b": 2}));
    assert!(error("\u{feff}{a/**/: 1 2}").starts_with("1:11: expected `,`"));
}

#[test]
fn syntax_errors_name_the_cause_and_place() {
    let cases = [
        ("", "1:1: the text is empty"),
        ("{a: 1\n b: 2}", "2:2: expected `,` or `}`"),
        ("{a: [1 2]}", "1:8: expected `,` or `]`"),
        ("{a: [1,,]}", "1:8: expected a value"),
        ("{,}", "1:2: expected a key"),
        ("{a: 1", "1:6: the text ends before the config does"),
        ("{}}", "1:3: there is more text after the document's end"),
        ("{my-key: 1}", "1:2: this key needs quotes"),
        ("{1: 1}", "1:2: this key needs quotes"),
        ("{a: 'x\ny'}", "1:5: this string is not closed on its line"),
        ("{a: secret}", "1:5: expected a value"),
        ("{名：1}", "1:2: the full-width `：` is not JSON5"),
        ("{a: 1 # note\n}", "1:7: `#` does not start a comment in JSON5"),
        ("{a: 1 // x\u{2028}, b: 2\n}", "1:7: this comment holds an invisible line separator"),
        ("{a: 1\u{85}}", "1:6: the invisible character U+0085 is not JSON5"),
        ("{a: NaN}", "1:5: /a: the number is not a finite 64-bit float"),
        ("{a: 1e999}", "1:5: /a: the number is not a finite 64-bit float"),
        ("{a: '\\ud800'}", "1:6: a `\\u` escape is a lone surrogate"),
        ("{a: {b: 1, b: 2}}", "1:12: /a/b: duplicate key `b`"),
        ("[]", "1:1: expected an object, found an array"),
    ];
    for (text, start) in cases {
        assert!(error(text).starts_with(start), "{text:?} gave {}", error(text));
    }
}

#[test]
fn limits_are_refused() {
    let code = |text: &str| Config::from_json(text).unwrap_err().problems()[0].code();
    let nested = |depth: usize| format!("{{a:{}{}}}", "[".repeat(depth - 1), "]".repeat(depth - 1));
    assert!(Config::from_json(&nested(120)).is_ok());
    let roster = |size| format!("{{agents: {{list: [{}]}}}}", "{},".repeat(size));
    assert!(Config::from_json(&roster(10_000)).is_ok());
    assert_eq!(code(&roster(10_001)), Code::TOO_LARGE);
    assert_eq!(code(&nested(121)), Code::TOO_DEEP);
    assert_eq!(code(&"[".repeat(1_000_000)), Code::TOO_DEEP);
    assert_eq!(code(&format!("{{a:[{}]}}", "0,".repeat(500_000))), Code::TOO_LARGE);
    assert_eq!(code(&" ".repeat((16 << 20) + 1)), Code::TOO_LARGE);
}

#[test]
fn nothing_is_lost_even_from_refused_configs() {
    // `5.0` may come back as `5`.
    let plain = |value: serde_json::Value| value.to_string().replace(":5.0", ":5").parse().ok();
    for value in (0..500).map(generate::config) {
        let config = Config::from_json(&value.to_string()).unwrap();
        let (written, original): (Option<serde_json::Value>, _) =
            (plain(config.to_value()), plain(value.clone()));
        assert_eq!(written, original);
        assert_eq!(Config::from_value(&value).unwrap(), config);
    }
    for value in [json!({"agents": 5, "tools": null}), json!({"agents": {"list": [null, {}]}})] {
        assert_eq!(Config::from_value(&value).unwrap().to_value(), value);
    }
}

#[test]
fn a_refused_config_can_be_mended() {
    let mut config =
        Config::from_json("{agents: {entries: {a: {thinking: 'low', model: 7}}}}").unwrap();
    assert_eq!(config.validate().unwrap_err().problems().len(), 2);
    let agent = &mut config.agents.as_mut().unwrap().entries.as_mut().unwrap()["a"];
    let level = agent.extra.shift_remove("thinking").unwrap();
    agent.thinking_default = Some(level.as_str().unwrap().parse::<ThinkingLevel>().unwrap());
    agent.model = Some(Model::from("p/m"));
    config.validate().unwrap();
    assert_eq!(
        config.to_json(),
        r#"{"agents":{"entries":{"a":{"model":"p/m","thinkingDefault":"low"}}}}"#
    );
}

#[test]
fn yaml_is_read_with_a_warning() {
    let text = "# team\nagents:\n  list:\n    - id: a\n      sandbox: {mode: off}\n      nme: x\n";
    assert_eq!(
        Config::check_text_for(text, OLD).to_string(),
        "2:1: warning: this is YAML, and OpenClaw reads only JSON5 (write it out as JSON before OpenClaw loads it)\n\
         6:7: /agents/list/0/nme: OpenClaw 2026.7.1 has no key `nme`"
    );
    let json = "{agents: {list: [{id: 'a', sandbox: {mode: 'off'}, nme: 'x'}]}}";
    assert_eq!(Config::from_yaml(text).unwrap(), Config::from_json(json).unwrap());
    assert_eq!(Config::from_slice(text.as_bytes()).unwrap(), Config::from_json(json).unwrap());
    assert!(Config::from_json(text).is_err());
    // Valid as YAML, but meant as JSON5.
    assert_eq!(problems("{agents: {list: [{id: a}]}}", OLD), ["syntax "]);
}

#[test]
fn files_are_read_as_people_save_them() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("我的 配置.JSON");
    for text in [read(repository("tests/data/openclaw/team.json5")), "tools:\n  deny: [a]\n".into()]
    {
        for (form, bytes) in as_people_save(&text) {
            std::fs::write(&path, bytes).unwrap();
            assert_eq!(Config::from_path(&path).unwrap(), text.parse().unwrap(), "{form}");
            assert!(Config::check_path(&path).is_valid(), "{form}");
        }
    }
}

#[test]
fn writing_checks_first() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("openclaw.json");
    let config = Config::from_json("{agents: {list: [{id: 'a'}, {id: 'b'}]}}").unwrap();
    assert_eq!(
        summary(config.write_path(&path).unwrap_err().problems()),
        ["no-default-agent /agents/list"]
    );
    assert!(!path.exists());
    config.write_path_for(&path, OLD).unwrap();
    assert_eq!(Config::from_path(&path).unwrap(), config);
}

#[test]
fn what_a_rewrite_would_lose_is_reported() {
    assert_eq!(
        Config::check_rewrite("{a: 'http://x', // why\n b: 123456789012345678901234567890}")
            .to_string(),
        "1:17: writing the config would drop this comment (edit it by hand)\n\
         2:5: writing the config would round this integer (put it in quotes)"
    );
    assert_eq!(summary(Config::check_rewrite("agents: {}").problems()), ["lossy "]);
    assert!(Config::check_rewrite("{$include: 'a', b: [18446744073709551615, 1e30,]}").is_empty());
    assert_eq!(Config::check_rewrite(&format!("{}{{}}", "/**/".repeat(150))).omitted(), 50);
}

#[test]
fn variables_are_filled_only_on_request() {
    let text = "{a: ['${A}/${B}', '$${A}', '${a} ${1A} ${A', '${EMPTY}${${A}}'], '${A}': 1}";
    let config = Config::from_json(text).unwrap();
    assert_eq!(config.extra["a"][0], "${A}/${B}");
    let lookup = |name: &str| (name != "B").then(|| if name == "A" { "${B}x" } else { "" }.into());
    assert_eq!(
        config.with_variables(lookup).unwrap().to_value(),
        json!({"a": ["${B}x/${B}", "${A}", "${a} ${1A} ${A", "${EMPTY}${${B}x}"], "${A}": 1})
    );
    let config = Config::from_json("{agents: {defaults: {heartbeat: {every: '${T}'}}}}").unwrap();
    assert_eq!(config.warnings().problems()[0].code(), Code::UNJUDGED);
    config.with_variables(|_| Some("5m".into())).unwrap().validate().unwrap();
}

#[test]
fn tokens_stay_out_of_messages_and_debug() {
    let text = "{gateway: {token: 'hunter2'}, tools: {web: {apiKey: 'hunter2'}, exec: 'hunter2'},
        agents: {token: 'hunter2', entries: {a: {params: {key: 'hunter2'},
            sandbox: {docker: {env: {A: 'hunter2\\n'}}, ssh: {identityData: ['hunter2']}}}}}}";
    let config = Config::from_json(text).unwrap();
    let roster = config.resolve(&machine());
    let report = Config::check_json(text);
    assert_eq!(report.errors().count(), 6);
    let json = serde_json::to_string(&roster).unwrap();
    let sandbox = roster.agents()[0].sandbox();
    assert!(!format!("{config:?} {roster:?} {report:?} {sandbox:?} {json}").contains("hunter2"));
    for broken in ["{a: hunter2}", "{a: hunter2 }", "{a: 'hunter2", "{hunter2}", "a: 'hunter2"] {
        assert!(!Config::check_text_for(broken, NEW).to_string().contains("hunter2"), "{broken}");
    }
}

#[test]
fn a_config_embeds_in_other_types() {
    fn is_shareable<T: Send + Sync>(_: &T) {}
    let checked: Checked<Config> = serde_json::from_str("[]").unwrap();
    assert_eq!(summary(checked.into_result().unwrap_err().problems()), ["wrong-type "]);
    let config: Config = serde_json::from_str(r#"{"tools": {"deny": ["a"]}}"#).unwrap();
    is_shareable(&config.resolve(&machine()));
    assert_eq!(config.tools.unwrap().deny.unwrap(), ["a"]);

    let schema = schemars::schema_for!(Vec<Config>);
    let validator = jsonschema::validator_for(schema.as_value()).unwrap();
    assert!(
        validator.is_valid(&json!([{"cron": {}, "agents": {"entries": {"a": {"params": {}}}}}]))
    );
    assert!(!validator.is_valid(&json!([{"agents": {"entries": {"a": {"thinking": "low"}}}}])));
}

#[test]
fn damaged_text_never_panics() {
    let text: Vec<char> = read(repository("tests/data/openclaw/team.json5")).chars().collect();
    let pieces: Vec<char> = "{}[]:,'\"\\/*\n#-+.0xu中\u{feff}".chars().collect();
    let mut rng = fastrand::Rng::with_seed(6);
    let mut loaded = 0;
    for _ in 0..2_000 {
        let mut damaged = text.clone();
        for _ in 0..rng.usize(1..4) {
            damaged[rng.usize(..text.len())] = *rng.choice(&pieces).unwrap();
        }
        let damaged: String = damaged.into_iter().collect();
        let report = Config::check_text_for(&damaged, NEW);
        assert!(report.problems().iter().all(|problem| problem.location().is_some()), "{damaged}");
        loaded += usize::from(damaged.parse::<Config>().is_ok());
    }
    assert!((100..1_900).contains(&loaded));
}
