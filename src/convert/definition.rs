use super::export::{Export, Exported};
use super::ledger::at;
use super::names::Vocabulary;
use super::options::UsedOption;
use super::target::Target;
use super::team::TeamPosition;
use super::{Converted, Converter, Options};
use crate::access::Part;
use crate::definition::{AgentDefinition, SkillRef};
use crate::problem::{Error, words};

/// The contract names no tools.
const TOOLS: Vocabulary = Vocabulary {
    refuse: |tool| {
        if tool.contains('*') || tool.contains('(') {
            Some("in a definition this may stand for other tools")
        } else {
            None
        }
    },
    knows: |_| true,
    selects: |_, _| false,
};

impl Converter {
    /// Converts to a definition. One from another format gets `runtimeMethods: none`.
    ///
    /// # Errors
    ///
    /// Every restriction that a definition cannot express, unless the options allow that.
    pub fn to_definition(&self, options: &Options) -> Result<Converted<AgentDefinition>, Error> {
        Ok(self.definition(options, None)?.alone(options))
    }

    pub(super) fn definition(
        &self,
        options: &Options,
        position: Option<TeamPosition<'_>>,
    ) -> Result<Exported<AgentDefinition>, Error> {
        let mut export = Export::new(self, Target::Definition, options, position)?;
        let mut definition = self.hub.clone();
        export.ledger.carried(at!());
        if let Some(model) = export.model() {
            definition.model_name = model.into();
        }
        if self.import.is_some() {
            if position.is_none()
                && let Some(key) = self.key.as_deref().map(words::quote)
            {
                export.note(format!(
                    "a definition does not hold its own key; the source's was {key}"
                ));
            }
            if let Some(skills) = &mut definition.skills {
                *skills = versioned_skills(&mut export);
            }
        }
        say_what_may_differ(&mut export);
        let is_renamed = options.maps_tools || !options.tools.is_empty();
        let vocabulary =
            if self.import.is_some() { TOOLS } else { Vocabulary { refuse: |_| None, ..TOOLS } };
        if (self.import.is_some() || is_renamed)
            && let Some(tools) = export.tools(&vocabulary)
        {
            definition.enabled_tools = tools.into();
        }
        for (sub_agent, was) in
            definition.sub_agents.iter_mut().flatten().zip(self.hub.sub_agents())
        {
            sub_agent.agent_key = export.key_of(&was.agent_key).parse()?;
            export.names.push((
                Part::SubAgents,
                was.agent_key.to_string(),
                sub_agent.agent_key.to_string(),
            ));
        }
        let access = definition.access()?;
        export.finish(Some((definition, access)))
    }
}

/// The contract does not say how a definition's platform reads these.
fn say_what_may_differ(export: &mut Export<'_>) {
    if let Some(parent) = export.agent.parent_agent_key.value() {
        export.note(format!(
            "it still inherits, from whichever agent has the key {}",
            words::quote(parent)
        ));
    }
    if export.source.format == "harness" {
        for key in ["environmentVariables", "mcpServersConfig"] {
            if export.ledger.get(&at!(key)).is_some_and(|it| it.spelling().contains("${")) {
                export.ledger.changed(
                    at!(key),
                    "a harness takes `${…}` for plain text, and a definition may not",
                );
            }
        }
    }
}

/// The skills that the options give a version for.
fn versioned_skills(export: &mut Export<'_>) -> Vec<SkillRef> {
    let mut skills = Vec::new();
    for (index, skill) in export.agent.skills().iter().enumerate() {
        match export.options.skill_versions.get(skill.skill_key.as_str()) {
            Some(version) => {
                export.used.insert(UsedOption::Skill(skill.skill_key.to_string()));
                skills.push(SkillRef::new(skill.skill_key.clone(), version.clone()));
            }
            None => export.ledger.dropped(
                at!("skills", index),
                "a definition needs the skill's version, and none was given",
            ),
        }
    }
    skills
}
