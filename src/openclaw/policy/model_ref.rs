//! One model's name, as a release spells it before it looks in `byProvider`.

use crate::openclaw::Release;
use crate::value::js;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct ModelRef {
    /// In lower case.
    pub(crate) provider: String,
    pub(crate) id: String,
}

/// The providers whose models run in a program that has file and shell tools of its own, which no
/// tool policy filters (openclaw #132303).
const CLI_PROVIDERS: [&str; 4] = ["claude-cli", "google-gemini-cli", "codex-cli", "codex"];

/// The program that a model of this provider runs in, if that brings its own tools.
pub(crate) fn cli_backend(provider: &str) -> Option<&'static str> {
    CLI_PROVIDERS.into_iter().find(|cli| js::trim(provider).eq_ignore_ascii_case(cli))
}

impl ModelRef {
    pub(super) fn as_written(provider: &str, id: &str) -> Self {
        Self { provider: folded(provider), id: id.to_owned() }
    }

    /// With the provider's name taken off the front of the id, and a short id spelled out.
    pub(super) fn new(provider: &str, id: &str, release: Release) -> Self {
        Self::spelled_out(provider, without_provider(js::trim(id), provider), release)
    }

    /// As the model of a provider that the config defines, whose name may start an id.
    pub(super) fn configured(provider: &str, id: &str, release: Release) -> Self {
        let mut model = Self::spelled_out(provider, js::trim(id), release);
        // A gateway passes Google's models on under that name, perhaps after its own.
        let nested = model.id.find('/').map_or(0, |slash| slash + 1);
        let start = if model.id.starts_with("google/") { 0 } else { nested };
        if model.id[start..].starts_with("google/") {
            let id = Self::spelled_out("google", &model.id[start..], release).id;
            model.id.replace_range(start.., &id);
        }
        model
    }

    fn spelled_out(provider: &str, id: &str, release: Release) -> Self {
        let provider = folded(provider);
        let mut tables = release.catalog().short_model_ids.iter();
        let table = tables.find(|(providers, _)| providers.contains(&provider.as_str()));
        let long = |id: &str| {
            let (_, long) = table?.1.iter().find(|(short, _)| *short == id)?;
            Some((*long).to_owned())
        };
        let long_in_any_case = |id: &str| long(&folded(id)).unwrap_or_else(|| id.to_owned());
        let id = match provider.as_str() {
            "anthropic" => long_in_any_case(without_provider(id, &provider)),
            "xai" => long_in_any_case(id),
            "huggingface" => without_provider(id, &provider).to_owned(),
            "openrouter" | "nvidia" if !id.contains('/') => format!("{provider}/{id}"),
            "vercel-ai-gateway" => match long_in_any_case(id) {
                id if folded(&id).starts_with("claude-") => format!("anthropic/{id}"),
                id => id,
            },
            _ => {
                let name = id.trim_start_matches("google/");
                let prefix = &id[..id.len() - name.len()];
                long(name).map_or_else(|| id.to_owned(), |long| format!("{prefix}{long}"))
            }
        };
        Self { provider, id }
    }
}

/// Trimmed and in lower case, as providers, aliases and keys are compared.
pub(super) fn folded(text: &str) -> String {
    js::trim(text).to_lowercase()
}

/// The two parts of `provider/model`, if neither is blank.
pub(super) fn parts(name: &str) -> Option<(&str, &str)> {
    let (provider, id) = name.split_once('/')?;
    let (provider, id) = (js::trim(provider), js::trim(id));
    if !provider.is_empty() && !id.is_empty() { Some((provider, id)) } else { None }
}

fn without_provider<'a>(id: &'a str, provider: &str) -> &'a str {
    match id.split_once('/') {
        Some((first, rest)) if first.to_lowercase() == folded(provider) => rest,
        _ => id,
    }
}

/// A model's name without the `@profile` that picks its credentials. A date such as `@20260101`,
/// and after it a quantization such as `@q4_k_m`, are part of the name.
pub(super) fn without_profile(name: &str) -> &str {
    let start = name.rfind('/').map_or(0, |slash| slash + 1);
    let mut pieces = name[start..].split('@').peekable();
    let mut end = start + pieces.next().map_or(0, str::len);
    if end == 0 {
        return name;
    }
    for is_of_the_model in [is_date, is_quantization] {
        if let Some(piece) = pieces.next_if(|piece| is_of_the_model(piece)) {
            end += 1 + piece.len();
        }
    }
    match name.get(end + 1..) {
        Some(profile) if !js::is_blank(profile) => js::trim(&name[..end]),
        _ => name,
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_date(text: &str) -> bool {
    text.len() == 8 && is_number(text)
}

fn is_quantization(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    let Some(rest) = text.strip_prefix("iq").or(text.strip_prefix('q')) else {
        return text.strip_suffix("bit").is_some_and(is_number);
    };
    let is_word =
        |word: &str| !word.is_empty() && word.bytes().all(|it| it.is_ascii_alphanumeric());
    let mut words = rest.split('_');
    words.next().is_some_and(is_number) && words.all(is_word)
}
