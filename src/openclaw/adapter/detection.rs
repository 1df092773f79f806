//! Telling OpenClaw's config from other programs' files.

use super::ConfigAdapter;
use crate::adapter::{Clue, Detection, Sketch};
use crate::openclaw::access::CONFIG;

const SECTIONS: &[&str] = &["agents", "tools", "gateway", "channels", "$include"];
const OWN_KEYS: &[&str] = &[
    "agents/list",
    "agents/entries",
    "agents/defaults",
    "tools/profile",
    "tools/alsoAllow",
    "tools/byProvider",
];

#[rustfmt::skip]
const GRANTING_KEYS: &[&str] = &[
    "tools/allow", "tools/deny", "tools/exec", "tools/elevated", "tools/sandbox", "gateway/bind",
    "gateway/auth", "channels/telegram", "channels/discord", "channels/slack", "channels/whatsapp",
];

impl Detection for ConfigAdapter {
    fn clue(&self, sketch: &Sketch<'_>) -> Option<Clue> {
        if sketch.has(SECTIONS) {
            return Some(Clue::UsualKeys);
        }
        if [".json5", ".yaml", ".yml"].iter().any(|end| sketch.name.ends_with(end)) {
            Some(Clue::Extension)
        } else {
            None
        }
    }

    fn is_sure(&self, sketch: &Sketch<'_>) -> bool {
        if sketch.has(OWN_KEYS) || matches!(&*sketch.name, "openclaw.json" | "openclaw.json5") {
            return true;
        }
        let is_named_alike = sketch.name.starts_with("openclaw") && sketch.is_json();
        if sketch.is_opaque() {
            return (is_named_alike || sketch.name.ends_with(".json5"))
                && sketch.text.contains("agents");
        }
        is_named_alike && sketch.has(&["agents", "gateway"])
    }

    /// A config may have any name, as `OPENCLAW_CONFIG_PATH` gives that.
    fn may_be_meant(&self, sketch: &Sketch<'_>) -> bool {
        sketch.has(GRANTING_KEYS) && sketch.has_mostly(&CONFIG)
    }

    /// Other programs have copied OpenClaw's keys, so only a name makes a file surely its own.
    fn is_own(&self, sketch: &Sketch<'_>) -> bool {
        matches!(&*sketch.name, "openclaw.json" | "openclaw.json5")
            || sketch.name.starts_with("openclaw")
                && sketch.has(OWN_KEYS)
                && sketch.has_mostly(&CONFIG)
    }
}
