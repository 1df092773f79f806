//! A tree in memory gives what the same tree gives on the disk, and never leads to the disk.

use std::path::Path;

use agent_definition::bundle::{Bundle, Folder};
use agent_definition::claude::Subagent;
use agent_definition::format::{Format, Options, Query, Subject};
use agent_definition::{AgentDefinition, Code, MemoryFiles, Report};

use crate::samples::{Sample, samples};

fn upload(files: &[(&str, &str)]) -> MemoryFiles {
    let mut upload = MemoryFiles::new();
    for (path, text) in files {
        upload.insert(path, text).unwrap();
    }
    upload
}

fn in_memory(sample: &Sample, main_text: &str) -> MemoryFiles {
    let mut files = MemoryFiles::new();
    for (name, text) in sample.others.iter().chain([&(sample.main, main_text)]) {
        files.insert(Path::new("helper").join(name), text).unwrap();
    }
    files
}

/// With each file named from `top`.
fn lines(report: &Report, top: &Path) -> Vec<String> {
    let top = format!("{}{}", top.display(), std::path::MAIN_SEPARATOR);
    report.problems().iter().map(|problem| problem.to_string().replace(&top, "")).collect()
}

#[test]
fn every_format_is_detected_checked_and_reviewed_as_on_the_disk() {
    let options = Options::new();
    for (format, sample) in samples() {
        let disk = sample.on_disk();
        for path in [Path::new("helper").to_owned(), Path::new("helper").join(sample.main)] {
            std::fs::write(&disk.main, sample.text).unwrap();
            let on_disk = || Subject::from_path(disk.parent.path().join(&path)).unwrap();
            let valid = Subject::from_memory(&in_memory(&sample, sample.text), &path).unwrap();
            assert_eq!(valid.detect(), on_disk().detect(), "{path:?}");
            let [old, new] = [on_disk(), valid].map(|it| it.snapshot(format, &options).unwrap());
            assert!(old.review(&new).findings().is_empty(), "{path:?}");
            assert!(old.diff(&new).unwrap().is_empty(), "{path:?}");

            std::fs::write(&disk.main, sample.faulty()).unwrap();
            let faulty =
                Subject::from_memory(&in_memory(&sample, &sample.faulty()), &path).unwrap();
            let report = faulty.load(format, &options).report();
            assert_eq!(report.problems()[0].pointer(), sample.fault[2], "{path:?}");
            assert_eq!(
                lines(&report, disk.parent.path()),
                lines(&on_disk().load(format, &options).report(), disk.parent.path())
            );
        }
    }
}

#[test]
fn no_path_of_a_document_leads_to_the_disk() {
    // Both are there on the disk, from the working folder and from its top.
    let absolute = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/agents/base.json");
    for (name, code) in [
        ("examples/agents/base.json", Code::MISSING_FILE),
        (absolute.to_str().unwrap(), Code::OUTSIDE_ROOT),
        ("../part.json", Code::OUTSIDE_ROOT),
        ("/part.json", Code::OUTSIDE_ROOT),
    ] {
        let config = serde_json::json!({"$include": name}).to_string();
        let files = upload(&[("openclaw.json", &config), ("part.json", "{}")]);
        let report = Subject::from_memory(&files, ".")
            .unwrap()
            .load(Format::OpenClaw, &Options::new())
            .report();
        assert_eq!(report.problems()[0].code(), code, "{report}");
        assert!(Subject::from_memory(&files, name).is_err());
    }
    let child = r#"{"configName": "a", "parentAgentKey": "base"}"#;
    let files = upload(&[("examples/agents/child.json", child)]);
    let report = Folder::from_memory(&files, "examples/agents").unwrap().check();
    assert_eq!(report.problems()[0].code(), Code::UNKNOWN_REFERENCE);
}

#[test]
fn a_fix_covers_includes_and_is_never_saved_to_the_disk() {
    let mut files = upload(&[
        ("openclaw.json", "{agents: {$include: 'parts/agents.json5'}}"),
        ("parts/agents.json5", "{defaults: {timeoutSeconds: '60'}}"),
    ]);
    let subject = Subject::from_memory(&files, "openclaw.json").unwrap();
    let fixed = subject.fix(Format::OpenClaw, &Options::new()).unwrap();
    assert_eq!(fixed.save().unwrap_err().to_string(), "this text is from no file on the disk");
    for edit in fixed.edits() {
        files.insert(edit.path(), edit.after().unwrap().to_bytes()).unwrap();
    }
    assert_eq!(files.get("parts/agents.json5").unwrap(), b"{defaults: {timeoutSeconds: 60}}");
}

