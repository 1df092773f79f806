//! Finding where values stand in JSON text that serde_json has already judged.
//!
//! serde gives no positions, so this walks the text again. It checks nothing: on text that is
//! not JSON it gives arbitrary spans, but it always ends and never panics.

use std::borrow::Cow;
use std::ops::Range;

pub(crate) struct Scanner<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Scanner<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { text, at: crate::syntax::start_of(text) }
    }

    /// Moves to the next token, and gives its first byte.
    pub(crate) fn peek(&mut self) -> Option<u8> {
        self.seek(|byte| !byte.is_ascii_whitespace());
        self.byte()
    }

    /// Passes over one value and gives its span. For each child, `visit` gets the span of its
    /// key (none in an array) and must pass over the child.
    pub(crate) fn walk(
        &mut self,
        mut visit: impl FnMut(&mut Self, Option<Range<usize>>),
    ) -> Range<usize> {
        let Some(opening @ (b'{' | b'[')) = self.peek() else { return self.skip() };
        let start = self.at;
        self.at += 1;
        while !matches!(self.peek(), None | Some(b'}' | b']')) {
            let key = if opening == b'{' { Some(self.skip()) } else { None };
            self.eat(b':');
            visit(self, key);
            self.eat(b',');
        }
        self.at = (self.at + 1).min(self.text.len());
        start..self.at
    }

    /// Passes over one value, however deep, and gives its span.
    pub(crate) fn skip(&mut self) -> Range<usize> {
        self.peek();
        let start = self.at;
        let mut depth = 0usize;
        while let Some(byte) = self.byte() {
            self.at += 1;
            match byte {
                b'"' => self.finish_string(),
                b'{' | b'[' => depth += 1,
                b'}' | b']' => depth = depth.saturating_sub(1),
                _ if depth == 0 => self.finish_word(),
                _ => {}
            }
            if depth == 0 {
                break;
            }
            // Setting bit 5 turns each square bracket into the curly one.
            self.seek(|byte| matches!(byte | 0x20, b'{' | b'}') || byte == b'"');
        }
        start..self.at
    }

    /// The key at `span`, unescaped.
    pub(crate) fn key(&self, span: Range<usize>) -> Cow<'a, str> {
        let quoted = self.text.get(span).unwrap_or_default();
        if quoted.contains('\\') {
            return Cow::Owned(serde_json::from_str(quoted).unwrap_or_default());
        }
        Cow::Borrowed(quoted.trim_matches('"'))
    }

    fn byte(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    fn eat(&mut self, byte: u8) {
        if self.peek() == Some(byte) {
            self.at += 1;
        }
    }

    /// Moves to the next byte that is `wanted`, or to the end.
    #[inline]
    fn seek(&mut self, wanted: impl Fn(u8) -> bool) {
        let rest = &self.text.as_bytes()[self.at..];
        self.at += rest.iter().position(|&byte| wanted(byte)).unwrap_or(rest.len());
    }

    fn finish_string(&mut self) {
        loop {
            self.seek(|byte| byte == b'"' || byte == b'\\');
            let is_escape = self.byte() == Some(b'\\');
            self.at = (self.at + 1 + usize::from(is_escape)).min(self.text.len());
            if !is_escape {
                break;
            }
        }
    }

    fn finish_word(&mut self) {
        self.seek(|byte| byte.is_ascii_whitespace() || b",]}".contains(&byte));
    }
}
