//! The rows of AgentCore's projects and harnesses.

use serde_json::json;

use super::{Clue, Format, NewFile, PROMPT, Row, Sketch};
use crate::agentcore::{
    Harness, HarnessFile, HarnessName, Project, ProjectFolder, ProjectName, check_source,
};
use crate::problem::{Error, Report};

pub(super) const PROJECT: Row = Row {
    name: "agentcore",
    description: "An AgentCore agentcore.json, or a project folder",
    main_files: &["agentcore.json", "agentcore/agentcore.json"],
    companions: &[],
    clue: |sketch| {
        let is_versioned = sketch.has(&["name"]) && sketch.has(&["version"]);
        let has_keys = is_versioned || sketch.has(&["runtimes", "managedBy"]);
        (has_keys && !has_harness_keys(sketch)).then_some(Clue::UsualKeys)
    },
    is_sure: |sketch| {
        let has_keys = ["name", "version"].iter().all(|key| sketch.has(&[key]))
            && sketch.has(&["runtimes", "harnesses", "managedBy", "agentCoreGateways"]);
        (has_keys && sketch.is_json()) || sketch.is_named_for(Format::AgentCore)
    },
    holds_agents: |_| false,
    check_source: |source, _| check_source::<Project>(source),
    check_file: |path, source, _| {
        if !Format::AgentCore.is_own_name(path) {
            return check_source::<Project>(source);
        }
        report_of(ProjectFolder::from_file(path, source))
    },
    check_folder: |subject, _| {
        Ok(subject.reported(Format::AgentCore, report_of(ProjectFolder::from_path(subject.path()))))
    },
    schema: |_| Project::schema(),
    reformat: |source, _| {
        Ok((Project::from_json(source.text())?.to_json_pretty(), source.rounded_numbers()))
    },
    starter: |name, _| project_starter(name),
};

pub(super) const HARNESS: Row = Row {
    name: "harness",
    description: "An AgentCore harness.json",
    main_files: &["harness.json"],
    companions: &["system-prompt.md"],
    clue: |sketch| has_harness_keys(sketch).then_some(Clue::UsualKeys),
    is_sure: |sketch| {
        let may_be_ours =
            sketch.is_opaque() || sketch.has(&["model", "systemPrompt", "allowedTools"]);
        let has_keys = sketch.has(&["name"]) && sketch.has(&["model/modelId"]);
        (has_keys && sketch.is_json()) || (may_be_ours && sketch.is_named_for(Format::Harness))
    },
    holds_agents: |_| false,
    check_source: |source, _| check_source::<Harness>(source),
    check_file: |path, source, _| {
        if !Format::Harness.is_own_name(path) {
            return check_source::<Harness>(source);
        }
        HarnessFile::from_file(path, source).map_or_else(Report::from, |file| file.report().clone())
    },
    check_folder: |subject, options| subject.check_main_file(Format::Harness, options),
    schema: |_| Harness::schema(),
    reformat: |source, _| {
        Ok((Harness::from_json(source.text())?.to_json_pretty(), source.rounded_numbers()))
    },
    starter: |name, _| harness_starter(&HarnessName::new(name)?, ""),
};

fn has_harness_keys(sketch: &Sketch<'_>) -> bool {
    sketch.has(&["name"]) && sketch.has(&["model"])
}

fn report_of(loaded: Result<ProjectFolder, Error>) -> Report {
    loaded.map_or_else(Report::from, |folder| folder.report().clone())
}

/// The harness has a short name of its own, as the two names share 40 characters at deploy.
fn project_starter(name: &str) -> Result<Vec<NewFile>, Error> {
    let project = json!({
        "name": ProjectName::new(name)?,
        "version": 1,
        "harnesses": [{"name": "Main", "path": "app/Main"}],
    });
    let mut files = vec![
        NewFile::document::<Project>("agentcore/agentcore.json", &project)?,
        NewFile::text("agentcore/aws-targets.json", "[]"),
    ];
    files.extend(harness_starter(&HarnessName::new("Main")?, "app/Main/")?);
    Ok(files)
}

fn harness_starter(name: &HarnessName, folder: &str) -> Result<Vec<NewFile>, Error> {
    // An empty list would allow every tool, so this one names a tool that does not exist.
    let harness = json!({
        "name": name,
        "model": {"provider": "bedrock", "modelId": "global.anthropic.claude-sonnet-4-6"},
        "allowedTools": ["none"],
    });
    Ok(vec![
        NewFile::document::<Harness>(format!("{folder}harness.json"), &harness)?,
        NewFile::text(format!("{folder}system-prompt.md"), PROMPT),
    ])
}
