#![doc = include_str!("../../docs/zhin.md")]

pub(crate) mod access;
mod activation;
pub(crate) mod adapter;
mod budget;
mod codes;
mod collaboration;
mod contacts;
mod denials;
mod descriptor;
mod disclosure;
mod glob;
mod leniency;
mod manifest;
mod names;
mod package;
mod scan;
mod set;
mod skill;
mod spawn;
mod tool;
mod triggers;
mod unlock;
mod values;
mod workspace;

pub use budget::{Budget, BudgetSource};
pub use collaboration::{CallBudget, Collaboration, Contact};
pub(crate) use contacts::ENTRY_AGENT;
pub use descriptor::{ExecApprovalMode, ExecSecurity, ToolApproval, ToolDescriptor};
pub use disclosure::{Disclosure, Resolved, Visible, VisibleReason, Withheld, WithheldReason};
pub use manifest::{Manifest, TriggerRules};
pub(crate) use names::check_resource;
pub use names::{EntryPoint, Id, SkillName, ToolName};
pub use package::{Package, TextFile};
pub use set::{EntryPoints, Set};

pub use skill::{Frontmatter, Skill, SkillFolder};
pub use spawn::Spawn;
pub(crate) use spawn::{LOAD_SKILL, is_built_in, is_main_only};
pub use tool::Tool;
pub use triggers::{Triggered, Triggers};
pub use values::{ContextMode, Effort, Iterations, Memory, Scope, ScopeName, Text, Version};
pub use workspace::Workspace;
