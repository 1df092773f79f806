//! Problems of a user's own.

use agent_definition::format::{Format, Options};
use agent_definition::{Code, Fix, Problem, Report};

const RULE: Code = Code::new("acme/rule");

fn at(pointer: &str, fix: Fix) -> Problem {
    Problem::new(RULE, "m").with_pointer(pointer.parse().unwrap()).with_fix(fix)
}

#[test]
fn one_is_placed_and_shown_like_ours() {
    let text = "{\"configName\": \"客服\",\n \"modelName\": \"old\"}";
    let problem = Problem::new(RULE, "not \u{1b}[2J this").with_help("use\nanother");
    let report = Report::from(problem.with_pointer("/modelName".parse().unwrap()).into_warning());
    let report = report.locate(text);
    assert!(report.is_valid() && matches!(report.problems()[0].code(), RULE));
    assert_eq!(report.to_string(), r"2:15: warning: /modelName: not \u{1b}[2J this (use\nanother)");
    #[cfg(feature = "snippets")]
    {
        let snippet = agent_definition::Snippet::new(&report.problems()[0], text).to_string();
        assert!(
            snippet.starts_with("warning[acme/rule]") && snippet.contains(r#""modelName": "old""#)
        );
        assert!(!snippet.contains('\u{1b}'));
    }
}

#[test]
fn fixes_set_and_remove_values_and_keep_the_rest() {
    let text = r#"{"configName":  "a", "enabledTools": ["A", "B", "C"], "model_name": "m"}"#;
    let own = Report::from_iter([
        at("/enabledTools/0", Fix::remove("drop it").safe()),
        at("/enabledTools/2", Fix::remove("drop it").safe()),
        at("/enabledTools/7", Fix::remove("drop it").safe()),
        at("/configName/x", Fix::set("set it", 1).safe()),
        at("/runtimeMethods/mode", Fix::set("set it", "none")),
    ])
    .locate(text);
    let fixed = Format::Definition.fix_text_with(text, &own, &Options::new());
    assert_eq!(fixed.text(), r#"{"configName":  "a", "enabledTools": ["B"], "modelName": "m"}"#);
    assert_eq!((fixed.mended().len(), fixed.edits()[0].before().unwrap().text()), (3, text));
    let fixed = Format::Definition.fix_text_with(text, &own, &Options::new().unsafe_fixes(true));
    assert!(fixed.text().contains(r#""runtimeMethods": {"mode": "none"}"#), "{}", fixed.text());
}

#[cfg(all(feature = "openclaw", feature = "zhin"))]
#[test]
fn fixes_keep_comments_in_every_syntax() {
    let fixed = |format: Format, text, pointer| {
        let own = at(pointer, Fix::set("set it", true).safe()).into();
        format.fix_text_with(text, &own, &Options::new()).text().to_owned()
    };
    assert_eq!(
        fixed(Format::OpenClaw, "{cron: {/* a */ enabled: false}}", "/cron/enabled"),
        "{cron: {/* a */ enabled: true}}"
    );
    assert_eq!(
        fixed(Format::Skill, "---\nname: a # b\n---\nc", "/always"),
        "---\nname: a # b\nalways: true\n---\nc"
    );
}

#[test]
fn your_own_fix_is_passed_over_where_a_key_is_repeated() {
    let text = r#"{"configName": "a", "modelName": "x", "modelName": "y"}"#;
    let own = at("/modelName", Fix::set("set it", "m").safe()).into();
    assert_eq!(Format::Definition.fix_text_with(text, &own, &Options::new()).text(), text);
}
