use crate::declare::text;
use crate::problem::{Code, Problem, words};
use crate::secret;
use crate::value::js;

const MAX_LENGTH: usize = 64;

text! {
    /// An agent's id in OpenClaw's normal form: up to 64 of `a-z`, `0-9`, `_` and `-`.
    ///
    /// ```
    /// use agent_definition::openclaw::AgentId;
    ///
    /// assert_eq!(AgentId::normalize(" My Agent! "), "my-agent");
    /// assert!(AgentId::new("My Agent!").is_err());
    /// ```
    pub struct AgentId;
    check check_normal;
    schema { "type": "string", "pattern": "^[a-z0-9_][a-z0-9_-]{0,63}$" }
}

impl AgentId {
    /// The id that OpenClaw makes of any text. Text without an ASCII letter, digit or `_`, such
    /// as a Chinese name, becomes `main`.
    pub fn normalize(text: &str) -> Self {
        let text = js::trim(text);
        if is_key(text) && !text.starts_with('_') {
            return Self(text.to_ascii_lowercase().into());
        }
        let lower = text.to_lowercase();
        let runs: Vec<_> = lower.split(|c| !is_id_char(c)).filter(|run| !run.is_empty()).collect();
        let joined = runs.join("-");
        match joined.trim_matches('-') {
            "" => Self::main(),
            id => Self(id[..id.len().min(MAX_LENGTH)].into()),
        }
    }

    pub(crate) fn main() -> Self {
        Self("main".into())
    }
}

fn is_id_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '-'
}

fn is_key(text: &str) -> bool {
    (1..=MAX_LENGTH).contains(&text.len()) && !text.starts_with('-') && text.chars().all(is_id_char)
}

/// A key of `agents.entries`, which may be in either case.
pub(crate) fn check_roster_key(text: &str) -> Result<(), Problem> {
    match text {
        "__proto__" => {
            Err(Problem::new(Code::INVALID_FORMAT, "OpenClaw drops an agent of this name")
                .with_help("rename it"))
        }
        _ if is_key(text) => Ok(()),
        _ => Err(not_an_id(text)),
    }
}

fn check_normal(text: &str) -> Result<(), Problem> {
    if AgentId::normalize(text) == text { Ok(()) } else { Err(not_an_id(text)) }
}

fn not_an_id(text: &str) -> Problem {
    let message = |text: &str| {
        format!(
            "{text} is not an agent id: up to {MAX_LENGTH} lower-case ASCII letters, digits, `_` and `-`"
        )
    };
    let problem = Problem::quoting(Code::INVALID_FORMAT, text, message);
    // Its normal form would no longer look like a secret, and would still show it.
    if secret::masked(text) != text {
        return problem;
    }
    problem.with_help_from_value(format!(
        "its normal form is {}",
        words::quote(&AgentId::normalize(text))
    ))
}
