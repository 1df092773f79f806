//! What a project or a plugin gives to a session.

use std::path::Path;

use super::Workspace;
use super::skill::FoundSkill;
use crate::access::{Place, PlacedValue};
use crate::value::Tree;

#[derive(Clone, Default)]
pub(super) struct Parts {
    /// The highest first. A file that Claude Code drops is not among them.
    pub(super) settings: Vec<JsonPart>,
    /// Each is an object of events.
    pub(super) hooks: Vec<JsonPart>,
    /// Each is an object of servers, the highest first.
    pub(super) servers: Vec<JsonPart>,
    pub(super) skills: Vec<FoundSkill>,
    pub(super) subagents: Workspace,
}

/// A JSON file as Claude Code takes it, or a value within one.
#[derive(Clone)]
pub(super) struct JsonPart {
    pub(super) tree: Tree,
    pub(super) place: Place,
}

impl JsonPart {
    pub(super) fn of_file(tree: Tree, file: &Path) -> Self {
        Self { tree, place: Place::of_file(Some(file)) }
    }

    pub(super) fn placed(&self) -> PlacedValue<'_> {
        PlacedValue::new(&self.tree, self.place.clone())
    }

    pub(super) fn get(&self, key: &str) -> Option<Self> {
        self.placed().get(key).map(Self::from)
    }
}

impl From<PlacedValue<'_>> for JsonPart {
    fn from(value: PlacedValue<'_>) -> Self {
        Self { tree: value.tree.clone(), place: value.place }
    }
}

pub(super) fn placed(parts: &[JsonPart]) -> Vec<PlacedValue<'_>> {
    parts.iter().map(JsonPart::placed).collect()
}

impl Parts {
    /// Adds a settings file below the others.
    pub(super) fn add_settings(&mut self, settings: Option<JsonPart>) {
        self.hooks.extend(settings.as_ref().and_then(|it| it.get("hooks")));
        self.settings.extend(settings);
    }

    /// The highest value of a key of the settings.
    pub(super) fn setting(&self, key: &str) -> Option<PlacedValue<'_>> {
        self.settings.iter().find_map(|file| file.placed().get(key))
    }

    /// Of two with one name, the one that was added first hides the other.
    pub(super) fn skill(&self, name: &str) -> Option<&FoundSkill> {
        let by_place = self.skills.iter().find(|skill| skill.name == name);
        by_place.or_else(|| self.skills.iter().find(|skill| skill.names().any(|it| it == name)))
    }
}
