//! Agents as they were read at one time, to be compared with others.

use std::collections::HashSet;
use std::fmt;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;

use crate::access::{Opacity, Part, Place, Reading, Review, Rule, Team};
use crate::definition::access::CLASSES;
use crate::definition::{self, AgentDefinition};
use crate::diff::{Diff, Recorder, Scope, Spot};
use crate::problem::{Error, Problem};
use crate::read::json;
use crate::value::Tree;

/// The agents of a file, a folder or a tree, read and found valid: one side of a review or a diff.
///
/// It comes from [`Subject::snapshot`](super::Subject::snapshot) or, with the feature `search`,
/// from `Search::snapshot`. `Debug` shows no secret.
#[derive(Clone)]
pub struct Snapshot {
    pub(crate) team: Team,
    /// Those of a named file start with its own.
    pub(crate) documents: Vec<DiffInput>,
    pub(crate) extent: Extent,
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Extent {
    /// A file, with what belongs to it in this folder.
    File(PathBuf),
    Folder(PathBuf),
    /// What a search found in this folder.
    Tree(PathBuf),
}

/// What a diff compares of one file.
#[derive(Clone)]
pub(crate) struct DiffInput {
    pub(crate) file: Arc<Path>,
    content: ComparedContent,
}

#[derive(Clone, PartialEq)]
enum ComparedContent {
    Definition(Box<AgentDefinition>),
    Classed(Tree, Classes),
}

#[derive(Clone, Copy)]
struct Classes(&'static Reading);

impl PartialEq for Classes {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl DiffInput {
    pub(super) fn definition(file: &Path, agent: AgentDefinition) -> Self {
        Self { file: file.into(), content: ComparedContent::Definition(Box::new(agent)) }
    }

    pub(super) fn new(file: &Path, tree: Tree, classes: &'static Reading) -> Self {
        Self { file: file.into(), content: ComparedContent::Classed(tree, Classes(classes)) }
    }

    pub(super) fn prompt(file: &Path, text: &str) -> Self {
        static PROMPT: Reading = Reading::Neutral;
        Self::new(file, Tree::String(text.replace("\r\n", "\n")), &PROMPT)
    }

    /// Markdown's prose, which is a secret if settings have strayed into it.
    pub(super) fn body(file: &Path, text: &str, stray_settings: Option<Problem>) -> Self {
        static SECRET: Reading = Reading::Secret(Part::Other);
        match stray_settings {
            Some(_) => Self::new(file, Tree::String(text.to_owned()), &SECRET),
            None => Self::prompt(file, text),
        }
    }

    fn whole(&self) -> Result<(Tree, &'static Reading), Error> {
        Ok(match &self.content {
            ComparedContent::Definition(agent) => {
                (Tree::Object(json::entries_of(agent)?), &CLASSES)
            }
            ComparedContent::Classed(tree, Classes(classes)) => (tree.clone(), classes),
        })
    }
}

impl Snapshot {
    pub(super) fn new(team: impl Into<Team>, documents: Vec<DiffInput>, extent: Extent) -> Self {
        Self { team: team.into(), documents, extent }
    }

    /// What each agent may do.
    pub fn access(&self) -> &Team {
        &self.team
    }

    /// [`Team::review`], which here also makes sure that an agent which is gone has not just
    /// dropped out of a search, as by a .gitignore.
    pub fn review(&self, new: &Self) -> Review {
        match new.with_unread_of(self) {
            Some(team) => self.team.review(&team),
            None => self.team.review(&new.team),
        }
    }

    /// The changes to each file, marked by that review. Includes are merged first, and a tool's
    /// code is not compared.
    ///
    /// # Errors
    ///
    /// Only if the changes are past one of the [`Limits`](crate::Limits).
    pub fn diff(&self, new: &Self) -> Result<Diff, Error> {
        let are_files = matches!((&self.extent, &new.extent), (Extent::File(_), Extent::File(_)));
        let (mut before, mut recorder) = (self.by_name(are_files), Recorder::default());
        let mut pairs = Vec::new();
        for (name, diff_input) in new.by_name(are_files) {
            pairs.push([before.get_mut(&name).and_then(Option::take), diff_input]);
        }
        pairs.extend(before.into_values().flatten().map(|gone| [Some(gone), None]));
        let scope = if are_files && pairs.len() == 1 { Scope::Document } else { Scope::Files };
        for pair in pairs {
            record(pair, &mut recorder)?;
        }
        recorder.finish(&self.team, new.with_unread_of(self).as_ref().unwrap_or(&new.team), scope)
    }

    /// A file may have several of these. The first of a named file has no name.
    fn by_name(&self, is_named: bool) -> IndexMap<(PathBuf, usize), Option<&DiffInput>> {
        let mut diff_inputs = IndexMap::new();
        for diff_input in &self.documents {
            let is_main = is_named && diff_input.file == self.documents[0].file;
            let mut name =
                (if is_main { PathBuf::new() } else { self.extent.inside(&diff_input.file) }, 0);
            while diff_inputs.contains_key(&name) {
                name.1 += 1;
            }
            diff_inputs.insert(name, Some(diff_input));
        }
        diff_inputs
    }

    /// This team, and as unread the files of `old` agents that are still here, if there are any.
    fn with_unread_of(&self, old: &Self) -> Option<Team> {
        let Extent::Tree(folder) = &self.extent else { return None };
        let read: HashSet<_> =
            self.documents.iter().map(|diff_input| self.extent.inside(&diff_input.file)).collect();
        let files = old.team.agents().filter_map(|agent| Some(old.extent.inside(agent.file()?)));
        let unread = files
            .filter(|file| !read.contains(file))
            .map(|file| folder.join(file))
            .filter(|file| file.is_file());
        let rule = |file: PathBuf| {
            let (name, place) = (file.to_string_lossy(), Place::of_file(Some(&file)));
            Rule::opaque(&name, Part::Other, place, Opacity::Unread, String::new()).shared()
        };
        let rules: Vec<_> = unread.map(rule).collect();
        if rules.is_empty() {
            None
        } else {
            let mut team = self.team.clone();
            team.unread.extend(rules);
            Some(team)
        }
    }
}

fn record([old, new]: [Option<&DiffInput>; 2], recorder: &mut Recorder) -> Result<(), Error> {
    let contents = [old, new].map(|diff_input| diff_input.map(|it| &it.content));
    if contents[0] == contents[1] {
        return Ok(());
    }
    recorder.open([old, new].map(|diff_input| diff_input.map(|it| it.file.clone())));
    match contents {
        [Some(ComparedContent::Definition(old)), Some(ComparedContent::Definition(new))] => {
            definition::diff::record(old, new, recorder)?
        }
        [Some(ComparedContent::Classed(old, was)), Some(ComparedContent::Classed(new, is))]
            if was == is =>
        {
            recorder.value(Spot::top(is.0), (Some(old), Some(new)));
        }
        _ => match (old.map(DiffInput::whole).transpose()?, new.map(DiffInput::whole).transpose()?)
        {
            // The classes of one format say nothing of the other's secrets.
            (Some((old, _)), Some((new, classes))) => {
                recorder.push(Spot::top(classes).secret(), (Some(&old), Some(&new)))
            }
            (Some((old, classes)), None) => recorder.push(Spot::top(classes), (Some(&old), None)),
            (None, Some((new, classes))) => recorder.push(Spot::top(classes), (None, Some(&new))),
            (None, None) => {}
        },
    }
    Ok(())
}

impl Extent {
    /// The way from its folder to a path.
    pub(crate) fn inside(&self, path: &Path) -> PathBuf {
        let (Self::File(folder) | Self::Folder(folder) | Self::Tree(folder)) = self;
        let plain = |path: &Path| -> PathBuf {
            path.components().filter(|it| *it != Component::CurDir).collect()
        };
        let path = plain(path);
        path.strip_prefix(plain(folder)).map_or(path.clone(), Path::to_owned)
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Snapshot").field("access", &self.team).finish_non_exhaustive()
    }
}
