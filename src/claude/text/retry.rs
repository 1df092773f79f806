//! What Claude Code does with frontmatter that is not YAML. It tries again, with spaces for the tabs
//! that indent, and with quotes around every top-level value that has a special character. That
//! saves a colon in a description, and also makes a comment part of its line's value.

use std::ops::Range;

use super::dialect;
use crate::problem::{Code, Problem};
use crate::syntax::edit::yaml::flow;
use crate::syntax::yaml::slips;
use crate::syntax::{Content, Node};
use crate::value::Tree;

const SPECIAL: [char; 13] = ['{', '}', '[', ']', '*', '&', '#', '!', '|', '>', '%', '@', '`'];

pub(super) struct Parsed {
    pub(super) root: Node,
    /// Why it was read again, if it was.
    pub(super) fault: Option<Problem>,
    /// The values that are YAML by themselves, and were read as other text.
    pub(super) altered: Vec<Range<usize>>,
}

pub(crate) fn parse(text: &str, part: Range<usize>) -> Result<Node, Problem> {
    read(text, part).map(|parsed| parsed.root)
}

pub(super) fn read(text: &str, part: Range<usize>) -> Result<Parsed, Problem> {
    let fault = match dialect::parse(text, part.clone()) {
        Ok(root) => return Ok(Parsed { root, fault: None, altered: Vec::new() }),
        Err(fault) if fault.code() != Code::SYNTAX => return Err(fault),
        Err(fault) => slips::with_fix(fault, text),
    };
    // A line that ends in CRLF is quoted only as a last resort, and only if all are plainly text.
    for quotes_crlf in [false, true] {
        let copy = RetriedText::of(text, part.clone(), quotes_crlf);
        if quotes_crlf && (copy.is_doubtful || !copy.altered.is_empty()) {
            break;
        }
        match dialect::parse(&copy.text, 0..copy.text.len()) {
            Ok(mut root) => {
                copy.place_in_original(&mut root);
                return Ok(Parsed { root, fault: Some(fault), altered: copy.altered });
            }
            Err(limit) if limit.code() != Code::SYNTAX => {
                let span = limit.location().map_or(0..0, |at| at.span());
                return Err(limit.located(text, copy.original_span(span)));
            }
            Err(_) => {}
        }
    }
    Err(fault)
}

/// The frontmatter as it is read the second time.
#[derive(Default)]
struct RetriedText {
    text: String,
    /// The start of each piece here, and its bytes in the original.
    pieces: Vec<(usize, Range<usize>)>,
    altered: Vec<Range<usize>>,
    /// Whether a value that was quoted may have been meant as more than text.
    is_doubtful: bool,
}

impl RetriedText {
    fn of(text: &str, part: Range<usize>, quotes_crlf: bool) -> Self {
        let (mut copy, mut start) = (Self::default(), part.start);
        for line in text[part].split_inclusive('\n') {
            let tabs = line.len() - line.trim_start_matches('\t').len();
            copy.push(&"  ".repeat(tabs), start..start + tabs);
            let (mut rest, end) = (start + tabs, start + line.len());
            let content = line.strip_suffix('\n').unwrap_or(line);
            let content =
                if quotes_crlf { content.strip_suffix('\r').unwrap_or(content) } else { content };
            if let Some(value) = top_level_value(content).filter(|value| needs_quotes(value)) {
                let span = start + content.len() - value.len()..start + content.len();
                copy.push(&text[rest..span.start], rest..span.start);
                copy.push(&flow::quoted(value), span.clone());
                if parse_alone(value).is_some_and(|tree| tree.as_str() != Some(value.trim_end())) {
                    copy.altered.push(span.clone());
                }
                copy.is_doubtful |= may_be_more_than_text(value);
                rest = span.end;
            }
            copy.push(&text[rest..end], rest..end);
            start = end;
        }
        copy
    }

    fn push(&mut self, piece: &str, original: Range<usize>) {
        if !piece.is_empty() {
            self.pieces.push((self.text.len(), original));
            self.text += piece;
        }
    }

    fn original_span(&self, span: Range<usize>) -> Range<usize> {
        self.original_offset(span.start)..self.original_offset(span.end)
    }

    fn original_offset(&self, offset: usize) -> usize {
        let next = self.pieces.partition_point(|(start, _)| *start <= offset);
        if next == 0 {
            return 0;
        }
        let (start, original) = &self.pieces[next - 1];
        let end = self.pieces.get(next).map_or(self.text.len(), |(start, _)| *start);
        let inside = offset - start;
        if end - start == original.len() {
            return (original.start + inside).min(original.end);
        }
        // Quotes or spaces have changed this piece's length, so only its ends can be traced back.
        if inside == 0 { original.start } else { original.end }
    }

    fn place_in_original(&self, node: &mut Node) {
        let places = [Some(&mut node.place), node.key.as_mut(), node.repeated_key.as_deref_mut()];
        for place in places.into_iter().flatten() {
            place.span = self.original_span(place.span.clone());
        }
        for child in node.children_mut() {
            self.place_in_original(child);
        }
    }
}

fn top_level_value(line: &str) -> Option<&str> {
    let (key, rest) = line.split_once(':')?;
    let is_key =
        !key.is_empty() && key.chars().all(|c| c.is_ascii_alphabetic() || "_-".contains(c));
    let value = rest.trim_start_matches([' ', '\t']);
    let is_one_line = !value.contains(['\r', '\u{2028}', '\u{2029}']);
    if is_key && value.len() < rest.len() && is_one_line { Some(value) } else { None }
}

fn needs_quotes(value: &str) -> bool {
    let is_whole = match value.chars().next() {
        Some(quote @ ('"' | '\'')) => value.ends_with(quote) || parse_alone(value).is_some(),
        Some('[') => matches!(parse_alone(value), Some(Tree::Array(_))),
        _ => false,
    };
    !is_whole && (value.contains(SPECIAL) || value.contains(": "))
}

fn may_be_more_than_text(value: &str) -> bool {
    let is_alias =
        value.strip_prefix('*').is_some_and(|rest| !rest.is_empty() && !rest.contains('*'));
    let is_list = value.starts_with('[') && !value.starts_with("[*");
    is_alias
        || is_list
        || value.starts_with(['&', '!', '|', '>', '"', '\''])
        || value.contains(" #")
        || value.contains("\t#")
}

/// What a value would be, were its line the only one.
fn parse_alone(value: &str) -> Option<Tree> {
    let line = format!("k: {value}");
    let Content::Object(entries) = dialect::parse(&line, 0..line.len()).ok()?.content else {
        return None;
    };
    Some(entries.get("k")?.to_tree())
}
