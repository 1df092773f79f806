//! Changes across a bundle, and saving them.

use agent_definition::bundle::Bundle;
use agent_definition::format::OpenBundle;
use agent_definition::semver::Version;
use agent_definition::{AgentDefinition, Code};
use tempfile::TempDir;

use crate::common::{files, read, summary, write_files};

const BASE: &str = r#"{ "configName":"B", "skills":[{"semanticVersion":"1.0.0","skillKey":"s"}] }"#;
const CHILD: &str =
    r#"{"subAgents": [{"agentKey": "base"}],  "parentAgentKey": "base", "configName": "C"}"#;

fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    write_files(
        folder.path(),
        &[("base.json", BASE), ("child.json", CHILD), ("other.json", r#"{"configName":"O"}"#)],
    );
    folder
}

#[test]
fn a_renamed_agent_keeps_its_text_and_its_references() {
    let folder = folder();
    let at = |name| folder.path().join(name);
    #[cfg(unix)]
    std::fs::set_permissions(at("base.json"), std::os::unix::fs::PermissionsExt::from_mode(0o600))
        .unwrap();
    let permissions = at("base.json").metadata().unwrap().permissions();

    let mut bundle = OpenBundle::from_path(folder.path()).unwrap();
    assert_eq!(
        bundle.rename("base", "child".parse().unwrap()).unwrap_err().problems()[0].code(),
        Code::CONFLICT
    );
    assert!(bundle.rename("nobody", "x".parse().unwrap()).is_err());
    bundle.rename("base", "root".parse().unwrap()).unwrap();
    assert_eq!(bundle.set_skill_version("s", &Version::new(2, 0, 0)), 1);
    assert_eq!(bundle.save().unwrap().len(), 3);

    assert_eq!(read(at("root.json")), BASE.replace("1.0.0", "2.0.0"));
    assert_eq!(read(at("child.json")), CHILD.replace("base", "root"));
    assert_eq!(
        (files(folder.path()).len(), at("root.json").metadata().unwrap().permissions()),
        (3, permissions)
    );

    for (_, agent) in &mut *bundle {
        agent.model_name = "m".into();
    }
    assert_eq!(bundle.save().unwrap().len(), 3);
    assert_eq!(Bundle::from_path(folder.path()).unwrap(), *bundle);
}

#[test]
fn one_agent_is_checked_against_the_others() {
    let bundle = Bundle::from_path(folder().path()).unwrap();
    let check = |key: &str, fields: &str| {
        let agent =
            AgentDefinition::from_json(&format!(r#"{{"configName": "a", {fields}}}"#)).unwrap();
        summary(bundle.check_agent(&key.parse().unwrap(), &agent).problems())
    };
    assert!(check("a", r#""parentAgentKey": "child""#).is_empty());
    assert_eq!(
        check("a", r#""subAgents": [{"agentKey": "x"}]"#),
        ["unknown-reference /subAgents/0/agentKey"]
    );
    assert_eq!(check("base", r#""parentAgentKey": "child""#), ["parent-cycle /parentAgentKey"]);
    assert_eq!(
        check("a", r#""skills": [{"skillKey": "s", "semanticVersion": "2.0.0"}]"#),
        ["skill-version-conflict /skills/0/semanticVersion"]
    );
}

#[cfg(feature = "digest")]
#[test]
fn a_digest_covers_the_keys_and_the_agents() {
    // The SHA-256 of `{}`.
    assert!(
        Bundle::new().digest().unwrap().to_string().starts_with("44136fa355b3678a1146ad16f7e8649e")
    );
    let bundle = Bundle::from_path(folder().path()).unwrap();
    let spelled: Bundle =
        bundle.iter().map(|(key, it)| (key.clone(), it.with_defaults())).collect();
    assert_eq!(bundle.digest().unwrap(), spelled.digest().unwrap());
    let (mut renamed, mut bumped) = (bundle.clone(), bundle.clone());
    renamed.rename("other", "z".parse().unwrap()).unwrap();
    bumped.set_skill_version("s", &Version::new(2, 0, 0));
    assert!([renamed, bumped].iter().all(|it| it.digest().unwrap() != bundle.digest().unwrap()));
}
