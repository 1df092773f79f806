//! The aws-targets.json beside a project's agentcore.json.

use std::path::Path;

use super::paths;
use crate::agentcore::AwsTargets;
use crate::fs::{Root, Source};
use crate::problem::{Code, Context, Error, Examined, Problem};

pub(crate) const FILE_NAME: &str = "aws-targets.json";

/// The file of a folder of the root, if there is one.
pub(super) fn load(root: &Root, folder: &Path) -> Option<Examined<AwsTargets>> {
    paths::entry(root.files(), &root.real().join(folder), FILE_NAME)?;
    Some(read(root, folder).unwrap_or_else(Examined::failed))
}

/// The warning for a project without the file.
pub(super) fn missing() -> Problem {
    let message =
        format!("`agentcore validate` refuses a project with no {FILE_NAME} beside this file");
    Problem::new(Code::MISSING_FILE, message).with_help("add one that holds `[]`")
}

fn read(root: &Root, folder: &Path) -> Result<Examined<AwsTargets>, Error> {
    let file = paths::required_file(root, folder, FILE_NAME)?;
    Ok(from_file(&root.path_of(&file), &root.read(&file)?))
}

pub(crate) fn from_file(path: &Path, source: &Source) -> Examined<AwsTargets> {
    super::load_file(path, FILE_NAME, source, Context::with_warnings(), |_, _| {})
}
