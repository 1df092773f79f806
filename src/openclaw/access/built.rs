//! The tools that a config's other settings bring, whatever its lists say of them.

use std::sync::Arc;

use crate::access::Part::{Sandbox, Tools};
use crate::access::{
    Access, Entry, EntryList, Meaning, NameSet, Names, Place, PlacedValue, Presence, Rule, Rules,
    Scale, Unset, Use, Walker, inner, inner_at,
};
use crate::openclaw::policy::ModelInput;
use crate::openclaw::variables::holds_variable;
use crate::openclaw::{Scope, cli_backend};
use crate::value::{Tree, js};

/// A model of an agent's, with where it is named. `None` is the one that OpenClaw picks.
type NamedModel<'a> = (Option<&'a str>, Place);

static OFF_UNLESS_SET: Scale = Scale::granting(Tools, Some("false"));
static MODEL_INPUT: Scale = Scale::new(Tools, &["text", "unstated", "images"], Some("images"));
static CLI_BACKENDS: Use = Use {
    part: Sandbox,
    verb: "use the unfiltered tools of",
    anything: "use the unfiltered tools of any program",
    unset: Unset::Nothing,
    read: Meaning::name,
};

/// The reading of a setting such as `pdfModel`. OpenClaw builds a tool once it names any model.
pub(super) fn tool_model(_: &mut Walker, key: &str, node: &PlacedValue<'_>) -> Option<Rule> {
    if models_in(node).is_empty() {
        return None;
    }
    let presence = Presence::Grants("tool that goes with");
    Some(Rule::group(key, Tools, node.place.clone(), presence, Rules::new()))
}

/// What the settings of the whole config mean for each agent's tools.
pub(super) struct BuiltTools<'a> {
    messages: Vec<PlacedValue<'a>>,
    /// The first model that a provider lists with images. OpenClaw looks at images and PDFs with it
    /// on behalf of every agent.
    vision_model: Option<Place>,
    /// The programs among the models that `agents.defaults` offers to switch to.
    offered_by_default: Vec<Entry>,
}

impl<'a> BuiltTools<'a> {
    pub(super) fn new(config: &PlacedValue<'a>) -> Self {
        let config = std::slice::from_ref(config);
        let mut vision_model = None;
        for (_, provider) in
            inner_at(config, "models.providers").iter().flat_map(PlacedValue::entries)
        {
            for model in provider.get("models").iter().flat_map(PlacedValue::items) {
                let Some(input) = model.get("input") else { continue };
                if input.tree.items().iter().any(|kind| kind.as_str() == Some("image")) {
                    vision_model.get_or_insert(input.place);
                }
            }
        }
        let offered_by_default = offered_backends(&inner_at(config, "agents.defaults"));
        Self { messages: inner(config, "messages"), vision_model, offered_by_default }
    }

