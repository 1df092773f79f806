use super::export::Export;
use super::ledger::at;
use super::{Converted, Converter, Options};
use crate::definition::{AgentDefinition, SkillRef};
use crate::problem::{Error, words};

impl Converter {
    /// Converts to a definition. One from another format gets `runtimeMethods: none`.
    ///
    /// # Errors
    ///
    /// Every restriction that a definition cannot express, unless the options allow that.
    pub fn to_definition(&self, options: &Options) -> Result<Converted<AgentDefinition>, Error> {
        let mut export = Export::new(self, options)?;
        let mut definition = self.hub.clone();
        export.ledger.carried(at!());
        if let Some(import) = &self.import {
            let key = words::quote(&import.key);
            export.note(format!("a definition does not hold its own key; the source's was {key}"));
            if let Some(skills) = &mut definition.skills {
                *skills = versioned_skills(&mut export);
            }
        }
        export.finish("a definition", Some(definition))
    }
}

/// The skills that the options give a version for.
fn versioned_skills(export: &mut Export<'_>) -> Vec<SkillRef> {
    let mut skills = Vec::new();
    for (index, skill) in export.agent.skills().iter().enumerate() {
        match export.options.skill_versions.get(skill.skill_key.as_str()) {
            Some(version) => skills.push(SkillRef::new(skill.skill_key.clone(), version.clone())),
            None => export.ledger.dropped(
                at!("skills", index),
                "a definition needs the skill's version, and none was given",
            ),
        }
    }
    skills
}
