use std::collections::HashMap;

use indexmap::IndexMap;

use super::converter::{Imported, NativeSettings, ValueOrigin};
use super::ledger::{Ledger, at};
use super::{Converter, size};
use crate::access::Access;
use crate::definition::{AgentDefinition, NonBlank, RuntimeMethodScope};
use crate::problem::{Error, Pointer};
use crate::value::Field;

/// Another format being read into the hub.
pub(super) struct Import {
    pub(super) agent: AgentDefinition,
    pub(super) ledger: Ledger,
    key: String,
    access: Access,
    origins: HashMap<Pointer, ValueOrigin>,
    notes: Vec<String>,
    /// The values that only supply something, or belong to where the source is deployed.
    pub(super) harmless: Vec<Pointer>,
    pub(super) with_variables: IndexMap<&'static str, String>,
    has_tool: fn(&str) -> bool,
    pub(super) native: NativeSettings,
}

impl Import {
    /// `has_tool` says whether a name is that of one of the source platform's own tools.
    pub(super) fn new(
        ledger: Ledger,
        key: &str,
        name: NonBlank,
        access: Access,
        has_tool: fn(&str) -> bool,
    ) -> Result<Self, Error> {
        size::check(&access)?;
        let mut agent = AgentDefinition::new(name);
        // Left out, it would mean all.
        agent.runtime_methods = RuntimeMethodScope::None.into();
        let (origins, notes, harmless, with_variables) = Default::default();
        Ok(Self {
            agent,
            ledger,
            key: key.to_owned(),
            access,
            origins,
            notes,
            harmless,
            with_variables,
            has_tool,
            native: NativeSettings::default(),
        })
    }

    pub(super) fn access(&self) -> &Access {
        &self.access
    }

    /// The source's value at `from` is the hub's at `to`.
    pub(super) fn carried(&mut self, from: Pointer, to: Pointer) {
        self.origin(from.clone(), None, to);
        self.ledger.carried(from);
    }

    /// The hub's value at `to` was made from the source's at `from`, or from one of its files.
    pub(super) fn origin(&mut self, from: Pointer, file: Option<&str>, to: Pointer) {
        self.origins.insert(to, ValueOrigin { pointer: from, file: file.map(str::to_owned) });
    }

    pub(super) fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }

    /// Carries a string field, if the source has it.
    pub(super) fn text(&mut self, text: Option<&str>, from: Pointer, to: &str) -> Field<String> {
        let Some(text) = text else { return Field::Absent };
        self.carried(from, at!(to));
        text.into()
    }

    pub(super) fn timeout(&mut self, seconds: u64, from: Pointer) {
        self.carried(from.clone(), at!("timeoutSeconds"));
        let timeout = crate::definition::TimeoutSeconds::try_from(seconds).unwrap_or_else(|_| {
            self.ledger.changed(from, "a conversion carries a time limit of one day at most");
            crate::definition::TimeoutSeconds::MAX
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
                    "a conversion carries only names of letters, digits, `.`, `_`, `:` and `-`",
                );
                continue;
            };
            self.origin(from.join(index), None, at!("skills", self.agent.skills().len()));
            self.agent
                .skills_mut()
                .push(crate::definition::SkillRef::new(key, semver::Version::new(0, 0, 0)));
        }
    }

    pub(super) fn finish(self) -> Converter {
        let Self {
            agent,
            mut ledger,
            key,
            access,
            origins,
            notes,
            harmless,
            with_variables,
            has_tool,
            native,
        } = self;
        let (losses, _) = ledger.close();
        let import = Imported {
            source: ledger.into_source(),
            origins,
            losses,
            with_variables,
            has_tool,
            native,
        };
        Converter {
            hub: agent,
            key: Some(key),
            access: Some(access),
            harmless,
            notes,
            import: Some(import),
        }
    }
}
