//! The names of tools and models, on their way to a target.

use std::collections::HashSet;

use indexmap::{IndexMap, IndexSet};

use super::equivalents::jobs;
use super::export::Export;
use super::ledger::at;
use super::options::UsedOption;
use super::target::{TARGET, Target};
use crate::access::Part;
use crate::definition::mcp::UntypedServers;
use crate::problem::words;
use crate::value::Tree;

/// A name that no list has. An agent that is allowed it is allowed any name.
pub(super) const UNLISTED_NAME: &str = "\0any";

/// How many unknown names a note has.
const MAX_NOTED: usize = 20;

/// What a target makes of a tool's name.
pub(super) struct Vocabulary {
    /// Why it cannot have the name, if it cannot.
    pub(super) refuse: fn(&str) -> Option<&'static str>,
    pub(super) knows: fn(&str) -> bool,
    /// Whether the name would give a tool of the MCP server of this name.
    pub(super) selects: fn(&str, &str) -> bool,
}

impl<'a> Export<'a> {
    /// The source's model, as the options map it.
    pub(super) fn model(&mut self) -> Option<&'a str> {
        let own = self.agent.model_name.as_deref()?;
        let Some(mapped) = self.options.models.get(own) else { return Some(own) };
        self.used.insert(UsedOption::Model(own.to_owned()));
        Some(mapped)
    }

    /// The tool list in the target's names, less repeats, what the source denies, and what the
    /// target cannot have.
    pub(super) fn tools(&mut self, vocabulary: &Vocabulary) -> Option<Vec<String>> {
        let tools = self.agent.enabled_tools.value()?;
        self.ledger.carried(at!("enabledTools"));
        let denied_jobs: HashSet<_> = self.source.denied_tools().flat_map(jobs).collect();
        let working = tools.iter().filter(|tool| self.works_in_source(tool));
        let listed_jobs: HashSet<_> = working.flat_map(|tool| jobs(tool)).collect();
        let servers = UntypedServers::of(self.agent).unwrap_or_default().servers;
        let (mut kept, mut seen) = (IndexSet::new(), HashSet::new());
        for (index, tool) in tools.iter().enumerate() {
            let at = at!("enabledTools", index);
            if !seen.insert(tool) {
                self.ledger.dropped(at, "it is listed twice");
                continue;
            }
            if self.would_come_alive(tool, vocabulary, &servers) {
                self.ledger.dropped(
                    at,
                    format!("the source's platform has no tool of this name, and {TARGET} would"),
                );
                continue;
            }
            for name in self.renamed(tool, &listed_jobs) {
                let is_denied = self.source.allows(Part::Tools, tool) == Some(false)
                    || jobs(&name).any(|job| denied_jobs.contains(&job));
                match (vocabulary.refuse)(&name) {
                    _ if is_denied => {
                        self.ledger.dropped(at.clone(), "the source's other settings deny it")
                    }
                    Some(reason) => self.ledger.dropped(at.clone(), reason),
                    None => {
                        self.names.push((Part::Tools, tool.clone(), name.clone()));
                        kept.insert(name);
                    }
                }
            }
        }
        self.note_unknown(
            kept.iter().filter(|name| !(vocabulary.knows)(name)).collect(),
            &listed_jobs,
        );
        Some(kept.into_iter().collect())
    }

    /// A definition's contract names no tools, so each name that it lists is taken to be one.
    fn works_in_source(&self, tool: &str) -> bool {
        self.converter.import.as_ref().is_none_or(|import| (import.has_tool)(tool))
    }

    /// Whether a name that gives the source nothing, such as `bash` in Claude Code, would give a tool.
    fn would_come_alive(
        &self,
        tool: &str,
        vocabulary: &Vocabulary,
        servers: &IndexMap<String, Tree>,
    ) -> bool {
        if self.options.tools.contains_key(tool) {
            return false;
        }
        if self.source.format != self.target.format()
            && servers.keys().any(|server| (vocabulary.selects)(tool, server))
        {
            return true;
        }
        if self.works_in_source(tool) {
            return false;
        }
        // A definition's names go into a harness as they are, and those of tools that only read come back.
        if self.source.format == "harness"
            && self.target == Target::Definition
            && ["Read", "Glob", "Grep"].contains(&tool)
        {
            return false;
        }
        let is_mapped = self.options.maps_tools && self.target.equivalents(tool).next().is_some();
        let is_targets_own = match self.target {
            // A further conversion takes each name in a definition for a tool.
            Target::Definition => is_tool_somewhere(tool),
            _ => (vocabulary.knows)(tool),
        };
        is_mapped || is_targets_own
    }

    /// Whether the source may load skills that it does not name.
    pub(super) fn may_load_any_skill(&self) -> bool {
        // A subagent's `skills` are only preloaded. With this tool it may load any other.
        if self.source.format == "claude" {
            return self.source.allows(Part::Tools, "Skill") != Some(false);
        }
        self.source.allows(Part::Skills, UNLISTED_NAME) == Some(true)
    }

    /// A tool that does several jobs is given only to an agent that had them all.
    fn counterparts(&self, tool: &str, listed_jobs: &HashSet<usize>) -> Vec<&'static str> {
        let all = self.target.equivalents(tool);
        all.filter(|name| jobs(name).all(|job| listed_jobs.contains(&job))).collect()
    }

    fn renamed(&mut self, tool: &str, listed_jobs: &HashSet<usize>) -> Vec<String> {
        if let Some(own) = self.options.tools.get(tool) {
            self.used.insert(UsedOption::Tool(tool.to_owned()));
            return vec![own.clone()];
        }
        let names = self.counterparts(tool, listed_jobs);
        if !self.options.maps_tools || names.is_empty() || names == [tool] {
            return vec![tool.to_owned()];
        }
        self.used.insert(UsedOption::Named("map_tools"));
        self.note(format!(
            "the tool {} is written as `{}`, by this crate's convention",
            words::key(tool),
            names.join("`, `")
        ));
        names.into_iter().map(str::to_owned).collect()
    }

    fn note_unknown(&mut self, names: Vec<&String>, listed_jobs: &HashSet<usize>) {
        let mut others = Vec::new();
        for name in names {
            match self.counterparts(name, listed_jobs).first() {
                Some(known) if !self.options.maps_tools => self.note(format!(
                    "the tool {} is unknown to {TARGET}; the option `map_tools` (`--map-tools`) \
                     may make it `{known}`",
                    words::key(name)
                )),
                _ => others.push(name),
            }
        }
        let named: Vec<_> = others.iter().take(MAX_NOTED).map(|name| words::key(name)).collect();
        let named = named.join(", ");
        let subject = match others.len() {
            0 => return,
            1 => format!("the tool {named} is"),
            2..=MAX_NOTED => format!("the tools {named} are"),
            all => format!("the tools {named} and {} more are", all - MAX_NOTED),
        };
        self.note(format!(
            "{subject} unknown to {TARGET}, unless something else supplies that name"
        ));
    }

    /// What a target that has no list of tools must deny. A denial is always put into the
    /// target's names, as under another name it would deny nothing.
    pub(super) fn denials(&mut self) -> Vec<String> {
        let mut denials = IndexSet::new();
        for denied in self.source.denied_tools() {
            denials.extend(refusals(self.target, self.options, denied).unwrap_or_default());
            if self.source.format != self.target.format() {
                denials.extend(self.target.other_ways(denied).map(str::to_owned));
            }
            if self.options.tools.contains_key(denied) {
                self.used.insert(UsedOption::Tool(denied.to_owned()));
            }
        }
        if !denials.is_empty() {
            self.note(format!("the tools that the source denies are denied to {TARGET} too; one whose name there we do not know keeps its own, and may deny nothing"));
        }
        denials.into_iter().collect()
    }
}

fn is_tool_somewhere(name: &str) -> bool {
    #[cfg(feature = "openclaw")]
    if super::openclaw::has_tool(name) {
        return true;
    }
    jobs(name).next().is_some()
}

/// [`Target::refusals`], with the caller's own name for the tool.
pub(super) fn refusals(
    target: Target,
    options: &super::Options,
    denied: &str,
) -> Option<Vec<String>> {
    let Some(mapped) = options.tools.get(denied) else { return target.refusals(denied) };
    let mut names = target.refusals(denied).unwrap_or_default();
    names.extend(target.refusals(mapped)?);
    Some(names)
}
