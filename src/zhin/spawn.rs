//! The filter that Zhin's runtime puts on the tools of a sub-agent as it starts one.

use std::collections::HashSet;

use indexmap::IndexSet;

use super::Package;
use super::set::names;

pub(super) const MAIN_ONLY: [&str; 5] =
    ["discover", "install_skill", "spawn_task", "tool_search", "run_deferred_task"];

pub(crate) const LOAD_SKILL: &str = "load_skill";
const LOADERS: [&str; 2] = ["load_tool", LOAD_SKILL];

const STANDARD: [&str; 11] = [
    "read_file",
    "write_file",
    "edit_file",
    "list_dir",
    "glob",
    "grep",
    "bash",
    "web_search",
    "web_fetch",
    "generate_image",
    "knowledge_search",
];

/// Whether no sub-agent is ever given this tool.
pub(crate) fn is_main_only(tool: &str) -> bool {
    MAIN_ONLY.contains(&tool)
}

/// The tools of Zhin's own that this crate knows.
pub(super) fn built_in() -> impl Iterator<Item = &'static str> {
    STANDARD.into_iter().chain(LOADERS).chain(MAIN_ONLY)
}

pub(crate) fn is_built_in(tool: &str) -> bool {
    built_in().any(|name| name == tool)
}

/// What a host knows as it starts a sub-agent, for [`Package::spawn_tools`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Spawn {
    /// The names of all the host's tools.
    pub available: Vec<String>,
    /// The host's setting `subagentTools`: what a sub-agent may have beyond the standard tools.
    pub subagent_tools: Vec<String>,
    /// The tools that the call names, if any.
    pub requested: Vec<String>,
    /// The tools that the parent has loaded.
    pub parent_loaded: Vec<String>,
}

impl Spawn {
    /// A call that names no tools, on a host with these tools and default settings.
    pub fn new(available: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            available: available.into_iter().map(Into::into).collect(),
            subagent_tools: Vec::new(),
            requested: Vec::new(),
            parent_loaded: Vec::new(),
        }
    }
}

impl Package {
    /// The host's tools that Zhin's runtime hands to this agent as it starts it.
    ///
    /// The runtime keeps only its standard tools and those in the setting `subagentTools`, so a
    /// disclosed tool may still need that setting. It takes these steps:
    ///
    /// 1. Remove the five tools that only the main agent gets.
    /// 2. Keep `read_file`, `write_file`, `edit_file`, `list_dir`, `glob`, `grep`, `bash`,
    ///    `web_search`, `web_fetch`, `generate_image`, `knowledge_search`, `load_tool`,
    ///    `load_skill` and `subagentTools`. If the agent has a `tool_list`, keep only those that
    ///    are in it too.
    /// 3. Remove `disallowed_tools`.
    /// 4. If the call names tools, keep `load_tool`, `load_skill` and the named ones that the
    ///    parent has loaded.
    pub fn spawn_tools<'a>(&self, spawn: &'a Spawn) -> Vec<&'a str> {
        let set = |names: &'a [String]| names.iter().map(String::as_str).collect::<HashSet<_>>();
        let mut admitted = set(&spawn.subagent_tools);
        admitted.extend(STANDARD.into_iter().chain(LOADERS));
        let listed: Option<HashSet<String>> = self.tool_list().map(HashSet::from_iter);
        let disallowed: HashSet<_> = names(self.manifest().disallowed_tools.as_ref()).collect();

        let pool: IndexSet<&str> = (spawn.available.iter().map(String::as_str))
            .filter(|tool| !is_main_only(tool) && admitted.contains(tool))
            .filter(|tool| listed.as_ref().is_none_or(|listed| listed.contains(*tool)))
            .filter(|tool| !disallowed.contains(tool))
            .collect();
        if spawn.requested.is_empty() {
            return pool.into_iter().collect();
        }
        // If the call names tools, Zhin keeps only `load_tool`, `load_skill` and those of the named
        // tools that the parent has loaded.
        let loaded = set(&spawn.parent_loaded);
        let named = spawn.requested.iter().map(String::as_str).filter(|tool| loaded.contains(tool));
        let picked: IndexSet<_> = LOADERS.into_iter().chain(named).collect();
        picked.into_iter().filter(|tool| pool.contains(tool)).collect()
    }
}
