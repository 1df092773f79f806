//! The rows of AgentCore's projects and harnesses.

use serde_json::json;

use super::{
    Clue, DiffInput, Extent, Format, NewFile, Options, PROMPT, Row, Sketch, Snapshot, Subject,
};
use crate::agentcore::{
    AwsTargets, Harness, HarnessFile, HarnessName, NO_TOOL, Project, ProjectFolder, ProjectName,
    TARGETS_FILE_NAME, access, check_source, check_targets_file,
};
use crate::fs::Source;
use crate::problem::{Error, Report};
use crate::syntax::edit::Grammar;
use crate::syntax::without_bom;

pub(super) const PROJECT: Row = Row {
    name: "agentcore",
    description: "An AgentCore agentcore.json, or a project folder",
    main_files: &["agentcore.json", "agentcore/agentcore.json"],
    companions: &[],
    clue: |sketch| {
        if sketch.name == TARGETS_FILE_NAME {
            return Some(Clue::FileName);
        }
        let is_versioned = sketch.has(&["name"]) && sketch.has(&["version"]);
        let has_keys = is_versioned || sketch.has(&["runtimes", "managedBy"]);
        if has_keys && !has_harness_keys(sketch) { Some(Clue::UsualKeys) } else { None }
    },
    is_sure: |sketch| {
        let has_keys = ["name", "version"].iter().all(|key| sketch.has(&[key]))
            && sketch.has(&["runtimes", "harnesses", "managedBy", "agentCoreGateways"]);
        (has_keys && sketch.is_json()) || sketch.is_named_for(Format::AgentCore)
    },
    is_own: |sketch| sketch.is_named_for(Format::AgentCore) && sketch.has_mostly(&access::PROJECT),
    holds_agents: |_| false,
    collection: None,
    check_source: |source, _| check_alone(source),
    check_file: |path, source, _| {
        if path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(TARGETS_FILE_NAME)) {
            return check_targets_file(path, source);
        }
        if !Format::AgentCore.is_own_name(path) {
            return check_alone(source);
        }
        report_of(ProjectFolder::from_file(path, source))
    },
    check_folder: |subject, _| {
        Ok(subject.reported(Format::AgentCore, report_of(ProjectFolder::from_path(subject.path()))))
    },
    grammar: |_| Some(Grammar::Json),
    classes: &access::PROJECT,
    snapshot: project_snapshot,
    schema: |_| Project::schema(),
    reformat: |source, _| {
        let text = match after_bracket(source) {
            Some(_) => AwsTargets::from_json(source.text())?.to_json_pretty(),
            None => Project::from_json(source.text())?.to_json_pretty(),
        };
        Ok((text, source.rounded_numbers()))
    },
    redact: super::redact_text::<Project>,
    starter: |name, _| project_starter(name),
};

pub(super) const HARNESS: Row = Row {
    name: "harness",
    description: "An AgentCore harness.json",
    main_files: &["harness.json"],
    companions: &["system-prompt.md"],
    clue: |sketch| if has_harness_keys(sketch) { Some(Clue::UsualKeys) } else { None },
    is_sure: |sketch| {
        let may_be_ours =
            sketch.is_opaque() || sketch.has(&["model", "systemPrompt", "allowedTools"]);
        let has_keys = sketch.has(&["name"]) && sketch.has(&["model/modelId"]);
        (has_keys && sketch.is_json()) || (may_be_ours && sketch.is_named_for(Format::Harness))
    },
    is_own: |sketch| {
        let has_own_key = sketch.has(&["model/modelId", "model/model_id", "allowedTools"]);
        sketch.is_named_for(Format::Harness) && has_own_key && sketch.has_mostly(&access::HARNESS)
    },
    holds_agents: |_| false,
    collection: None,
    check_source: |source, _| check_source::<Harness>(source),
    check_file: |path, source, _| {
        if !Format::Harness.is_own_name(path) {
            return check_source::<Harness>(source);
        }
        HarnessFile::from_file(path, source).map_or_else(Report::from, |file| file.report().clone())
    },
    check_folder: |subject, options| subject.check_main_file(Format::Harness, options),
    grammar: |_| Some(Grammar::Json),
    classes: &access::HARNESS,
    snapshot: harness_snapshot,
    schema: |_| Harness::schema(),
    reformat: |source, _| {
        Ok((Harness::from_json(source.text())?.to_json_pretty(), source.rounded_numbers()))
    },
    redact: super::redact_text::<Harness>,
    starter: |name, _| harness_starter(&HarnessName::new(name)?, ""),
};

