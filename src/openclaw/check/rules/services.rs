//! The rules on what agents use: model providers, MCP servers, browsers, speech and plugins.

use super::read::{conflict, is_filled, is_set, missing, text, text_or};
use crate::openclaw::Release;
use crate::openclaw::check::advice::refused_key;
use crate::openclaw::check::fixes::for_search_provider;
use crate::openclaw::check::notation::must_be;
use crate::openclaw::check::shape::Shapes;
use crate::openclaw::check::unjudged;
use crate::openclaw::variables::holds_variable;
use crate::problem::{Code, Context, Problem, words};
use crate::value::{Tree, js};

/// Their settings once stood in `tools.web.search`.
const SEARCH_PROVIDERS: [&str; 12] = [
    "brave",
    "duckduckgo",
    "exa",
    "firecrawl",
    "gemini",
    "grok",
    "kimi",
    "minimax",
    "ollama",
    "perplexity",
    "searxng",
    "tavily",
];

pub(super) fn model_providers(providers: &Tree, release: Release, cx: &mut Context) {
    let built_in = &Shapes::of(release).providers;
    for (name, provider) in providers.entries() {
        let is_whole = matches!(provider, Tree::Object(_)) && !unjudged::has_include(provider);
        if !is_whole || built_in.contains(&js::trim(name).to_lowercase()) {
            continue;
        }
        for key in ["baseUrl", "models"].into_iter().filter(|key| !is_set(provider, key)) {
            cx.error(|| {
                missing(key, "a provider that is not built in")
                    .with_optional_help(words::did_you_mean(name, built_in.iter().map(|it| &**it)))
                    .at(name)
            });
        }
    }
}

pub(super) fn mcp_command(server: &Tree, cx: &mut Context) {
    if text(server, "transport") == Some("stdio") && !is_filled(server, "command") {
        cx.error(|| missing("command", "the transport `stdio`"));
    }
}

pub(super) fn mcp_identity(server: &Tree, cx: &mut Context) {
    let is_per_requester = |oauth: &&Tree| text(oauth, "identity") == Some("per-requester");
    let Some(oauth) = server.get("oauth").filter(is_per_requester) else { return };
    let is_local = server.get("command").is_some() || text(server, "transport") == Some("stdio");
    let needs = [
        ("`auth: \"oauth\"`", text_or(server, "auth", "").is_none_or(|auth| auth == "oauth")),
        ("no `authProfileId`", !is_set(oauth, "authProfileId")),
        ("a server with a `url`, and no `command`", is_set(server, "url") && !is_local),
    ];
    for (need, _) in needs.into_iter().filter(|(_, is_met)| !is_met) {
        cx.error(|| conflict("oauth", &format!("`per-requester` needs {need}")).at("identity"));
    }
}

pub(super) fn browser_profile(profile: &Tree, cx: &mut Context) {
    let Some(driver) = text_or(profile, "driver", "") else { return };
    let has_address = is_set(profile, "cdpPort") || is_set(profile, "cdpUrl");
    if !has_address && !matches!(driver, "existing-session" | "extension") {
        cx.error(|| missing("cdpPort", "this profile").with_help("or give it a `cdpUrl`"));
    }
    if driver != "existing-session" && is_set(profile, "userDataDir") {
        cx.error(|| conflict("userDataDir", "only the driver `existing-session` takes this"));
    }
    if driver == "extension" && is_set(profile, "cdpUrl") {
        cx.error(|| conflict("cdpUrl", "the driver `extension` does not take this"));
    }
}

pub(super) fn search_providers(search: &Tree, release: Release, cx: &mut Context) {
    for name in SEARCH_PROVIDERS {
        if matches!(search.get(name), Some(Tree::Object(_))) {
            let help = "its place is `config.webSearch` of its plugin, in `plugins.entries`";
            cx.error(|| {
                refused_key(name, release).with_help(help).with_fix(for_search_provider(name))
            });
        }
    }
}

pub(super) fn talk_provider(talk: &Tree, cx: &mut Context) {
    let (Some(chosen), Some(providers)) = (text_or(talk, "provider", ""), talk.get("providers"))
    else {
        return;
    };
    let (chosen, count) = (js::trim(chosen).to_lowercase(), providers.entries().count());
    if unjudged::has_include(providers) {
        return;
    }
    if chosen.is_empty() && count > 1 {
        cx.error(|| missing("provider", "a choice among several `providers`"));
    }
    if !chosen.is_empty() && count > 0 && providers.get(&chosen).is_none() {
        let message = "`providers` has no such key, in lower case";
        cx.error(|| Problem::new(Code::UNKNOWN_REFERENCE, message).at("provider"));
    }
}

pub(super) fn command_line(command: &Tree, cx: &mut Context) {
    if matches!(command, Tree::Array(words) if words.is_empty()) {
        cx.error(|| must_be("a list that starts with a program"));
    }
    let program = command.items().first().and_then(Tree::as_str);
    let Some(program) = program.filter(|it| !holds_variable(it)).map(js::trim) else { return };
    let is_path = program.starts_with(['.', '~']) || program.contains(['/', '\\']);
    let is_name = !program.starts_with('-')
        && program.chars().all(|c| c.is_ascii_alphanumeric() || "._+-".contains(c));
    let has_shell_syntax = program.contains(|c| ";&|`$<>\"'\r\n\0".contains(c));
    if program.is_empty() || has_shell_syntax || !(is_path || is_name) {
        cx.error(|| must_be("a program's name or path, without a shell's syntax").at(0));
    }
}

pub(super) fn plugin(entry: &Tree, cx: &mut Context) {
    if entry.get("config").is_some_and(|config| config.entries().next().is_some()) {
        cx.warn(|| unjudged::for_plugin("these settings", "config"));
    }
}

pub(super) fn worker_settings(profile: &Tree, cx: &mut Context) {
    if profile.get("settings").is_some_and(|settings| settings.entries().next().is_some()) {
        cx.warn(|| unjudged::for_plugin("these settings", "settings"));
    }
}
