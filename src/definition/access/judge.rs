//! What would become of a definition's call, by this crate's convention.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use serde_json::{Value, json};

use super::session::Session;
use super::{lists, question, servers};
use crate::access::{Access, Answer, Call, Decision, Judge, Part, Place, PlacedValue, Rule, Terms};
use crate::definition::{AgentDefinition, EnvValue};
use crate::read::json;
use crate::tooling::decide::{Folders, by_list_of_tools};
use crate::tooling::tools::tool_of;
use crate::value::Field;

/// The keys of the Claude settings that choose a model, whatever `modelName` says.
const MODEL_KEYS: [&str; 3] = ["model", "fallbackModel", "advisorModel"];

/// Whether Claude Code takes a model from this environment variable.
fn chooses_model(variable: &str) -> bool {
    variable.ends_with("_MODEL")
        && (variable.starts_with("ANTHROPIC_") || variable.starts_with("CLAUDE_CODE_"))
}

/// A field once it is inherited, with the top of the document that has it or lacks it.
#[derive(Clone)]
struct Inherited<T> {
    value: Option<T>,
    top: Place,
}

impl<T: Clone> Inherited<T> {
    fn of<U>(
        field: &Field<U>,
        top: &Place,
        parent: Option<&Self>,
        read: impl FnOnce(&U) -> Option<T>,
    ) -> Self {
        match parent {
            Some(parent) if field.is_absent() && parent.value.is_some() => parent.clone(),
            _ => Self { value: field.value().and_then(read), top: top.clone() },
        }
    }
}

#[derive(Clone)]
pub(super) struct DefinitionJudge {
    settings: Inherited<Arc<str>>,
    home: Inherited<Arc<Path>>,
    model: Inherited<Arc<str>>,
    timeout_seconds: Inherited<u32>,
    pricing_coefficient: (f64, Place),
    /// The models that its own environment chooses.
    models_of_environment: Vec<(Option<String>, Place)>,
    folder: Option<Arc<Path>>,
    /// The settings are compiled for the first call, which a review never makes.
    session: OnceLock<Option<Arc<Session>>>,
}

impl DefinitionJudge {
    pub(super) fn of(agent: &AgentDefinition, top: &Place, parent: Option<&Self>) -> Self {
        let variables =
            agent.environment_variables().iter().filter(|(name, _)| chooses_model(name));
        let model_of = |(name, value): (&String, &EnvValue)| {
            Some((Some(value.to_text()?.into_owned()), top.at("environmentVariables").at(name)))
        };
        Self {
            models_of_environment: variables.filter_map(model_of).collect(),
            settings: Inherited::of(
                &agent.claude_json_config,
                top,
                parent.map(|it| &it.settings),
                |_| agent.claude_text().map(Arc::from),
            ),
            home: Inherited::of(
                &agent.container_user_home_path,
                top,
                parent.map(|it| &it.home),
                |path| Some(Path::new(path).into()),
            ),
            model: Inherited::of(&agent.model_name, top, parent.map(|it| &it.model), |name| {
                Some(name.as_str().into())
            }),
            timeout_seconds: Inherited::of(
                &agent.timeout_seconds,
                top,
                parent.map(|it| &it.timeout_seconds),
                |it| Some(it.get()),
            ),
            pricing_coefficient: (agent.pricing_coefficient().get(), top.clone()),
            folder: None,
            session: OnceLock::new(),
        }
    }

    fn folders(&self) -> Folders {
        Folders::by_name(self.folder.as_deref(), self.home.value.as_deref())
    }

    fn session(&self) -> Option<&Session> {
        let text = self.settings.value.as_ref()?;
        let compile = || {
            Session::of(text, self.settings.top.at("claudeJsonConfig"), self.folders())
                .map(Arc::new)
        };
        self.session.get_or_init(compile).as_deref()
    }

    fn tool(&self, access: &Access, tool: &str, input: &Value) -> Decision {
        let Some(tools) = access.rule("tools").and_then(Rule::as_names).and_then(|it| it.usual())
        else {
            return access.by_lists(Call::tool(tool, input));
        };
        // These two tools are another way to ask for a skill or a sub-agent.
        let named = |key: &str| input[key].as_str().unwrap_or_default();
        let further = match tool {
            "Skill" => Some(access.by_lists(Call::Skill(named("skill")))),
            "Agent" => Some(access.by_lists(Call::SubAgent(named("subagent_type")))),
            _ if tool.starts_with("mcp__") => {
                servers::holding_back(access, self.session().map(Session::settings), tool)
            }
            _ => None,
        };
        let listed = by_list_of_tools(tools, tool, input, || self.folders()).or_worse(further);
        self.under_settings(access, tool, input, listed)
    }

