//! The row of OpenClaw's configs.

use std::path::Path;

use serde_json::json;

use super::{
    Clue, DiffInput, Extent, Format, NewFile, Options, PROMPT, Row, Sketch, Snapshot, Subject,
};
use crate::fs::Sources;
use crate::openclaw::access::CONFIG;
use crate::openclaw::{AgentId, Config};
use crate::problem::{Context, Error};

const SECTIONS: &[&str] = &["agents", "tools", "gateway", "channels", "$include"];
const OWN_KEYS: &[&str] = &[
    "agents/list",
    "agents/entries",
    "agents/defaults",
    "tools/profile",
    "tools/alsoAllow",
    "tools/byProvider",
];

pub(super) const ROW: Row = Row {
    name: "openclaw",
    description: "An OpenClaw config",
    main_files: &["openclaw.json"],
    companions: &[],
    clue,
    is_sure,
    is_own,
    holds_agents: |_| false,
    collection: None,
    check_source: |source, options| {
        Config::check_text_for(source.text(), options.release_or_newest())
    },
    check_file: |path, source, options| {
        Config::check_file(path, source, options.release_or_newest())
    },
    check_folder: |subject, options| subject.check_main_file(Format::OpenClaw, options),
    grammar: |text| Some(crate::openclaw::text::grammar_of(text)),
    classes: &CONFIG,
    snapshot,
    schema: |options| Config::schema_for(options.release_or_newest()),
    reformat: |source, _| {
        let config: Config = source.text().parse()?;
        Ok((config.to_json_pretty(), Config::check_rewrite(source.text())))
    },
    redact: super::redact_text::<Config>,
    starter,
};

fn is_sure(sketch: &Sketch<'_>) -> bool {
    if sketch.has(OWN_KEYS) || matches!(&*sketch.name, "openclaw.json" | "openclaw.json5") {
        return true;
    }
    let is_named_alike = sketch.name.starts_with("openclaw") && sketch.is_json();
    if sketch.is_opaque() {
        return (is_named_alike || sketch.name.ends_with(".json5"))
            && sketch.text.contains("agents");
    }
    is_named_alike && sketch.has(&["agents", "gateway"])
}

/// Other programs have copied OpenClaw's keys, so only a name makes a file surely its own.
fn is_own(sketch: &Sketch<'_>) -> bool {
    matches!(&*sketch.name, "openclaw.json" | "openclaw.json5")
        || sketch.name.starts_with("openclaw") && sketch.has(OWN_KEYS) && sketch.has_mostly(&CONFIG)
}

fn clue(sketch: &Sketch<'_>) -> Option<Clue> {
    if sketch.has(SECTIONS) {
        return Some(Clue::UsualKeys);
    }
    if [".json5", ".yaml", ".yml"].iter().any(|end| sketch.name.ends_with(end)) {
        Some(Clue::Extension)
    } else {
        None
    }
}

fn snapshot(subject: &Subject, options: &Options) -> Result<Snapshot, Error> {
    subject.problems(Format::OpenClaw, options)?.ensure_valid()?;
    let (file, _) = subject.main_file(Format::OpenClaw)?;
    let on_disk = if file.is_file() { file.source() } else { None };
    let config = match on_disk {
        Some(source) => Config::from_file(file.path(), source)?,
        None => file.text().parse()?,
    };
    let tree = config.to_tree()?;
    let team = config.access_at(&tree, options.release_or_newest(), file.path(), on_disk)?;
    Ok(Snapshot::new(team, vec![DiffInput::new(file.path(), tree, &CONFIG)], subject.extent()))
}

/// [`snapshot`] for a file and its includes, some of whose texts are not yet on disk.
pub(super) fn snapshot_of_files(
    path: &Path,
    sources: &Sources,
    options: &Options,
) -> Result<Snapshot, Error> {
    let release = options.release_or_newest();
    Config::check_files(path, sources, release, Context::default()).ensure_valid()?;
    let config = Config::from_files(path, sources)?;
    let team = config.access_at(&config.to_tree()?, release, path, None)?;
    Ok(Snapshot::new(team, Vec::new(), Extent::File(path.to_owned())))
}

fn starter(name: &str, options: &Options) -> Result<Vec<NewFile>, Error> {
    let id = AgentId::new(name)?;
    let mut agent = json!({
        "skills": [],
        "subagents": {"allowAgents": []},
        "tools": {"deny": ["*"]},
    });
    let agents = if options.release_or_newest().has_keyed_roster() {
        json!({"entries": {id.as_str(): agent}})
    } else {
        agent["id"] = id.as_str().into();
        json!({"list": [agent]})
    };
    Ok(vec![
        NewFile::document::<Config>("openclaw.json", &json!({"agents": agents}))?,
        NewFile::text("workspace/AGENTS.md", PROMPT),
    ])
}
