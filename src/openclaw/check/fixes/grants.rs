//! The values that let an agent do more, so that to make one work is never safe.

use crate::value::Tree;

/// All that is in or under these may grant.
const SECTIONS: [&str; 5] = ["alsoAllow", "elevated", "binds", "ownerAllowFrom", "groupAllowFrom"];

const WORDS: [(&str, &str); 8] = [
    ("security", "full allowlist"),
    ("workspaceAccess", "ro rw"),
    ("ask", "off"),
    ("mode", "none full"),
    ("bind", "lan auto tailnet custom"),
    ("network", "bridge host"),
    ("dmPolicy", "open"),
    ("groupPolicy", "open"),
];

/// `path` ends with the key that `value` has, or is to have.
pub(super) fn may_grant(path: &[&str], value: &Tree) -> bool {
    let word = value.as_str().unwrap_or_default().trim().to_ascii_lowercase();
    if *value == Tree::Bool(false) || word == "false" {
        return false;
    }
    // A plain `allow` narrows a policy, and `allowAgents` and the like open something.
    let opens = |key: &&str| {
        SECTIONS.contains(key)
            || key.starts_with("dangerously")
            || key.starts_with("allow") && *key != "allow"
    };
    let is_wide = |(key, words): &(&str, &str)| {
        path.last() == Some(key) && words.split(' ').any(|wide| wide == word)
    };
    path.iter().any(opens)
        || WORDS.iter().any(is_wide)
        || value.entries().any(|(key, inner)| may_grant(&[key], inner))
}
