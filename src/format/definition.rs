//! The row of definitions.

use std::path::Path;

use serde_json::json;

use super::{
    Clue, DiffInput, Extent, Format, NewFile, Options, PROMPT, PathReport, Row, Sketch, Snapshot,
    Subject, detect,
};
use crate::bundle::{self, Folder};
use crate::definition::access::CLASSES;
use crate::definition::{AgentDefinition, ResourceKey};
use crate::fs::Root;
use crate::problem::{Code, Error, Problem, words};
use crate::syntax::edit::Grammar;

pub(super) const ROW: Row = Row {
    name: "definition",
    description: "A Baijimu agent definition, or a folder of KEY.json files",
    main_files: &[],
    companions: &[],
    clue,
    is_sure,
    is_own,
    holds_agents,
    collection: None,
    check_source: |source, _| AgentDefinition::check_json(source.text()),
    check_file: |_, source, _| AgentDefinition::check_json(source.text()),
    check_folder,
    grammar: |_| Some(Grammar::Json),
    classes: &CLASSES,
    snapshot: |subject, _| snapshot(subject),
    schema: |_| AgentDefinition::schema(),
    reformat: |source, options| {
        let mut agent = AgentDefinition::from_json(source.text())?;
        if options.writes_defaults {
            agent = agent.with_defaults();
        }
        Ok((agent.to_json_pretty(), source.rounded_numbers()))
    },
    redact: super::redact_text::<AgentDefinition>,
    starter,
};

/// Besides `configName`, the keys that no other program is known to use.
const RARE_KEYS: &[&str] = &[
    "claudeJsonConfig",
    "containerUserHomePath",
    "inheritSystemPrompt",
    "parentAgentKey",
    "pricingCoefficient",
    "runtimeMethods",
    "toolPromptOverrides",
];

fn clue(sketch: &Sketch<'_>) -> Option<Clue> {
    if has_own_key(sketch) {
        return Some(Clue::OwnKey);
    }
    if sketch.has(RARE_KEYS) || has_misspelt_name(sketch) || has_only_own_keys(sketch) {
        Some(Clue::LikelyKeys)
    } else {
        None
    }
}

fn is_sure(sketch: &Sketch<'_>) -> bool {
    if !sketch.is_json() {
        return false;
    }
    if has_own_key(sketch) || sketch.has(RARE_KEYS) || has_only_own_keys(sketch) {
        return true;
    }
    // Other programs have a `config_name`, among many keys that are not ours.
    let is_foreign = |key: &&str| own_key_like(key).is_none();
    has_misspelt_name(sketch) && sketch.outer_keys().filter(is_foreign).nth(1).is_none()
}

/// A build's or a model's settings may have a `configName` too. So beside a foreign key, it takes a
/// second key of ours, spelt as we spell it.
fn is_own(sketch: &Sketch<'_>) -> bool {
    if sketch.has(RARE_KEYS) {
        return sketch.has_mostly(&CLASSES);
    }
    let keys = || sketch.outer_keys().filter(|key| *key != "$schema");
    let exact = keys().filter(|key| is_telling(key) && AgentDefinition::LAYOUT.keys.contains(key));
    sketch.has(&["configName"])
        && (keys().all(|key| own_key_like(key).is_some())
            || exact.count() > 1 && sketch.has_mostly(&CLASSES))
}

/// Two or more that tell, and no other's.
fn has_only_own_keys(sketch: &Sketch<'_>) -> bool {
    sketch.outer_keys().all(|key| AgentDefinition::LAYOUT.keys.contains(&key))
        && sketch.outer_keys().filter(is_telling).nth(1).is_some()
}

/// Many programs' files have these two.
fn is_telling(key: &&str) -> bool {
    !matches!(*key, "description" | "skills")
}

fn has_misspelt_name(sketch: &Sketch<'_>) -> bool {
    sketch.outer_keys().any(|key| words::is_slip_of(key, "configName"))
}

/// The key of a definition that `key` is, or is by a slip.
fn own_key_like(key: &str) -> Option<&'static str> {
    AgentDefinition::LAYOUT.keys.iter().copied().find(|own| words::is_slip_of(key, own))
}

/// Whether a file beside definitions is meant as one, though nothing in it makes that sure.
#[cfg(feature = "search")]
pub(crate) fn may_be_definition(text: &str) -> bool {
    if !crate::syntax::is_json(text) {
        return true;
    }
    let sketch = Sketch::new(Path::new(""), text);
    if sketch.text.trim_start().starts_with('[') {
        return text.contains("\"configName\"");
    }
    let own: Vec<_> = sketch.outer_keys().map(own_key_like).collect();
    own.iter().all(Option::is_some) || own.iter().flatten().any(is_telling)
}

fn has_own_key(sketch: &Sketch<'_>) -> bool {
    sketch.has(&["configName"]) || (sketch.is_opaque() && sketch.text.contains("\"configName\""))
}

fn holds_agents(root: &Root) -> bool {
    let names = root.list(&root.top()).unwrap_or_default();
    let mut files = names.iter().map(Path::new).filter(|name| bundle::stem(name).is_some());
    files.any(|name| detect::with_sketch(root, name, ROW.is_sure))
}

fn check_folder(subject: &Subject, options: &Options) -> Result<Vec<PathReport>, Error> {
    let format = Format::Definition;
    let folder = match Folder::from_path(subject.path()) {
        Ok(folder) => folder,
        Err(error) => return Ok(subject.reported(format, error.into())),
    };
    if folder.files().is_empty() {
        return Err(no_definition(subject.path()));
    }
    let reports = folder.check_files(options.skills.as_deref()).into_iter();
    Ok(reports
        .map(|(file, report)| PathReport { path: file.path().to_owned(), format, report })
        .collect())
}

fn no_definition(folder: &Path) -> Error {
    Problem::new(Code::MISSING_FILE, "the folder holds no KEY.json file").in_file(folder).into()
}

fn snapshot(subject: &Subject) -> Result<Snapshot, Error> {
    let path = subject.path();
    if subject.source().is_none() {
        return snapshot_of_folder(Folder::from_path(path)?, path);
    }
    let agent: AgentDefinition = subject.text().parse()?;
    let key = bundle::stem(path).filter(|stem| subject.is_file() && ResourceKey::new(stem).is_ok());
    let team = match key {
        Some(key) => Folder::around(path)?.partial_access()?.reachable_from(&key)?,
        None => agent.access_at(&agent.config_name, Some(path))?.into(),
    };
    let file = team.sole_agent().and_then(|agent| agent.file()).unwrap_or(path);
    let documents = vec![DiffInput::definition(file, agent)];
    Ok(Snapshot::new(team, documents, subject.extent()))
}

pub(crate) fn snapshot_of_folder(folder: Folder, path: &Path) -> Result<Snapshot, Error> {
    if folder.files().is_empty() {
        return Err(no_definition(path));
    }
    let team = folder.access()?;
    let agents = team.agents().zip(folder.into_bundle());
    let documents = agents
        .map(|(access, (_, agent))| DiffInput::definition(access.file().unwrap_or(path), agent));
    let documents = documents.collect();
    Ok(Snapshot::new(team, documents, Extent::Folder(path.to_owned())))
}

fn starter(name: &str, _: &Options) -> Result<Vec<NewFile>, Error> {
    let key = ResourceKey::new(name)?;
    let agent = json!({
        "configName": key,
        "systemPrompt": PROMPT,
        "enabledTools": [],
        "runtimeMethods": {"mode": "none"},
    });
    Ok(vec![NewFile::document::<AgentDefinition>(format!("{key}.json"), &agent)?])
}
