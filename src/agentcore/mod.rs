//! AWS AgentCore.
