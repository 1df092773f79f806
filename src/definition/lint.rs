//! What is probably wrong in one valid definition.

use std::collections::HashMap;

use serde::de::IgnoredAny;

use super::{AgentDefinition, EnvValue, McpServersConfig, claude, mcp_lint};
use crate::declare::document;
use crate::problem::fix::Action;
use crate::problem::{Anchor, Code, Context, Examined, Fix, Problem, Report, words};
use crate::read::json;
use crate::secret;
use crate::tooling::secrets;
use crate::value::Num;
use crate::value::js::MAX_SAFE_INTEGER;

/// The vendor's own crate refuses a longer key, though the schema does not.
const MAX_KEY_BYTES: usize = 191;

document!(AgentDefinition, review);

/// Reading finds no warnings, and the lints no errors.
fn review(agent: &AgentDefinition, mut cx: Context) -> Report {
    if !cx.wants_warnings() {
        return json::reread(agent, cx);
    }
    definition(agent, &mut cx);
    cx.finish()
}

impl AgentDefinition {
    /// The errors of a JSON text or, if it has none, its [`warnings`](Self::warnings), with their
    /// lines and columns. A repeated skill and a written-out token are among the warnings.
    ///
    /// ```
    /// use agent_definition::{AgentDefinition, Code};
    ///
    /// let text = r#"{"configName": "a", "environmentVariables": {"API_KEY": "sk-123"}}"#;
    /// assert_eq!(AgentDefinition::check_json(text).problems()[0].code(), Code::LITERAL_SECRET);
    /// ```
    pub fn check_json(text: &str) -> Report {
        Self::examine(text).report
    }

    pub(crate) fn examine(text: &str) -> Examined<Self> {
        let Examined { value, report } = json::load(text, definition);
        Examined { value, report: super::agent::judge_fixes(report, text) }
    }
}

pub(crate) fn definition(agent: &AgentDefinition, cx: &mut Context) {
    let skills = || agent.skills().iter().map(|skill| Some(skill.skill_key.as_str()));
    let sub_agents = || agent.sub_agents().iter().map(|sub| Some(sub.agent_key.as_str()));
    let call_names = agent.sub_agents().iter().map(|sub| sub.call_name.as_deref());
    let tools = agent.enabled_tools.value().into_iter().flatten().map(|tool| Some(tool.as_str()));
    repeats("skill", ("skills", Some("skillKey")), skills(), cx);
    repeats("sub-agent", ("subAgents", Some("agentKey")), sub_agents(), cx);
    repeats("call name", ("subAgents", Some("callName")), call_names, cx);
    repeats("tool", ("enabledTools", None), tools, cx);
    key_lengths("skills", "skillKey", skills().flatten(), cx);
    key_lengths("subAgents", "agentKey", sub_agents().flatten(), cx);

    match agent.parent_agent_key.value() {
        Some(parent) => cx.within("parentAgentKey", |cx| key_length(parent, cx)),
        None if agent.inherit_system_prompt() => cx.warn(|| {
            Problem::new(
                Code::INHERIT_WITHOUT_PARENT,
                "there is no parent to inherit a prompt from",
            )
            .with_help("set `parentAgentKey`, or remove `inheritSystemPrompt`")
            .at("inheritSystemPrompt")
        }),
        None => {}
    }

    if let Some(settings) = agent.claude_json_config.value() {
        cx.within("claudeJsonConfig", |cx| claude_settings(settings.expose(), cx));
    }
    cx.within("mcpServersConfig", |cx| mcp_servers(agent, cx));
    cx.within("environmentVariables", |cx| {
        for (name, value) in agent.environment_variables() {
            cx.within(name, |cx| variable(name, value, cx));
        }
    });
}

fn repeats<'a>(
    what: &str,
    (list, key): (&str, Option<&str>),
    names: impl Iterator<Item = Option<&'a str>>,
    cx: &mut Context,
) {
    let mut firsts = HashMap::new();
    for (index, name) in names.enumerate() {
        let Some(name) = name else { continue };
        let first = *firsts.entry(name).or_insert(index);
        if first != index {
            cx.warn(|| {
                let message =
                    format!("the {what} {} is already in item {first}", words::quote(name));
                let problem = Problem::new(Code::DUPLICATE_ITEM, message).at(list).at(index);
                match key {
                    Some(key) => problem.at(key),
                    None => problem,
                }
            });
        }
    }
}

fn key_lengths<'a>(list: &str, field: &str, keys: impl Iterator<Item = &'a str>, cx: &mut Context) {
    for (index, key) in keys.enumerate() {
        cx.within(list, |cx| cx.within(index, |cx| cx.within(field, |cx| key_length(key, cx))));
    }
}

pub(crate) fn key_length(key: &str, cx: &mut Context) {
    if key.len() > MAX_KEY_BYTES {
        let message =
            format!("the key has {} bytes, and Baijimu's tools take {MAX_KEY_BYTES}", key.len());
        cx.warn(|| Problem::new(Code::KEY_TOO_LONG, message));
    }
}

/// Checks settings that are held in a string, and says whether they are JSON.
fn embedded_json(text: &str, cx: &mut Context) -> bool {
    if let Err(error) = serde_json::from_str::<IgnoredAny>(text) {
        // serde_json's syntax errors name a cause and a place, and never quote the text.
        cx.warn(|| Problem::new(Code::NOT_JSON, format!("the string does not hold JSON: {error}")));
        return false;
    }
    secrets::in_json(text, cx);
    true
}

/// Warns of settings that cannot be read, as a `deny` rule among them may then deny nothing.
fn claude_settings(text: &str, cx: &mut Context) {
    if !embedded_json(text, cx) {
        return;
    }
    let problems = match claude::settings_in(text) {
        Ok(_) => cx.aside(|cx| claude::check_rules(text, cx)).1,
        Err(error) => Report::from(error),
    };
    // They lie inside a string, which no fix edits.
    for problem in problems {
        cx.warn(|| problem.with_optional_fix(None));
    }
}

fn mcp_servers(agent: &AgentDefinition, cx: &mut Context) {
    match agent.mcp_servers_config.value() {
        Some(McpServersConfig::Object(object)) => secrets::in_value(object, cx),
        Some(McpServersConfig::String(text)) if embedded_json(text, cx) => {}
        _ => return,
    }
    mcp_lint::servers(agent, cx);
}

fn variable(name: &str, value: &EnvValue, cx: &mut Context) {
    let is_identifier = name.starts_with(|c: char| !c.is_ascii_digit())
        && name.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_');
    if !is_identifier {
        cx.warn(|| {
            let help = if secret::holds_a_value(name) {
                r#"write the name and the value apart, as in `"NAME": "value"`"#
            } else {
                "use ASCII letters, digits and `_`, and do not start with a digit"
            };
            let message = format!("no shell takes the name {}", words::key(name));
            Problem::new(Code::UNPORTABLE_ENV_NAME, message).with_help(help).anchored(Anchor::Key)
        });
    }
    if let EnvValue::Number(number) = value
        && let Some(whole) = Num::of(number).and_then(Num::as_whole)
        && whole.unsigned_abs() > u128::from(MAX_SAFE_INTEGER) + 1
    {
        cx.warn(|| {
            Problem::new(
                Code::UNSAFE_INTEGER,
                "the integer is past 2^53, where JavaScript rounds it",
            )
            .with_help("put it in double quotes")
            .with_fix(Fix::here("put it in quotes", Action::Quote))
        });
    }
    let text = if let EnvValue::Bool(_) = value { None } else { value.to_text() };
    secrets::entry(name, &text.unwrap_or_default(), cx);
}
