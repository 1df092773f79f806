use std::collections::HashSet;
use std::path::{Path, PathBuf};

use indexmap::IndexSet;

use super::scan::{self, FolderEntry, Scan};
use super::{Id, ToolName};
use crate::fs::FileKind;
use crate::problem::{Code, Problem, words};

const MODULES: [&str; 4] = ["index.ts", "index.js", "index.mjs", "index.cjs"];

/// A tool's folder. Only its name and place are known, as its code is never read or run.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tool {
    name: ToolName,
    agent: Option<Id>,
    skill: Option<Id>,
    module: PathBuf,
}

impl Tool {
    /// The name of its folder.
    pub fn name(&self) -> &ToolName {
        &self.name
    }

    /// The agent that it is private to, if any.
    pub fn agent(&self) -> Option<&Id> {
        self.agent.as_ref()
    }

    /// The skill that unlocks it, if any.
    pub fn skill(&self) -> Option<&Id> {
        self.skill.as_ref()
    }

    /// The file that Zhin imports.
    pub fn module(&self) -> &Path {
        &self.module
    }

    /// Its name in its plugin: `T`, `agent/A/T`, `skill/S/T` or `agent/A/skill/S/T`.
    pub fn local_name(&self) -> String {
        self.join("/")
    }

    /// Its name in lists of tools: `T`, `agent__A__T`, `skill__S__T` or `agent__A__skill__S__T`.
    pub fn listed_name(&self) -> String {
        self.join("__")
    }

    fn join(&self, separator: &str) -> String {
        let agent = self.agent.iter().flat_map(|id| ["agent", id]);
        let skill = self.skill.iter().flat_map(|id| ["skill", id]);
        agent.chain(skill).chain([self.name.as_str()]).collect::<Vec<_>>().join(separator)
    }

    /// Zhin loads a tool whose name has a `_`, but the separate scan that adds private tools to
    /// their owner's list passes over such a name.
    fn lists_itself(&self) -> bool {
        !self.name.contains('_')
    }

    /// The tools in the folder `tools` of a root.
    pub(super) fn discover_public(scan: &mut Scan, top: &[FolderEntry]) -> Vec<Self> {
        PrivateTools::discover(scan, top, None, None).found
    }
}

/// What the folder `tools` of an agent or a skill holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct PrivateTools {
    pub(super) found: Vec<Tool>,
    /// The names that Zhin adds to the owner's list, which it does even for a folder with no code.
    self_listed: Vec<String>,
}

impl PrivateTools {
    /// Looks in the folder `tools` among `siblings`.
    pub(super) fn discover(
        scan: &mut Scan,
        siblings: &[FolderEntry],
        agent: Option<&Id>,
        skill: Option<&Id>,
    ) -> Self {
        let mut tools = Self::default();
        for (name, folder) in scan.folders(siblings, "tools", ToolName::new) {
            let module = module_in(scan, &folder);
            let mut tool =
                Tool { name, agent: agent.cloned(), skill: skill.cloned(), module: folder };
            if tool.lists_itself() {
                tools.self_listed.push(tool.listed_name());
            }
            if let Some(module) = module {
                tool.module = module;
                tools.found.push(tool);
            }
        }
        tools
    }

    pub(super) fn self_listed(&self) -> impl Iterator<Item = String> {
        self.self_listed.iter().cloned()
    }
}

fn module_in(scan: &mut Scan, folder: &Path) -> Option<PathBuf> {
    let entries = scan.list(folder)?;
    let mut names = MODULES;
    // Zhin prefers `index.ts`, except under `node_modules`, where it comes last.
    if folder.iter().any(|part| part == "node_modules") {
        names.rotate_left(1);
    }
    let mut present = names.into_iter().filter_map(|name| scan::find(&entries, name).ok());
    let module = present.find(|entry| scan.admit_member(entry, FileKind::File));
    if module.is_none() {
        let cause = format!("the folder has no {}", words::alternatives(&MODULES));
        scan.skip(folder, &Problem::new(Code::SKIPPED, cause));
    }
    module.map(|entry| entry.path.clone())
}

/// An owner's list: what it declares, then what was discovered, without repeats. Zhin takes an
/// empty one as unset.
pub(super) fn owner_list<'a>(
    declared: impl Iterator<Item = &'a str>,
    discovered: impl Iterator<Item = String>,
) -> Option<Vec<String>> {
    let list: IndexSet<_> = declared.map(str::to_owned).chain(discovered).collect();
    if list.is_empty() { None } else { Some(list.into_iter().collect()) }
}

pub(super) fn warn_of_unlisted<'a>(
    scan: &mut Scan,
    tools: &[Tool],
    declared: impl Iterator<Item = &'a str>,
) {
    let declared: HashSet<_> = declared.collect();
    for tool in tools.iter().filter(|tool| !tool.lists_itself()) {
        if !declared.contains(tool.name.as_str()) && !declared.contains(&*tool.listed_name()) {
            let name = words::quote(&tool.name);
            let message = format!("Zhin does not add {name} to its owner's tools, as it has a `_`");
            let problem = Problem::new(Code::UNLISTED_PRIVATE_TOOL, message)
                .with_help("list it under `tools`, or use `-` in its name");
            scan.add(&tool.module, problem.into_warning());
        }
    }
}
