//! JSON Merge Patch.

use std::fmt;
use std::str::FromStr;

use indexmap::IndexMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::redact::{masked, restore};
use super::{Document, Json};
use crate::problem::{Code, Error, Pointer, Problem, Report, wire_schema};
use crate::read::json::tree_of;
use crate::value::Tree;

/// A JSON Merge Patch (RFC 7396): an object of the keys to change, with null for those to remove.
///
/// **Null lifts a limit.** Without `enabledTools` or `runtimeMethods`, an agent has them all. So
/// review the result, as below. `Debug` shows nothing of a patch.
///
/// ```
/// use agent_definition::{AgentDefinition, format::MergePatch};
///
/// let old = AgentDefinition::builder("a").enabled_tools(["Read"]).build()?;
/// let new = r#"{"enabledTools": null}"#.parse::<MergePatch>()?.apply(&old)?;
/// assert!(!old.access()?.review(&new.access()?).passes());
/// # Ok::<(), agent_definition::Error>(())
/// ```
#[derive(Clone)]
pub struct MergePatch(Json);

impl MergePatch {
    /// The `Content-Type` that it is sent with.
    pub const CONTENT_TYPE: &str = "application/merge-patch+json";

    /// Reads bytes, as `FromStr` reads a text.
    ///
    /// # Errors
    ///
    /// If they are not JSON, repeat a key, or are past a limit.
    pub fn from_slice(bytes: &[u8]) -> Result<Self, Error> {
        crate::fs::Source::text_of(bytes)?.parse()
    }

    /// A copy of `document`, as it serializes, with the patch applied. A map keeps its order, with
    /// new keys at its end. The mask of a [`Redacted`](super::Redacted) document keeps its secret.
    ///
    /// # Errors
    ///
    /// If it changes the address or the command beside a secret, and does not give that secret
    /// anew. Also every fault of the result, at its place in the patch. One that lies elsewhere is at the
    /// nearest value that the patch has, and its message starts with its own pointer.
    pub fn apply<T: Document>(&self, document: &T) -> Result<T, Error> {
        // The patch is applied to the redacted document, whose secrets are then restored. So it can
        // no more send a secret elsewhere than a client that sends back the whole document can.
        let mut tree = masked::<T>(&tree_of(document)?);
        merge(&mut tree, &self.0.tree);
        restore(&tree, Some(document)).map_err(|error| error.map(|report| self.placed(report)))
    }

    /// RFC 7396 and no more, for a patch that has the same author as the document.
    pub(super) fn merge_into(&self, document: &mut Tree) {
        merge(document, self.tree());
    }

    pub(super) fn tree(&self) -> &Tree {
        &self.0.tree
    }

    /// Moves the problems of a result to their places in the patch.
    pub(super) fn placed(&self, report: Report) -> Report {
        self.0.locate(report.map(|it| self.blame(it)))
    }

    fn blame(&self, problem: Problem) -> Problem {
        let (mut patch, mut pointer) = (&self.0.tree, Pointer::root());
        for segment in problem.pointer().segments() {
            let Some(inner) = patch.shown_child(&segment) else { break };
            (patch, pointer) = (inner, pointer.join(segment));
        }
        if pointer != *problem.pointer() {
            return elsewhere(problem, pointer);
        }
        // A missing key points at its object, and here the patch has taken it out.
        let Some(key) = problem.key().filter(|key| patch.get(key) == Some(&Tree::Null)) else {
            return problem;
        };
        let pointer = pointer.join(key);
        problem
            .with_pointer(pointer)
            .with_help("null removes it, and it is required")
            .with_optional_fix(None)
    }
}

fn elsewhere(mut problem: Problem, pointer: Pointer) -> Problem {
    if problem.code() == Code::UNKNOWN_KEY {
        problem =
            problem.with_help("a patch keeps the keys that it does not name; set this one to null");
    }
    let (code, message) = (problem.code(), format!("{}: {}", problem.pointer(), problem.message()));
    problem.reworded(code, message).anchored(crate::problem::Anchor::Value).with_pointer(pointer)
}

fn merge(target: &mut Tree, patch: &Tree) {
    let Tree::Object(changes) = patch else { return target.clone_from(patch) };
    let mut entries = match std::mem::replace(target, Tree::Null) {
        Tree::Object(entries) => entries,
        _ => IndexMap::new(),
    };
    entries.retain(|key, _| changes.get(key) != Some(&Tree::Null));
    for (key, change) in changes.iter().filter(|(_, change)| **change != Tree::Null) {
        merge(entries.entry(key.clone()).or_insert(Tree::Null), change);
    }
    *target = Tree::Object(entries);
}

impl FromStr for MergePatch {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.parse().map(Self)
    }
}

impl fmt::Debug for MergePatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MergePatch").finish_non_exhaustive()
    }
}

impl Serialize for MergePatch {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.tree.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for MergePatch {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Ok(Self(Json::of(crate::read::deserialize(input)?.map_err(de::Error::custom)?)))
    }
}

wire_schema!(MergePatch, |_| schemars::json_schema!({
    "description": "A JSON Merge Patch (RFC 7396): the keys to change, with null for those to remove.",
    "type": "object",
}));
