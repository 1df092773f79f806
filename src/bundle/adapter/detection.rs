//! Telling a definition from other programs' JSON.

use std::path::Path;

use super::DefinitionAdapter;
use crate::adapter::{Clue, Detection, Sketch, with_sketch};
use crate::bundle::stem;
use crate::definition::AgentDefinition;
use crate::definition::access::CLASSES;
use crate::fs::Root;
use crate::problem::words;
use crate::syntax::is_json;

/// Besides `configName`, the keys that no other program is known to use.
const RARE_KEYS: &[&str] = &[
    "claudeJsonConfig",
    "containerUserHomePath",
    "inheritSystemPrompt",
    "parentAgentKey",
    "pricingCoefficient",
    "runtimeMethods",
    "toolPromptOverrides",
];

impl Detection for DefinitionAdapter {
    fn clue(&self, sketch: &Sketch<'_>) -> Option<Clue> {
        if has_own_key(sketch) {
            return Some(Clue::OwnKey);
        }
        if sketch.has(RARE_KEYS) || has_misspelt_name(sketch) || has_only_own_keys(sketch) {
            Some(Clue::LikelyKeys)
        } else {
            None
        }
    }

    fn is_sure(&self, sketch: &Sketch<'_>) -> bool {
        if !sketch.is_json() {
            return false;
        }
        if has_own_key(sketch) || sketch.has(RARE_KEYS) || has_only_own_keys(sketch) {
            return true;
        }
        // Other programs have a `config_name`, among many keys that are not ours.
        let is_foreign = |key: &&str| own_key_like(key).is_none();
        has_misspelt_name(sketch) && sketch.outer_keys().filter(is_foreign).nth(1).is_none()
    }

    /// A build's or a model's settings may have a `configName` too. So beside a foreign key, it takes a
    /// second key of ours, spelt as we spell it.
    fn is_own(&self, sketch: &Sketch<'_>) -> bool {
        if sketch.has(RARE_KEYS) {
            return sketch.has_mostly(&CLASSES);
        }
        let keys = || sketch.outer_keys().filter(|key| *key != "$schema");
        let exact =
            keys().filter(|key| is_telling(key) && AgentDefinition::LAYOUT.keys.contains(key));
        sketch.has(&["configName"])
            && (keys().all(|key| own_key_like(key).is_some())
                || exact.count() > 1 && sketch.has_mostly(&CLASSES))
    }

    fn is_meant_among_others(&self, sketch: &Sketch<'_>) -> bool {
        // What is broken may have been a definition, and is reported as one.
        if !is_json(sketch.text) {
            return true;
        }
        if sketch.text.trim_start().starts_with('[') {
            return sketch.text.contains("\"configName\"");
        }
        let own: Vec<_> = sketch.outer_keys().map(own_key_like).collect();
        own.iter().all(Option::is_some) || own.iter().flatten().any(is_telling)
    }

    fn holds_agents(&self, root: &Root) -> bool {
        let names = root.list(&root.top()).unwrap_or_default();
        let mut files = names.iter().map(Path::new).filter(|name| stem(name).is_some());
        files.any(|name| with_sketch(root, name, |sketch| self.is_sure(sketch)))
    }
}

/// Whether every key is a definition's, and at least two of them are [telling](is_telling).
fn has_only_own_keys(sketch: &Sketch<'_>) -> bool {
    sketch.outer_keys().all(|key| AgentDefinition::LAYOUT.keys.contains(&key))
        && sketch.outer_keys().filter(is_telling).nth(1).is_some()
}

/// Whether a key of a definition hints at the format. Many programs' files have these two.
fn is_telling(key: &&str) -> bool {
    !matches!(*key, "description" | "skills")
}

fn has_misspelt_name(sketch: &Sketch<'_>) -> bool {
    sketch.outer_keys().any(|key| words::is_slip_of(key, "configName"))
}

/// The key of a definition that `key` is, or is by a slip.
fn own_key_like(key: &str) -> Option<&'static str> {
    AgentDefinition::LAYOUT.keys.iter().copied().find(|own| words::is_slip_of(key, own))
}

fn has_own_key(sketch: &Sketch<'_>) -> bool {
    sketch.has(&["configName"]) || (sketch.is_opaque() && sketch.text.contains("\"configName\""))
}
