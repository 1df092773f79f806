//! What a definition grants.

mod claude;
mod judge;
mod lists;
mod question;
mod servers;
mod session;
mod tools;

use std::sync::Arc;

use serde::Serialize;

use self::judge::DefinitionJudge;
use super::AgentDefinition;
use crate::access::Part::{Files, Network, Sandbox};
use crate::access::Reading::{Choice, Embedded, Keys, Neutral, Opaque, Own};
use crate::access::VARIABLES;
use crate::access::judge_json_fixes;
use crate::access::{
    Access, Opacity, Origin, Part, Place, PlacedValue, Reading, Rule, Rules, Walker,
};
use crate::problem::{Error, Report};
use crate::read::from_deserializer;
use crate::syntax::json;
use crate::value::Tree;

pub(crate) const FORMAT: &str = "definition";

#[rustfmt::skip]
pub(crate) static CLASSES: Reading = Keys(&[
    ("configName description modelName timeoutSeconds systemPrompt inheritSystemPrompt
      toolPromptOverrides pricingCoefficient", Neutral),
    ("enabledTools runtimeMethods", Reading::OWN_LIMIT),
    ("parentAgentKey", Choice),
    ("skills", Reading::items("skillKey", &Keys(&[("skillKey", Own), ("semanticVersion", Neutral)]))),
    ("subAgents", Reading::items("agentKey", &Keys(&[
        ("agentKey", Own),
        ("description callName name", Neutral),
    ]))),
    ("mcpServersConfig", Embedded(&servers::CLASSES)),
    ("claudeJsonConfig", Embedded(&crate::tooling::access::SETTINGS)),
    ("containerPorts", Reading::items("", &Reading::grant(Network, "port", &Opaque(Network)))),
    ("localStorageDirs", Reading::items("", &Reading::grant(Files, "folder", &Opaque(Files)))),
    ("globalMount", Reading::grant(Files, "mount", &Opaque(Files))),
    ("containerUserHomePath", Opaque(Files)),
    ("environmentVariables", VARIABLES),
    ("defaultRuntime", Keys(&[("runtimeKey", Opaque(Sandbox)), ("semanticVersion", Neutral)])),
]);

/// A field that bears on access, and is inherited where it is absent.
struct Heritable {
    key: &'static str,
    part: Part,
    is_absent: fn(&AgentDefinition) -> bool,

    rules: fn(&AgentDefinition, &'static str, &Place) -> Result<Rules, Error>,
}

macro_rules! heritable {
    ($field:ident = $key:literal, $part:ident) => {
        heritable!($field = $key, $part, |agent, key, top| classed(agent.$field.value(), key, top))
    };
    ($field:ident = $key:literal, $part:ident, $rules:expr) => {
        Heritable {
            key: $key,
            part: Part::$part,
            is_absent: |agent| agent.$field.is_absent(),

            rules: $rules,
        }
    };
}

const HERITABLE: [Heritable; 6] = [
    heritable!(enabled_tools = "enabledTools", Tools, |agent, key, top| Ok(vec![tools::enabled(
        agent,
        top.at(key)
    )])),
    heritable!(claude_json_config = "claudeJsonConfig", Tools, |agent, key, top| Ok(
        claude::rules(agent, key, top)
    )),
    heritable!(mcp_servers_config = "mcpServersConfig", McpServers, |agent, key, top| Ok(
        servers::rules(agent, key, top)
    )),
    heritable!(global_mount = "globalMount", Files),
    heritable!(container_user_home_path = "containerUserHomePath", Files),
    heritable!(default_runtime = "defaultRuntime", Sandbox),
];

/// The rules that an agent passes on to its children.
#[derive(Default)]
pub(crate) struct Heritage {
    fields: [Rules; HERITABLE.len()],
    unread: Option<UnreadAncestor>,
    judge: Option<DefinitionJudge>,
}

/// An ancestor that is out of reach, from which some fields are still inherited.
#[derive(Clone)]
struct UnreadAncestor {
    /// Whether each field of [`HERITABLE`] comes from it.
    supplies: [bool; HERITABLE.len()],
    /// Holds its key, so that a review sees a change to another ancestor.
    rule: Arc<Rule>,
}

impl Heritage {
    /// That of a parent which is out of reach.
    fn unknown(parent: &str, top: &Place) -> Self {
        let unread = |key, part, spelling: &str| {
            Rule::opaque(key, part, top.at(key), Opacity::Unread, spelling.to_owned()).shared()
        };
        let mut fields = HERITABLE.map(|field| vec![unread(field.key, field.part, "")]);
        fields[0] = vec![tools::inherited(top.at(HERITABLE[0].key))];
        let rule = unread("parentAgentKey", Part::Other, parent);
        Self {
            fields,
            unread: Some(UnreadAncestor { supplies: [true; HERITABLE.len()], rule }),
            judge: None,
        }
    }
}

impl AgentDefinition {
    /// What this definition grants by itself. What it would inherit from a parent is unknown: for
    /// that, see [`Bundle::access`](crate::bundle::Bundle::access).
    ///
    /// # Errors
    ///
    /// Only if a free-form value is past one of the [`Limits`](crate::Limits).
    pub fn access(&self) -> Result<Access, Error> {
        self.access_at(self.config_name.as_str(), None)
    }

    /// The same, for one that goes by `name`.
    pub(crate) fn access_at(
        &self,
        name: &str,
        file: Option<&std::path::Path>,
    ) -> Result<Access, Error> {
        Ok(self.access_as(name.into(), file.map(Arc::from), None)?.0)
    }

    /// `parent` is `None` if there is none, or it is out of reach.
    pub(crate) fn access_as(
        &self,
        name: Arc<str>,
        file: Option<Arc<std::path::Path>>,
        parent: Option<&Heritage>,
    ) -> Result<(Access, Heritage), Error> {
        let top = Place::top(Origin { file, owner: Some(name.clone()), included: None });
        let unknown = match (parent, self.parent_agent_key.value()) {
            (None, Some(key)) => Some(Heritage::unknown(key, &top)),
            _ => None,
        };
        let parent = parent.or(unknown.as_ref());

        let mut heritage =
            Heritage { unread: parent.and_then(|it| it.unread.clone()), ..Heritage::default() };
        for (index, field) in HERITABLE.iter().enumerate() {
            if let Some(parent) = parent
                && (field.is_absent)(self)
            {
                heritage.fields[index] = parent.fields[index].clone();
                continue;
            }
            heritage.fields[index] = (field.rules)(self, field.key, &top)?;
            if let Some(ancestor) = &mut heritage.unread {
                ancestor.supplies[index] = false;
            }
        }
        // An unread ancestor no longer matters once each of its fields has been overridden.
        heritage.unread.take_if(|ancestor| !ancestor.supplies.contains(&true));

        let mut rules = lists::rules(self, &top);
        rules.extend(heritage.fields.iter().flatten().cloned());
        rules.extend(heritage.unread.iter().map(|ancestor| ancestor.rule.clone()));
        rules.extend(classed(self.container_ports.as_ref(), "containerPorts", &top)?);
        rules.extend(classed(self.local_storage_dirs.as_ref(), "localStorageDirs", &top)?);
        rules.extend(classed(self.environment_variables.as_ref(), "environmentVariables", &top)?);
        let judge = DefinitionJudge::of(self, &top, parent.and_then(|it| it.judge.as_ref()));
        heritage.judge = Some(judge.clone());
        Ok((Access::new(FORMAT, name, top, rules).judged_by(judge), heritage))
    }
}

/// The rules of a field that needs no code of its own, as its row in [`CLASSES`] describes it.
fn classed(value: Option<&impl Serialize>, key: &'static str, top: &Place) -> Result<Rules, Error> {
    let Some(value) = value else { return Ok(Rules::new()) };
    let Some(reading) = CLASSES.child(key) else { return Ok(Rules::new()) };
    let tree: Tree = from_deserializer(json::to_value(value))?;
    Ok(Walker::default()
        .read(key, reading, &PlacedValue::new(&tree, top.at(key)))
        .into_iter()
        .collect())
}

pub(super) fn judge_fixes(report: Report, text: &str) -> Report {
    judge_json_fixes(report, &CLASSES, text)
}
