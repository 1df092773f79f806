use super::Converter;
use super::converter::{Imported, Origin};
use super::ledger::{Ledger, at};
use crate::definition::{AgentDefinition, NonBlank, RuntimeMethodScope};
use crate::problem::{Error, Pointer};
use crate::value::Field;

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

    #[cfg(any(feature = "zhin", feature = "openclaw"))]
    pub(super) fn note(&mut self, note: impl Into<String>) {
        self.imported.notes.push(note.into());
    }

    /// Carries a string field, if the source has it.
    pub(super) fn text(&mut self, text: Option<&str>, from: Pointer, to: &str) -> Field<String> {
        let Some(text) = text else { return Field::Absent };
        self.carried(from, at!(to));
        text.into()
    }

    #[cfg(any(feature = "agentcore", feature = "openclaw"))]
    pub(super) fn timeout(&mut self, seconds: u64, from: Pointer) {
        self.carried(from.clone(), at!("timeoutSeconds"));
        let timeout = crate::definition::TimeoutSeconds::try_from(seconds).unwrap_or_else(|_| {
            self.ledger.changed(from, "a definition's time limit is one day at most");
            crate::definition::TimeoutSeconds::MAX
        });
        self.agent.timeout_seconds = timeout.into();
    }

    /// Carries the list of skill names at `from`. Their versions wait for the target's options.
    #[cfg(any(feature = "zhin", feature = "openclaw"))]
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
            self.agent
                .skills_mut()
                .push(crate::definition::SkillRef::new(key, semver::Version::new(0, 0, 0)));
        }
    }

    pub(super) fn finish(self) -> Converter {
        let losses = self.ledger.close("a definition has no place for it");
        Converter { hub: self.agent, import: Some(Imported { losses, ..self.imported }) }
    }
}
