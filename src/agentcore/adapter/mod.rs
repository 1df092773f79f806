//! AgentCore's projects and harnesses as formats.

mod harness;
mod project;

pub(crate) use harness::HarnessAdapter;
pub(crate) use project::ProjectAdapter;
