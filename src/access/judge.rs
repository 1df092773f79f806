//! Deciding a call by an agent's lists, and by what only its format knows.

use std::panic::RefUnwindSafe;
use std::path::Path;
use std::sync::Arc;

use super::rule::{Opaque, Value};
use super::{Access, Answer, Call, Decision, Opacity, Part, Place, Rule, wording};

/// What a format knows of one agent, beyond the rules that a review compares.
pub(crate) trait Judge: Send + Sync + RefUnwindSafe {
    fn decide(&self, access: &Access, call: Call<'_>) -> Decision;

    fn allows(&self, access: &Access, part: Part, name: &str) -> Option<bool> {
        access.lists_have(part, name)
    }

    /// The same agent at work in `folder`, unless that changes nothing.
    fn in_folder(&self, _folder: &Path) -> Option<Arc<dyn Judge>> {
        None
    }

    fn terms(&self) -> Option<Terms> {
        None
    }
}

/// What an agent costs, which only a ceiling looks at. `None` is a value that is not set.
pub(crate) struct Terms {
    /// Each model that it may run on.
    pub(crate) models: Vec<(Option<String>, Place)>,
    pub(crate) timeout_seconds: (Option<u32>, Place),
    pub(crate) pricing_coefficient: (f64, Place),
}

impl Access {
    /// What would become of one call: allow, ask, deny or unknown, with the reason and the place.
    ///
    /// Run the call only if the decision [`is_allowed`](Decision::is_allowed). docs/calls.md says how each
    /// format decides.
    ///
    /// ```
    /// use agent_definition::AgentDefinition;
    /// use agent_definition::access::{Answer, Call};
    /// use serde_json::json;
    ///
    /// let agent = AgentDefinition::builder("a").enabled_tools(["Bash(git log:*)"]).build()?;
    /// let access = agent.access()?;
    /// assert!(access.decide(Call::tool("Bash", &json!({"command": "git log -3"}))).is_allowed());
    /// assert_eq!(access.decide(Call::Skill("search")).answer(), Answer::Deny);
    /// # Ok::<(), agent_definition::Error>(())
    /// ```
    pub fn decide(&self, call: Call<'_>) -> Decision {
        if let Some(doubt) = call.doubt_of_name() {
            return doubt;
        }
        if let Some(judge) = &self.judge {
            return judge.decide(self, call);
        }
        let decision = self.by_lists(call);
        if decision.is_allowed() {
            return decision.but(Answer::Unknown, "the settings of its session were not read");
        }
        decision
    }

    /// This agent at work in `folder`, which is absolute. A definition does not say where it works, so
    /// without this a rule for `.env` cannot be tried against `/srv/acme/.env`, and such a call is unknown.
    ///
    /// The disk is not read, so resolve any link in a path before you ask. It changes nothing in the other formats.
    #[must_use]
    pub fn in_folder(&self, folder: impl AsRef<Path>) -> Self {
        let moved = self.judge.as_ref().and_then(|judge| judge.in_folder(folder.as_ref()));
        Self { judge: moved.or_else(|| self.judge.clone()), ..self.clone() }
    }

    pub(crate) fn judged_by(self, judge: impl Judge + 'static) -> Self {
        Self { judge: Some(Arc::new(judge)), ..self }
    }

    /// By the first list of the call's part, in all its circumstances.
    pub(crate) fn by_lists(&self, call: Call<'_>) -> Decision {
        let Some((part, name)) = call.listed_as() else { return Decision::of_no_runtime_methods() };
        let Some(names) =
            self.rules.iter().filter(|it| it.part == part).find_map(|it| it.as_names())
        else {
            return Decision::new(
                Answer::Unknown,
                "nothing in its files says which of these it has",
            );
        };
        names.decide(&names.read(name), |_| true).or_worse(self.doubt_of(part))
    }

    /// [`allows`](Self::allows) for a format in which no input turns a denial around.
    pub(crate) fn has_unless_denied(&self, part: Part, name: &str) -> Option<bool> {
        let has = self.lists_have(part, name);
        let is_denied = part == Part::Tools
            && has == Some(true)
            && self.decide(Call::tool(name, &serde_json::Value::Null)).answer() == Answer::Deny;
        if is_denied { Some(false) } else { has }
    }

    /// For a setting of this part that could not be read.
    pub(crate) fn doubt_of(&self, part: Part) -> Option<Decision> {
        let rule = self.rules.iter().find(|rule| rule.part == part && rule.is_unread())?;
        let reason = format!("{} could not be read", wording::path(&[&rule.title]));
        Some(Decision::new(Answer::Unknown, reason).at(&rule.place))
    }

    /// The outermost rule of this key.
    pub(crate) fn rule(&self, key: &str) -> Option<&Rule> {
        self.rules.iter().map(Arc::as_ref).find(|rule| rule.key() == key)
    }
}

impl Rule {
    pub(super) fn is_unread(&self) -> bool {
        matches!(
            self.value,
            Value::Opaque(Opaque { kind: Opacity::Unread | Opacity::NotUnderstood, .. })
        )
    }
}
