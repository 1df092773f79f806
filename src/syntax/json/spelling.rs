//! Giving the strings and numbers of a text that we laid out the spelling that their author gave.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use serde_json::Value;

use super::scan::Scanner;
use crate::problem::MAX_DEPTH;

/// `ours`, with each literal as `original` has it at the same place, if it means the same there.
/// So `1.50` keeps its digits, and `"\u00a0"` its escape. Both texts are JSON.
pub(crate) fn respell(ours: &str, original: &str) -> String {
    let mut places = PlaceNumbers::default();
    let mut written = HashMap::new();
    places.visit(&mut Scanner::new(original), ROOT, 0, &mut |literal, span| {
        let text = original.get(span).unwrap_or_default();
        if has_other_spellings(text) {
            written.insert(literal, text);
        }
    });
    let (mut text, mut copied) = (String::with_capacity(ours.len()), 0);
    places.visit(&mut Scanner::new(ours), ROOT, 0, &mut |literal, span| {
        if let Some(theirs) = written.get(&literal).filter(|it| is_same(it, &ours[span.clone()])) {
            text.extend([&ours[copied..span.start], theirs]);
            copied = span.end;
        }
    });
    text + &ours[copied..]
}

/// A plain string or integer is what we write too.
fn has_other_spellings(literal: &str) -> bool {
    match literal.as_bytes() {
        [b'"', rest @ ..] => rest.contains(&b'\\'),
        [b'-', b'0', ..] => true,
        [b'-' | b'0'..=b'9', ..] => literal.contains(['.', 'e', 'E']),
        _ => false,
    }
}

fn is_same(one: &str, other: &str) -> bool {
    match (one.parse(), other.parse()) {
        (Ok(Value::Number(one)), Ok(Value::Number(other))) => one.as_f64() == other.as_f64(),
        (Ok(one), Ok(other)) => one == other,
        _ => false,
    }
}

/// The number of a place.
type PlaceNumber = usize;
const ROOT: PlaceNumber = 0;

#[derive(PartialEq, Eq, Hash)]
enum Literal {
    Key(PlaceNumber),
    Value(PlaceNumber),
}

#[derive(PartialEq, Eq, Hash)]
enum KeyOrIndex<'a> {
    Key(Cow<'a, str>),
    Index(usize),
}

/// Numbers the places of a document, alike in whatever order a text has them.
#[derive(Default)]
struct PlaceNumbers<'a>(HashMap<(PlaceNumber, KeyOrIndex<'a>), PlaceNumber>);

impl<'a> PlaceNumbers<'a> {
    fn visit(
        &mut self,
        scanner: &mut Scanner<'a>,
        place: PlaceNumber,
        depth: usize,
        found: &mut dyn FnMut(Literal, Range<usize>),
    ) {
        if depth > MAX_DEPTH || !matches!(scanner.peek(), Some(b'[' | b'{')) {
            return found(Literal::Value(place), scanner.skip());
        }
        let mut index = 0;
        scanner.walk(|scanner, key| {
            let step = key
                .clone()
                .map_or(KeyOrIndex::Index(index), |key| KeyOrIndex::Key(scanner.key(key)));
            let next = self.0.len() + 1;
            let child = *self.0.entry((place, step)).or_insert(next);
            if let Some(key) = key {
                found(Literal::Key(child), key);
            }
            self.visit(scanner, child, depth + 1, found);
            index += 1;
        });
    }
}
