//! The rules on how messages reach agents: bindings, broadcasts, channels and hooks.

use super::read::{is_filled, items, missing, text, text_or};
use crate::openclaw::check::unjudged;
use crate::problem::{Anchor, Code, Context, Problem};
use crate::value::Tree;

const MAX_THREAD_AGENTS: usize = 16;

pub(super) fn binding(binding: &Tree, cx: &mut Context) {
    let Some(matched) = binding.get("match") else { return };
    let has_peer = matched.get("peer").is_some_and(|peer| is_filled(peer, "id"));
    if text(binding, "type") == Some("acp") && !has_peer {
        cx.error(|| missing("peer.id", "an `acp` binding").at("match"));
    }
}

pub(super) fn broadcast(broadcast: &Tree, cx: &mut Context) {
    for (peer, entry) in broadcast.entries() {
        if matches!(entry, Tree::Object(_)) && !is_channel_peer(peer) {
            cx.error(|| {
                Problem::new(Code::INVALID_FORMAT, "options are taken only under `channel:peer`")
                    .with_help("put the channel before the key, or write a plain list of agents")
                    .at(peer)
                    .anchored(Anchor::Key)
            });
        }
        if is_channel_peer(peer) && entry.items().len() > MAX_THREAD_AGENTS {
            let message = format!("must have at most {MAX_THREAD_AGENTS} agents");
            cx.error(|| Problem::new(Code::WRONG_LENGTH, message).at(peer));
        }
    }
}

/// Whether a key of `broadcast` is `channel:peer`.
pub(crate) fn is_channel_peer(key: &str) -> bool {
    key.split_once(':').is_some_and(|(channel, peer)| {
        channel.starts_with(|c: char| c.is_ascii_alphabetic())
            && channel.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-')
            && !peer.is_empty()
    })
}

/// Whether a key of `channels` is a channel, and not settings that they all share.
pub(crate) fn names_channel(key: &str) -> bool {
    !matches!(key, "defaults" | "modelByChannel")
}

pub(super) fn channels(channels: &Tree, cx: &mut Context) {
    for (name, _) in channels.entries() {
        if names_channel(name) {
            cx.warn(|| unjudged::for_plugin("this channel and its settings", name));
        }
    }
    local_bindings(channels, cx);
}

fn local_bindings(tree: &Tree, cx: &mut Context) {
    if matches!(tree.at(&["bindings", "acp"]), Some(Tree::Object(_) | Tree::Array(_))) {
        cx.error(|| {
            Problem::new(Code::UNKNOWN_KEY, "a channel has no `acp` bindings of its own")
                .with_help("their place is `bindings`, from the top of the file")
                .at("bindings")
                .at("acp")
                .anchored(Anchor::Key)
        });
    }
    for (index, item) in tree.items().iter().enumerate() {
        cx.within(index, |cx| local_bindings(item, cx));
    }
    for (key, value) in tree.entries() {
        cx.within(key, |cx| local_bindings(value, cx));
    }
}

pub(super) fn hook_sessions(hooks: &Tree, cx: &mut Context) {
    if is_filled(hooks, "defaultSessionKey") {
        return;
    }
    for (index, mapping) in items(hooks, "mappings").iter().enumerate() {
        if text_or(mapping, "action", "agent") == Some("agent")
            && text(mapping, "sessionMode") == Some("persistent")
            && !is_filled(mapping, "sessionKey")
            && mapping.get("transform").is_none()
        {
            cx.error(|| {
                missing("sessionKey", "a persistent session")
                    .with_help("or set `hooks.defaultSessionKey`, or a `transform`")
                    .at("mappings")
                    .at(index)
            });
        }
    }
}
