//! The most that an agent may have.

use super::difference::Difference;
use super::wording::{listing, quote};
use super::{Access, Part, Place, Review, Team, Terms, Verdict, matches};
use crate::problem::{Error, Report};

/// The most that an agent may have: the access of a template, with some parts left open, and bounds on
/// what it costs. It comes from [`AgentDefinition::to_ceiling`](crate::AgentDefinition::to_ceiling), or in any format
/// from [`Snapshot::to_ceiling`](crate::format::Snapshot::to_ceiling).
///
/// ```
/// use agent_definition::AgentDefinition;
/// use agent_definition::access::Part;
///
/// let template = AgentDefinition::builder("template").enabled_tools(["Read"]).build()?;
/// let ceiling = template.to_ceiling()?.any(Part::Skills).max_timeout_seconds(600);
///
/// let agent = AgentDefinition::builder("a").enabled_tools(["Read"]).skill("search", "1.0.0");
/// let review = ceiling.review(&agent.timeout_seconds(900).build()?.access()?);
/// let failing: Vec<_> = review.failing().map(|finding| finding.pointer().as_str()).collect();
/// assert_eq!(failing, ["/timeoutSeconds"]);
/// # Ok::<(), agent_definition::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Ceiling {
    pub(super) access: Access,
    pub(super) open_parts: Vec<Part>,
    models: Option<Vec<String>>,
    max_timeout_seconds: Option<u32>,
    max_pricing_coefficient: Option<f64>,
}

impl Ceiling {
    /// Holds agents to all that `access` may do. Its own model, timeout and price bound nothing.
    pub(super) fn new(access: Access) -> Self {
        Self {
            access,
            open_parts: Vec::new(),
            models: None,
            max_timeout_seconds: None,
            max_pricing_coefficient: None,
        }
    }

    /// `dead_limits` are the warnings that say that a limit of `access` does not work.
    pub(crate) fn unless_faulty(access: Access, dead_limits: &Report) -> Result<Self, Error> {
        let mut report = Report::new();
        for warning in dead_limits.problems() {
            let message =
                format!("this ceiling would admit more than it seems to: {}", warning.message());
            report.push(warning.clone().reworded(warning.code(), message).into_error());
        }
        report.into_result().map(|_| Self::new(access))
    }

    /// Leaves a part open, so that an agent may have anything there. Environment variables are
    /// [`Part::Credentials`]. A setting that could not be read still fails.
    pub fn any(mut self, part: Part) -> Self {
        self.open_parts.push(part);
        self
    }

    /// Admits only these models, in whose names `*` is any text. An agent that names no model fails.
    pub fn models(self, models: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { models: Some(models.into_iter().map(Into::into).collect()), ..self }
    }

    /// Admits no longer `timeoutSeconds`. An agent that sets none fails.
    pub fn max_timeout_seconds(self, seconds: u32) -> Self {
        Self { max_timeout_seconds: Some(seconds), ..self }
    }

    /// Admits no greater `pricingCoefficient`, which is 1 by default.
    pub fn max_pricing_coefficient(self, coefficient: f64) -> Self {
        Self { max_pricing_coefficient: Some(coefficient), ..self }
    }

    /// What one agent has beyond this ceiling. The review passes if it stays within it.
    /// Its sub-agents count only by their names: to hold those too, use [`review_team`](Self::review_team).
    ///
    /// Only a definition is held to a model, a timeout or a price. In another format, such a bound is `Unknown`.
    pub fn review(&self, agent: &Access) -> Review {
        self.review_team(&agent.clone().into())
    }

    /// [`review`](Self::review) for each agent of a team.
    pub fn review_team(&self, team: &Team) -> Review {
        team.held_to(self)
    }

    /// Where an agent costs more than the bounds allow.
    pub(super) fn excesses(&self, agent: &Access) -> Vec<Difference> {
        if self.models.is_none()
            && self.max_timeout_seconds.is_none()
            && self.max_pricing_coefficient.is_none()
        {
            return Vec::new();
        }
        let Some(Terms { models, timeout_seconds, pricing_coefficient }) =
            agent.judge.as_ref().and_then(|judge| judge.terms())
        else {
            let text = "is no definition, and so cannot be held to a model, a timeout or a price";
            return vec![Difference::about(Verdict::Unknown, text, &agent.place)];
        };
        let mut found = Vec::new();
        for (model, place) in &models {
            found.extend(self.excess_of_model(model.as_deref()).map(|text| excess(text, place)));
        }
        found.extend(
            self.excess_of_time(timeout_seconds.0).map(|text| excess(text, &timeout_seconds.1)),
        );
        let (price, place) = pricing_coefficient;
        // A bound that is no number admits nothing.
        if let Some(most) =
            self.max_pricing_coefficient.filter(|most| price > *most || most.is_nan())
        {
            found.push(excess(
                format!("has the pricing coefficient {price}, above the ceiling's {most}"),
                &place,
            ));
        }
        found
    }

    fn excess_of_model(&self, model: Option<&str>) -> Option<String> {
        const MAX_NAMED: usize = 12;
        let allowed = self.models.as_ref()?;
        let has = match model {
            Some(model) if allowed.iter().any(|pattern| matches(pattern, model)) => return None,
            Some(model) => format!("runs on {}", quote(model)),
            None => "names no model".to_owned(),
        };
        if allowed.is_empty() {
            return Some(format!("{has} (the ceiling allows none)"));
        }
        let allowed = listing(&Vec::from_iter(allowed.iter().map(String::as_str)), MAX_NAMED);
        Some(format!("{has} (the ceiling allows only {allowed})"))
    }

    fn excess_of_time(&self, seconds: Option<u32>) -> Option<String> {
        let most = self.max_timeout_seconds?;
        match seconds {
            Some(seconds) if seconds <= most => None,
            Some(seconds) => {
                Some(format!("may run for {seconds} seconds, past the ceiling's {most}"))
            }
            None => Some(format!("sets no timeout, and the ceiling allows {most} seconds")),
        }
    }
}

fn excess(text: String, place: &Place) -> Difference {
    let mut difference = Difference::about(Verdict::Wider, text, place);
    difference.detail = difference.text.clone().into();
    difference.owners = [None, place.origin().owner.clone()];
    difference.new.push(place.clone());
    difference
}
