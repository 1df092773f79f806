//! Joining the pieces of an edited value.

use super::container::{Child, Container, Piece, State};
use super::is_break;
use super::style::{Style, indent_in};
use crate::syntax::Node;
use crate::syntax::slips::{TokenKind, Tokens};

/// The whole text, with `piece` in the place of `root`.
pub(super) fn document(piece: &Piece<'_>, root: &Node, style: &Style<'_>) -> String {
    let (mut writer, span) = (Writer::new(style), &root.place.span);
    writer.push(&style.text[..span.start]);
    writer.piece(piece);
    writer.out + &style.text[span.end..]
}

struct Writer<'a> {
    style: &'a Style<'a>,
    out: String,
    /// Whether the text so far ends in a `//` comment, which would swallow what comes next.
    is_in_comment: bool,
}

impl<'a> Writer<'a> {
    fn new(style: &'a Style<'a>) -> Self {
        Self { style, out: String::new(), is_in_comment: false }
    }

    fn push(&mut self, text: &str) {
        if !text.is_empty()
            && std::mem::take(&mut self.is_in_comment)
            && !text.starts_with(is_break)
        {
            self.out += self.style.newline;
        }
        self.out += text;
    }

    /// For whitespace and comments.
    fn gap(&mut self, text: &str) {
        self.push(text);
        if let Some(last) = Tokens::new(text).last() {
            self.is_in_comment = text[last.span].starts_with("//");
        }
    }

    fn piece(&mut self, piece: &Piece<'_>) {
        match piece {
            Piece::Written(node) => self.push(&self.style.text[node.place.span.clone()]),
            Piece::New(text) => self.push(text),
            Piece::Open(container) => self.container(container),
        }
    }

    fn container(&mut self, container: &Container<'_>) {
        let [opening, closing] = if container.is_object { ["{", "}"] } else { ["[", "]"] };
        self.push(opening);
        let shown =
            |child: &&Child<'_>| child.state != State::Removed || !comments(child).is_empty();
        let children: Vec<_> = container.children.iter().filter(shown).collect();
        if let (Some(inside), []) = (container.as_empty, &children[..]) {
            self.gap(inside);
            return self.push(closing);
        }
        self.gap(container.head);
        let last = children.iter().rposition(|child| child.state == State::Live);
        for (index, child) in children.iter().enumerate() {
            let space = match index {
                0 => &container.first_space,
                _ => child.space.unwrap_or(&container.usual_space),
            };
            self.push(space);
            let has_comma = container.has_last_comma || last.is_some_and(|last| index < last);
            self.reindented(child, has_comma, indent_in(space));
        }
        if !children.is_empty() || has_comment(container.head) || has_comment(&container.tail) {
            self.gap(&container.tail);
        }
        self.push(closing);
    }

    /// Writes a child. If a fix has moved it, its lines get the indentation of its new place.
    fn reindented(&mut self, child: &Child<'_>, has_comma: bool, indent: Option<&str>) {
        let (Some(old), Some(new)) = (child.old_indent.as_deref(), indent) else {
            return self.child(child, has_comma, indent);
        };
        let mut apart = Self::new(self.style);
        apart.child(child, has_comma, Some(old));
        // A string that goes on in the next line holds that line's indentation.
        if !apart.out.contains("\\\n") && !apart.out.contains("\\\r") {
            let newline = self.style.newline;
            apart.out = apart.out.replace(&format!("{newline}{old}"), &format!("{newline}{new}"));
        }
        self.push(&apart.out);
        self.is_in_comment = apart.is_in_comment;
    }

    fn child(&mut self, child: &Child<'_>, has_comma: bool, indent: Option<&str>) {
        match child.state {
            State::Removed => {
                let between =
                    indent.map_or(" ".to_owned(), |it| format!("{}{it}", self.style.newline));
                for (index, comment) in comments(child).into_iter().enumerate() {
                    self.push(if index == 0 { "" } else { &between });
                    self.gap(comment);
                }
                return;
            }
            State::Commented => {
                self.gap(child.lead);
                let mut apart = Self::new(self.style);
                apart.entry(child, has_comma);
                self.comment(&apart.out, indent);
            }
            State::Live => {
                self.gap(child.lead);
                self.entry(child, has_comma);
            }
        }
        self.gap(child.trail);
    }

    fn entry(&mut self, child: &Child<'_>, has_comma: bool) {
        self.push(&child.key);
        self.push(child.colon);
        self.piece(&child.value);
        if has_comma || has_comment(child.before_comma) {
            self.gap(child.before_comma);
        }
        self.push(if has_comma { "," } else { "" });
    }

    fn comment(&mut self, text: &str, indent: Option<&str>) {
        if indent.is_none() && !text.contains("*/") {
            return self.push(&format!("/* {text} */"));
        }
        // JSON5 ends a line at these too.
        let text = text.replace('\u{2028}', "\\u2028").replace('\u{2029}', "\\u2029");
        let indent = indent.unwrap_or_default();
        for (index, line) in text.replace("\r\n", "\n").split(is_break).enumerate() {
            if index > 0 {
                self.push(&format!("{}{indent}", self.style.newline));
            }
            self.push(&format!("// {}", line.strip_prefix(indent).unwrap_or(line)));
            self.is_in_comment = true;
        }
    }
}

/// Those of a child that are outside its value, and those that are left in one that was emptied.
fn comments<'a>(child: &'a Child<'_>) -> Vec<&'a str> {
    let of = |gap: &'a str| {
        Tokens::new(gap)
            .filter(|token| token.kind == TokenKind::Comment)
            .map(|token| &gap[token.span])
    };
    let mut all: Vec<_> = of(child.lead).chain(of(child.colon)).collect();
    if let Piece::Open(inside) = &child.value {
        all.extend(
            of(inside.head)
                .chain(inside.children.iter().flat_map(comments))
                .chain(of(&inside.tail)),
        );
    }
    all.extend(of(child.before_comma).chain(of(child.trail)));
    all
}

fn has_comment(gap: &str) -> bool {
    gap.contains('/')
}
