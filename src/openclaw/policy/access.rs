//! The answer for one tool, and what could make it wrong.

use std::fmt;

use serde::Serialize;
use serde_json::Value;

use super::layer::Verdict;
use super::{LayerKind, Session, ToolRule};
use crate::openclaw::text::INCLUDE;
use crate::openclaw::variables::holds_variable;
use crate::openclaw::{Config, Release, Sandbox, Scope, ToolPolicy, Tools};
use crate::value::Extra;

/// Whether an agent's policy lets it use a tool, and why. It displays as a sentence.
///
/// It does not say that the tool exists, or is set up.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ToolAccess {
    allowed: bool,
    rule: Option<ToolRule>,
    caveats: Vec<Caveat>,
}

/// Something that a [`ToolAccess`] cannot take into account.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Caveat {
    /// The config has `toolsBySender`, or the tool is for the gateway's owner alone.
    Sender,
    /// A channel's settings have a tool policy, for a group or a sender.
    Channel,
    /// The config has `byProvider`, and the session's model is unset, lacks its provider, or may
    /// give way to a fallback. [`Session::with_model`] settles it.
    Provider,
    /// A sub-agent also inherits the limits of the session that started it.
    Parent,
    /// The tool is not OpenClaw's own, so an entry such as `group:plugins`, `bundle-mcp` or a
    /// plugin's id may cover it. This can turn a refusal around too.
    Plugin,
    /// Part of the policy was not read: an `$include`, or a value that does not fit its type.
    /// This can turn a refusal around too.
    Unread,
    /// A setting that bears on the tool holds a `${NAME}` that the config gives no value.
    /// [`Config::with_variables`] settles it. This can turn a refusal around too.
    Variable,
}

impl ToolAccess {
    /// Whether the tool passes every layer.
    pub fn is_allowed(&self) -> bool {
        self.allowed
    }

    /// The first rule that refuses the tool, or the last that names it as allowed. `None` means
    /// that no layer restricts it.
    pub fn rule(&self) -> Option<&ToolRule> {
        self.rule.as_ref()
    }

    /// What could still change the answer.
    pub fn caveats(&self) -> &[Caveat] {
        &self.caveats
    }
}

impl Scope {
    /// Whether the agent may use a tool in a session.
    ///
    /// ```
    /// use agent_definition::openclaw::{Config, Environment, Session};
    ///
    /// let config = Config::from_json("{tools: {profile: 'coding', deny: ['group:runtime']}}")?;
    /// let roster = config.resolve(&Environment::new("/home/ada", "/"));
    /// let access = roster.agents()[0].tool_access("bash", &Session::main());
    /// assert!(!access.is_allowed());
    /// assert_eq!(access.to_string(), "refused by `group:runtime` in /tools/deny/0");
    /// # Ok::<(), agent_definition::Error>(())
    /// ```
    ///
    /// # The layers
    ///
    /// A tool must pass every layer that is in force for the `Session`: the profile, the provider's
    /// profile, the top-level lists, the agent's lists, the `byProvider` lists of both, the
    /// sandbox's and the sub-agents'. In a layer `deny` wins, an empty `allow` permits everything,
    /// and allowing `write` allows `apply_patch`. Names ignore case, `bash` is `exec`, `group:`
    /// names expand, and `*` is the only wildcard. `byProvider` goes by the model that an alias
    /// stands for, less any `@profile`.
    ///
    /// Two settings take tools away beside the lists, and count as layers here. In a sandbox,
    /// `workspaceAccess: "ro"` takes `write`, `edit` and `apply_patch`.
    /// `experimental.localModelLean` takes eight tools, save those that a list allows by name.
    pub fn tool_access(&self, tool: &str, session: &Session) -> ToolAccess {
        let tool = self.release().tool_name(tool);
        let force = self.in_force(session);
        let layers = &force.layers;
        let mut allowed = true;
        let mut rule = None;
        for layer in layers {
            match layer.judge(&tool) {
                Verdict::Unrestricted => {}
                Verdict::Allowed(by) => rule = Some(by),
                Verdict::Refused(by) => {
                    allowed = false;
                    rule = Some(by);
                    break;
                }
            }
        }

        let levels = || self.entry().tools.iter().chain([&self.shared.tools]);
        let has_entries =
            |map: &Option<_>| map.as_ref().is_some_and(|it: &PoliciesByKey| !it.is_empty());
        let by_sender = levels().any(|tools| has_entries(&tools.tools_by_sender));
        let is_for_owner = self.release().is_for_owner(&tool);
        // A sender's or a channel's `allow` spares a tool from `localModelLean`.
        let may_change =
            allowed || rule.as_ref().is_some_and(|it| it.layer == LayerKind::LeanModel);
        let is_unread = self.shared.surroundings.has_unread
            || has_unread(&self.entry().extra, &["tools", "sandbox"])
            || has_unread_sandbox(self.entry().sandbox.as_ref())
            || levels().any(has_unread_policy);
        let caveats = [
            (Caveat::Sender, allowed && is_for_owner || may_change && by_sender),
            (Caveat::Channel, may_change && self.shared.surroundings.has_channel_policy),
            (Caveat::Provider, force.may_use_other_model),
            (Caveat::Parent, allowed && session.is_subagent()),
            (Caveat::Plugin, !layers.is_empty() && !self.release().is_core_tool(&tool)),
            (Caveat::Unread, is_unread),
            (Caveat::Variable, force.hangs_on_variable(&tool, self.release())),
        ];
        let caveats = caveats.into_iter().filter(|(_, applies)| *applies).map(|(caveat, _)| caveat);
        ToolAccess { allowed, rule, caveats: caveats.collect() }
    }
}

