use std::path::Path;

use agent_definition::Code;
use agent_definition::openclaw::Config;
use serde_json::json;

use crate::common::write_files;
use crate::{NEW, problems};

fn refusal(files: &[(&str, &str)]) -> (Code, String) {
    let folder = tempfile::tempdir().unwrap();
    write_files(folder.path(), files);
    refusal_at(folder.path(), files[0].0)
}

fn refusal_at(folder: &Path, name: &str) -> (Code, String) {
    let error = Config::from_path(folder.join(name)).unwrap_err();
    (error.problems()[0].code(), error.to_string().replace(&format!("{}/", folder.display()), ""))
}

#[test]
fn files_merge_in_order_and_siblings_win() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        (
            "c.json",
            "{$include: ['d/a.json5', 'b.json5'], x: {late: 3}, list: {$include: 'd/n.json'}}",
        ),
        ("d/a.json5", "{x: {kept: 1, late: 1, both: {$include: 'n.json'}}, y: 1}"),
        ("b.json5", "{x: {late: 2, both: [2]}, y: 2}"),
        ("d/n.json", "[1]"),
    ];
    write_files(folder.path(), &files);
    assert_eq!(
        Config::from_path(folder.path().join("c.json")).unwrap().to_value(),
        json!({"x": {"kept": 1, "late": 3, "both": [1, 2]}, "y": 2, "list": [1]})
    );
}

#[test]
fn a_problem_names_the_file_that_holds_it() {
    let folder = tempfile::tempdir().unwrap();
    let many: String = (0..150).map(|n| format!("k{n}: 1,")).collect();
    let files = [
        ("c.json", "{agents: {entries: {a: {$include: 'd/a.json5', name: 1}}}}"),
        ("d/a.json5", "{\n  skills: 2}"),
        ("many.json", &format!("{{agents: {{{many}}}}}")),
    ];
    write_files(folder.path(), &files);
    let report = Config::check_path_for(folder.path().join("c.json"), NEW);
    let places = report.problems().iter().map(|problem| {
        let file = problem.file().unwrap().strip_prefix(folder.path()).unwrap();
        format!("{}:{} {}", file.display(), problem.location().unwrap(), problem.pointer())
    });
    assert_eq!(
        places.collect::<Vec<_>>(),
        ["c.json:1:54 /agents/entries/a/name", "d/a.json5:2:11 /agents/entries/a/skills"]
    );
    let report = Config::check_path(folder.path().join("many.json"));
    assert_eq!((report.errors().count(), report.omitted()), (100, 50));
}

#[test]
fn text_keeps_its_includes() {
    let text = r#"{"agents":{"list":[{"id":"a"},{"$include":"b.json"}],"$include":"c.json"}}"#;
    assert_eq!(Config::from_json(text).unwrap().to_json(), text);
    assert_eq!(
        problems(text, NEW),
        ["skipped /agents/list/1/$include", "skipped /agents/$include"]
    );
}

#[test]
fn bad_includes_are_refused() {
    assert_eq!(
        refusal(&[("d/c.json", "{$include: '../x.json'}"), ("x.json", "{}")]),
        (
            Code::OUTSIDE_ROOT,
            "d/c.json:1:12: cannot include `../x.json`: it is outside the config's folder".into()
        )
    );
    assert_eq!(
        refusal(&[("c.json", "{$include: 'a'}"), ("a", "{$include: 'c.json'}")]),
        (Code::INCLUDE_CYCLE, "a:1:12: cannot include `c.json`: it leads back to this file".into())
    );
    assert_eq!(refusal(&[("c.json", "{$include: 'a'}")]).0, Code::MISSING_FILE);
    assert_eq!(refusal(&[("c.json", "{$include: [1]}")]).0, Code::WRONG_TYPE);
    assert_eq!(refusal(&[("c.json", "{$include: 'd'}"), ("d/a", "")]).0, Code::IO);
    assert_eq!(refusal(&[("c.json", "{$include: 'a', b: 1}"), ("a", "[]")]).0, Code::CONFLICT);
    assert!(
        refusal(&[("c.json", "{$include: 'a'}"), ("a", "{")]).1.starts_with("a:1:2: the text ends")
    );
}

#[cfg(unix)]
#[test]
fn a_link_cannot_leave_the_folder() {
    let folder = tempfile::tempdir().unwrap();
    write_files(folder.path(), &[("d/c.json", "{$include: 'link'}"), ("x.json", "{}")]);
    std::os::unix::fs::symlink("../x.json", folder.path().join("d/link")).unwrap();
    assert_eq!(refusal_at(folder.path(), "d/c.json").0, Code::OUTSIDE_ROOT);
}

#[test]
fn includes_have_limits() {
    let chain = |length: usize, copies: usize| {
        let folder = tempfile::tempdir().unwrap();
        for n in 0..length {
            let text = json!({ "$include": vec![(n + 1).to_string(); copies] }).to_string();
            write_files(folder.path(), &[(&n.to_string(), &text)]);
        }
        write_files(folder.path(), &[(&length.to_string(), "{}")]);
        Config::from_path(folder.path().join("0")).map_err(|error| error.problems()[0].code())
    };
    assert_eq!(chain(10, 1), Ok(Config::new()));
    assert_eq!(chain(11, 1), Err(Code::TOO_DEEP));
    assert_eq!(chain(10, 10), Err(Code::TOO_LARGE));

    let large = format!("{{}}{}", " ".repeat(2 << 20));
    assert_eq!(refusal(&[("c.json", "{$include: 'a'}"), ("a", &large)]).0, Code::TOO_LARGE);
    let deep = |inner: &str| format!("{}{inner}{}", "{a:".repeat(100), "}".repeat(100));
    assert_eq!(
        refusal(&[("c.json", &deep("{$include: 'a'}")), ("a", &deep("1"))]).0,
        Code::TOO_DEEP
    );
}
