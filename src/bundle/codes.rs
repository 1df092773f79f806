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
    /// a key is longer than the vendor's 191 bytes.
    KEY_TOO_LONG = "key-too-long";
    /// `inheritSystemPrompt` is set on an agent with no parent.
    INHERIT_WITHOUT_PARENT = "inherit-without-parent";
    /// an agent gets all runtime methods by default, under a parent that has fewer.
    WIDER_THAN_PARENT = "wider-than-parent";
    /// a string that should hold JSON does not.
    NOT_JSON = "not-json";
    /// no shell takes this name for an environment variable.
    UNPORTABLE_ENV_NAME = "unportable-env-name";
    /// an integer is past 2^53, where JavaScript rounds it.
    UNSAFE_INTEGER = "unsafe-integer";
    /// what looks like a credential is written out.
    LITERAL_SECRET = "literal-secret";
}
