//! What all conversions to and from the hub share.

use std::collections::HashSet;
use std::str::FromStr;

use indexmap::IndexMap;
use semver::Version;

use super::converter::{Imported, Origin};
use super::ledger::{Ledger, at};
use super::{Converted, Converter, Options};
use crate::definition::{AgentDefinition, NonBlank, RuntimeMethodScope, SkillRef, TimeoutSeconds};
use crate::problem::{Code, Context, Error, Pointer, Problem};
use crate::value::{Field, Tree};

const NAMES_DIFFER: &str =
    "model and tool names pass as they are, but platforms name them differently";

/// Another format being read into the hub.
pub(super) struct Import {
    pub(super) agent: AgentDefinition,
    pub(super) ledger: Ledger,
    imported: Imported,
}

impl Import {
    pub(super) fn new(
        source: &impl serde::Serialize,
        key: &str,
        name: NonBlank,
    ) -> Result<Self, Error> {
        let mut agent = AgentDefinition::new(name);
        // Left out, it would mean all.
        agent.runtime_methods = RuntimeMethodScope::None.into();
        let imported = Imported { key: key.to_owned(), ..Imported::default() };
        Ok(Self { agent, ledger: Ledger::of(source)?, imported })
    }

    /// The source's value at `from` is the hub's at `to`.
    pub(super) fn carried(&mut self, from: Pointer, to: Pointer) {
        self.origin(from.clone(), None, to);
        self.ledger.carried(from);
    }

    /// The hub's value at `to` was made from the source's at `from`, or from one of its files.
    pub(super) fn origin(&mut self, from: Pointer, file: Option<&str>, to: Pointer) {
        self.imported.origins.insert(to, Origin { pointer: from, file: file.map(str::to_owned) });
    }

    pub(super) fn note(&mut self, note: impl Into<String>) {
        self.imported.notes.push(note.into());
    }

    /// Carries a string field, if the source has it.
    pub(super) fn text(&mut self, text: Option<&str>, from: Pointer, to: &str) -> Field<String> {
        let Some(text) = text else { return Field::Absent };
        self.carried(from, at!(to));
        text.into()
    }

    pub(super) fn timeout(&mut self, seconds: u64, from: Pointer) {
        self.carried(from.clone(), at!("timeoutSeconds"));
        let timeout = TimeoutSeconds::try_from(seconds).unwrap_or_else(|_| {
            self.ledger.changed(from, "a definition's time limit is one day at most");
            TimeoutSeconds::MAX
        });
        self.agent.timeout_seconds = timeout.into();
    }

    /// Carries the list of skill names at `from`. Their versions wait for the target's options.
    pub(super) fn skills<'a>(&mut self, names: impl Iterator<Item = &'a str>, from: &Pointer) {
        self.carried(from.clone(), at!("skills"));
        self.agent.skills = Some(Vec::new());
        for (index, name) in names.enumerate() {
            let Ok(key) = name.parse() else {
                self.ledger.dropped(
                    from.join(index),
                    "a definition does not allow this name as a skill's key",
                );
                continue;
            };
            self.origin(from.join(index), None, at!("skills", self.agent.skills().len()));
            self.agent.skills_mut().push(SkillRef::new(key, Version::new(0, 0, 0)));
        }
    }

    pub(super) fn finish(self) -> Converter {
        let losses = self.ledger.close("a definition has no place for it");
        Converter { hub: self.agent, import: Some(Imported { losses, ..self.imported }) }
    }
}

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
        let flag = option.replace('_', "-");
        let help = match given.map(str::parse::<T>) {
            Some(Ok(value)) => return Some(value),
            Some(Err(error)) => {
                format!("set the option `{option}` (--{flag}) to another value: {error}")
            }
            None => format!("set the option `{option}` (--{flag})"),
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
        let kept = tools.iter().map(String::as_str).enumerate().filter(|&(index, tool)| {
            let refusal =
                refuse(tool).or_else(|| (!seen.insert(tool)).then_some("it is listed twice"));
            refusal.map(|reason| self.ledger.dropped(at!("enabledTools", index), reason)).is_none()
        });
        Some(kept.map(|(_, tool)| tool).collect())
    }

    /// Whether the source limits its agent to a list of skills. A definition's list adds skills
    /// rather than limiting them.
    pub(super) fn limits_skills(&self) -> bool {
        self.converter.import.is_some() && self.agent.skills.is_some()
    }

    /// The skills' keys, for a target that names a skill without its version.
    pub(super) fn skill_names(&mut self) -> Vec<&'a str> {
        let mut seen = HashSet::new();
        self.ledger.carried(at!("skills"));
        let keys = self.agent.skills().iter().map(|skill| skill.skill_key.as_str()).enumerate();
        let kept = keys.filter(|&(index, key)| {
            let is_new = seen.insert(key);
            if !is_new {
                self.ledger.dropped(at!("skills", index), "it is listed twice");
            } else if self.converter.import.is_none() {
                self.ledger.dropped(
                    at!("skills", index, "semanticVersion"),
                    "the target names a skill without a version",
                );
            }
            is_new
        });
        kept.map(|(_, key)| key).collect()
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
        for (key, default) in Tree::entries_of(&bare).into_iter().flatten() {
            match self.ledger.get(&at!(&key)) {
                Some(value) if *value == default && key != "configName" => {
                    self.ledger.carried(at!(key))
                }
                _ => {}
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
                    "remove the restriction from the source, or set the option `allow_wider` (--allow-wider)",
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
