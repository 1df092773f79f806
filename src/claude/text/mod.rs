//! The Markdown of subagents and skills, as Claude Code 2.1.358 reads it.

mod dialect;
mod fence;
pub(super) mod lines;
mod misreadings;
mod retry;
pub(super) mod skill;
mod write;

use std::ops::Range;

pub(crate) use fence::Block;
pub(crate) use retry::parse;
pub(super) use write::{edit, write};

use super::{Frontmatter, Subagent};
use crate::access::{judge_fixes, judge_fixes_with};
use crate::claude::access::CLASSES;
use crate::fs::Source;
use crate::problem::{Code, Context, Examined, Fix, Problem, Report, limits};
use crate::syntax::Content;
use crate::value::Tree;

/// Claude Code passes over a larger file.
pub(super) const MAX_LOADED_BYTES: usize = 1 << 20;

pub(super) fn load(text: &str, mut cx: Context) -> Examined<Subagent> {
    let block = match limits::check_size(text.len()).and_then(|()| Block::of(text)) {
        Ok(block) => block,
        Err(problem) => return Examined::failed(problem),
    };
    let cut = misreadings::early_end(text, &block);
    let parsed = match retry::read(text, block.yaml.clone()) {
        Ok(parsed) => parsed,
        Err(problem) => return failed(cut.unwrap_or(problem)),
    };
    if !matches!(parsed.root.content, Content::Object(_)) {
        return failed(cut.unwrap_or_else(|| without_keys(text, block.yaml)));
    }
    if let Some(cut) = cut {
        cx.warn(|| cut);
    }
    if cx.wants_warnings() {
        misreadings::warn(text, &parsed, &mut cx);
    }
    if text.len() > MAX_LOADED_BYTES {
        cx.warn(|| {
            Problem::new(Code::SKIPPED, "Claude Code passes over a file of more than 1 MiB")
        });
    }
    let value = Frontmatter::of_tree(parsed.root.to_tree(), &mut cx).map(|frontmatter| {
        let (head, body) = text.split_at(block.body_start);
        Subagent {
            frontmatter,
            body: body.to_owned(),
            head: Some(head.into()),
            is_in_plugin: false,
        }
    });
    // The retry may have made a comment part of a value. A fix that rewrote such a value would keep
    // the comment in it for good, so those fixes are dropped.
    let is_misread = |problem: &Problem| {
        problem.location().is_some_and(|at| {
            parsed.altered.binary_search_by_key(&at.span().start, |span| span.start).is_ok()
        })
    };
    let report = parsed.root.locate(cx.finish(), text).map(|problem| {
        if problem.code() != Code::MISREAD_BY_CLAUDE && is_misread(&problem) {
            return problem.with_optional_fix(None);
        }
        problem
    });
    Examined { value, report: judge_fixes_with(report, &CLASSES, || parsed.root.to_tree()) }
}

fn failed(problem: Problem) -> Examined<Subagent> {
    Examined::failed(judge_fixes(problem.into(), &CLASSES, &Tree::Null))
}

/// [`load`] for a check, knowing how the text was saved.
pub(crate) fn examine(source: &Source) -> Examined<Subagent> {
    let mut cx = Context::with_warnings();
    if source.is_utf16() {
        cx.error(|| {
            Problem::new(Code::ENCODING, "Claude Code reads only UTF-8, and this is UTF-16")
                .with_help("save it as UTF-8")
                .with_fix(Fix::encoding())
                .located(source.text(), 0..0)
        });
    }
    load(source.text(), cx)
}

fn without_keys(text: &str, yaml: Range<usize>) -> Problem {
    Problem::new(Code::WRONG_TYPE, "the frontmatter has no keys")
        .with_help("write `name: …` and `description: …`, each with a space after its colon")
        .located(text, yaml.start..yaml.start)
}

impl Subagent {
    /// The cause, if settings have ended up in the prompt.
    pub(crate) fn stray_settings(&self) -> Option<Problem> {
        stray_settings(&self.to_markdown())
    }
}

pub(super) fn stray_settings(text: &str) -> Option<Problem> {
    misreadings::early_end(text, &Block::of(text).ok()?)
}

/// [`Report::locate`], also where the frontmatter is not YAML.
pub(crate) fn locate(report: Report, text: &str) -> Report {
    match Block::of(text).and_then(|block| parse(text, block.yaml)) {
        Ok(root) => root.locate(report, text),
        Err(_) => report,
    }
}
