//! A failed review, as problems for the author of the agent.

use std::collections::HashSet;
use std::sync::Arc;

use super::finding::Reach;
use super::{Finding, Review, Team, Verdict};
use crate::problem::{Code, Pointer, Problem, ProblemDetails, Report};

impl Review {
    /// An error for each [`failing`](Self::failing) finding, but for those that repeat a sub-agent's. It is empty if the review passes.
    ///
    /// Each pointer leads into the document of the finding's own agent, never into a ceiling's or a parent's.
    /// Where the cause is something that the agent lacks or inherits, it is the top-level key to write.
    pub fn to_report(&self) -> Report {
        self.report_with(Finding::own_pointer)
    }

    pub(super) fn led_by(mut self, team: &Team) -> Self {
        self.lead = team.sole_agent().cloned();
        self
    }

    fn report_with(&self, pointer_of: impl Fn(&Finding) -> Pointer) -> Report {
        // What a sub-agent has is said once, and not again for each agent that can start it.
        let own = self.failing().filter(|it| it.way != Reach::SubAgent);
        let said: HashSet<_> = own.map(|it| Arc::as_ptr(&it.difference)).collect();
        let is_repeat = |it: &&Finding| {
            it.way == Reach::SubAgent && said.contains(&Arc::as_ptr(&it.difference))
        };
        let findings = self.failing().filter(|it| !is_repeat(it));
        let mut report =
            Report::from_iter(findings.map(|it| it.to_problem().with_pointer(pointer_of(it))));
        if report.is_empty() && !self.passes() {
            report.push(Problem::new(
                Code::ACCESS_UNKNOWN,
                "the review fails for findings that it does not list",
            ));
        }
        report
    }

    /// The answer to whoever sent an agent as `text`: an RFC 9457 problem document with the status 422, in which
    /// each problem has its pointer, line and column. `None` if the review passes.
    ///
    /// For one agent of a team, review [`Team::reachable_from`]. What its sub-agents have is then placed at its list of those.
    ///
    /// ```
    /// use agent_definition::AgentDefinition;
    ///
    /// let ceiling = AgentDefinition::builder("c").enabled_tools(["Read"]).build()?.access()?;
    /// let text = r#"{"configName": "a", "enabledTools": ["Read", "Bash"]}"#;
    /// let review = AgentDefinition::from_json(text)?.access()?.review_against(&ceiling);
    /// let refusal = review.to_refusal(text).unwrap();
    /// assert_eq!(refusal.report.to_string(), "1:46: /enabledTools/1: `a` may use `Bash`, unlike the ceiling");
    /// # Ok::<(), agent_definition::Error>(())
    /// ```
    pub fn to_refusal(&self, text: &str) -> Option<ProblemDetails> {
        if self.passes() {
            return None;
        }
        let pointer_of = |finding: &Finding| match &self.lead {
            Some(lead) if lead.name == finding.agent && finding.way != Reach::SubAgent => {
                finding.own_pointer()
            }
            Some(lead) => lead.rule("subAgents").map_or(Pointer::root(), |it| it.place().pointer()),
            None => Pointer::root(),
        };
        Some(self.report_with(pointer_of).locate(text).into())
    }
}

impl Finding {
    fn to_problem(&self) -> Problem {
        let code = if self.verdict() == Verdict::Wider {
            Code::ACCESS_WIDER
        } else {
            Code::ACCESS_UNKNOWN
        };
        Problem::new(code, self.reason())
    }

    fn own_pointer(&self) -> Pointer {
        match self.way {
            Reach::Told => self.pointer().clone(),
            Reach::Own if !self.difference.new.is_empty() => self.pointer().clone(),
            Reach::SubAgent => Pointer::root(),
            _ => self
                .pointer()
                .segments()
                .next()
                .map_or(Pointer::root(), |key| Pointer::root().join(key)),
        }
    }
}
