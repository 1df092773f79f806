//! To and from an AgentCore harness.

mod export;
mod import;
