use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use super::difference::Difference;
use super::finding::Reach;
use super::{Access, Finding, Place, Verdict, wording};
use crate::problem::Report;

/// How many findings a review lists.
const MAX_LISTED: usize = 100_000;

/// How the access of some agents stands to an earlier one, or to a ceiling.
///
/// It displays as a line for each change, with the agents that it reaches, and then the verdict.
/// It serializes as `verdict`, `findings` and `omitted`, and reads back. If acceptances leave a lesser
/// verdict, that is `unaccepted`.
#[derive(Clone, Default)]
#[must_use]
pub struct Review {
    verdict: Verdict,
    findings: Vec<Finding>,
    omitted: usize,
    /// The worst verdict of the findings that are not listed and not accepted.
    unlisted_verdict: Verdict,
    /// If findings are left out, every difference that fails.
    pub(crate) all_failing: Vec<Arc<Difference>>,
    /// The agent that stands for the new side, if one does.
    pub(super) lead: Option<Access>,
}

impl Review {
    pub(super) fn new(mut findings: Vec<Finding>, omitted: usize) -> Self {
        findings.sort_by_key(|finding| Reverse(finding.verdict()));
        let omitted = omitted + findings.len().saturating_sub(MAX_LISTED);
        findings.truncate(MAX_LISTED);
        let verdict = findings.first().map(Finding::verdict).unwrap_or_default();
        let unlisted_verdict = if omitted > 0 { verdict } else { Verdict::Same };
        Self { verdict, findings, omitted, unlisted_verdict, all_failing: Vec::new(), lead: None }
    }

    /// As it was written, for one that is read back.
    pub(super) fn with_verdicts(self, verdict: Verdict, unaccepted: Verdict) -> Self {
        Self { verdict: self.verdict.max(verdict), unlisted_verdict: unaccepted, ..self }
    }

    /// Accepts each failing finding for which there is a reason.
    #[cfg(feature = "search")]
    pub(crate) fn accept_findings(
        &mut self,
        mut reason_for: impl FnMut(&Finding) -> Option<Arc<str>>,
    ) {
        for finding in
            self.findings.iter_mut().filter(|it| !it.verdict().passes() && it.accepted.is_none())
        {
            finding.accepted = reason_for(finding);
        }
    }

    #[cfg(feature = "search")]
    pub(crate) fn accept_unlisted(&mut self) {
        self.unlisted_verdict = Verdict::Same;
    }

    #[cfg(feature = "search")]
    pub(crate) fn has_failing_unlisted(&self) -> bool {
        !self.unlisted_verdict.passes()
    }

    /// The worst verdict of any finding, or `Same` if there is none.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// The worst verdict of the findings that have not been [accepted](Finding::accepted).
    pub(super) fn unaccepted_verdict(&self) -> Verdict {
        let open = self.findings.iter().filter(|finding| finding.accepted.is_none());
        open.map(Finding::verdict).fold(self.unlisted_verdict, Verdict::max)
    }

    /// Whether it is certain that no agent gains anything, beyond what has been accepted. This is the one
    /// to gate on.
    pub fn passes(&self) -> bool {
        self.unaccepted_verdict().passes()
    }

    /// For a gate with another threshold, such as [`Verdict::Wider`]: whether anything that has not been
    /// accepted is `least` or worse. A new error whose effect is not known fails under any.
    pub fn fails_on(&self, least: Verdict) -> bool {
        self.unlisted_verdict >= least
            || self.findings.iter().any(|finding| finding.fails_on(least))
    }

    /// The findings, the worst first.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// The findings for which it does not [pass](Self::passes), the worst first.
    pub fn failing(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| finding.fails_on(Verdict::Unknown))
    }

    /// How many more there are than the 100 that are listed for an agent, and the 100,000 in all.
    pub fn omitted(&self) -> usize {
        self.omitted
    }

    /// The agents that gain something, or may, other than through a sub-agent.
    pub(crate) fn gaining_agents(&self) -> HashSet<&str> {
        self.failing().filter(|it| it.way != Reach::SubAgent).map(Finding::agent).collect()
    }

    /// The own files of the agents that have any of these differences, and not through a sub-agent.
    pub(crate) fn files_of_agents_with(
        &self,
        differences: &[&Difference],
    ) -> HashSet<Option<&Path>> {
        let sought: HashSet<_> = differences.iter().map(|it| std::ptr::from_ref(*it)).collect();
        let has_one = |it: &&Finding| {
            it.way != Reach::SubAgent && sought.contains(&Arc::as_ptr(&it.difference))
        };
        self.findings.iter().filter(has_one).map(|finding| finding.own_file.as_deref()).collect()
    }
}

/// The review of a side that could not be read: `Unknown`, with a finding for each error.
impl From<&Report> for Review {
    fn from(report: &Report) -> Self {
        let mut findings = Vec::new();
        for problem in report.errors() {
            let text = format!("cannot read a side: {}", wording::code(problem.message()));
            let mut difference =
                Difference::about(Verdict::Unknown, text, &Place::of_file(problem.file()));
            (difference.pointer, difference.is_error) = (problem.pointer().clone(), true);
            findings.push(Finding::of_no_agent(Arc::new(difference)));
        }
        Self::new(findings, report.omitted()).with_verdicts(Verdict::Unknown, Verdict::Unknown)
    }
}

impl std::fmt::Debug for Review {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut shown = f.debug_struct("Review");
        shown.field("verdict", &self.verdict).field("findings", &self.findings);
        shown.field("omitted", &self.omitted).finish()
    }
}
