//! Which losses let the agent do more.

use std::collections::HashSet;

use indexmap::IndexMap;

use super::export::Export;
use super::names::refusals;
use super::target::TARGET;
use super::{Loss, LossKind};
use crate::access::{Access, Fate, Part, Transfer};
use crate::problem::Pointer;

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
        // A definition's list adds skills rather than limiting them.
        let limited = [Part::Tools, Part::SubAgents, Part::Skills];
        let transfer = Transfer {
            fate: &fate,
            names: &self.names,
            refusals: &|denied| refusals(self.target, self.options, denied),
            limited: &limited[..if self.converter.import.is_some() { 3 } else { 2 }],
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

    /// The nearest value that the source has, and of a name its list. What a definition does not
    /// have at all, it would inherit.
    fn written_place(&self, pointer: &Pointer) -> Pointer {
        let source =
            self.converter.import.as_ref().map_or(self.ledger.source(), |import| &import.source);
        let mut lineage = pointer.lineage();
        while let [.., outer, last] = &lineage[..] {
            let is_name = !source.find(outer).is_some_and(|list| list.items().is_empty())
                && source.find(last).is_some_and(|it| it.as_str().is_some());
            if source.find(last).is_some() && !is_name {
                break;
            }
            lineage.pop();
        }
        match lineage.pop().filter(|place| !place.is_root()) {
            None if source.get("parentAgentKey").is_some() => {
                Pointer::root().join("parentAgentKey")
            }
            place => place.unwrap_or_default(),
        }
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
