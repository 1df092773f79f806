//! Where Claude Code reads something other than what was meant, and says nothing.

use std::ops::Range;

use super::Block;
use super::retry::{self, Parsed};
use crate::claude::Frontmatter;
use crate::problem::fix::{END, TextChange};
use crate::problem::{Anchor, Code, Context, Fix, Problem, words};
use crate::syntax::edit::spliced;
use crate::syntax::edit::yaml::{block_mark, flow};
use crate::syntax::frontmatter::{FENCE, Fences, fences};
use crate::syntax::json;
use crate::syntax::{Content, Node};
use crate::value::Tree;

fn misread(message: impl Into<String>, text: &str, span: Range<usize>) -> Problem {
    Problem::new(Code::MISREAD_BY_CLAUDE, message).located(text, span)
}

/// Claude Code ends the frontmatter at the first `---`, even inside a value or a comment, and so
/// loses the settings after it. This finds a `---` that its author did not mean as the end.
pub(super) fn early_end(text: &str, block: &Block) -> Option<Problem> {
    let Range { start, end } = block.yaml;
    let problem = || {
        let message =
            "Claude Code ends the frontmatter at this `---`, and takes all after it for the prompt";
        misread(message, text, end..end + FENCE.len())
    };
    let Fences::Both(_, close) = fences(text) else { return None };
    if close.start == end {
        if !has_more_keys(&text[close.next..]) {
            return None;
        }
        return Some(problem().with_help("remove this line"));
    }
    let meant = retry::read(text, start..close.start).ok();
    let meant = meant.filter(|parsed| matches!(parsed.root.content, Content::Object(_)));
    let is_inside_a_line = !text[start..end].rsplit('\n').next()?.trim().is_empty();
    if meant.is_none() && !is_inside_a_line {
        return None;
    }
    let fix = meant.and_then(|parsed| without_dashes(text, start..close.start, &parsed, end));
    let help = r"reword it, or between double quotes write `--\x2d`";
    Some(problem().with_help(help).with_optional_fix(fix))
}

/// Whether a body starts with a setting, and has a fence further down.
fn has_more_keys(body: &str) -> bool {
    let first = body.trim_start().split([':', '\n']).next().unwrap_or_default();
    let is_setting = body.trim_start()[first.len()..].starts_with(':')
        && Frontmatter::LAYOUT.keys.contains(&first);
    is_setting && body.lines().any(|line| line.trim_end() == FENCE)
}

/// Escapes the dashes in values, and changes those in comments.
fn without_dashes(text: &str, meant: Range<usize>, parsed: &Parsed, cut: usize) -> Option<Fix> {
    let root = &parsed.root;
    let mut splices = Vec::new();
    requote(root, text, &mut splices);
    let mut yaml = spliced(&text[..meant.end], splices).split_off(meant.start);
    yaml = yaml.replace(FENCE, "===");
    let is_same = retry::parse(&yaml, 0..yaml.len()).ok()?.to_tree() == root.to_tree();
    let Content::Object(entries) = &root.content else { return None };
    if !is_same {
        return None;
    }
    // Dashes that end the last setting's line may be meant as the fence.
    let goes_on = entries.values().any(|node| node.place.span.end > cut + FENCE.len());
    let mut fix = Fix::new("write the dashes in another way", TextChange::Splice(meant, yaml))
        .certain_if(parsed.altered.is_empty() && goes_on);
    for (key, node) in entries.iter().filter(|(_, node)| node.place.span.end > cut) {
        let is_new = node.repeated_key.is_none()
            && node.key.as_ref().is_some_and(|key| key.span.start > cut);
        // Of a setting that is in force already, the fix changes what is inside.
        let path = if is_new { vec![key.clone()] } else { vec![key.clone(), END.to_owned()] };
        fix = fix.enabling(path, json::to_string(&node.to_tree()));
        if node.repeated_key.is_some() {
            fix = fix.guess();
        }
    }
    Some(fix)
}

