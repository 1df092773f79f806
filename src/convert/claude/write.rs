//! Subagents to disk.

use std::path::Path;

use indexmap::IndexMap;

use crate::claude::places::{self, IN_PROJECT};
use crate::claude::{Subagent, Workspace};
use crate::convert::Converted;
use crate::convert::output::{Output, WriteMode};
use crate::convert::write::writers;
use crate::fs::Files;
use crate::problem::{Code, Error, Problem, words};

writers! {
    /// Writes the subagent to `path` if that ends in `.md`. Any other path is a folder, which is made
    /// if need be, and gets `NAME.md`: in its `.claude/agents`, if it has one.
    Subagent
}

impl Converted<Subagent> {
    fn write(&self, path: &Path, mode: WriteMode) -> Result<(), Error> {
        self.value.validate()?;
        let name = self.value.name();
        let named = path
            .file_name()
            .and_then(|it| it.to_str())
            .filter(|it| it.ends_with(".md") && !Files::Disk.is_folder(path));
        let (folder, file) = match named {
            Some(file) => (path.parent().unwrap_or(path).to_owned(), file.to_owned()),
            None if places::is_file_name(name) => {
                (places::root_in(&Files::Disk, path), format!("{name}.md"))
            }
            None => {
                let problem = Problem::new(
                    Code::INVALID_FORMAT,
                    format!("{} will not do for a file's name", words::quote(name)),
                );
                return Err(problem
                    .with_help("name a file that ends in `.md`")
                    .in_file(path)
                    .into());
            }
        };
        let output = Output {
            has_secrets: self.value.frontmatter.mcp_servers.is_some(),
            subagents: [(name.to_string(), file.clone())].into(),
            ..Output::default()
        };
        output.write(&folder, [(&*file, &*self.value.to_markdown())], mode)
    }
}

/// The folder that the files of these subagents start from, if none would clash there.
pub(in crate::convert) fn destination<'a>(
    mut folder: &'a Path,
    subagents: &IndexMap<String, String>,
) -> Result<&'a Path, Error> {
    let Some((_, first)) = subagents.first() else { return Ok(folder) };
    // A team's paths start with `.claude/agents`. If `folder` already ends in that, or in `.claude`,
    // step back out of it, so that those folders are not made a second time inside.
    if first.starts_with(IN_PROJECT)
        && let Some(named) = Path::new(IN_PROJECT).ancestors().find(|it| folder.ends_with(it))
    {
        folder = folder.ancestors().nth(named.iter().count()).unwrap_or(folder);
    }
    let root = places::root_around(&Files::Disk, &folder.join(first));
    let Some(root) = root.filter(|root| Files::Disk.is_folder(root)) else {
        return Ok(folder);
    };
    // Of two files with one `name`, Claude Code takes whichever the file system's order picks.
    for (agent, file) in Workspace::discover([root])?.files() {
        let Some(own) = subagents.get(agent.name().as_str()) else { continue };
        if Files::Disk.real_path(&folder.join(own)).ok() != Files::Disk.real_path(file).ok() {
            let message = format!(
                "this has the name {} too, and Claude Code might load it instead",
                words::quote(agent.name())
            );
            return Err(Problem::new(Code::CONFLICT, message)
                .with_help("move it away first")
                .in_file(file)
                .into());
        }
    }
    Ok(folder)
}
