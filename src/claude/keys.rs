//! The keys that people write in the place of the real ones.

use crate::problem::words;
use crate::read::Advice;

/// Skills, commands and other programs' agents have these keys.
pub(super) fn advise(key: &str) -> Option<Advice> {
    let is = |names: &[&str]| names.iter().any(|name| words::is_respelling(key, name));
    if is(&["allowedTools", "allowTools", "enabledTools"]) {
        Some(Advice::Renamed("tools"))
    } else if is(&["deniedTools", "denyTools", "disabledTools", "blockedTools", "excludeTools"]) {
        Some(Advice::Renamed("disallowedTools"))
    } else if is(&["prompt", "systemPrompt"]) {
        Some(Advice::Words("write the prompt below the frontmatter"))
    } else {
        None
    }
}
