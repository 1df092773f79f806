//! Checked strings, numbers and closed sets.

use std::borrow::Cow;

use crate::declare::{integer, keyword, text};
use crate::problem::{Code, Fix, Problem, words};
use crate::read::unknown_value;
use crate::value::js;

/// Gives `trimmed` to strings that upstream trims before it uses them.
macro_rules! trimmed {
    ($($name:ident),+) => {$(
        impl $name {
            /// The text as Zhin uses it, without the whitespace around it.
            pub fn trimmed(&self) -> &str {
                $crate::value::js::trim(self.as_str())
            }
        }
    )+};
}
pub(super) use trimmed;

text! {
    /// A string that is not blank. It is kept as written, though Zhin trims it.
    pub struct Text;
    check js::not_blank;
    schema { "type": "string", "pattern": "\\S" }

    /// A package's version, such as `1.0.0` or `2.1.0-beta+7`. The rule is looser than semantic
    /// versioning: leading zeros and empty identifiers pass.
    pub struct Version;
    check check_version;
    schema {
        "type": "string",
        "pattern": "^\\s*[0-9]+\\.[0-9]+\\.[0-9]+(-[0-9A-Za-z.-]+)?(\\+[0-9A-Za-z.-]+)?\\s*$",
    }

    /// A [`Scope`] as a manifest spells it, where whitespace around the word is allowed.
    pub struct ScopeName;
    check |text| match scope_named(text) {
        Some(_) => Ok(()),
        None => Err(unknown_value(text, &SCOPES.map(Scope::as_str))),
    };
    schema { "type": "string", "enum": ["private", "group", "channel"] }
}

trimmed!(Text, Version, ScopeName);

integer! {
    /// A number of turns of the tool-calling loop: at least 1, and exact in JavaScript.
    pub struct Iterations(u64) in 1, js::MAX_SAFE_INTEGER;
}

keyword! {
    /// A kind of conversation.
    pub enum Scope {
        /// With one person.
        Private = "private",
        /// In a group.
        Group = "group",
        /// In a channel.
        Channel = "channel",
    }

    /// What a sub-agent starts from.
    pub enum ContextMode {
        /// Its parent's context.
        Fork = "fork",
        /// An empty context.
        Fresh = "fresh",
    }

    /// How long an agent may work.
    pub enum Effort {
        /// 3 iterations.
        Low = "low",
        /// 5 iterations.
        Medium = "medium",
        /// 10 iterations.
        High = "high",
        /// 20 iterations.
        Max = "max",
    }

    /// Whose memory an agent uses.
    pub enum Memory {
        /// The user's.
        User = "user",
        /// The session's.
        Session = "session",
        /// Its own.
        Agent = "agent",
    }
}

const SCOPES: [Scope; 3] = [Scope::Private, Scope::Group, Scope::Channel];

impl ScopeName {
    /// The scope that this names.
    pub fn scope(&self) -> Scope {
        scope_named(self).expect("the name was checked")
    }
}

impl From<Scope> for ScopeName {
    fn from(scope: Scope) -> Self {
        Self(scope.as_str().into())
    }
}

impl Effort {
    /// The budget that this effort stands for.
    pub const fn iterations(self) -> Iterations {
        Iterations(match self {
            Self::Low => 3,
            Self::Medium => 5,
            Self::High => 10,
            Self::Max => 20,
        })
    }
}

impl Iterations {
    /// The default of Zhin's setting `maxSubagentIterations`.
    pub(super) const HOST_DEFAULT: Self = Self(25);
}

/// `text` with every line ending as LF.
pub(super) fn with_line_feeds(text: &str) -> Cow<'_, str> {
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text.into()
    }
}

fn scope_named(text: &str) -> Option<Scope> {
    SCOPES.into_iter().find(|scope| scope.as_str() == js::trim(text))
}

fn check_version(text: &str) -> Result<(), Problem> {
    /// What stands before `mark`, if what follows it is a well-formed suffix.
    fn before(text: &str, mark: char) -> Option<&str> {
        let Some((head, suffix)) = text.split_once(mark) else { return Some(text) };
        let allowed = |b: u8| b.is_ascii_alphanumeric() || matches!(b, b'.' | b'-');
        if !suffix.is_empty() && suffix.bytes().all(allowed) { Some(head) } else { None }
    }
    let is_number = |part: &str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_digit());
    match before(js::trim(text), '+').and_then(|rest| before(rest, '-')) {
        Some(core) if core.split('.').count() == 3 && core.split('.').all(is_number) => Ok(()),
        _ => Err(Problem::new(
            Code::INVALID_VERSION,
            format!("{} is not a version", words::quote(text)),
        )
        .with_help("write three numbers, as in `1.0.0` or `1.0.0-beta.1`")
        .with_optional_fix(version_fix(text))),
    }
}

/// For a version with a `v`, or with parts left out.
fn version_fix(text: &str) -> Option<Fix> {
    let bare = js::trim(text).trim_start_matches(['v', 'V']);
    let padding = ".0".repeat(2usize.saturating_sub(bare.matches('.').count()));
    let meant: semver::Version = format!("{bare}{padding}").parse().ok()?;
    Some(Fix::respell(text, &meant.to_string()).certain_if(true))
}
