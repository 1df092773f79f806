//! The strings that OpenClaw parses: durations, sizes, addresses and the like.

use std::net::IpAddr;

use serde::Deserialize;
use url::{Host, Url};

use crate::openclaw::model::{
    DAY, HOUR, MINUTE, check_roster_key, leading_number, milliseconds, milliseconds_in,
};
use crate::problem::{Code, Problem};
use crate::value::js;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Notation {
    AgentKey,
    ModelOrNone,
    /// A heartbeat's.
    Interval,
    /// Durations, by what a bare number counts.
    Hours,
    Days,
    SomeDays,
    MinuteOrMore,
    Bytes,
    Url,
    WebUrl,
    /// One that nobody on the way can alter.
    SafeUrl,
    PlainUrl,
    DocumentUrl,
    Origin,
    PublicOrigin,
    Host,
    Domain,
    CssWidth,
}

impl Notation {
    pub(super) fn check(self, text: &str) -> Result<(), Problem> {
        let url = |fits: fn(&Url) -> bool| Url::parse(js::trim(text)).is_ok_and(|url| fits(&url));
        let (fits, what) = match self {
            Self::AgentKey => return check_roster_key(text),
            Self::Interval => return milliseconds(text).map(drop),
            Self::Hours => return milliseconds_in(text, HOUR).map(drop),
            Self::Days => return milliseconds_in(text, DAY).map(drop),
            Self::SomeDays => (milliseconds_in(text, DAY)? > 0, "longer than no time"),
            Self::MinuteOrMore => (
                text.ends_with(char::is_alphabetic) && milliseconds(text)? as f64 >= MINUTE,
                "a minute or more, with its unit",
            ),
            Self::Bytes => return check_size(text),
            Self::ModelOrNone => {
                (text.is_empty() || split_model(text).is_some(), "`provider/model`, or empty")
            }
            Self::Url => (url(|_| true), "a URL"),
            Self::WebUrl => (url(is_web), "an `http` or `https` URL"),
            Self::SafeUrl => (url(is_safe), "an `https` URL, or an `http` one on this machine"),
            Self::PlainUrl => (
                url(|url| url.scheme() == "https" && is_plain(url)),
                "an `https` URL without a user, a query or a fragment",
            ),
            Self::DocumentUrl => (
                url(|url| url.scheme() == "https" && url.path() != "/"),
                "an `https` URL with a path",
            ),
            Self::Origin => (url(is_origin), "an `http` or `https` origin, without a path"),
            Self::PublicOrigin => (
                url(|url| is_origin(url) && is_safe(url)),
                "an `https` origin, or an `http` one on this machine, without a path",
            ),
            Self::Host => (is_host(text), "one host, without a scheme, port, path or `*`"),
            Self::Domain => (is_domain(text), "a domain name with a dot in it"),
            Self::CssWidth => (is_css_width(text), "a CSS width, such as `960px`"),
        };
        if fits { Ok(()) } else { Err(must_be(what)) }
    }
}

pub(super) fn must_be(what: &str) -> Problem {
    Problem::new(Code::INVALID_FORMAT, format!("must be {what}"))
}

/// The provider and the model of `provider/model`.
pub(super) fn split_model(text: &str) -> Option<(&str, &str)> {
    let (provider, model) = text.split_once('/')?;
    Some((js::trim(provider), js::trim(model))).filter(|it| !it.0.is_empty() && !it.1.is_empty())
}

fn check_size(text: &str) -> Result<(), Problem> {
    const UNITS: [[&str; 2]; 5] = [["", "b"], ["k", "kb"], ["m", "mb"], ["g", "gb"], ["t", "tb"]];
    let lower = js::trim(text).to_ascii_lowercase();
    let bytes = leading_number(&lower).and_then(|(number, unit)| {
        let power = UNITS.iter().position(|names| names.contains(&unit))?;
        Some(number * 1024f64.powi(power as i32))
    });
    if bytes.is_some_and(|bytes| bytes.round() <= js::MAX_SAFE_INTEGER as f64) {
        return Ok(());
    }
    Err(Problem::quoting(Code::INVALID_FORMAT, text, |text| format!("{text} is not a size"))
        .with_help("write a number and `b`, `kb`, `mb`, `gb` or `tb`, with no space: `500mb`"))
}

fn is_web(url: &Url) -> bool {
    matches!(url.scheme(), "http" | "https")
}

fn is_safe(url: &Url) -> bool {
    let is_local = matches!(url.host_str(), Some("localhost" | "127.0.0.1" | "[::1]"));
    url.scheme() == "https" || url.scheme() == "http" && is_local
}

fn is_plain(url: &Url) -> bool {
    let parts = [Some(url.username()), url.password(), url.query(), url.fragment()];
    parts.into_iter().flatten().all(str::is_empty)
}

fn is_origin(url: &Url) -> bool {
    is_web(url) && is_plain(url) && url.path() == "/"
}

fn is_host(text: &str) -> bool {
    let name = text.trim_end_matches('.');
    match Host::parse(name) {
        Ok(Host::Domain(ascii)) => ascii.len() <= 253 && ascii.split('.').all(is_label),
        Ok(_) => true,
        Err(_) => name.trim_start_matches('[').trim_end_matches(']').parse::<IpAddr>().is_ok(),
    }
}

fn is_domain(text: &str) -> bool {
    let is_name = matches!(Host::parse(text), Ok(Host::Domain(_)));
    is_name && text.len() <= 220 && text.contains('.') && text.split('.').all(is_label)
}

fn is_label(label: &str) -> bool {
    (1..=63).contains(&label.len())
        && !label.starts_with('-')
        && !label.ends_with('-')
        && label.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
}

/// The inside of a function such as `calc(...)` is not judged.
fn is_css_width(text: &str) -> bool {
    let width = text.to_ascii_lowercase();
    if let Some((function, rest)) = width.split_once('(') {
        return matches!(function, "calc" | "clamp" | "fit-content" | "max" | "min")
            && rest.ends_with(')');
    }
    let unit = width.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    let units = ["px", "rem", "em", "ch", "vw", "vh", "vmin", "vmax", "%"];
    matches!(&*width, "none" | "min-content" | "max-content")
        || unit.len() < width.len() && units.contains(&unit)
}
