use std::collections::HashMap;
use std::fmt;

use indexmap::{IndexMap, IndexSet};

use super::Loss;
use super::ledger::at;
use crate::access::Access;
use crate::bundle::{Bundle, Resolved};
use crate::definition::AgentDefinition;
use crate::problem::{Error, Pointer};
use crate::secret::Masked;
use crate::syntax::json::{self, count_values};
use crate::value::{Field, Tree};

/// An agent on its way between formats: make one `from_` the source, and ask it for the target.
///
/// Every pair goes through an [`AgentDefinition`], with the source's access beside it. The losses
/// of both legs are in one list, which points into the source.
///
/// # How access is carried
///
/// Lists of tools, skills and sub-agents are read from the result itself. Any other setting is
/// compared as carried or as dropped, so to drop one that this crate does not know needs
/// `allow_wider`.
///
/// - **Denials** travel beside the hub. They are taken out of the tool list, or written as the
///   target's own denials, under the target's names. The target's other tools for the same job are
///   denied too. So a denial of `Read` takes Zhin's `grep`, `glob` and `list_dir`, one of `Bash`
///   OpenClaw's `process`, `code_execution`, `nodes` and `gateway` among others, and one of
///   `WebFetch` its `browser`. A tool for which we know no name there keeps its own, and its denial
///   may then deny nothing. One of a part of a tool, such as `Bash(rm *)`, has no place in another
///   format, and one of an MCP server's tool only in a subagent.
/// - **Inheritance:** `Converter::from_bundle` converts an agent with what it inherits, and the
///   command reads the parents beside a file. What a parent that is out of reach passes on is
///   unknown. `from_definition` knows no bundle, and takes an agent that lists its own tools as
///   written.
/// - **Skills:** if the source may load no skill but those that it names, the result is denied the
///   tool that loads any other. That is `Skill` in a subagent, and `load_skill` in a Zhin agent
///   that has no list of skills.
/// - **Sub-agents** are carried only if the source can start them. An OpenClaw agent needs the tool
///   `sessions_spawn` for that, and in a Zhin workspace the contact's `accepts_from` must admit the
///   caller. In a new roster, an agent without a tool list is denied `sessions_send`, with which it
///   could have any other agent work for it.
/// - **Settings that have no effect** stay without one. The servers of a plugin's subagent are
///   dropped.
/// - A definition from another format gets `runtimeMethods: none`.
///
/// A review cannot order the following, but they only supply something or belong to the place of
/// deployment. To drop one is an ordinary loss.
///
/// | Source | Values |
/// |---|---|
/// | Definition | Environment values, `containerUserHomePath`, `defaultRuntime`, the `inputs` of MCP servers |
/// | Harness | Environment values, `model`, `memory`, the image |
/// | Zhin | `memory`, `context_mode`, `role` |
/// | Subagent | `memory`, `observer`, `skills` |
/// | OpenClaw | An agent's folders, memory, heartbeat, speech and search provider; the gateway's channels, bindings, sessions, models and credentials |
///
/// So who may call an OpenClaw agent is not carried, and neither is any way to call it. No tool
/// list means a platform's own tools, on both sides. Only from Zhin to OpenClaw, which has far
/// more, is a list written in its place.
///
/// # Names that are dropped
///
/// A listed name that is no tool in the source is dropped if it would be one in the target. A
/// subagent with `tools: bash` has no shell, as Claude Code's is `Bash`, so it gets none. So is a
/// name that would select a carried MCP server there, such as `git` in a harness or `git__push` in
/// OpenClaw. A definition's contract names no tools, so any other name in its list counts as one.
/// From a harness to a definition, `Read`, `Glob` and `Grep` are kept, so that a definition which only reads
/// survives a trip through a harness.
#[derive(Clone)]
pub struct Converter {
    pub(super) hub: AgentDefinition,
    /// The source's own id, which a definition has no place for.
    pub(super) key: Option<String>,
    /// What the source may do. `None` if the hub is to be asked.
    pub(super) access: Option<Access>,
    /// The values of the source that only supply something, or belong to where it is deployed. To
    /// drop one gives the agent nothing.
    pub(super) harmless: Vec<Pointer>,
    pub(super) notes: Vec<String>,
    /// `None` if the source is the hub itself.
    pub(super) import: Option<Imported>,
}

/// What reading another format into the hub left behind.
#[derive(Clone)]
pub(super) struct Imported {
    pub(super) source: Tree,
    /// Where each value of the hub came from. Those that are not here stand for nothing.
    pub(super) origins: HashMap<Pointer, ValueOrigin>,
    pub(super) losses: Vec<Loss>,
    /// The hub's fields that OpenClaw had with a variable in them, as they were written.
    pub(super) with_variables: IndexMap<&'static str, String>,
    /// Whether a name is that of one of the source platform's own tools.
    pub(super) has_tool: fn(&str) -> bool,
    pub(super) native: NativeSettings,
}

