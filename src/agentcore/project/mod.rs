//! agentcore.json, a file to a kind of resource.

mod ab_test;
mod capacity_provider;
mod cedar;
mod config_bundle;
mod credential;
mod dataset;
mod deployed_names;
mod evaluator;
mod gateway;
mod knowledge_base;
mod memory;
mod online_eval;
mod payment;
mod policy;
mod references;
mod root;
mod runtime;
mod target;
mod target_rules;
mod tool;

pub use ab_test::*;
pub use capacity_provider::*;
pub use config_bundle::*;
pub use credential::*;
pub use dataset::*;
pub use evaluator::*;
pub use gateway::*;
pub use knowledge_base::*;
pub use memory::*;
pub use online_eval::*;
pub use payment::*;
pub use policy::*;
pub use root::*;
pub use runtime::*;
pub use target::*;
pub use tool::*;
