use std::collections::HashSet;
use std::str::FromStr;

use indexmap::IndexMap;

use super::ledger::{Ledger, at};
use super::options::UsedOption;
use super::size;
use super::target::{TARGET, Target};
use super::team::TeamPosition;
use super::{Converted, Converter, Options};
use crate::access::{Access, Part};
use crate::definition::{AgentDefinition, RuntimeMethodScope};
use crate::problem::{Code, Context, Error, Pointer, Problem};
use crate::read::json;

const NAMES_DIFFER: &str =
    "model and tool names pass as they are, but platforms name them differently";

/// The hub being written in another format.
pub(super) struct Export<'a> {
    pub(super) converter: &'a Converter,
    pub(super) agent: &'a AgentDefinition,
    /// What the source may do.
    pub(super) source: Access,
    pub(super) target: Target,
    pub(super) options: &'a Options,
    /// Its place in a team, if it is converted with one.
    pub(super) position: Option<TeamPosition<'a>>,
    pub(super) ledger: Ledger,
    pub(super) files: IndexMap<String, String>,
    /// Each name that is carried: its part, the source's name and the result's.
    pub(super) names: Vec<(Part, String, String)>,
    pub(super) used: HashSet<UsedOption>,
    /// The source's values that the hub has lost, and that the result has all the same.
    pub(super) recovered: Vec<Pointer>,
    notes: Vec<String>,
    cx: Context,
}

/// A converted agent, and the options that it took.
pub(super) struct Exported<T> {
    pub(super) converted: Converted<T>,
    pub(super) used: HashSet<UsedOption>,
}

impl<T> Exported<T> {
    /// For an agent that is converted by itself.
    pub(super) fn alone(mut self, options: &Options) -> Converted<T> {
        self.converted.notes.extend(options.unused(&self.used));
        self.converted
    }
}

impl<'a> Export<'a> {
    pub(super) fn new(
        converter: &'a Converter,
        target: Target,
        options: &'a Options,
        position: Option<TeamPosition<'a>>,
    ) -> Result<Self, Error> {
        let (files, names, used, cx) = Default::default();
        let (agent, source, notes) = (&converter.hub, converter.access()?, converter.notes.clone());
        size::check(&source)?;
        Ok(Self {
            converter,
            agent,
            source,
            target,
            options,
            position,
            ledger: Ledger::of(agent)?,
            files,
            names,
            used,
            recovered: Vec::new(),
            notes,
            cx,
        })
    }

