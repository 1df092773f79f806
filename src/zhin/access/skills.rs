//! What a skill unlocks.

use std::path::Path;
use std::sync::Arc;

use super::classes::{FRONTMATTER, UNLOCKED};
use crate::access::{
    Entry, EntryList, Meaning, NameSet, Names, Part, Place, PlacedValue, Presence, Rule, Rules,
    Walker,
};
use crate::problem::Error;
use crate::read::json;
use crate::value::Tree;
use crate::zhin::skill::FILE_NAME;
use crate::zhin::{Skill, SkillFolder};

pub(crate) fn frontmatter_tree(skill: &Skill) -> Result<Tree, Error> {
    let entries = skill.frontmatter.as_ref().map(json::entries_of).transpose()?;
    Ok(Tree::Object(entries.unwrap_or_default()))
}

pub(super) fn rules(skill: &Skill, place: Place) -> Result<Rules, Error> {
    Ok(Walker::ignoring_misspellings()
        .keys(&FRONTMATTER, &[PlacedValue::new(&frontmatter_tree(skill)?, place)]))
}

/// A skill that an agent may load.
pub(super) struct Offer {
    pub(super) entry: Entry,
    pub(super) details: Arc<Rule>,
}

impl Offer {
    /// `name` is what lists call it.
    pub(super) fn new(
        skill: &SkillFolder,
        name: Meaning,
        folder: Option<&Path>,
    ) -> Result<Self, Error> {
        let place = Place::of_file(folder.map(|folder| folder.join(FILE_NAME)).as_deref());
        let mut rules = rules(skill.skill(), place.clone())?;
        let own = |tool: &crate::zhin::Tool| {
            Entry::new(
                Meaning::name(tool.name()),
                tool.listed_name(),
                Place::of_file(Some(tool.module())),
            )
        };
        let tools =
            NameSet::only(EntryList::new(place.clone(), skill.tools().iter().map(own).collect()));
        if !skill.tools().is_empty() {
            rules.push(
                Rule::names("own tools", place.clone(), Names::new(&UNLOCKED, tools))
                    .titled("")
                    .shared(),
            );
        }
        let key = format!("{} {}", skill.agent().is_some(), skill.id());
        let details = Rule::group(&key, Part::Skills, place.clone(), Presence::Detail, rules);
        Ok(Self {
            entry: Entry::new(name, skill.listed_name(), place),
            details: details.titled(skill.id().as_str()).shared(),
        })
    }
}
