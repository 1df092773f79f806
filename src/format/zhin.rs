//! The rows of Zhin's agents and skills.

use super::{Clue, Format, Options, Row, Sketch};
use crate::fs::{Root, Source, or_current};
use crate::problem::{Code, Problem, Report};
use crate::syntax::frontmatter::{Fences, fences};
use crate::zhin::{Manifest, Package, Skill, Workspace};

pub(super) const AGENT: Row = Row {
    name: "zhin",
    description: "A Zhin agent.json, package folder or workspace",
    main_files: &["agent.json"],
    clue: |sketch| sketch.has(&["entry_points", "trigger_rules"]).then_some(Clue::OwnKey),
    // Other programs have an agent.json too, and Python's packages have `entry_points`.
    is_sure: |sketch| {
        let may_be_ours = sketch.is_opaque() || sketch.has(&["entry_points"]);
        (sketch.is_json() && sketch.has(&["trigger_rules"]))
            || (may_be_ours && sketch.is_named_for(Format::Zhin))
    },
    holds_agents: |root| {
        holds(root, "agents", "agent.json")
            || holds(root, "data/agents", "agent.json")
            || holds(root, "skills", "SKILL.md")
    },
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
    schema: |_| Manifest::schema(),
    reformat: |source, _| {
        Ok((Manifest::from_json(source.text())?.to_json_pretty(), source.rounded_numbers()))
    },
};

pub(super) const SKILL: Row = Row {
    name: "skill",
    description: "A Zhin SKILL.md",
    main_files: &["SKILL.md"],
    clue: |sketch| {
        if sketch.name.ends_with(".md") {
            return Some(Clue::Markdown);
        }
        sketch.text.trim_start().starts_with("---").then_some(Clue::Opening)
    },
    is_sure: |sketch| sketch.is_named_for(Format::Skill) || is_nameless_skill(sketch),
    holds_agents: |_| false,
    check_source: |source, options| advised(Skill::check_source(source), source, options),
    check_file: |path, source, options| advised(Skill::check_file(path, source), source, options),
    check_folder: |subject, options| subject.check_main_file(Format::Skill, options),
    schema: |_| Skill::schema(),
    reformat: |_, _| {
        Err(Problem::new(Code::LOSSY, "a SKILL.md is Markdown, which has no standard layout")
            .into())
    },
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
