//! What the name of a key, a variable or a flag says of its value.

#[rustfmt::skip]
const SECRET_ENDINGS: [&str; 22] = [
    "PASSWORD", "PASSWD", "PASSPHRASE", "TOKEN", "AUTHORIZATION", "BEARER", "COOKIE", "CREDENTIALS",
    "SECRET", "APIKEY", "ACCESSKEY", "PRIVATEKEY", "SECRETKEY", "ACCOUNTKEY", "AUTHKEY", "APPKEY",
    "ENCRYPTIONKEY", "LICENSEKEY", "MASTERKEY", "SIGNINGKEY", "SUBSCRIPTIONKEY", "SECRETKEYBASE",
];

/// These end other words too, as in `bypass`, so they count only after a separator.
const SECRET_LAST_WORDS: [&str; 4] = ["PASS", "PWD", "PW", "PAT"];

#[rustfmt::skip]
#[cfg(feature = "toolkit")]
const REDIRECTING_ENDINGS: [&str; 30] = [
    "URL", "URLS", "URI", "ENDPOINT", "HOST", "HOSTNAME", "HOSTS", "ADDRESS", "ADDR", "DOMAIN", "PORT",
    "PROXY", "SERVER", "BASE", "ROOT", "REGISTRY", "TARGET", "PROVIDER", "TYPE", "COMMAND", "CMD",
    "ARGS", "ARGV", "HELPER", "ENTRYPOINT", "IMAGE", "CWD", "PATH", "OPTIONS", "PRELOAD",
];

/// Only the end of the name counts, so `MAX_TOKENS` and `TOKEN_URL` pass.
pub(crate) fn is_secret_name(name: &str) -> bool {
    // A second one is called `API_KEY_2`.
    let name = match name.strip_suffix(|c: char| c.is_ascii_digit()) {
        Some(start) => start.strip_suffix('_').unwrap_or(name),
        None => name,
    };
    if has_secret_ending(name) {
        return true;
    }
    // No last word is longer than this, and a long name need not be searched to its start.
    let mut tail = name.bytes().rev().take("_PASS".len());
    let Some(length) = tail.position(|byte| matches!(byte, b'_' | b'-' | b'.')) else {
        return false;
    };
    let (start, last) = name.split_at(name.len() - length);
    // `skillKey` and `sort-key` are names, and `OPENAI_KEY` is a credential.
    let is_variable = last == "KEY" && !ends_with(start, "PUBLIC");
    is_variable || SECRET_LAST_WORDS.iter().any(|word| word.eq_ignore_ascii_case(last))
}

pub(super) fn has_secret_ending(name: &str) -> bool {
    // Every word of every text is asked, and its last letter rules out most endings.
    let Some(last) = name.bytes().rfind(|byte| !matches!(byte, b'_' | b'-' | b'.')) else {
        return false;
    };
    let last = char::from(last.to_ascii_uppercase());
    SECRET_ENDINGS.iter().any(|ending| ending.ends_with(last) && ends_with(name, ending))
}

/// Whether a key holds environment variables or headers, any of which may be a credential.
pub(crate) fn is_environment(key: &str) -> bool {
    ["env", "environmentVariables", "headers"].iter().any(|name| name.eq_ignore_ascii_case(key))
}

/// Whether a value of this name may decide where the secrets beside it are sent.
#[cfg(feature = "toolkit")]
pub(crate) fn may_redirect(name: &str) -> bool {
    let capitals = name.to_ascii_uppercase();
    REDIRECTING_ENDINGS.iter().any(|ending| ends_with(name, ending))
        || ["TLS", "SSL", "CERT", "PROXY"].iter().any(|part| capitals.contains(part))
}

/// Without regard to case, `_`, `-` and `.`. `ending` is in capitals.
pub(super) fn ends_with(name: &str, ending: &str) -> bool {
    let letters = name.bytes().rev().filter(|byte| !matches!(byte, b'_' | b'-' | b'.'));
    letters.map(|byte| byte.to_ascii_uppercase()).take(ending.len()).eq(ending.bytes().rev())
}

/// Whether a name is written as environment variables are.
pub(super) fn is_variable(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_uppercase())
        && name.bytes().all(|byte| matches!(byte, b'A'..=b'Z' | b'0'..=b'9' | b'_'))
}

pub(super) fn is_name_character(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '-' | '.')
}
