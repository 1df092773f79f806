//! A profile and an `allow` list that share no tool. People write `allow` to add to a profile, but
//! a tool must pass both.

use std::collections::BTreeSet;

use super::{AgentSettings, MAX_SHARED, Warnings, known_text};
use crate::access::{Place, PlacedValue, inner, inner_at};
use crate::openclaw::{Profile, Release};
use crate::problem::{Code, Problem};

/// What the top-level `tools` and `messages` say, read once for all agents.
pub(super) struct SharedLists<'a> {
    release: Release,
    lists: Vec<AllowList<'a>>,
    profiles: Vec<ProfileTools<'a>>,
    /// Whether OpenClaw may add `message` to any profile, for replies.
    may_add_message: bool,
}

/// A list that names only OpenClaw's own tools. What any other name lets through is not known.
struct AllowList<'a> {
    place: Place,
    /// The key of `byProvider` that it is under.
    provider: Option<&'a str>,
    tools: BTreeSet<String>,
}

#[derive(Clone)]
struct ProfileTools<'a> {
    place: Place,
    provider: Option<&'a str>,
    profile: Profile,
    /// What `alsoAllow` adds to it.
    added: BTreeSet<String>,
}

impl<'a> SharedLists<'a> {
    pub(super) fn of(config: &PlacedValue<'a>, release: Release) -> Self {
        let config = std::slice::from_ref(config);
        let tools = inner(config, "tools");
        let (mut lists, mut profiles) = (allow_lists(&tools, release), profiles(&tools, release));
        lists.truncate(MAX_SHARED);
        profiles.truncate(MAX_SHARED);
        let keys = [
            "messages.visibleReplies",
            "messages.groupChat.visibleReplies",
            "messages.groupChat.unmentionedInbound",
        ];
        let may_add_message =
            keys.iter().flat_map(|key| inner_at(config, key)).any(|it| asks_for_message(&it));
        Self { release, lists, profiles, may_add_message }
    }

    pub(super) fn check(&self, agent: &AgentSettings<'a>, warnings: &mut Warnings<'_>) {
        let own = inner(agent.entry.as_slice(), "tools");
        let mut own_lists = allow_lists(&own, self.release);
        own_lists.truncate(MAX_SHARED);
        // An agent's `profile` and `alsoAllow` each take the place of the top-level one.
        let changes_profiles =
            ["profile", "alsoAllow", "byProvider"].iter().any(|key| !inner(&own, key).is_empty());
        let own_profiles;
        let in_force = if changes_profiles {
            own_profiles = profiles(&agent.tools(), self.release);
            &own_profiles
        } else {
            &self.profiles
        };
        let in_rooms = inner_at(agent.entry.as_slice(), "groupChat.unmentionedInbound");
        let may_add_message = self.may_add_message || in_rooms.iter().any(asks_for_message);
        let is_own = |place: &Place| {
            own.iter().any(|it| place.pointer().lineage().contains(&it.place.pointer()))
        };
        for profile in in_force {
            for list in own_lists.iter().chain(&self.lists) {
                let is_for_others = profile.provider.is_some()
                    && list.provider.is_some()
                    && profile.provider != list.provider;
                let has = |tool: &String| {
                    profile.has(tool, self.release) || may_add_message && tool == "message"
                };
                if is_for_others || list.tools.iter().any(has) {
                    continue;
                }
                let place = if is_own(&profile.place) && !is_own(&list.place) {
                    &profile.place
                } else {
                    &list.place
                };
                let message = format!(
                    "the profile `{}` and `allow` share no tool, so none is left",
                    profile.profile
                );
                let help = "a tool must pass both; to add tools to the profile, put an `alsoAllow` beside `profile`, in place of any `allow` there";
                warnings.add(place, Problem::new(Code::NO_TOOL_LEFT, message).with_help(help));
            }
        }
    }
}

impl ProfileTools<'_> {
    fn has(&self, tool: &str, release: Release) -> bool {
        release.profile_tools(self.profile).contains(&tool) || self.added.contains(tool)
    }
}

fn asks_for_message(setting: &PlacedValue<'_>) -> bool {
    !matches!(setting.tree.scalar_text().as_deref(), Some("automatic" | "true" | "user_request"))
}

/// `levels` are the `tools` of one object, or none.
fn allow_lists<'a>(levels: &[PlacedValue<'a>], release: Release) -> Vec<AllowList<'a>> {
    let mut policies = Vec::new();
    for policy in
        [levels.to_vec(), inner_at(levels, "sandbox.tools"), inner_at(levels, "subagents.tools")]
            .concat()
    {
        policies.push((None, policy));
    }
    for (key, policy) in inner(levels, "byProvider").iter().flat_map(PlacedValue::entries) {
        policies.push((Some(key), policy));
    }
    for (_, policy) in inner(levels, "toolsBySender").iter().flat_map(PlacedValue::entries) {
        policies.push((None, policy));
    }
    let mut lists = Vec::new();
    for (provider, policy) in policies {
        if let Some(allow) = policy.get("allow")
            && policy.get("alsoAllow").is_none_or(|also| also.tree.items().is_empty())
            && let Some(tools) = core_tools(&allow, release)
            && !tools.is_empty()
        {
            lists.push(AllowList { place: allow.place, provider, tools });
        }
    }
    lists
}

/// The profile of these `levels` of `tools`, the nearest first, and that of each provider.
fn profiles<'a>(levels: &[PlacedValue<'a>], release: Release) -> Vec<ProfileTools<'a>> {
    let by_provider = inner(levels, "byProvider");
    let keys = by_provider.iter().flat_map(|it| it.entries().take(MAX_SHARED)).map(|(key, _)| key);
    let mut found = Vec::from_iter(profile(levels, None, release));
    for key in keys.collect::<BTreeSet<_>>() {
        found.extend(profile(&inner(&by_provider, key), Some(key), release));
    }
    found
}

fn profile<'a>(
    levels: &[PlacedValue<'a>],
    provider: Option<&'a str>,
    release: Release,
) -> Option<ProfileTools<'a>> {
    let node = inner(levels, "profile").into_iter().next()?;
    let profile = known_text(&node)?.parse().ok()?;
    if profile == Profile::Full {
        return None;
    }
    let added = match inner(levels, "alsoAllow").first() {
        Some(list) if list.tree.items().len() > MAX_SHARED => return None,
        Some(list) => names(list, release)?,
        None => BTreeSet::new(),
    };
    Some(ProfileTools { place: node.place, provider, profile, added })
}

fn core_tools(list: &PlacedValue<'_>, release: Release) -> Option<BTreeSet<String>> {
    names(list, release).filter(|names| names.iter().all(|name| release.is_core_tool(name)))
}

/// The tools of a list, with its groups spelled out, unless it has a pattern or a variable.
fn names(list: &PlacedValue<'_>, release: Release) -> Option<BTreeSet<String>> {
    let mut names = BTreeSet::new();
    for item in list.items() {
        names.extend(release.expand(known_text(&item)?));
    }
    if names.iter().any(|name| name.contains('*') || name.starts_with("group:")) {
        return None;
    }
    // To allow `write` is to allow `apply_patch`.
    if names.contains("write") {
        names.insert("apply_patch".to_owned());
    }
    Some(names)
}
