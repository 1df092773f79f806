//! Which files are written, and what can be had back.

use std::fs;
use std::path::Path;

use agent_definition::format::{Format, OpenBundle, Options};
use agent_definition::search::Search;

use crate::common::{files, read, write_files};

fn fix_all(search: Search) {
    let search = search.options(Options::new().unsafe_fixes(true));
    search.fix().unwrap().iter().for_each(|fixed| fixed.save().unwrap());
}

const OURS: (&str, &str) = ("team/a.json", r#"{"configName": "a", "model_name": "m",}"#);

/// Other programs' files, each of which a search takes for one of ours and has a fix for.
const FOREIGN: [(&str, &str); 10] = [
    ("ml/bert.json", r#"{"configName": "bert", "model_name": "bert-base", "epochs": 3}"#),
    ("c/debug.json", r#"{"configName": "Debug", "description": "d", "compiler": "gcc"}"#),
    ("openclaw-compose.json", r#"{"gateway": {"image": "x", "port": "80"}}"#),
    ("team/settings.json", "{\n // mine\n \"editor.tabSize\": 2\n}"),
    ("ml/train.json", r#"{"config_name": "bert", "model_name": "bert-base"}"#),
    ("build/prod.json", r#"{"configName": "prod", "entry": "a.js", "output": "b.js"}"#),
    ("bot/config.json", r#"{"agents": {"defaults": {"colour": 1}}}"#),
    ("eval/harness.json", r#"{"name": "a", "model": "gpt", "tasks": [], "shots": 5,}"#),
    ("x/agentcore.json", r#"{"cores": 4, "colour": "red",}"#),
    ("tools/skills/tidy/SKILL.md", "---\nname: tidy\ndescription: a: b\n---\nb"),
];

#[test]
fn a_file_that_was_found_by_a_guess_is_written_only_once_it_is_named() {
    let folder = tempfile::tempdir().unwrap();
    write_files(folder.path(), &[&FOREIGN[..], &[OURS]].concat());
    let path = |name: &str| folder.path().join(name);
    let outcome = Search::new().path(&folder).check();
    assert_eq!(outcome.guessed().len(), FOREIGN.len(), "{:?}", outcome.guessed());
    assert!(outcome.fixable().all(|problem| problem.file() == Some(&path(OURS.0))));

    fix_all(Search::new().path(&folder));
    assert_eq!(read(path(OURS.0)), r#"{"configName": "a", "modelName": "m"}"#);
    fix_all(Search::new().path(path("team")).format(Format::Definition));
    for (name, text) in FOREIGN {
        assert_eq!(read(path(name)), text);
        fix_all(Search::new().path(path(name)));
        assert_ne!(read(path(name)), text);
    }
}

#[test]
fn what_an_unsafe_fix_takes_out_is_in_a_copy() {
    let folder = tempfile::tempdir().unwrap();
    let texts =
        ["{\n // why\n \"configName\": \"a\"\n}", r#"{"configName": "a", "notes": "only"}"#];
    for text in texts {
        write_files(folder.path(), &[("a.json", text)]);
        #[cfg(unix)]
        fs::set_permissions(
            folder.path().join("a.json"),
            std::os::unix::fs::PermissionsExt::from_mode(0o600),
        )
        .unwrap();
        fix_all(Search::new().path(folder.path().join("a.json")));
    }
    let copy = |name: &str| folder.path().join(".agentdef-backup").join(name);
    assert_eq!([read(copy("a.json.1")), read(copy("a.json.2"))], texts);
    assert_eq!(read(copy(".gitignore")), "*\n");
    let permissions = |path: &Path| path.metadata().unwrap().permissions();
    assert_eq!(permissions(&copy("a.json.1")), permissions(&folder.path().join("a.json")));
    assert!(Search::new().path(&folder).check().report().is_empty());
}

#[test]
fn no_copy_is_made_where_nothing_is_lost() {
    let folder = tempfile::tempdir().unwrap();
    write_files(folder.path(), &[OURS, ("openclaw.json", "{colour: 1}")]);
    fix_all(Search::new().path(&folder));
    assert_eq!(read(folder.path().join("openclaw.json")), "{/* colour: 1 */}");
    assert_eq!(files(folder.path()).len(), 2);
}

#[test]
fn a_read_only_file_is_neither_replaced_nor_removed() {
    let folder = tempfile::tempdir().unwrap();
    let (path, text) = (folder.path().join("a.json"), r#"{"configName": "a"}"#);
    fs::write(&path, text).unwrap();
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();

    let mut bundle = OpenBundle::from_path(&folder).unwrap();
    let replaced = bundle.get("a").unwrap().write_path(&path);
    bundle.remove("a");
    for error in [replaced.unwrap_err(), bundle.save().unwrap_err()] {
        assert!(error.to_string().ends_with("cannot write: it is read-only"), "{error}");
    }
    assert_eq!((read(&path), files(folder.path()).len()), (text.to_owned(), 1));
}

#[test]
fn what_a_killed_run_left_is_no_agent() {
    let folder = tempfile::tempdir().unwrap();
    Format::Zhin.init(&folder, "a", &Options::new()).unwrap();
    Format::Claude.init(&folder, "a", &Options::new()).unwrap();
    let manifest = read(folder.path().join("agents/a/agent.json"));
    write_files(
        folder.path(),
        &[
            ("agents/.agentdef-Ab12Cd/new/agent.json", &manifest),
            ("agents/.agentdef-Ab12Cd/old/skills/s/SKILL.md", ""),
            (".claude/agents/.agentdef-Ab12Cd", "---\nname: a\n"),
            (".agentdef-Ab12Cd", r#"{"configName":"#),
        ],
    );
    let outcome = Search::new().path(&folder).check();
    assert_eq!(outcome.report().to_string(), "");
    assert_eq!(outcome.counts().collect::<Vec<_>>(), [(Format::Zhin, 1), (Format::Claude, 1)]);
}

#[test]
fn an_included_file_that_is_excluded_is_not_written() {
    let folder = tempfile::tempdir().unwrap();
    let included = ("vendor/g.json", r#"{"port": "80", "x": 1}"#);
    let config = ("openclaw.json", "{gateway: {$include: 'vendor/g.json'}}");
    write_files(folder.path(), &[("agentdef.toml", "exclude = ['vendor']"), config, included]);
    let outcome = Search::new().path(&folder).check();
    assert!(!outcome.report().is_valid() && outcome.fixable().next().is_none());
    fix_all(Search::new().path(&folder));
    assert_eq!(read(folder.path().join(included.0)), included.1);
}
