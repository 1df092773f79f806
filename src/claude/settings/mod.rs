//! `.claude/settings.json`, and the local and the user's file of the same form.

mod check;
mod keys;

use indexmap::IndexMap;

pub(super) use check::{check, check_of_plugin, check_of_project};

use super::Hooks;
use super::json::{JsonFile, json_document};
use crate::declare::{keyword, record, union};
use crate::tooling::{ClaudePermissions, EnvValue, PermissionRule};
use crate::value::{Secret, Tree};

record! { in "Claude";
    /// A project's `.claude/settings.json` or `.claude/settings.local.json`.
    ///
    /// The keys that bear most on access have fields, and all others are kept in `extra`.
    #[derive(Default)]
    pub struct Settings + extra(Keep) {
        /// Which calls run, and which of those unasked.
        permissions: Option<ClaudePermissions> = "permissions",
        /// What runs on events.
        hooks: Option<Hooks> = "hooks",
        /// Whether no hook runs, not even the user's own.
        disable_all_hooks: Option<bool> = "disableAllHooks" default(false),
        /// Environment variables for every command, by name.
        env: Option<IndexMap<String, EnvValue>> = "env",
        /// What confines commands.
        sandbox: Option<Sandbox> = "sandbox",
        /// The subagent whose tools and prompt the main agent takes.
        agent: Option<String> = "agent",
        /// The model.
        model: Option<String> = "model",
        /// Which plugins are on, by `PLUGIN@MARKETPLACE`.
        enabled_plugins: Option<IndexMap<String, PluginSwitch>> = "enabledPlugins",
        /// Whether every server of `.mcp.json` starts without approval.
        enable_all_project_mcp_servers: Option<bool> = "enableAllProjectMcpServers",
        /// The servers of `.mcp.json` that start without approval.
        enabled_mcpjson_servers: Option<Vec<String>> = "enabledMcpjsonServers",
        /// Those that never start.
        disabled_mcpjson_servers: Option<Vec<String>> = "disabledMcpjsonServers",
        /// Who may start each skill, by its name.
        skill_overrides: Option<IndexMap<String, SkillOverride>> = "skillOverrides",
        /// Whether the commands inside skills are not run.
        disable_skill_shell_execution: Option<bool> = "disableSkillShellExecution" default(false),
        /// A command that prints the API key.
        api_key_helper: Option<Secret> = "apiKeyHelper",
    }

    /// What confines the commands of `Bash`.
    #[derive(Default)]
    pub struct Sandbox + extra(Keep) {
        /// Whether commands run in it.
        enabled: Option<bool> = "enabled" default(false),
        /// Whether they then run unasked.
        auto_allow_bash_if_sandboxed: Option<bool> = "autoAllowBashIfSandboxed" default(true),
        /// Whether a command may be tried again outside it.
        allow_unsandboxed_commands: Option<bool> = "allowUnsandboxedCommands" default(true),
        /// The commands that run outside it.
        excluded_commands: Option<Vec<String>> = "excludedCommands",
        /// The hosts that commands may reach.
        network: Option<SandboxNetwork> = "network",
        /// The paths that commands may use.
        filesystem: Option<SandboxFilesystem> = "filesystem",
    }

    /// The hosts that a sandboxed command may reach.
    #[derive(Default)]
    pub struct SandboxNetwork + extra(Keep) {
        /// Those that it reaches unasked.
        allowed_domains: Option<Vec<String>> = "allowedDomains",
        /// Those that it never reaches.
        denied_domains: Option<Vec<String>> = "deniedDomains",
    }

    /// The paths that a sandboxed command may use. Here one leading `/` makes a path absolute.
    #[derive(Default)]
    pub struct SandboxFilesystem + extra(Keep) {
        /// What it may read, within what is denied.
        allow_read: Option<Vec<String>> = "allowRead",
        /// What it may write, besides the working folders.
        allow_write: Option<Vec<String>> = "allowWrite",
        /// What it may not read.
        deny_read: Option<Vec<String>> = "denyRead",
        /// What it may not write.
        deny_write: Option<Vec<String>> = "denyWrite",
    }
}

keyword! {
    /// Who may start a skill.
    pub enum SkillOverride {
        On = "on",
        /// Anyone may, but the model is not told what it is for.
        NameOnly = "name-only",
        UserInvocableOnly = "user-invocable-only",
        Off = "off",
    }
}

union! {
    /// Whether a plugin is on.
    pub enum PluginSwitch {
        /// On or off.
        Enabled(bool),
        /// On, in these versions.
        Versions(Vec<String>),
    }
    choose |tree, cx| match tree {
        Tree::Array(_) => tree.read_as(cx).map(PluginSwitch::Versions),
        _ => tree.read_as(cx).map(PluginSwitch::Enabled),
    };
}

json_document!(Settings, JsonFile::Settings);

impl Settings {
    /// Adds a rule to `permissions.allow`, unless it is there.
    pub fn allow(&mut self, rule: impl Into<PermissionRule>) -> &mut Self {
        add(&mut self.permissions_mut().allow, rule.into());
        self
    }

    /// Adds a rule to `permissions.ask`, unless it is there.
    pub fn ask(&mut self, rule: impl Into<PermissionRule>) -> &mut Self {
        add(&mut self.permissions_mut().ask, rule.into());
        self
    }

    /// Adds a rule to `permissions.deny`, unless it is there.
    pub fn deny(&mut self, rule: impl Into<PermissionRule>) -> &mut Self {
        add(&mut self.permissions_mut().deny, rule.into());
        self
    }

    /// `permissions`, which is added if it is missing.
    pub fn permissions_mut(&mut self) -> &mut ClaudePermissions {
        self.permissions.get_or_insert_with(ClaudePermissions::new)
    }
}

fn add(list: &mut Option<Vec<PermissionRule>>, rule: PermissionRule) {
    let list = list.get_or_insert_default();
    if !list.contains(&rule) {
        list.push(rule);
    }
}
