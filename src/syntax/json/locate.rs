//! Lines and columns for all of a report's pointers, from one scan of the text.

use std::collections::BTreeMap;
use std::ops::Range;

use super::scan::Scanner;
use crate::problem::{Anchor, MAX_DEPTH, Pointer, Problem, Report};

impl Report {
    /// Gives each problem its line and column in the JSON text that the document was read from.
    ///
    /// A pointer to something that the text lacks gets the place of its nearest ancestor.
    pub fn locate(self, json: &str) -> Self {
        if self.problems().iter().all(|problem| problem.location().is_some()) {
            return self;
        }
        let mut places = Places::default();
        for problem in &self {
            let segments = problem.pointer().segments().take(MAX_DEPTH + 1);
            segments.fold(&mut places, |place, key| place.inner.entry(key.into()).or_default());
        }
        places.scan(&mut Scanner::new(json));
        let spans: Vec<_> = self.problems().iter().map(|problem| places.span(problem)).collect();
        self.with_spans(json, spans)
    }
}

/// A trie of the pointers' segments, so that the scan skips whatever no pointer enters.
#[derive(Default)]
struct Places {
    inner: BTreeMap<String, Places>,
    key: Option<Range<usize>>,
    repeated_key: Option<Range<usize>>,
    value: Option<Range<usize>>,
}

impl Places {
    fn scan(&mut self, scanner: &mut Scanner<'_>) {
        if self.inner.is_empty() {
            self.value.get_or_insert(scanner.skip());
            return;
        }
        let mut indexes: Vec<usize> =
            self.inner.keys().filter_map(|key| key.parse().ok()).collect();
        indexes.sort_unstable();
        let mut count = 0;
        let span = scanner.walk(|scanner, key| {
            let place = match &key {
                Some(key) => {
                    self.inner.get_mut(&*Pointer::bounded_segment(&scanner.key(key.clone())))
                }
                None if indexes.binary_search(&count).is_ok() => {
                    self.inner.get_mut(&count.to_string())
                }
                None => None,
            };
            count += 1;
            match place {
                Some(place) if place.value.is_none() => {
                    place.key = key;
                    return place.scan(scanner);
                }
                Some(place) => place.repeated_key = place.repeated_key.take().or(key),
                None => {}
            }
            scanner.skip();
        });
        self.value = Some(span);
    }

    fn span(&self, problem: &Problem) -> Option<Range<usize>> {
        let mut place = self;
        for segment in problem.pointer().segments() {
            match place.inner.get(&*segment).filter(|inner| inner.value.is_some()) {
                Some(inner) => place = inner,
                None => return place.value.clone(),
            }
        }
        let key = match problem.anchor() {
            Anchor::Value => None,
            Anchor::Key => place.key.as_ref(),
            Anchor::RepeatedKey => place.repeated_key.as_ref().or(place.key.as_ref()),
        };
        key.or(place.value.as_ref()).cloned()
    }
}