    pub(super) fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }

    /// The value of an option that the target requires. `what` completes "the target needs …".
    pub(super) fn required<T: FromStr<Err = Error>>(
        &mut self,
        option: &'static str,
        given: Option<&str>,
        what: &str,
    ) -> Option<T> {
        self.used.insert(UsedOption::Named(option));
        self.cx.accept(required(option, given, what))
    }

    /// The source's `own` value, or else that of the option.
    pub(super) fn own_or<T: FromStr<Err = Error>>(
        &mut self,
        own: Option<&str>,
        (option, given): (&'static str, Option<&str>),
        what: &str,
    ) -> Option<T> {
        match own {
            Some(own) => self.cx.accept(required(option, Some(own), what)),
            None => self.required(option, given, what),
        }
    }

    /// Its key in the team, or else the caller's, or else the source's own.
    pub(super) fn key<T: FromStr<Err = Error>>(&mut self, what: &str) -> Option<T> {
        match self.position {
            Some(position) => self.cx.accept(required("key", Some(position.key), what)),
            None => self.required(
                "key",
                self.options.key.as_deref().or(self.converter.key.as_deref()),
                what,
            ),
        }
    }

    /// A sub-agent's key in the result.
    pub(super) fn key_of(&self, sub_agent: &'a str) -> &'a str {
        self.position
            .and_then(|position| position.keys.get(sub_agent))
            .map_or(sub_agent, String::as_str)
    }

    /// The keys of the sub-agents, for a target that names them by their keys alone.
    #[cfg(any(feature = "openclaw", feature = "zhin"))]
    pub(super) fn sub_agent_keys(&mut self, is_id: fn(&str) -> bool) -> Vec<String> {
        let mut kept = indexmap::IndexSet::new();
        for (index, sub_agent) in self.agent.sub_agents().iter().enumerate() {
            let (own, at) = (sub_agent.agent_key.as_str(), at!("subAgents", index));
            let key = self.key_of(own);
            if self.is_denied(Part::SubAgents, own) {
                self.ledger.dropped(at, "the source's settings deny it");
                continue;
            }
            if !is_id(key) {
                self.ledger.dropped(at, format!("{TARGET} would read its key as another id"));
                continue;
            }
            match self.position {
                Some(_) => self.ledger.carried(at.join("agentKey")),
                None => self.ledger.changed(
                    at.join("agentKey"),
                    format!("it counts for {TARGET} only once an agent of that id is beside it"),
                ),
            }
            self.names.push((Part::SubAgents, own.to_owned(), key.to_owned()));
            kept.insert(key.to_owned());
        }
        kept.into_iter().collect()
    }

    /// Whether a definition lists a skill or a sub-agent that its `claudeJsonConfig` keeps it from using. The other
    /// formats leave those out as they are imported.
    fn is_denied(&self, part: Part, key: &str) -> bool {
        self.converter.import.is_none() && self.source.allows(part, key) == Some(false)
    }

    /// The skills' keys, for a target that names a skill without its version.
    pub(super) fn skill_names(&mut self) -> Vec<&'a str> {
        self.ledger.carried(at!("skills"));
        let mut kept = indexmap::IndexSet::new();
        for (index, skill) in self.agent.skills().iter().enumerate() {
            if self.is_denied(Part::Skills, &skill.skill_key) {
                self.ledger.dropped(at!("skills", index), "the source's settings deny it");
            } else if !kept.insert(skill.skill_key.as_str()) {
                self.ledger.dropped(at!("skills", index), "it is listed twice");
            } else if self.converter.import.is_none() {
                let reason = format!("{TARGET} names a skill without a version");
                self.ledger.dropped(at!("skills", index, "semanticVersion"), reason);
            }
        }
        kept.into_iter().collect()
    }

    /// What every other platform makes of the fields that only a definition has.
    pub(super) fn settle_definition_only_fields(&mut self) {
        match self.agent.runtime_methods.value() {
            Some(RuntimeMethodScope::None) => self.ledger.carried(at!("runtimeMethods")),
            Some(RuntimeMethodScope::Selected(_)) => self.ledger.unproven(
                at!("runtimeMethods"),
                format!("{TARGET} cannot select runtime methods, and its tools reach services in their place"),
            ),
            _ if self.agent.runtime_methods.is_absent() => {
                self.note(format!("the source may be granted any runtime method; {TARGET} has none"));
            }
            _ => self.ledger.dropped(at!("runtimeMethods"), format!("{TARGET} has no runtime methods")),
        }
        let reason =
            format!("{TARGET} has no parent; convert it from its bundle to keep what it inherits");
        self.ledger.dropped(at!("parentAgentKey"), reason);

        // A field that holds its default, such as `"skills": []`, is no loss.
        let bare = AgentDefinition::new(self.agent.config_name.clone()).with_defaults();
        for (key, default) in json::entries_of(&bare).into_iter().flatten() {
            if key != "configName" && self.ledger.get(&at!(&key)) == Some(&default) {
                self.ledger.carried(at!(key));
            }
        }
    }

    /// `result` is `None` only after an error.
    pub(super) fn finish<T>(mut self, result: Option<(T, Access)>) -> Result<Exported<T>, Error> {
        self.report_variables();
        let (own, unlisted) = self.ledger.close();
        let mut losses = self.converter.joined(own);
        losses.retain(|loss| !self.recovered.contains(&loss.pointer));
        if let Some((_, access)) = &result {
            self.mark_gains(access, &mut losses, unlisted);
        }
        let options = self.options;
        let passes_names = self.agent.model_name.value().is_some() && options.models.is_empty()
            || self.agent.enabled_tools.value().is_some() && !options.maps_tools;
        if passes_names {
            self.note(NAMES_DIFFER);
        }
        for text in losses.iter_mut().map(|loss| &mut loss.reason).chain(&mut self.notes) {
            *text = text.replace(TARGET, self.target.noun());
        }
        for loss in losses.iter().filter(|loss| loss.widens && !options.allows_wider) {
            self.cx.error(|| {
                Problem::new(
                    Code::WIDENS_ACCESS,
                    format!("the agent may gain access: {}", loss.reason),
                )
                .with_help(
                    "remove the restriction from the source, or set the option `allow_wider`",
                )
                .with_key("allow_wider")
                .prefixed(&loss.pointer)
            });
        }
        let (value, _) = self.cx.into_result(result)?;
        Ok(Exported {
            converted: Converted { value, losses, notes: self.notes, files: self.files },
            used: self.used,
        })
    }

    /// Only OpenClaw fills in a variable in a name, a description or a model.
    fn report_variables(&mut self) {
        #[cfg(feature = "openclaw")]
        if self.target == Target::OpenClaw {
            return;
        }
        for field in self.converter.import.iter().flat_map(|import| import.with_variables.keys()) {
            self.ledger
                .changed(at!(field), format!("{TARGET} takes a variable here for plain text"));
        }
    }
}

pub(super) fn required<T: FromStr<Err = Error>>(
    option: &str,
    given: Option<&str>,
    what: &str,
) -> Result<T, Problem> {
    let help = match given.map(str::parse::<T>) {
        Some(Ok(value)) => return Ok(value),
        Some(Err(error)) => format!("set the option `{option}` to another value: {error}"),
        None => format!("set the option `{option}`"),
    };
    Err(Problem::new(Code::MISSING_OPTION, format!("the target needs {what}"))
        .with_help(help)
        .with_key(option))
}
