//! Which model a name stands for, given the config's aliases and providers.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::model_ref::{ModelRef, folded, parts, without_profile};
use crate::openclaw::model::filled;
use crate::openclaw::{Agent, Config, Defaults, Release};
use crate::value::js;

/// No real provider has a longer name, and each of its models would hold a copy.
const MAX_PROVIDER_BYTES: usize = 256;

/// What `models.providers` and `agents.defaults.models` say, arranged for look-up.
#[derive(PartialEq, Eq)]
pub(crate) struct Models {
    release: Release,
    /// The providers that are configured with another's `api`.
    custom: HashSet<String>,
    /// The models that providers list, as written.
    listed: HashSet<ModelRef>,
    /// What each of those takes as input. Of two rows for one model, the first counts.
    inputs: HashMap<ModelRef, ModelInput>,
    default: ModelRef,
    names: ModelNames,
}

/// Whether a model takes images, from the surest no to yes. OpenClaw builds some tools only if so.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ModelInput {
    Text,
    /// It is listed without `input`. That is text, unless OpenClaw's own catalog knows better.
    Unstated,
    /// It is listed with images, or not listed and so taken to be like most of the catalog.
    Images,
}

pub(super) struct ChosenModel {
    pub(super) model: ModelRef,
    /// Whether the config does not settle it, so that OpenClaw's plugins or the order of keys may.
    pub(super) is_guess: bool,
}

/// What one `models` map says.
#[derive(Default, PartialEq, Eq)]
struct ModelNames {
    /// By alias, alone and with its model's provider. The last that still holds counts.
    aliases: HashMap<(Option<String>, String), Vec<Alias>>,
    /// For each model with an `alias` key, the place of the last: it replaces the earlier ones.
    last_alias: HashMap<ModelRef, usize>,
    providers_by_id: HashMap<String, Providers>,
    providers_by_folded_id: HashMap<String, Providers>,
    /// What `openrouter:free` stands for.
    first_free: Option<ModelRef>,
}

/// Those that have a model of some id.
#[derive(PartialEq, Eq)]
enum Providers {
    Only(String),
    Several,
}

#[derive(Clone, PartialEq, Eq)]
struct Alias {
    model: ModelRef,
    place: usize,
    names_provider: bool,
    /// Whether an earlier model has the same alias.
    is_repeated: bool,
}

impl Models {
    pub(crate) fn of(config: &Config, defaults: &Defaults, release: Release) -> Self {
        let providers = config.extra.get("models").and_then(|models| models.get("providers"));
        let (mut custom, mut listed, mut inputs) = (HashSet::new(), HashSet::new(), HashMap::new());
        let providers = || entries(providers).filter(|(name, _)| name.len() <= MAX_PROVIDER_BYTES);
        for (name, provider) in providers() {
            if filled(provider["api"].as_str()).is_some_and(|api| folded(api) != folded(name)) {
                custom.insert(folded(name));
            }
            listed.extend(model_ids(provider).map(|id| ModelRef::as_written(name, id)));
            for row in provider["models"].as_array().into_iter().flatten() {
                let Some(id) = row["id"].as_str() else { continue };
                let input = match row["input"].as_array() {
                    Some(kinds) if kinds.iter().any(|kind| kind == "image") => ModelInput::Images,
                    Some(_) => ModelInput::Text,
                    None => ModelInput::Unstated,
                };
                for model in [ModelRef::as_written(name, id), ModelRef::new(name, id, release)] {
                    inputs.entry(model).or_insert(input);
                }
            }
        }

        let (provider, id) = release.catalog().default_model;
        let built_in = ModelRef::as_written(provider, id);
        let stands = if release.checks_default_model_is_listed() {
            listed.contains(&built_in)
        } else {
            providers().any(|(name, _)| name == provider)
        };
        let first = providers()
            .find_map(|(name, it)| Some(ModelRef::as_written(name, model_ids(it).next()?)));
        let default = if stands { built_in } else { first.unwrap_or(built_in) };

        let mut models =
            Self { release, custom, listed, inputs, default, names: ModelNames::default() };
        models.names = models.names_in(defaults.extra.get("models"));
        for (name, provider) in providers() {
            for id in model_ids(provider) {
                models.names.add(&ModelRef::as_written(name, id));
                models.names.add(&ModelRef::configured(name, id, release));
            }
        }
        models
    }

    pub(super) fn input_of(&self, model: &ModelRef) -> ModelInput {
        self.inputs.get(model).copied().unwrap_or(ModelInput::Images)
    }

    /// The model that `agent` runs on, if its settings give this name or none.
    pub(super) fn choose(&self, name: Option<&str>, agent: &Agent) -> ChosenModel {
        let own = self.own_names(agent);
        let name = filled(name).unwrap_or_default();
        if let Some(alias) = self.alias_in(name, &own) {
            return ChosenModel { model: alias.model.clone(), is_guess: alias.is_repeated };
        }
        let model = match name {
            "" => None,
            _ if name.contains('/') => self.parse(without_profile(name)),
            _ => self.complete(name, &own),
        };
        let is_guess = model.is_none() || !name.contains('/');
        ChosenModel { model: model.unwrap_or_else(|| self.default.clone()), is_guess }
    }

    pub(super) fn of_alias(&self, name: &str, agent: &Agent) -> Option<ModelRef> {
        Some(self.alias_in(name, &self.own_names(agent))?.model.clone())
    }