fn has_harness_keys(sketch: &Sketch<'_>) -> bool {
    sketch.has(&["name"]) && sketch.has(&["model"])
}

/// A list of objects is taken for aws-targets.json. An empty one is not, as it would pass.
fn check_alone(source: &Source) -> Report {
    if after_bracket(source).is_some_and(|items| items.starts_with('{')) {
        return check_source::<AwsTargets>(source);
    }
    check_source::<Project>(source)
}

/// The text from the first item on, if the document is a list.
fn after_bracket(source: &Source) -> Option<&str> {
    Some(without_bom(source.text()).trim_start().strip_prefix('[')?.trim_start())
}

fn report_of(loaded: Result<ProjectFolder, Error>) -> Report {
    loaded.map_or_else(Report::from, |folder| folder.report().clone())
}

fn project_snapshot(subject: &Subject, options: &Options) -> Result<Snapshot, Error> {
    let path = subject.path();
    let folder = match subject.source() {
        None => ProjectFolder::from_path(path)?,
        Some(source) if subject.is_file() && Format::AgentCore.is_own_name(path) => {
            ProjectFolder::from_file(path, source)?
        }
        Some(source) => {
            subject.problems(Format::AgentCore, options)?.ensure_valid()?;
            let (team, tree, classes) = match after_bracket(source) {
                Some(_) => access::of_targets(&AwsTargets::from_json(source.text())?, path)?,
                None => access::of_project(&Project::from_json(source.text())?, path)?,
            };
            return Ok(Snapshot::new(
                team,
                vec![DiffInput::new(path, tree, classes)],
                subject.extent(),
            ));
        }
    };
    let tree = folder.tree()?;
    let team = folder.access_of(&tree)?;
    let mut documents = vec![DiffInput::new(folder.path(), tree, &access::PROJECT)];
    documents.extend(
        folder.targets_tree()?.map(|(path, tree)| DiffInput::new(&path, tree, &access::TARGETS)),
    );
    for harness in folder.harnesses() {
        documents.extend(harness_diff_inputs(harness)?);
    }
    let extent = if subject.is_file() { Extent::File } else { Extent::Folder };
    Ok(Snapshot::new(team, documents, extent(folder.root().to_owned())))
}

fn harness_snapshot(subject: &Subject, options: &Options) -> Result<Snapshot, Error> {
    subject.problems(Format::Harness, options)?.ensure_valid()?;
    let (file, _) = subject.main_file(Format::Harness)?;
    let path = file.path();
    if file.is_file()
        && Format::Harness.is_own_name(path)
        && let Some(source) = file.source()
    {
        let harness = HarnessFile::from_file(path, source)?;
        return Ok(Snapshot::new(
            harness.access()?,
            harness_diff_inputs(&harness)?,
            subject.extent(),
        ));
    }
    let harness = Harness::from_json(file.text())?;
    let tree = harness.tree()?;
    let access = access::harness::of_tree(&harness.name, &tree, Some(path));
    Ok(Snapshot::new(access, vec![DiffInput::new(path, tree, &access::HARNESS)], subject.extent()))
}

fn harness_diff_inputs(file: &HarnessFile) -> Result<Vec<DiffInput>, Error> {
    let mut diff_inputs =
        vec![DiffInput::new(file.path(), file.harness().tree()?, &access::HARNESS)];
    let prompt = file.path().with_file_name("system-prompt.md");
    diff_inputs.extend(file.prompt_file_text().map(|text| DiffInput::prompt(&prompt, text)));
    Ok(diff_inputs)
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
    let harness = json!({
        "name": name,
        "model": {"provider": "bedrock", "modelId": "global.anthropic.claude-sonnet-4-6"},
        "allowedTools": [NO_TOOL],
    });
    Ok(vec![
        NewFile::document::<Harness>(format!("{folder}harness.json"), &harness)?,
        NewFile::text(format!("{folder}system-prompt.md"), PROMPT),
    ])
}
