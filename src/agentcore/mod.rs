#![doc = include_str!("../../docs/agentcore.md")]

pub(crate) mod access;
pub(crate) mod adapter;
mod aws_targets;
mod building;
mod codes;
mod declare;
mod disk;
pub mod harness;
mod hidden;
mod lookup;
mod project;
mod rules;
mod shared;
pub mod values;

/// Agents that run from your code, and the instances that they run on.
pub mod runtime {
    pub use crate::agentcore::project::capacity_provider::*;
    pub use crate::agentcore::project::runtime::*;
}

/// Gateways, their targets, and the tools behind those.
pub mod gateway {
    pub use crate::agentcore::project::gateway::*;
    pub use crate::agentcore::project::target::*;
    pub use crate::agentcore::project::tool::*;
}

/// Cedar policies, and the engines that hold them.
pub mod policy {
    pub use crate::agentcore::project::policy::*;
}

/// Memories and knowledge bases.
pub mod memory {
    pub use crate::agentcore::project::knowledge_base::*;
    pub use crate::agentcore::project::memory::*;
}

/// Evaluators, datasets, A/B tests and the config bundles that they compare.
pub mod evaluation {
    pub use crate::agentcore::project::ab_test::*;
    pub use crate::agentcore::project::config_bundle::*;
    pub use crate::agentcore::project::dataset::*;
    pub use crate::agentcore::project::evaluator::*;
    pub use crate::agentcore::project::online_eval::*;
}

/// Credential providers and payments.
pub mod credential {
    pub use crate::agentcore::project::credential::*;
    pub use crate::agentcore::project::payment::*;
}

/// Where things run and who may reach them: networks, mounts, authorizers and connections.
pub mod hosting {

    pub use crate::agentcore::shared::*;
}

pub use aws_targets::{AwsTarget, AwsTargets, Region};
pub use disk::{HarnessFile, ProjectFolder};
pub use project::{HarnessRef, ManagedBy, Project};

// What nearly every project or harness needs is at hand here too.
#[doc(no_inline)]
pub use self::{
    gateway::{join_tool_name, split_tool_name},
    harness::{Model, ModelProvider},
    hosting::{EfsMount, NetworkMode},
    memory::Memory,
    runtime::{Build, EnvVar, Runtime, RuntimeVersion},
    values::{List, Map, Tags, Text},
};
#[doc(inline)]
pub use harness::Harness;

pub(crate) use self::{harness::*, project::*, values::*};
