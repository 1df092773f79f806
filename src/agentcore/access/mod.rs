//! What a project's runtimes and harnesses may do.

mod classes;
mod files;
pub(crate) mod harness;
mod hosting;
mod judge;

use std::path::Path;
use std::sync::Arc;

pub(crate) use classes::PROJECT;
pub(crate) use harness::HARNESS;
pub(super) use judge::BUILT_IN_TOOLS;

use super::disk::TARGETS_FILE_NAME;
use super::{AwsTargets, Harness, Project, ProjectFolder};
use crate::access::Reading::{Keys, Neutral, Opaque, Own};
use crate::access::{
    Access, Member, Part, Place, PlacedValue, Reading, Team, Walker, judge_json_fixes,
};
use crate::problem::{Error, Report};
use crate::read::{from_deserializer, json};
use crate::value::Tree;

const FORMAT: &str = "agentcore";
/// The project's index in its team. Its runtimes and harnesses act through it.
const PROJECT_MEMBER: usize = 0;

/// The classes of aws-targets.json.
#[rustfmt::skip]
pub(crate) static TARGETS: Reading = Reading::items("name", &Reading::grant(Part::Credentials, "deployment target", &Keys(&[
    ("name", Own),
    ("description", Neutral),
    ("account region", Opaque(Part::Credentials)),
])));

impl Project {
    /// What the project's agents may do. The project comes first, with the gateways, policies,
    /// memories and credentials that they share. Each runtime follows, and acts through it.
    ///
    /// For its harnesses and the policies in files, see [`ProjectFolder::access`].
    ///
    /// # Errors
    ///
    /// If [`validate`](Self::validate) fails.
    pub fn access(&self) -> Result<Team, Error> {
        self.validate()?;
        Ok(Team::of(members(&self.name, &self.tree()?, None, &[])))
    }

    pub(crate) fn tree(&self) -> Result<Tree, Error> {
        json::entries_of(self).map(Tree::Object)
    }
}

impl ProjectFolder {
    /// [`Project::access`], with the harnesses, the deployment targets, and the content of the
    /// policy and schema files that the project names.
    ///
    /// # Errors
    ///
    /// If the [`report`](Self::report) has errors, or such a file is there and cannot be read.
    pub fn access(&self) -> Result<Team, Error> {
        self.report().clone().ensure_valid()?;
        self.access_of(&self.tree()?)
    }

    /// The project, in which the name of a file stands with that file's content.
    pub(crate) fn tree(&self) -> Result<Tree, Error> {
        let mut tree = self.project().tree()?;
        files::add_contents(&mut tree, self.files(), self.root())
            .map_err(|error| error.in_file(self.path()))?;
        Ok(tree)
    }

    /// aws-targets.json, and where it is.
    pub(crate) fn targets_tree(&self) -> Result<Option<(std::path::PathBuf, Tree)>, Error> {
        let Some(targets) = self.aws_targets() else { return Ok(None) };
        Ok(Some((self.path().with_file_name(TARGETS_FILE_NAME), tree_of(targets)?)))
    }

    pub(crate) fn access_of(&self, tree: &Tree) -> Result<Team, Error> {
        let targets = self.targets_tree()?;
        let targets =
            targets.iter().map(|(path, tree)| PlacedValue::new(tree, Place::of_file(Some(path))));
        let mut members =
            members(&self.project().name, tree, Some(self.path()), &targets.collect::<Vec<_>>());
        for entry in self.project().harnesses() {
            let Some(file) = self.harness(&entry.name) else { continue };
            let access = harness::of_tree(&entry.name, &file.harness().tree()?, Some(file.path()));
            let member = Member::new(access).with_prose(file.system_prompt());
            members.push(Member { calls: Some(Arc::new([PROJECT_MEMBER])), ..member });
        }
        Ok(Team::of(members))
    }
}

/// A document whose keys have classes.
pub(crate) trait Classed {
    fn classes() -> &'static Reading;

    fn judge_fixes(report: Report, text: &str) -> Report {
        judge_json_fixes(report, Self::classes(), text)
    }
}

impl Classed for Project {
    fn classes() -> &'static Reading {
        &PROJECT
    }
}

impl Classed for Harness {
    fn classes() -> &'static Reading {
        &HARNESS
    }
}

impl Classed for AwsTargets {
    fn classes() -> &'static Reading {
        &TARGETS
    }
}

pub(crate) fn of_project(project: &Project, file: &Path) -> Result<(Team, Tree), Error> {
    let tree = project.tree()?;
    Ok((Team::of(members(&project.name, &tree, Some(file), &[])), tree))
}

pub(crate) fn of_targets(targets: &AwsTargets, file: &Path) -> Result<(Team, Tree), Error> {
    let tree = tree_of(targets)?;
    let targets = [PlacedValue::new(&tree, Place::of_file(Some(file)))];
    Ok((Team::of(members(TARGETS_FILE_NAME, &Tree::Null, Some(file), &targets)), tree))
}

fn tree_of(targets: &AwsTargets) -> Result<Tree, Error> {
    from_deserializer(crate::syntax::json::to_value(targets))
}

/// The project, and its runtimes.
fn members(
    name: &str,
    tree: &Tree,
    file: Option<&Path>,
    targets: &[PlacedValue<'_>],
) -> Vec<Member> {
    let (top, walker) =
        (PlacedValue::new(tree, Place::of_file(file)), &mut Walker::ignoring_misspellings());
    let mut rules = Vec::from_iter(walker.overlay("awsTargets", &TARGETS, targets));
    for (key, node) in top.entries().filter(|(key, _)| *key != "runtimes") {
        rules.extend(walker.read_key(&PROJECT, key, &[node]));
    }
    let project = Access::new(FORMAT, name, top.place.clone(), rules);
    // The key is not the project's name, so that a review pairs a renamed project with its old self.
    let mut members = vec![Member { key: "".into(), ..Member::new(project) }];
    for runtime in top.get("runtimes").iter().flat_map(PlacedValue::items) {
        let name = runtime.tree.get("name").and_then(Tree::as_str).unwrap_or_default();
        let rules = walker.keys(&classes::RUNTIME, std::slice::from_ref(&runtime));
        let access = Access::new(FORMAT, name, runtime.place, rules);
        members.push(Member { calls: Some(Arc::new([PROJECT_MEMBER])), ..Member::new(access) });
    }
    members
}
