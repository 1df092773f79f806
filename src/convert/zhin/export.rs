use super::prompt;
use crate::convert::export::{Export, Exported};
use crate::convert::ledger::at;
use crate::convert::names::Vocabulary;
use crate::convert::target::Target;
use crate::convert::team::TeamPosition;
use crate::convert::{Converted, Converter, Options};
use crate::problem::Error;
use crate::value::js;
use crate::zhin::{
    self, Collaboration, Contact, ENTRY_AGENT, EntryPoints, Id, LOAD_SKILL, Manifest, Package, Set,
    TriggerRules,
};

const TOOLS: Vocabulary = Vocabulary {
    refuse: |tool| match tool {
        _ if tool.is_empty() || js::trim(tool) != tool => {
            Some("Zhin would trim this name into another")
        }
        _ if tool.contains('*') => Some("Zhin has no patterns"),
        _ if zhin::is_main_only(tool) => Some("Zhin never gives a sub-agent this tool"),
        _ => None,
    },
    knows: zhin::is_built_in,
    selects: |_, _| false,
};

impl Converter {
    /// Converts to a Zhin package, with the prompt in `system.md`. It needs the options `key` and
    /// `package_version`.
    ///
    /// Zhin requires three entry files that are not blank. Those with nothing to carry hold only a
    /// heading.
    ///
    /// # Errors
    ///
    /// Every option that is needed and not given, and every restriction that Zhin cannot express,
    /// unless the options allow that.
    pub fn to_zhin(&self, options: &Options) -> Result<Converted<Package>, Error> {
        Ok(self.zhin(options, None)?.alone(options))
    }

    pub(in crate::convert) fn zhin(
        &self,
        options: &Options,
        position: Option<TeamPosition<'_>>,
    ) -> Result<Exported<Package>, Error> {
        let mut export = Export::new(self, Target::Zhin, options, position)?;
        export.settle_definition_only_fields();
        let id = export.key("an id, which is the name of the package's folder");
        let entry_points = prompt::files(&mut export);
        let manifest = manifest(&mut export, id.as_ref(), entry_points)?;
        let (Some(id), Some(manifest)) = (id, manifest) else { return export.finish(None) };
        let package = Package::new(id, manifest, &export.files)?;
        let access = package.access()?;
        export.finish(Some((package, access)))
    }
}

fn manifest(
    export: &mut Export<'_>,
    id: Option<&Id>,
    entry_points: EntryPoints,
) -> Result<Option<Manifest>, Error> {
    let (agent, options) = (export.agent, export.options);
    let model = export.model();
    let mut text = |key: &str, text: Option<&'_ str>| {
        let text = text.filter(|text| !js::is_blank(text))?.to_owned();
        export.ledger.carried(at!(key));
        Some(text)
    };
    let description = text("description", agent.description.as_deref());
    let model = text("modelName", model);
    export.ledger.carried(at!("configName"));
    let version = export.required(
        "package_version",
        options.package_version.as_deref(),
        "a version, such as `1.0.0`",
    );
    let description = export.own_or(
        description.as_deref(),
        ("description", options.description.as_deref()),
        "a description",
    );
    let provider = options
        .provider
        .as_deref()
        .and_then(|name| export.required("provider", Some(name), "a provider's name"));
    // To Zhin an empty list is no list.
    let (tools, skills) = (export.tools(&TOOLS).unwrap_or_default(), export.skill_names());
    let mut denials = if tools.is_empty() { export.denials() } else { Vec::new() };
    let is_denied = denials.iter().any(|tool| tool == LOAD_SKILL);
    if skills.is_empty() && !export.may_load_any_skill() && !is_denied {
        denials.push(LOAD_SKILL.to_owned());
        export.note(format!(
            "the tool `{LOAD_SKILL}` is denied, as with no list of skills it would load any"
        ));
    }
    let collaboration = collaboration(export, id)?;

    let Some((version, description)) = version.zip(description) else { return Ok(None) };
    let list =
        |names: Vec<&str>| if names.is_empty() { Ok(None) } else { Set::new(names).map(Some) };
    // Zhin's own lint wants both lists written out.
    let triggers =
        TriggerRules { file_patterns: Set::default().into(), keywords: Set::default().into() };
    Ok(Some(Manifest {
        model: model.map(|model| model.parse()).transpose()?,
        provider,
        tools: list(tools.iter().map(String::as_str).collect())?,
        disallowed_tools: list(denials.iter().map(String::as_str).collect())?,
        skills: list(skills)?,
        collaboration,
        ..Manifest::new(agent.config_name.parse()?, version, description, triggers, entry_points)
    }))
}

fn collaboration(export: &mut Export<'_>, id: Option<&Id>) -> Result<Option<Collaboration>, Error> {
    let contacts =
        export.sub_agent_keys(|key| Contact::new(key).is_ok_and(|it| it.agent() == Some(key)));
    // Zhin's entry agent reaches all the others unless it has a list.
    let reached_all = export.source.format == "zhin"
        && export.source.agent() == ENTRY_AGENT
        && export.agent.sub_agents.is_none();
    let needs_list = id.is_some_and(|id| *id == ENTRY_AGENT) && !reached_all;
    let mut collaboration = Collaboration::new();
    if needs_list || !contacts.is_empty() {
        collaboration.contacts = Some(Set::new(contacts.iter().map(String::as_str))?);
    }
    if let Some(import) = &export.converter.import {
        collaboration.accepts_from = import.native.callers.clone();
    }
    if collaboration.accepts_from.is_some() {
        export.recovered.push(at!("collaboration", "accepts_from"));
    }
    if collaboration == Collaboration::new() {
        return Ok(None);
    }
    export.note("`collaboration` needs @zhin.js/agent-feature 1.1.14 or later");
    Ok(Some(collaboration))
}
