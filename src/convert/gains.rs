//! Which losses let the agent do more.

use std::collections::HashSet;

use indexmap::IndexMap;

use super::export::Export;
use super::names::refusals;
use super::target::TARGET;
use super::{Loss, LossKind};
use crate::access::{Access, Fate, Transfer};
use crate::problem::Pointer;
use crate::value::Tree;

impl Export<'_> {
    /// Marks the losses at which `result` gains on the source, and adds those that are missing.
    /// `unlisted` are the dropped values that no loss can point at.
    pub(super) fn mark_gains(
        &self,
        result: &Access,
        losses: &mut Vec<Loss>,
        unlisted: Vec<Pointer>,
    ) {
        let listed =
            losses.iter().filter(|loss| loss.kind == LossKind::Dropped && loss.file.is_none());
        let dropped: HashSet<_> =
            listed.map(|loss| &loss.pointer).chain(&unlisted).map(Pointer::bounded).collect();
        let harmless: HashSet<_> = self.converter.harmless.iter().map(Pointer::bounded).collect();
        let fate = |pointer: &Pointer| match pointer.lineage() {
            lineage if lineage.iter().any(|it| harmless.contains(it)) => Fate::Harmless,
            lineage if lineage.iter().any(|it| dropped.contains(it)) => Fate::Dropped,
            _ => Fate::Carried,
        };
        let transfer = Transfer {
            fate: &fate,
            names: &self.names,
            refusals: &|denied| refusals(self.target, self.options, denied),
            // An OpenClaw agent may always start itself.
            implied: if self.source.format == "openclaw" {
                Some(self.source.agent())
            } else {
                None
            },
        };

        let mut gains = IndexMap::new();
        for gain in self.source.gains_in(result, &transfer) {
            gains.entry(self.written_place(&gain.pointer)).or_insert_with(|| reason(&gain.text));
        }
        for loss in losses.iter_mut().filter(|loss| loss.file.is_none()) {
            if let Some(reason) = gains.swap_remove(&loss.pointer)
                && !loss.widens
            {
                (loss.kind, loss.widens, loss.reason) = (LossKind::Dropped, true, reason);
            }
        }
        let loss = |(pointer, reason)| Loss {
            pointer,
            file: None,
            kind: LossKind::Dropped,
            widens: true,
            reason,
        };
        losses.extend(gains.into_iter().map(loss));
    }

    /// Where to report a gain: at the nearest enclosing value that the source has or, for a name in
    /// a list, at the list. A definition that has no such value inherits it, from `parentAgentKey`.
    fn written_place(&self, pointer: &Pointer) -> Pointer {
        let source =
            self.converter.import.as_ref().map_or(self.ledger.source(), |import| &import.source);
        let mut lineage = pointer.lineage();
        while let [.., outer, last] = &lineage[..] {
            let is_in_list = source.find(outer).is_some_and(|it| !it.items().is_empty());
            let is_listed_name = |value: &Tree| is_in_list && value.as_str().is_some();
            if source.find(last).is_some_and(|value| !is_listed_name(value)) {
                break;
            }
            lineage.pop();
        }
        let place = lineage.pop().unwrap_or_default();
        if place.is_root() && source.get("parentAgentKey").is_some() {
            return place.join("parentAgentKey");
        }
        place
    }
}

/// A finding about a setting names it in the source's terms, which the target may not have.
fn reason(finding: &str) -> String {
    if finding.starts_with("may ") {
        format!("as {TARGET}, it {finding}")
    } else {
        format!("this is not carried to {TARGET}, and without it the agent {finding}")
    }
}
