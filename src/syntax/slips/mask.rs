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
            comments.is_in_secret = code.hides();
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
}

impl Masker {
    fn hides(&self) -> bool {
        self.is_hidden || self.is_in_secret || self.open.last() == Some(&true)
    }

    fn add(&mut self, kind: Kind, text: &str, after: &str, out: &mut String) {
        let is_key =
            !self.is_hidden && after.trim_start_matches([' ', '\t']).starts_with([':', '：', '=']);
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
            _ if is_key => {
                // Tokens in the plural are counted.
                self.is_hidden = is_sensitive(&text.replace("Tokens", ""));
                return out.push_str(&typed_value::masked(text));
            }
            _ if matches!(text, "true" | "false" | "null" | "*" | "/") || is_short_number(text) => {
            }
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
