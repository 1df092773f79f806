//! `${VAR}` in what a config resolves to.

use agent_definition::openclaw::{Caveat, Config, Session};
use serde_json::json;

use crate::{NEW, resolve};

fn model(env: &str, written: &str) -> (String, Vec<&'static str>) {
    let roster =
        resolve(&format!("{{env: {env}, agents: {{defaults: {{model: '{written}'}}}}}}"), NEW);
    let main = &roster.agents()[0];
    (main.model().unwrap().to_owned(), main.depends_on_variables())
}

#[test]
fn a_configs_own_variables_are_filled_in() {
    assert_eq!(model("{vars: {M: 'big'}}", "p/${M}"), ("p/big".into(), vec![]));
    assert_eq!(model("{vars: {M: 'big'}}", "p/$${M}"), ("p/${M}".into(), vec![]));
}

#[test]
fn a_setting_that_waits_for_a_variable_says_so() {
    for env in ["{}", "{vars: {M: ' '}}", "{vars: {M: '${N}', N: 'big'}}"] {
        assert_eq!(model(env, "p/${M}"), ("p/${M}".into(), vec!["model"]), "{env}");
    }
    // OpenClaw does not let a config set this one.
    assert_eq!(model("{vars: {HOME: 'big'}}", "p/${HOME}"), ("p/${HOME}".into(), vec!["model"]));

    let roster = resolve("{agents: {defaults: {sandbox: {mode: '${MODE}'}}}}", NEW);
    let json = serde_json::to_value(&roster).unwrap();
    assert_eq!(json["agents"][0]["dependsOnVariables"], json!(["sandbox", "tools"]));
}

#[test]
fn a_tools_answer_has_a_caveat_only_where_a_variable_could_turn_it() {
    let exec = |text: &str| {
        let access = resolve(text, NEW).agents()[0].tool_access("exec", &Session::main());
        (access.is_allowed(), access.caveats().contains(&Caveat::Variable))
    };
    assert_eq!(exec("{env: {vars: {T: 'exec'}}, tools: {deny: ['${T}']}}"), (false, false));
    assert_eq!(exec("{tools: {deny: ['${T}']}}"), (true, true));
    assert_eq!(exec("{tools: {allow: ['${T}']}}"), (false, true));
    assert_eq!(exec("{tools: {profile: '${P}'}}"), (true, true));
    assert_eq!(exec("{tools: {allow: ['${T}'], deny: ['exec']}}"), (false, false));
    assert_eq!(exec("{tools: {allow: ['${T}', 'exec']}}"), (true, false));
}

#[test]
fn the_process_outranks_the_config() {
    let text = "{env: {vars: {A: 'own', B: 'own'}}, agents: {defaults: {model: '${A}/${B}'}}}";
    let config = Config::from_json(text).unwrap();
    let filled = config.with_variables(|name| (name == "A").then(|| "given".to_owned())).unwrap();
    assert_eq!(filled.to_value()["agents"]["defaults"]["model"], "given/own");
}

#[test]
fn a_variables_value_is_not_in_a_rule_or_in_debug_output() {
    let roster = resolve("{env: {vars: {T: 'canary*'}}, tools: {deny: ['${T}']}}", NEW);
    let access = roster.agents()[0].tool_access("canary_tool", &Session::main());
    assert!(!access.is_allowed());
    assert!(!format!("{access} {access:?} {roster:?}").contains("canary"), "{access} {roster:?}");
}

#[test]
fn a_configs_variables_move_its_folders() {
    for (variable, workspace) in [
        ("OPENCLAW_WORKSPACE_DIR: '/w'", "/w"),
        ("OPENCLAW_STATE_DIR: '/s'", "/s/workspace"),
        ("OPENCLAW_PROFILE: 'p'", "/home/ada/.openclaw-p/workspace"),
    ] {
        let roster = resolve(&format!("{{env: {{vars: {{{variable}}}}}}}"), NEW);
        assert_eq!(roster.agents()[0].workspace(), std::path::Path::new(workspace));
    }
}
