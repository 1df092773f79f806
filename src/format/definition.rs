//! The row of definitions.

use std::path::Path;

use super::{Clue, Format, Options, PathReport, Row, Sketch, Subject, detect};
use crate::bundle::{self, Folder};
use crate::definition::AgentDefinition;
use crate::fs::Root;
use crate::problem::{Code, Error, Problem};

pub(super) const ROW: Row = Row {
    name: "definition",
    description: "A Baijimu agent definition, or a folder of KEY.json files",
    main_files: &[],
    clue: |sketch| has_own_key(sketch).then_some(Clue::OwnKey),
    is_sure: |sketch| has_own_key(sketch) && sketch.is_json(),
    holds_agents,
    check_source: |source, _| AgentDefinition::check_json(source.text()),
    check_file: |_, source, _| AgentDefinition::check_json(source.text()),
    check_folder,
    schema: |_| AgentDefinition::schema(),
    reformat: |source, options| {
        let mut agent = AgentDefinition::from_json(source.text())?;
        if options.writes_defaults {
            agent = agent.with_defaults();
        }
        Ok((agent.to_json_pretty(), source.rounded_numbers()))
    },
};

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
        let problem = Problem::new(Code::MISSING_FILE, "the folder holds no KEY.json file");
        return Err(problem.in_file(subject.path()).into());
    }
    let reports = folder.check_files(options.skills.as_deref()).into_iter();
    Ok(reports
        .map(|(file, report)| PathReport { path: file.path().to_owned(), format, report })
        .collect())
}
