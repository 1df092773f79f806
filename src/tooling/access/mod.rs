//! What rules, settings, hooks and servers stand for in a review.

mod hooks;
mod meaning;
mod paths;
mod permissions;
mod servers;
mod settings;

pub(crate) use hooks::HOOKS;
pub(crate) use meaning::{
    command_pattern, command_subject, exact_line, has_shell_syntax, listed_meaning, meaning,
    name_pattern,
};
pub(crate) use paths::{Anchor, anchored};
pub(crate) use permissions::{Permissions, UNASKED};
pub(crate) use servers::{SERVER, SERVERS};
pub(crate) use settings::SETTINGS;
#[cfg(feature = "claude")]
pub(crate) use {hooks::hooks, settings::MODES};
