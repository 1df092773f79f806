//! The steps that take a platform from one bundle to another.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, de};

use super::diff::BundleComparison;
use super::{Bundle, steps};
use crate::access::Review;
use crate::definition::{AgentDefinition, ResourceKey};
use crate::diff::Diff;
use crate::problem::{Code, Error, Problem};

/// The version of a plan's serialized form.
const VERSION: u32 = 1;

/// The steps from one bundle to another, with the review of the change.
///
/// It displays for a person, and shows no secret. It serializes as `version`, `steps` and `review`, and reads back.
/// That form holds each definition whole, with its secrets, as a deploy needs them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Plan {
    #[serde(deserialize_with = "known_version")]
    version: u32,
    steps: Vec<Step>,
    review: Review,
}

/// One call to the platform.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Step {
    /// The agent.
    pub key: ResourceKey,
    /// What to do with it.
    pub action: Action,
    /// The agent as the step expects to find it. `None` for a creation.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub before: Option<AgentDefinition>,
    /// For the creation of an agent that has only been renamed, its former key. A later step deletes that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub renamed_from: Option<ResourceKey>,
    /// Whether this leaves out some sub-agents for now, as they start each other. A later step completes or
    /// deletes the agent.
    #[serde(default)]
    pub is_interim: bool,
    /// What it changes, without secrets.
    pub diff: Diff,
}

/// What a [`Step`] does. It serializes as `{"create": {...}}`, `{"update": {...}}` or `"delete"`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    /// Create it with this definition.
    Create(AgentDefinition),
    /// Replace its whole definition with this one.
    Update(AgentDefinition),
    /// Delete it.
    Delete,
}

impl Bundle {
    /// The creations, updates and deletions that turn this bundle into `new`. After no step does a reference
    /// dangle that did not before, and no agent is its own ancestor.
    ///
    /// ```
    /// use agent_definition::bundle::Bundle;
    ///
    /// let (mut deployed, wanted) = (Bundle::new(), Bundle::from_path("examples/agents")?);
    /// let plan = deployed.plan(&wanted)?;
    /// assert_eq!(plan.steps()[0].key, "base");
    /// for step in plan.steps() {
    ///     step.apply(&mut deployed)?;
    /// }
    /// assert_eq!(deployed, wanted);
    /// # Ok::<(), agent_definition::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `new` names a parent or sub-agent that it lacks, or in either an agent is its own ancestor.
    pub fn plan(&self, new: &Self) -> Result<Plan, Error> {
        let comparison = BundleComparison::of(self, new, &new.access()?)?;
        let (mut steps, mut interim) = (Vec::<Step>::new(), HashMap::new());
        for (key, write) in steps::order(self, new)? {
            let is_interim = matches!(write, Some(Cow::Owned(_)));
            let earlier: Option<AgentDefinition> = interim.remove(key);
            let before = earlier.clone().or_else(|| self.get(key).cloned());
            let (action, diff) = match (write.map(Cow::into_owned), earlier) {
                (None, _) => (Action::Delete, Diff::default()),
                (Some(agent), Some(earlier)) => {
                    (Action::Update(agent.clone()), earlier.diff(&agent)?)
                }
                (Some(agent), None) => {
                    let diff = comparison.diff_to(key, &agent)?;
                    if is_interim {
                        interim.insert(key, agent.clone());
                    }
                    (
                        if self.get(key).is_some() {
                            Action::Update(agent)
                        } else {
                            Action::Create(agent)
                        },
                        diff,
                    )
                }
            };
            let former = comparison.former_keys.get(key.as_str()).copied();
            let renamed_from =
                if matches!(action, Action::Create(_)) { former.cloned() } else { None };
            steps.push(Step { key: key.clone(), action, before, renamed_from, is_interim, diff });
        }
        Ok(Plan { version: VERSION, steps, review: comparison.review })
    }
}

impl Plan {
    /// The steps, in the order in which to take them.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Whether the two bundles are equal.
    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    /// What each agent gains and loses once all steps are taken.
    pub fn review(&self) -> &Review {
        &self.review
    }
}

impl Step {
    /// Takes this step in a bundle.
    ///
    /// # Errors
    ///
    /// If the agent is not as it was when the plan was made. Nothing is then changed.
    pub fn apply(&self, bundle: &mut Bundle) -> Result<(), Error> {
        let key = &self.key;
        let surprise = match (bundle.get(key), &self.before) {
            (Some(_), None) => Some("is there already"),
            (None, Some(_)) => Some("is not there"),
            (Some(now), Some(before)) if now != before => Some("has changed"),
            _ => None,
        };
        if let Some(surprise) = surprise {
            let message = format!("cannot {} `{key}`, which {surprise}", self.action.verb());
            let problem = Problem::new(Code::CONFLICT, message);
            return Err(problem.with_help("the plan is for another bundle; make it again").into());
        }
        match &self.action {
            Action::Create(agent) | Action::Update(agent) => {
                bundle.insert(key.clone(), agent.clone())
            }
            Action::Delete => bundle.remove(key),
        };
        Ok(())
    }
}

impl Action {
    fn verb(&self) -> &'static str {
        match self {
            Self::Create(_) => "create",
            Self::Update(_) => "update",
            Self::Delete => "delete",
        }
    }
}

fn known_version<'de, D: Deserializer<'de>>(input: D) -> Result<u32, D::Error> {
    match u32::deserialize(input)? {
        VERSION => Ok(VERSION),
        other => Err(de::Error::custom(format!(
            "the plan has the version {other}, and this release reads {VERSION}"
        ))),
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} `{}`", self.action.verb(), self.key)?;
        if let Some(former) = &self.renamed_from {
            write!(f, ", which was `{former}`")?;
        }
        if self.is_interim {
            f.write_str(", for now without some sub-agents")?;
        }
        if self.diff.is_empty() && matches!(self.action, Action::Update(_)) {
            f.write_str(", only in order or spelling")?;
        }
        self.diff.changes().iter().try_for_each(|change| write!(f, "\n  {change}"))
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() {
            return f.write_str("nothing to do");
        }
        for step in &self.steps {
            writeln!(f, "{step}")?;
        }
        let keys = |verb| {
            HashSet::<_>::from_iter(
                self.steps.iter().filter(|it| it.action.verb() == verb).map(|it| &it.key),
            )
        };
        let [created, mut updated, deleted] = ["create", "update", "delete"].map(keys);
        updated.retain(|key| !created.contains(key) && !deleted.contains(key));
        writeln!(
            f,
            "\n{} to create, {} to update, {} to delete\n",
            created.len(),
            updated.len(),
            deleted.len()
        )?;
        write!(f, "{}", self.review)
    }
}
