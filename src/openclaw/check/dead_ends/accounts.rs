//! Bindings that match no account. One without `accountId` matches only the account `default`,
//! whatever `defaultAccount` says.

use std::collections::{HashMap, HashSet};

use super::{Warnings, has_include, known_text};
use crate::access::{PlacedValue, inner, inner_at};
use crate::openclaw::AgentId;
use crate::problem::{Code, Problem};

const DEFAULT_ACCOUNT: &str = "default";

/// For the channels whose plugins we have read: the keys, and the variable, by which a channel has
/// an account `default` beside those in `accounts`.
const IMPLICIT_ACCOUNTS: [(&str, &[&str], Option<&str>); 6] = [
    ("telegram", &["botToken", "tokenFile"], Some("TELEGRAM_BOT_TOKEN")),
    ("discord", &["token"], Some("DISCORD_BOT_TOKEN")),
    ("slack", &["botToken", "userToken"], Some("SLACK_BOT_TOKEN")),
    ("signal", &["account", "transport"], None),
    ("whatsapp", &["authDir"], None),
    ("imessage", &["cliPath", "dbPath"], None),
];

pub(super) fn check(config: &PlacedValue<'_>, warnings: &mut Warnings<'_>) {
    let Some(bindings) = config.get("bindings") else { return };
    let mut channels = HashMap::new();
    for (name, _, variable) in IMPLICIT_ACCOUNTS {
        if let Some(accounts) = accounts_of(config, name) {
            channels.insert(name, (accounts, variable));
        }
    }
    for matched in bindings.items().filter_map(|binding| binding.get("match")) {
        let Some(channel) = matched.get("channel").as_ref().and_then(known_text) else { continue };
        let Some((accounts, variable)) = channels.get(&*channel.to_lowercase()) else { continue };
        let written = matched.get("accountId");
        let wanted = match written.as_ref().map(known_text) {
            Some(None | Some("*")) => continue,
            Some(Some(id)) => normal_form(id),
            None => DEFAULT_ACCOUNT.to_owned(),
        };
        if accounts.contains(&wanted) {
            continue;
        }
        let mut message = match written {
            Some(_) => "the channel has no such account, so this binding matches no message",
            None => "without `accountId` this matches only the account `default`, which the channel lacks",
        }
        .to_owned();
        if let Some(variable) = variable
            && wanted == DEFAULT_ACCOUNT
        {
            message += &format!(" unless {variable} is set");
        }
        let problem = Problem::new(Code::NO_SUCH_ACCOUNT, message)
            .with_help("set `accountId` to a key of the channel's `accounts`, or to `*` for all");
        warnings.add(&written.unwrap_or(matched).place, problem);
    }
}

/// The ids that a binding can match, if the config tells.
fn accounts_of(config: &PlacedValue<'_>, name: &str) -> Option<HashSet<String>> {
    let channel = config.get("channels")?.get(name)?;
    let listed = channel.get("accounts");
    if has_include(&channel) || listed.as_ref().is_some_and(has_include) {
        return None;
    }
    let keys = listed.iter().flat_map(PlacedValue::entries);
    let mut accounts: HashSet<_> = keys.map(|(key, _)| normal_form(key)).collect();
    // With no `accounts`, Telegram starts one for each id that a binding names, on the channel's token.
    if accounts.is_empty() && name == "telegram" {
        return None;
    }
    if accounts.is_empty() || has_implicit_account(config, name, &channel) {
        accounts.insert(DEFAULT_ACCOUNT.to_owned());
    }
    Some(accounts)
}

/// Whether the config gives a channel an account `default` by its own credentials.
pub(super) fn has_implicit_account(
    config: &PlacedValue<'_>,
    name: &str,
    channel: &PlacedValue<'_>,
) -> bool {
    let Some((_, keys, variable)) = IMPLICIT_ACCOUNTS.iter().find(|(own, ..)| *own == name) else {
        return false;
    };
    let config = std::slice::from_ref(config);
    let environment = [inner(config, "env"), inner_at(config, "env.vars")].concat();
    keys.iter().any(|key| channel.get(key).is_some())
        || variable.is_some_and(|variable| !inner(&environment, variable).is_empty())
}

/// An account's id has the normal form of an agent's, but a blank one is `default`.
fn normal_form(id: &str) -> String {
    if id.contains(|c: char| c.is_ascii_alphanumeric()) {
        AgentId::normalize(id).to_string()
    } else {
        DEFAULT_ACCOUNT.to_owned()
    }
}
