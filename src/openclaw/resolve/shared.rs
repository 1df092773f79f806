//! What the agents of a roster have in common. Whatever takes a pass over the config is done here,
//! once, so that no question about one agent repeats it.

use std::sync::Arc;
use std::time::Duration;

use indexmap::IndexSet;
use serde_json::Value;

use super::Environment;
use super::targets::SpawnTargets;
use crate::openclaw::policy::{Models, ProviderKeys, Surroundings};
use crate::openclaw::variables::Marks;
use crate::openclaw::{AgentId, Config, Defaults, Interval, Model, Release, Tools};
use crate::value::js;

const DEFAULT_HEARTBEAT: Duration = Duration::from_secs(30 * 60);

#[derive(PartialEq, Eq)]
pub(crate) struct Shared {
    pub(crate) release: Release,
    pub(crate) defaults: Defaults,
    pub(crate) tools: Tools,
    /// Those of the top-level `byProvider`.
    pub(crate) provider_keys: ProviderKeys,
    pub(crate) models: Models,
    pub(crate) surroundings: Surroundings,
    pub(crate) marks: Arc<Marks>,
    pub(super) ids: IndexSet<AgentId>,
    pub(super) targets: SpawnTargets,
    pub(super) default_interval: Option<Duration>,
    pub(super) mention_patterns: Option<Vec<String>>,
    pub(super) environment: Environment,
}

impl Shared {
    pub(super) fn new(
        config: &Config,
        marks: Arc<Marks>,
        mut defaults: Defaults,
        ids: IndexSet<AgentId>,
        release: Release,
        environment: &Environment,
    ) -> Self {
        trim(&mut defaults);
        let every = defaults.heartbeat.as_ref().and_then(|heartbeat| heartbeat.every.as_ref());
        let messages = config.extra.get("messages");
        let patterns = messages.and_then(|it| it.pointer("/groupChat/mentionPatterns")?.as_array());
        let strings =
            |list: &Vec<Value>| list.iter().filter_map(Value::as_str).map(Into::into).collect();
        let tools = config.tools.clone().unwrap_or_default();
        Self {
            release,
            provider_keys: ProviderKeys::of(&tools),
            models: Models::of(config, &defaults, release),
            surroundings: Surroundings::of(config),
            targets: SpawnTargets::new(&ids, &defaults, &marks),
            default_interval: every.map_or(Some(DEFAULT_HEARTBEAT), Interval::duration),
            mention_patterns: patterns.map(strings),
            environment: environment.clone(),
            defaults,
            tools,
            marks,
            ids,
        }
    }
}

/// A long run of spaces, or of blank skills, would otherwise be scanned again for every agent.
fn trim(defaults: &mut Defaults) {
    let settings = [
        defaults.workspace.as_mut(),
        defaults.cwd.as_mut(),
        defaults.sandbox.as_mut().and_then(|sandbox| sandbox.backend.as_mut()),
        defaults.model.as_mut().and_then(primary),
        defaults.subagents.as_mut().and_then(|it| primary(it.model.as_mut()?)),
    ];
    for setting in settings.into_iter().flatten().chain(defaults.skills.iter_mut().flatten()) {
        *setting = js::trim(setting).to_owned();
    }
    if let Some(skills) = &mut defaults.skills {
        skills.retain(|skill| !skill.is_empty());
    }
}

fn primary(model: &mut Model) -> Option<&mut String> {
    match model {
        Model::Name(name) => Some(name),
        Model::Chain(chain) => chain.primary.as_mut(),
    }
}

/// It may hold secrets.
impl std::fmt::Debug for Shared {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Shared").field("release", &self.release).finish_non_exhaustive()
    }
}
