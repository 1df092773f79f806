//! What Claude Code 2.1.358 does with one call, by its rules and its mode.
//!
//! It has many checks of its own beside the rules. Only those that were observed are modelled, and a
//! call on which another may bear is `unknown`.

mod bash;
mod files;
mod folders;
pub(crate) mod hooks;
mod listed;
mod matchers;
mod policy;
mod rules;
mod web;

use serde_json::Value;

pub(crate) use folders::Folders;
pub(crate) use listed::by_list_of_tools;
pub(crate) use policy::{Policy, SettingsLayer};

use self::files::FileUse;
use super::PermissionMode;
use super::rule::{RuleList, RuleScope};
use super::tools::is_known;
use crate::access::{Answer, Decision};

/// A call to a tool that the agent has.
pub(crate) struct ToolCall<'a> {
    pub(crate) policy: &'a Policy,
    pub(crate) mode: PermissionMode,
    pub(crate) tool: &'a str,
    pub(crate) input: &'a Value,
    /// For `Skill`, the name that is asked for and the skill's other one. A rule may have either.
    pub(crate) skill_names: &'a [&'a str],
}

impl ToolCall<'_> {
    /// `is_unasked` is for `Agent` and `Skill`: whether what is started needs no approval.
    pub(crate) fn decide(&self, is_unasked: bool) -> Decision {
        let decision = match self.rule_for_all(RuleList::Deny) {
            Some(denial) => return denial,
            None => self.by_tool(is_unasked),
        };
        match self.rule_for_all(RuleList::Ask) {
            Some(asked) if matches!(decision.answer(), Answer::Allow | Answer::Ask) => asked,
            _ => decision,
        }
    }

    /// What the mode makes of a call that needs approval, once no hook has given that.
    pub(crate) fn settle(&self, decision: Decision) -> Decision {
        if decision.answer() != Answer::Ask {
            return decision;
        }
        if self.mode == PermissionMode::DontAsk || self.policy.denies_instead_of_asking {
            return decision.but(Answer::Deny, "in this mode nobody is asked");
        }
        let has_classifier = self.mode == PermissionMode::Auto
            || self.mode == PermissionMode::Plan && self.policy.has_auto_mode;
        if has_classifier && decision.rule().is_none() {
            return decision.but(Answer::Unknown, "in this mode a classifier decides");
        }
        decision
    }

    fn by_tool(&self, is_unasked: bool) -> Decision {
        match self.tool {
            "Bash" => self.bash(),
            "Read" => self.file("file_path", FileUse::Read),
            "Grep" | "Glob" => self.file("path", FileUse::Read),
            "Write" | "Edit" => self.file("file_path", FileUse::Write),
            "NotebookEdit" => self.file("notebook_path", FileUse::Write),
            "WebFetch" => self.web_fetch(),
            "Agent" => {
                self.named(&[self.text("subagent_type").unwrap_or("general-purpose")], is_unasked)
            }
            "Skill" if self.skill_names.is_empty() => missing("skill"),
            "Skill" => self.named(self.skill_names, is_unasked),
            tool if tool.starts_with("mcp__") && self.mode == PermissionMode::Plan => {
                Decision::new(
                    Answer::Unknown,
                    "in the mode `plan`, that depends on whether the tool only reads",
                )
            }
            tool if tool == "WebSearch" || tool.starts_with("mcp__") || !is_known(tool) => {
                self.unless_allowed(None)
            }
            _ => Decision::new(
                Answer::Unknown,
                "we do not know when Claude Code asks about this tool",
            ),
        }
    }

    fn named(&self, names: &[&str], is_unasked: bool) -> Decision {
        let names_it = |scope: RuleScope<'_>| match scope {
            RuleScope::Name(own) => names.contains(&own),
            RuleScope::NameStart(start) => names.iter().any(|name| name.starts_with(start)),
            _ => false,
        };
        if let Some(denial) = self.rule(RuleList::Deny, &names_it) {
            return denial;
        }
        if is_unasked {
            return Decision::new(Answer::Allow, "starting this needs no rule");
        }
        self.unless_allowed(self.rule(RuleList::Allow, &names_it))
    }

    /// For a call that needs approval, unless the mode, `allowed` or a rule for the whole tool spares it.
    fn unless_allowed(&self, allowed: Option<Decision>) -> Decision {
        self.bypass()
            .or_else(|| self.rule_for_all(RuleList::Allow))
            .or(allowed)
            .unwrap_or_else(|| Decision::new(Answer::Ask, "no rule allows it"))
    }

    fn bypass(&self) -> Option<Decision> {
        if self.mode == PermissionMode::BypassPermissions {
            Some(self.by_mode(Answer::Allow))
        } else {
            None
        }
    }

    fn by_mode(&self, answer: Answer) -> Decision {
        let decision = Decision::new(answer, format!("the mode is `{}`", self.mode));
        match &self.policy.mode_place {
            Some(place) if self.mode == self.policy.mode => decision.at(place),
            _ => decision,
        }
    }

    /// A rule for the whole tool, or for an input that is not its main one.
    fn rule_for_all(&self, list: RuleList) -> Option<Decision> {
        self.rule(list, &|scope| match scope {
            RuleScope::Whole => true,
            RuleScope::Input(key, pattern) => rules::matches_input(pattern, &self.input[key]),
            _ => false,
        })
    }

    fn rule(&self, list: RuleList, fits: &dyn Fn(RuleScope<'_>) -> bool) -> Option<Decision> {
        Some(self.policy.rules.find(list, self.tool, fits)?.decision())
    }

    fn text(&self, key: &str) -> Option<&str> {
        self.input.get(key)?.as_str()
    }
}

fn missing(key: &str) -> Decision {
    Decision::new(Answer::Unknown, format!("the input has no string `{key}`"))
}
