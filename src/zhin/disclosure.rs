//! What an agent can use, given the skills that are active.

use std::collections::{HashMap, HashSet};
use std::fmt;

use serde::Serialize;

use super::set::names;
use super::{Budget, Id, Manifest, Package, Set, SkillFolder, Tool, Workspace, spawn};
use crate::problem::{Code, Context, Error, Problem, words};

/// The tools and skills that an agent sees.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Disclosure {
    /// The tools that it sees: its own, then the public ones, then those of each active skill.
    pub tools: Vec<Visible>,
    /// The skills that it may load: its own, then the public ones.
    pub skills: Vec<Visible>,
    /// The names of the skills that are active, with those marked `always`.
    pub active_skills: Vec<String>,
    /// The tools that it might be expected to see, and does not.
    pub withheld_tools: Vec<Withheld>,
}

/// A tool or a skill that an agent sees.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Visible {
    /// Its name as lists have it, such as `agent__ops__deploy`.
    pub name: String,
    /// Why it is seen. It serializes as the keys `reason` and, for a skill's tool, `skill`.
    #[serde(flatten)]
    pub reason: VisibleReason,
}

/// Why an agent sees a tool or a skill.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(tag = "reason", content = "skill", rename_all = "camelCase")]
#[non_exhaustive]
pub enum VisibleReason {
    /// It belongs to no agent or skill.
    Public,
    /// It is in the agent's own folder.
    Private,
    /// The active skill of this name unlocks it.
    Skill(String),
}

/// A tool that an agent does not see.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Withheld {
    /// Its name as lists have it.
    pub name: String,
    /// Why it is not seen.
    pub cause: WithheldReason,
}

/// Why an agent does not see a tool.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum WithheldReason {
    /// No sub-agent is ever given it.
    MainAgentOnly,
    /// It is in `disallowed_tools`.
    Disallowed,
    /// The manifest lists `tools`, and not this one.
    NotListed,
    /// Its skill is not active.
    SkillInactive,
    /// A list names a private tool that is another's, or does not exist.
    OutOfReach,
}

/// An agent as it would start: its prompt, its budget and what it sees.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Resolved {
    /// The agent's id.
    pub id: Id,
    /// As [`Package::prompt`].
    pub prompt: String,
    /// As [`Manifest::budget`].
    pub budget: Budget,
    /// As [`Workspace::disclose`]. Its keys serialize beside the others.
    #[serde(flatten)]
    pub disclosure: Disclosure,
}

impl Workspace {
    /// What `agent` sees while the skills named in `active` are loaded. `None` is the main agent,
    /// which has no manifest. A private skill goes by its id or its listed name.
    ///
    /// # Errors
    ///
    /// Every name in `active` that is not a skill that the agent sees.
    pub fn disclose(&self, agent: Option<&Package>, active: &[&str]) -> Result<Disclosure, Error> {
        let manifest = agent.map(Package::manifest);
        let skill_limit = limit(manifest.and_then(|manifest| manifest.skills.as_ref()));
        let is_listed =
            |s: &&SkillFolder| skill_limit.as_ref().is_none_or(|l| l.contains(&**s.id()));
        let private_skills = agent.into_iter().flat_map(Package::skills);
        let skills: Vec<_> = private_skills.chain(self.skills().iter().filter(is_listed)).collect();
        let is_active = activate(&skills, active)?;
        let with_state = || skills.iter().zip(is_active.iter().copied());

        let mut sorter = Sorter::new(manifest);
        let own = agent.map_or(&[][..], Package::tools);
        for tool in own {
            sorter.sort(tool.listed_name(), Ok(VisibleReason::Private));
        }
        for tool in self.tools() {
            sorter.sort_public(tool.name(), VisibleReason::Public);
        }
        let declared = names(manifest.and_then(|manifest| manifest.tools.as_ref()));
        let declared: Vec<_> = other_than(own, declared).collect();
        for name in declared.iter().filter(|name| !is_private(name)) {
            sorter.sort_public(name, VisibleReason::Public);
        }
        for (skill, is_active) in with_state() {
            let reason = VisibleReason::Skill(skill.listed_name());
            for tool in skill.tools() {
                let verdict =
                    is_active.then(|| reason.clone()).ok_or(WithheldReason::SkillInactive);
                sorter.sort(tool.listed_name(), verdict);
            }
        }
        // Last, so that naming a private tool never decides for its owner.
        for (skill, _) in with_state().filter(|(_, is_active)| *is_active) {
            for name in other_than(skill.tools(), skill.skill().tools()) {
                sorter.sort_named(name, VisibleReason::Skill(skill.listed_name()));
            }
        }
        for name in declared {
            sorter.sort_named(name, VisibleReason::Public);
        }

        let mut disclosure = sorter.disclosure;
        for (skill, is_active) in with_state() {
            let reason = if skill.agent().is_some() {
                VisibleReason::Private
            } else {
                VisibleReason::Public
            };
            disclosure.active_skills.extend(is_active.then(|| skill.listed_name()));
            disclosure.skills.push(Visible { name: skill.listed_name(), reason });
        }
        Ok(disclosure)
    }

