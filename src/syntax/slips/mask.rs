//! A text without the values that may be secrets, even if it cannot be parsed.

use super::tokens::{Kind, Tokens};
use crate::problem::typed_value::{self, TypedValue, is_sensitive};

/// Masks each string or word under a key that suggests a secret, in a comment too.
pub(crate) fn masked(text: &str) -> String {
    let (mut out, mut code, mut comments) = (String::new(), Masker::default(), Masker::default());
    let mut rest = text;
    while let Some(token) = Tokens::new(rest).next() {
        let (written, after) = rest.split_at(token.span.end);
        if token.kind == Kind::Comment && !code.is_hidden {
            // Lines that were commented out together are one value.
            let (mark, inside) = written.split_at(if written.starts_with('#') { 1 } else { 2 });
            out += mark;
            comments.is_in_secret = code.is_in_brackets();
            comments.indent.start_comment(&code.indent, mark);
            for token in Tokens::new(inside) {
                comments.add(
                    token.kind,
                    &inside[token.span.clone()],
                    &inside[token.span.end..],
                    &mut out,
                );
            }
            comments.is_hidden = false;
        } else {
            code.add(token.kind, written, after, &mut out);
        }
        rest = after;
    }
    out
}

#[derive(Default)]
struct Masker {
    /// For each open bracket, whether what is inside may be a secret.
    open: Vec<bool>,
    /// Whether the value that comes next may be one.
    is_hidden: bool,
    /// Whether the colon of that value's key was the last token.
    is_awaited: bool,
    /// For a comment, whether it stands inside such a value.
    is_in_secret: bool,
    indent: Indent,
}

/// In YAML, what belongs to a key is told by how far it is indented.
#[derive(Default)]
struct Indent {
    column: usize,
    is_line_start: bool,
    /// The column of the outermost key whose value may be a secret, and may go on.
    secret_key: Option<usize>,
    is_in_value: bool,
}

impl Indent {
    fn start_comment(&mut self, code: &Self, mark: &str) {
        (self.column, self.is_line_start) = (code.column + mark.len(), true);
        if mark == "#" {
            self.secret_key = [self.secret_key, code.secret_key].into_iter().flatten().min();
        }
    }

    /// Gives the column at which the token starts.
    fn pass(&mut self, kind: Kind, text: &str) -> usize {
        let column = self.column;
        if self.is_line_start && !matches!(kind, Kind::Space | Kind::Comment) {
            // The items of a list may stand right below its key.
            let depth = column + usize::from(text == "-");
            self.secret_key = self.secret_key.filter(|key| depth > *key);
            (self.is_line_start, self.is_in_value) = (false, self.secret_key.is_some());
        }
        match text.rfind('\n') {
            Some(end) => (self.column, self.is_line_start) = (text.len() - end - 1, true),
            None => self.column += text.trim_start_matches('\u{feff}').len(),
        }
        column
    }
}

impl Masker {
    fn is_in_brackets(&self) -> bool {
        self.open.last() == Some(&true)
    }

    fn hides(&self) -> bool {
        self.is_hidden || self.is_in_secret || self.is_in_brackets() || self.indent.is_in_value
    }

    fn add(&mut self, kind: Kind, text: &str, after: &str, out: &mut String) {
        let column = self.indent.pass(kind, text);
        let is_key = if self.indent.is_in_value && self.open.is_empty() && kind == Kind::Word {
            // Without the space, this is the start of a value such as `user:password`.
            after.strip_prefix(':').is_some_and(|rest| rest.starts_with(char::is_whitespace))
        } else {
            after.trim_start_matches([' ', '\t']).starts_with([':', '：', '='])
        };
        match kind {
            Kind::Space if text.contains('\n') && !self.is_awaited => self.is_hidden = false,
            Kind::Space | Kind::Mark(':') => {}
            Kind::Mark(mark) => {
                if matches!(mark, '{' | '[') {
                    self.open.push(self.hides());
                } else if mark != ',' {
                    self.open.pop();
                }
                self.is_hidden = false;
            }
            _ if is_key && !self.is_hidden => {
                // Tokens in the plural are counted.
                self.is_hidden = is_sensitive(&text.replace("Tokens", ""));
                if self.is_hidden {
                    self.indent.secret_key.get_or_insert(column);
                    self.indent.is_in_value |= self.open.is_empty();
                }
                return out.push_str(&typed_value::masked(text));
            }
            _ if matches!(text, "true" | "false" | "null" | "*" | "/" | "-")
                || is_short_number(text) => {}
            _ if self.hides() || kind == Kind::Comment => {
                self.is_awaited = false;
                return out.push_str(if kind == Kind::String { "\"…\"" } else { "…" });
            }
            _ if TypedValue::of(text).is_some_and(|typed| typed.is_secret()) => {
                (self.is_awaited, self.is_hidden) = (false, false);
                return out.push_str(&typed_value::masked(text));
            }
            _ => {}
        }
        if kind != Kind::Space {
            self.is_awaited = kind == Kind::Mark(':');
        }
        out.push_str(text);
    }
}

fn is_short_number(text: &str) -> bool {
    text.len() <= 3 && text.parse::<f64>().is_ok()
}
