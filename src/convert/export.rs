use std::collections::HashSet;
use std::str::FromStr;

use indexmap::IndexMap;

use super::ledger::{Ledger, at};
use super::{Converted, Converter, Options};
use crate::definition::{AgentDefinition, RuntimeMethodScope};
use crate::problem::{Code, Context, Error, Problem};
use crate::read::json;

const NAMES_DIFFER: &str =
    "model and tool names pass as they are, but platforms name them differently";

/// The hub being written in another format.
pub(super) struct Export<'a> {
    pub(super) agent: &'a AgentDefinition,
    pub(super) options: &'a Options,
    pub(super) ledger: Ledger,
    pub(super) files: IndexMap<String, String>,
    converter: &'a Converter,
    notes: Vec<String>,
    cx: Context,
}

impl<'a> Export<'a> {
    pub(super) fn new(converter: &'a Converter, options: &'a Options) -> Result<Self, Error> {
        let notes = converter.import.iter().flat_map(|import| import.notes.clone()).collect();
        let (agent, files, cx) = (&converter.hub, IndexMap::new(), Context::default());
        Ok(Self { agent, options, ledger: Ledger::of(agent)?, files, converter, notes, cx })
    }

    pub(super) fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }

    /// The value of an option that the target requires. `what` completes "the target needs …".
    pub(super) fn required<T: FromStr<Err = Error>>(
        &mut self,
        option: &str,
        given: Option<&str>,
        what: &str,
    ) -> Option<T> {
        let missing = Problem::new(Code::MISSING_OPTION, format!("the target needs {what}"));
        let help = match given.map(str::parse::<T>) {
            Some(Ok(value)) => return Some(value),
            Some(Err(error)) => {
                format!("set the option `{option}` to another value: {error}")
            }
            None => format!("set the option `{option}`"),
        };
        self.cx.error(|| missing.with_help(help));
        None
    }

    /// The caller's key, or else the source's own.
    pub(super) fn key<T: FromStr<Err = Error>>(&mut self, what: &str) -> Option<T> {
        let own = self.converter.import.as_ref().map(|import| import.key.as_str());
        self.required("key", self.options.key.as_deref().or(own), what)
    }

    /// The tool list, less repeats and the names that `refuse` gives a reason against.
    pub(super) fn tools(
        &mut self,
        refuse: impl Fn(&str) -> Option<&'static str>,
    ) -> Option<Vec<&'a str>> {
        let (tools, mut seen) = (self.agent.enabled_tools.value()?, HashSet::new());
        self.ledger.carried(at!("enabledTools"));
        let mut kept = Vec::new();
        for (index, tool) in tools.iter().enumerate() {
            if let Some(reason) = refuse(tool) {
                self.ledger.dropped(at!("enabledTools", index), reason);
            } else if seen.insert(tool) {
                kept.push(tool.as_str());
            } else {
                self.ledger.dropped(at!("enabledTools", index), "it is listed twice");
            }
        }
        Some(kept)
    }

    /// Whether the source limits its agent to a list of skills. A definition's list adds skills
    /// rather than limiting them.
    #[cfg(feature = "zhin")]
    pub(super) fn limits_skills(&self) -> bool {
        self.converter.import.is_some() && self.agent.skills.is_some()
    }

    /// The skills' keys, for a target that names a skill without its version.
    #[cfg(any(feature = "zhin", feature = "openclaw"))]
    pub(super) fn skill_names(&mut self) -> Vec<&'a str> {
        self.ledger.carried(at!("skills"));
        let mut kept = indexmap::IndexSet::new();
        for (index, skill) in self.agent.skills().iter().enumerate() {
            if !kept.insert(skill.skill_key.as_str()) {
                self.ledger.dropped(at!("skills", index), "it is listed twice");
            } else if self.converter.import.is_none() {
                let reason = "the target names a skill without a version";
                self.ledger.dropped(at!("skills", index, "semanticVersion"), reason);
            }
        }
        kept.into_iter().collect()
    }

    /// What every other platform makes of the fields that only a definition has.
    pub(super) fn leave_baijimu(&mut self) {
        match self.agent.runtime_methods.value() {
            Some(RuntimeMethodScope::None) => self.ledger.carried(at!("runtimeMethods")),
            Some(RuntimeMethodScope::Selected(_)) => self.ledger.widened(
                at!("runtimeMethods"),
                "the target cannot select runtime methods, and its tools reach services in their place",
            ),
            _ if self.agent.runtime_methods.is_absent() => {
                self.note("the source may be granted any runtime method; the target has none");
            }
            _ => self.ledger.dropped(at!("runtimeMethods"), "the target has no runtime methods"),
        }
        self.ledger.dropped(
            at!("parentAgentKey"),
            "the target has no parents; resolve the definition first to keep what it inherits",
        );

        let bare = AgentDefinition::new(self.agent.config_name.clone()).with_defaults();
        for (key, default) in json::entries_of(&bare).into_iter().flatten() {
            if key != "configName" && self.ledger.get(&at!(&key)) == Some(&default) {
                self.ledger.carried(at!(key));
            }
        }
    }

    /// `value` is `None` only after an error.
    pub(super) fn finish<T>(
        mut self,
        target: &str,
        value: Option<T>,
    ) -> Result<Converted<T>, Error> {
        let losses =
            self.converter.joined(self.ledger.close(&format!("{target} has no place for it")));
        for loss in losses.iter().filter(|loss| loss.widens && !self.options.allows_wider) {
            self.cx.error(|| {
                Problem::new(
                    Code::WIDENS_ACCESS,
                    format!("the agent would gain access: {}", loss.reason),
                )
                .with_help(
                    "remove the restriction from the source, or set the option `allow_wider`",
                )
                .prefixed(&loss.pointer)
            });
        }
        if self.agent.model_name.value().is_some() || self.agent.enabled_tools.value().is_some() {
            self.notes.push(NAMES_DIFFER.to_owned());
        }
        let value = self.cx.into_result(value)?;
        Ok(Converted { value, losses, notes: self.notes, files: self.files })
    }
}
