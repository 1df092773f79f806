//! Edits and fixes that keep the rest of a text, through the public API.
#![cfg(feature = "toolkit")]

#[path = "../common/mod.rs"]
mod common;

mod bundles;
mod files;
mod fixes;
#[cfg(feature = "openclaw")]
mod json5;
#[cfg(feature = "openclaw")]
mod migration;
#[cfg(all(feature = "openclaw", feature = "zhin"))]
mod properties;
#[cfg(feature = "zhin")]
mod skills;

use agent_definition::format::{Format, Options};

/// The text with its safe fixes, or with all. To fix that again must change nothing.
#[track_caller]
fn fixed(format: Format, text: &str, is_unsafe: bool) -> String {
    let options = Options::new().unsafe_fixes(is_unsafe);
    let once = format.fix_text(text, &options);
    assert_eq!(once.mended().is_empty(), once.text() == text);
    assert_eq!(format.fix_text(once.text(), &options).text(), once.text());
    once.text().to_owned()
}

/// Each row has a text, and what safe fixes make of it.
#[track_caller]
fn assert_safe(format: Format, rows: &[(&str, &str)]) {
    for (text, expected) in rows {
        assert_eq!(fixed(format, text, false), *expected);
    }
}

/// Each row has a text that safe fixes leave alone, and what unsafe ones make of it.
#[track_caller]
fn assert_unsafe(format: Format, rows: &[(&str, &str)]) {
    for (text, expected) in rows {
        assert_eq!([fixed(format, text, false), fixed(format, text, true)], [*text, *expected]);
    }
}
