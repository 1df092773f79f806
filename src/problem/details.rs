//! A report as the body of an HTTP answer.

use super::wire::{object_schema, report_properties, wire_schema};
use super::{Error, Report};

/// A [`Report`] as an RFC 9457 problem document. The report's keys are its extension members, so a
/// client may read the same body as a `Report`.
///
/// ```
/// use agent_definition::{AgentDefinition, ProblemDetails};
///
/// let details = ProblemDetails::from(AgentDefinition::from_json("{}").unwrap_err());
/// assert_eq!(details.status, 422);
/// assert_eq!(details.detail.as_deref(), Some("missing key `configName`"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct ProblemDetails {
    /// A URI for the kind of problem, at first `about:blank`.
    ///
    /// JSON: `type`.
    #[serde(rename = "type", default = "blank")]
    pub kind: String,
    /// That kind in a few words, at first the name of the status.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// The HTTP status.
    pub status: u16,
    /// The first error, and how many more there are.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
    /// A URI for this occurrence.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub instance: Option<String>,
    /// The problems.
    #[serde(flatten)]
    pub report: Report,
}

fn blank() -> String {
    "about:blank".to_owned()
}

impl ProblemDetails {
    /// The `Content-Type` to send it with.
    pub const CONTENT_TYPE: &str = "application/problem+json";

    /// One with this HTTP status. `From` gives 422.
    pub fn new(status: u16, report: impl Into<Report>) -> Self {
        let report = report.into();
        let title = match status {
            400 => Some("Bad Request"),
            403 => Some("Forbidden"),
            404 => Some("Not Found"),
            409 => Some("Conflict"),
            412 => Some("Precondition Failed"),
            413 => Some("Content Too Large"),
            422 => Some("Unprocessable Content"),
            428 => Some("Precondition Required"),
            _ => None,
        };
        let detail = report.errors().next().map(|first| match report.error_count() - 1 {
            0 => first.sentence(),
            more => format!("{}; and {more} more", first.sentence()),
        });
        Self { kind: blank(), title: title.map(Into::into), status, detail, instance: None, report }
    }
}

impl From<Report> for ProblemDetails {
    fn from(report: Report) -> Self {
        Self::new(422, report)
    }
}

impl From<Error> for ProblemDetails {
    fn from(error: Error) -> Self {
        Self::new(422, error)
    }
}

wire_schema!(ProblemDetails, |generator| {
    let mut properties = report_properties(generator);
    properties["status"] = serde_json::json!({ "type": "integer" });
    for key in ["type", "title", "detail", "instance"] {
        properties[key] = serde_json::json!({ "type": "string" });
    }
    let optional = ["title", "detail", "instance", "omittedErrors"];
    object_schema("A report, as an RFC 9457 problem document.", &optional, properties)
});
