//! What may change a decision by running.

use std::collections::HashSet;

use crate::access::{Answer, Decision, Place, PlacedValue, inner, quote};
use crate::tooling::tools::tool_of;
use crate::value::Tree;

/// The hooks of a session.
pub(crate) struct Hooks<'a> {
    /// The highest first.
    pub(crate) settings: &'a [PlacedValue<'a>],
    /// Each is an object of events.
    pub(crate) events: &'a [PlacedValue<'a>],
    /// Whether a `matcher` may be for a tool.
    pub(crate) may_match: fn(&str, &str) -> bool,
}

impl Hooks<'_> {
    /// What is left of `decision`, if a hook may overturn it.
    pub(crate) fn doubt(&self, tool: &str, decision: &Decision) -> Option<Decision> {
        if inner(self.settings, "disableAllHooks")
            .first()
            .is_some_and(|it| *it.tree == Tree::Bool(true))
        {
            return None;
        }
        let doubt = |cause: String, place: &Place| {
            Some(decision.clone().but(Answer::Unknown, &cause).at(place))
        };
        let events: &[&str] = if decision.is_allowed() {
            &["PreToolUse"]
        } else {
            &["PreToolUse", "PermissionRequest"]
        };
        for event in events {
            for group in inner(self.events, event).iter().flat_map(PlacedValue::items) {
                let matcher = group.tree.get("matcher").and_then(Tree::as_str).unwrap_or_default();
                let mut handlers = group.tree.get("hooks").map_or(&[][..], Tree::items).iter();
                if handlers.any(|it| it.get("async") != Some(&Tree::Bool(true)))
                    && (self.may_match)(matcher, tool)
                {
                    return doubt(
                        format!("a `{event}` hook runs first, and may decide otherwise"),
                        &group.place,
                    );
                }
            }
        }
        let (name, place) = enabled_plugin(self.settings)?;
        doubt(format!("the plugin {} was not read, and may have a hook", quote(name)), &place)
    }
}

pub(crate) fn enabled_plugin<'a>(settings: &[PlacedValue<'a>]) -> Option<(&'a str, Place)> {
    let (all, mut seen) = (inner(settings, "enabledPlugins"), HashSet::new());
    let mut switches =
        all.iter().flat_map(PlacedValue::entries).filter(|(name, _)| seen.insert(*name));
    let (name, switch) = switches.find(|(_, switch)| *switch.tree != Tree::Bool(false))?;
    Some((name, switch.place))
}

/// The tools that a `matcher` lists. Claude Code takes any other for a regular expression.
pub(crate) fn listed_tools(matcher: &str) -> Option<Vec<&str>> {
    if matcher.is_empty()
        || !matcher.chars().all(|c| c.is_ascii_alphanumeric() || "_-|, ".contains(c))
    {
        return None;
    }
    Some(matcher.split(['|', ',']).map(str::trim).collect())
}

/// Without running an expression, which may then be for any tool.
pub(crate) fn may_list(matcher: &str, tool: &str) -> bool {
    listed_tools(matcher).is_none_or(|names| names.iter().any(|name| tool_of(name) == tool))
}
