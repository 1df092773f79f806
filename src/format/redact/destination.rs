//! Keeping a stored secret from being sent anywhere but where it went before.
//!
//! Whoever may edit a document need not know its secrets. If a mask kept its token while the
//! address beside it changed, they could have that token sent to themselves.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use crate::access::Secrecy;
use crate::problem::{Code, Context, Problem};
use crate::secret::{self, REDACTED};
use crate::value::Tree;

/// Reports each secret of `restored` whose destination in `edited` is not the one in `shown`.
pub(super) fn check(shown: &Tree, edited: &Tree, restored: &Tree, top: Secrecy, cx: &mut Context) {
    let hasher = RandomState::new();
    let walk = DestinationWalk { hasher: &hasher };
    let mut known = HashSet::new();
    walk.top(shown, shown, top, &mut Context::default(), &mut |string, _| {
        known.insert(string.fingerprint);
    });

    let mut variables = HashSet::new();
    walk.top(edited, restored, top, cx, &mut |string, cx| {
        if !string.is_restored {
            return;
        }
        variables.insert(string.key.to_owned());
        if !known.contains(&string.fingerprint) {
            cx.error(redirected);
        }
    });
    // `${NAME}` takes a variable's value to wherever it is written.
    walk.top(edited, restored, top, cx, &mut |string, cx| {
        let mut names =
            string.text.split("${").skip(1).filter_map(|it| it.split(['}', ':']).next());
        if !known.contains(&string.fingerprint) && names.any(|name| variables.contains(name)) {
            cx.error(newly_used);
        }
    });
}

/// A string that has a mask or a variable.
struct MaskedString<'a> {
    text: &'a str,
    /// The key that it, or its list, stands under.
    key: &'a str,
    is_restored: bool,
    /// Stands for the text, the keys on the way to it, and all that decides where it is sent.
    fingerprint: u64,
}

type StringVisitor<'v> = &'v mut dyn FnMut(MaskedString<'_>, &mut Context);

#[derive(Clone, Copy)]
struct Destination<'a> {
    key: &'a str,
    secrecy: Secrecy,
    /// The keys on the way, and the addresses and commands in the objects that they are in.
    way: u64,
    /// The addresses and commands at any depth of the innermost server, or whatever holds it.
    holder: u64,
    is_in_environment: bool,
}

struct DestinationWalk<'a> {
    hasher: &'a RandomState,
}

impl DestinationWalk<'_> {
    /// Walks a whole document. Its top level does not count as a destination: if it did, adding a
    /// server would keep the secrets of the document's own environment from being restored.
    fn top(
        &self,
        tree: &Tree,
        restored: &Tree,
        secrecy: Secrecy,
        cx: &mut Context,
        visit: StringVisitor<'_>,
    ) {
        let place = Destination { key: "", secrecy, way: 0, holder: 0, is_in_environment: false };
        self.entries(tree, restored, place, cx, visit);
    }

    /// `restored` has the shape of `tree`.
    fn value(
        &self,
        tree: &Tree,
        restored: &Tree,
        mut place: Destination<'_>,
        cx: &mut Context,
        visit: StringVisitor<'_>,
    ) {
        if let Some(inside) = place.secrecy.embedded(tree)
            && let Some(restored) = place.secrecy.embedded(restored)
        {
            return self.value(&inside, &restored, place, cx, visit);
        }
        match tree {
            Tree::String(text) if text.contains(REDACTED) || text.contains("${") => {
                let fingerprint = self.hasher.hash_one((place.way, place.holder, text));
                visit(
                    MaskedString {
                        text,
                        key: place.key,
                        is_restored: tree != restored,
                        fingerprint,
                    },
                    cx,
                );
            }
            Tree::Array(items) => {
                place.secrecy = place.secrecy.at("0");
                for (index, (item, restored)) in items.iter().zip(restored.items()).enumerate() {
                    cx.within(index, |cx| self.value(item, restored, place, cx, visit));
                }
            }
            Tree::Object(_) => {
                if !place.is_in_environment {
                    place.way =
                        self.hasher.hash_one((place.way, self.hash_direct(tree, place.secrecy)));
                    place.holder = self.hash_nested(tree, place.secrecy);
                }
                self.entries(tree, restored, place, cx, visit);
            }
            _ => {}
        }
    }

    fn entries(
        &self,
        tree: &Tree,
        restored: &Tree,
        outer: Destination<'_>,
        cx: &mut Context,
        visit: StringVisitor<'_>,
    ) {
        for ((key, value), (_, restored)) in tree.entries().zip(restored.entries()) {
            let way = self.hasher.hash_one((outer.way, key));
            let mut place = Destination { key, secrecy: outer.secrecy.at(key), way, ..outer };
            if !outer.is_in_environment && (secret::is_environment(key) || key == "envVars") {
                place.holder =
                    self.hasher.hash_one((outer.holder, self.hash_nested(value, place.secrecy)));
                place.is_in_environment = true;
            }
            cx.within(key, |cx| self.value(value, restored, place, cx, visit));
        }
    }

    /// The addresses and commands directly in an object. A sum, so that their order does not count.
    fn hash_direct(&self, object: &Tree, secrecy: Secrecy) -> u64 {
        let name = object.get("name").and_then(Tree::as_str);
        let mut sum = 0u64;
        for (key, value) in object.entries() {
            // A list of variables has each one's name beside its value.
            let name = if key == "value" { name.unwrap_or(key) } else { key };
            let is_address = value.as_str().is_some_and(|text| text.contains("://"));
            let is_flat = !matches!(value, Tree::Object(_))
                && !value.items().iter().any(|item| matches!(item, Tree::Object(_)));
            if is_flat && !secrecy.at(key).is_prose() && (is_address || secret::may_redirect(name))
            {
                sum = sum.wrapping_add(self.hasher.hash_one((name, value.spelling())));
            }
        }
        sum
    }

    /// The addresses and commands at any depth of a value.
    fn hash_nested(&self, tree: &Tree, secrecy: Secrecy) -> u64 {
        let entries = tree.entries().map(|(key, value)| self.hash_nested(value, secrecy.at(key)));
        let items = tree.items().iter().map(|item| self.hash_nested(item, secrecy.at("0")));
        entries.chain(items).fold(self.hash_direct(tree, secrecy), u64::wrapping_add)
    }
}

fn redirected() -> Problem {
    let message = "an address or a command beside this secret has changed, so the stored one is not sent there";
    Problem::new(Code::UNRESTORED_MASK, message)
        .with_help("write the secret itself, or leave it out")
}

fn newly_used() -> Problem {
    let message = "this would take a stored secret, by its variable, to a new place";
    Problem::new(Code::UNRESTORED_MASK, message)
        .with_help("write the variable's value itself, in the place of its mask")
}
