//! Checks a folder of agents, resolves inheritance, bumps a skill with a minimal edit, and deploys.

use std::fs;

use agent_definition::bundle::{Action, AgentChange, Bundle, Folder, Plan};
use agent_definition::format::Overlay;
use agent_definition::{AgentDefinition, Code, Field, MemoryFiles, Source};

const BASE: &str = r#"{"configName": "Base", "modelName": "qwen-max", "systemPrompt": "Be kind."}"#;
const ORPHAN: &str = "{\n  \"configName\": \"Orphan\",\n  \"parentAgentKey\": \"gone\"\n}\n";
const SUPPORT: &str = r#"{
    "parentAgentKey": "base",  "configName": "客服",
    "pricingCoefficient": 1.50,
    "systemPrompt": "Confirm the order.", "inheritSystemPrompt": true,
    "skills": [ { "skillKey": "search", "semanticVersion": "1.2.0" } ],
    "runtimeMethods": { "mode": "none" }
}
"#;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let root = tempfile::tempdir()?;
    let path = |key: &str| root.path().join(format!("{key}.json"));
    for (key, text) in [("base", BASE), ("orphan", ORPHAN), ("support", SUPPORT)] {
        fs::write(path(key), text)?;
    }

    // The one fault is placed in its file.
    let folder = Folder::from_path(&root)?;
    let report = folder.check();
    let [problem] = report.problems() else { panic!("{report}") };
    assert_eq!(problem.code(), Code::UNKNOWN_REFERENCE);
    assert_eq!(problem.file(), Some(&*path("orphan")));
    assert_eq!(problem.location().unwrap().line(), 3);

    fs::remove_file(path("orphan"))?;
    let bundle = Bundle::from_path(&root)?;
    assert!(bundle.check().is_empty());
    assert_eq!(bundle.creation_order()?, ["base", "support"]);

    let resolved = bundle.resolve("support")?;
    let prompt = resolved.definition().system_prompt.as_deref();
    assert_eq!(prompt, Some("Be kind.\n\nConfirm the order."));
    assert_eq!(resolved.definition().model_name.as_deref(), Some("qwen-max"));
    assert_eq!(resolved.sources("modelName"), ["base"]);

    // Only the version changes in the file.
    let old = bundle.get("support").unwrap();
    let mut new = old.clone();
    new.skill_mut("search").unwrap().semantic_version = "1.3.0".parse()?;
    let mut source = Source::from_path(path("support"))?;
    source.set_text(new.to_json_like(source.text())?);
    source.write_path(path("support"))?;
    assert_eq!(fs::read_to_string(path("support"))?, SUPPORT.replace("1.2.0", "1.3.0"));

    let diff = old.diff(&AgentDefinition::from_path(path("support"))?)?;
    assert_eq!(diff.to_string(), r#"~ /skills/0/semanticVersion: "1.2.0" -> "1.3.0""#);
    assert!(!diff.widens());

    // Leaving out `runtimeMethods` means all of them.
    new.runtime_methods = Field::Absent;
    assert!(old.diff(&new)?.widens());
    deploy(&bundle)
}

fn deploy(old: &Bundle) -> Result<(), Box<dyn std::error::Error>> {
    let mut patches = MemoryFiles::new();
    patches.insert("base.json", r#"{"timeoutSeconds": 60}"#)?;
    let new = Overlay::from_memory(&patches, ".")?.apply(old)?;
    assert_eq!(old.diff(&new)?.agents()[0].change, AgentChange::Changed);

    // One program makes the plan, and another takes its steps.
    let plan: Plan = serde_json::from_str(&serde_json::to_string(&old.plan(&new)?)?)?;
    assert!(plan.review().passes() && matches!(plan.steps()[0].action, Action::Update(_)));
    let mut platform = old.clone();
    for step in plan.steps() {
        step.apply(&mut platform)?;
    }

    let folder = tempfile::tempdir()?;
    platform.write_path(&folder)?;
    assert_eq!(Bundle::from_path(&folder)?, new);
    assert!(new.access()?.to_mermaid().contains("inherits"));
    Ok(())
}
