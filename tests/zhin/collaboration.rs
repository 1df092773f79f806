use agent_definition::zhin::{Manifest, Workspace};
use serde_json::json;

use crate::common::summary;
use crate::support::{Root, manifest, manifest_with};

#[test]
fn it_is_written_as_it_was_read() {
    let budget = json!({"modelCalls": 3, "tokens": 4, "wallMs": 5, "sideEffects": 6});
    let full = json!({"contacts": ["b", "self"], "accepts_from": ["human"], "budget": budget});
    for collaboration in [json!({}), full] {
        let fields = json!({"collaboration": collaboration});
        assert_eq!(manifest(fields.clone()).to_value(), manifest_with(fields));
    }
}

#[test]
fn its_faults_are_placed() {
    for (collaboration, problem) in [
        (json!([]), "wrong-type /collaboration"),
        (json!({"contact": []}), "unknown-key /collaboration/contact"),
        (json!({"contacts": ["b", "b"]}), "duplicate-item /collaboration/contacts/1"),
        (json!({"accepts_from": ["The Lead"]}), "invalid-format /collaboration/accepts_from/0"),
        (json!({"budget": {"tokens": "9"}}), "wrong-type /collaboration/budget/tokens"),
        (json!({"budget": {"tokens": 0}}), "skipped /collaboration/budget/tokens"),
    ] {
        let text = manifest_with(json!({"collaboration": collaboration})).to_string();
        assert_eq!(summary(Manifest::check_json(&text).problems()), [problem]);
    }
}

#[test]
fn a_contact_that_names_no_agent_gets_a_warning() {
    let contacts = json!({"collaboration": {"contacts": ["codre", "coder", "self", "zhin"]}});
    let root = Root::new().agent("lead", contacts).agent("coder", json!({}));
    let found = Workspace::discover([root.path()]).unwrap();
    for report in [found.report(), &Workspace::check_path(root.path())] {
        assert_eq!(summary(report.problems()), ["unknown-reference /collaboration/contacts/0"]);
        assert_eq!(report.problems()[0].help(), Some("did you mean `coder`?"));
    }
}
