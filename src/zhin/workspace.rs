use std::collections::hash_map::Entry as Slot;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::denials::{self, ToolNames};
use super::names::locale_order;
use super::package::Doubts;
use super::scan::{FolderEntry, Scan};
use super::{Id, Package, SkillFolder, Tool, contacts, leniency, package, skill};
use crate::fs::{FileKind, Files, Root, in_parallel};
use crate::problem::work::Run;
use crate::problem::{Code, Error, Problem, Report, words};

/// The agents, public skills and public tools under one or more roots, each sorted by name, and
/// the problems that were met on the way. The default one is empty.
///
/// # Discovery
///
/// A tool is a folder with an `index.ts`, `index.js`, `index.mjs` or `index.cjs`; under
/// `node_modules`, `index.ts` comes last. Its code is never read or run.
///
/// An agent or a skill with errors is reported and left out, and the rest load. Whatever Zhin would
/// pass over in these folders gets a warning, save hidden files and a README. So do an agent's
/// Markdown file that is no entry point, and a folder such as `tool` or `Tools`. Zhin follows no
/// symbolic link that it finds in a folder, though `agents`, `knowledge` and the other folders that
/// it opens by name may be links. This crate follows a link if it ends inside its root, which for a
/// lone package is the package's folder. Only regular files are opened.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Workspace {
    agents: Vec<Package>,
    skills: Vec<SkillFolder>,
    tools: Vec<Tool>,
    report: Report,
}

/// What a root holds. A folder comes with its entries, and is yet to be read.
enum RootItem {
    Agent(Id, Vec<FolderEntry>),
    Skill(Id, Vec<FolderEntry>),
    Tool(Tool),
}

impl RootItem {
    /// The size of its main file.
    fn bytes(&self, files: &Files) -> u64 {
        let (entries, name) = match self {
            Self::Agent(_, entries) => (entries, package::MANIFEST),
            Self::Skill(_, entries) => (entries, skill::FILE_NAME),
            Self::Tool(_) => return 0,
        };
        let main = entries.iter().find(|entry| entry.name == name);
        main.map_or(0, |entry| files.size_of(&entry.path, None))
    }
}

