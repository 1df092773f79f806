use crate::problem::Code;
use crate::problem::code::codes;

codes! {
    /// a folder that was to be checked holds no agent.
    NOTHING_FOUND = "nothing-found";
    /// an entry of agentdef.toml has no effect.
    UNUSED_SETTING = "unused-setting";
}

/// Every code of the crate, with its meaning.
pub(super) fn all() -> impl Iterator<Item = (Code, &'static str)> {
    let tables = [
        crate::problem::code::MEANINGS,
        crate::definition::codes::MEANINGS,
        crate::bundle::codes::MEANINGS,
        crate::agentcore::codes::MEANINGS,
        crate::zhin::codes::MEANINGS,
        crate::openclaw::codes::MEANINGS,
        crate::claude::codes::MEANINGS,
        crate::convert::codes::MEANINGS,
        MEANINGS,
    ];
    tables.into_iter().flatten().map(|(code, meaning)| (*code, meaning.trim()))
}
