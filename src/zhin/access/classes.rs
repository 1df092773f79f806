//! The classes of a manifest's keys, and of a skill's.

use crate::access::Part::{Callers, Files, Tools};
use crate::access::Reading::{Allow, By, Choice, Keys, Level, Neutral, Opaque, Own};
use crate::access::{
    Meaning, NameSet, Names, PlacedValue, Presence, Reading, Rule, Scale, Unset, Use, Walker,
};
use crate::value::js;

#[rustfmt::skip]
pub(crate) static MANIFEST: Reading = Keys(&[
    ("name version description trigger_rules entry_points tags max_iterations model provider
      effort", Neutral),
    ("tools", Reading::OWN_LIMIT),
    ("disallowed_tools", Reading::OWN_DENIALS),
    ("skills", Own),
    ("context_mode", Level(Scale::new(Files, &["fresh", "fork"], None))),
    ("role", Choice),
    ("collaboration", Keys(&[
        ("contacts", Reading::OwnLike(&Allow(Use::SUB_AGENTS))),
        ("accepts_from", By(callers, &Allow(CALLERS))),
        // It is only a default for callers, and bounds cost as a timeout does.
        ("budget", Neutral),
    ])),
    ("memory", Opaque(Files)),
    ("platforms", PLATFORMS),
    ("scopes", SCOPES),
    ("permissions", PERMISSIONS),
]);

/// Zhin ignores other keys. The programs that share the file's name may not.
#[rustfmt::skip]
pub(crate) static FRONTMATTER: Reading = Keys(&[
    ("name description keywords tags always", Neutral),
    ("license version author homepage argument-hint", Neutral),
    ("tools", Allow(UNLOCKED)),
    ("platforms", PLATFORMS),
    ("scopes", SCOPES),
    ("permissions", PERMISSIONS),
]);

pub(super) const UNLOCKED: Use = Use {
    part: Tools,
    verb: "unlock",
    anything: "unlock any tool",
    unset: Unset::Nothing,
    read: name,
};

const PLATFORMS: Reading = offered("be offered on the platform", "be offered on any platform");
const SCOPES: Reading = offered("be offered in the scope", "be offered in any scope");

const fn offered(verb: &'static str, anything: &'static str) -> Reading {
    Allow(Use { part: Callers, verb, anything, unset: Unset::Everything, read: name })
}

pub(super) fn name(name: &str) -> Meaning {
    Meaning::name(js::trim(name))
}

/// A user needs every one of them, so each admits fewer.
const PERMISSIONS: Reading =
    Reading::items("", &Reading::whole(Callers, Presence::Limits, &Opaque(Callers)));

const CALLERS: Use = Use {
    part: Callers,
    verb: "be called by",
    anything: "be called by anyone",
    unset: Unset::Everything,
    read: name,
};

/// Unlike Zhin's other lists, an empty one admits nobody.
fn callers(walker: &mut Walker, key: &str, node: &PlacedValue<'_>) -> Option<Rule> {
    let set = NameSet::only(walker.list(&CALLERS, node)?);
    Some(Rule::names(key, node.place.clone(), Names::new(&CALLERS, set)))
}
