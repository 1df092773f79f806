use std::fs;

use agent_definition::Code;
use agent_definition::zhin::{Id, Package, Skill, ToolName};
use serde_json::json;

use crate::common::{as_people_save, read, summary};
use crate::support::{ENTRY_FILES, Root, manifest, package};

fn with_files(files: &[(&str, &str)]) -> Result<Package, agent_definition::Error> {
    Package::new("a".parse()?, manifest(json!({})), ENTRY_FILES.iter().chain(files).copied())
}

fn names_in(folder: &std::path::Path) -> Vec<std::ffi::OsString> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name()).collect()
}

#[test]
fn ids_and_tool_names_follow_their_patterns() {
    for id in ["a", "0", "a--b-", &"a".repeat(300)] {
        assert_eq!(Id::new(id).unwrap(), id);
    }
    for id in ["", "-a", "A", "a_b", "a.b", "..", "a/b", " a", "审查"] {
        assert!(Id::new(id).is_err(), "{id}");
    }
    assert!(ToolName::new("a_b-c").is_ok() && ToolName::new("_a").is_err());
}

#[test]
fn the_prompt_is_entry_files_then_workflows_then_knowledge() {
    let points = ["conventions.md", " extra.md", "system.md", "boundaries.md"];
    let root = Root::new()
        .agent("a", json!({"entry_points": points}))
        .file("agents/a/extra.md", "\n  E\r\nF  \n")
        .file("agents/a/knowledge/a.csv", "")
        .file("agents/a/workflows/z.sh", "W\n");
    let package = Package::from_path(root.path().join("agents/a/knowledge/..")).unwrap();
    assert_eq!(package.id(), "a");
    assert_eq!(
        package.prompt(),
        "## conventions.md\n\nC\n\n## extra.md\n\nE\nF\n\n## system.md\n\nS\n\n\
         ## boundaries.md\n\nB\n\n## workflows/z.sh\n\nW\n\n## knowledge/a.csv\n\n"
    );
}

#[test]
fn resources_are_in_the_order_of_locale_compare() {
    // As Node 20 sorts them.
    let sorted = "1.md a_.md a_b.md a--.md a-b.md a.b.md a.md A.md a1.md a10.md a2.md ab.md aB.md \
                  Ab.md b.md B.md Z.txt";
    let paths: Vec<_> = sorted.split(' ').map(|name| format!("knowledge/{name}")).collect();
    let mut files: Vec<_> = paths.iter().map(|path| (path.as_str(), "")).collect();
    fastrand::Rng::with_seed(5).shuffle(&mut files);
    let package = with_files(&files).unwrap();
    assert_eq!(package.knowledge().iter().map(|file| &*file.path).collect::<Vec<_>>(), paths);
}

#[test]
fn files_that_zhin_does_not_read_get_a_warning() {
    let mut root = Root::new().agent("a", json!({}));
    let read = ["a.csv", "a.json", "a.md", "a.sh", "a.txt", "a.yaml", "a.yml"];
    for name in read.into_iter().chain([".keep", "_b.md", "b.MD", "c.pdf", "deep/d.md", "知识.md"])
    {
        root = root.file(&format!("agents/a/knowledge/{name}"), "x");
    }
    let root = root.file("agents/a/notes.md", "x").file("agents/a/README.md", "x");
    let folder = root.path().join("agents/a");
    assert_eq!(Package::from_path(&folder).unwrap().knowledge().len(), read.len());
    let skipped = ["_b.md", "b.MD", "c.pdf", "deep", "知识.md"];
    let mut expected = vec!["skipped agents/a/notes.md".to_owned()];
    expected.extend(skipped.map(|name| format!("skipped agents/a/knowledge/{name}")));
    assert_eq!(root.places(&Package::check_path(&folder)), expected);
}

#[test]
fn every_fault_of_a_folder_is_reported() {
    let points = ["system.md", "boundaries.md", "conventions.md", "extra.md"];
    let root = Root::new()
        .agent("A", json!({"entry_points": points}))
        .file("agents/A/system.md", " \n")
        .file("agents/A/Extra.md", "E")
        .skill("agents/A/skills/s", "always: 1");
    let folder = root.path().join("agents/A");
    fs::write(
        folder.join("agent.json"),
        manifest(json!({"entry_points": points})).to_json_pretty(),
    )
    .unwrap();
    let report = Package::check_path(&folder);
    assert_eq!(
        root.lines(&report),
        [
            "./agents/A: the name `A` cannot start with `A` \
             (use lower-case ASCII letters and digits, and after the first also `-`)",
            "./agents/A/system.md: an entry file must not be empty or only whitespace",
            "./agents/A/skills/s/SKILL.md:2:9: /always: expected true or false, found a number",
            "./agents/A/agent.json:10:5: /entry_points/3: the folder has no `extra.md` \
             (rename `Extra.md`)",
        ]
    );
    assert_eq!(Package::from_path(&folder).unwrap_err().problems(), report.problems());
    assert_eq!(
        root.places(&Package::check_path(root.path().join("agents"))),
        ["missing-file agents"]
    );
    assert!(Package::from_path(root.path().join("none")).unwrap_err().io_error().is_some());
}