    fn under_settings(
        &self,
        access: &Access,
        tool: &str,
        input: &Value,
        listed: Decision,
    ) -> Decision {
        if listed.answer() == Answer::Deny {
            return listed;
        }
        let decision = match self.session() {
            Some(session) => session.decide(tool, input, listed),
            None if self.settings.value.is_some() => Decision::new(
                Answer::Unknown,
                "`claudeJsonConfig` is no JSON, or has rules outside `permissions`",
            )
            .at(&self.settings.top.at("claudeJsonConfig")),
            None => listed,
        };
        let doubt = access.doubt_of(Part::Tools).map(|doubt| match access.rule("parentAgentKey") {
            Some(parent) if self.settings.value.is_none() => Decision::new(
                Answer::Unknown,
                "it inherits settings from a parent that is out of reach",
            )
            .at(parent.place()),
            _ => doubt,
        });
        decision.or_worse(doubt)
    }
}

impl Judge for DefinitionJudge {
    fn decide(&self, access: &Access, call: Call<'_>) -> Decision {
        let (tool, input) = match call {
            Call::Tool { name, input } => return self.tool(access, tool_of(name), input),
            Call::RuntimeMethod { service, method } => {
                let Some(methods) = access.rule("runtimeMethods").and_then(Rule::as_names) else {
                    return Decision::of_no_runtime_methods();
                };
                return methods.decide(&lists::method(service, method), |_| true);
            }
            // The settings may deny these by name, with a rule for the tool that starts them.
            Call::Skill(name) => ("Skill", json!({ "skill": name })),
            Call::SubAgent(name) => ("Agent", json!({ "subagent_type": name })),
        };
        self.under_settings(access, tool, &input, access.by_lists(call))
    }

    fn allows(&self, access: &Access, part: Part, name: &str) -> Option<bool> {
        let has_unless_denied = |call| match self.decide(access, call).answer() {
            Answer::Deny => Some(false),
            _ => access.lists_have(part, name),
        };
        let is_switched_off = || {
            let held = servers::holding_back(access, self.session().map(Session::settings), name);
            held.is_some_and(|it| it.answer() == Answer::Deny)
        };
        match part {
            Part::Tools if name.starts_with("mcp__") && is_switched_off() => Some(false),
            Part::Skills => has_unless_denied(Call::Skill(name)),
            Part::SubAgents => has_unless_denied(Call::SubAgent(name)),
            Part::Tools => question::tool(access, name),
            Part::RuntimeMethods => question::runtime_method(access, name),
            _ => access.lists_have(part, name),
        }
    }

    fn in_folder(&self, folder: &Path) -> Option<Arc<dyn Judge>> {
        Some(Arc::new(Self {
            folder: Some(folder.into()),
            session: OnceLock::new(),
            ..self.clone()
        }))
    }

    fn terms(&self) -> Option<Terms> {
        let mut models =
            vec![(self.model.value.as_deref().map(str::to_owned), self.model.top.at("modelName"))];
        let tree = self.settings.value.as_ref().and_then(|text| json::from_str(text).ok());
        let settings = tree
            .as_ref()
            .map(|tree| PlacedValue::new(tree, self.settings.top.at("claudeJsonConfig")));
        let environment = settings.as_ref().and_then(|it| it.get("env"));
        let variables = environment
            .iter()
            .flat_map(PlacedValue::entries)
            .filter(|(name, _)| chooses_model(name));
        models.extend(self.models_of_environment.iter().cloned());
        for setting in MODEL_KEYS
            .iter()
            .filter_map(|key| settings.as_ref()?.get(key))
            .chain(variables.map(|(_, it)| it))
        {
            let names = setting.items().chain([setting.clone()]);
            let named = |it: PlacedValue<'_>| Some((Some(it.tree.as_str()?.to_owned()), it.place));
            models.extend(names.filter_map(named));
        }
        let (price, top) = &self.pricing_coefficient;
        Some(Terms {
            models,
            timeout_seconds: (
                self.timeout_seconds.value,
                self.timeout_seconds.top.at("timeoutSeconds"),
            ),
            pricing_coefficient: (*price, top.at("pricingCoefficient")),
        })
    }
}
