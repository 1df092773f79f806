//! Who may give a gateway commands in a chat, and by which ways.

use super::classes::{SENDERS, star_or_name};
use crate::access::Part::Callers;
use crate::access::{
    Meaning, NameSet, Names, PlacedValue, Presence, Reading, Rule, Rules, Scale, Unset, Use, Walker,
};
use crate::openclaw::Release;
use crate::value::Tree;

static NATIVE: Reading =
    Reading::Level(Scale::new(Callers, &["false", "auto", "true"], Some("auto")));
static OWNERS: Use = Use {
    part: Callers,
    verb: "take an owner's commands from",
    anything: "take an owner's commands from anyone",
    // Without owners, anyone whom the channel admits may give the other commands.
    unset: Unset::Unknown,
    read: |id| {
        if id.trim().ends_with(":*") { Meaning::pattern(id.trim()) } else { star_or_name(id) }
    },
};

/// The rules of the keys of `commands` that have no class of their own.
pub(super) fn rules(commands: &PlacedValue<'_>, release: Release, walker: &mut Walker) -> Rules {
    let mut rules = Rules::from_iter(
        commands.get("ownerAllowFrom").and_then(|it| owners(&it, release, walker)),
    );
    // Native commands are the same commands again, so they count only while text ones are off.
    if commands.tree.get("text") == Some(&Tree::Bool(false)) {
        let read = |key| walker.read(key, &NATIVE, &commands.get(key)?);
        let native = ["native", "nativeSkills"].into_iter().filter_map(read).collect();
        let place = commands.place.clone();
        rules.push(
            Rule::group("native commands", Callers, place, Presence::Detail, native)
                .titled("commands")
                .shared(),
        );
    }
    rules
}

fn owners(
    node: &PlacedValue<'_>,
    release: Release,
    walker: &mut Walker,
) -> Option<std::sync::Arc<Rule>> {
    let Some(mut list) = walker.list(&OWNERS, node) else {
        return walker.read("commands.ownerAllowFrom", &SENDERS, node);
    };
    if release.ignores_star_among_owners() {
        list = list.filtered(|entry| entry.shown.trim() != "*");
    }
    if list.entries.is_empty() {
        return None;
    }
    let names = Names::new(&OWNERS, NameSet::only(list));
    Some(Rule::names("commands.ownerAllowFrom", node.place.clone(), names).shared())
}
