use indexmap::IndexMap;

use crate::declare::{keyword, record};

record! { in "OpenClaw";
    /// A tool policy: the top-level `tools`, or an agent's. The settings of single tools, such
    /// as `exec` and `web`, are in `extra`.
    pub struct Tools + extra(Salvage) {
        /// The set of tools to start from.
        profile: Option<Profile> = "profile",
        /// The only tools that this layer lets through. Empty lets everything through.
        allow: Option<Vec<String>> = "allow",
        /// Tools to add to the profile. It cannot stand beside `allow`.
        also_allow: Option<Vec<String>> = "alsoAllow",
        /// Tools to refuse, whatever allows them.
        deny: Option<Vec<String>> = "deny",
        /// Further policies, by `provider` or `provider/model`.
        by_provider: Option<IndexMap<String, ToolPolicy>> = "byProvider",
        /// Further policies, by who sent the message.
        tools_by_sender: Option<IndexMap<String, ToolPolicy>> = "toolsBySender",
        /// The policy of sandboxed sessions.
        sandbox: Option<ToolSection> = "sandbox",
        /// The policy of sub-agents, at the top level only.
        subagents: Option<ToolSection> = "subagents",
    }

    /// Lists of tool names, `group:` names and patterns with `*`.
    pub struct ToolPolicy + extra(Salvage) {
        /// The set of tools to start from, in `byProvider` only.
        profile: Option<Profile> = "profile",
        /// The only tools that this layer lets through. Empty lets everything through.
        allow: Option<Vec<String>> = "allow",
        /// Tools to add to the profile or the built-in list. It cannot stand beside `allow`.
        also_allow: Option<Vec<String>> = "alsoAllow",
        /// Tools to refuse, whatever allows them.
        deny: Option<Vec<String>> = "deny",
    }

    /// `tools.sandbox` or `tools.subagents`.
    pub struct ToolSection + extra(Salvage) {
        /// The policy of those sessions.
        tools: Option<ToolPolicy> = "tools",
    }
}

keyword! {
    /// A named set of tools. [`Release::profile_tools`](crate::openclaw::Release::profile_tools)
    /// lists each.
    pub enum Profile {
        Minimal = "minimal",
        Coding = "coding",
        Messaging = "messaging",
        Full = "full",
    }
}
