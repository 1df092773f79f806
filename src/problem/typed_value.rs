//! A value that was typed into a key, as in `{"API_KEY=sk-123": ""}`. Keys are otherwise shown.

use std::borrow::Cow;

/// How the tokens of some well-known services start.
const TOKEN_STARTS: [&str; 7] = ["sk-", "AIza", "ghp_", "gho_", "github_pat_", "xoxb-", "xoxp-"];
const SEPARATORS: [char; 6] = ['=', '＝', ':', '：', ' ', '\t'];
const MIN_TOKEN_BYTES: usize = 20;
const MIN_RUN_BYTES: usize = 12;
const MAX_CREDENTIAL_BYTES: usize = 8192;

/// How the mask of a redacted document starts.
pub(crate) const MASK: &str = "<redacted";

/// A text as the name that it starts with, and the value after that.
pub(crate) struct TypedValue<'a> {
    /// With the separator.
    head: &'a str,
    pub(crate) value: &'a str,
}

impl<'a> TypedValue<'a> {
    /// `=` and `: ` part any name from a value. Ordinary keys have a lone `:` or a space, so those
    /// count only after the name of a secret.
    pub(crate) fn of(text: &'a str) -> Option<Self> {
        let split = |at: usize| Self { head: &text[..at], value: &text[at..] };
        if text.len() >= MIN_TOKEN_BYTES
            && let Some(start) = TOKEN_STARTS.iter().find(|start| text.starts_with(**start))
            && text.contains(|c: char| c.is_ascii_digit())
        {
            return Some(split(start.len()));
        }
        for (at, separator) in text.match_indices(SEPARATORS) {
            let typed = split(at + separator.len());
            let is_separator = match separator {
                "=" | "＝" => true,
                ":" if typed.value.starts_with(' ') => true,
                // An address with a password or a query in it.
                ":" if typed.value.starts_with("//") => {
                    return Some(typed).filter(|typed| typed.value.contains(['@', '=']));
                }
                _ => is_secret_name(&text[..at]),
            };
            if is_separator {
                return Some(typed)
                    .filter(|typed| !typed.value.trim_matches([' ', '=']).is_empty());
            }
        }
        None
    }

    /// Whether a key has a secret typed into it.
    pub(crate) fn has_secret(key: &'a str) -> bool {
        Self::of(key).is_some_and(|typed| typed.is_secret())
    }

    /// Whether a whole string is a well-known token, or an address with a password or token.
    pub(crate) fn is_credential(text: &'a str) -> bool {
        if text.len() > MAX_CREDENTIAL_BYTES || text.contains(char::is_whitespace) {
            return false;
        }
        let Some((scheme, address)) = text.split_once("://") else {
            // `sk-learn-pipeline-v2` has only words.
            let has_run = text.split(['-', '_']).any(|part| part.len() >= MIN_RUN_BYTES);
            return has_run && Self::of(text).is_some_and(|it| TOKEN_STARTS.contains(&it.head));
        };
        let user = address.split('/').next().and_then(|host| host.split_once('@'));
        let is_token = |name: &str| {
            is_secret_name(name)
                || ["key", "sig"].contains(&name)
                || name_ends_with(name, "SIGNATURE")
        };
        let mut parameters = address.split(['?', '&']).skip(1).filter_map(|it| it.split_once('='));
        user.is_some_and(|(user, _)| user.contains(':') || scheme.starts_with("http"))
            || parameters.any(|(name, _)| is_token(name))
    }

    /// Whether any word of a command or rule is one.
    pub(crate) fn has_credential(text: &'a str) -> bool {
        Self::is_credential(text)
            || text
                .split(|c: char| c.is_whitespace() || "()\"'=".contains(c))
                .any(Self::is_credential)
    }

    pub(crate) fn name(&self) -> &'a str {
        self.head.trim_end_matches(SEPARATORS)
    }

    /// Whether the name, or the start of a token, says that the value is a secret.
    pub(crate) fn is_secret(&self) -> bool {
        let name = self.name();
        let is_name = name.chars().all(|c| c.is_alphanumeric() || "_-. ".contains(c));
        TOKEN_STARTS.contains(&self.head) || (is_name && is_secret_name(name))
    }
}

/// `key` with `…` in place of any value that was typed into it.
pub(crate) fn masked(key: &str) -> Cow<'_, str> {
    TypedValue::of(key).map_or(key.into(), |typed| format!("{}…", typed.head).into())
}

/// Only the end of the name counts, so `MAX_TOKENS` and `TOKEN_URL` pass.
pub(crate) fn is_secret_name(name: &str) -> bool {
    let endings: &[&str] = match letters_backwards(name).next() {
        Some(b'D') => &["PASSWORD", "PASSWD"],
        Some(b'E') => &["PASSPHRASE"],
        Some(b'N') => &["TOKEN", "AUTHORIZATION"],
        Some(b'R') => &["BEARER"],
        Some(b'S') => &["CREDENTIALS"],
        Some(b'T') => &["SECRET"],
        Some(b'Y') => &["APIKEY", "ACCESSKEY", "PRIVATEKEY", "SECRETKEY"],
        _ => &[],
    };
    endings.iter().any(|ending| name_ends_with(name, ending))
}

/// Without regard to case, `_`, `-` and `.`. `ending` is in capitals.
pub(crate) fn name_ends_with(name: &str, ending: &str) -> bool {
    letters_backwards(name).take(ending.len()).eq(ending.bytes().rev())
}

fn letters_backwards(name: &str) -> impl Iterator<Item = u8> {
    let letters = name.bytes().rev().filter(|b| !matches!(b, b'_' | b'-' | b'.'));
    letters.map(|b| b.to_ascii_uppercase())
}

/// Whether what stands under a key or pointer may be a secret, in any of the formats.
pub(crate) fn is_sensitive(place: &str) -> bool {
    const WORDS: &str = "env mcp claude header param args token secret password apikey api_key apibase url uri endpoint data credential encrypt signing";
    let place = place.to_ascii_lowercase();
    WORDS.split(' ').any(|word| place.contains(word))
        || is_secret_name(place.trim_matches(['"', '\'']))
        || place.split(['/', '"', '\'']).any(|key| matches!(key, "key" | "auth" | "command"))
}
