//! Secrets that are written out, where they could be supplied later.

use super::Sensitivity;
use super::keys::name_and_value;
use super::names::{ends_with, has_secret_ending, is_secret_name};
use super::words::{is_placeholder, is_random};

/// Whether a value is the secret that its name says, and not a way to get it.
pub(crate) fn is_written_out(name: &str, value: &str) -> bool {
    let value = value.trim();
    if !is_secret_name(name) || value.is_empty() {
        return false;
    }
    if let Some((_, default)) = value.split_once(":-").filter(|(start, _)| start.contains("${")) {
        let default = default.split('}').next().unwrap_or(default);
        return !(default.starts_with('$') || default.starts_with("./") || is_placeholder(default));
    }
    let is_reference = value.starts_with('$') || value.contains("${") || value.contains("{{");
    let is_file = ends_with(name, "CREDENTIALS") && value.starts_with(['/', '.', '~'])
        || ends_with(name, "PRIVATEKEY")
            && ["/", "./", "~/"].iter().any(|it| value.starts_with(it));
    let is_setting = matches!(value, "true" | "false")
        || name.starts_with("MAX_") && value.parse::<u32>().is_ok();
    // `SORT_KEY` is masked for its name, but that alone is too little to warn of.
    let is_plain_key = !has_secret_ending(name) && name.ends_with("KEY") && !is_random(value);
    !(is_reference || is_file || is_setting || is_plain_key)
}

/// Whether a text has a credential in it, whatever its name. The default of a variable is masked
/// as it may be one, but is no more likely to be than any other value.
pub(crate) fn has_credential(text: &str) -> bool {
    if name_and_value(text).is_some_and(|(name, value)| is_written_out(name, value)) {
        return true;
    }
    let is_default = |start: usize| {
        let Some(before) = text[..start].strip_suffix(":-") else { return false };
        text[start..].starts_with("./")
            || before.rsplit_once("${").is_some_and(|(_, name)| !is_secret_name(name))
    };
    let secrets = Sensitivity::Text.secrets(text);
    secrets
        .into_iter()
        .any(|it| !is_default(it.start) || !Sensitivity::Text.secrets(&text[it]).is_empty())
}
