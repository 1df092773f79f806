//! Showing where two long values differ.

use crate::problem::words;

/// A value of up to this many characters is shown whole.
pub(super) const MAX_CHARS: usize = 120;
/// How many unchanged characters are kept on each side of a change.
const CONTEXT: usize = 30;

/// Each text from just before the first difference to just after the last.
pub(super) fn around_change(old: &str, new: &str) -> [String; 2] {
    let [old, new] = [old, new].map(|text| Vec::from_iter(text.chars()));
    let is_equal = |(a, b): &(&char, &char)| a == b;
    let same_start = old.iter().zip(&new).take_while(is_equal).count();
    let same_end = old[same_start..]
        .iter()
        .rev()
        .zip(new[same_start..].iter().rev())
        .take_while(is_equal)
        .count();
    let (skipped_start, skipped_end) = if old.len().max(new.len()) <= MAX_CHARS {
        (0, 0)
    } else {
        (same_start.saturating_sub(CONTEXT), same_end.saturating_sub(CONTEXT))
    };
    [old, new].map(|text| {
        let kept = shortened(&text[skipped_start..text.len() - skipped_end]);
        let gap = |skipped: usize| if skipped > 0 { "…" } else { "" };
        format!("{}{}{}", gap(skipped_start), words::escape(&kept), gap(skipped_end))
    })
}

/// Both ends stay, so that a trivial first change hides no last one.
fn shortened(text: &[char]) -> String {
    let half = MAX_CHARS / 2 + CONTEXT;
    if text.len() <= 2 * half {
        return text.iter().collect();
    }
    text[..half].iter().chain(&['…']).chain(&text[text.len() - half..]).collect()
}
