//! Projects and harnesses, the Cedar scanner and namespace placeholders.
#![no_main]

use agent_definition::agentcore::{Harness, Project};
use agent_definition::convert::{Converter, Options};
use serde_json::json;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(project) = Project::from_json(text) {
        assert!(Project::check_json(text).is_valid());
        assert_eq!(Project::from_json(&project.to_json()).unwrap(), project);
    } else if let Ok(harness) = Harness::from_json(text) {
        assert_eq!(Harness::from_json(&harness.to_json()).unwrap(), harness);
        Converter::from_harness(&harness)
            .unwrap()
            .to_harness(&Options::new().provider("bedrock"))
            .unwrap();
    } else if !text.is_empty() && !text.starts_with('{') {
        let project = json!({
            "name": "p",
            "version": 1,
            "policyEngines": [{"name": "e", "policies": [{"name": "p", "statement": text}]}],
            "memories": [{
                "name": "m",
                "eventExpiryDuration": 3,
                "strategies": [{"type": "SEMANTIC", "namespaceTemplates": [text]}],
            }],
        });
        assert!(Project::check_json(&project.to_string()).is_valid());
    }
});
