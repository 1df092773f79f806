//! A config's text, in JSON5 or YAML, to a tree whose problems can be located.

mod include;
mod json5;
mod node;
mod syntax;

use std::path::Path;

use self::include::Files;
use self::json5::{MAX_VALUES, Parser};
use self::node::Node;
use crate::fs::Source;
use crate::problem::{Code, Context, Error, Lines, Problem, Report};
use crate::syntax::without_bom;
use crate::syntax::yaml::Yaml;
use crate::value::Tree;

pub(super) const INCLUDE: &str = "$include";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Syntax {
    Json5,
    Yaml,
}

impl Syntax {
    /// YAML if the first line that is no `#` comment starts a YAML document or mapping. Anything
    /// else is held to JSON5, so that a broken config gets the error that OpenClaw would give.
    pub(super) fn of(text: &str) -> Self {
        let mut lines = without_bom(text).split(['\n', '\r']).map(str::trim);
        let first = lines.find(|line| !line.is_empty() && !line.starts_with('#')).unwrap_or("{");
        let is_entry = first.starts_with(|c: char| c.is_alphanumeric() || "$_\"'".contains(c))
            && (first.ends_with(':') || first.contains(": "));
        if is_entry || first.starts_with(['-', '%']) { Self::Yaml } else { Self::Json5 }
    }
}

/// Parses a text and runs `read` on it. What `read` reports is located.
pub(super) fn read_text<T>(
    text: &str,
    syntax: Syntax,
    mut cx: Context,
    read: impl FnOnce(&Tree, &mut Context) -> Option<T>,
) -> Result<(Option<T>, Report), Error> {
    if syntax == Syntax::Yaml {
        let yaml = Yaml::parse(text)?;
        cx.warn(|| {
            Problem::new(Code::NOT_JSON5, "this is YAML, and OpenClaw reads only JSON5")
                .with_help("write it out as JSON before OpenClaw loads it")
        });
        let value = read(yaml.tree(), &mut cx);
        return Ok((value, yaml.locate(cx.finish())));
    }
    let node = Parser::new(text, 0, MAX_VALUES).document(0)?;
    let value = read(&node.to_tree(), &mut cx);
    Ok((value, locate(&node, text, cx.finish())))
}

fn locate(root: &Node, text: &str, report: Report) -> Report {
    let spans = report.problems().iter().map(|problem| Some(root.place_of(problem).span.clone()));
    let spans: Vec<_> = spans.collect();
    report.with_spans(text, spans)
}

/// [`read_text`] for a file, whose includes are followed if it is JSON5.
pub(super) fn read_file<T>(
    path: &Path,
    mut cx: Context,
    read: impl FnOnce(&Tree, &mut Context) -> Option<T>,
) -> Result<(Option<T>, Report), Error> {
    let source = Source::from_path(path)?;
    if Syntax::of(source.text()) == Syntax::Yaml {
        let (value, report) =
            read_text(source.text(), Syntax::Yaml, cx, read).map_err(|it| it.in_file(path))?;
        return Ok((value, report.in_file(path)));
    }
    let (files, node) = Files::load(path, source)?;
    let value = read(&node.to_tree(), &mut cx);
    Ok((value, files.locate(&node, cx.finish())))
}

/// What reading a text and writing it out would lose.
pub(super) fn losses(text: &str) -> Report {
    if Syntax::of(text) == Syntax::Yaml {
        let problem = Yaml::parse(text).err().unwrap_or_else(|| {
            Problem::new(Code::LOSSY, "writing the config would replace its YAML with JSON")
                .with_help("write it to another file")
                .located(Lines::new(text).locate(0..0))
        });
        return problem.into();
    }
    let mut parser = Parser::new(text, 0, MAX_VALUES);
    match parser.document(0) {
        Ok(_) => parser.losses.finish().with_spans(text, parser.loss_spans.into_iter().map(Some)),
        Err(problem) => problem.into(),
    }
}
