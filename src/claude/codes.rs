use crate::problem::code::codes;

codes! {
    /// Claude Code reads a subagent's frontmatter otherwise than it was meant.
    MISREAD_BY_CLAUDE = "misread-by-claude";
    /// a subagent's setting has no effect, or less than it seems to have.
    IGNORED_BY_CLAUDE = "ignored-by-claude";
    /// none of a subagent's tools is known, so Claude Code may refuse to start it.
    NEVER_LAUNCHED = "never-launched";
}
