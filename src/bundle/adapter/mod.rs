//! Definitions as a format. It is here because a folder of them is a bundle.

mod contents;
mod detection;

mod selection;

use schemars::Schema;
use serde_json::json;

use super::Folder;
use crate::access::Ceiling;
use crate::access::Reading;
use crate::adapter::{
    Adapter, FolderLayout, Load, NewFile, Options, PROMPT, Problems, QuerySupport, Subject,
    SubjectKind, in_one_file, is_well_known,
};
use crate::definition::access::CLASSES;
use crate::definition::{AgentDefinition, ResourceKey, SkillRef};
use crate::fs::Source;
use crate::problem::{Code, Error, Problem, Report};
use contents::DefinitionFile;

pub(crate) struct DefinitionAdapter;

in_one_file!(AgentDefinition as JSON);

impl FolderLayout for DefinitionAdapter {}

impl Adapter for DefinitionAdapter {
    fn name(&self) -> &'static str {
        "definition"
    }

    fn description(&self) -> &'static str {
        "A Baijimu agent definition, or a folder of KEY.json files"
    }

    fn codes(&self) -> Vec<(Code, &'static str)> {
        [crate::definition::codes::MEANINGS, super::codes::MEANINGS].concat()
    }

    fn classes(&self) -> &'static Reading {
        &CLASSES
    }

    fn load(&self, subject: &Subject, options: &Options) -> Result<Load, Error> {
        match &subject.kind {
            SubjectKind::File(source) | SubjectKind::Stream(source) => {
                Ok(Load::of(AgentDefinition::examine(source.text()), DefinitionFile::new))
            }

            SubjectKind::Selection(picked) => selection::load(subject, picked, options),
            SubjectKind::Folder => {
                let folder = Folder::read(&subject.files, &subject.path)?;
                if folder.files().is_empty() {
                    let problem =
                        Problem::new(Code::MISSING_FILE, "the folder holds no KEY.json file");
                    let problems = Problems::NothingThere(problem.in_file(&subject.path).into());
                    return Ok(Load { problems, contents: None });
                }
                let problems = Problems::ByFile(folder.reports(options));
                Ok(Load { problems, contents: Some(Box::new(folder)) })
            }
        }
    }

    fn is_dead_limit(&self, warning: &Problem) -> bool {
        let steps = Vec::from_iter(warning.pointer().segments());
        let is_about_limits = steps.len() == 1
            || steps.iter().any(|step| step == "deny" || step == "ask")
            || warning.code() == Code::UNKNOWN_KEY;
        steps.first().is_some_and(|key| key == "claudeJsonConfig")
            && is_about_limits
            && warning.code() != Code::LITERAL_SECRET
    }

    fn query_support(&self) -> QuerySupport {
        QuerySupport::Agents
    }

    fn schema(&self, _: &Options) -> Schema {
        AgentDefinition::schema()
    }

    fn reformat(&self, source: &Source, options: &Options) -> Result<(String, Report), Error> {
        let mut agent = AgentDefinition::from_json(source.text())?;
        if options.writes_defaults {
            agent = agent.with_defaults();
        }
        Ok((agent.to_json_pretty(), source.rounded_numbers()))
    }

    fn starter(&self, name: &str, _: &Options) -> Result<Vec<NewFile>, Error> {
        let key = ResourceKey::new(name)?;
        let agent = AgentDefinition::from_value(json!({
            "configName": key,
            "systemPrompt": PROMPT,
            "enabledTools": [],
            "runtimeMethods": {"mode": "none"},
        }))?;
        Ok(vec![NewFile::document(format!("{key}.json"), &agent)])
    }
}

#[derive(Debug, PartialEq, Eq)]
struct AvailableSkills(Vec<SkillRef>);

impl Options {
    /// The only skills that a folder of definitions may use.
    pub fn skills(self, available: impl IntoIterator<Item = SkillRef>) -> Self {
        self.with_setting(AvailableSkills(available.into_iter().collect()))
    }
}

impl Folder {
    /// The problems of each file, under the skills that `options` may name.
    fn reports(&self, options: &Options) -> Vec<(std::path::PathBuf, Report)> {
        let skills = options.setting().map(|AvailableSkills(skills)| &skills[..]);
        let reports = self
            .check_files(skills)
            .into_iter()
            .map(|(file, report)| (file.path().to_owned(), report));
        // Whoever named the folder as a bundle must not take silence for a check.
        let unusual = self.passed_over().iter().filter(|path| !is_well_known(path)).map(|path| {
            let problem = Problem::new(
                Code::SKIPPED,
                "this has no key of a definition, so it was passed over",
            );
            (path.clone(), problem.into_warning().in_file(path).into())
        });
        reports.chain(unusual).collect()
    }
}

impl AgentDefinition {
    /// This definition as the most that other agents may have. Its own model, timeout and price bound nothing.
    ///
    /// # Errors
    ///
    /// If a limit of its own does not work as it seems to, such as a misplaced denial in `claudeJsonConfig`. Such a
    /// ceiling would admit more than was meant.
    pub fn to_ceiling(&self) -> Result<Ceiling, Error> {
        let mut warnings = self.warnings();
        warnings.retain(|warning| DefinitionAdapter.is_dead_limit(warning));
        Ceiling::unless_faulty(self.access()?, &warnings)
    }
}