    /// The prompt, the budget and the disclosure of `agent`, while the skills in `active` are
    /// loaded.
    ///
    /// # Errors
    ///
    /// As [`disclose`](Self::disclose).
    pub fn resolve(&self, agent: &Package, active: &[&str]) -> Result<Resolved, Error> {
        Ok(Resolved {
            id: agent.id().clone(),
            prompt: agent.prompt(),
            budget: agent.manifest().budget(),
            disclosure: self.disclose(Some(agent), active)?,
        })
    }
}

impl Package {
    /// As [`Workspace::resolve`], for a package on its own.
    ///
    /// # Errors
    ///
    /// Every name in `active` that is not one of its private skills.
    pub fn resolve(&self, active: &[&str]) -> Result<Resolved, Error> {
        Workspace::default().resolve(self, active)
    }
}

/// Sorts tools into the seen and the withheld. The first verdict on a name stands.
struct Sorter<'a> {
    is_sub_agent: bool,
    limit: Option<HashSet<&'a str>>,
    disallowed: HashSet<&'a str>,
    sorted: HashSet<String>,
    disclosure: Disclosure,
}

impl<'a> Sorter<'a> {
    fn new(manifest: Option<&'a Manifest>) -> Self {
        Self {
            is_sub_agent: manifest.is_some(),
            limit: limit(manifest.and_then(|manifest| manifest.tools.as_ref())),
            disallowed: names(manifest.and_then(|m| m.disallowed_tools.as_ref())).collect(),
            sorted: HashSet::new(),
            disclosure: Disclosure::default(),
        }
    }

    fn sort(&mut self, name: String, verdict: Result<VisibleReason, WithheldReason>) {
        let verdict = match name.as_str() {
            _ if !self.sorted.insert(name.clone()) => return,
            name if self.is_sub_agent && spawn::is_main_only(name) => {
                Err(WithheldReason::MainAgentOnly)
            }
            name if self.disallowed.contains(name) => Err(WithheldReason::Disallowed),
            _ => verdict,
        };
        match verdict {
            Ok(reason) => self.disclosure.tools.push(Visible { name, reason }),
            Err(cause) => self.disclosure.withheld_tools.push(Withheld { name, cause }),
        }
    }

    fn sort_public(&mut self, name: &str, reason: VisibleReason) {
        let is_listed = self.limit.as_ref().is_none_or(|limit| limit.contains(name));
        self.sort(name.to_owned(), is_listed.then_some(reason).ok_or(WithheldReason::NotListed));
    }

    /// A name from a list, which may be that of a tool of the host's.
    fn sort_named(&mut self, name: &str, reason: VisibleReason) {
        if is_private(name) {
            self.sort(name.to_owned(), Err(WithheldReason::OutOfReach));
        } else {
            self.sort_public(name, reason);
        }
    }
}

/// The names that a manifest's list limits an agent to, if it sets a limit.
fn limit(list: Option<&Set>) -> Option<HashSet<&str>> {
    list.filter(|list| !list.is_empty()).map(|list| list.trimmed().collect())
}

fn is_private(name: &str) -> bool {
    ["agent__", "skill__", "agent/", "skill/"].iter().any(|prefix| name.starts_with(prefix))
}

/// The names in an owner's list that are not the folders of its own tools.
fn other_than<'a>(
    own: &'a [Tool],
    listed: impl Iterator<Item = &'a str>,
) -> impl Iterator<Item = &'a str> {
    let own: HashSet<_> = own.iter().map(|tool| tool.name().as_str()).collect();
    listed.filter(move |name| !own.contains(name))
}

/// Whether each of `skills` is active. A bare id means the first skill that has it.
fn activate(skills: &[&SkillFolder], active: &[&str]) -> Result<Vec<bool>, Error> {
    let mut by_name = HashMap::new();
    for (index, skill) in skills.iter().enumerate() {
        by_name.entry(skill.id().to_string()).or_insert(index);
        by_name.entry(skill.listed_name()).or_insert(index);
    }
    let mut is_active: Vec<_> = skills.iter().map(|skill| skill.skill().always()).collect();
    let mut cx = Context::default();
    for name in active {
        match by_name.get(*name) {
            Some(&index) => is_active[index] = true,
            None => cx.error(|| {
                let message = format!("the agent sees no skill {}", words::quote(name));
                let help =
                    words::did_you_mean(name, skills.iter().map(|skill| skill.id().as_str()));
                Problem::new(Code::UNKNOWN_REFERENCE, message).with_optional_help(help)
            }),
        }
    }
    cx.into_result(Some(is_active))
}

impl fmt::Display for VisibleReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Public => f.write_str("public"),
            Self::Private => f.write_str("private to the agent"),
            Self::Skill(skill) => write!(f, "unlocked by the skill {skill}"),
        }
    }
}

impl fmt::Display for WithheldReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::MainAgentOnly => "never given to a sub-agent",
            Self::Disallowed => "in disallowed_tools",
            Self::NotListed => "not in the agent's tools",
            Self::SkillInactive => "its skill is not active",
            Self::OutOfReach => "private to another, or not there",
        })
    }
}
