//! What is wrong with a document, where, and how to mend it.

pub(crate) mod code;
mod context;
mod error;
pub(crate) mod fix;
pub(crate) mod limits;
mod loaded;
mod location;
mod pointer;
mod report;
pub(crate) mod typed_value;
pub(crate) mod words;

use std::fmt;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use serde::ser::{Serialize, SerializeMap, Serializer};

pub use code::Code;
pub(crate) use context::{Context, listing_all};
pub use error::Error;
pub use fix::Fix;
pub use limits::Limits;
pub(crate) use limits::{MAX_DEPTH, too_deep};
pub(crate) use loaded::Loaded;
use location::Lines;
pub use location::Location;
pub use pointer::Pointer;
pub use report::Report;

/// One fault or warning: a stable code, a place, a message and, where one exists, the remedy.
///
/// It serializes as an object with `severity`, `code`, `pointer`, `message`, `help`, `line` and
/// `column` (the last three may be null), and `file` and `fix` where it has them. It holds no secret value,
/// so a service can return it as it is.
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
    /// Whether the value at fault may be a secret.
    is_concealed: bool,
}

/// Whether a [`Problem`] makes its document invalid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize)]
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

    /// An error at the value being read.
    pub(crate) fn new(code: Code, message: impl Into<String>) -> Self {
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
            is_concealed: false,
        }))
    }

    pub(crate) fn into_warning(mut self) -> Self {
        self.0.severity = Severity::Warning;
        self
    }

    fn into_error(mut self) -> Self {
        self.0.severity = Severity::Error;
        self
    }

    /// Another problem at the same place, with the same help.
    #[cfg(any(feature = "agentcore", feature = "zhin", feature = "openclaw"))]
    pub(crate) fn reworded(mut self, code: Code, message: String) -> Self {
        (self.0.code, self.0.message) = (code, message);
        self
    }

    pub(crate) fn with_help(self, help: impl Into<String>) -> Self {
        self.with_optional_help(Some(help.into()))
    }

    pub(crate) fn with_optional_help(mut self, help: Option<String>) -> Self {
        self.0.help = help;
        self
    }

    pub(crate) fn with_fix(self, fix: Fix) -> Self {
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
            .with_fix(Fix::respell(found, meant).safe_if(false))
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
    #[cfg(any(feature = "zhin", feature = "openclaw"))]
    pub(crate) fn under(mut self, segment: impl fmt::Display) -> Self {
        if self.code() != Code::SYNTAX {
            self.nest(&segment.to_string());
        }
        self
    }

    #[cfg(feature = "agentcore")]
    pub(crate) fn moved_to(mut self, pointer: Pointer) -> Self {
        self.0.pointer = pointer;
        self
    }

    /// Masks the `value` at fault where the message quotes it, and in a snippet.
    #[cfg(feature = "openclaw")]
    pub(crate) fn concealing(mut self, value: &str) -> Self {
        self.0.is_concealed = true;
        if self.anchor() == Anchor::Value {
            for quoted in [value, value.trim()].map(words::quote) {
                self.0.message = self.0.message.replace(&quoted, "`…`");
            }
        }
        self
    }

    #[cfg(feature = "snippets")]
    pub(crate) fn is_concealed(&self) -> bool {
        self.0.is_concealed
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
        let mut sentence = self.message().to_owned();
        if !self.pointer().is_root() {
            sentence = format!("{}: {sentence}", words::escape(self.pointer().as_str()));
        }
        match self.help() {
            Some(help) => format!("{sentence} ({help})"),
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

impl Serialize for Problem {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(
            7 + usize::from(self.file().is_some()) + usize::from(self.fix().is_some()),
        ))?;
        map.serialize_entry("severity", &self.severity())?;
        map.serialize_entry("code", &self.code())?;
        map.serialize_entry("pointer", self.pointer())?;
        map.serialize_entry("message", self.message())?;
        map.serialize_entry("help", &self.help())?;
        map.serialize_entry("line", &self.location().map(|at| at.line()))?;
        map.serialize_entry("column", &self.location().map(|at| at.column()))?;
        if let Some(file) = self.file() {
            map.serialize_entry("file", &file.to_string_lossy())?;
        }
        if let Some(fix) = self.fix() {
            map.serialize_entry("fix", fix)?;
        }
        map.end()
    }
}

impl schemars::JsonSchema for Problem {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "AgentDefinitionProblem".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({
            "description": "One fault or warning in a document.",
            "type": "object",
            "required": ["severity", "code", "pointer", "message", "help", "line", "column"],
            "properties": {
                "severity": { "description": "`error` or `warning`.", "type": "string" },
                "code": { "description": "The stable name of the kind of problem.", "type": "string" },
                "pointer": { "description": "The place, as a JSON Pointer.", "type": "string" },
                "message": { "type": "string" },
                "help": { "type": ["string", "null"] },
                "line": { "type": ["integer", "null"], "minimum": 1 },
                "column": { "type": ["integer", "null"], "minimum": 1 },
                "file": { "type": "string" },
                "fix": {
                    "description": "What would mend it, and whether that has only one reading.",
                    "type": "object",
                    "required": ["description", "safe"],
                    "properties": { "description": { "type": "string" }, "safe": { "type": "boolean" } },
                },
            },
        })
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
