//! Splitting a SKILL.md, its YAML, the advice on its body, and a manifest's names and globs.
#![no_main]

use agent_definition::zhin::{Manifest, Skill};
use agent_definition::{Code, Report};

fn lets_it_load(report: &Report) -> bool {
    report.errors().all(|problem| problem.code() == Code::REFUSED_BY_ZHIN)
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let report = Skill::check_markdown(text);
    assert!(
        report
            .problems()
            .iter()
            .filter_map(|p| p.location())
            .all(|at| text.get(at.span()).is_some())
    );
    let skill = Skill::from_markdown(text);
    assert_eq!(skill.is_ok(), lets_it_load(&report));
    if let Ok(skill) = skill {
        let _ = skill.advice();
        assert_eq!(
            Skill::from_markdown(&skill.to_markdown()).unwrap().to_value(),
            skill.to_value()
        );
    }
    assert_eq!(lets_it_load(&Manifest::check_json(text)), Manifest::from_json(text).is_ok());
});
