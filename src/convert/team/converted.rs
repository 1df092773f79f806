use std::fmt;
use std::path::Path;

use indexmap::{IndexMap, IndexSet};

use crate::convert::output::{Output, WriteMode};
use crate::convert::{Loss, LossKind};
use crate::problem::{Error, escaped, object_schema, wire_schema, words};

/// How many agents a line names, and how many places.
const MAX_AGENTS: usize = 6;
const MAX_PLACES: usize = 40;

/// A team in another format, and what did not come across as it was. `Debug` leaves out the files,
/// which may hold secrets.
#[derive(Clone, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct ConvertedTeam<T> {
    /// The agents, or the document that lists them. It is valid.
    #[serde(skip)]
    pub value: T,
    /// Each agent's key in the source, with its key here.
    pub keys: IndexMap<String, String>,
    /// Every value of the source that was dropped or changed, the widening ones first.
    pub losses: Vec<LossGroup>,
    /// What the platforms do differently, and the options that went unused.
    pub notes: Vec<String>,
    /// The text of every file of the result, by its path from one folder.
    pub files: IndexMap<String, String>,
    #[serde(skip)]
    pub(super) output: Output,
}

impl<T> ConvertedTeam<T> {
    /// Writes the [`files`](Self::files) into a folder, which is made if need be. A result with
    /// environment values or MCP settings is readable by its owner alone.
    ///
    /// # Errors
    ///
    /// If one of the files exists, something there would become part of an agent, a path leads out
    /// of the folder, or a write fails. Nothing is then written.
    pub fn write_path(&self, folder: impl AsRef<Path>) -> Result<(), Error> {
        self.write(folder.as_ref(), WriteMode::Create)
    }

    /// As [`write_path`](Self::write_path), but files that exist are replaced, each atomically. No
    /// other file is touched, save that an earlier prompt is emptied.
    ///
    /// # Errors
    ///
    /// As that, but for files that exist. They are then put back as they were.
    pub fn replace_path(&self, folder: impl AsRef<Path>) -> Result<(), Error> {
        self.write(folder.as_ref(), WriteMode::Replace)
    }

    fn write(&self, folder: &Path, mode: WriteMode) -> Result<(), Error> {
        self.output.write(folder, self.files.iter().map(|(name, text)| (&**name, &**text)), mode)
    }
}

impl<T: fmt::Debug> fmt::Debug for ConvertedTeam<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut team = f.debug_struct("ConvertedTeam");
        team.field("value", &self.value).field("keys", &self.keys).field("losses", &self.losses);
        team.field("notes", &self.notes).finish_non_exhaustive()
    }
}

/// The values of a team that were lost in the same way, for the same reason. It displays as one line.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct LossGroup {
    /// What became of them.
    pub kind: LossKind,
    /// Whether they were restrictions, so that the agents can now do more.
    pub widens: bool,
    /// Why, in plain words.
    #[serde(deserialize_with = "escaped")]
    pub reason: String,
    /// Each pointer or file, with the keys of the agents that lost it. A pointer into an OpenClaw
    /// roster has `*` for the agent's entry.
    pub places: IndexMap<String, Vec<String>>,
}

wire_schema!(LossGroup, |_| {
    let agents = serde_json::json!({ "type": "array", "items": { "type": "string" } });
    let properties = serde_json::json!({
        "kind": { "description": "`dropped` or `changed`.", "type": "string" },
        "widens": { "description": "Whether they were restrictions.", "type": "boolean" },
        "reason": { "description": "Why, in plain words.", "type": "string" },
        "places": { "description": "The agents, by pointer or file.", "type": "object", "additionalProperties": agents },
    });
    object_schema("The values of a team that were lost in one way.", &[], properties)
});

/// Losses by their kind and reason.
#[derive(Default)]
pub(super) struct LossGroups(IndexMap<(bool, LossKind, String), IndexMap<String, Vec<String>>>);

impl LossGroups {
    pub(super) fn add(&mut self, agent: Option<&str>, loss: Loss) {
        let mut steps: Vec<_> = loss.pointer.as_str().split('/').collect();
        if let (Some(_), ["", "agents", "entries" | "list", entry, ..]) = (agent, &mut steps[..]) {
            *entry = "*";
        }
        let place = loss.file.clone().unwrap_or_else(|| steps.join("/"));
        let agents = self
            .0
            .entry((loss.widens, loss.kind, loss.reason))
            .or_default()
            .entry(place)
            .or_default();
        if agents.last().map(String::as_str) != agent {
            agents.extend(agent.map(str::to_owned));
        }
    }

    pub(super) fn finish(self) -> Vec<LossGroup> {
        let group = |((widens, kind, reason), places)| LossGroup { kind, widens, reason, places };
        let mut groups: Vec<_> = self.0.into_iter().map(group).collect();
        groups.sort_by_key(|group| (!group.widens, group.kind));
        groups
    }
}

impl fmt::Display for LossGroup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let agents: IndexSet<_> = self.places.values().flatten().collect();
        write!(f, "{} {}", self.kind.as_str(), some_of(self.places.keys(), MAX_PLACES))?;
        if !agents.is_empty() {
            write!(f, " of {}", some_of(agents.into_iter(), MAX_AGENTS))?;
        }
        write!(f, ": {}{}", self.reason, if self.widens { " (widens access)" } else { "" })
    }
}

fn some_of<'a>(names: impl ExactSizeIterator<Item = &'a String>, most: usize) -> String {
    let more = names.len().saturating_sub(most);
    let named: Vec<_> = names.take(most).map(|name| words::escape(name)).collect();
    named.join(", ") + &if more > 0 { format!(" and {more} more") } else { String::new() }
}
