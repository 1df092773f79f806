//! Changing a text so that all else in it stays, comments and layout included.

mod assign;
mod container;
mod steps;
mod style;
mod write;
#[cfg(feature = "_yaml")]
pub(crate) mod yaml;

use std::ops::Range;

use self::container::Piece;
use self::style::Style;
use super::{Node, json};
use crate::problem::fix::Step;
use crate::problem::{Error, Problem, limits};
use crate::value::Tree;

/// How a text is written.
#[derive(Clone)]
pub(crate) enum Grammar {
    Json,
    #[cfg(feature = "openclaw")]
    Json5,
    /// YAML in these bytes of the text, as this function reads it.
    #[cfg(feature = "_yaml")]
    Yaml(Range<usize>, fn(&str, Range<usize>) -> Result<Node, Problem>),
}

/// The steps of one fix, and the keys that lead to where they start from.
pub(crate) struct PlannedFix<'a> {
    pub(crate) start: Vec<String>,
    pub(crate) steps: &'a [Step],
}

impl Grammar {
    /// YAML as most programs read it.
    #[cfg(feature = "_yaml")]
    pub(crate) fn yaml(part: Range<usize>) -> Self {
        Self::Yaml(part, yaml::parse)
    }

    pub(crate) fn is_json(&self) -> bool {
        matches!(self, Self::Json)
    }

    pub(crate) fn is_yaml(&self) -> bool {
        match self {
            #[cfg(feature = "_yaml")]
            Self::Yaml(..) => true,
            _ => false,
        }
    }

    pub(crate) fn parse(&self, text: &str) -> Result<Node, Problem> {
        match self {
            Self::Json => json::parse(text),
            #[cfg(feature = "openclaw")]
            Self::Json5 => super::json5::parse(text),
            #[cfg(feature = "_yaml")]
            Self::Yaml(part, parse) => parse(text, part.clone()),
        }
    }

    /// `original`, which reads as `old`, changed as little as possible to read as `new`.
    pub(crate) fn rewrite(&self, original: &str, old: &Tree, new: &Tree) -> Result<String, Error> {
        if old == new {
            return Ok(original.to_owned());
        }
        let root = self.parse(original)?;
        let text = match self {
            #[cfg(feature = "_yaml")]
            Self::Yaml(..) => yaml::rewrite(original, &root, old, new),
            _ => {
                let (style, mut piece) = (Style::of(original, &root, self), Piece::Written(&root));
                piece.assign(old, new, None, &style);
                write::document(&piece, &root, &style)
            }
        };
        limits::check_own_size(text.len())?;
        Ok(text)
    }

    /// Carries out the plans that fit `text`, whose tree is `root`, and says which those were.
    pub(crate) fn apply(
        &self,
        text: &str,
        root: &Node,
        plans: &[PlannedFix<'_>],
    ) -> (String, Vec<bool>) {
        #[cfg(feature = "_yaml")]
        if let Self::Yaml(..) = self {
            return yaml::apply(text, root, plans);
        }
        let (style, mut piece) = (Style::of(text, root, self), Piece::Written(root));
        let applied = plans.iter().map(|plan| piece.carry_out(plan, &style)).collect();
        (write::document(&piece, root, &style), applied)
    }
}

/// Whether a fix is one that can be carried out on YAML, which is edited line by line.
#[cfg(feature = "openclaw")]
pub(crate) fn fits_yaml(fix: &crate::problem::Fix) -> bool {
    use crate::problem::fix::{Action, TextChange};

    let TextChange::Steps(steps) = &fix.change else { return true };
    matches!(&steps[..], [only] if !matches!(only.action, Action::Move(_) | Action::Insert(_)))
}

/// For an edited text that does not read as the edited value.
#[cfg(feature = "_yaml")]
pub(crate) fn unfaithful() -> Problem {
    Problem::new(
        crate::problem::Code::LOSSY,
        "the change cannot be written into this YAML as it is laid out",
    )
    .with_help("look for an anchor or a tag on the value, or edit it by hand")
}

/// `text` with other bytes in some ranges. Of two that overlap, the later is left out.
pub(crate) fn spliced(text: &str, mut splices: Vec<(Range<usize>, String)>) -> String {
    splices.sort_by_key(|(range, _)| (range.start, range.end));
    let (mut out, mut done) = (String::with_capacity(text.len()), 0);
    for (range, new) in splices {
        if let Some(kept) = text.get(done..range.start)
            && text.get(range.clone()).is_some()
        {
            out.extend([kept, &new]);
            done = range.end;
        }
    }
    out + &text[done..]
}

/// The line end that a text uses.
fn newline_of(text: &str) -> &'static str {
    ["\r\n", "\n", "\r"].into_iter().find(|end| text.contains(end)).unwrap_or("\n")
}

fn is_break(c: char) -> bool {
    matches!(c, '\n' | '\r')
}
