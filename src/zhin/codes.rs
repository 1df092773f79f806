use crate::problem::code::codes;

codes! {
    /// Zhin's `effort` decides the budget, so `max_iterations` has no effect.
    EFFORT_WINS = "effort-wins";
    /// Zhin reads an empty `tools` or `skills` as if the key were left out.
    EMPTY_MEANS_UNSET = "empty-means-unset";
    /// a Zhin agent lists a tool that no sub-agent is given.
    MAIN_AGENT_TOOL = "main-agent-tool";
    /// a Zhin file pattern is not a glob, and matches nothing.
    BAD_FILE_PATTERN = "bad-file-pattern";
    /// a file is read as its author meant, but Zhin will not read it so.
    UNSEEN_BY_ZHIN = "unseen-by-zhin";
    /// a file is read as its author meant, but Zhin will refuse it.
    REFUSED_BY_ZHIN = "refused-by-zhin";
    /// a Zhin skill's name is not that of its folder.
    SKILL_NAME_MISMATCH = "skill-name-mismatch";
    /// an earlier root has a Zhin agent, skill or tool of the same name.
    SHADOWED_BY_ROOT = "shadowed-by-root";
    /// Zhin does not add a private tool to its owner's list.
    UNLISTED_PRIVATE_TOOL = "unlisted-private-tool";
    /// a Zhin skill does not say when to use it.
    SKILL_WITHOUT_TRIGGERS = "skill-without-triggers";
    /// a Zhin skill has no numbered steps.
    SKILL_WITHOUT_STEPS = "skill-without-steps";
    /// a Zhin skill has no section on failures.
    SKILL_WITHOUT_FAILURES = "skill-without-failures";
    /// a Zhin skill has no section on what not to do.
    SKILL_WITHOUT_CONSTRAINTS = "skill-without-constraints";
}
