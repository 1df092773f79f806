//! A roster as a command prints it.

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::{Roster, Scope};
use crate::openclaw::{Docker, Session};

impl Serialize for Roster {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut roster = serializer.serialize_struct("Roster", 4)?;
        roster.serialize_field("release", &self.release())?;
        roster.serialize_field("defaultAgent", &self.default_agent().map(Scope::id))?;
        roster.serialize_field("agents", self.agents())?;
        let unfilled: &[_] = if self.is_default_agent_unfilled() { &["defaultAgent"] } else { &[] };
        roster.serialize_field("dependsOnVariables", unfilled)?;
        roster.end()
    }
}

impl Serialize for Scope {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let heartbeat = self.heartbeat_interval().map(|interval| interval.as_millis() as u64);
        let mut scope = serializer.serialize_struct("Scope", 21)?;
        scope.serialize_field("id", self.id())?;
        scope.serialize_field("pointer", &self.pointer())?;
        scope.serialize_field("name", &self.name())?;
        scope.serialize_field("description", &self.description())?;
        scope.serialize_field("workspace", &self.workspace().to_string_lossy())?;
        scope.serialize_field("agentDir", &self.agent_dir().to_string_lossy())?;
        scope.serialize_field("cwd", &self.cwd().as_ref().map(|cwd| cwd.to_string_lossy()))?;
        scope.serialize_field("model", &self.model())?;
        scope.serialize_field("fallbacks", self.fallbacks())?;
        scope.serialize_field("fallbacksOverride", &self.own_fallbacks())?;
        scope.serialize_field("thinking", &self.thinking())?;
        scope.serialize_field("timeoutSeconds", &self.timeout().map(|limit| limit.as_secs()))?;
        scope.serialize_field("skills", &self.skills())?;
        scope.serialize_field("sandbox", &self.sandbox_with(Docker::new()))?;
        scope.serialize_field("heartbeatMs", &heartbeat)?;
        scope.serialize_field("allowedSubagents", &AllowedSubagents(self))?;
        scope.serialize_field("subagentModel", &self.subagent_model())?;
        scope.serialize_field("maxSpawnDepth", &self.max_spawn_depth())?;
        scope.serialize_field("mentionPatterns", &self.mention_patterns())?;
        scope.serialize_field("tools", &self.tool_layers(&Session::main()))?;
        scope.serialize_field("dependsOnVariables", &self.depends_on_variables())?;
        scope.end()
    }
}

/// With `*` it is the whole roster for every agent, so it is written without being collected.
struct AllowedSubagents<'a>(&'a Scope);

impl Serialize for AllowedSubagents<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.targets())
    }
}
