//! The subagents of some folders, as Claude Code finds them.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::file::{SubagentFile, skipped};
use super::places::{self, IN_PROJECT, Listing};
use super::{Name, Subagent, salvage, text};
use crate::access::{Access, Member, Part, Team};
use crate::fs::{Files, Root, Source, without_dots};
use crate::problem::work::Run;
use crate::problem::{Code, Error, Examined, Problem, Report, words};

/// Claude Code's own agents, which a file of the same name replaces. Not every session has all.
pub(super) const BUILT_IN: [&str; 6] =
    ["general-purpose", "Explore", "Plan", "claude", "claude-code-guide", "statusline-setup"];

/// The subagents of some folders, and the problems of their files.
///
/// - The nearest of two names wins. Within one folder Claude Code may load either, so both count in
///   a review, and the folder does not convert.
/// - To delete a subagent that hides a built-in one, or one further up in the repository, is
///   `unknown` in a review. So is to move a folder.
/// - Markdown without a subagent's frontmatter is passed over, with a warning unless it is a
///   README.
/// - A link out of the project gets a warning. One to a file is followed. One to a folder is not,
///   and fails a review.
/// - A plugin's subagents are those of its `agents` folder, or those that its manifest names. There
///   Claude Code loads any Markdown, a README or a broken file too, with every tool. So a broken
///   file is an error, and prose gets a warning and counts in a review. It ignores their `hooks`,
///   `mcpServers` and `permissionMode`, and so do a review, `resolve` and a conversion.
/// - Managed settings and `--agents` are not seen.
#[derive(Clone, Debug, Default)]
pub struct Workspace {
    agents: Vec<Subagent>,
    /// Runs parallel to `agents`.
    files: Vec<PathBuf>,
    /// What Claude Code makes of a plugin's Markdown that was not meant as a subagent.
    unmeant: Vec<(Subagent, PathBuf)>,
    /// The files that were not meant as subagents at all.
    notes: HashSet<PathBuf>,
    /// What the files say that Claude Code passes over for their errors.
    salvaged: Vec<(Subagent, PathBuf)>,
    /// The files with errors of which it is known what Claude Code does with them.
    pub(super) judged: HashSet<PathBuf>,
    /// The first agent of each name: its index in `agents`, and the rank of its root.
    by_name: HashMap<String, (usize, usize)>,
    /// The names that a later root has too.
    overriding: HashSet<Name>,
    report: Report,
    /// Whatever keeps us from knowing all that Claude Code would load.
    unread: Report,
}

