use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use super::difference::Difference;
use super::finding::Reach;
use super::{Finding, Place, Verdict, wording};
use crate::problem::Report;

/// How many findings a review lists.
const MAX_LISTED: usize = 100_000;

/// How the access of some agents stands to an earlier one, or to a ceiling.
///
/// It displays as a line for each change, with the agents that it reaches, and then the verdict.
/// It serializes as `verdict`, `findings` and `omitted`, and reads back.
#[derive(Clone, Debug, Default, serde::Serialize)]
#[must_use]
pub struct Review {
    verdict: Verdict,
    findings: Vec<Finding>,
    omitted: usize,
}

impl Review {
    pub(super) fn new(mut findings: Vec<Finding>, omitted: usize) -> Self {
        findings.sort_by_key(|finding| Reverse(finding.verdict()));
        let omitted = omitted + findings.len().saturating_sub(MAX_LISTED);
        findings.truncate(MAX_LISTED);
        Self {
            verdict: findings.first().map(Finding::verdict).unwrap_or_default(),
            findings,
            omitted,
        }
    }

    /// No better than `verdict`.
    pub(super) fn at_least(self, verdict: Verdict) -> Self {
        Self { verdict: self.verdict.max(verdict), ..self }
    }

    /// The worst verdict of any finding, or `Same` if there is none.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// Whether it is certain that no agent gains anything. This is the one to gate on.
    pub fn passes(&self) -> bool {
        self.verdict.passes()
    }

    /// The findings, the worst first.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// How many more there are than the 100 that are listed for an agent, and the 100,000 in all.
    pub fn omitted(&self) -> usize {
        self.omitted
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

    /// Renames the files, for a side that was read from a copy.
    #[cfg(feature = "search")]
    pub(crate) fn map_files(
        mut self,
        rename: &dyn Fn(&Path) -> Option<std::path::PathBuf>,
    ) -> Self {
        for finding in &mut self.findings {
            if let Some(renamed) = finding.file().and_then(rename) {
                finding.file = Some(renamed.into());
            }
        }
        self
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
            difference.pointer = problem.pointer().clone();
            findings.push(Finding::of_no_agent(Arc::new(difference)));
        }
        Self { verdict: Verdict::Unknown, ..Self::new(findings, report.omitted()) }
    }
}