/// What a definition cannot hold, and an agent keeps if it stays in its format.
#[derive(Clone, Default)]
pub(super) struct NativeSettings {
    /// Where OpenClaw's commands are pinned to the gateway.
    #[cfg(feature = "openclaw")]
    pub(super) gateway_pin: Option<Pointer>,
    /// Whether an OpenClaw agent's model takes no images, by what its provider's settings say.
    #[cfg(feature = "openclaw")]
    pub(super) lacks_sight: bool,
    #[cfg(feature = "zhin")]
    pub(super) callers: Option<crate::zhin::Set<crate::zhin::Contact>>,
}

#[derive(Clone)]
pub(super) struct ValueOrigin {
    pub(super) pointer: Pointer,
    pub(super) file: Option<String>,
}

impl Converter {
    /// Starts from a definition, as it is written. For one that has a parent, use
    /// [`from_bundle`](Self::from_bundle): here, its tools are unknown unless it lists its own.
    pub fn from_definition(definition: &AgentDefinition) -> Self {
        let harmless = vec![
            at!("environmentVariables"),
            at!("containerUserHomePath"),
            at!("defaultRuntime"),
            at!("claudeJsonConfig", "env"),
            at!("mcpServersConfig", "inputs"),
            // A resolved definition keeps the key.
            at!("parentAgentKey"),
        ];
        Self {
            hub: definition.clone(),
            key: None,
            access: None,
            harmless,
            notes: Vec::new(),
            import: None,
        }
    }

    /// Starts from an agent of a bundle, with what it inherits. If an ancestor is not in the bundle,
    /// what it would pass on is unknown, and so counts as a lost restriction.
    ///
    /// # Errors
    ///
    /// If the bundle has no such agent, or the agent is its own ancestor.
    pub fn from_bundle(bundle: &Bundle, key: &str) -> Result<Self, Error> {
        let line =
            std::iter::once(key).chain(bundle.ancestors(key).into_iter().map(|it| it.as_str()));
        let eldest = line.last().unwrap_or(key);
        let parent = bundle.get(eldest).and_then(|agent| agent.parent_agent_key.value());
        let Some(missing) = parent.filter(|parent| bundle.get(parent).is_none()) else {
            return Ok(Self::from_resolved(key, bundle.resolve(key)?));
        };
        let mut cut = bundle.clone();
        if let Some(eldest) = cut.get_mut(eldest) {
            eldest.parent_agent_key = Field::Absent;
        }
        let mut converter = Self::from_resolved(key, cut.resolve(key)?);
        converter.hub.parent_agent_key = missing.clone().into();
        converter.harmless.retain(|pointer| pointer != "/parentAgentKey");
        Ok(converter)
    }

    pub(super) fn from_resolved(key: &str, resolved: Resolved) -> Self {
        let mut agent = resolved.into_definition();
        let had_parent = agent.parent_agent_key.value().is_some();
        let mut notes = Vec::new();
        if had_parent {
            (agent.parent_agent_key, agent.inherit_system_prompt) = (Field::Absent, None);
            notes.push(
                "what an agent inherits is written into it, in place of its parent".to_owned(),
            );
        }
        Self { key: Some(key.to_owned()), notes, ..Self::from_definition(&agent) }
    }

    /// About how many bytes it holds.
    pub(super) fn weight(&self) -> usize {
        let hub = self.hub.to_json();
        let source =
            self.import.as_ref().map(|import| json::to_string(&import.source)).unwrap_or_default();
        hub.len() + source.len() + 64 * (count_values(&hub) + count_values(&source))
    }

    pub(super) fn access(&self) -> Result<Access, Error> {
        self.access.clone().map_or_else(|| self.hub.access(), Ok)
    }

    /// The losses of the first leg, then those of the second moved from the hub to the source.
    pub(super) fn joined(&self, second: Vec<Loss>) -> Vec<Loss> {
        let Some(import) = &self.import else { return second };
        let moved = second.into_iter().filter_map(|loss| {
            let origin =
                loss.pointer.lineage().iter().rev().find_map(|at| import.origins.get(at))?.clone();
            Some(Loss { pointer: origin.pointer, file: origin.file, ..loss })
        });
        import.losses.iter().cloned().chain(moved).collect::<IndexSet<_>>().into_iter().collect()
    }
}

/// Without the source, which may hold secrets.
impl fmt::Debug for Converter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Converter")
            .field("key", &Masked(&self.key))
            .field("hub", &self.hub)
            .finish_non_exhaustive()
    }
}
