//! What a diff compares of one file.

use std::any::Any;
use std::panic::RefUnwindSafe;
use std::path::Path;
use std::sync::Arc;

use crate::access::{Part, Reading};
use crate::diff::{Recorder, Spot};
use crate::problem::{Error, Problem};
use crate::value::Tree;

#[derive(Clone)]
pub(crate) struct DiffInput {
    pub(crate) file: Arc<Path>,
    content: Arc<dyn Comparable>,
}

/// A document that can list its changes.
pub(crate) trait Comparable: Any + Send + Sync + RefUnwindSafe {
    fn is_same_as(&self, other: &dyn Any) -> bool;

    /// Records the changes from this to `new`. It gives `None` if that is another kind of document.
    fn record(&self, new: &dyn Any, recorder: &mut Recorder) -> Option<Result<(), Error>>;

    /// All of it, with the classes of its keys.
    fn whole(&self) -> Result<(Tree, &'static Reading), Error>;
}

impl DiffInput {
    pub(crate) fn of(file: &Path, document: impl Comparable) -> Self {
        Self { file: file.into(), content: Arc::new(document) }
    }

    /// A document that is compared key by key.
    pub(crate) fn new(file: &Path, tree: Tree, classes: &'static Reading) -> Self {
        Self::of(file, ClassedTree { tree, classes })
    }

    pub(crate) fn prompt(file: &Path, text: &str) -> Self {
        static PROMPT: Reading = Reading::Neutral;
        Self::new(file, Tree::String(text.replace("\r\n", "\n")), &PROMPT)
    }

    /// Markdown's prose, which is a secret if settings have strayed into it.
    pub(crate) fn body(file: &Path, text: &str, stray_settings: Option<Problem>) -> Self {
        static SECRET: Reading = Reading::Secret(Part::Other);
        match stray_settings {
            Some(_) => Self::new(file, Tree::String(text.to_owned()), &SECRET),
            None => Self::prompt(file, text),
        }
    }

    /// Records the changes to one file, which either side may lack.
    pub(super) fn record(
        old: Option<&Self>,
        new: Option<&Self>,
        recorder: &mut Recorder,
    ) -> Result<(), Error> {
        let files = [old, new].map(|side| side.map(|it| it.file.clone()));
        match (old.map(|it| &*it.content), new.map(|it| &*it.content)) {
            (Some(old), Some(new)) if old.is_same_as(new) => {}
            (Some(old), Some(new)) => {
                recorder.open(files);
                if let Some(recorded) = old.record(new, recorder) {
                    return recorded;
                }
                // The classes of one format say nothing of the other's secrets.
                let ((old, _), (new, classes)) = (old.whole()?, new.whole()?);
                recorder.push(Spot::top(classes).secret(), (Some(&old), Some(&new)));
            }
            (Some(old), None) => {
                let (old, classes) = old.whole()?;
                recorder.open(files);
                recorder.push(Spot::top(classes), (Some(&old), None));
            }
            (None, Some(new)) => {
                let (new, classes) = new.whole()?;
                recorder.open(files);
                recorder.push(Spot::top(classes), (None, Some(&new)));
            }
            (None, None) => {}
        }
        Ok(())
    }
}

struct ClassedTree {
    tree: Tree,
    classes: &'static Reading,
}

impl ClassedTree {
    fn tree_of_same_format<'a>(&self, other: &'a dyn Any) -> Option<&'a Tree> {
        let other: &Self = other.downcast_ref()?;
        if std::ptr::eq(self.classes, other.classes) { Some(&other.tree) } else { None }
    }
}

impl Comparable for ClassedTree {
    fn is_same_as(&self, other: &dyn Any) -> bool {
        self.tree_of_same_format(other) == Some(&self.tree)
    }

    fn record(&self, new: &dyn Any, recorder: &mut Recorder) -> Option<Result<(), Error>> {
        let new = self.tree_of_same_format(new)?;
        recorder.value(Spot::top(self.classes), (Some(&self.tree), Some(new)));
        Some(Ok(()))
    }

    fn whole(&self) -> Result<(Tree, &'static Reading), Error> {
        Ok((self.tree.clone(), self.classes))
    }
}
