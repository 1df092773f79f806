//! What loads although Zhin refuses, misreads or passes over it.

use std::fs;

use agent_definition::zhin::{Package, Skill, Workspace};
use serde_json::json;

use crate::common::{as_people_save, read};
use crate::support::Root;

fn root() -> Root {
    Root::new()
        .agent("a", json!({}))
        .file("agents/a/knowledge/k.md", "K\n")
        .file("agents/a/skills/s/SKILL.md", "# No frontmatter\n")
        .tool("agents/a/tools/t")
}

/// The package still loads, and a check has just the problem `expected`, if there is one.
fn assert_loaded_and_reported(root: &Root, expected: Option<(&str, &str)>) {
    let workspace = root.discover();
    let agent = workspace.agent("a").unwrap();
    assert_eq!((agent.knowledge().len(), agent.skills().len(), agent.tools().len()), (1, 1, 1));
    assert!(agent.prompt().starts_with("## system.md\n\nS\n") && workspace.report().is_valid());

    let report = Workspace::check_path(root.path());
    let places = Vec::from_iter(expected.map(|(code, file)| format!("{code} {file}")));
    assert_eq!(root.places(&report), places);
    assert_eq!(report.is_valid(), expected.is_none_or(|(code, _)| code != "refused-by-zhin"));
}

#[test]
fn zhin_reads_only_utf_8() {
    for (file, if_marked, if_utf16) in [
        ("agents/a/agent.json", Some("refused-by-zhin"), "refused-by-zhin"),
        ("agents/a/system.md", None, "unseen-by-zhin"),
        ("agents/a/knowledge/k.md", None, "unseen-by-zhin"),
        ("agents/a/skills/s/SKILL.md", None, "unseen-by-zhin"),
    ] {
        let root = root();
        for (how, bytes) in as_people_save(&read(root.path().join(file))) {
            let code = match bytes[0] {
                0xef => if_marked,
                0xfe | 0xff => Some(if_utf16),
                _ => None,
            };
            fs::write(root.path().join(file), bytes).unwrap();
            assert_loaded_and_reported(&root, code.map(|code| (code, file)));
            let folder = root.path().join("agents/a");
            assert!(Package::from_path(&folder).is_ok(), "{file}, {how}");
            assert_eq!(Package::check_path(folder), Workspace::check_path(root.path()), "{how}");
        }
    }
}

#[test]
fn a_skill_that_zhin_refuses_stays_in_its_package() {
    let root = root().skill("agents/a/skills/s", "tags: [\n  a\n]");
    assert_loaded_and_reported(&root, Some(("refused-by-zhin", "agents/a/skills/s/SKILL.md")));
    let skill = Skill::from_path(root.path().join("agents/a/skills/s/SKILL.md")).unwrap();
    assert_eq!(skill.to_value()["frontmatter"], json!({"tags": ["a"]}));
}

#[cfg(unix)]
fn with_link_at(path: &str) -> Root {
    let root = root();
    let target = root.path().join("kept");
    fs::rename(root.path().join(path), &target).unwrap();
    root.link(path, target)
}

#[cfg(unix)]
#[test]
fn zhin_follows_no_link_that_it_finds_in_a_folder() {
    let file = "agents/a/system.md";
    assert_loaded_and_reported(&with_link_at(file), Some(("refused-by-zhin", file)));
    for inside in [
        "",
        "/agent.json",
        "/knowledge/k.md",
        "/skills/s",
        "/skills/s/SKILL.md",
        "/tools/t",
        "/tools/t/index.ts",
    ] {
        let path = format!("agents/a{inside}");
        assert_loaded_and_reported(&with_link_at(&path), Some(("unseen-by-zhin", &path)));
    }
    // Zhin opens these by name.
    for path in ["agents", "agents/a/knowledge", "agents/a/skills", "agents/a/tools"] {
        assert_loaded_and_reported(&with_link_at(path), None);
    }
}

#[cfg(unix)]
#[test]
fn a_link_is_reported_when_it_is_checked_alone() {
    let file = "agents/a/skills/s/SKILL.md";
    for link in [file, "agents/a/skills/s"] {
        let root = with_link_at(link);
        let report = Skill::check_path(root.path().join(file));
        assert_eq!(root.places(&report), [format!("unseen-by-zhin {file}")]);
    }
    let root = with_link_at("agents/a");
    let report = Package::check_path(root.path().join("agents/a/"));
    assert_eq!(report.problems()[0].message(), "Zhin follows no link, and passes over this one");
}
