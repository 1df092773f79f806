//! Exact semantic versions, and what people write instead.

use std::num::IntErrorKind;

use semver::{Version, VersionReq};

use crate::declare::inline_schema;
use crate::problem::{Code, Context, Expected, Fix, Problem, words};
use crate::read::{Incoming, Read};

/// Upstream's pattern, which accepts what `semver` does, but for parts beyond u64.
const PATTERN: &str = concat!(
    r"^(0|[1-9]\d*)\.(0|[1-9]\d*)\.(0|[1-9]\d*)",
    r"(?:-((?:0|[1-9]\d*|\d*[A-Za-z-][0-9A-Za-z-]*)(?:\.(?:0|[1-9]\d*|\d*[A-Za-z-][0-9A-Za-z-]*))*))?",
    r"(?:\+([0-9A-Za-z-]+(?:\.[0-9A-Za-z-]+)*))?$",
);

const FORM: &str = "write major.minor.patch, such as `1.2.0` or `2.0.0-rc.1`";

/// Stands for [`Version`] in schemas, which must have upstream's pattern.
pub(super) struct VersionSchema;

inline_schema!(VersionSchema, { "type": "string", "pattern": PATTERN });

impl Read for Version {
    fn read(value: Incoming<'_>, cx: &mut Context) -> Option<Self> {
        let Incoming::String(text) = value else {
            let remedy = |_: &Incoming<'_>| Some(format!("{FORM}, in double quotes"));
            return value.refuse(Expected::STRING.called("a version in a string"), &remedy, cx);
        };
        match Self::parse(text) {
            Ok(version) => return Some(version),
            Err(error) => cx.error(|| explain(text, &error)),
        }
        None
    }
}

fn explain(text: &str, error: &semver::Error) -> Problem {
    let quoted = words::quote(text);
    let core = text.split(['-', '+']).next().unwrap_or(text);
    let is_huge =
        |part: &str| part.parse::<u64>().is_err_and(|it| *it.kind() == IntErrorKind::PosOverflow);
    if core.split('.').any(is_huge) {
        let message = format!("a part of the version {quoted} is beyond the limit of 64 bits");
        return Problem::new(Code::NUMBER_LIMIT, message);
    }
    let is_range =
        text.contains(['^', '~', '<', '>', '*', 'x', 'X']) && VersionReq::parse(text).is_ok();
    let meant = nearest(text).map(|version| version.to_string());
    // With a part left out, it may be meant as a range.
    let is_certain = !is_range && text.matches('.').count() >= 2;
    let fix = meant.as_ref().map(|meant| Fix::respell(text, meant).certain_if(is_certain));
    let nearest = meant.as_deref().map(words::quote);
    let (message, help) = match nearest {
        _ if text == "latest" => (format!("{quoted} is not an exact version"), FORM.to_owned()),
        _ if is_range => (
            format!("{quoted} is a range, not an exact version"),
            format!("name one version, such as {}", nearest.as_deref().unwrap_or("`1.2.0`")),
        ),
        Some(nearest) => {
            (format!("{quoted} is not a semantic version"), format!("write {nearest}"))
        }
        None => {
            let reason = words::escape(&error.to_string()).into_owned();
            (format!("{quoted} is not a semantic version: {reason}"), FORM.to_owned())
        }
    };
    Problem::new(Code::INVALID_VERSION, message).with_help(help).with_optional_fix(fix)
}

/// The version that `text` spells loosely: with a prefix, spaces, leading zeros or parts left out.
fn nearest(text: &str) -> Option<Version> {
    let text = text.trim().trim_start_matches(['v', 'V', '=', '^', '~', '>', ' ']);
    let (core, suffix) = text.split_at(text.find(['-', '+']).unwrap_or(text.len()));
    let mut parts = core.split('.').map(str::parse::<u64>);
    let mut part = || parts.next().unwrap_or(Ok(0)).ok();
    let version = format!("{}.{}.{}{suffix}", part()?, part()?, part()?);
    if parts.next().is_some() {
        return None;
    }
    version.parse().ok()
}