#[test]
fn entry_files_are_read_as_people_save_them() {
    let root = Root::new().agent("a", json!({}));
    let folder = root.path().join("agents/a");
    for (how, bytes) in as_people_save("你好\nworld\n") {
        fs::write(folder.join("system.md"), bytes).unwrap();
        let prompt = Package::from_path(&folder).unwrap().prompt();
        assert!(prompt.starts_with("## system.md\n\n你好\nworld\n\n## boundaries.md"), "{how}");
    }
}

#[test]
fn a_package_in_memory_is_whole_and_stays_inside_its_folder() {
    for path in [
        "../x.md",
        "/x.md",
        "x.md",
        "agent.json",
        "knowledge/../../x.md",
        "knowledge/",
        "system.md",
    ] {
        let error = with_files(&[(path, "x")]).unwrap_err();
        assert_eq!(error.problems()[0].file().unwrap().to_str(), Some(path));
    }
    let error = Package::new("a".parse().unwrap(), manifest(json!({})), [("boundaries.md", " ")]);
    assert_eq!(
        summary(error.unwrap_err().problems()),
        ["blank ", "missing-file /entry_points/0", "missing-file /entry_points/2"]
    );
    let named = Skill::from_markdown("---\nname: b\n---\nB").unwrap();
    assert!(package(json!({})).with_skill("c".parse().unwrap(), named).is_err());
}

#[test]
fn a_written_package_is_read_back_the_same() {
    let skill = Skill::from_markdown("---\nname: s\nlicense: MIT\n---\n# S\n").unwrap();
    let reordered = json!({"entry_points": ["boundaries.md", "system.md", "conventions.md"]});
    let package = with_files(&[("workflows/w.md", "\u{feff}一\r\n"), ("knowledge/k.txt", "")])
        .and_then(|package| package.with_skill("s".parse()?, skill))
        .and_then(|package| package.with_manifest(manifest(reordered)))
        .unwrap();
    let root = Root::new();
    let folder = root.path().join("new/agents/a/");
    package.write_path(&folder).unwrap();
    assert_eq!(Package::from_path(&folder).unwrap(), package);
    assert_eq!(names_in(&root.path().join("new/agents")), ["a"]);

    let files = package.files();
    assert_eq!(
        files.iter().map(|file| &*file.path).collect::<Vec<_>>().join(" "),
        "agent.json boundaries.md system.md conventions.md workflows/w.md knowledge/k.txt \
         skills/s/SKILL.md"
    );
    files.iter().for_each(|file| assert_eq!(read(folder.join(&file.path)), file.text));
}

#[test]
fn a_failed_write_leaves_nothing() {
    let root = Root::new();
    let long_name = format!("knowledge/{}.md", "a".repeat(300));
    for (package, name, code) in [
        (with_files(&[(&long_name, "x")]), "a", Code::IO),
        (with_files(&[("knowledge/k.md", "a\0b")]), "a", Code::ENCODING),
        (with_files(&[]), "b", Code::CONFLICT),
    ] {
        let error = package.unwrap().write_path(root.path().join(name)).unwrap_err();
        assert_eq!(error.problems()[0].code(), code);
        assert_eq!(names_in(root.path()), [""; 0]);
    }
}

#[test]
fn an_agent_is_replaced_only_when_asked() {
    let root = Root::new().agent("a", json!({}));
    let folder = root.path().join("agents/a");
    let old = Package::from_path(&folder).unwrap();
    let new = package(json!({"name": "New"}));
    assert!(new.write_path(&folder).unwrap_err().to_string().ends_with("the folder is not empty"));
    let unwritable = with_files(&[(&format!("knowledge/{}.md", "a".repeat(300)), "x")]).unwrap();
    assert!(unwritable.replace_path(&folder).is_err());
    assert_eq!(Package::from_path(&folder).unwrap(), old);

    new.replace_path(&folder).unwrap();
    assert_eq!(Package::from_path(&folder).unwrap(), new);
    assert_eq!(names_in(&root.path().join("agents")), ["a"]);
}

#[test]
fn the_code_of_tools_is_never_dropped_in_silence() {
    let root = Root::new().agent("a", json!({})).tool("agents/a/tools/t");
    let (folder, copy) = (root.path().join("agents/a"), root.path().join("a"));
    let package = Package::from_path(&folder).unwrap();
    assert_eq!(package.write_path(&copy).unwrap_err().problems()[0].code(), Code::LOSSY);

    let package = package.without_tools();
    fs::create_dir(&copy).unwrap();
    package.write_path(&copy).unwrap();
    let error = package.replace_path(&folder).unwrap_err();
    assert_eq!(root.places(&error.into()), ["lossy agents/a/tools"]);
    assert!(folder.join("tools/t/index.ts").exists());
}

#[cfg(unix)]
#[test]
fn replacing_keeps_permissions_and_follows_no_link() {
    use std::os::unix::fs::PermissionsExt;

    let root = Root::new().agent("a", json!({})).link("linked/a", "../agents/a");
    let folder = root.path().join("agents/a");
    let modes = [(folder.clone(), 0o700), (folder.join("system.md"), 0o600)];
    for (path, mode) in &modes {
        fs::set_permissions(path, fs::Permissions::from_mode(*mode)).unwrap();
    }
    let new = package(json!({"name": "New"}));
    assert!(new.replace_path(root.path().join("linked/a/")).is_err());
    assert_ne!(Package::from_path(&folder).unwrap(), new);
    new.replace_path(&folder).unwrap();
    for (path, mode) in modes {
        assert_eq!(fs::metadata(path).unwrap().permissions().mode() & 0o777, mode);
    }
}
