//! Which entry of a `byProvider` is in force for a model.

use std::collections::HashMap;

use super::model_ref::{ModelRef, folded};
use crate::openclaw::Tools;
use crate::value::js;

/// The place of each entry, by its key's normal form.
#[derive(Default, PartialEq, Eq)]
pub(crate) struct ProviderKeys(HashMap<String, usize>);

impl ProviderKeys {
    /// Of two spellings of one key the first counts, unless it has stray spaces around its `/` or
    /// ends in one and the other does not.
    pub(crate) fn of(tools: &Tools) -> Self {
        let keys = tools.by_provider.iter().flat_map(|entries| entries.keys()).enumerate();
        let (tidy, untidy): (Vec<_>, Vec<_>) =
            keys.partition(|(_, key)| normal_form(key) == folded(key));
        let mut places = HashMap::new();
        for (place, key) in tidy.into_iter().chain(untidy) {
            places.entry(normal_form(key)).or_insert(place);
        }
        Self(places)
    }

    /// The entry for the whole `provider/model`, or else for the provider.
    pub(crate) fn for_model(&self, model: &ModelRef) -> Option<usize> {
        let whole = format!("{}/{}", model.provider, folded(&model.id));
        self.0.get(&whole).or_else(|| self.0.get(&model.provider)).copied()
    }

    /// The entry for the models that a key of another `byProvider` is for.
    pub(crate) fn for_key(&self, key: &str) -> Option<usize> {
        let (provider, id) = key.split_once('/').unwrap_or((key, ""));
        self.for_model(&ModelRef::as_written(provider, id))
    }
}

pub(super) fn normal_form(key: &str) -> String {
    let key = folded(key);
    match key.split_once('/') {
        Some((provider, "")) => js::trim(provider).to_owned(),
        Some((provider, model)) => format!("{}/{model}", js::trim(provider)),
        None => key,
    }
}
