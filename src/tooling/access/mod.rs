//! What rules, settings, hooks and servers stand for in a review.

mod hooks;
mod meaning;
mod paths;
mod permissions;
mod servers;
mod settings;

pub(crate) use hooks::HOOKS;
pub(crate) use meaning::meaning;
pub(crate) use permissions::{Permissions, UNASKED};
pub(crate) use servers::{SERVER, SERVERS};
pub(crate) use settings::SETTINGS;
#[cfg(feature = "claude")]
pub(crate) use {
    hooks::hooks,
    meaning::{command_pattern, command_subject, name_pattern},
    paths::{Anchor, anchored},
    settings::MODES,
};
