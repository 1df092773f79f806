//! Backslashes that were typed as text, and that JSON5 takes for escapes without a word.

use crate::problem::{Code, Context, Problem, Report};
use crate::syntax::{Content, Node};
use crate::value::Tree;

const HELP: &str = "write each as `\\\\`, or in a Windows path as `/`";

/// `text_of` gives the text of the file that a node's place counts.
pub(super) fn warn<'a>(root: &Node, text_of: &dyn Fn(usize) -> &'a str, cx: &mut Context) {
    let problem = || Problem::new(Code::LOST_BACKSLASH, "JSON5 does not keep a single backslash");
    if cx.wants_warnings() {
        find(root, text_of, &|cx| cx.warn(|| problem().with_help(HELP)), cx);
    }
}

/// A rewrite would leave no trace of what the author meant.
pub(super) fn losses(root: &Node, text: &str) -> Report {
    let problem = || Problem::new(Code::LOSSY, "writing the config would drop a backslash");
    let mut cx = Context::default();
    find(root, &|_| text, &|cx| cx.error(|| problem().with_help(HELP)), &mut cx);
    root.locate(cx.finish(), text)
}

fn find<'a>(
    node: &Node,
    text_of: &dyn Fn(usize) -> &'a str,
    report: &dyn Fn(&mut Context),
    cx: &mut Context,
) {
    match &node.content {
        Content::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                cx.within(index, |cx| find(item, text_of, report, cx));
            }
        }
        Content::Object(entries) => {
            for (key, value) in entries {
                cx.within(key, |cx| find(value, text_of, report, cx));
            }
        }
        Content::Scalar(Tree::String(_)) => {
            let written = text_of(node.place.file).get(node.place.span.clone());
            if written.is_some_and(loses_backslash) {
                report(cx);
            }
        }
        Content::Scalar(_) => {}
    }
}

/// `written` has its quotes.
fn loses_backslash(written: &str) -> bool {
    // In `C:\new`, even a real escape was not meant.
    if matches!(written.as_bytes(), [_, b'a'..=b'z' | b'A'..=b'Z', b':', b'\\', next, ..] if *next != b'\\')
    {
        return true;
    }
    // `\b` is a word's edge to its author, and a backspace to JSON5.
    const MEANT: &str = "\\'\"/fnrtv0xu\n\r\u{2028}\u{2029}";
    let mut characters = written.chars();
    while characters.any(|c| c == '\\') {
        if characters.next().is_some_and(|escaped| !MEANT.contains(escaped)) {
            return true;
        }
    }
    false
}
