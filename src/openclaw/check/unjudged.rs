//! Saying what a config holds that cannot be judged from the config alone.

use crate::openclaw::text::INCLUDE;
use crate::problem::{Anchor, Code, Context, Problem};
use crate::value::Tree;

pub(super) fn variable() -> Problem {
    Problem::new(
        Code::UNJUDGED,
        "this holds a variable that the file does not set, so it was not judged",
    )
    .with_help("OpenClaw fills it in from its environment, and then checks it")
}

/// For the object at `key`. `what` is such as "this channel's settings".
pub(super) fn for_plugin(what: &str, key: &str) -> Problem {
    Problem::new(Code::UNJUDGED, format!("only a plugin can judge {what}"))
        .with_help("`openclaw doctor` asks the plugins that are installed")
        .at(key)
        .anchored(Anchor::Key)
}

pub(super) fn includes(tree: &Tree, cx: &mut Context) {
    for (index, item) in tree.items().iter().enumerate() {
        cx.within(index, |cx| includes(item, cx));
    }
    for (key, value) in tree.entries() {
        cx.within(key, |cx| match key {
            INCLUDE => cx.warn(|| {
                Problem::new(Code::SKIPPED, "what this includes was not checked")
                    .with_help("includes are followed when JSON5 is read from a path")
                    .anchored(Anchor::Key)
            }),
            _ => includes(value, cx),
        });
    }
}

pub(super) fn has_include(tree: &Tree) -> bool {
    tree.items().iter().any(has_include)
        || tree.entries().any(|(key, value)| key == INCLUDE || has_include(value))
}
