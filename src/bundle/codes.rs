use crate::problem::code::codes;

codes! {
    /// an agent is its own ancestor.
    PARENT_CYCLE = "parent-cycle";
    /// an agent can reach itself through sub-agents.
    SUB_AGENT_CYCLE = "sub-agent-cycle";
    /// a skill, or its version, is not among those available.
    UNKNOWN_SKILL = "unknown-skill";
    /// a bundle uses one skill at two versions.
    SKILL_VERSION_CONFLICT = "skill-version-conflict";
    /// two agents' keys differ only by case.
    KEY_CASE_CLASH = "key-case-clash";
    /// an agent gets more than its parent, by a default or by a null.
    WIDER_THAN_PARENT = "wider-than-parent";
}
