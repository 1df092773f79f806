//! The files that a deploy reads for permissions and tools.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::fs::{FileKind, Files, PathRefusal, Root};
use crate::problem::Error;
use crate::read::json;
use crate::value::Tree;

/// Adds to each name of such a file its content, so that a change to the file is one to the value.
pub(super) fn add_contents(project: &mut Tree, files: &Files, folder: &Path) -> Result<(), Error> {
    PolicyFiles { root: Root::open(files, folder)?, contents: HashMap::new() }.visit(project, "")
}

struct PolicyFiles {
    root: Root,
    contents: HashMap<PathBuf, String>,
}

impl PolicyFiles {
    /// `outer` is the key that `tree` stands under.
    fn visit(&mut self, tree: &mut Tree, outer: &str) -> Result<(), Error> {
        let code =
            PathBuf::from(tree.get("codeLocation").and_then(Tree::as_str).unwrap_or_default());
        let entries = match tree {
            Tree::Array(items) => {
                return items.iter_mut().try_for_each(|item| self.visit(item, outer));
            }
            Tree::Object(entries) => entries,
            _ => return Ok(()),
        };
        for (key, value) in entries {
            match (outer, key.as_str(), value) {
                ("runtimes" | "managed", "additionalPolicies", Tree::Array(policies)) => {
                    policies.sort_by_cached_key(Tree::spelling);
                    for policy in policies {
                        self.add_content(policy, &code)?;
                    }
                }
                ("lambdaFunctionArn", "toolSchemaFile", value)
                | ("dataSources", "connectorConfigFile", value)
                | ("inline", "path", value) => self.add_content(value, Path::new(""))?,
                // These hold the user's own keys, which name no file even if they look like those above.
                (
                    _,
                    "components" | "inputSchema" | "outputSchema" | "parameterValues" | "iamPolicy",
                    _,
                ) => {}
                (_, key, value) => self.visit(value, key)?,
            }
        }
        Ok(())
    }

    fn add_content(&mut self, name: &mut Tree, folder: &Path) -> Result<(), Error> {
        let Tree::String(name) = name else { return Ok(()) };
        if name.starts_with("arn:") || name.starts_with("s3://") {
            return Ok(());
        }
        let file = match self.root.resolve(&folder.join(&*name), FileKind::File) {
            Ok(file) => file,
            Err(PathRefusal::Missing(_)) => return Ok(()),
            Err(refusal) => {
                return Err(self
                    .root
                    .explain(refusal)
                    .in_file(&self.root.shown().join(folder).join(name))
                    .into());
            }
        };
        if !self.contents.contains_key(&file.real) {
            let source = self.root.read(&file)?;
            let tree = json::from_str::<Tree>(source.text());
            self.contents.insert(
                file.real.clone(),
                tree.map_or_else(|_| source.text().to_owned(), |it| it.spelling()),
            );
        }
        name.extend(["\n", &self.contents[&file.real]]);
        self.root.hold(name.len());
        self.root.check_budget()
    }
}