    /// `settings` are the agent's and the defaults, and `listed` is the rule of its tool lists.
    pub(super) fn rules(
        &self,
        scope: &Scope,
        settings: &[PlacedValue<'a>],
        own: &Place,
        listed: Arc<Rule>,
    ) -> Rules {
        let by_lists = Access::new("", "", own.clone(), vec![listed]);
        let may_use = |tool: &str| by_lists.allows(Tools, tool) != Some(false);
        let details = |key, rules| {
            Rule::group(key, Tools, own.clone(), Presence::Detail, rules).titled("").shared()
        };
        let models = own_models(settings, own);
        let mut rules = self.cli_backends(scope, &models, settings, own);
        // A change to the lists is a finding of its own, so these count only while the lists stay.
        if may_use("computer") || may_use("view_image") || may_use("image") {
            rules.push(details("own sight", Rules::from_iter(own_sight(scope, &models))));
        }
        if may_use("pdf") || may_use("view_image") || may_use("image") {
            let lent =
                self.vision_model.clone().and_then(|it| switch("a listed model takes images", it));
            rules.push(details("lent sight", Rules::from_iter(lent)));
        }
        if !may_use("message") {
            rules.push(details("replies", self.replies_by_tool(settings)));
        }
        rules
    }

    fn cli_backends(
        &self,
        scope: &Scope,
        models: &[NamedModel<'_>],
        settings: &[PlacedValue<'a>],
        own: &Place,
    ) -> Rules {
        let mut running = Vec::new();
        for (name, place) in models {
            if let Some(name) = name
                .filter(|name| provider_of(name).is_none_or(holds_variable) && holds_variable(name))
            {
                // The variable may name any provider.
                running.push(Entry::new(
                    Meaning::unknown(name),
                    "a model that a variable names",
                    place.clone(),
                ));
            } else if let Some(program) = cli_backend(&scope.model_named(*name).provider) {
                running.push(Entry::new(Meaning::name(program), program, place.clone()));
            }
        }
        let entry: Vec<_> = settings.iter().filter(|level| !level.is_shared).cloned().collect();
        let offered = [offered_backends(&entry), self.offered_by_default.clone()].concat();
        let mut rules = Rules::new();
        for (key, entries) in [("CLI backends", running), ("CLI backends to switch to", offered)] {
            if let Some(first) = entries.first() {
                let place = first.place.clone();
                let set = NameSet::only(EntryList::new(own.at("model"), entries));
                rules.push(Rule::names(key, place, Names::new(&CLI_BACKENDS, set)).shared());
            }
        }
        rules
    }

    /// Where an agent must reply through the tool `message`, OpenClaw adds that to its profile.
    fn replies_by_tool(&self, settings: &[PlacedValue<'a>]) -> Rules {
        let direct = inner(&self.messages, "visibleReplies");
        let in_groups =
            [inner_at(&self.messages, "groupChat.visibleReplies"), direct.clone()].concat();
        let unmentioned =
            inner_at(&[settings, &self.messages].concat(), "groupChat.unmentionedInbound");
        let mut rules = Rules::new();
        for (key, levels, harmless) in [
            ("`message` added for direct replies", direct, "automatic"),
            ("`message` added for replies in groups", in_groups, "automatic"),
            ("`message` added for room events", unmentioned, "user_request"),
        ] {
            let Some(nearest) = levels.into_iter().next() else { continue };
            // OpenClaw reads `true` as `automatic`.
            if nearest.tree.as_str() != Some(harmless) && *nearest.tree != Tree::Bool(true) {
                rules.extend(switch(key, nearest.place));
            }
        }
        rules
    }
}

fn switch(key: &str, place: Place) -> Option<Arc<Rule>> {
    Some(Rule::level(key, place, OFF_UNLESS_SET.level("true")?).shared())
}

/// OpenClaw builds `computer` only for a model that takes images, and gives that one `view_image`.
fn own_sight(scope: &Scope, models: &[NamedModel<'_>]) -> Option<Arc<Rule>> {
    let inputs =
        models.iter().map(|(name, place)| (scope.input_of(&scope.model_named(*name)), place));
    let (input, place) = inputs.max_by_key(|(input, _)| *input)?;
    let word = match input {
        ModelInput::Text => "text",
        ModelInput::Unstated => "unstated",
        ModelInput::Images => return None,
    };
    Some(Rule::level("input of its models", place.clone(), MODEL_INPUT.level(word)?).shared())
}

/// The models that an agent's sessions run on without anyone switching.
fn own_models<'a>(settings: &[PlacedValue<'a>], own: &Place) -> Vec<NamedModel<'a>> {
    let mut models = Vec::new();
    let mut has_primary = false;
    for model in inner(settings, "model") {
        models.extend(models_in(&model));
        // An agent with a primary model of its own inherits no fallback.
        has_primary = model.tree.as_str().is_some() || model.tree.get("primary").is_some();
        if has_primary {
            break;
        }
    }
    if !has_primary || models.is_empty() {
        models.push((None, own.at("model")));
    }
    for path in ["subagents.model", "heartbeat.model", "embeddedAgent.cyberFailover.model"] {
        models.extend(inner_at(settings, path).iter().flat_map(models_in));
    }
    models
}

/// The names in a string, or in an object of `primary` and `fallbacks`.
fn models_in<'a>(setting: &PlacedValue<'a>) -> Vec<NamedModel<'a>> {
    let mut nodes = vec![setting.clone()];
    nodes.extend(setting.get("primary"));
    nodes.extend(setting.get("fallbacks").iter().flat_map(PlacedValue::items));
    nodes.retain(|node| node.tree.as_str().is_some_and(|name| !js::is_blank(name)));
    nodes.into_iter().map(|node| (node.tree.as_str(), node.place)).collect()
}

/// The programs among the models that these settings let a user or the agent switch to, each once.
fn offered_backends(settings: &[PlacedValue<'_>]) -> Vec<Entry> {
    let (listed, allowed) = (inner(settings, "models"), inner_at(settings, "modelPolicy.allow"));
    let listed = listed.iter().flat_map(PlacedValue::entries);
    let allowed =
        allowed.iter().flat_map(PlacedValue::items).filter_map(|it| Some((it.tree.as_str()?, it)));
    let mut entries: Vec<Entry> = Vec::new();
    for (name, node) in listed.chain(allowed) {
        if let Some(program) = provider_of(name).and_then(cli_backend)
            && entries.iter().all(|entry| entry.shown != program)
        {
            entries.push(Entry::new(Meaning::name(program), program, node.place));
        }
    }
    entries
}

fn provider_of(model: &str) -> Option<&str> {
    Some(model.split_once('/')?.0)
}
