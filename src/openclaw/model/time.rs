use std::time::Duration;

use crate::declare::text;
use crate::problem::{Code, Problem};
use crate::value::js;

pub(crate) const MINUTE: f64 = 60_000.0;
pub(crate) const HOUR: f64 = 60.0 * MINUTE;
pub(crate) const DAY: f64 = 24.0 * HOUR;
/// `ms` comes before `m`, which it starts with.
const UNITS: [(&str, f64); 5] =
    [("ms", 1.0), ("s", 1_000.0), ("m", MINUTE), ("h", HOUR), ("d", DAY)];

text! {
    /// The time between heartbeats, such as `45m` or `1h30m`. The units are `ms`, `s`, `m`, `h`
    /// and `d`, and a bare number is minutes. Zero, or an empty string, turns heartbeats off.
    pub struct Interval;
    check |text| milliseconds(text).map(drop);
    schema { "type": "string" }

    /// A time from `00:00` to `24:00`. An empty string is the same as none.
    pub struct TimeOfDay;
    check check_time;
    schema { "type": "string", "pattern": "^(([01][0-9]|2[0-3]):[0-5][0-9]|24:00)?$" }
}

impl Interval {
    /// The time, unless it turns heartbeats off.
    pub fn duration(&self) -> Option<Duration> {
        milliseconds(self).ok().filter(|&ms| ms > 0).map(Duration::from_millis)
    }
}

pub(crate) fn milliseconds(text: &str) -> Result<u64, Problem> {
    if text.is_empty() { Ok(0) } else { milliseconds_in(text, MINUTE) }
}

/// A duration in which a bare number counts `unit`s.
pub(crate) fn milliseconds_in(text: &str, unit: f64) -> Result<u64, Problem> {
    let total = sum_of_parts(&js::trim(text).to_ascii_lowercase(), unit).map(f64::round);
    total.filter(|&ms| ms <= js::MAX_SAFE_INTEGER as f64).map(|ms| ms as u64).ok_or_else(|| {
        Problem::quoting(Code::INVALID_FORMAT, text, |text| format!("{text} is not a duration"))
            .with_help("write numbers with `ms`, `s`, `m`, `h` or `d`, such as `30m` or `1h30m`")
    })
}

fn sum_of_parts(mut text: &str, bare_unit: f64) -> Option<f64> {
    if let (number, "") = leading_number(text)? {
        return Some(number * bare_unit);
    }
    let mut total = 0.0;
    while !text.is_empty() {
        let (number, rest) = leading_number(text)?;
        let (unit, size) = UNITS.iter().find(|(unit, _)| rest.starts_with(unit))?;
        total += number * size;
        text = &rest[unit.len()..];
    }
    Some(total)
}

pub(crate) fn leading_number(text: &str) -> Option<(f64, &str)> {
    let end = text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len());
    let (number, rest) = text.split_at(end);
    if number.starts_with('.') || number.ends_with('.') {
        return None;
    }
    Some((number.parse().ok()?, rest))
}

pub(crate) fn check_time(text: &str) -> Result<(), Problem> {
    match text.as_bytes() {
        []
        | b"24:00"
        | [b'0' | b'1', b'0'..=b'9', b':', b'0'..=b'5', b'0'..=b'9']
        | [b'2', b'0'..=b'3', b':', b'0'..=b'5', b'0'..=b'9'] => Ok(()),
        _ => {
            let message = |text: &str| format!("{text} is not a time of day");
            Err(Problem::quoting(Code::INVALID_FORMAT, text, message)
                .with_help("write `HH:MM`, from `00:00` to `24:00`"))
        }
    }
}
