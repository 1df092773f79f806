use crate::problem::code::codes;

codes! {
    /// Claude Code reads a file's frontmatter otherwise than it was meant.
    MISREAD_BY_CLAUDE = "misread-by-claude";

    /// none of a subagent's tools is known, so Claude Code may refuse to start it.
    NEVER_LAUNCHED = "never-launched";
}
