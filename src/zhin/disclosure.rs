//! What an agent can use, given the skills that are active.

use std::collections::{HashMap, HashSet};
use std::fmt;

use serde::Serialize;

use super::set::names;
use super::unlock::{ToolsAround, Unlocks, all_names, is_private};
use super::{Budget, Id, Manifest, Package, Set, SkillFolder, Tool, Workspace, spawn};
use crate::problem::{Code, Context, Error, Problem, words};
use crate::secret::masked_debug;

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
    /// Its skill is not loaded. To be marked `always` is not enough.
    SkillInactive,
    /// A list names a private tool that is another's, or does not exist.
    OutOfReach,
    /// Its skill is loaded, but does not have it on its list.
    NotUnlocked,
}

/// An agent as it would start: its prompt, its budget and what it sees.
#[derive(Clone, PartialEq, Eq, Serialize)]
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

masked_debug!(Resolved { id, prompt, budget, disclosure });

impl Workspace {
    /// What `agent` sees while the skills named in `active` are loaded. `None` is the main agent,
    /// which has no manifest. A private skill goes by its id or its listed name.
    ///
    /// It lists what it withholds, each with its cause. These rules are from Zhin's runtime:
    ///
    /// - No sub-agent gets `discover`, `install_skill`, `spawn_task`, `tool_search` or
    ///   `run_deferred_task`.
    /// - `disallowed_tools` removes tools by their exact name in lists.
    /// - A skill unlocks only the tools on its `tool_list`, by their whole name or by what follows
    ///   a `__` in it. It reaches its own tools, the public ones and, if it is private, its
    ///   agent's.
    /// - A skill that lists tools and can unlock none of them is not offered.
    /// - A name that two skills share loads neither. The private one still goes by its name in
    ///   lists.
    /// - A skill marked `always` is active, but unlocks no tool until it is loaded.
    ///
    /// The rest is this crate's convention:
    ///
    /// - A manifest's `tools`, unless empty, limits the public tools, also those that a skill
    ///   names. Its `skills` limits the public skills. Neither hides what is private to the agent
    ///   or an active skill.
    /// - In its owner's `tools`, a private tool may go by its folder's name. No list reaches
    ///   another's.
    /// - A listed name that no folder in the agent's sight has, such as `bash`, is taken for a
    ///   public tool of the host's. The host's tools do not appear otherwise.
    /// - `platforms`, `scopes` and `permissions` depend on the conversation, and are left to the
    ///   host.
    ///
    /// # Errors
    ///
    /// Every name in `active` that is not a skill that the agent sees, or is that of two.
    pub fn disclose(&self, agent: Option<&Package>, active: &[&str]) -> Result<Disclosure, Error> {
        let manifest = agent.map(Package::manifest);
        let skill_limit = limit(manifest.and_then(|manifest| manifest.skills.as_ref()));
        let is_listed =
            |s: &&SkillFolder| skill_limit.as_ref().is_none_or(|l| l.contains(&**s.id()));
        let private_skills = agent.into_iter().flat_map(Package::skills);
        let skills: Vec<_> = private_skills.chain(self.skills().iter().filter(is_listed)).collect();
        let own = agent.map_or(&[][..], Package::tools);
        let public = all_names(self.tools());
        let surroundings = ToolsAround::new(&public, own, &skills);
        let state = |folder| SkillState {
            folder,
            unlocks: surroundings.unlocked_by(folder),
            is_loaded: false,
        };
        let mut skills: Vec<_> = skills.into_iter().map(state).collect();
        mark_loaded(&mut skills, active)?;

        let mut sorter = Sorter::new(manifest);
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
        for skill in &skills {
            for (tool, &is_named) in skill.folder.tools().iter().zip(&skill.unlocks.own) {
                let verdict = if !skill.is_loaded {
                    Err(WithheldReason::SkillInactive)
                } else if is_named {
                    Ok(VisibleReason::Skill(skill.folder.listed_name()))
                } else {
                    Err(WithheldReason::NotUnlocked)
                };
                sorter.sort(tool.listed_name(), verdict);
            }
        }
        // The first verdict on a name stands. These names come last, so that a list which names
        // another's private tool cannot withhold that tool from its owner.
        for skill in skills.iter().filter(|skill| skill.is_loaded) {
            for name in &skill.unlocks.of_host {
                sorter.sort_public(name, VisibleReason::Skill(skill.folder.listed_name()));
            }
            for name in &skill.unlocks.out_of_reach {
                sorter.sort(name.clone(), Err(WithheldReason::OutOfReach));
            }
        }
        for name in declared.into_iter().filter(|name| is_private(name)) {
            sorter.sort(name.to_owned(), Err(WithheldReason::OutOfReach));
        }

        let mut disclosure = sorter.disclosure;
        for SkillState { folder, is_loaded, .. } in skills.iter().filter(|it| it.unlocks.is_offered)
        {
            let reason = match folder.agent() {
                Some(_) => VisibleReason::Private,
                None => VisibleReason::Public,
            };
            if *is_loaded || folder.skill().always() {
                disclosure.active_skills.push(folder.listed_name());
            }
            disclosure.skills.push(Visible { name: folder.listed_name(), reason });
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

/// A skill that an agent's lists let it have.
struct SkillState<'a> {
    folder: &'a SkillFolder,
    unlocks: Unlocks,
    is_loaded: bool,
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
        if !self.sorted.insert(name.clone()) {
            return;
        }
        let verdict = if self.is_sub_agent && spawn::is_main_only(&name) {
            Err(WithheldReason::MainAgentOnly)
        } else if self.disallowed.contains(name.as_str()) {
            Err(WithheldReason::Disallowed)
        } else {
            verdict
        };
        match verdict {
            Ok(reason) => self.disclosure.tools.push(Visible { name, reason }),
            Err(cause) => self.disclosure.withheld_tools.push(Withheld { name, cause }),
        }
    }

    fn sort_public(&mut self, name: &str, reason: VisibleReason) {
        let is_listed = self.limit.as_ref().is_none_or(|limit| limit.contains(name));
        self.sort(
            name.to_owned(),
            if is_listed { Ok(reason) } else { Err(WithheldReason::NotListed) },
        );
    }
}

/// The names that a manifest's list limits an agent to. Zhin takes an empty list for no limit.
fn limit(list: Option<&Set>) -> Option<HashSet<&str>> {
    let list = list?;
    if list.is_empty() { None } else { Some(list.trimmed().collect()) }
}

/// The names in an owner's list that are not the folders of its own tools.
fn other_than<'a>(
    own: &'a [Tool],
    listed: impl Iterator<Item = &'a str>,
) -> impl Iterator<Item = &'a str> {
    let own: HashSet<_> = own.iter().map(|tool| tool.name().as_str()).collect();
    listed.filter(move |name| !own.contains(name))
}

