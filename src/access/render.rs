//! A review for people: each change once, with the agents that it reaches.

use std::fmt::{self, Write as _};
use std::sync::Arc;

use indexmap::IndexMap;

use super::finding::Reach;
use super::{Finding, Review, Verdict, wording};

/// How many of the other agents that a change reaches are named.
const MAX_REACHED: usize = 10;
/// GitHub takes comments of up to 65,536 characters.
const MAX_MARKDOWN_BYTES: usize = 60_000;

/// The findings of one change.
struct ChangeFindings<'a> {
    first: &'a Finding,
    others: Vec<&'a Finding>,
}

impl Review {
    /// The review as a comment for a pull request, short enough for GitHub to take. Whatever comes
    /// from the files is in code spans, so it can neither link, mention nor format.
    pub fn to_markdown(&self) -> String {
        let mut text = format!("### Agent access: {}\n\n{}\n", self.label(), self.summary());
        let (mut unlisted, mut is_full) = (self.omitted(), false);
        let (mut start, mut previous) = ("\n", None);
        for change in self.changes() {
            let ChangeFindings { first, others } = &change;
            let mut item = format!("{start}- **{}**: {}", first.label(), first.reason());
            if !first.place().is_empty() {
                let _ = write!(item, " ({})", wording::code(&first.place()));
            }
            if let Some(reached) = change.reached_after(&mut previous) {
                let _ = write!(item, "\n  - Also {reached}");
            }
            if let Some(reason) = first.accepted() {
                let _ = write!(item, "\n  - Accepted: {}", wording::code(reason));
            }
            // The worst changes come first, so none is listed after one that did not fit.
            is_full |= text.len() + item.len() > MAX_MARKDOWN_BYTES;
            if is_full {
                unlisted += 1 + others.len();
                continue;
            }
            text += &item;
            text.push('\n');
            start = "";
        }
        if unlisted > 0 {
            let _ = writeln!(text, "\n{unlisted} more findings are not listed.");
        }
        text
    }

    /// For each change, the finding of the agent nearest to it.
    #[cfg(feature = "search")]
    pub(crate) fn by_change(&self) -> impl Iterator<Item = (&Finding, Option<String>)> {
        self.changes().into_iter().map(|change| (change.first, change.reached()))
    }

    fn changes(&self) -> Vec<ChangeFindings<'_>> {
        let mut groups = IndexMap::<_, Vec<_>>::new();
        for finding in self.findings() {
            groups
                .entry((Arc::as_ptr(&finding.difference), finding.file(), finding.accepted()))
                .or_default()
                .push(finding);
        }
        let mut changes = Vec::new();
        for mut others in groups.into_values() {
            others.sort_by_key(|finding| (finding.way == Reach::SubAgent, finding.via.len()));
            changes.push(ChangeFindings { first: others.remove(0), others });
        }
        // What still needs a decision comes first.
        changes.sort_by_key(|it| (it.first.verdict().passes(), it.first.accepted().is_some()));
        changes
    }

    fn label(&self) -> String {
        match self.unaccepted_verdict() {
            open if open == self.verdict() => open.to_string(),
            open if open.passes() => format!("{}, accepted", self.verdict()),
            open => format!("{open}, besides what is accepted"),
        }
    }

    fn summary(&self) -> &'static str {
        match self.unaccepted_verdict() {
            _ if self.passes() && !self.verdict().passes() => {
                "All that an agent may gain has been accepted."
            }
            Verdict::Same => "No agent gains or loses access.",
            Verdict::Narrower => "No agent gains access.",
            Verdict::Unknown => "An agent may gain access: someone must look.",
            Verdict::Wider => "An agent gains access.",
        }
    }
}

impl ChangeFindings<'_> {
    /// A long list is not repeated from the `previous` change.
    fn reached_after(&self, previous: &mut Option<String>) -> Option<String> {
        let reached = self.reached();
        let is_repeat = self.others.len() > 2 && reached == *previous;
        previous.clone_from(&reached);
        if is_repeat { Some("reaches the same agents".to_owned()) } else { reached }
    }

    /// Completes "also …".
    fn reached(&self) -> Option<String> {
        let way = |finding: &Finding| match finding.way {
            Reach::Own | Reach::Disinherited | Reach::Told => String::new(),
            Reach::Inherited => format!(" (inherits from {})", finding.way_text()),
            Reach::SubAgent => format!(" (through {})", finding.way_text()),
        };
        let shared_way = way(self.others.first()?);
        let has_one_way =
            self.others.len() > 2 && self.others.iter().all(|it| way(it) == shared_way);
        let name = |it: &&Finding| {
            wording::quote(it.agent()) + &if has_one_way { String::new() } else { way(it) }
        };
        let mut names: Vec<_> = self.others.iter().take(MAX_REACHED).map(name).collect();
        if self.others.len() > MAX_REACHED {
            names.push(format!("and {} more", self.others.len() - MAX_REACHED));
        }
        Some(format!(
            "reaches {}{}",
            names.join(", "),
            if has_one_way { shared_way.replacen('(', "(each ", 1) } else { String::new() }
        ))
    }
}

impl fmt::Display for Review {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut previous = None;
        for change in self.changes() {
            writeln!(f, "{}", change.first)?;
            if let Some(reached) = change.reached_after(&mut previous) {
                writeln!(f, "  also {reached}")?;
            }
            if let Some(reason) = change.first.accepted() {
                writeln!(f, "  accepted: {}", wording::code(reason))?;
            }
        }
        if self.omitted() > 0 {
            writeln!(f, "and {} more", self.omitted())?;
        }
        write!(f, "verdict: {}", self.label())
    }
}
