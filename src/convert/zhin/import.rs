use std::collections::HashSet;

use super::ENTRY_FILES;
use crate::access::Part;
use crate::convert::import::Import;
use crate::convert::ledger::{Ledger, at};
use crate::convert::{Converter, LossKind};
use crate::definition::{ResourceKey, SubAgentRef};
use crate::problem::Error;
use crate::value::Field;
use crate::zhin::{self, LOAD_SKILL, Package, Set, Text};

impl Converter {
    /// Starts from a Zhin package. Pointers lead into its `agent.json`.
    ///
    /// The prompt is `system.md` alone if the other files say nothing, and otherwise all files as
    /// Zhin joins them. Of `collaboration`, the contacts are carried, and `accepts_from` is a
    /// restriction that only Zhin can say. Private tools and skills are reported, and their content
    /// is not carried.
    ///
    /// # Errors
    ///
    /// If the package's manifest does not [`validate`](crate::zhin::Manifest::validate).
    pub fn from_zhin(package: &Package) -> Result<Self, Error> {
        read(package, &|_| true)
    }
}

/// `reaches` says whether a contact names an agent that takes this one's calls.
pub(super) fn read(package: &Package, reaches: &dyn Fn(&str) -> bool) -> Result<Converter, Error> {
    let manifest = package.manifest();
    manifest.validate()?;
    let mut import = Import::new(
        Ledger::of(manifest)?,
        package.id(),
        manifest.name.parse()?,
        package.access()?,
        zhin::is_built_in,
    )?;
    import.harmless = vec![at!("memory"), at!("context_mode"), at!("role")];
    import.carried(at!("name"), at!("configName"));
    import.agent.description =
        import.text(Some(&manifest.description), at!("description"), "description");
    import.agent.model_name = import.text(manifest.model.as_deref(), at!("model"), "modelName");
    prompt(package, &mut import);
    tools(package, &mut import);
    skills(package, &mut import);
    contacts(package, reaches, &mut import);
    if let Some(callers) = manifest.collaboration.as_ref().and_then(|it| it.accepts_from.clone()) {
        let reason = "only a Zhin agent can say who may call it";
        import.ledger.dropped(at!("collaboration", "accepts_from"), reason);
        import.native.callers = Some(callers);
    }
    Ok(import.finish())
}

fn skills(package: &Package, import: &mut Import) {
    let may_load = import.access().allows(Part::Tools, LOAD_SKILL) != Some(false);
    match &package.manifest().skills {
        Some(skills) if skills.is_empty() => import.ledger.carried(at!("skills")),
        Some(skills) if may_load => import.skills(skills.iter().map(Text::as_str), &at!("skills")),
        _ => import.ledger.dropped(at!("skills"), "the agent is denied the tool that loads these"),
    }
    for skill in package.skills() {
        import.ledger.in_file(
            format!("skills/{}", skill.id()),
            LossKind::Dropped,
            "a private skill is not carried",
        );
    }
}

fn contacts(package: &Package, reaches: &dyn Fn(&str) -> bool, import: &mut Import) {
    let collaboration = package.manifest().collaboration.as_ref();
    let Some(contacts) = collaboration.and_then(|it| it.contacts.as_ref()) else { return };
    let from = at!("collaboration", "contacts");
    import.carried(from.clone(), at!("subAgents"));
    import.agent.sub_agents = Some(Vec::new());
    for (index, contact) in contacts.iter().enumerate() {
        let at = from.join(index);
        match contact.agent().map(str::parse::<ResourceKey>) {
            Some(Ok(key)) if reaches(&key) => {
                import.origin(at, None, at!("subAgents", import.agent.sub_agents().len()));
                import.agent.sub_agents_mut().push(SubAgentRef::new(key));
            }
            Some(_) => import.ledger.dropped(at, "no agent of this id takes its calls"),
            None => import.ledger.dropped(at, "only the ids of the workspace's agents are carried"),
        }
    }
}

fn prompt(package: &Package, import: &mut Import) {
    let files = package.entry_files().iter().chain(package.workflows()).chain(package.knowledge());
    let written: Vec<_> =
        files.filter(|file| !ENTRY_FILES.contains(&(&file.path, &file.text))).collect();
    import.carried(at!("entry_points"), at!("systemPrompt"));
    import.agent.system_prompt = match written[..] {
        [] => Field::Absent,
        [only] if only.path == ENTRY_FILES[0].0 => only.text.as_str().into(),
        _ => package.prompt().into(),
    };
    let usual = package
        .entry_files()
        .iter()
        .map(|file| file.path.as_str())
        .eq(ENTRY_FILES.map(|(name, _)| name));
    if !usual || written.iter().any(|file| file.path != ENTRY_FILES[0].0) {
        import.ledger.changed(
            at!("entry_points"),
            "the files are joined into one prompt, as Zhin joins them",
        );
    }
}

fn tools(package: &Package, import: &mut Import) {
    let manifest = package.manifest();
    for tool in package.tools() {
        import.ledger.in_file(
            format!("tools/{}", tool.name()),
            LossKind::Dropped,
            "a tool's code is not carried, only its name",
        );
    }
    let disallowed: HashSet<_> = manifest.disallowed_tools.iter().flat_map(Set::trimmed).collect();
    let Some(listed) = package.tool_list() else {
        import.ledger.carried(at!("tools"));
        import.note(
            "without a tool list, Zhin gives a sub-agent its standard tools; {target} has its own for those jobs",
        );
        // The denials travel with the access.
        import.ledger.carried(at!("disallowed_tools"));
        return;
    };

    import.carried(at!("tools"), at!("enabledTools"));
    if manifest.tools.is_none() {
        import.origin(at!(), Some("tools"), at!("enabledTools"));
    }
    import.ledger.changed(at!("disallowed_tools"), "these are left out of the list of tools");
    let mut kept = Vec::new();
    for (index, tool) in listed.into_iter().enumerate() {
        let at = at!("tools", index);
        if zhin::is_main_only(&tool) || disallowed.contains(tool.as_str()) {
            import.ledger.dropped(at, "Zhin does not give the agent this tool");
            continue;
        }
        match import.ledger.get(&at).map(|written| written.as_str() == Some(&tool)) {
            Some(true) => import.origin(at, None, at!("enabledTools", kept.len())),
            Some(false) => import.ledger.changed(at, "it is trimmed, as Zhin trims it"),
            None => {}
        }
        kept.push(tool);
    }
    import.agent.enabled_tools = kept.into();
}
