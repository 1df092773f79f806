//! As much of a JSON text's spanned document as a report needs, from one scan.
//!
//! Valid JSON builds no tree at all, and a faulty one only the nodes on the way to its problems.

use std::collections::BTreeMap;

use indexmap::IndexMap;

use super::scan::Scanner;
use crate::problem::{MAX_DEPTH, Pointer, Report};
use crate::syntax::{Content, Node, TextSpan};

/// [`Report::locate`] for a text that is known to be JSON.
pub(crate) fn locate(report: Report, text: &str) -> Report {
    if report.problems().iter().all(|problem| problem.location().is_some_and(|at| at.has_span())) {
        return report;
    }
    let mut wanted = Wanted::default();
    for problem in &report {
        let mut inside = &mut wanted;
        for segment in problem.pointer().segments().take(MAX_DEPTH + 1) {
            inside = inside.0.entry(segment.into()).or_default();
        }
    }
    wanted.outline(&mut Scanner::new(text)).locate(report, text)
}

/// A trie of the pointers' segments, so that the scan skips whatever no pointer enters.
#[derive(Default)]
struct Wanted(BTreeMap<String, Wanted>);

impl Wanted {
    /// Every value becomes an object of its wanted children, an array's by their indexes.
    fn outline(&self, scanner: &mut Scanner<'_>) -> Node {
        let mut children: IndexMap<String, Node> = IndexMap::new();
        if self.0.is_empty() {
            return Node::new(Content::Object(children), scanner.skip());
        }
        let mut index = 0usize;
        let span = scanner.walk(|scanner, key| {
            let wanted = match &key {
                Some(key) => {
                    self.0.get_key_value(&*Pointer::bounded_segment(&scanner.key(key.clone())))
                }
                None => self.0.get_key_value(index.to_string().as_str()),
            };
            index += 1;
            let Some((segment, inside)) = wanted else {
                scanner.skip();
                return;
            };
            let key = key.map(TextSpan::from);
            if let Some(first) = children.get_mut(segment) {
                first.repeated_key = first.repeated_key.take().or(key.map(Box::new));
                scanner.skip();
            } else {
                children.insert(segment.clone(), Node { key, ..inside.outline(scanner) });
            }
        });
        Node::new(Content::Object(children), span)
    }
}
