//! Which tools the names on a skill's list stand for.

use std::collections::HashSet;

use super::{SkillFolder, Tool, spawn};

/// The tools around the skills of one agent, each by every name that a skill may call it.
pub(super) struct ToolsAround<'a> {
    public: &'a HashSet<String>,
    /// The agent's own, which only its private skills reach.
    agents: HashSet<String>,
    /// Those of all the skills, each of which reaches only its own.
    skills: HashSet<String>,
}

/// What loading a skill gives.
pub(super) struct Unlocks {
    /// For each of the skill's own tools, whether its list names it.
    pub(super) own: Vec<bool>,
    /// The names that are taken for tools of the host's.
    pub(super) of_host: Vec<String>,
    /// The names of private tools that are another's, or are not there.
    pub(super) out_of_reach: Vec<String>,
    /// Zhin offers no skill that lists tools and would unlock none.
    pub(super) is_offered: bool,
}

impl<'a> ToolsAround<'a> {
    /// `public` has [`all_names`] of the public tools.
    pub(super) fn new(
        public: &'a HashSet<String>,
        agents: &[Tool],
        skills: &[&SkillFolder],
    ) -> Self {
        Self {
            public,
            agents: all_names(agents),
            skills: all_names(skills.iter().flat_map(|skill| skill.tools())),
        }
    }

    pub(super) fn unlocked_by(&self, skill: &SkillFolder) -> Unlocks {
        let list = skill.tool_list().unwrap_or_default();
        let listed: HashSet<_> = list.iter().map(String::as_str).collect();
        let is_listed = |tool: &Tool| names(&tool.listed_name()).any(|it| listed.contains(it));
        let own = skill.tools().iter().map(is_listed).collect();

        let own_names = all_names(skill.tools());
        let (mut of_host, mut out_of_reach) = (Vec::new(), Vec::new());
        for name in &list {
            let is_agents = self.agents.contains(name);
            if own_names.contains(name)
                || self.public.contains(name)
                || (is_agents && skill.agent().is_some())
            {
                continue;
            }
            let is_anothers =
                (is_agents || self.skills.contains(name)) && !spawn::is_built_in(name);
            if is_anothers || is_private(name) {
                out_of_reach.push(name.clone());
            } else {
                of_host.push(name.clone());
            }
        }
        let is_offered = list.is_empty() || out_of_reach.len() < list.len();
        Unlocks { own, of_host, out_of_reach, is_offered }
    }
}

pub(super) fn is_private(name: &str) -> bool {
    ["agent__", "skill__", "agent/", "skill/"].iter().any(|prefix| name.starts_with(prefix))
}

pub(super) fn all_names<'a>(tools: impl IntoIterator<Item = &'a Tool>) -> HashSet<String> {
    let mut all = HashSet::new();
    for tool in tools {
        all.extend(names(&tool.listed_name()).map(str::to_owned));
    }
    all
}

/// A tool answers to its name in lists, and to whatever follows a `__` in that.
fn names(listed: &str) -> impl Iterator<Item = &str> {
    let starts =
        (0..listed.len()).filter(|&at| at == 0 || listed.as_bytes()[..at].ends_with(b"__"));
    starts.map(|at| &listed[at..])
}
