//! Opening, changing and saving files.

use std::fs;

use agent_definition::format::OpenFile;
use agent_definition::{AgentDefinition, Code};

use crate::common::read;

#[test]
fn a_file_that_changed_meanwhile_is_not_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.json");
    fs::write(&path, "\u{feff}{\"configName\":\"a\"}").unwrap();
    let [mut first, mut second] =
        [(); 2].map(|()| OpenFile::<AgentDefinition>::from_path(&path).unwrap());
    assert!(first.save().unwrap().is_empty());
    for name in ["b", "c"] {
        first.config_name = name.parse().unwrap();
        assert_eq!(first.save().unwrap().len(), 1);
    }
    second.config_name = "d".parse().unwrap();
    assert_eq!(second.save().unwrap_err().problems()[0].code(), Code::CONFLICT);
    assert_eq!(read(&path), "\u{feff}{\"configName\":\"c\"}");
}

#[cfg(feature = "agentcore")]
#[test]
fn a_project_is_saved_whole_or_not_at_all() {
    use agent_definition::format::OpenProject;

    let folder = tempfile::tempdir().unwrap();
    let project = r#"{"version":1, "name":"p", "harnesses":[{"name":"h","path":"app/h"}]}"#;
    let harness = r#"{"model":{"modelId":"m","provider":"bedrock"},  "name":"h"}"#;
    let names = ["agentcore/agentcore.json", "app/h/harness.json"];
    crate::common::write_files(folder.path(), &[(names[0], project), (names[1], harness)]);
    let texts = || names.map(|name| read(folder.path().join(name)));

    let mut open = OpenProject::from_path(folder.path()).unwrap();
    open.name = "q".parse().unwrap();
    open.harness_mut("h").unwrap().model.model_id = "n".parse().unwrap();
    fs::write(folder.path().join(names[1]), "{}").unwrap();
    assert!(open.save().is_err());
    assert_eq!(texts()[0], project);

    fs::write(folder.path().join(names[1]), harness).unwrap();
    open.save().unwrap();
    assert_eq!(texts(), [project.replace("\"p\"", "\"q\""), harness.replace("\"m\"", "\"n\"")]);
}

#[cfg(feature = "openclaw")]
mod includes {
    use agent_definition::Code;
    use agent_definition::format::{Format, OpenFile, Options, Subject};
    use agent_definition::openclaw::Config;
    use serde_json::json;
    use tempfile::TempDir;

    use crate::common::{read, write_files};

    const FILES: [(&str, &str); 4] = [
        (
            "openclaw.json",
            "{\n  // Main.\n  env: {$include: 'env.json5'},\n  tools: {$include: ['a.json5', 'b.json5']},\n}",
        ),
        ("env.json5", "{vars: {KEY: 'hunter'}} // Secret."),
        ("a.json5", "{deny: ['exec'], profile: 'full'}"),
        ("b.json5", "{deny: ['write'], allow: ['read']}"),
    ];

    fn folder() -> TempDir {
        let folder = tempfile::tempdir().unwrap();
        write_files(folder.path(), &FILES);
        folder
    }

    fn saved(edit: impl FnOnce(&mut Config)) -> [String; 4] {
        let folder = folder();
        let path = folder.path().join("openclaw.json");
        let mut config = OpenFile::<Config>::from_path(&path).unwrap();
        edit(&mut config);
        config.save().unwrap();
        assert_eq!(Config::from_path(&path).unwrap(), *config);
        FILES.map(|(name, _)| read(folder.path().join(name)))
    }

    #[test]
    fn a_value_goes_back_to_its_own_file() {
        let [main, env, a, b] = FILES.map(|(_, text)| text);
        let texts = saved(|config| {
            config.extra.get_mut("env").unwrap()["vars"] = json!({"KEY": "new", "MORE": "x"})
        });
        assert_eq!(texts, [main, "{vars: {KEY: 'new', MORE: 'x'}} // Secret.", a, b]);
        let texts = saved(|config| {
            config.tools.as_mut().unwrap().deny = Some(["write", "edit"].map(Into::into).into())
        });
        assert_eq!(
            texts,
            [
                main,
                env,
                "{deny: [], profile: 'full'}",
                "{deny: ['write', 'edit'], allow: ['read']}"
            ]
        );
        let texts = saved(|config| config.tools.as_mut().unwrap().profile = None);
        assert_eq!(texts, [main, env, "{deny: ['exec']}", b]);
    }

    #[test]
    fn nothing_is_inlined_in_silence() {
        let folder = folder();
        let path = folder.path().join("openclaw.json");
        let config = Config::from_path(&path).unwrap();
        assert_eq!(config.write_path(&path).unwrap_err().problems()[0].code(), Code::LOSSY);
        assert!(config.to_json_like(FILES[0].1).is_err());

        let mut open = OpenFile::<Config>::from_path(&path).unwrap();
        open.tools.as_mut().unwrap().deny.as_mut().unwrap().reverse();
        assert_eq!(open.save().unwrap_err().problems()[0].code(), Code::CONFLICT);

        config.inlined().write_path(&path).unwrap();
        assert!(read(&path).contains("hunter"));
    }

    #[test]
    fn a_fault_is_fixed_where_it_is_written() {
        let folder = folder();
        write_files(folder.path(), &[("b.json5", "{deny: 'write'\n Allow: ['read']}")]);
        let fixed = Subject::from_path(folder.path())
            .unwrap()
            .fix(Format::OpenClaw, &Options::new())
            .unwrap();
        fixed.save().unwrap();
        assert_eq!(fixed.edits().len(), 1);
        assert_eq!(read(folder.path().join("b.json5")), "{deny: ['write'],\n allow: ['read']}");
    }
}