impl Release {
    /// Whether OpenClaw gives the tool only to the gateway's owner.
    pub(crate) fn is_for_owner(self, tool: &str) -> bool {
        self.catalog().owner_only.contains(&tool)
    }
}

type PoliciesByKey = indexmap::IndexMap<String, ToolPolicy>;

/// What the rest of a config means for every answer.
#[derive(PartialEq, Eq)]
pub(crate) struct Surroundings {
    pub(crate) has_channel_policy: bool,
    has_unread: bool,
}

impl Surroundings {
    pub(crate) fn of(config: &Config) -> Self {
        let defaults = config.agents.as_ref().and_then(|agents| agents.defaults.as_ref());
        Self {
            has_channel_policy: config.extra.get("channels").is_some_and(may_hold_policy),
            has_unread: has_unread(&config.extra, &["agents", "tools"])
                || config.agents.as_ref().is_some_and(|it| has_unread(&it.extra, &["defaults"]))
                || defaults.is_some_and(|it| has_unread(&it.extra, &["sandbox"]))
                || has_unread_sandbox(defaults.and_then(|it| it.sandbox.as_ref())),
        }
    }
}

fn may_hold_policy(value: &Value) -> bool {
    let is_policy = |key: &str| matches!(key, "tools" | "toolsBySender" | INCLUDE);
    match value {
        Value::Array(items) => items.iter().any(may_hold_policy),
        Value::Object(map) => map.iter().any(|(key, it)| is_policy(key) || may_hold_policy(it)),
        _ => false,
    }
}

/// Whether an include, or a key that has a field, ended up in `extra`.
fn has_unread(extra: &Extra, fields: &[&str]) -> bool {
    fields.iter().chain(&[INCLUDE]).any(|key| extra.get(*key).is_some_and(|it| is_unread(key, it)))
}

/// A keyword that waits for a variable has a caveat of its own.
fn is_unread(key: &str, value: &Value) -> bool {
    let is_keyword = matches!(key, "profile" | "mode" | "workspaceAccess");
    !(is_keyword && value.as_str().is_some_and(holds_variable))
}

fn has_unread_sandbox(sandbox: Option<&Sandbox>) -> bool {
    sandbox.is_some_and(|sandbox| has_unread(&sandbox.extra, &["mode", "workspaceAccess"]))
}

fn has_unread_policy(tools: &Tools) -> bool {
    let sections = || [&tools.sandbox, &tools.subagents].into_iter().flatten();
    let by_provider = tools.by_provider.iter().flat_map(PoliciesByKey::values);
    let mut policies = sections().filter_map(|section| section.tools.as_ref()).chain(by_provider);
    has_unread(&tools.extra, Tools::LAYOUT.keys)
        || sections().any(|section| !section.extra.is_empty())
        || policies.any(|policy| policy.extra.iter().any(|(key, value)| is_unread(key, value)))
}

impl fmt::Display for ToolAccess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.rule, self.allowed) {
            (None, _) => f.write_str("allowed, as no policy restricts it")?,
            (Some(rule), true) => write!(f, "allowed by {rule}")?,
            (Some(rule), false) => write!(f, "refused by {rule}")?,
        }
        for (index, caveat) in self.caveats.iter().enumerate() {
            write!(f, "{}{caveat}", if index == 0 { "; it also depends on " } else { ", and " })?;
        }
        Ok(())
    }
}

/// Completes "it depends on …".
impl fmt::Display for Caveat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Sender => "who sent the message",
            Self::Channel => "the channel's policy",
            Self::Provider => "the model in use",
            Self::Parent => "the session that started this one",
            Self::Plugin => "the plugin that has the tool",
            Self::Unread => "settings that were not read",
            Self::Variable => "a variable that the config gives no value",
        })
    }
}
