//! Credentials that are known by their own shape.

use super::words::{is_random, runs};
use super::{Sensitivity, Spans};

/// How the tokens of well-known services start. That start is shown, as it says whose token it is.
#[rustfmt::skip]
const STARTS: [&str; 32] = [
    "sk-", "sk_", "rk_live_", "whsec_", "AIza", "ya29.", "GOCSPX-", "AKIA", "ASIA", "ghp_", "gho_",
    "ghu_", "ghs_", "ghr_", "github_pat_", "glpat-", "xoxb-", "xoxp-", "xoxa-", "xapp-", "hf_", "npm_",
    "pypi-", "gsk_", "xai-", "pplx-", "tvly-", "ntn_", "lin_api_", "dop_v1_", "SG.", "eyJ",
];

const MIN_BODY_BYTES: usize = 12;

pub(super) fn find(text: &str, content: Sensitivity, found: &mut Spans) {
    for (start, word) in runs(text, |c| c.is_ascii_alphanumeric() || "-_.".contains(c)) {
        let word = word.trim_end_matches('.');
        if word.len() < MIN_BODY_BYTES {
            continue;
        }
        if let Some(body) = body_of_token(word) {
            found.push(start + body..start + word.len());
        } else if is_bot_token(&text[..start], word) {
            found.push(start..start + word.len());
        } else if content == Sensitivity::Command && !is_pinned_version(&text[..start]) {
            let parts = runs(word, |c| c != '.').filter(|(_, part)| is_random(part));
            found.extend(parts.map(|(at, part)| start + at..start + at + part.len()));
        }
    }
    private_keys(text, found);
}

/// Where the secret part of a well-known token starts, if the word has one.
pub(super) fn body_of_token(word: &str) -> Option<usize> {
    let mut parts = runs(word, |c| c.is_ascii_alphanumeric());
    let body = parts.find_map(|(at, _)| {
        let start = STARTS.iter().find(|start| word[at..].starts_with(**start))?;
        Some(at + start.len())
    })?;
    // `sk-learn-pipeline-v2` and `ASIA_PACIFIC_REGION` have only words.
    let is_drawn = |part: &str| {
        part.len() >= MIN_BODY_BYTES && !part.bytes().all(|byte| byte.is_ascii_lowercase())
    };
    let is_token = is_random(&word[body..]) || word[body..].split(['-', '_', '.']).any(is_drawn);
    if is_token { Some(body) } else { None }
}

/// Telegram's are a number, a colon and then `AA…`.
fn is_bot_token(before: &str, word: &str) -> bool {
    let number = before.strip_suffix(':').unwrap_or_default();
    number.ends_with(|c: char| c.is_ascii_digit()) && word.starts_with("AA") && word.len() >= 30
}

/// A commit or a digest looks as random as a key.
fn is_pinned_version(before: &str) -> bool {
    before.ends_with("sha256:") || before.ends_with(['@', '#'])
}

/// What lies between the first and the last line of a key in PEM.
fn private_keys(text: &str, found: &mut Spans) {
    const MARK: &str = "PRIVATE KEY-----";
    let mut marks = text.match_indices(MARK).map(|(at, _)| at);
    while let Some(first) = marks.next() {
        let start = first + MARK.len();
        let end = marks.next().and_then(|last| text[start..last].rfind("-----END"));
        found.push(start..end.map_or(text.len(), |end| start + end));
    }
}
