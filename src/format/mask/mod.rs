//! Finding the secrets in a document's text, for snippets, a fix's diff and SARIF.

mod unparsed;

use std::collections::HashSet;
use std::ops::Range;

pub(crate) use unparsed::secrets_in_lines;

use super::Format;
use crate::access::Secrecy;
use crate::fs::{FileEdit, Source};
use crate::secret::{self, MASK, Spans};

use crate::syntax::{Content, Node};
use crate::value::Tree;

/// Each secret of a string with escapes is sought in all of it. With more, the whole is masked.
const MAX_SOUGHT: usize = 16;

impl Format {
    pub(crate) fn secrecy(self) -> Secrecy {
        Secrecy::of(self.adapter().classes())
    }

    /// That of a text, which may be any of the format's documents.
    pub(crate) fn secrecy_of(self, text: &str) -> Secrecy {
        Secrecy::of(self.adapter().classes_of(text))
    }

    /// The secrets of a text, unless it is broken JSON or YAML: see [`secrets_in_lines`] for that.
    pub(crate) fn secrets_of_parsed(self, text: &str) -> Option<Spans> {
        let root = self.adapter().grammar(text).and_then(|grammar| grammar.parse(text).ok());
        let mut finder = Finder { text, done: 0, found: Spans::new() };
        if let Some(root) = &root {
            finder.value(root, self.secrecy_of(text));
        }
        let Some(prose_start) = self.adapter().prose_start(text) else {
            // A format without prose has nothing more to go by if its text does not parse.
            root?;
            finder.gap(text.len());
            return Some(secret::merged(finder.found));
        };
        let body = prose_start.max(finder.done);
        if root.is_some() {
            finder.gap(body);
        } else {
            finder.found.extend(unparsed::secrets_in_frontmatter(
                text,
                0..body,
                self.secrecy_of(text),
            ));
        }
        finder.found.extend(unparsed::secrets_in_body(text, body..text.len()));
        Some(secret::merged(finder.found))
    }

    /// The secrets of any text.
    pub(crate) fn secrets_of(self, text: &str) -> Spans {
        self.secrets_of_parsed(text).unwrap_or_else(|| secrets_in_lines(text, 0..text.len()))
    }
}

impl FileEdit {
    /// The texts before and after, for a person to read: with `…` for each secret, and with the same
    /// lines.
    pub fn masked(&self) -> [String; 2] {
        let [old, new] = [self.before(), self.after()].map(|it| it.map_or("", Source::text));
        let format = Format::guess(self.path(), if new.is_empty() { old } else { new });
        let in_new = format.secrets_of(new);
        let shown = masked(new, &in_new);
        // Broken syntax or a misspelt key makes harmless values of the old text count as secrets. So
        // such a value is shown after all if the new text shows each of its words, and masks none.
        let open: HashSet<_> = words(&shown).collect();
        let hidden: HashSet<_> = in_new.into_iter().flat_map(|span| words(&new[span])).collect();
        let is_harmless = |word| open.contains(word) && !hidden.contains(word);
        let mut in_old = format.secrets_of(old);
        in_old.retain(|span| {
            let mut words = words(&old[span.clone()]).peekable();
            words.peek().is_none() || !words.all(is_harmless)
        });
        [masked(old, &in_old), shown]
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// A secret of several lines gets a mask on each.
fn masked(text: &str, secrets: &[Range<usize>]) -> String {
    let mut by_line = Spans::new();
    for secret in secrets {
        let mut start = secret.start;
        for line in text[secret.clone()].split_inclusive(['\n', '\r']) {
            let indent = line.len() - line.trim_start().len();
            by_line.push(start + indent..start + indent + line.trim().len());
            start += line.len();
        }
    }
    secret::replace(text, &secret::merged(by_line), MASK).into_owned()
}

/// Where a secret of `value` is in the way that value is `written`, if that is beyond doubt.
fn place_in(written: &str, value: &str, secret: &Range<usize>) -> Option<Range<usize>> {
    let starts = |text: &str| -> Vec<usize> {
        text.match_indices(&value[secret.clone()]).map(|(start, _)| start).collect()
    };
    let (in_value, in_written) = (starts(value), starts(written));
    if in_value.len() != in_written.len() {
        return None;
    }
    let start = in_written[in_value.binary_search(&secret.start).ok()?];
    Some(start..start + secret.len())
}

/// Goes through a text in its order.
struct Finder<'a> {
    text: &'a str,
    done: usize,
    found: Spans,
}

impl Finder<'_> {
    fn value(&mut self, node: &Node, secrecy: Secrecy) {
        match &node.content {
            Content::Scalar(value) => {
                self.scalar(node.place.span.clone(), value, secrecy);
            }
            Content::Array(items) => {
                let mut previous = None;
                for item in items {
                    let text = match &item.content {
                        Content::Scalar(value) => value.as_str(),
                        _ => None,
                    };
                    self.value(item, secrecy.holding(false).item(previous, text));
                    previous = text;
                }
            }
            Content::Object(entries) => {
                // A repeated key of JSON has a made-up name, so its entry is left to the gap.
                for (key, value) in entries.iter().filter(|(key, _)| !key.starts_with('\0')) {
                    if let Some(place) = &value.key {
                        self.token(place.span.clone(), key, &secret::in_key(key));
                    }
                    self.value(value, secrecy.holding(true).at(key));
                }
            }
        }
    }

    fn scalar(&mut self, span: Range<usize>, value: &Tree, secrecy: Secrecy) {
        let text = value.scalar_text().unwrap_or_default();
        let is_plain = matches!(value, Tree::Bool(_) | Tree::Null)
            || secrecy.embedded(value).is_some_and(|inside| !secrecy.is_within(&inside));
        let secrets = if is_plain { Spans::new() } else { secrecy.in_text(&text) };
        self.token(span, &text, &secrets);
    }

    /// A key or a scalar that is written at `span`, and reads as `value`.
    fn token(&mut self, span: Range<usize>, value: &str, secrets: &[Range<usize>]) {
        self.gap(span.start);
        self.done = self.done.max(span.end);
        if secrets.is_empty() {
            return;
        }
        let written = &self.text[span.clone()];
        if let Some(at) = written.find(value) {
            let start = span.start + at;
            self.found.extend(secrets.iter().map(|it| start + it.start..start + it.end));
            return;
        }
        // With escapes or folded lines, the bytes of the value are not those of the text.
        let places = secrets.iter().map(|secret| place_in(written, value, secret));
        if secrets.len() <= MAX_SOUGHT
            && let Some(places) = places.collect::<Option<Spans>>()
        {
            self.found
                .extend(places.into_iter().map(|it| span.start + it.start..span.start + it.end));
            return;
        }
        let quote = usize::from(written.starts_with(['"', '\'']) && written.ends_with(['"', '\'']));
        self.found.push(span.start + quote..span.end - quote);
    }

    /// Between keys and values lie comments, and the entries that a repeated key has replaced.
    fn gap(&mut self, end: usize) {
        if end > self.done {
            self.found.extend(secrets_in_lines(self.text, self.done..end));
            self.done = end;
        }
    }
}
