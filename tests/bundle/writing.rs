//! Writing a bundle to a folder, and reading one among other programs' files.

use std::path::Path;

use agent_definition::bundle::{Bundle, Folder};
use agent_definition::{AgentDefinition, Code};

use crate::common::{files, read, write_files};

const OTHERS: [(&str, &str); 5] = [
    ("README.md", "Our agents."),
    ("agents.lock.json", r#"{"lockVersion": 1, "agents": {"a": "abc"}}"#),
    ("list.json", "[1, 2]"),
    ("package.json", r#"{"name": "shop", "description": "d"}"#),
    ("tsconfig.json", "{ // a comment\n}"),
];

fn bundle(keys: &[&str]) -> Bundle {
    keys.iter()
        .map(|key| (key.parse().unwrap(), AgentDefinition::builder(*key).build().unwrap()))
        .collect()
}

fn contents(folder: &Path) -> Vec<(String, String)> {
    let mut all = files(folder);
    all.sort();
    all.iter()
        .map(|path| (path.file_name().unwrap().to_str().unwrap().to_owned(), read(path)))
        .collect()
}

#[test]
fn other_programs_files_are_passed_over_and_named() {
    let folder = tempfile::tempdir().unwrap();
    write_files(folder.path(), &OTHERS);
    bundle(&["a"]).write_path(&folder).unwrap();
    assert_eq!(Bundle::from_path(&folder).unwrap(), bundle(&["a"]));
    let named = Vec::from_iter(OTHERS[1..].iter().map(|(name, _)| folder.path().join(name)));
    assert_eq!(Folder::from_path(&folder).unwrap().passed_over(), named);

    for meant in ["{", "{}", r#"{"config_name": "b"}"#, r#"{"name": "b", "systemPrompt": "p"}"#] {
        write_files(folder.path(), &[("b.json", meant)]);
        assert!(Bundle::from_path(&folder).is_err(), "{meant}");
    }
}

#[test]
fn a_bundle_is_written_to_a_new_folder_and_reads_back() {
    let root = tempfile::tempdir().unwrap();
    for (name, bundle) in [("x/some", bundle(&["a", "package"])), ("y/none", Bundle::new())] {
        bundle.write_path(root.path().join(name)).unwrap();
        assert_eq!(Bundle::from_path(root.path().join(name)).unwrap(), bundle);
    }
    let error = bundle(&["c"]).write_path(root.path().join("x/some")).unwrap_err();
    assert_eq!(error.problems()[0].code(), Code::CONFLICT);
}

#[test]
fn replacing_touches_only_agents_and_does_all_or_nothing() {
    let folder = tempfile::tempdir().unwrap();
    write_files(folder.path(), &OTHERS);
    write_files(
        folder.path(),
        &[("a.json", r#"{ "configName":  "a" }"#), ("b.json", r#"{"configName": "b"}"#)],
    );
    let before = contents(folder.path());
    for unwritable in [bundle(&["c", "package"]), bundle(&["c", &"d".repeat(300)])] {
        assert!(unwritable.replace_path(&folder).is_err());
        assert_eq!(contents(folder.path()), before);
        assert!(
            unwritable.get("package").is_some()
                || unwritable.write_path(folder.path().join("new/er")).is_err()
        );
        assert!(!folder.path().join("new").exists());
    }

    bundle(&["a", "c"]).replace_path(&folder).unwrap();
    let without = |all: &[(String, String)], name| {
        Vec::from_iter(all.iter().filter(|it| it.0 != name).cloned())
    };
    assert_eq!(without(&contents(folder.path()), "c.json"), without(&before, "b.json"));

    write_files(folder.path(), &[("broken.json", r#"{"configName": "#)]);
    assert!(bundle(&["a"]).replace_path(&folder).is_err());
    assert!(folder.path().join("broken.json").exists());
}

#[cfg(unix)]
#[test]
fn agents_that_share_a_file_through_a_link_change_together_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    bundle(&["a"]).write_path(&folder).unwrap();
    std::os::unix::fs::symlink("a.json", folder.path().join("b.json")).unwrap();
    let both = Bundle::from_path(&folder).unwrap();
    let (mut edited, mut removed) = (both.clone(), both.clone());
    edited.get_mut("a").unwrap().model_name = "m".into();
    removed.remove("a");
    for partial in [&edited, &removed] {
        assert_eq!(partial.replace_path(&folder).unwrap_err().problems()[0].code(), Code::CONFLICT);
        assert_eq!(Bundle::from_path(&folder).unwrap(), both);
    }
    edited.get_mut("b").unwrap().model_name = "m".into();
    edited.replace_path(&folder).unwrap();
    assert_eq!(Bundle::from_path(&folder).unwrap(), edited);
}
