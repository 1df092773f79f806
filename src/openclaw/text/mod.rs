//! A config's text, in JSON5 or YAML, to a tree whose problems can be located.

mod backslashes;
mod edit;
mod include;

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

pub(crate) use self::edit::rewrite_files;
use self::include::Includes;
use super::access::CONFIG;
use crate::access::Place;
use crate::access::judge_fixes;
use crate::fs::{Files, Source, Sources};
use crate::problem::{Code, Context, Error, Examined, Pointer, Problem, Report};
use crate::syntax::edit::{Grammar, fits_yaml};
use crate::syntax::{Content, Node, is_yaml, json5, yaml};
use crate::value::Tree;

pub(super) const INCLUDE: &str = "$include";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Syntax {
    Json5,
    Yaml,
}

impl Syntax {
    pub(super) fn of(text: &str) -> Self {
        if is_yaml(text) { Self::Yaml } else { Self::Json5 }
    }

    fn parse(self, text: &str) -> Result<Node, Problem> {
        match self {
            Self::Json5 => json5::parse(text),
            Self::Yaml => yaml::parse(text),
        }
    }
}

/// What is made of a config's tree.
type TreeReader<'a, T> = &'a dyn Fn(Tree, &mut Context) -> Option<T>;

/// Parses a text and runs `read` on it. What `read` reports is located by a second parse, as
/// places take more memory than values, and `read` needs that memory.
pub(super) fn load_text<T>(
    text: &str,
    syntax: Syntax,
    mut cx: Context,
    read: TreeReader<'_, T>,
) -> Examined<T> {
    let tree = match syntax.parse(text) {
        Ok(root) => {
            match syntax {
                Syntax::Json5 => backslashes::warn(&root, &|_| text, &mut cx),
                Syntax::Yaml => cx.warn(not_json5),
            }
            root.to_tree()
        }
        Err(problem) => return Examined::failed(judge_syntax_fixes(problem.into())),
    };
    let (value, mut report) = (read(tree, &mut cx), cx.finish());
    if !report.is_empty()
        && let Ok(root) = syntax.parse(text)
    {
        report = root.locate(report, text);
    }
    if syntax == Syntax::Yaml {
        report = report.map(|problem| {
            let fix = problem.fix().filter(|fix| fits_yaml(fix)).cloned();
            problem.with_optional_fix(fix)
        });
    }
    Examined { value, report }
}

fn judge_syntax_fixes(report: Report) -> Report {
    judge_fixes(report, &CONFIG, &Tree::Null)
}

fn not_json5() -> Problem {
    Problem::new(Code::NOT_JSON5, "this is YAML, and OpenClaw reads only JSON5")
        .with_help("write it out as JSON before OpenClaw loads it")
}

/// [`load_text`] for a file, whose includes are followed if it is JSON5. It also gives the texts that
/// it read, the file's own first.
pub(super) fn load_file<T>(
    files: &Files,
    path: &Path,
    source: &Source,
    mut cx: Context,
    read: TreeReader<'_, T>,
) -> Result<(Examined<T>, Sources), Error> {
    if is_yaml(source.text()) {
        let Examined { value, report } = load_text(source.text(), Syntax::Yaml, cx, read);
        return Ok((Examined { value, report: report.in_file(path) }, alone(path, source)));
    }
    let (tree, texts) = {
        let (includes, root) =
            Includes::load(files, path, source).map_err(|error| error.map(judge_syntax_fixes))?;
        let texts = includes.texts();
        backslashes::warn(&root, &|file| texts[file].1, &mut cx);
        (root.to_tree(), Sources::from_iter(includes.into_sources()))
    };
    let (value, mut report) = (read(tree, &mut cx), cx.finish());
    if !report.is_empty() {
        let (includes, root) = Includes::load(&files.with_texts(&texts), path, source)?;
        report = report.map(|problem| root.without_fix_across_files(problem));
        report = root.locate_in(report, &includes.texts());
    }
    Ok((Examined { value, report }, texts))
}

/// The values of a config that are written in another file than the value around them.
pub(super) fn included_values(
    files: &Files,
    path: &Path,
    source: &Source,
) -> Result<HashMap<Pointer, Arc<Path>>, Error> {
    let (includes, root) = Includes::load(files, path, source)?;
    let paths: Vec<Arc<Path>> =
        includes.texts().into_iter().filter_map(|(path, _)| Some(path?.into())).collect();
    let mut found = HashMap::new();
    let mut open = vec![(&root, Place::of_file(None), 0)];
    while let Some((node, place, outer_file)) = open.pop() {
        let file = node.place.file;
        if file != outer_file {
            found.insert(place.pointer(), paths[file].clone());
        }
        match &node.content {
            Content::Scalar(_) => {}
            Content::Array(items) => {
                open.extend(items.iter().enumerate().map(|(index, it)| (it, place.at(index), file)))
            }
            Content::Object(entries) => {
                open.extend(entries.iter().map(|(key, it)| (it, place.at(key), file)))
            }
        }
    }
    Ok(found)
}

fn alone(path: &Path, source: &Source) -> Sources {
    Sources::from([(path.to_owned(), source.clone())])
}

/// The text of a config, and then those that it includes.
pub(super) fn with_included(files: &Files, path: &Path, source: &Source) -> Result<Sources, Error> {
    // The key `$include` may be written with escapes.
    if is_yaml(source.text()) || !source.text().contains(['$', '\\']) {
        return Ok(alone(path, source));
    }
    Ok(Includes::load(files, path, source)?.0.into_sources().into_iter().collect())
}

pub(crate) fn grammar_of(text: &str) -> Grammar {
    if is_yaml(text) { Grammar::yaml(0..text.len()) } else { Grammar::Json5 }
}

/// What reading a text and writing it out would lose.
pub(super) fn losses(text: &str) -> Report {
    if !is_yaml(text) {
        let mut losses = json5::losses(text);
        if let Ok(root) = json5::parse(text) {
            losses.merge(backslashes::losses(&root, text));
        }
        return losses;
    }
    let lossy = || {
        Problem::new(Code::LOSSY, "writing the config would replace its YAML with JSON")
            .with_help("write it to another file")
            .located(text, 0..0)
    };
    yaml::parse(text).err().unwrap_or_else(lossy).into()
}