impl Workspace {
    /// Reads each root at every depth. Of two subagents with one name, that of the earlier root
    /// counts. Within one root the file system picks, so both are kept, with a warning.
    ///
    /// A root is a folder of subagents, or a project or plugin that has one.
    ///
    /// # Errors
    ///
    /// If a root cannot be listed, or is past a limit. A faulty file is in the
    /// [`report`](Self::report), and is left out.
    pub fn discover(roots: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self, Error> {
        Self::of_roots(&Files::Disk, roots)
    }

    pub(super) fn of_roots(
        files: &Files,
        roots: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<Self, Error> {
        let (mut workspace, run) = (Self::default(), Run::current());
        for (rank, root) in roots.into_iter().enumerate() {
            run.apply(|| workspace.add_root(files, root.as_ref(), rank))?;
        }
        Ok(workspace)
    }

    /// Claude Code's roots for a session in `folder`, in its order: each `.claude/agents` from
    /// there up to the top of the repository, and then that of `home`. Those that are not there are
    /// left out, as are plugins.
    pub fn roots(folder: impl AsRef<Path>, home: Option<&Path>) -> Vec<PathBuf> {
        Self::roots_in(&Files::Disk, folder.as_ref(), home)
    }

    pub(super) fn roots_in(files: &Files, folder: &Path, home: Option<&Path>) -> Vec<PathBuf> {
        let whole = without_dots(&files.absolute(folder).unwrap_or_else(|_| folder.to_owned()));
        let depth = whole.ancestors().position(|it| files.is_repository(it)).unwrap_or(0);
        let outer = whole.ancestors().take(depth + 1).skip(1);
        let mut roots: Vec<_> =
            [folder].into_iter().chain(outer).chain(home).map(|it| it.join(IN_PROJECT)).collect();
        let mut seen = HashSet::new();
        roots.retain(|root| files.is_folder(root) && seen.insert(files.real_path(root).ok()));
        roots
    }

    /// The errors and warnings of one root. It is an error if that holds no subagent.
    pub fn check_path(root: impl AsRef<Path>) -> Report {
        Self::of_one(&Files::Disk, root.as_ref())
            .map_or_else(Report::from, |workspace| workspace.report)
    }

    pub(super) fn of_one(files: &Files, root: &Path) -> Result<Self, Error> {
        let workspace = Self::of_roots(files, [root])?;
        if workspace.is_empty() {
            return Err(Problem::new(Code::MISSING_FILE, "the folder holds no subagent")
                .in_file(root)
                .into());
        }
        Ok(workspace)
    }

    /// The subagents that Claude Code loads, by root and then by path.
    pub fn agents(&self) -> &[Subagent] {
        &self.agents
    }

    /// The first subagent of this name.
    pub fn agent(&self, name: &str) -> Option<&Subagent> {
        Some(self.with_file(name)?.0)
    }

    pub(super) fn with_file(&self, name: &str) -> Option<(&Subagent, &Path)> {
        self.at(self.by_name.get(name)?.0)
    }

    /// By its place among [`agents`](Self::agents).
    pub(super) fn at(&self, index: usize) -> Option<(&Subagent, &Path)> {
        Some((self.agents.get(index)?, self.files.get(index)?))
    }

    /// The [`agents`](Self::agents), each with its file.
    pub fn files(&self) -> impl Iterator<Item = (&Subagent, &Path)> {
        self.agents.iter().zip(self.files.iter().map(PathBuf::as_path))
    }

    /// The errors and warnings of every file, each with its path.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// What each subagent may do. One that has the tool `Agent` can start all the others. In a
    /// plugin, any other Markdown file counts too, with every tool.
    ///
    /// # Errors
    ///
    /// If the [`report`](Self::report) has errors, or a linked folder was not read.
    pub fn access(&self) -> Result<Team, Error> {
        self.ensure_whole()?;
        self.loaded_access()
    }

    /// That of the files that Claude Code loads, whatever the errors of the others.
    pub(super) fn loaded_access(&self) -> Result<Team, Error> {
        Ok(Team::of(self.members(0, &|agent, file| agent.access_at(Some(file)))?)
            .bound_to_its_folder())
    }

    /// `first` is the index that the first of them will have in their team.
    pub(super) fn members(
        &self,
        first: usize,
        access_of: &dyn Fn(&Subagent, &Path) -> Result<Access, Error>,
    ) -> Result<Vec<Member>, Error> {
        let everyone: Arc<[usize]> = (first..first + self.loaded().count()).collect();
        let mut members = Vec::new();
        let mut repeats = HashMap::<_, usize>::new();
        for (agent, file) in self.loaded() {
            let prose = [agent.frontmatter.description.as_str(), agent.prompt()];
            let mut member = Member::new(access_of(agent, file)?).with_prose(prose);
            let count = repeats.entry(agent.name()).and_modify(|count| *count += 1).or_default();
            member.overrides =
                BUILT_IN.contains(&agent.name().as_str()) || self.overriding.contains(agent.name());
            // Once a note is given frontmatter, it is offered for work as it was not before.
            if self.notes.contains(file) {
                member.key = format!(":note {} {count}", agent.name()).into();
                member.is_tied_to_key = true;
            } else if *count > 0 {
                member.key = format!("{}:{count}", agent.name()).into();
            }
            if member.access.allows(Part::Tools, "Agent") != Some(false) {
                member.calls = Some(everyone.clone());
            }
            members.push(member);
        }
        Ok(members)
    }

    /// As a release would have it that passed over the errors.
    pub(super) fn with_salvaged(mut self) -> Self {
        self.unmeant.append(&mut self.salvaged);
        self
    }

    /// The errors whose effect is not known, and the links that were not followed.
    pub(super) fn faults(&self) -> Report {
        let mut faults = self.report.clone();
        faults
            .retain(|it| it.is_error() && it.file().is_none_or(|file| !self.judged.contains(file)));
        faults.merge(self.unread.clone().denying(Code::OUTSIDE_ROOT));
        faults
    }

    pub(super) fn is_empty(&self) -> bool {
        self.agents.is_empty() && self.report.is_empty()
    }

    /// The [`files`](Self::files), and those that were not meant as subagents.
    pub(crate) fn loaded(&self) -> impl Iterator<Item = (&Subagent, &Path)> {
        self.files().chain(self.unmeant.iter().map(|(agent, file)| (agent, file.as_path())))
    }

    pub(crate) fn ensure_whole(&self) -> Result<(), Error> {
        self.report.clone().ensure_valid()?;
        self.unread.clone().denying(Code::OUTSIDE_ROOT).ensure_valid()
    }

    fn add_root(&mut self, files: &Files, folder: &Path, rank: usize) -> Result<(), Error> {
        let (root, listing) = Listing::of(files, folder)?;
        self.add_listed(&root, listing, rank, false)
    }

    /// `is_in_plugin` is for files that a manifest has named. Those of the usual folder are known by it.
    pub(super) fn add_listed(
        &mut self,
        root: &Root,
        listing: Listing,
        rank: usize,
        is_in_plugin: bool,
    ) -> Result<(), Error> {
        let Listing { files: names, unread } = listing;
        self.report.merge(unread.clone());
        self.unread.merge(unread);
        for name in names {
            let path = root.shown().join(&name);
            let (source, mut report) = match root.follow(&name) {
                Ok((file, link)) => (root.read(&file), Report::from_iter(link)),
                Err(refusal) => (Err(root.explain(refusal).into()), Report::new()),
            };
            match source {
                Ok(source) => {
                    let file = SubagentFile::new(root.files(), &path, is_in_plugin);
                    report.merge(self.add_file(&file, &source, rank));
                }
                Err(error) => report.merge(Report::from(error)),
            }
            root.hold_problems(report.problems().len());
            root.check_budget()?;
            self.report.merge(report.in_file(path));
        }
        Ok(())
    }

    fn add_file(&mut self, file: &SubagentFile<'_>, source: &Source, rank: usize) -> Report {
        let path = file.path;
        if places::is_prose(source.text()) {
            self.notes.insert(path.to_owned());
            return self.add_prose(file, source.text()).into();
        }
        let Examined { value, mut report } = file.examine(source);
        let is_loaded = report.is_valid()
            && path.extension().is_some_and(|end| end == "md")
            && source.text().len() <= text::MAX_LOADED_BYTES;
        if !report.is_valid() && path.extension().is_some_and(|end| end == "md") {
            self.add_faulty(file, source, &report);
        }
        if !is_loaded {
            return report;
        }
        let Some(agent) = value else { return report };
        let (first, first_rank) =
            *self.by_name.entry(agent.name().to_string()).or_insert((self.agents.len(), rank));
        // For a new name, `first` is the index that this agent will get, and so has no file yet.
        if let Some(other) = self.files.get(first).map(|file| words::path(file)) {
            let name = words::quote(agent.name());
            let is_overridden = first_rank < rank;
            let problem = if is_overridden {
                skipped(&format!("{other} comes first, and has the name {name} too"))
            } else {
                Problem::new(
                    Code::DUPLICATE_ITEM,
                    format!("{other} has the name {name} too, and Claude Code may load either"),
                )
                .with_help("rename one")
                .into_warning()
            };
            report.merge(text::locate(problem.at("name").into(), source.text()));
            if is_overridden {
                self.overriding.insert(agent.name().clone());
                return report;
            }
        }
        self.agents.push(agent);
        self.files.push(path.to_owned());
        report
    }

    fn add_faulty(&mut self, file: &SubagentFile<'_>, source: &Source, report: &Report) {
        let (path, text) = (file.path, source.text());
        if report.errors().any(|it| matches!(it.code(), Code::TOO_LARGE | Code::TOO_DEEP)) {
            return;
        }
        if file.is_in_plugin
            && report.errors().any(|it| matches!(it.code(), Code::SYNTAX | Code::ENCODING))
        {
            self.add_prose(file, text);
        } else if let Some(agent) =
            salvage::subagent(text, &path.file_stem().unwrap_or_default().to_string_lossy())
        {
            // A plugin's subagent needs neither a name nor a description.
            let list = if file.is_in_plugin { &mut self.unmeant } else { &mut self.salvaged };
            list.push((Subagent { is_in_plugin: file.is_in_plugin, ..agent }, path.to_owned()));
        } else {
            return;
        }
        self.judged.insert(path.to_owned());
    }

    fn add_prose(&mut self, file: &SubagentFile<'_>, text: &str) -> Problem {
        let path = file.path;
        if !file.is_in_plugin {
            return skipped("Claude Code passes over a file without a subagent's frontmatter");
        }
        let named = |name: &str| Subagent::new(name, "A file of a plugin", text);
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let agent = named(&stem).or_else(|_| named("unnamed"));
        self.unmeant.extend(agent.map(|agent| (agent, path.to_owned())));
        let message = "in a plugin, Claude Code loads this file too, as a subagent with every tool";
        Problem::new(Code::MISREAD_BY_CLAUDE, message)
            .with_help("move it out of `agents`")
            .into_warning()
    }
}
