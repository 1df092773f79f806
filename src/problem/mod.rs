//! What is wrong with a document, where, and how to mend it.

pub(crate) mod code;
mod context;
mod details;
mod error;
mod examined;
mod facts;
pub(crate) mod fix;
pub(crate) mod limits;
mod location;

mod pointer;
mod report;

mod wire;
pub(crate) mod words;
#[cfg(feature = "toolkit")]
pub(crate) mod work;

use std::fmt;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

pub use code::Code;
pub(crate) use context::Context;
#[cfg(feature = "toolkit")]
pub(crate) use context::listing_up_to;
pub use details::ProblemDetails;
pub use error::Error;
pub(crate) use examined::Examined;
pub(crate) use facts::Expected;
use facts::Facts;
pub use facts::JsonType;
pub use fix::Fix;
pub use limits::Limits;
pub(crate) use limits::{MAX_DEPTH, too_deep};
use location::Lines;
pub use location::Location;

pub use pointer::Pointer;
pub use report::Report;
#[cfg(feature = "toolkit")]
pub(crate) use wire::{escaped, object_schema, wire_schema};

use crate::secret;

/// One fault or warning: a stable code, a place, a message and, where one exists, the remedy.
///
/// It serializes as an object with `severity`, `code`, `pointer`, `message`, `help`, `line` and
/// `column` (the last three may be null), and `file` and `fix` where it has them. It holds no secret value,
/// so a service can return it as it is. One that is read back has no span, key or expected
/// type, and its fix cannot be applied.
///
/// ```
/// use agent_definition::{AgentDefinition, Code};
///
/// let error = AgentDefinition::from_json(r#"{"configName": "a", "model_name": "m"}"#).unwrap_err();
/// let problem = &error.problems()[0];
/// assert_eq!(problem.code(), Code::UNKNOWN_KEY);
/// assert_eq!(problem.pointer(), "/model_name");
/// assert_eq!(problem.help(), Some("did you mean `modelName`?"));
/// assert_eq!(problem.location().unwrap().column(), 21);
/// ```
///
/// What a problem keeps of the input is bounded: 64 characters of a quoted value, 256 of a key in a
/// pointer, and 2,048 bytes of a pointer.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Problem(Box<Details>);

#[derive(Clone, PartialEq, Eq, Hash)]
struct Details {
    severity: Severity,
    code: Code,
    pointer: Pointer,
    anchor: Anchor,
    message: String,
    help: Option<String>,
    fix: Option<Fix>,
    location: Option<Location>,
    file: Option<Arc<Path>>,
    facts: Facts,
}

/// Whether a [`Problem`] makes its document invalid.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// The document is valid, but probably not what its author meant.
    Warning,
    /// The document is invalid.
    Error,
}

/// Which text at a pointer a problem is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Anchor {
    Value,
    Key,
    /// The second occurrence of the key.
    RepeatedKey,
}

impl Problem {
    /// Whether this is an error or a warning.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// The kind of problem. Codes are stable; messages may improve.
    pub fn code(&self) -> Code {
        self.0.code
    }

    /// The place in the document. A missing key points at its object, an unknown key at that key.
    pub fn pointer(&self) -> &Pointer {
        &self.0.pointer
    }

    /// What is wrong, in plain words.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// How to mend it, where there is more to say than the message does.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// The key or variable that is missing, or the option that a conversion needs.
    pub fn key(&self) -> Option<&str> {
        self.0.facts.key.as_deref()
    }

    /// The types that the value may have, if it has another.
    pub fn expected(&self) -> &[JsonType] {
        &self.0.facts.expected
    }

    /// The change to the text that mends it, where one is known.
    pub fn fix(&self) -> Option<&Fix> {
        self.0.fix.as_ref()
    }

    /// The place in the text, if the document was read from text.
    pub fn location(&self) -> Option<Location> {
        self.0.location
    }

    /// The file, if the document was read from one.
    pub fn file(&self) -> Option<&Path> {
        self.0.file.as_deref()
    }

    /// Moves the pointer below `prefix`, for a document embedded in a larger one.
    #[must_use]
    pub fn prefixed(mut self, prefix: &Pointer) -> Self {
        self.0.pointer = prefix.concat(&self.0.pointer);
        self
    }

