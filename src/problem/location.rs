use std::fmt;
use std::ops::Range;

/// A place in a text. It displays as `line:column`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Location {
    start: usize,
    end: usize,
    line: usize,
    column: usize,
}

impl Location {
    #[cfg(feature = "search")]
    pub(crate) fn of(text: &str, at: usize) -> Self {
        Lines::new(text).locate(at..at)
    }

    /// One that was read back.
    pub(super) fn without_span((line, column): (usize, usize)) -> Self {
        Self { start: 0, end: 0, line, column }
    }

    pub(crate) fn has_span(&self) -> bool {
        self.end > 0
    }

    /// The line, from 1. LF, CRLF and a lone CR each end a line.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column, from 1, in characters (Unicode scalar values) rather than bytes.
    pub fn column(&self) -> usize {
        self.column
    }

    /// The bytes of the key or value: in the `&str` that was read or, for bytes and files, in
    /// [`Source::text`](crate::Source::text). It is empty in a problem that was deserialized.
    pub fn span(&self) -> Range<usize> {
        self.start..self.end
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.line, self.column)
    }
}

/// Turns byte ranges into locations, in one pass if they come in order.
pub(crate) struct Lines<'a> {
    text: &'a str,
    offset: usize,
    line: usize,
    column: usize,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        let offset = text.len() - text.trim_start_matches('\u{feff}').len();
        Self { text, offset, line: 1, column: 1 }
    }

    /// Any range will do: it is moved onto character boundaries inside the text.
    pub(crate) fn locate(&mut self, span: Range<usize>) -> Location {
        let on_boundary = |offset: &usize| self.text.is_char_boundary(*offset);
        let len = self.text.len();
        let start = (0..=span.start.min(len)).rfind(on_boundary).unwrap_or(0);
        let end = (span.end.max(start)..len).find(on_boundary).unwrap_or(len);
        if start < self.offset {
            *self = Self::new(self.text);
        }
        // The LF of a CRLF belongs to the line that the two end.
        let is_split = self.text[start..].starts_with('\n');
        let passed = self.text.get(self.offset..start).unwrap_or_default();
        let ended = if is_split { passed.strip_suffix('\r').unwrap_or(passed) } else { passed };
        if let Some(last) = ended.bytes().rposition(|byte| byte == b'\n' || byte == b'\r') {
            let count = |byte| occurrences(ended, byte);
            let returns = count(b'\r');
            let pairs = if returns == 0 { 0 } else { ended.matches("\r\n").count() };
            self.line += count(b'\n') + returns - pairs;
            self.column = 1 + passed[last + 1..].chars().count();
        } else {
            self.column += passed.chars().count();
        }
        self.offset = self.offset.max(start);
        Location { start, end, line: self.line, column: self.column }
    }
}

/// Counted in `u8`s, which the compiler can add many at a time.
fn occurrences(text: &str, wanted: u8) -> usize {
    let in_chunk = |chunk: &[u8]| chunk.iter().map(|&byte| u8::from(byte == wanted)).sum::<u8>();
    text.as_bytes().chunks(128).map(|chunk| usize::from(in_chunk(chunk))).sum()
}