    fn own_names(&self, agent: &Agent) -> ModelNames {
        let own =
            if self.release.has_scoped_model_aliases() { agent.extra.get("models") } else { None };
        self.names_in(own)
    }

    fn alias_in<'a>(&'a self, name: &str, own: &'a ModelNames) -> Option<&'a Alias> {
        let bare = without_profile(name);
        let whole = self.alias(None, name, own);
        if bare != name
            && let Some(alias) = whole.or_else(|| self.alias(None, bare, own))
        {
            return Some(alias);
        }
        let Some((provider, id)) = parts(bare) else { return whole };
        match whole {
            // An alias that looks like `provider/model` gives way to what it looks like.
            Some(alias) if !alias.names_provider || self.custom.contains(&folded(provider)) => None,
            Some(alias) => Some(alias),
            None if !self.release.has_scoped_model_aliases() => None,
            None if self.listed.contains(&ModelRef::as_written(provider, id)) => None,
            None => self.alias(Some(provider), id, own),
        }
    }

    fn alias<'a>(
        &'a self,
        provider: Option<&str>,
        name: &str,
        own: &'a ModelNames,
    ) -> Option<&'a Alias> {
        let key = (provider.map(folded), folded(name));
        let inherited = self.names.aliases.get(&key).into_iter().flatten();
        let inherited = inherited.filter(|alias| !own.last_alias.contains_key(&alias.model));
        inherited.chain(own.aliases.get(&key).into_iter().flatten()).next_back()
    }

    /// A name without a provider gets the only one that has such a model, or else the default one.
    fn complete(&self, name: &str, own: &ModelNames) -> Option<ModelRef> {
        let free = own.first_free.as_ref().or(self.names.first_free.as_ref());
        if let Some(free) = free
            && folded(name) == "openrouter:free"
        {
            return Some(free.clone());
        }
        let release = self.release;
        let providers = own.providers(name, release).or(self.names.providers(name, release));
        match providers.and_then(Providers::only) {
            _ if folded(name) == "openrouter:auto" => self.parse(name),
            Some(provider) => Some(ModelRef::new(provider, name, release)),
            None if release.reads_profile_of_bare_model() => self.parse(without_profile(name)),
            None => self.parse(name),
        }
    }

    fn parse(&self, name: &str) -> Option<ModelRef> {
        let (provider, id) = match js::trim(name) {
            "" => return None,
            name if name.eq_ignore_ascii_case("openrouter:auto") => ("openrouter", "auto"),
            name if name.contains('/') => parts(name)?,
            name => (self.release.catalog().default_model.0, name),
        };
        if self.custom.contains(&folded(provider)) {
            return Some(ModelRef::configured(provider, id, self.release));
        }
        Some(ModelRef::new(provider, id, self.release))
    }

    fn names_in(&self, models: Option<&Value>) -> ModelNames {
        let mut names = ModelNames::default();
        let mut aliases = Vec::new();
        for (place, (key, settings)) in entries(models).enumerate() {
            if js::trim(key).ends_with("/*") {
                continue;
            }
            let Some(model) = self.parse(key) else { continue };
            if let Some((provider, id)) = parts(key) {
                names.add(&ModelRef::new(provider, id, self.release));
            }
            if let Some(name) = settings["alias"].as_str() {
                names.last_alias.insert(model.clone(), place);
                let names_provider = key.contains('/');
                aliases.push((
                    folded(name),
                    Alias { model, place, names_provider, is_repeated: false },
                ));
            }
        }
        for (name, alias) in aliases {
            let is_replaced = self.release.has_scoped_model_aliases()
                && names.last_alias.get(&alias.model) != Some(&alias.place);
            if name.is_empty() || is_replaced {
                continue;
            }
            for provider in [None, Some(alias.model.provider.clone())] {
                let entry = names.aliases.entry((provider, name.clone()));
                let earlier = entry.or_insert_with(|| Vec::with_capacity(1));
                earlier.push(Alias { is_repeated: !earlier.is_empty(), ..alias.clone() });
            }
        }
        names
    }
}

impl ModelNames {
    fn add(&mut self, model: &ModelRef) {
        let ModelRef { provider, id } = model;
        for entry in
            [self.providers_by_id.entry(id.clone()), self.providers_by_folded_id.entry(folded(id))]
        {
            let known = entry.or_insert_with(|| Providers::Only(provider.clone()));
            if known.only() != Some(provider) {
                *known = Providers::Several;
            }
        }
        if provider == "openrouter" && id.contains('/') && id.ends_with(":free") {
            self.first_free.get_or_insert_with(|| model.clone());
        }
    }

    fn providers(&self, id: &str, release: Release) -> Option<&Providers> {
        if release.prefers_exact_model_ids()
            && let Some(exact) = self.providers_by_id.get(id)
        {
            return Some(exact);
        }
        self.providers_by_folded_id.get(&folded(id))
    }
}

impl Providers {
    fn only(&self) -> Option<&String> {
        match self {
            Self::Only(provider) => Some(provider),
            Self::Several => None,
        }
    }
}

fn entries(map: Option<&Value>) -> impl Iterator<Item = (&String, &Value)> {
    map.and_then(Value::as_object).into_iter().flatten()
}

fn model_ids(provider: &Value) -> impl Iterator<Item = &str> {
    let models = provider["models"].as_array().into_iter().flatten();
    models.filter_map(|model| filled(model["id"].as_str()))
}
