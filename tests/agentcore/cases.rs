//! Documents with upstream's recorded verdict, and round trips.

use agent_definition::Code;
use agent_definition::agentcore::{Harness, Project};
use serde_json::{Value, json};

use crate::common::{json_lines, read, shared};
use crate::documents::{Kind, cases, places, set};

fn assert_verdict(name: &str, text: &str, valid: &Value) {
    let result = Kind::of(name).round_trip(text);
    assert_eq!(result.is_ok(), *valid, "{name}: {result:?}");
    match result {
        Ok(written) => assert_eq!(written, serde_json::from_str::<Value>(text).unwrap(), "{name}"),
        Err(error) => assert!(error.problems().iter().all(|p| p.location().is_some()), "{name}"),
    }
}

#[test]
fn cases_get_upstreams_verdict_and_lose_nothing() {
    let cases = cases();
    assert_eq!(cases.len(), 54);
    for case in cases {
        assert_verdict(
            case["name"].as_str().unwrap(),
            &case["document"].to_string(),
            &case["valid"],
        );
    }
}

#[test]
#[ignore = "needs AGENT_DEFINITION_SHARED"]
fn shared_files_get_upstreams_verdict_and_lose_nothing() {
    let verdicts = json_lines(shared("agentcore/verdicts.jsonl"));
    assert_eq!(verdicts.len(), 69);
    for verdict in verdicts {
        let name = verdict["file"].as_str().unwrap();
        assert_verdict(name, &read(shared("agentcore").join(name)), &verdict["valid"]);
    }
}

#[test]
fn full_documents_lose_nothing() {
    for kind in Kind::ALL {
        for document in kind.full() {
            assert_eq!(kind.round_trip(&document.to_string()).unwrap(), document);
        }
    }
}

#[test]
fn an_unknown_key_in_any_object_is_refused_or_kept() {
    let (mut kept, mut refused) = (0, 0);
    for kind in Kind::ALL {
        for original in kind.full() {
            for (pointer, _) in places(&original).iter().filter(|(_, value)| value.is_object()) {
                let (mut document, pointer) = (original.clone(), format!("{pointer}/surplus"));
                set(&mut document, &pointer, json!("x"));
                match kind.round_trip(&document.to_string()) {
                    Ok(written) => {
                        assert_eq!(written, document, "{pointer}");
                        kept += 1;
                    }
                    Err(error) => {
                        assert_eq!(error.problems()[0].pointer().as_str(), pointer);
                        refused += usize::from(error.problems()[0].code() == Code::UNKNOWN_KEY);
                    }
                }
            }
        }
    }
    assert!(kept > 100 && refused > 100, "{kept} kept, {refused} refused");
}

#[test]
fn every_way_in_reads_the_same() {
    let document = &Kind::Project.full()[0];
    let project = Project::from_value(document).unwrap();
    assert_eq!(project, Project::from_json(&project.to_json_pretty()).unwrap());
    assert_eq!(project, serde_json::from_str(&project.to_json()).unwrap());
}

#[test]
fn debug_hides_secrets() {
    let project = Project::from_json(&Kind::Project.full()[0].to_string()).unwrap();
    let harnesses = Kind::Harness.full();
    let harnesses: Vec<_> =
        harnesses.iter().map(|it| Harness::from_json(&it.to_string()).unwrap()).collect();
    assert!(project.to_json().contains("s3cret") && harnesses[0].to_json().contains("s3cret"));
    assert!(!format!("{project:?} {harnesses:?}").contains("s3cret"));
}
