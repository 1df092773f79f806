//! The limits on a whole run, and on what is fixed.

use agent_definition::convert::Converter;
use agent_definition::format::{Format, Options};
use agent_definition::openclaw::{Config, Environment};
use agent_definition::search::Search;
use agent_definition::{Code, Limits};
use serde_json::json;

use crate::common::write_files;

/// A tree of 40 small files that each stand for much more is refused, and one of them is not.
#[track_caller]
fn assert_bounded(name: &str, text: &str, beside: &[(&str, &str)]) {
    let folder = tempfile::tempdir().unwrap();
    write_files(folder.path(), beside);
    for number in 0..40 {
        write_files(folder.path(), &[(&name.replace('#', &number.to_string()), text)]);
    }
    let mut limits = Limits::default();
    limits.total_bytes = 1 << 20;
    let has_limit = |search: &Search| {
        let report = limits.apply(|| search.check().report().clone());
        report.problems().iter().filter(|it| it.code() == Code::TOO_LARGE).count()
    };
    let all = Search::new().path(&folder);
    assert_eq!(has_limit(&all), 1);
    assert!(limits.apply(|| all.snapshot().is_err() && all.fix().is_err()));
    assert_eq!(has_limit(&Search::new().path(folder.path().join(name.replace('#', "0")))), 0);
}

#[test]
fn aliases_variables_includes_and_problems_count_for_the_whole_tree() {
    let list = |item: &str| format!("[{}]", [item; 30].join(","));
    let aliases =
        format!("---\nname: a\ndescription: d\nx: &x {}\ny: {}\n---\nb", list("a"), list("*x"));
    assert_bounded("skills/s#/SKILL.md", &aliases, &[]);
    assert_bounded(".claude/agents/a#.md", &aliases, &[]);
    let variables =
        format!("{{env: {{vars: {{A: '{}'}}}}, x: {}}}", "a".repeat(2_000), list("'${A}'"));
    assert_bounded("c#/openclaw.json", &variables, &[]);
    let large = format!("// {}\n{{}}", "a".repeat(50_000));
    assert_bounded(
        "openclaw-#.json",
        "{agents: {$include: 'large.txt'}}",
        &[("large.txt", &large)],
    );
    assert_bounded("c#/openclaw.json", &format!("{{tools: {{deny: {}}}}}", list("1")), &[]);
}

#[test]
fn a_document_with_too_many_problems_is_not_fixed() {
    let text = |count| {
        format!(r#"{{"configName": "a", "enabledTools": [{}]}}"#, vec!["1"; count].join(","))
    };
    let mut limits = Limits::default();
    limits.values = 2_000;
    let fix = |count| {
        limits
            .apply(|| Format::Definition.fix_text(&text(count), &Options::new().unsafe_fixes(true)))
    };
    assert_eq!(fix(200).mended().len(), 200);
    let refused = fix(201);
    assert_eq!(
        (refused.text(), refused.report().problems()[0].code()),
        (&*text(201), Code::TOO_LARGE)
    );
}

#[test]
fn a_conversion_refuses_too_many_tools_against_too_many_patterns() {
    let convert = |count: usize| {
        let names: Vec<_> = (0..count).map(|number| format!("t{number}")).collect();
        let patterns: Vec<_> = (0..count).map(|number| format!("*t{number}x")).collect();
        let config = Config::from_value(json!({"tools": {"allow": names, "deny": patterns}}))?;
        let roster = config.resolve(&Environment::new("/home/u", "/srv"));
        Converter::from_openclaw(&config, &roster.agents()[0], [])
    };
    assert!(convert(200).is_ok());
    assert_eq!(convert(3_000).unwrap_err().problems()[0].code(), Code::TOO_LARGE);
}
