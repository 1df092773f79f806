//! The rows of Zhin's agents and skills.

use serde_json::json;

use super::{Clue, Format, NewFile, Options, PROMPT, Row, Sketch, zhin_snapshot};
use crate::fs::{Root, Source, or_current};
use crate::problem::{Code, Error, Problem, Report};
use crate::syntax::edit::Grammar;
use crate::syntax::frontmatter::{Fences, fences};
use crate::zhin::access::{FRONTMATTER, MANIFEST};
use crate::zhin::{Id, Manifest, Package, Skill, Workspace};

pub(super) const AGENT: Row = Row {
    name: "zhin",
    description: "A Zhin agent.json, package folder or workspace",
    main_files: &["agent.json"],
    companions: &["boundaries.md", "conventions.md"],
    clue: |sketch| {
        if sketch.has(&["entry_points", "trigger_rules"]) { Some(Clue::OwnKey) } else { None }
    },
    // Other programs have an agent.json too, and Python's packages have `entry_points`.
    is_sure: |sketch| {
        let may_be_ours = sketch.is_opaque() || sketch.has(&["entry_points"]);
        (sketch.is_json() && sketch.has(&["trigger_rules"]))
            || (may_be_ours && sketch.is_named_for(Format::Zhin))
    },
    is_own: |sketch| {
        let has_own_key =
            sketch.has(&["entry_points", "entryPoints", "trigger_rules", "triggerRules"]);
        sketch.is_named_for(Format::Zhin) && has_own_key && sketch.has_mostly(&MANIFEST)
    },
    holds_agents: |root| {
        holds(root, "agents", "agent.json")
            || holds(root, "data/agents", "agent.json")
            || holds(root, "skills", "SKILL.md")
    },
    collection: None,
    check_source: |source, _| Manifest::check_source(source),
    check_file: |path, source, _| match path.parent() {
        // Zhin minds case, so the package of an `Agent.json` would be another file's.
        Some(folder) if path.ends_with("agent.json") => Package::check_path(or_current(folder)),
        _ => Manifest::check_source(source),
    },
    check_folder: |subject, _| {
        let folder = subject.path();
        let is_package = folder.join("agent.json").exists();
        let report =
            if is_package { Package::check_path(folder) } else { Workspace::check_path(folder) };
        Ok(subject.reported(Format::Zhin, report))
    },
    grammar: |_| Some(Grammar::Json),
    classes: &MANIFEST,
    snapshot: zhin_snapshot::of_agents,
    schema: |_| Manifest::schema(),
    reformat: |source, _| {
        Ok((Manifest::from_json(source.text())?.to_json_pretty(), source.rounded_numbers()))
    },
    redact: super::redact_text::<Manifest>,
    starter: |name, _| agent_starter(&Id::new(name)?),
};

pub(super) const SKILL: Row = Row {
    name: "skill",
    description: "A Zhin SKILL.md",
    main_files: &["SKILL.md"],
    companions: &[],
    clue: |sketch| {
        if sketch.name.ends_with(".md") {
            return Some(Clue::Markdown);
        }
        if sketch.text.trim_start().starts_with("---") { Some(Clue::Opening) } else { None }
    },
    is_sure: |sketch| sketch.is_named_for(Format::Skill) || is_nameless_skill(sketch),
    // Many programs have skills, so only the Zhin agent beside one makes it Zhin's.
    is_own: |_| false,
    holds_agents: |_| false,
    collection: None,
    check_source: |source, options| advised(Skill::check_source(source), source, options),
    check_file: |path, source, options| advised(Skill::check_file(path, source), source, options),
    check_folder: |subject, options| subject.check_main_file(Format::Skill, options),
    grammar: |text| crate::zhin::frontmatter_of(text).map(Grammar::yaml),
    classes: &FRONTMATTER,
    snapshot: zhin_snapshot::of_skill,
    schema: |_| Skill::schema(),
    reformat: |_, _| {
        Err(Problem::new(Code::LOSSY, "a SKILL.md is Markdown, which has no standard layout")
            .into())
    },
    redact: super::redact_text::<Skill>,
    starter: |name, _| skill_starter(&Id::new(name)?),
};

/// Whether any folder in `subfolder` has `file`. Links count, so that the check reports them.
fn holds(root: &Root, subfolder: &str, file: &str) -> bool {
    let folder = root.folder().join(subfolder);
    let names = crate::fs::list(&folder).unwrap_or_default();
    names.iter().any(|name| folder.join(name).join(file).is_file())
}

/// Much other Markdown has frontmatter, so a file with a name must have a skill's.
fn is_nameless_skill(sketch: &Sketch<'_>) -> bool {
    let Fences::Both(open, close) = fences(sketch.text) else { return false };
    let has = |key| sketch.text[open.next..close.start].lines().any(|line| line.starts_with(key));
    !sketch.name.contains('.') && has("name:") && has("description:")
}

fn advised(mut report: Report, source: &Source, options: &Options) -> Report {
    if options.gives_advice
        && report.is_valid()
        && let Ok(skill) = Skill::from_markdown(source.text())
    {
        report.merge(skill.advice());
    }
    report
}

fn agent_starter(id: &Id) -> Result<Vec<NewFile>, Error> {
    // An empty list would set no limit, so this one names a tool that does not exist.
    let manifest = json!({
        "name": id,
        "version": "0.1.0",
        "description": "Answers questions.",
        "trigger_rules": {"file_patterns": [], "keywords": []},
        "entry_points": ["system.md", "boundaries.md", "conventions.md"],
        "tools": ["none"],
    });
    let path = |name| format!("agents/{id}/{name}");
    Ok(vec![
        NewFile::document::<Manifest>(path("agent.json"), &manifest)?,
        NewFile::text(path("system.md"), PROMPT),
        NewFile::text(path("boundaries.md"), "Change nothing, and say so if you are asked to."),
        NewFile::text(path("conventions.md"), "Answer in the language of the question."),
    ])
}

fn skill_starter(id: &Id) -> Result<Vec<NewFile>, Error> {
    let skill = json!({
        "frontmatter": {"name": id, "description": "Use when the user asks for a summary."},
        "body": "\n1. Read the text.\n2. Give its three main points.\n",
    });
    Ok(vec![NewFile::document::<Skill>(format!("skills/{id}/SKILL.md"), &skill)?])
}
