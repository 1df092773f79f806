//! Which agents and skills a message or a file calls for. How agents are matched is this crate's
//! convention.

use std::collections::HashSet;
use std::path::Path;

use aho_corasick::AhoCorasick;
use globset::{GlobSet, GlobSetBuilder};
use indexmap::IndexMap;
use serde::Serialize;

use super::activation::Activation;
use super::{Id, Text, Workspace, glob};
use crate::problem::{Code, Error, Problem};

/// A workspace's keywords and file patterns, compiled once to be matched many times.
///
/// A skill's `keywords` activate it only if it is private. Zhin looks for each anywhere in the
/// message, after NFKC normalisation and in lower case, and adds up the lengths of those that it
/// finds. Of an agent's skills, the one with the highest sum is activated, and a tie activates
/// none.
///
/// No code that matches an agent's `trigger_rules` was found in Zhin, so these are this crate's
/// convention:
///
/// - A keyword matches without regard to case or full-width forms, and not inside a longer word:
///   `fix` is not in `prefix`. Chinese and other scripts without spaces match anywhere.
/// - File patterns are the globs of the `globset` crate, and case counts. `*` stays within a
///   folder, `**` crosses folders, and `?` and `[a-z]` match one ASCII character. As in
///   `.gitignore`, a pattern with no `/` matches at any depth, and one that ends in `/` matches all
///   that is below.
///
/// A file pattern has at most 1,024 bytes and 32 braces.
///
/// ```rust
/// # let workspace = agent_definition::zhin::Workspace::discover(["tests/data/zhin/workspace"])?;
/// let triggers = workspace.triggers()?;
/// assert_eq!(triggers.for_message("请审查这个改动")[0].by, ["审查"]);
/// assert_eq!(triggers.for_file("src/read/mod.rs")[0].agent.as_deref(), Some("reviewer"));
/// assert!(triggers.for_message("a preview").is_empty());
/// # Ok::<(), agent_definition::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Triggers {
    /// Every agent, with nothing matched.
    owners: Vec<Triggered>,
    keywords: Vec<TriggerRule>,
    /// Each distinct keyword once, since many agents share some.
    finder: AhoCorasick,
    /// For each of the finder's patterns, its places in `keywords`.
    sharers: Vec<Vec<usize>>,
    patterns: Vec<TriggerRule>,
    globs: GlobSet,
    activation: Activation,
}

/// An agent or a skill that a message or a file calls for.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Triggered {
    /// The agent, or the owner of a private skill.
    pub agent: Option<Id>,
    /// The skill, or `None` if it is the agent that is called for.
    pub skill: Option<Id>,
    /// Its keywords or patterns that matched.
    pub by: Vec<String>,
}

#[derive(Clone, Debug)]
struct TriggerRule {
    owner: usize,
    text: String,
}

impl Workspace {
    /// Compiles the keywords of every agent and private skill, and the agents' file patterns. A pattern
    /// that is not a glob is left out; the [`report`](Self::report) warns of it.
    ///
    /// # Errors
    ///
    /// If there are too many to compile.
    pub fn triggers(&self) -> Result<Triggers, Error> {
        let (mut owners, mut keywords, mut patterns) = (Vec::new(), Vec::new(), Vec::new());
        let mut globs = GlobSetBuilder::new();
        for agent in self.agents() {
            let rule =
                |text: &Text| TriggerRule { owner: owners.len(), text: text.trimmed().to_owned() };
            let rules = &agent.manifest().trigger_rules;
            keywords.extend(rules.keywords().iter().map(rule));
            for pattern in rules.file_patterns() {
                if let Ok(glob) = glob::compile(pattern.trimmed()) {
                    globs.add(glob);
                    patterns.push(rule(pattern));
                }
            }
            owners.push(Triggered { agent: Some(agent.id().clone()), skill: None, by: Vec::new() });
        }

        let mut distinct: IndexMap<String, Vec<usize>> = IndexMap::new();
        for (index, rule) in keywords.iter().enumerate() {
            distinct.entry(fold(&rule.text)).or_default().push(index);
        }
        let too_many =
            |what| Problem::new(Code::TOO_LARGE, format!("there are too many {what} to compile"));
        let finder = AhoCorasick::new(distinct.keys()).map_err(|_| too_many("keywords"))?;
        let globs = globs.build().map_err(|_| too_many("file patterns"))?;
        let sharers = distinct.into_values().collect();
        let activation = Activation::new(self).map_err(|_| too_many("keywords"))?;
        Ok(Triggers { owners, keywords, finder, sharers, patterns, globs, activation })
    }
}

impl Triggers {
    /// The agents that have a keyword in `message`, then for each agent the private skill that Zhin
    /// would activate, if any.
    ///
    /// For an agent, case and full-width forms make no difference, and a keyword must not be part
    /// of a longer word (`fix` is not in `prefix`), except in scripts that put no spaces between
    /// words. For a skill, any part of the message counts: see [Triggers](super#triggers).
    pub fn for_message(&self, message: &str) -> Vec<Triggered> {
        let mut triggered = self.agents_for(message);
        for (agent, skill, by) in self.activation.for_message(message) {
            triggered.push(Triggered { agent: Some(agent), skill: Some(skill), by });
        }
        triggered
    }

    fn agents_for(&self, message: &str) -> Vec<Triggered> {
        let message = fold(message);
        let is_edge = |at: usize| {
            let (before, after) = message.split_at(at);
            !(before.ends_with(is_in_word) && after.starts_with(is_in_word))
        };
        let mut found = HashSet::new();
        for hit in self.finder.find_overlapping_iter(&message) {
            if is_edge(hit.start()) && is_edge(hit.end()) {
                found.insert(hit.pattern().as_usize());
            }
        }
        let rules = found.into_iter().flat_map(|pattern| &self.sharers[pattern]);
        self.gather(&self.keywords, rules.copied().collect())
    }

    /// The agents that have a pattern for `path`, which is relative to the project. The file need
    /// not exist, and `\` counts as `/`.
    pub fn for_file(&self, path: impl AsRef<Path>) -> Vec<Triggered> {
        let path = path.as_ref().to_string_lossy().replace('\\', "/");
        self.gather(&self.patterns, self.globs.matches(glob::without_root(&path)))
    }

    fn gather(&self, rules: &[TriggerRule], mut matched: Vec<usize>) -> Vec<Triggered> {
        matched.sort();
        let triggered = |run: &[usize]| Triggered {
            by: run.iter().map(|&index| rules[index].text.clone()).collect(),
            ..self.owners[rules[run[0]].owner].clone()
        };
        matched.chunk_by(|&a, &b| rules[a].owner == rules[b].owner).map(triggered).collect()
    }
}

/// Lower case by way of upper case, so that `ß` meets `SS` and `ς` meets `σ`.
fn fold(text: &str) -> String {
    let narrow = |c: char| match c {
        '！'..='～' => char::from_u32(u32::from(c) - 0xfee0).unwrap_or(c),
        c if c.is_whitespace() => ' ',
        c => c,
    };
    text.chars().map(narrow).flat_map(char::to_uppercase).flat_map(char::to_lowercase).collect()
}

/// A letter or digit of a script that parts its words with spaces: all that Unicode has before
/// Thai, and the extensions of Latin and Greek.
fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() && matches!(c, ..'\u{e00}' | '\u{1e00}'..'\u{2000}')
}
