//! Which agents may work with which, since @zhin.js/agent-feature 1.1.14.

use serde_json::Number;

use super::values::trimmed;
use super::{Id, Set};
use crate::declare::{record, text};
use crate::problem::{Code, Context, Problem, words};
use crate::value::js;

const REMOTE: &str = "remote://";

text! {
    /// An entry of `contacts` or `accepts_from`: an agent's id, `human`, `self`, or
    /// `remote://PEER/AGENT` for an agent of another host.
    pub struct Contact;
    check check_contact;
    schema { "type": "string", "pattern": "^\\s*([a-z0-9][a-z0-9-]*|remote://\\S+)\\s*$" }
}
trimmed!(Contact);

record! { in "Zhin";
    /// Whom an agent may ask and delegate to, and who may call it.
    ///
    /// ```
    /// use agent_definition::zhin::{Collaboration, Set};
    ///
    /// let mut collaboration = Collaboration::new();
    /// collaboration.contacts = Some(Set::new(["coder", "self"])?);
    /// collaboration.accepts_from = Some(Set::new(["human"])?);
    /// assert_eq!(serde_json::to_value(collaboration).unwrap()["contacts"][0], "coder");
    /// # Ok::<(), agent_definition::Error>(())
    /// ```
    #[derive(Default, Hash)]
    pub struct Collaboration {
        /// The agents that it may reach. Without any it reaches none, unless it is the entry agent.
        contacts: Option<Set<Contact>> = "contacts",
        /// Who may call it. Left out it means anyone, and empty nobody.
        accepts_from: Option<Set<Contact>> = "accepts_from",
        /// What a call to it may spend, unless the caller gives a budget.
        budget: Option<CallBudget> = "budget",
    }

    /// What a call to an agent may spend. Only whole numbers from 1 take effect.
    #[derive(Default, Hash)]
    pub struct CallBudget {
        /// Calls to the model.
        model_calls: Option<Number> = "modelCalls",
        /// Tokens.
        tokens: Option<Number> = "tokens",
        /// Milliseconds.
        wall_ms: Option<Number> = "wallMs",
        /// Calls to tools that change something.
        side_effects: Option<Number> = "sideEffects",
    }
    rules warn_of_amounts;
}

impl Contact {
    /// The id of an agent of the same host, unless this is a word of Zhin's or a remote agent.
    pub fn agent(&self) -> Option<&str> {
        let name = self.trimmed();
        if matches!(name, "human" | "self") || name.starts_with(REMOTE) { None } else { Some(name) }
    }
}

impl Collaboration {
    /// The ids among its `contacts`.
    pub(crate) fn other_agents(&self) -> impl Iterator<Item = &str> {
        self.contacts.iter().flat_map(|contacts| contacts.iter()).filter_map(Contact::agent)
    }
}

fn check_contact(text: &str) -> Result<(), Problem> {
    let name = js::trim(text);
    let is_remote = name
        .strip_prefix(REMOTE)
        .is_some_and(|rest| !rest.is_empty() && !rest.contains(js::is_whitespace));
    if is_remote || Id::new(name).is_ok() {
        return Ok(());
    }
    let message = format!("{} is not an agent's id, `human` or `self`", words::quote(name));
    Err(Problem::new(Code::INVALID_FORMAT, message)
        .with_help("an id is the name of the agent's folder: lower-case letters, digits and `-`"))
}

fn warn_of_amounts(budget: &CallBudget, cx: &mut Context) {
    let CallBudget { model_calls, tokens, wall_ms, side_effects } = budget;
    for (key, amount) in [
        ("modelCalls", model_calls),
        ("tokens", tokens),
        ("wallMs", wall_ms),
        ("sideEffects", side_effects),
    ] {
        if amount.as_ref().and_then(Number::as_f64).is_some_and(|it| it < 1.0 || it.fract() != 0.0)
        {
            cx.warn(|| {
                Problem::new(Code::SKIPPED, "Zhin passes over this, so it limits nothing")
                    .with_help("write a whole number from 1")
                    .at(key)
            });
        }
    }
}
