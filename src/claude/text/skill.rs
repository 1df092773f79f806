//! A skill's or a command's Markdown. Claude Code loads any, and takes no key of frontmatter that it cannot read.

use super::{Block, misreadings, retry};
use crate::access::judge_fixes;
use crate::claude::json::shape::with_loss;
use crate::claude::skill::{self, CLASSES};
use crate::fs::Source;
use crate::problem::{Code, Context, Fix, Problem, Report, limits};
use crate::syntax::Content;
use crate::syntax::frontmatter::{Fences, fences};
use crate::value::Tree;

pub(in crate::claude) struct SkillText {
    /// An object, which is empty if Claude Code takes no key.
    pub(in crate::claude) frontmatter: Tree,
    pub(in crate::claude) body_start: usize,
    /// Why Claude Code takes none of the keys that were written.
    pub(in crate::claude) fault: Option<Problem>,
    pub(in crate::claude) report: Report,
}

impl SkillText {
    pub(in crate::claude) fn of_source(source: &Source) -> Self {
        if !source.is_utf16() {
            return Self::of(source.text());
        }
        let problem =
            Problem::new(Code::ENCODING, "Claude Code reads only UTF-8, and this is UTF-16")
                .with_help("save it as UTF-8")
                .with_fix(Fix::encoding())
                .located(source.text(), 0..0);
        Self::without_keys(0, Some(problem))
    }

    pub(in crate::claude) fn of(text: &str) -> Self {
        if let Err(limit) = limits::check_size(text.len()) {
            return Self::without_keys(0, Some(limit));
        }
        let block = match Block::of(text) {
            Ok(block) => block,
            Err(problem) => {
                return Self::without_keys(0, if has_keys(text) { Some(problem) } else { None });
            }
        };
        let cut = misreadings::early_end(text, &block);
        let parsed = match retry::read(text, block.yaml.clone()) {
            Ok(parsed) => parsed,
            Err(problem) => {
                return Self::without_keys(block.body_start, Some(cut.unwrap_or(problem)));
            }
        };
        if !matches!(parsed.root.content, Content::Object(_)) {
            return Self::without_keys(block.body_start, cut);
        }
        let (frontmatter, mut cx) = (parsed.root.to_tree(), Context::with_warnings());
        if let Some(cut) = cut {
            cx.warn(|| cut);
        }
        misreadings::warn(text, &parsed, &mut cx);
        skill::check(&frontmatter, &text[block.body_start..], &mut cx);
        let report = judge_fixes(parsed.root.locate(cx.finish(), text), &CLASSES, &frontmatter);
        Self { frontmatter, body_start: block.body_start, fault: None, report }
    }

    fn without_keys(body_start: usize, fault: Option<Problem>) -> Self {
        // Past a limit of ours, we do not know what Claude Code takes.
        let warning = fault.clone().map(|problem| match problem.code() {
            Code::SYNTAX | Code::ENCODING | Code::MISREAD_BY_CLAUDE => {
                with_loss(problem, "Claude Code loads the skill without any of its keys")
                    .into_warning()
            }
            _ => problem,
        });
        // Mending it brings keys into force that we cannot see yet.
        let warning = warning.map(|it| {
            let fix = it.fix().cloned().map(Fix::guess);
            it.with_optional_fix(fix)
        });
        Self {
            frontmatter: Tree::Object(Default::default()),
            body_start,
            fault,
            report: Report::from_iter(warning),
        }
    }
}

/// Whether a text is meant to have frontmatter, and does not just start with a rule.
fn has_keys(text: &str) -> bool {
    let (Fences::Both(open, _) | Fences::Unclosed(open)) = fences(text) else { return false };
    let mut lines = text[open.next..].split(['\n', '\r']).take(5);
    lines.any(|line| {
        line.split_once(':').is_some_and(|(key, _)| CLASSES.keys().any(|known| known == key))
    })
}
