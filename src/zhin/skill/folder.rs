use serde_json::Value;

use super::{FILE_NAME, Skill};
use crate::syntax::json;
use crate::zhin::leniency::{self, Saved};
use crate::zhin::scan::{self, FolderEntry, Scan};
use crate::zhin::tool::PrivateTools;
use crate::zhin::{Id, Tool, tool};

/// A skill in its place: with its id, its owner and its private tools.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SkillFolder {
    id: Id,
    agent: Option<Id>,
    skill: Skill,
    tools: PrivateTools,
}

impl SkillFolder {
    /// The name of the folder.
    pub fn id(&self) -> &Id {
        &self.id
    }

    /// The agent that the skill is private to, if any.
    pub fn agent(&self) -> Option<&Id> {
        self.agent.as_ref()
    }

    /// The `SKILL.md`.
    pub fn skill(&self) -> &Skill {
        &self.skill
    }

    /// The tools in its folder `tools`.
    pub fn tools(&self) -> &[Tool] {
        &self.tools.found
    }

    /// The frontmatter's description, or else the first heading, or else the id.
    pub fn description(&self) -> &str {
        self.skill.description().unwrap_or(&self.id)
    }

    /// Its name in lists of skills: `S`, or `agent__A__S` if it is private.
    pub fn listed_name(&self) -> String {
        match &self.agent {
            Some(agent) => format!("agent__{agent}__{}", self.id),
            None => self.id.to_string(),
        }
    }

    /// The list that Zhin makes of the frontmatter's tools and then the private ones, without
    /// repeats. It is `None` where it would be empty.
    pub fn tool_list(&self) -> Option<Vec<String>> {
        tool::owner_list(self.skill.tools(), self.tools.self_listed())
    }

    pub(in crate::zhin) fn private(id: Id, agent: Id, skill: Skill) -> Self {
        Self { id, agent: Some(agent), skill, tools: PrivateTools::default() }
    }

    pub(in crate::zhin) fn forget_tools(&mut self) {
        self.tools = PrivateTools::default();
    }

    /// Reads a folder whose `entries` hold a `SKILL.md`.
    pub(in crate::zhin) fn load(
        scan: &mut Scan,
        entries: &[FolderEntry],
        id: Id,
        agent: Option<&Id>,
    ) -> Option<Self> {
        let path = &scan::find(entries, FILE_NAME).ok()?.path;
        let skill = scan.read(path, leniency::skipped_link).and_then(|source| {
            scan.keep(path, Skill::examine(source.text(), Saved::of(&source), Some(&id)))
        });
        let tools = PrivateTools::discover(scan, entries, agent, Some(&id));
        let skill = skill?;
        // Aliases can make the frontmatter far larger than its file.
        scan.root.hold(skill.frontmatter.as_ref().map_or(0, |f| weight(&json::to_value(f))));
        tool::warn_of_unlisted(scan, &tools.found, skill.tools());
        Some(Self { id, agent: agent.cloned(), skill, tools })
    }
}

/// About how many bytes a value takes in memory.
fn weight(value: &Value) -> usize {
    size_of::<Value>()
        + match value {
            Value::String(text) => text.len(),
            Value::Array(items) => items.iter().map(weight).sum(),
            // The smallest node of a map has room for eleven entries.
            Value::Object(map) => 640 + map.iter().map(|(k, v)| k.len() + weight(v)).sum::<usize>(),
            _ => 0,
        }
}
