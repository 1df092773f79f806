//! The keys that each release takes under `agents` and `tools`.

mod agent;
mod defaults;
mod memory;
mod sandbox;
mod tools;

use self::agent::*;
use self::defaults::*;
use self::memory::*;
use self::sandbox::*;
use self::tools::*;
use super::rules;
use super::shape::Shape::{self, Either, List, Map, Number, Whole, Words};
use super::shape::{Object, object};
use crate::value::js::MAX_SAFE_INTEGER as MAX_WHOLE;

/// The top-level keys that are checked.
pub(super) const SECTIONS: [(&str, Shape); 2] = [("agents", AGENTS), ("tools", TOOLS)];

const AGENTS: Shape = object! {
    named "Agents";
    both { defaults: DEFAULTS, list: List(&LISTED_AGENT) }
    new { ownership: Words(&["explicit"]), entries: Map(&AGENT) }
    rule rules::roster_keys;
};

const LISTED_AGENT: Shape = object! {
    named "ListedAgent";
    extends AGENT;
    both { id: TEXT }
    required id;
};

const TOOLS: Shape = object! {
    named "Tools";
    extends AGENT_TOOLS;
    both {
        web: Map(&ANY), media: Map(&ANY), links: Map(&ANY), toolSearch: ANY,
        sessions: object! { both { visibility: Words(&["self", "tree", "agent", "all"]) } },
        agentToAgent: object! { both { enabled: FLAG, allow: TEXTS } },
        subagents: TOOL_SECTION,
        sessions_spawn: object! { both { attachments: ATTACHMENTS } },
    }
    old { experimental: object! { both { planTool: FLAG } } }
    new { updatePlan: FLAG }
    rule rules::top_level_tools;
};

const ATTACHMENTS: Shape = object! {
    both {
        enabled: FLAG, maxTotalBytes: NUMBER, maxFiles: NUMBER, maxFileBytes: NUMBER,
        retainOnSessionKeep: FLAG,
    }
};

const DEFAULT_HEARTBEAT: Shape = object! {
    extends HEARTBEAT;
    new { agentId: Shape::NonBlank }
};

const SECRET_REFERENCE: Shape = object! {
    named "SecretReference";
    both { provider: TEXT, id: TEXT }
    old { source: Words(&["env", "file", "exec"]) }
    new { source: Words(&["env", "file", "exec", "store"]) }
    required source, provider, id;
};

const ANY: Shape = Shape::Any;
const FLAG: Shape = Shape::Flag;
const TEXT: Shape = Shape::Text;
const NAME: Shape = Shape::NonEmpty;
const TEXTS: Shape = List(&TEXT);
const COUNT: Shape = Whole(0, MAX_WHOLE);
const POSITIVE: Shape = Whole(1, MAX_WHOLE);
const NUMBER: Shape = Number(f64::MIN, f64::MAX);
const RATIO: Shape = Number(0.0, 1.0);
const ABOVE_ZERO: Shape = Shape::AboveZero;
const TEXT_OR_NUMBER: Shape = Either(&[TEXT, NUMBER]);
const SECRET: Shape = Either(&[TEXT, SECRET_REFERENCE]);
const SWITCH: Shape = object! { both { enabled: FLAG } };
const MODEL: Shape = Either(&[TEXT, MODEL_CHAIN]);
const TIMED_MODEL: Shape = Either(&[TEXT, TIMED_MODEL_CHAIN]);
const THINKING: Shape =
    Words(&["off", "minimal", "low", "medium", "high", "xhigh", "adaptive", "max", "ultra"]);
const COMPACTION_THINKING: Shape = Words(&[
    "off", "minimal", "low", "medium", "high", "xhigh", "adaptive", "max", "ultra", "inherit",
]);
