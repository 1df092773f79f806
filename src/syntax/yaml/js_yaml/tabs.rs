//! The tabs that js-yaml takes for indentation, and the parser for mere spacing.

use std::ops::Range;

use serde_saphyr::granit_parser::{Event, ScalarStyle};

use super::nesting::{Nesting, has_bracket, is_collection, unindented_column};
use crate::problem::Problem;
use crate::syntax::yaml::explain;

const BLANKS: [char; 2] = [' ', '\t'];
const BREAKS: [char; 2] = ['\n', '\r'];

#[derive(Default)]
pub(super) struct Tabs {
    /// Where the last event with any text ended.
    last_end: usize,
    follows_plain: bool,
    /// Set on a line where a `[` or `{` follows a key or a dash, as no tab may part its tokens.
    opening_line: Option<OpeningLine>,
}

struct OpeningLine {
    has_tab: bool,
}

impl Tabs {
    /// `nesting` has not yet followed the event.
    pub(super) fn follow(
        &mut self,
        event: &Event<'_>,
        file: &str,
        span: &Range<usize>,
        nesting: &Nesting,
    ) -> Result<(), Problem> {
        let gap = file.get(self.last_end..span.start).unwrap_or_default();
        let text = file.get(span.clone()).unwrap_or_default();
        let mut is_refused = if nesting.is_in_flow() {
            !text.is_empty() && self.parts_tokens(gap)
        } else if is_collection(event) && has_bracket(text) {
            self.opening_line = if nesting.is_at_root() { None } else { opening_line(gap) };
            false
        } else {
            is_indented_by_tab(event, file, span.start)
        };
        // The parser counts such a tab as indentation, below a list that has none of its own.
        if !text.is_empty()
            && let Some(column) = nesting.unindented_column()
        {
            let since_last = file.get(self.last_end..span.end).unwrap_or_default();
            let is_comment = |line: &&str| line.trim_start_matches(BLANKS).starts_with('#');
            let outside = since_last.split(BREAKS).skip(1).filter(|line| !is_comment(line));
            let in_scalar = text.split(BREAKS).skip(1);
            is_refused |= outside.chain(in_scalar).any(|line| has_tab_by(column, line));
        }
        if text.contains(BREAKS) {
            self.opening_line = None;
        }
        if !text.is_empty() {
            self.last_end = span.end;
            self.follows_plain = matches!(event.scalar(), Some((_, ScalarStyle::Plain { .. })));
        }
        if is_refused { Err(explain::misplaced_tab()) } else { Ok(()) }
    }

    /// Whether the opening line has a tab before a token of this gap, or the one after it.
    fn parts_tokens(&mut self, gap: &str) -> bool {
        let Some(OpeningLine { has_tab }) = self.opening_line else { return false };
        // Blanks after a plain scalar are read with it.
        let mut gap = if self.follows_plain { gap.trim_start_matches(BLANKS) } else { gap };
        if let Some(end) = gap.find(['#', '\n', '\r']) {
            self.opening_line = None;
            gap = gap[..end].trim_end_matches(BLANKS);
            if gap.is_empty() {
                return false;
            }
        }
        has_tab || gap.contains('\t')
    }
}

/// `gap` is the text before a bracket.
fn opening_line(gap: &str) -> Option<OpeningLine> {
    let before = gap.rsplit(BREAKS).next().unwrap_or_default().trim_start_matches(BLANKS);
    let is_first_on_line = gap.contains(BREAKS) && !before.starts_with(['-', ':', '?']);
    if is_first_on_line { None } else { Some(OpeningLine { has_tab: before.contains('\t') }) }
}

/// Whether a block collection starts after a tab.
fn is_indented_by_tab(event: &Event<'_>, file: &str, at: usize) -> bool {
    let follows_tab = || file.get(..at).unwrap_or_default().trim_end_matches(' ').ends_with('\t');
    match event {
        Event::MappingStart { .. } => follows_tab(),
        Event::SequenceStart { .. } => follows_tab() && unindented_column(file, at).is_none(),
        _ => false,
    }
}

/// Whether a line with content has a tab after `column` spaces or fewer.
fn has_tab_by(column: usize, line: &str) -> bool {
    let (rest, content) = (line.trim_start_matches(' '), line.trim_start_matches(BLANKS));
    !content.is_empty() && rest.starts_with('\t') && line.len() - rest.len() <= column
}