/// Marks the skills that `names` stand for.
fn mark_loaded(skills: &mut [SkillState<'_>], names: &[&str]) -> Result<(), Error> {
    let mut by_name: HashMap<String, Vec<usize>> = HashMap::new();
    for (index, skill) in skills.iter().enumerate().filter(|(_, it)| it.unlocks.is_offered) {
        by_name.entry(skill.folder.id().to_string()).or_default().push(index);
        if skill.folder.agent().is_some() {
            by_name.entry(skill.folder.listed_name()).or_default().push(index);
        }
    }
    let mut cx = Context::default();
    for name in names {
        match by_name.get(*name).map_or(&[][..], Vec::as_slice) {
            [] => cx.error(|| unseen_skill(name, skills)),
            [only] => skills[*only].is_loaded = true,
            [private, ..] => cx.error(|| {
                let message =
                    format!("two skills are named {}, so Zhin loads neither", words::quote(name));
                let private = words::quote(&skills[*private].folder.listed_name());
                Problem::new(Code::CONFLICT, message)
                    .with_help(format!("write {private} for the private one, or rename one"))
            }),
        }
    }
    cx.into_result(Some(()))
}

fn unseen_skill(name: &str, skills: &[SkillState<'_>]) -> Problem {
    let mut folders = skills.iter().map(|skill| skill.folder);
    let help = if folders.any(|folder| folder.id() == name || folder.listed_name() == name) {
        Some("Zhin does not offer it, as it can unlock none of the tools on its list".to_owned())
    } else {
        words::did_you_mean(name, skills.iter().map(|skill| skill.folder.id().as_str()))
    };
    let message = format!("the agent sees no skill {}", words::quote(name));
    Problem::new(Code::UNKNOWN_REFERENCE, message).with_optional_help(help)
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
            Self::SkillInactive => "its skill is not loaded",
            Self::OutOfReach => "private to another, or not there",
            Self::NotUnlocked => "not in its skill's tools",
        })
    }
}
