//! What a definition refers to by key: skills, sub-agents and a runtime.

use semver::Version;

use super::version::VersionSchema;
use super::{CallName, ResourceKey, RuntimeKey};
use crate::declare::record;
use crate::value::Field;

record! { in "AgentDefinition";
    /// A skill at an exact version.
    #[derive(Hash, PartialOrd, Ord)]
    pub struct SkillRef {
        /// The skill's key.
        skill_key: ResourceKey = "skillKey" required,
        /// The skill's version. Ranges are not allowed.
        semantic_version: Version = "semanticVersion" required schema(VersionSchema),
    }
    write unrolled;

    /// An agent that another can call.
    #[derive(Hash, PartialOrd, Ord)]
    pub struct SubAgentRef {
        /// The sub-agent's key.
        agent_key: ResourceKey = "agentKey" required,
        /// What the sub-agent is for.
        description: Field<String> = "description",
        /// The name by which it is called.
        call_name: Field<CallName> = "callName",
        /// The name by which it is shown.
        name: Field<String> = "name",
    }
    write unrolled;

    /// A runtime, perhaps at an exact version.
    #[derive(Hash, PartialOrd, Ord)]
    pub struct DefaultRuntime {
        /// The runtime's key.
        runtime_key: RuntimeKey = "runtimeKey" required,
        /// The runtime's version. Ranges are not allowed.
        semantic_version: Field<Version> = "semanticVersion" schema(Field<VersionSchema>),
    }
    write unrolled;
}