    /// An error about the whole document, for a rule of your own. Keep secrets out of `message`;
    /// its control characters are escaped where it is displayed.
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            severity: Severity::Error,
            code,
            pointer: Pointer::root(),
            anchor: Anchor::Value,
            message: message.into(),
            help: None,
            fix: None,
            location: None,
            file: None,
            facts: Facts::default(),
        }))
    }

    /// One whose message has the `value` at fault. `message` is given that value in backticks.
    pub(crate) fn quoting(code: Code, value: &str, message: impl Fn(&str) -> String) -> Self {
        let mut problem = Self::new(code, message(&words::quote(value)));
        problem.0.facts.concealed_message = Some(message(&words::quote(secret::MASK)).into());
        problem
    }

    /// `found` is the value, or its type.
    pub(crate) fn wrong_type(expected: Expected<'_>, found: impl fmt::Display) -> Self {
        let message = format!("expected {}, found {found}", expected.words);
        let mut problem = Self::new(Code::WRONG_TYPE, message);
        problem.0.facts.expected = expected.types.into();
        problem
    }

    pub(crate) fn with_key(mut self, key: &str) -> Self {
        self.0.facts.key = Some(key.into());
        self
    }

    /// Places it at a value. [`Report::locate`] finds the line and column.
    #[must_use]
    pub fn with_pointer(mut self, pointer: Pointer) -> Self {
        self.0.pointer = pointer.bounded();
        self
    }

    /// Makes it a warning.
    #[must_use]
    pub fn into_warning(mut self) -> Self {
        self.0.severity = Severity::Warning;
        self
    }

    pub(crate) fn into_error(mut self) -> Self {
        self.0.severity = Severity::Error;
        self
    }

    /// Another problem at the same place, with the same help.
    pub(crate) fn reworded(mut self, code: Code, message: String) -> Self {
        (self.0.code, self.0.message) = (code, message);
        self.0.facts.concealed_message = None;
        self
    }

    /// Says how to mend it.
    #[must_use]
    pub fn with_help(self, help: impl Into<String>) -> Self {
        self.with_optional_help(Some(help.into()))
    }

    /// For help that is made from the value at fault.
    pub(crate) fn with_help_from_value(mut self, help: String) -> Self {
        self.0.facts.has_value_in_help = true;
        self.with_help(help)
    }

    pub(crate) fn with_optional_help(mut self, help: Option<String>) -> Self {
        self.0.help = help;
        self
    }

    /// Gives it a fix, which [`Format::fix_text_with`](crate::format::Format::fix_text_with) applies.
    #[must_use]
    pub fn with_fix(self, fix: Fix) -> Self {
        self.with_optional_fix(Some(fix))
    }

    pub(crate) fn with_optional_fix(mut self, fix: Option<Fix>) -> Self {
        self.0.fix = fix;
        self
    }

    /// For a string that names nothing: asks whether it means another name, which is a guess.
    pub(crate) fn suggesting(self, found: &str, meant: Option<&str>) -> Self {
        let Some(meant) = meant else { return self };
        self.with_help(format!("did you mean {}?", words::quote(meant)))
            .with_fix(Fix::respell(found, meant).guess())
    }

    /// Moves the problem one step further in: `problem.at("skills").at(2)`.
    pub(crate) fn at(mut self, segment: impl fmt::Display) -> Self {
        self.0.pointer.append_bounded(&segment.to_string());
        self
    }

    /// Puts a step in front of the pointer, as the reader does on its way out of a value.
    pub(crate) fn nest(&mut self, segment: &str) {
        self.0.pointer.prepend_bounded(segment);
    }

    /// [`Self::nest`] for what stopped a parser. A syntax error keeps no pointer, as the keys
    /// around it may be misread text.
    pub(crate) fn under(mut self, segment: impl fmt::Display) -> Self {
        if self.code() != Code::SYNTAX {
            self.nest(&segment.to_string());
        }
        self
    }

    /// Without the value at fault, for one that is a secret.
    #[cfg(feature = "toolkit")]
    pub(crate) fn concealed(mut self) -> Self {
        if let Some(message) = self.0.facts.concealed_message.take() {
            self.0.message = message.into();
        }
        if self.0.facts.has_value_in_help {
            self.0.help = None;
        }
        self
    }

    /// A fix so far was for a value, and is none for a key.
    pub(crate) fn anchored(mut self, anchor: Anchor) -> Self {
        (self.0.anchor, self.0.fix) = (anchor, None);
        self
    }

    pub(crate) fn anchor(&self) -> Anchor {
        self.0.anchor
    }

    pub(crate) fn located(mut self, text: &str, span: Range<usize>) -> Self {
        self.0.location = Some(Lines::new(text).locate(span));
        self
    }

    pub(crate) fn in_file(mut self, file: &Path) -> Self {
        self.0.file = Some(file.into());
        self
    }

    /// `pointer: message (help)`, less what it lacks.
    pub(crate) fn sentence(&self) -> String {
        let mut sentence = words::escape(self.message()).into_owned();
        if !self.pointer().is_root() {
            sentence = format!("{}: {sentence}", words::escape(self.pointer().as_str()));
        }
        match self.help() {
            Some(help) => format!("{sentence} ({})", words::escape(help)),
            None => sentence,
        }
    }

    pub(crate) fn is_error(&self) -> bool {
        self.0.severity == Severity::Error
    }
}

/// One line: `file:line:column: pointer: message (help)`, less what is unknown.
impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.file().map(words::path), self.location()) {
            (Some(file), Some(location)) => write!(f, "{file}:{location}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some(location)) => write!(f, "{location}: ")?,
            (None, None) => {}
        }
        if !self.is_error() {
            write!(f, "{}: ", self.severity())?;
        }
        f.write_str(&self.sentence())
    }
}

impl fmt::Debug for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Problem({}: {self})", self.code())
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}
