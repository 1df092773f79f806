//! Public files by other people.

use std::path::PathBuf;

use agent_definition::Code;
use agent_definition::zhin::{Manifest, Package, Skill, Workspace};
use serde_json::Value;

use crate::common::{read, shared};

fn real(file_name: &str) -> Vec<PathBuf> {
    let sources = read(shared("zhin/real/SOURCES.tsv"));
    let names = sources.lines().filter_map(|line| line.split('\t').next());
    names
        .filter(|name| name.ends_with(file_name))
        .map(|name| shared("zhin/real").join(name))
        .collect()
}

#[test]
#[ignore = "needs AGENT_DEFINITION_SHARED"]
fn real_manifests_round_trip() {
    let paths = real("agent.json");
    assert_eq!(paths.len(), 10);
    for path in paths {
        let written: Value = serde_json::from_str(&read(&path)).unwrap();
        assert_eq!(Manifest::from_path(&path).unwrap().to_value(), written);
        assert!(jsonschema::is_valid(Manifest::schema().as_value(), &written));
    }
}

#[test]
#[ignore = "needs AGENT_DEFINITION_SHARED"]
fn real_skills_round_trip() {
    let paths = real("SKILL.md");
    assert_eq!(paths.len(), 29);
    for path in paths {
        let (skill, text) = (Skill::from_path(&path).unwrap(), read(&path));
        assert_eq!(Skill::check_path(&path).to_string(), "");
        assert_eq!(Skill::from_markdown(&skill.to_markdown()).unwrap(), skill);
        let above = text.strip_suffix(skill.body.as_str()).unwrap();
        let yaml = above.trim_end().trim_end_matches("---");
        let expected: Value = serde_saphyr::from_str(yaml).unwrap();
        assert_eq!(skill.to_value()["frontmatter"], expected, "{}", path.display());
    }
}

#[test]
#[ignore = "needs AGENT_DEFINITION_SHARED"]
fn the_whole_real_packages_round_trip() {
    let workspace = Workspace::discover([shared("zhin/real")]).unwrap();
    assert_eq!((workspace.agents().len(), workspace.skills().len()), (2, 26));
    assert!(workspace.report().errors().all(|problem| problem.code() == Code::MISSING_FILE));
    let out = tempfile::tempdir().unwrap();
    for package in workspace.agents() {
        let folder = out.path().join(package.id().as_str());
        package.write_path(&folder).unwrap();
        assert_eq!(Package::from_path(folder).unwrap(), *package);
    }
}
