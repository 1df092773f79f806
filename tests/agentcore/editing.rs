//! Building and editing documents in code.

use agent_definition::Error;
use agent_definition::agentcore::{
    credential::*, evaluation::*, gateway::*, harness::*, memory::*, policy::*, runtime::*,
    values::*, *,
};
use serde_json::json;

use crate::common::{read, summary};

#[test]
fn a_project_is_built_in_schema_order() -> Result<(), Error> {
    let mut project = Project::new("Shop".parse()?, 1.try_into()?);
    project.memories_mut().push(Memory::new("Notes".parse()?, 30.try_into()?));
    project.credentials_mut().push(Credential::ApiKey(ApiKeyCredential::new("key".parse()?)));
    project.tags.get_or_insert_default().insert("team".parse()?, "a".parse()?)?;
    project.validate()?;
    assert_eq!(
        project.to_json(),
        concat!(
            r#"{"name":"Shop","version":1,"tags":{"team":"a"},"#,
            r#""memories":[{"name":"Notes","eventExpiryDuration":30}],"#,
            r#""credentials":[{"authorizerType":"ApiKeyCredentialProvider","name":"key"}]}"#
        )
    );
    Ok(())
}

#[test]
fn an_edit_that_breaks_a_rule_is_not_written() -> Result<(), Error> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("harness.json");
    let mut harness = Harness::new("A".parse()?, Model::new(ModelProvider::Bedrock, "m".parse()?));
    harness.write_path(&path)?;
    let written = read(&path);

    harness.model.top_k = Some(5.try_into()?);
    harness.extra.insert("description".into(), "x".into());
    assert_eq!(summary(harness.validate().unwrap_err().problems()), ["conflict /model/topK"]);
    assert_eq!(summary(harness.warnings().problems()), ["unknown-key /description"]);
    assert!(harness.write_path(&path).is_err());
    assert_eq!(read(&path), written);
    Ok(())
}

#[test]
fn accessors_give_the_defaults_that_the_schema_states() -> Result<(), Error> {
    let gateway = Gateway::new("g".parse()?, Vec::new());
    let policy = Policy::new("P".parse()?, "x".parse()?);
    let manager = PaymentManager::new("M".parse()?);
    let evaluator = ManagedEvaluator::new("code".parse()?);
    let schema = Project::schema();
    for (record, key, value) in [
        ("Gateway", "authorizerType", json!(gateway.authorizer_type())),
        ("Gateway", "enableSemanticSearch", json!(gateway.enable_semantic_search())),
        ("Gateway", "exceptionLevel", json!(gateway.exception_level())),
        ("Policy", "validationMode", json!(policy.validation_mode())),
        ("Policy", "enforcementMode", json!(policy.enforcement_mode())),
        ("Policy", "authorizationPhase", json!(policy.authorization_phase())),
        ("PaymentManager", "authorizerType", json!(manager.authorizer_type())),
        ("PaymentManager", "autoPayment", json!(manager.auto_payment())),
        ("PaymentManager", "defaultSpendLimit", json!(manager.default_spend_limit())),
        ("ManagedEvaluator", "entrypoint", json!(evaluator.entrypoint())),
        ("ManagedEvaluator", "timeoutSeconds", json!(evaluator.timeout_seconds())),
        ("OAuthCredential", "vendor", json!(OAuthCredential::new("c".parse()?).vendor())),
        ("OutboundAuth", "type", json!(OutboundAuth::new().kind())),
        ("Instrumentation", "enableOtel", json!(Instrumentation::new().enable_otel())),
    ] {
        let pointer = format!("/$defs/AgentCore{record}/properties/{key}/default");
        assert_eq!(schema.pointer(&pointer), Some(&value), "{pointer}");
    }
    assert_eq!(json!(gateway), json!({"name": "g", "targets": []}));
    Ok(())
}

#[test]
fn either_namespace_spelling_is_read() {
    let text = r#"{"type": "EPISODIC", "namespaces": ["/a/b"], "reflectionNamespaces": ["/a"]}"#;
    let strategy: MemoryStrategy = serde_json::from_str(text).unwrap();
    assert_eq!(strategy.namespace_templates(), ["/a/b"]);
    assert_eq!(strategy.reflection_namespace_templates(), ["/a"]);
    assert_eq!(strategy.namespace_templates, None);
}

#[test]
fn bounded_collections_stay_in_bounds() -> Result<(), Error> {
    let mut list = List::<u8, 1, 2>::new([1, 2])?;
    assert_eq!(list.push(3).unwrap_err().to_string(), "must have at most 2 items, not 3");
    assert_eq!((list.remove(5)?, list.remove(0)?), (None, Some(1)));
    assert!(list.remove(0).is_err());
    assert!(serde_json::from_str::<List<u8, 1, 2>>("[]").is_err());

    let mut map = Map::<u8, u8, 1>::new([(1, 1)])?;
    assert_eq!(map.insert(1, 2)?, Some(1));
    assert!(map.insert(2, 2).is_err());
    assert_eq!(map.remove(&1), Some(2));
    Ok(())
}

#[test]
fn names_and_paths_come_apart() -> Result<(), Error> {
    assert_eq!(split_tool_name(&join_tool_name("a-b", "c___d")), Some(("a-b", "c___d")));
    assert_eq!((split_tool_name("___a"), split_tool_name("a___")), (None, None));
    let entrypoint: Entrypoint = "src/main.py:app".parse()?;
    assert_eq!((entrypoint.file(), entrypoint.handler()), ("src/main.py", Some("app")));
    assert_eq!(Skill::BarePath("a".parse()?).local_path(), Some("a"));
    assert_eq!(Skill::Path(PathSkill::new("a".parse()?)).local_path(), Some("a"));
    Ok(())
}

#[test]
fn documents_can_cross_threads() {
    let folder =
        ProjectFolder::from_path(crate::common::repository("tests/data/agentcore/shop")).unwrap();
    let name = std::thread::scope(|scope| scope.spawn(|| &folder.project().name).join().unwrap());
    assert_eq!(name, "Shop");
}
