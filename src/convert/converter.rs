use std::collections::HashMap;

use indexmap::IndexSet;

use super::Loss;
use super::ledger::at;
use crate::definition::AgentDefinition;
use crate::problem::Pointer;

/// An agent on its way between formats: make one `from_` the source, and ask it for the target.
///
/// Every pair goes through an [`AgentDefinition`], with the losses of both legs in one list that
/// points into the source.
#[derive(Clone, Debug)]
pub struct Converter {
    pub(super) hub: AgentDefinition,
    /// `None` if the source is the hub itself.
    pub(super) import: Option<Imported>,
}

/// What reading another format into the hub left behind.
#[derive(Clone, Debug, Default)]
pub(super) struct Imported {
    /// The source's own id, which a definition has no place for.
    pub(super) key: String,
    /// Where each value of the hub came from. Those that are not here stand for nothing.
    pub(super) origins: HashMap<Pointer, Origin>,
    pub(super) losses: Vec<Loss>,
    pub(super) notes: Vec<String>,
}

#[derive(Clone, Debug)]
pub(super) struct Origin {
    pub(super) pointer: Pointer,
    pub(super) file: Option<String>,
}

impl Converter {
    /// Starts from a definition. It is taken as written: resolve it first if it inherits.
    pub fn from_definition(definition: &AgentDefinition) -> Self {
        Self { hub: definition.clone(), import: None }
    }

    /// The losses of the first leg, then those of the second moved from the hub to the source.
    pub(super) fn joined(&self, second: Vec<Loss>) -> Vec<Loss> {
        let Some(import) = &self.import else { return second };
        let moved = second.into_iter().filter_map(|loss| {
            let ancestors = loss.pointer.segments().scan(at!(), |at, segment| {
                *at = at.join(segment);
                Some(at.clone())
            });
            let Origin { pointer, file } =
                ancestors.filter_map(|at| import.origins.get(&at)).last()?.clone();
            Some(Loss { pointer, file, ..loss })
        });
        import.losses.iter().cloned().chain(moved).collect::<IndexSet<_>>().into_iter().collect()
    }
}
