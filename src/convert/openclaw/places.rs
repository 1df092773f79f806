use crate::convert::import::Import;
use crate::problem::Pointer;
use crate::value::Tree;

/// Where a setting may be written: the agent's entry, then the defaults.
pub(super) struct SettingPlaces {
    pub(super) levels: [Pointer; 2],
}

impl SettingPlaces {
    pub(super) fn entry(&self) -> &Pointer {
        &self.levels[0]
    }

    /// The nearest place that has a value at `path`, and the value.
    pub(super) fn find(&self, path: &[&str], import: &Import) -> Option<(Pointer, Tree)> {
        self.levels.iter().find_map(|level| {
            let pointer = path.iter().fold(level.clone(), |pointer, key| pointer.join(key));
            import.ledger.get(&pointer).cloned().map(|value| (pointer, value))
        })
    }
}
