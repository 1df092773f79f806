use std::fs;

use agent_definition::Code;
use agent_definition::agentcore::HarnessFile;
use agent_definition::convert::{Converted, Converter};
use agent_definition::openclaw::Config;
use serde_json::json;

use crate::common::{read, repository};
use crate::{Format, lenient};

fn config(prompt: &str) -> Converted<Config> {
    Format::Definition
        .source(json!({"systemPrompt": prompt}))
        .unwrap()
        .to_openclaw(&lenient())
        .unwrap()
}

#[test]
fn a_harnesss_prompt_file_is_carried() {
    let folder = repository("tests/data/agentcore/shop/app/Concierge");
    let converter =
        Converter::from_harness_file(&HarnessFile::from_path(&folder).unwrap()).unwrap();
    let agent = converter.to_definition(&lenient()).unwrap().value;
    assert_eq!(agent.system_prompt, read(folder.join("system-prompt.md")).into());
}

#[test]
fn an_openclaw_folder_is_replaced_only_when_asked() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("new/状态");
    config("one").write_path(&folder).unwrap();
    assert_eq!(Config::from_path(folder.join("openclaw.json")).unwrap(), config("one").value);
    assert_eq!(config("two").write_path(&folder).unwrap_err().problems()[0].code(), Code::CONFLICT);
    assert_eq!(read(folder.join("workspace/AGENTS.md")), "one");
    config("two").replace_path(&folder).unwrap();
    assert_eq!(read(folder.join("workspace/AGENTS.md")), "two");
}

#[test]
fn a_failed_write_leaves_nothing_half_done() {
    let root = tempfile::tempdir().unwrap();
    let mut failing = config("two");
    failing.files.insert("workspace/AGENTS.md/inside".into(), String::new());
    assert!(failing.write_path(root.path().join("new/state")).is_err());
    assert_eq!(fs::read_dir(root.path()).unwrap().count(), 0);

    config("one").write_path(root.path()).unwrap();
    assert!(failing.replace_path(root.path()).is_err());
    assert_eq!(read(root.path().join("workspace/AGENTS.md")), "one");
}

#[test]
fn files_that_were_already_in_place_are_taken_back_when_a_later_one_fails() {
    let root = tempfile::tempdir().unwrap();
    config("one").write_path(root.path()).unwrap();
    let before = crate::common::files(root.path());
    // Each can be prepared, but `notes` is a folder by the time that it is put in place.
    let mut failing = config("two");
    failing.files.extend(["added", "notes", "notes/inside"].map(|name| (name.into(), "a".into())));
    assert_eq!(failing.replace_path(root.path()).unwrap_err().problems()[0].code(), Code::IO);
    assert_eq!(read(root.path().join("workspace/AGENTS.md")), "one");
    assert_eq!(crate::common::files(root.path()).len(), before.len());
    assert!(!root.path().join("notes").exists());
}

#[test]
#[cfg(unix)]
fn nothing_is_written_outside_the_folder() {
    let (root, outside) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let mut escaping = config("p");
    escaping.files.insert("../escaped".into(), String::new());
    assert_eq!(
        escaping.write_path(root.path().join("a")).unwrap_err().problems()[0].code(),
        Code::OUTSIDE_ROOT
    );
    std::os::unix::fs::symlink(outside.path(), root.path().join("workspace")).unwrap();
    assert_eq!(
        config("p").replace_path(root.path()).unwrap_err().problems()[0].code(),
        Code::OUTSIDE_ROOT
    );
    assert_eq!(
        (fs::read_dir(root.path()).unwrap().count(), fs::read_dir(outside.path()).unwrap().count()),
        (1, 0)
    );
}

#[test]
#[cfg(unix)]
fn a_result_with_secrets_is_its_owners_alone() {
    use std::os::unix::fs::PermissionsExt;

    let root = tempfile::tempdir().unwrap();
    let source = Format::Definition.source(json!({"environmentVariables": {"K": "v"}})).unwrap();
    let harness = source.to_harness(&lenient()).unwrap();
    harness.write_path(root.path().join("new.json")).unwrap();
    fs::write(root.path().join("old.json"), "{}").unwrap();
    harness.replace_path(root.path().join("old.json")).unwrap();
    source.to_openclaw(&lenient()).unwrap().write_path(root.path()).unwrap();
    for name in ["new.json", "old.json", "openclaw.json"] {
        let mode = fs::metadata(root.path().join(name)).unwrap().permissions().mode();
        assert_eq!(mode & 0o077, 0, "{name}");
    }
}

#[test]
fn trips_through_zhin_leave_the_prompt_as_it_is() {
    for first in [
        Format::Zhin.source(json!({})),
        Format::Definition.source(json!({"systemPrompt": "# A\n\nb"})),
    ] {
        let trip = |source: &Converter| Format::Zhin.convert(source, &lenient()).unwrap().back;
        let prompt =
            |source: &Converter| source.to_definition(&lenient()).unwrap().value.system_prompt;
        let first = first.unwrap();
        assert_eq!(prompt(&trip(&trip(&first))), prompt(&first));
    }
}

#[test]
fn a_variable_stays_one_or_is_a_loss() {
    let fields = json!({"mcpServersConfig": {"s": {"type": "http", "url": "https://example.com", "headers": {"K": "${TOKEN}"}}}});
    let config = Format::Definition.to(Format::OpenClaw, fields.clone());
    assert_eq!(config.value["mcp"]["servers"]["s"]["headers"]["K"], "${TOKEN}");
    assert!(
        Format::Definition.to(Format::Harness, fields).reports("/mcpServersConfig/s/headers/K")
    );
}
