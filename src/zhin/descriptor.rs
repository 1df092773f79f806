//! What a tool's code declares, and the approval that it runs under.

use super::{Scope, Text};
use crate::declare::{keyword, record};
use crate::value::JsonObject;

record! { in "Zhin";
    /// What a Zhin tool declares about itself, and the settings that it runs under.
    ///
    /// A tool's definition is code, which this crate never runs, so a host fills this in. The
    /// methods named after fields apply Zhin's defaults.
    ///
    /// | Key | Type | Values | Default | Set by |
    /// |---|---|---|---|---|
    /// | `requiresApproval` | `ToolApproval` | `never`, `on-risk`, `once`, `always` | `on-risk` | the tool |
    /// | `execSecurity` | `ExecSecurity` | `deny`, `allowlist`, `full` | `deny` | the host |
    /// | `execApprovalMode` | `ExecApprovalMode` | `ask`, `auto`, `bypass` | `auto` | the host |
    ///
    /// Earlier revisions of Zhin named the first key `approval`, and had the modes `ask`, `allow`
    /// and `deny`.
    pub struct ToolDescriptor {
        /// What the tool does, for the model to read.
        description: Text = "description" required,
        /// The JSON Schema of the tool's arguments.
        input_schema: Option<JsonObject> = "inputSchema",
        /// When a call needs approval.
        requires_approval: Option<ToolApproval> = "requiresApproval" default("on-risk"),
        /// Which commands may run. It is a setting of the host, and not of the tool.
        exec_security: Option<ExecSecurity> = "execSecurity" default("deny"),
        /// Who approves a command. It is a setting of the host, and not of the tool.
        exec_approval_mode: Option<ExecApprovalMode> = "execApprovalMode" default("auto"),
        /// The chat platforms that the tool is offered on.
        platforms: Option<Vec<Text>> = "platforms",
        /// The kinds of conversation that the tool is offered in.
        scopes: Option<Vec<Scope>> = "scopes",
        /// The permissions that a user needs.
        permissions: Option<Vec<Text>> = "permissions",
        /// Whether the tool is left off the model's list.
        hidden: Option<bool> = "hidden" default(false),
    }
}

keyword! {
    /// When a call of a tool needs approval.
    #[derive(Default)]
    pub enum ToolApproval {
        /// Never.
        Never = "never",
        /// When the call is judged risky.
        #[default]
        OnRisk = "on-risk",
        /// The first time.
        Once = "once",
        /// Every time.
        Always = "always",
    }

    /// Which commands a host lets its agents run.
    #[derive(Default)]
    pub enum ExecSecurity {
        /// None.
        #[default]
        Deny = "deny",
        /// Those on its list.
        Allowlist = "allowlist",
        /// Any.
        Full = "full",
    }

    /// Who approves a command.
    #[derive(Default)]
    pub enum ExecApprovalMode {
        /// A person.
        Ask = "ask",
        /// A separate reviewing agent.
        #[default]
        Auto = "auto",
        /// Nobody: approval is skipped.
        Bypass = "bypass",
    }
}

impl ToolDescriptor {
    /// When a call needs approval: by default, on risk.
    pub fn requires_approval(&self) -> ToolApproval {
        self.requires_approval.unwrap_or_default()
    }

    /// Which commands may run: by default, none.
    pub fn exec_security(&self) -> ExecSecurity {
        self.exec_security.unwrap_or_default()
    }

    /// Who approves a command: by default, a reviewing agent.
    pub fn exec_approval_mode(&self) -> ExecApprovalMode {
        self.exec_approval_mode.unwrap_or_default()
    }

    /// Whether the tool is left off the model's list: by default, not.
    pub fn hidden(&self) -> bool {
        self.hidden.unwrap_or_default()
    }
}
