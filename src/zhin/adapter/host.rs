//! Zhin among the programs that load skills.

use std::path::Path;

use super::SkillAdapter;
use crate::access::{Place, PlacedValue, Rules, Walker};
use crate::adapter::{SkillHost, Subject};
use crate::fs::{Files, Source};
use crate::problem::Report;
use crate::zhin::Skill;
use crate::zhin::access::{FRONTMATTER, frontmatter_tree};
use crate::zhin::package::MANIFEST;

impl SkillHost for SkillAdapter {
    fn hosts(&self, files: &Files, path: &Path) -> bool {
        let real = files.place_of(path);
        let Some(owner) =
            real.ancestors().nth(2).filter(|it| it.ends_with("skills")).and_then(Path::parent)
        else {
            return false;
        };
        let has = |name: &str| files.has_entry(&owner.join(name));
        let agents = owner.join("agents");
        owner.ends_with(".zhin")
            || has(MANIFEST) && has("system.md")
            || ["yml", "yaml", "json", "toml", "ts"]
                .iter()
                .any(|end| has(&format!("zhin.config.{end}")))
            || files
                .list(&agents)
                .unwrap_or_default()
                .iter()
                .any(|name| files.is_file(&agents.join(name).join(MANIFEST)))
    }

    fn check(&self, _: &Subject, source: &Source) -> Report {
        Skill::check_source(source)
    }

    /// Only its own keys count, as the others are another program's.
    fn rules(&self, path: &Path, source: &Source) -> Rules {
        let tree = Skill::from_markdown(source.text()).and_then(|skill| frontmatter_tree(&skill));
        let Ok(tree) = tree else { return Rules::new() };
        let top = PlacedValue::new(&tree, Place::of_file(Some(path)));
        let read = |key| Walker::default().read_key(&FRONTMATTER, key, &[top.get(key)?]);
        FRONTMATTER.keys().filter_map(read).collect()
    }
}
