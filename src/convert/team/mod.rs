//! Many agents at once, with the references among them.

mod converted;
mod keys;
mod sources;
mod targets;

use std::collections::HashSet;

pub use converted::{ConvertedTeam, LossGroup};
use indexmap::{IndexMap, IndexSet};

use self::converted::LossGroups;
pub(super) use self::keys::{KeyRule, MAX_KEY_BYTES};
#[cfg(feature = "zhin")]
pub(super) use self::sources::left_behind;
use super::export::Exported;
use super::options::UsedOption;
use super::output::Output;
use super::{Converter, Loss, Options};
use crate::problem::{Error, Report, words};

/// How many of the keys that change are each given a note.
const MAX_NOTED: usize = 20;

/// A team on its way between formats: a bundle, an AgentCore project's harnesses, a Zhin workspace,
/// an OpenClaw roster or a folder of subagents. Each agent is converted as by a [`Converter`], which also makes a team of one.
///
/// # Keys
///
/// | Target | Files | A key that it would refuse |
/// |---|---|---|
/// | Bundle | `KEY.json` | Joined by `-` |
/// | AgentCore | `agentcore/agentcore.json`, `app/KEY/harness.json` | Joined by `_`, and cut to 39 characters less the project's name, which is the option `key` |
/// | Zhin | `agents/KEY/` | In lower case, joined by `-` |
/// | OpenClaw | `openclaw.json`, `workspace-KEY/AGENTS.md` | In lower case, joined by `-`, and cut to 64 characters |
/// | Claude Code | `.claude/agents/KEY.md` | In lower case, joined by `-` |
///
/// A key that the target takes stays. Of any other, the runs of ASCII letters and digits are
/// joined, after `agent` if need be. One that is then taken, in any case, ends in the first free
/// number from 2. `keys` has the result.
#[derive(Clone, Debug)]
pub struct TeamConverter {
    members: IndexMap<String, Converter>,
    /// What belongs to no agent.
    losses: Vec<Loss>,
}

/// An agent's place in the team that it is converted with.
#[derive(Clone, Copy)]
pub(super) struct TeamPosition<'a> {
    pub(super) key: &'a str,
    /// Every agent's key in the result, by its key in the source.
    pub(super) keys: &'a IndexMap<String, String>,
}

impl From<Converter> for TeamConverter {
    fn from(converter: Converter) -> Self {
        let key = converter.key.clone().unwrap_or_else(|| converter.hub.config_name.to_string());
        Self { members: [(key, converter)].into(), losses: Vec::new() }
    }
}

/// The converted agents, yet to be put together.
pub(super) struct ConvertedAgents<T> {
    /// By their new keys.
    pub(super) agents: Vec<(String, T)>,
    keys: IndexMap<String, String>,
    losses: LossGroups,
    notes: IndexSet<String>,
    used: HashSet<UsedOption>,
}

impl TeamConverter {
    /// Converts every agent. An error names the agents that have it, once for all of them.
    pub(super) fn each<T>(
        &self,
        rule: &KeyRule,
        convert: impl Fn(&Converter, TeamPosition<'_>) -> Result<Exported<T>, Error>,
    ) -> Result<ConvertedAgents<T>, Error> {
        let keys = rule.adapt(self.members.keys().map(String::as_str));
        let (mut agents, mut errors) = (Vec::new(), IndexMap::new());
        let mut losses = LossGroups::default();
        let (mut notes, mut used) = (IndexSet::new(), HashSet::new());
        for ((own_key, member), key) in self.members.iter().zip(keys.values()) {
            match convert(member, TeamPosition { key, keys: &keys }) {
                Ok(Exported { converted, used: its_options }) => {
                    for loss in converted.losses {
                        losses.add(Some(own_key), loss);
                    }
                    notes.extend(converted.notes);
                    used.extend(its_options);
                    agents.push((key.clone(), converted.value));
                }
                Err(error) => {
                    for problem in Report::from(error) {
                        let identity = (problem.code(), problem.message().to_owned());
                        errors
                            .entry(identity)
                            .or_insert((problem, IndexSet::new()))
                            .1
                            .insert(own_key.as_str());
                    }
                }
            }
        }
        let mut report = Report::default();
        for ((code, message), (problem, agents)) in errors {
            let others = if agents.len() > 1 {
                format!(" and {} more", agents.len() - 1)
            } else {
                String::new()
            };
            report.merge(
                problem
                    .reworded(code, format!("{}{others}: {message}", words::quote(agents[0])))
                    .into(),
            );
        }
        report.ensure_valid()?;

        for loss in &self.losses {
            losses.add(None, loss.clone());
        }
        let renamed: Vec<_> = keys.iter().filter(|(old, new)| old != new).collect();
        notes.extend(
            renamed
                .iter()
                .take(MAX_NOTED)
                .map(|(old, new)| format!("the agent {} has the key `{new}`", words::quote(old))),
        );
        if renamed.len() > MAX_NOTED {
            notes.insert(format!("{} more agents have new keys", renamed.len() - MAX_NOTED));
        }
        Ok(ConvertedAgents { agents, keys, losses, notes, used })
    }
}

impl<T> ConvertedAgents<T> {
    pub(super) fn finish<U>(
        self,
        value: U,
        files: IndexMap<String, String>,
        output: Output,
        options: &Options,
    ) -> ConvertedTeam<U> {
        let notes = self.notes.into_iter().chain(options.unused(&self.used)).collect();
        ConvertedTeam { value, keys: self.keys, losses: self.losses.finish(), notes, files, output }
    }
}
