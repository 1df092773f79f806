//! A null that lifts what a child would inherit.

use agent_definition::MemoryFiles;
use agent_definition::bundle::Folder;
use serde_json::{Value, json};

use crate::common::summary;

/// Each agent is the child of the one before it, and the last is checked.
fn warnings(chain: &[Value]) -> Vec<String> {
    let mut files = MemoryFiles::new();
    for (index, fields) in chain.iter().enumerate() {
        let mut agent = fields.clone();
        agent["configName"] = json!("a");
        if index > 0 {
            agent["parentAgentKey"] = json!(format!("a{}", index - 1));
        }
        files.insert(format!("agents/a{index}.json"), agent.to_string()).unwrap();
    }
    let folder = Folder::from_memory(&files, "agents").unwrap();
    let (key, last) = folder.bundle().iter().next_back().unwrap();
    let [found, alone] = [folder.check(), folder.bundle().check_agent(key, last)].map(|report| {
        let mut found = summary(report.problems());
        found.sort();
        found
    });
    assert_eq!(alone, found);
    found
}

#[test]
fn a_null_that_lifts_an_inherited_limit_is_warned_of() {
    let limits =
        json!({"enabledTools": [], "claudeJsonConfig": r#"{"permissions": {"deny": ["Bash"]}}"#});
    let nulls = json!({"enabledTools": null, "claudeJsonConfig": null, "modelName": null});
    let both = ["wider-than-parent /claudeJsonConfig", "wider-than-parent /enabledTools"];
    assert_eq!(warnings(&[limits.clone(), nulls.clone()]), both);
    assert_eq!(warnings(&[limits.clone(), json!({}), nulls.clone()]), both);
    assert_eq!(warnings(&[limits, json!({})]), [""; 0]);
    assert_eq!(warnings(&[json!({"claudeJsonConfig": r#"{"theme": "dark"}"#}), nulls]), [""; 0]);
}
