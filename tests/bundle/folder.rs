use agent_definition::bundle::{Bundle, Folder};

use crate::common::{summary, write_files};

const VALID: &str = r#"{"configName": "a"}"#;

#[test]
fn reports_every_files_faults_in_its_place() {
    let root = tempfile::tempdir().unwrap();
    write_files(
        root.path(),
        &[
            ("broken.json", "{"),
            (
                "child.JSON",
                "{\"configName\": \"c\", \"parentAgentKey\": \"broken\",\n \"subAgents\": [{\"agentKey\": \"gone\"}]}",
            ),
            ("empty.json", "{}"),
            ("客服.json", VALID),
            ("._child.json", "\0"),
            ("README.md", "#"),
            ("inner.json/x.json", "{"),
        ],
    );
    let folder = Folder::from_path(root.path()).unwrap();
    let checked = folder.check_files(None);
    assert_eq!(folder.check().problems().len(), 5);
    let found: Vec<_> =
        checked.iter().map(|(_, report)| summary(report.problems()).join(", ")).collect();
    assert_eq!(
        found,
        [
            "syntax ",
            "unknown-reference /subAgents/0/agentKey",
            "missing-key ",
            "skipped ",
            "invalid-format "
        ]
    );
    let dangling = &checked[1].1.problems()[0];
    assert_eq!(dangling.file(), Some(&*root.path().join("child.JSON")));
    assert_eq!(dangling.location().unwrap().to_string(), "2:29");
    assert_eq!(folder.bundle().len(), 1);

    let error = Bundle::from_path(root.path()).unwrap_err();
    assert_eq!(
        summary(error.problems()),
        ["syntax ", "missing-key ", "skipped ", "invalid-format "]
    );
}

#[test]
fn one_files_flood_hides_no_other_file() {
    let root = tempfile::tempdir().unwrap();
    let flood = format!(r#"{{"configName":"a","enabledTools":[{}1]}}"#, "1,".repeat(199));
    write_files(root.path(), &[("a.json", &flood), ("b.json", "{}")]);
    let error = Bundle::from_path(root.path()).unwrap_err();
    assert_eq!((error.problems().len(), error.omitted()), (101, 100));
    assert!(Bundle::from_path(root.path().join("none")).unwrap_err().io_error().is_some());
}

#[test]
#[cfg(target_os = "linux")]
fn pipes_devices_and_second_spellings_are_reported() {
    let root = tempfile::tempdir().unwrap();
    write_files(root.path(), &[("a.JSON", VALID), ("a.json", VALID)]);
    assert!(
        std::process::Command::new("mkfifo")
            .arg(root.path().join("pipe.json"))
            .status()
            .unwrap()
            .success()
    );
    std::os::unix::fs::symlink("/dev/zero", root.path().join("zero.json")).unwrap();
    let error = Bundle::from_path(root.path()).unwrap_err();
    assert_eq!(summary(error.problems()), ["duplicate-item ", "skipped ", "skipped "]);
}

#[test]
fn around_a_file_only_what_it_leads_to_is_read() {
    let root = tempfile::tempdir().unwrap();
    write_files(
        root.path(),
        &[
            ("a.json", r#"{"configName": "a", "parentAgentKey": "b"}"#),
            ("b.JSON", r#"{"configName": "b", "subAgents": [{"agentKey": "c"}]}"#),
            ("c.json", VALID),
            ("stranger.json", "{"),
        ],
    );
    let folder = Folder::around(root.path().join("a.json")).unwrap();
    let keys: Vec<_> = folder.files().iter().map(|file| file.key().unwrap().as_str()).collect();
    assert_eq!(keys, ["a", "b", "c"]);
    assert!(folder.check().is_empty());
}
