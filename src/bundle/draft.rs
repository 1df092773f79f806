//! Reading the files of a bundle one by one, and finding those that they refer to.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::adapter::DefinitionAdapter;
use crate::adapter::{Detection, Sketch, is_well_known};
use crate::definition::AgentDefinition;
use crate::fs::{FileKind, PathRefusal, Root, Source};
use crate::problem::{Code, Context, Error, Problem, Report};

/// A file that has been read, and is not yet among the others.
pub(crate) struct Draft {
    pub(crate) path: PathBuf,
    pub(crate) stem: String,
    pub(crate) agent: Option<Box<AgentDefinition>>,
    pub(super) source: Option<Source>,
    pub(super) faults: Report,
}

impl Draft {
    pub(crate) fn read(root: &Root, name: &Path) -> Self {
        let mut cx = Context::with_warnings();
        Self::parse(root.shown().join(name), open(root, name, &mut cx), cx)
    }

    /// For a regular file of the root that has been read already.
    pub(crate) fn of_source(root: &Root, name: &Path, source: Source) -> Self {
        root.hold(source.text().len());
        Self::parse(root.shown().join(name), Some(source), Context::default())
    }

    /// For a folder that keeps the whole of each agent.
    pub(crate) fn held(self, root: &Root) -> Result<Self, Error> {
        if let (Some(_), Some(source)) = (&self.agent, &self.source) {
            root.hold_values(source);
        }
        self.within_budget(root)
    }

    pub(crate) fn within_budget(self, root: &Root) -> Result<Self, Error> {
        root.hold_problems(self.faults.problems().len());
        root.check_budget()?;
        Ok(self)
    }

    fn parse(path: PathBuf, source: Option<Source>, mut cx: Context) -> Self {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let agent = source.as_ref().and_then(|source| cx.take(source.text().parse())).map(Box::new);
        Self { path, stem, agent, source, faults: cx.finish() }
    }

    /// Whether it is another program's file, which a search would pass over too.
    pub(super) fn is_foreign(&self, root: &Root) -> bool {
        if self.agent.is_some() {
            return false;
        }
        let Some(source) = &self.source else { return is_well_known(&self.path) };
        let sketch = Sketch::new(root.files(), &self.path, source.text());
        !DefinitionAdapter.is_sure(&sketch)
            && (is_well_known(&self.path) || !DefinitionAdapter.is_meant_among_others(&sketch))
    }

    /// Does now all that needs no other file, and keeps of the agent only what is left to check.
    /// A `Folder` of such drafts is good for nothing but its reports.
    pub(crate) fn condensed(mut self) -> Self {
        if let (Some(agent), Some(source)) = (&mut self.agent, &self.source) {
            let links = super::check::take_links(agent);
            self.faults.merge(agent.warnings().locate(source.text()));
            **agent = links;
        }
        self
    }
}

/// The files of a folder that agents refer to, and that nobody has read yet.
#[derive(Default)]
pub(crate) struct Neighbours {
    asked: HashSet<String>,
    /// The folder is listed once a key is missing, as an extension may be in any case.
    unread: Option<HashMap<String, PathBuf>>,
}

impl Neighbours {
    /// The names of the files that these drafts, which are new, lead to.
    pub(crate) fn of(&mut self, drafts: &[Draft], root: &Root) -> Result<Vec<PathBuf>, Error> {
        self.asked.extend(drafts.iter().map(|draft| draft.stem.clone()));
        let mut names = Vec::new();
        for key in drafts.iter().flat_map(references) {
            if self.asked.contains(key) {
                continue;
            }
            self.asked.insert(key.to_owned());
            let unread = match &mut self.unread {
                Some(unread) => unread,
                unlisted => unlisted.insert(files_by_key(root)?),
            };
            names.extend(unread.remove(key));
        }
        Ok(names)
    }
}

/// The name of a JSON file that is not hidden, less its extension.
pub(crate) fn stem(path: &Path) -> Option<String> {
    let stem = path.file_stem()?.to_string_lossy();
    let is_json = path.extension()?.eq_ignore_ascii_case("json");
    if is_json && !stem.starts_with('.') { Some(stem.into_owned()) } else { None }
}

fn references(draft: &Draft) -> impl Iterator<Item = &str> {
    draft.agent.iter().flat_map(|agent| {
        let sub_agents = agent.sub_agents().iter().map(|sub_agent| &sub_agent.agent_key);
        agent.parent_agent_key.value().into_iter().chain(sub_agents).map(|key| key.as_str())
    })
}

fn files_by_key(root: &Root) -> Result<HashMap<String, PathBuf>, Error> {
    let names = root.list(&root.top())?.into_iter().map(PathBuf::from);
    Ok(names.filter_map(|name| Some((stem(&name)?, name))).collect())
}

fn open(root: &Root, name: &Path, cx: &mut Context) -> Option<Source> {
    match root.follow(name) {
        Ok((file, warning)) => {
            if let Some(warning) = warning {
                cx.warn(|| warning);
            }
            return cx.take(root.read(&file));
        }
        Err(PathRefusal::NotA(FileKind::File)) => {
            cx.warn(|| {
                Problem::new(Code::SKIPPED, "this is not a regular file, so it was not read")
            });
        }
        Err(refusal) => cx.error(|| root.explain(refusal)),
    }
    None
}
