//! Tool names, as a release reads them.

use crate::access::matches;
use crate::openclaw::{Profile, Release};
use crate::value::js;

impl Release {
    /// The tools of a group, such as `group:fs`, if the release has it.
    pub fn group_tools(self, group: &str) -> Option<&'static [&'static str]> {
        let mut groups = self.catalog().groups.iter();
        groups.find(|(name, _)| name.eq_ignore_ascii_case(js::trim(group))).map(|(_, tools)| *tools)
    }

    /// The tools of a profile. `*` stands for all, and `bundle-mcp` for those of MCP servers.
    pub fn profile_tools(self, profile: Profile) -> &'static [&'static str] {
        match profile {
            Profile::Minimal => self.catalog().minimal,
            Profile::Coding => self.catalog().coding,
            Profile::Messaging => self.catalog().messaging,
            Profile::Full => &["*"],
        }
    }

    /// A tool's name as policies compare it: trimmed, in lower case, and no alias such as `bash`.
    pub fn tool_name(self, name: &str) -> String {
        let name = js::trim(name).to_lowercase();
        let alias = self.catalog().aliases.iter().find(|(alias, _)| *alias == name);
        alias.map_or(name, |(_, tool)| (*tool).to_owned())
    }

    /// The groups, and then the tools in them.
    pub(crate) fn listed_names(self) -> Vec<&'static str> {
        let groups = self.catalog().groups;
        let (mut names, mut tools) = (Vec::new(), Vec::new());
        for (name, members) in groups {
            names.push(*name);
            tools.extend_from_slice(members);
        }
        tools.sort();
        tools.dedup();
        names.append(&mut tools);
        names
    }

    /// Each name that only another release has for a tool, with this release's name.
    pub(crate) fn other_names(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.catalog().other_names.iter().copied()
    }

    pub(crate) fn is_core_tool(self, name: &str) -> bool {
        self.catalog().groups.iter().any(|(_, tools)| tools.contains(&name))
    }

    /// Whether one entry of a list names `tool`, by itself, its group or a pattern.
    pub(crate) fn entry_covers(self, entry: &str, tool: &str) -> bool {
        self.expand(entry).iter().any(|pattern| matches(pattern, tool))
    }

    /// The names and patterns that one entry of a list stands for, less those of plugins.
    pub(super) fn expand_groups(self, entry: &str) -> Vec<String> {
        if let Some(tools) = self.group_tools(entry) {
            return tools.iter().map(|&tool| tool.to_owned()).collect();
        }
        let name = self.tool_name(entry);
        if name.is_empty() { Vec::new() } else { vec![name] }
    }

    /// [`Self::expand_groups`], with the tools that took over from those of earlier releases.
    pub(crate) fn expand(self, entry: &str) -> Vec<String> {
        let names = self.expand_groups(entry);
        match self.catalog().successors.iter().find(|(former, _)| names == [*former]) {
            Some((_, tools)) => tools.iter().map(|&tool| tool.to_owned()).collect(),
            None => names,
        }
    }
}