fn requote(node: &Node, text: &str, splices: &mut Vec<(Range<usize>, String)>) {
    let span = node.place.span.clone();
    if let Content::Scalar(Tree::String(value)) = &node.content
        && value.contains(FENCE)
        && text[span.clone()].contains(FENCE)
    {
        let start = block_mark(text, span.start).unwrap_or(span.start);
        splices.push((start..span.start + text[span].trim_end().len(), flow::quoted(value)));
    }
    for child in node.children() {
        requote(child, text, splices);
    }
}

pub(super) fn warn(text: &str, parsed: &Parsed, cx: &mut Context) {
    warn_of_altered_values(parsed, cx);
    if let Some(cut) = cut_description(text, &parsed.root) {
        cx.warn(|| cut);
    }
    warn_of_repeats(&parsed.root, cx);
}

/// One line that is not YAML makes Claude Code quote the values of other lines too. Mending that
/// line restores them all, so only the first warning has the fix.
fn warn_of_altered_values(parsed: &Parsed, cx: &mut Context) {
    let Some(fault) = &parsed.fault else { return };
    let line = fault.location().map_or(0, |at| at.line());
    let message = format!(
        "line {line} is not YAML, so Claude Code reads all of this as text, with any comment"
    );
    for span in &parsed.altered {
        cx.warn(|| {
            let mut problem = Problem::new(Code::MISREAD_BY_CLAUDE, &*message)
                .with_help(format!("mend that line: {}", fault.message()));
            if *span == parsed.altered[0]
                && let Some(fix) = fault.fix()
            {
                let fix = fix.clone().described(format!("put line {line}'s value in quotes"));
                problem = problem.with_fix(fix.guess());
            }
            problem.with_pointer(pointer_to(&parsed.root, span))
        });
    }
}

fn pointer_to(root: &Node, span: &Range<usize>) -> crate::problem::Pointer {
    let path = root.path_to(span).unwrap_or_default();
    path.iter().fold(Default::default(), |pointer, step| pointer.join(step))
}

/// Claude Code ends `description: Fixes #12` before the `#`, which starts a comment. A `#` with a
/// space after it is taken to be meant as a comment, and gets no warning.
fn cut_description(text: &str, root: &Node) -> Option<Problem> {
    let Content::Object(entries) = &root.content else { return None };
    let span = entries.get("description")?.place.span.clone();
    let rest = text[span.end..].lines().next()?.trim_end();
    let comment = rest.trim_start().strip_prefix('#')?;
    let written = &text[span.clone()];
    if written.is_empty()
        || written.starts_with(['"', '\''])
        || written.ends_with('\n')
        || !comment.starts_with(|c: char| !c.is_whitespace())
    {
        return None;
    }
    let whole = span.start..span.end + rest.len();
    let quoted = TextChange::Splice(whole.clone(), flow::quoted(&text[whole.clone()]));
    let fix = if written.contains('\n') {
        None
    } else {
        Some(Fix::new("put the value in quotes", quoted).guess())
    };
    let mark = whole.end - comment.len() - 1;
    let problem = misread(
        "this `#` starts a comment, so the description ends before it",
        text,
        mark..mark + 1,
    );
    Some(
        problem
            .with_help("put the whole description in quotes")
            .with_optional_fix(fix)
            .at("description"),
    )
}

fn warn_of_repeats(node: &Node, cx: &mut Context) {
    match &node.content {
        Content::Scalar(_) => {}
        Content::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                cx.within(index, |cx| warn_of_repeats(item, cx));
            }
        }
        Content::Object(entries) => {
            for (key, value) in entries {
                if value.repeated_key.is_some() {
                    cx.warn(|| {
                        let message =
                            format!("duplicate key {}; only this last one counts", words::key(key));
                        Problem::new(Code::DUPLICATE_KEY, message)
                            .with_help("keep one")
                            .at(key)
                            .anchored(Anchor::RepeatedKey)
                    });
                }
                cx.within(key, |cx| warn_of_repeats(value, cx));
            }
        }
    }
}