#[test]
fn a_path_that_no_tree_could_have_is_refused() {
    let mut files = upload(&[("a/b.json", "{}")]);
    for (path, code) in [
        ("../b.json", Code::OUTSIDE_ROOT),
        ("/b.json", Code::OUTSIDE_ROOT),
        ("", Code::CONFLICT),
        ("a", Code::CONFLICT),
        ("a/b.json/c", Code::CONFLICT),
        (&["a"; 65].join("/"), Code::TOO_LARGE),
    ] {
        assert_eq!(files.insert(path, "").unwrap_err().problems()[0].code(), code, "{path}");
    }
    files.insert("a/", "").unwrap();
    files.insert("./a/b.json", "secret").unwrap();
    assert_eq!(files.iter().collect::<Vec<_>>(), [(Path::new("a/b.json"), &b"secret"[..])]);
    assert!(!format!("{files:?}").contains("secret"));
    assert!(files.remove("a/b.json") && !files.remove("a/b.json"));
}

#[test]
fn a_bundle_is_the_files_of_its_own_folder() {
    let agent = r#"{"configName": "a"}"#;
    let names =
        ["b/one.json", "b/sub/x.json", "b/sub/y.json", "b/two.json", "b-2/z.json", "b.json"];
    let bundle = Bundle::from_memory(&upload(&names.map(|name| (name, agent))), "b").unwrap();
    assert_eq!(bundle.iter().map(|(key, _)| key.as_str()).collect::<Vec<_>>(), ["one", "two"]);
}

#[test]
fn a_load_gives_its_typed_value_or_the_errors_that_left_none() {
    let files = upload(&[("a.json", r#"{"configName": "a"}"#), ("b.json", "{}")]);
    let load = |path| {
        Subject::from_memory(&files, path).unwrap().load(Format::Definition, &Options::new())
    };
    assert_eq!(load("a.json").value::<AgentDefinition>().unwrap().unwrap().config_name, "a");
    assert_eq!(load("a.json").value::<Folder>().unwrap().unwrap().files().len(), 1);
    assert!(load("a.json").value::<Subagent>().unwrap().is_none());
    let error = load("b.json").value::<AgentDefinition>().unwrap_err();
    assert_eq!(error.to_string(), "b.json:1:1: missing key `configName`");
    let error = load("a.json").resolve(&Query::new().skill("s")).unwrap_err();
    assert_eq!(error.problems()[0].code(), Code::INVALID_QUERY);
}

#[cfg(feature = "search")]
#[test]
fn a_search_finds_what_it_finds_on_the_disk_whatever_a_gitignore_says() {
    use agent_definition::search::Search;

    let mut files =
        upload(&[(".gitignore", "*\n"), ("node_modules/x/a.json", r#"{"configName": 1}"#)]);
    let disk = tempfile::tempdir().unwrap();
    for (format, sample) in samples() {
        for (name, text) in sample.others.iter().chain([&(sample.main, &*sample.faulty())]) {
            let path = format!("{format}/helper/{name}");
            files.insert(&path, text).unwrap();
            crate::common::write_files(disk.path(), &[(&path, text)]);
        }
    }
    let search = Search::in_memory(&files).path(".");
    let (in_memory, on_disk) = (search.check(), Search::new().path(disk.path()).check());
    // The skill is no program's here, and some load it.
    assert_eq!(in_memory.report().error_count(), Format::ALL.len() - 1);
    assert_eq!(lines(in_memory.report(), ".".as_ref()), lines(on_disk.report(), disk.path()));
    assert!(in_memory.counts().eq(on_disk.counts()));
    assert!(search.review_since("HEAD").is_err());
}

#[test]
fn a_package_at_the_top_is_told_that_it_needs_a_folder() {
    let sample = crate::samples::sample(Format::Zhin);
    let files = upload(&[sample.others, &[(sample.main, sample.text)]].concat());
    let report =
        Subject::from_memory(&files, ".").unwrap().load(Format::Zhin, &Options::new()).report();
    assert_eq!(report.problems()[0].help(), Some("put its files in a folder"));
}
