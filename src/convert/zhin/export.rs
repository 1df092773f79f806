use super::ENTRY_FILES;
use crate::convert::export::Export;
use crate::convert::ledger::at;
use crate::convert::{Converted, Converter, Options};
use crate::problem::Error;
use crate::value::js;
use crate::zhin::{self, EntryPoints, Manifest, Package, Set, TriggerRules};

impl Converter {
    /// Converts to a Zhin package, with the prompt in `system.md`. It needs the options `key` and
    /// `package_version`.
    ///
    /// # Errors
    ///
    /// Every option that is needed and not given, and every restriction that Zhin cannot express,
    /// unless the options allow that.
    pub fn to_zhin(&self, options: &Options) -> Result<Converted<Package>, Error> {
        let mut export = Export::new(self, options)?;
        export.leave_baijimu();
        let id = export.key("an id, which is the name of the package's folder");
        let manifest = manifest(&mut export)?;
        entry_files(&mut export);
        let package =
            id.zip(manifest).map(|(id, manifest)| Package::new(id, manifest, &export.files));
        export.finish("a Zhin agent", package.transpose()?)
    }
}

fn manifest(export: &mut Export<'_>) -> Result<Option<Manifest>, Error> {
    let (agent, options) = (export.agent, export.options);
    let mut text = |key: &str, text: Option<&'_ str>| {
        let text = text.filter(|text| !js::is_blank(text))?.to_owned();
        export.ledger.carried(at!(key));
        Some(text)
    };
    let description = text("description", agent.description.as_deref());
    let model = text("modelName", agent.model_name.as_deref());
    export.ledger.carried(at!("configName"));
    let version = export.required(
        "package_version",
        options.package_version.as_deref(),
        "a version, such as `1.0.0`",
    );
    let description = export.required(
        "description",
        description.as_deref().or(options.description.as_deref()),
        "a description",
    );
    let provider = options
        .provider
        .as_deref()
        .and_then(|name| export.required("provider", Some(name), "a provider's name"));
    let (tools, skills) = (tools(export), export.skill_names());
    if skills.is_empty() && export.limits_skills() {
        let reason = "Zhin cannot say \"no skills\": to it, an empty list sets no limit";
        export.ledger.widened(at!("skills"), reason);
    } else if skills.is_empty() {
        export.note("a Zhin agent with no skill list may load any skill of its workspace");
    }

    let Some((version, description)) = version.zip(description) else { return Ok(None) };
    let list = |names: Vec<&str>| (!names.is_empty()).then(|| Set::new(names)).transpose();
    // Zhin's own lint wants both lists written out.
    let triggers =
        TriggerRules { file_patterns: Set::default().into(), keywords: Set::default().into() };
    Ok(Some(Manifest {
        model: model.map(|model| model.parse()).transpose()?,
        provider,
        tools: list(tools)?,
        skills: list(skills)?,
        ..Manifest::new(
            agent.config_name.parse()?,
            version,
            description,
            triggers,
            EntryPoints::default(),
        )
    }))
}

fn tools<'a>(export: &mut Export<'a>) -> Vec<&'a str> {
    let tools = export.tools(|tool| match tool {
        _ if tool.is_empty() || js::trim(tool) != tool => {
            Some("Zhin would trim this name into another")
        }
        _ if zhin::is_main_only(tool) => Some("Zhin never gives a sub-agent this tool"),
        _ => None,
    });
    if tools.as_ref().is_some_and(Vec::is_empty) {
        export.ledger.widened(
            at!("enabledTools"),
            "Zhin cannot say \"no tools\": to it, an empty list sets no limit",
        );
    }
    tools.unwrap_or_default()
}

fn entry_files(export: &mut Export<'_>) {
    export.files.extend(ENTRY_FILES.map(|(name, heading)| (name.to_owned(), heading.to_owned())));
    export.note("Zhin requires three entry files; those with nothing to carry hold only a heading");
    let Some(prompt) = export.agent.system_prompt.as_deref() else { return };
    let text = prompt.trim_start_matches('\u{feff}');
    if js::is_blank(text) || text == ENTRY_FILES[0].1 {
        return export.ledger.dropped(at!("systemPrompt"), "it says nothing");
    }
    export.files[0] = text.to_owned();
    if text.len() == prompt.len() {
        export.ledger.carried(at!("systemPrompt"));
    } else {
        export.ledger.changed(at!("systemPrompt"), "its byte order mark is removed");
    }
}
