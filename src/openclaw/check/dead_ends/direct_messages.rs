//! A `dmPolicy` that its `allowFrom` contradicts. OpenClaw loads that, and the list decides.

use super::accounts::has_implicit_account;
use super::{Warnings, has_include, known_text};
use crate::access::{PlacedValue, inner, inner_at};
use crate::problem::{Code, Problem};
use crate::value::Tree;

/// The channels whose plugins have these two keys, and OpenClaw's own meaning for them.
#[rustfmt::skip]
const CHANNELS: [&str; 16] = [
    "telegram", "discord", "slack", "signal", "whatsapp", "imessage", "feishu", "irc", "line",
    "mattermost", "msteams", "nextcloud-talk", "nostr", "sms", "zalo", "zalouser",
];

/// Whom an `allowFrom` admits.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Senders {
    Nobody,
    Listed,
    Anyone,
}

pub(super) fn check(config: &PlacedValue<'_>, warnings: &mut Warnings<'_>) {
    let Some(channels) = config.get("channels") else { return };
    for name in CHANNELS {
        let Some(channel) = channels.get(name).filter(is_in_force) else { continue };
        let levels = std::slice::from_ref(&channel);
        let accounts = inner(levels, "accounts");
        let Some(shared) = senders(levels) else { continue };
        // Beside accounts, a channel's keys are their defaults, and each may bring its own list.
        let has_accounts = accounts.iter().any(|accounts| accounts.entries().next().is_some());
        if !has_accounts
            || shared == Senders::Listed
            || has_implicit_account(config, name, &channel)
        {
            judge(name, levels, shared, warnings);
        }
        for (_, account) in accounts.iter().flat_map(PlacedValue::entries) {
            if !matches!(account.tree, Tree::Object(_)) || !is_in_force(&account) {
                continue;
            }
            let own = std::slice::from_ref(&account);
            let mut admitted = shared;
            if setting(own, "allowFrom").is_some() {
                let Some(listed) = senders(own) else { continue };
                // Telegram drops an account's `*` if the channel lists senders (openclaw #73756).
                let loses_star =
                    name == "telegram" && listed == Senders::Anyone && shared == Senders::Listed;
                admitted = if loses_star { Senders::Listed } else { listed };
            }
            // Other plugins give an account a default policy, or that of `accounts.default`.
            let inherits = matches!(name, "telegram" | "discord" | "slack" | "signal");
            let levels = [account.clone(), channel.clone()];
            if inherits || setting(own, "dmPolicy").is_some() && name != "whatsapp" {
                judge(name, &levels, admitted, warnings);
            }
        }
    }
}

fn judge(channel: &str, levels: &[PlacedValue<'_>], senders: Senders, warnings: &mut Warnings<'_>) {
    let Some(policy) = setting(levels, "dmPolicy") else { return };
    // WhatsApp's own number may always write, and Telegram's `direct` has lists for single chats.
    let has_other_senders = channel == "whatsapp" || !inner(levels, "direct").is_empty();
    let (message, help) = match (known_text(&policy), senders) {
        (Some("open"), Senders::Listed) => (
            "`dmPolicy` is `open`, but only the senders in `allowFrom` get in",
            "write `allowlist`, or for anyone put `*` in the `allowFrom` of the channel and of the account",
        ),
        (Some("open"), Senders::Nobody) if !has_other_senders => (
            "`dmPolicy` is `open`, but `allowFrom` has no `*`, so no direct message gets in",
            "add `allowFrom: [\"*\"]`",
        ),
        (Some("allowlist"), Senders::Nobody) if !has_other_senders => (
            "`dmPolicy` is `allowlist`, but `allowFrom` lists nobody, so no direct message gets in",
            "list the senders, or write `pairing` or `disabled`",
        ),
        (Some("allowlist"), Senders::Anyone) => (
            "`dmPolicy` is `allowlist`, but the `*` in `allowFrom` lets anyone in",
            "remove the `*`, or write `open`",
        ),
        _ => return,
    };
    // An account may contradict a policy that is sound for its channel.
    let (own, inherited) = levels.split_at(1);
    let mut place = policy.place;
    if !inherited.is_empty()
        && setting(own, "dmPolicy").is_none()
        && let Some(list) = setting(own, "allowFrom")
    {
        place = list.place;
    }
    warnings.add(&place, Problem::new(Code::DM_POLICY_CONFLICT, message).with_help(help));
}

fn is_in_force(channel: &PlacedValue<'_>) -> bool {
    let is_off = |keys: &[&str]| channel.tree.at(keys) == Some(&Tree::Bool(false));
    !is_off(&["enabled"]) && !is_off(&["dm", "enabled"]) && !has_include(channel)
}

/// The nearest `dmPolicy` or `allowFrom`, which an earlier release had inside `dm`.
fn setting<'a>(levels: &[PlacedValue<'a>], key: &str) -> Option<PlacedValue<'a>> {
    let nested = if key == "dmPolicy" { "dm.policy" } else { "dm.allowFrom" };
    let at = |level| inner_at(std::slice::from_ref(level), nested).into_iter().next();
    levels.iter().find_map(|level| level.get(key).or_else(|| at(level)))
}

/// `None` if a variable may be the `*`, or it is no list.
fn senders(levels: &[PlacedValue<'_>]) -> Option<Senders> {
    let Some(list) = setting(levels, "allowFrom") else { return Some(Senders::Nobody) };
    if !matches!(list.tree, Tree::Array(_)) {
        return None;
    }
    let mut senders = Senders::Nobody;
    for item in list.items() {
        match item.tree {
            Tree::Number(_) => senders = Senders::Listed,
            _ => match known_text(&item)? {
                "*" => return Some(Senders::Anyone),
                "" => {}
                _ => senders = Senders::Listed,
            },
        }
    }
    Some(senders)
}
