//! The private skill that Zhin activates for a message, by its keywords.

use std::collections::HashSet;

use aho_corasick::{AhoCorasick, BuildError};
use icu_normalizer::ComposingNormalizerBorrowed;
use indexmap::{IndexMap, IndexSet};

use super::unlock::{ToolsAround, all_names};
use super::{Id, Workspace};
use crate::value::js;

#[derive(Clone, Debug)]
pub(super) struct Activation {
    /// Each skill's agent and id, those of one agent side by side.
    skills: Vec<(Id, Id)>,
    /// In the order of their skills.
    keywords: Vec<Keyword>,
    finder: AhoCorasick,
    /// For each of the finder's patterns, its places in `keywords`.
    sharers: Vec<Vec<usize>>,
}

#[derive(Clone, Debug)]
struct Keyword {
    skill: usize,
    text: String,
    /// Its characters, once it is normalised.
    score: usize,
}

impl Activation {
    pub(super) fn new(workspace: &Workspace) -> Result<Self, BuildError> {
        let (mut skills, mut keywords) = (Vec::new(), Vec::new());
        let mut patterns: IndexMap<String, Vec<usize>> = IndexMap::new();
        let public = all_names(workspace.tools());
        for agent in workspace.agents() {
            let folders: Vec<_> = agent.skills().iter().collect();
            let surroundings = ToolsAround::new(&public, agent.tools(), &folders);
            for folder in folders.iter().filter(|it| surroundings.unlocked_by(it).is_offered) {
                for text in folder.skill().keywords().collect::<IndexSet<_>>() {
                    let pattern = normalise(text);
                    let score = pattern.chars().count();
                    patterns.entry(pattern).or_default().push(keywords.len());
                    keywords.push(Keyword { skill: skills.len(), text: text.to_owned(), score });
                }
                skills.push((agent.id().clone(), folder.id().clone()));
            }
        }
        let finder = AhoCorasick::new(patterns.keys())?;
        Ok(Self { skills, keywords, finder, sharers: patterns.into_values().collect() })
    }

    /// For each agent, the skill whose keywords in `message` are the longest in all, with those
    /// keywords. A tie gives none.
    pub(super) fn for_message(&self, message: &str) -> Vec<(Id, Id, Vec<String>)> {
        let message = normalise(message);
        let hits = self.finder.find_overlapping_iter(&message);
        let patterns: HashSet<_> = hits.map(|hit| hit.pattern().as_usize()).collect();
        let mut places = Vec::new();
        for pattern in patterns {
            places.extend_from_slice(&self.sharers[pattern]);
        }
        places.sort();
        places.dedup();
        let found: Vec<_> = places.into_iter().map(|place| &self.keywords[place]).collect();

        let score = |keywords: &[&Keyword]| keywords.iter().map(|it| it.score).sum::<usize>();
        let mut activated = Vec::new();
        for of_agent in found.chunk_by(|a, b| self.skills[a.skill].0 == self.skills[b.skill].0) {
            let by_skill = || of_agent.chunk_by(|a, b| a.skill == b.skill);
            let best = by_skill().map(score).max();
            let winners: Vec<_> = by_skill().filter(|it| Some(score(it)) == best).collect();
            if let [winner] = winners[..] {
                let (agent, skill) = self.skills[winner[0].skill].clone();
                activated.push((agent, skill, winner.iter().map(|it| it.text.clone()).collect()));
            }
        }
        activated
    }
}

fn normalise(text: &str) -> String {
    let lower = ComposingNormalizerBorrowed::new_nfkc().normalize(text).to_lowercase();
    js::trim(&lower).to_owned()
}
