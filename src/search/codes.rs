use crate::format::Format;
use crate::problem::Code;
use crate::problem::code::codes;

codes! {
    /// a folder that was to be checked holds no agent.
    NOTHING_FOUND = "nothing-found";
    /// an entry of agentdef.toml has no effect.
    UNUSED_SETTING = "unused-setting";
}

/// Every code of the crate, with its meaning. Formats that share codes repeat them.
pub(super) fn all() -> impl Iterator<Item = (Code, &'static str)> {
    let shared = [
        crate::problem::code::MEANINGS,
        crate::access::codes::MEANINGS,
        crate::convert::codes::MEANINGS,
        MEANINGS,
    ];
    let of_formats = Format::ALL.iter().flat_map(|format| format.adapter().codes());
    shared.concat().into_iter().chain(of_formats).map(|(code, meaning)| (code, meaning.trim()))
}
