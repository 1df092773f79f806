use super::Read;
use crate::problem::{Code, Error, Pointer, Problem, Report};

/// A document or value inside a type of your own, whose faults are kept for you instead of failing the
/// whole deserialization.
///
/// serde's errors are only text. With `Checked`, a service gets the [`Problem`](crate::Problem)s
/// themselves. Broken syntax and too much nesting still fail at once. `T` is a document of any
/// format, a `Bundle`, or any type of their fields, such as a key or a `Version`. The schema is `T`'s.
///
/// An OpenClaw `Config` loads even if OpenClaw would refuse it. For one, call `into_valid`, and
/// not `into_result`, to get the check's problems.
///
/// ```
/// use agent_definition::{AgentDefinition, Checked, Pointer};
///
/// #[derive(serde::Deserialize)]
/// struct Request {
///     definition: Checked<AgentDefinition>,
/// }
///
/// let request: Request = serde_json::from_str(r#"{"definition": {"configName": " "}}"#)?;
/// let error = request.definition.into_result().unwrap_err();
/// let error = error.prefixed(&Pointer::root().join("definition"));
/// assert_eq!(error.problems()[0].pointer(), "/definition/configName");
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Checked<T>(pub(crate) Result<T, Error>);

impl<T> Checked<T> {
    /// The document.
    ///
    /// # Errors
    ///
    /// Its faults, with pointers that start at the document and no locations.
    pub fn into_result(self) -> Result<T, Error> {
        self.0
    }

    /// The value, or else adds its faults to `report`, below the `key` that it had in your type.
    pub fn or_report(self, key: &str, report: &mut Report) -> Option<T> {
        match self.0 {
            Ok(value) => return Some(value),
            Err(error) => report.merge(error.prefixed(&Pointer::root().join(key)).into()),
        }
        None
    }
}

impl<'de, T: Read> serde::Deserialize<'de> for Checked<T> {
    fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        super::deserialize(input).map(Self)
    }
}

impl<T> From<Result<T, Error>> for Checked<T> {
    fn from(result: Result<T, Error>) -> Self {
        Self(result)
    }
}

/// The fault of a key that is missing, for `#[serde(default)]`.
impl<T> Default for Checked<T> {
    fn default() -> Self {
        Self(Err(Problem::new(Code::MISSING_KEY, "this key is missing").into()))
    }
}
