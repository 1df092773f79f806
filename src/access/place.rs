//! Where a grant is written.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use compact_str::{CompactString, ToCompactString};

use crate::problem::Pointer;

/// A value of a document. It links to the value around it, so that the many places that are never
/// shown cost no pointer.
#[derive(Clone)]
pub(crate) struct Place(Arc<PlaceLink>);

enum PlaceLink {
    Top(Origin),
    Inside(Place, CompactString),
}

/// A document.
#[derive(Default)]
pub(crate) struct Origin {
    pub(crate) file: Option<Arc<Path>>,
    /// The agent whose document it is, where others may inherit from it.
    pub(crate) owner: Option<Arc<str>>,
    /// The values that are written in another file than the value around them.
    pub(crate) included: Option<HashMap<Pointer, Arc<Path>>>,
}

impl Origin {
    pub(crate) fn file_of(&self, pointer: &Pointer) -> Option<Arc<Path>> {
        let Some(included) = &self.included else { return self.file.clone() };
        let mut at = Pointer::root();
        let mut file = included.get(&at).or(self.file.as_ref());
        for segment in pointer.segments() {
            at = at.join(segment);
            file = included.get(&at).or(file);
        }
        file.cloned()
    }
}

impl Place {
    pub(crate) fn top(origin: Origin) -> Self {
        Self(Arc::new(PlaceLink::Top(origin)))
    }

    pub(crate) fn of_file(file: Option<&Path>) -> Self {
        Self::top(Origin { file: file.map(Arc::from), ..Origin::default() })
    }

    pub(crate) fn at(&self, segment: impl ToCompactString) -> Self {
        Self(Arc::new(PlaceLink::Inside(self.clone(), segment.to_compact_string())))
    }

    pub(crate) fn at_pointer(&self, pointer: &Pointer) -> Self {
        pointer.segments().fold(self.clone(), |place, segment| place.at(segment))
    }

    /// The value around this one, or the document itself.
    pub(crate) fn outer(&self) -> Self {
        match &*self.0 {
            PlaceLink::Top(_) => self.clone(),
            PlaceLink::Inside(outer, _) => outer.clone(),
        }
    }

    pub(crate) fn is_top(&self) -> bool {
        matches!(*self.0, PlaceLink::Top(_))
    }

    pub(crate) fn origin(&self) -> &Origin {
        match &*self.0 {
            PlaceLink::Top(origin) => origin,
            PlaceLink::Inside(outer, _) => outer.origin(),
        }
    }

    /// As in a problem: bounded, and without a value that was typed into a key.
    pub(crate) fn pointer(&self) -> Pointer {
        let PlaceLink::Inside(outer, segment) = &*self.0 else { return Pointer::root() };
        let mut pointer = outer.pointer();
        pointer.append_bounded(segment);
        pointer
    }
}