#[derive(Default)]
struct Claims {
    /// Where each kind and name was first seen.
    places: HashMap<(&'static str, String), PathBuf>,
    agents: Vec<Id>,
}

impl Workspace {
    /// Looks in the folders `agents`, `skills` and `tools` of each root. Of two with one name, that
    /// of the earlier root wins, even if it has errors.
    ///
    /// An agent or a skill with errors is left out, and does not hide the rest: see
    /// [`report`](Self::report).
    ///
    /// # Errors
    ///
    /// If a root is not a folder that can be listed, or is past a limit.
    pub fn discover(roots: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self, Error> {
        Run::current().apply(|| Self::of_roots(&Files::Disk, roots))
    }

    fn of_roots(
        files: &Files,
        roots: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<Self, Error> {
        let (mut workspace, mut claims, mut seen) =
            (Self::default(), Claims::default(), HashSet::new());
        let mut doubts = Doubts::default();
        for root in roots {
            let (mut scan, top) = Scan::start(files, root.as_ref())?;
            if seen.insert(scan.root.real().to_owned()) {
                claims.survey(&mut scan, &top, &mut |scan, member| {
                    workspace.add(scan, member, &mut doubts);
                });
                workspace.report.merge(scan.finish()?);
            }
        }
        let misspelt = denials::judge(&doubts.denials, workspace.shared_tools());
        workspace.report.merge(misspelt);
        workspace.report.merge(contacts::judge(&doubts.contacts, &claims.agents));
        workspace.agents.sort_by(|a, b| locale_order(a.id(), b.id()));
        workspace.skills.sort_by(|a, b| locale_order(a.id(), b.id()));
        workspace.tools.sort_by(|a, b| locale_order(a.name(), b.name()));
        Ok(workspace)
    }

    /// Zhin's roots, in its order: the project, `.zhin` in the `home` folder, and `data` in the
    /// project. The last two are left out if they are not there, and `data` if it is a link that
    /// leads outside the project.
    pub fn roots(project: impl AsRef<Path>, home: Option<&Path>) -> Vec<PathBuf> {
        Self::roots_in(&Files::Disk, project.as_ref(), home)
    }

    pub(super) fn roots_in(files: &Files, project: &Path, home: Option<&Path>) -> Vec<PathBuf> {
        let mut roots = vec![project.to_owned()];
        roots.extend(home.map(|home| home.join(".zhin")).filter(|root| files.is_folder(root)));
        if Root::open(files, project)
            .is_ok_and(|root| root.resolve(Path::new("data"), FileKind::Folder).is_ok())
        {
            roots.push(project.join("data"));
        }
        roots
    }

    /// The errors and warnings of a project and its `data` folder. It is an error if they hold no
    /// agent, skill or tool. A project that cannot be read gives [`Code::IO`].
    pub fn check_path(project: impl AsRef<Path>) -> Report {
        let project = project.as_ref();
        Self::of_project(&Files::Disk, project).map_or_else(Report::from, |it| it.check(project))
    }

    pub(super) fn of_project(files: &Files, project: &Path) -> Result<Self, Error> {
        Run::current().apply(|| Self::of_roots(files, Self::roots_in(files, project, None)))
    }

    /// Its report as that of a check of `project`.
    pub(super) fn check(&self, project: &Path) -> Report {
        let mut report = self.report.clone();
        if self.agents.is_empty()
            && self.skills.is_empty()
            && self.tools.is_empty()
            && report.is_valid()
        {
            let problem =
                Problem::new(Code::MISSING_FILE, "the folder holds no agent, skill or tool")
                    .with_help(
                        "a workspace has agents/, skills/ or tools/, and a package has agent.json",
                    );
            report.merge(problem.in_file(project).into());
        }
        leniency::judged(report)
    }

    /// The agents that have no error.
    pub fn agents(&self) -> &[Package] {
        &self.agents
    }

    /// The agent with this id.
    pub fn agent(&self, id: &str) -> Option<&Package> {
        let found = self.agents.binary_search_by(|agent| locale_order(agent.id(), id));
        found.ok().map(|index| &self.agents[index])
    }

    /// The public skills that have no error. A private one is with its agent.
    pub fn skills(&self) -> &[SkillFolder] {
        &self.skills
    }

    /// The public skill with this id.
    pub fn skill(&self, id: &str) -> Option<&SkillFolder> {
        let found = self.skills.binary_search_by(|skill| locale_order(skill.id(), id));
        found.ok().map(|index| &self.skills[index])
    }

    /// The public tools. A private one is with its agent or skill.
    pub fn tools(&self) -> &[Tool] {
        &self.tools
    }

    /// The errors of what was left out, and all warnings. Each problem names its file.
    ///
    /// What was loaded although Zhin refuses it has a warning here, and an error in
    /// [`check_path`](Self::check_path).
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// The public tools, and those of the public skills.
    fn shared_tools(&self) -> impl Iterator<Item = ToolNames> {
        self.tools.iter().chain(self.skills.iter().flat_map(SkillFolder::tools)).map(ToolNames::of)
    }

    fn add(&mut self, scan: &mut Scan, member: RootItem, doubts: &mut Doubts) {
        match member {
            RootItem::Agent(id, entries) => {
                self.agents.extend(Package::load(scan, &entries, Some(id), doubts));
            }
            RootItem::Skill(id, entries) => {
                self.skills.extend(SkillFolder::load(scan, &entries, id, None));
            }
            RootItem::Tool(tool) => self.tools.push(tool),
        }
    }

    /// The problems that [`check_path`](Self::check_path) finds in a project that has an agent,
    /// found on every core.
    pub(super) fn check_in_parallel(files: &Files, project: &Path) -> Result<Report, Error> {
        let (mut report, mut claims) = (Report::default(), Claims::default());
        let (mut seen, mut doubts, mut tools) = (HashSet::new(), Doubts::default(), Vec::new());
        for root in Self::roots_in(files, project, None) {
            let (mut scan, top) = Scan::start(files, &root)?;
            if !seen.insert(scan.root.real().to_owned()) {
                continue;
            }
            let mut members = Vec::new();
            claims.survey(&mut scan, &top, &mut |_, member| members.push(member));
            let check = |member| {
                let (mut scan, mut part, mut doubts) =
                    (scan.fork(), Self::default(), Doubts::default());
                part.add(&mut scan, member, &mut doubts);
                Ok::<_, Error>((scan.finish()?, doubts, part.shared_tools().collect::<Vec<_>>()))
            };
            for part in in_parallel(members, |member| member.bytes(files), check) {
                let (checked, its_doubts, its_tools) = part?;
                report.merge(checked);
                doubts.denials.extend(its_doubts.denials);
                doubts.contacts.extend(its_doubts.contacts);
                tools.extend(its_tools);
            }
            report.merge(scan.finish()?);
        }
        report.merge(denials::judge(&doubts.denials, tools));
        report.merge(contacts::judge(&doubts.contacts, &claims.agents));
        Ok(leniency::judged(report))
    }
}

impl Claims {
    /// Gives `take` each member of a root whose name is free.
    fn survey(
        &mut self,
        scan: &mut Scan,
        top: &[FolderEntry],
        take: &mut dyn FnMut(&mut Scan, RootItem),
    ) {
        for (id, folder) in scan.folders(top, "agents", Id::new) {
            let Some(entries) = scan.list_with(&folder, package::MANIFEST) else { continue };
            if self.claim(scan, "agent", &id, &folder) {
                self.agents.push(id.clone());
                take(scan, RootItem::Agent(id, entries));
            }
        }
        for (id, folder) in scan.folders(top, "skills", Id::new) {
            let Some(entries) = scan.list_with(&folder, skill::FILE_NAME) else { continue };
            if self.claim(scan, "skill", &id, &folder) {
                take(scan, RootItem::Skill(id, entries));
            }
        }
        for tool in Tool::discover_public(scan, top) {
            if self.claim(scan, "tool", tool.name(), tool.module()) {
                take(scan, RootItem::Tool(tool));
            }
        }
    }

    /// Whether `name` was free. If not, `path` gets a warning.
    fn claim(&mut self, scan: &mut Scan, kind: &'static str, name: &str, path: &Path) -> bool {
        match self.places.entry((kind, name.to_owned())) {
            Slot::Vacant(slot) => {
                slot.insert(path.to_owned());
                true
            }
            Slot::Occupied(first) => {
                let (name, first) = (words::quote(name), words::path(first.get()));
                let message = format!("the {kind} {name} is hidden by {first}");
                let problem = Problem::new(Code::SHADOWED_BY_ROOT, message);
                scan.add(path, problem.with_help("rename or remove one").into_warning());
                false
            }
        }
    }
}
