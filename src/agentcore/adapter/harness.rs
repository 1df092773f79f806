//! A harness as a format.

use std::any::{Any, TypeId};

use schemars::Schema;
use serde_json::json;

use crate::access::Reading;
use crate::adapter::{
    Adapter, Clue, Contents, Detection, DiffInput, FolderLayout, Lazy, Load, NewFile, Options,
    PROMPT, Query, QuerySupport, Resolution, Sketch, Snapshot, Subject, in_one_file,
};
use crate::agentcore::access::{self, HARNESS};
use crate::agentcore::disk::examine;
use crate::agentcore::{Harness, HarnessFile, HarnessName, NO_TOOL};
use crate::fs::Source;
use crate::problem::{Code, Error, Report};

pub(super) const NAME: &str = "harness";
pub(super) const MAIN_FILE: &str = "harness.json";
const PROMPT_FILE: &str = "system-prompt.md";

pub(crate) struct HarnessAdapter;

in_one_file!(Harness as JSON);

impl Adapter for HarnessAdapter {
    fn query_support(&self) -> QuerySupport {
        QuerySupport::OnlyTools
    }

    fn name(&self) -> &'static str {
        NAME
    }

    fn description(&self) -> &'static str {
        "An AgentCore harness.json"
    }

    fn codes(&self) -> Vec<(Code, &'static str)> {
        crate::agentcore::codes::MEANINGS.to_vec()
    }

    fn classes(&self) -> &'static Reading {
        &HARNESS
    }

    fn load(&self, subject: &Subject, _: &Options) -> Result<Load, Error> {
        let source = subject.source_or_empty();
        if !subject.is_file_named(MAIN_FILE) {
            let alone = |harness| LoneHarness { harness, with_prompt: Lazy::new() };
            return Ok(Load::of(examine(&source), alone));
        }
        let file = HarnessFile::from_file(&subject.files, &subject.path, &source)?;
        let report = file.report().clone();
        Ok(Load::new(file, report))
    }

    fn schema(&self, _: &Options) -> Schema {
        Harness::schema()
    }

    fn reformat(&self, source: &Source, _: &Options) -> Result<(String, Report), Error> {
        Ok((Harness::from_json(source.text())?.to_json_pretty(), source.rounded_numbers()))
    }

    fn starter(&self, name: &str, _: &Options) -> Result<Vec<NewFile>, Error> {
        starter_in("", name)
    }
}

impl Detection for HarnessAdapter {
    fn clue(&self, sketch: &Sketch<'_>) -> Option<Clue> {
        if has_usual_keys(sketch) { Some(Clue::UsualKeys) } else { None }
    }

    fn is_sure(&self, sketch: &Sketch<'_>) -> bool {
        let may_be_ours =
            sketch.is_opaque() || sketch.has(&["model", "systemPrompt", "allowedTools"]);
        let has_keys = sketch.has(&["name"]) && sketch.has(&["model/modelId"]);
        (has_keys && sketch.is_json()) || (may_be_ours && sketch.is_named(MAIN_FILE))
    }

    fn is_own(&self, sketch: &Sketch<'_>) -> bool {
        let has_own_key = sketch.has(&["model/modelId", "model/model_id", "allowedTools"]);
        sketch.is_named(MAIN_FILE) && has_own_key && sketch.has_mostly(&HARNESS)
    }
}

pub(super) fn has_usual_keys(sketch: &Sketch<'_>) -> bool {
    sketch.has(&["name"]) && sketch.has(&["model"])
}

impl FolderLayout for HarnessAdapter {
    fn main_files(&self) -> &'static [&'static str] {
        &[MAIN_FILE]
    }

    fn companions(&self) -> &'static [&'static str] {
        &[PROMPT_FILE]
    }

    fn is_all_in_main_file(&self) -> bool {
        true
    }
}

impl Contents for HarnessFile {
    fn into_snapshot(self: Box<Self>, subject: &Subject, _: &Report) -> Result<Snapshot, Error> {
        Ok(Snapshot::new(self.access()?, diff_inputs(&self)?, subject.extent()))
    }

    fn resolve(
        &self,
        _: &Subject,
        report: &Report,
        query: &Query,
    ) -> Result<Resolution<'_>, Error> {
        query.ask_of_tool(&self.access()?.into(), report.clone().into_result()?)
    }
}

pub(super) fn diff_inputs(file: &HarnessFile) -> Result<Vec<DiffInput>, Error> {
    let mut inputs = vec![DiffInput::new(file.path(), file.harness().tree()?, &HARNESS)];
    if let Some(prompt) = file.prompt_file_text() {
        inputs.push(DiffInput::prompt(&file.path().with_file_name(PROMPT_FILE), prompt));
    }
    Ok(inputs)
}

/// A text, or a file of another name. It is checked and reviewed without the files beside it.
struct LoneHarness {
    harness: Harness,
    /// A conversion must not lose the prompt, whatever the file is called.
    with_prompt: Lazy<HarnessFile>,
}

impl Contents for LoneHarness {
    fn inner(&self, subject: &Subject, wanted: TypeId) -> Result<Option<&dyn Any>, Error> {
        if wanted == TypeId::of::<HarnessFile>() && subject.is_file() {
            let read = || {
                HarnessFile::from_file(&subject.files, &subject.path, &subject.source_or_empty())
            };
            return Ok(Some(self.with_prompt.get(read)?));
        }
        Ok(Some(&self.harness))
    }

    fn into_snapshot(self: Box<Self>, subject: &Subject, _: &Report) -> Result<Snapshot, Error> {
        let (path, tree) = (subject.path(), self.harness.tree()?);
        let access = access::harness::of_tree(&self.harness.name, &tree, Some(path));
        Ok(Snapshot::new(access, vec![DiffInput::new(path, tree, &HARNESS)], subject.extent()))
    }

    fn resolve(
        &self,
        subject: &Subject,
        report: &Report,
        query: &Query,
    ) -> Result<Resolution<'_>, Error> {
        let access = access::harness::of_tree(
            &self.harness.name,
            &self.harness.tree()?,
            Some(subject.path()),
        );
        query.ask_of_tool(&access.into(), report.clone().into_result()?)
    }
}

/// `folder` is empty, or ends in `/`.
pub(super) fn starter_in(folder: &str, name: &str) -> Result<Vec<NewFile>, Error> {
    let harness = Harness::from_value(json!({
        "name": HarnessName::new(name)?,
        "model": {"provider": "bedrock", "modelId": "global.anthropic.claude-sonnet-4-6"},
        "allowedTools": [NO_TOOL],
    }))?;
    Ok(vec![
        NewFile::document(format!("{folder}{MAIN_FILE}"), &harness),
        NewFile::text(format!("{folder}{PROMPT_FILE}"), PROMPT),
    ])
}
