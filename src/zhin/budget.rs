use serde::Serialize;

use super::{Iterations, Manifest};

/// How many turns of the tool-calling loop an agent gets, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Budget {
    /// The number of turns.
    pub iterations: Iterations,
    /// What decided it.
    pub source: BudgetSource,
}

/// What decides a [`Budget`], from the strongest to the weakest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum BudgetSource {
    /// The manifest's `effort`.
    Effort,
    /// The manifest's `max_iterations`.
    MaxIterations,
    /// The host's setting `maxSubagentIterations`.
    Host,
}

impl Manifest {
    /// The budget: by `effort`, else `max_iterations`, else Zhin's default of 25.
    pub fn budget(&self) -> Budget {
        self.budget_or(Iterations::HOST_DEFAULT)
    }

    /// The budget, on a host whose `maxSubagentIterations` is `host`.
    pub fn budget_or(&self, host: Iterations) -> Budget {
        let (iterations, source) = match (self.effort, self.max_iterations) {
            (Some(effort), _) => (effort.iterations(), BudgetSource::Effort),
            (None, Some(iterations)) => (iterations, BudgetSource::MaxIterations),
            (None, None) => (host, BudgetSource::Host),
        };
        Budget { iterations, source }
    }
}
