//! The position scanner, syntax messages, snippets and the search for rounded numbers.
#![no_main]

use agent_definition::{AgentDefinition, Code, Report, Snippet, Source};
use serde_json::Value;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let report = AgentDefinition::check_json(text);
    let has_repeat = report.problems().iter().any(|p| p.code() == Code::DUPLICATE_KEY);
    let document = serde_json::from_str::<Value>(text).ok();
    for problem in report.problems().iter().take(3) {
        let at = problem.location().unwrap();
        let before = text[..at.span().start].trim_start_matches('\u{feff}');
        if !before.contains('\r') {
            assert_eq!(at.line(), before.split('\n').count());
            assert_eq!(at.column(), before.rsplit('\n').next().unwrap().chars().count() + 1);
        }
        let pointed = document.as_ref().and_then(|it| it.pointer(problem.pointer().as_str()));
        // The reader does not look for repeats inside a value that it has refused.
        if let (Some(value), false, Code::OUT_OF_RANGE | Code::BLANK) =
            (pointed, has_repeat, problem.code())
        {
            assert_eq!(&serde_json::from_str::<Value>(&text[at.span()]).unwrap(), value);
        }
        let snippet = Snippet::new(problem, text).to_string();
        assert!(!snippet.contains(|c: char| c.is_control() && c != '\n'));
    }

    // The scanner must also bear text that is not JSON at all.
    let elsewhere = serde_json::json!({"skills": [{}, {"skillKey": 1}], "a": 1});
    let located = Report::from(AgentDefinition::from_value(elsewhere).unwrap_err()).locate(text);
    assert!(located.problems().iter().all(|p| text.get(p.location().unwrap().span()).is_some()));
    if let Ok(source) = Source::from_reader(text.as_bytes()) {
        let _ = source.rounded_numbers();
    }
});
