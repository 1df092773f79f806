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
    /// The line, from 1. LF, CRLF and a lone CR each end a line.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column, from 1, in characters (Unicode scalar values) rather than bytes.
    pub fn column(&self) -> usize {
        self.column
    }

    /// The bytes of the key or value: in the `&str` that was read or, for bytes and files, in
    /// [`Source::text`](crate::Source::text).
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
        let offset = text.len() - text.strip_prefix('\u{feff}').unwrap_or(text).len();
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
        let bytes = self.text.as_bytes();
        while self.offset < start {
            match bytes[self.offset] {
                b'\r' if bytes.get(self.offset + 1) == Some(&b'\n') => self.column += 1,
                b'\r' | b'\n' => (self.line, self.column) = (self.line + 1, 1),
                0x80..=0xbf => {}
                _ => self.column += 1,
            }
            self.offset += 1;
        }
        Location { start, end, line: self.line, column: self.column }
    }
}
