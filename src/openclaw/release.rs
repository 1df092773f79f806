use crate::declare::keyword;

keyword! {
    /// A release of OpenClaw, whose rules a config is checked and resolved by.
    ///
    /// The default is [`NEWEST`](Self::NEWEST). Releases compare by age.
    pub enum Release {
        /// The older roster, `agents.list`, which lasted through 2026.7.
        V2026_7_1 = "2026.7.1",
        /// The keyed roster, `agents.entries`, which came in 2026.8.
        V2026_9_6 = "2026.9.6",
    }
}

impl Release {
    /// The newest release that this crate knows. A later version of the crate may advance it.
    pub const NEWEST: Self = Self::V2026_9_6;
    /// Every release that this crate knows, oldest first.
    pub const ALL: &[Self] = &[Self::V2026_7_1, Self::V2026_9_6];
}

/// What changed between releases. Each compares with the first known release that has it.
impl Release {
    /// Whether `*` in `commands.ownerAllowFrom` is passed over. Before, it made everyone an owner.
    pub(crate) fn ignores_star_among_owners(self) -> bool {
        self >= Self::V2026_9_6
    }

    /// Whether the roster is `agents.entries`, with the rules on ownership that came with it.
    pub(crate) fn has_keyed_roster(self) -> bool {
        self >= Self::V2026_9_6
    }

    /// Whether an agent may run commands in a `cwd` other than its workspace.
    pub(crate) fn has_working_folder(self) -> bool {
        self >= Self::V2026_9_6
    }

    /// Whether the default workspace moves with the state folder.
    pub(crate) fn keeps_workspace_in_state(self) -> bool {
        self >= Self::V2026_9_6
    }

    /// Whether the spaces around a sandbox's mount are ignored.
    pub(crate) fn trims_mounts(self) -> bool {
        self < Self::V2026_9_6
    }

    /// Whether `TOOLS.md` and `HEARTBEAT.md` go into prompts.
    pub(crate) fn loads_tool_and_heartbeat_notes(self) -> bool {
        self < Self::V2026_9_6
    }

    /// Whether `USER.md` has a lower limit than the other bootstrap files.
    pub(crate) fn caps_user_file(self) -> bool {
        self >= Self::V2026_9_6
    }

    /// Whether sub-agents may start others unless the config forbids it.
    pub(crate) fn nests_subagents(self) -> bool {
        self >= Self::V2026_9_6
    }

    /// Whether the tools that sub-agents never get stay refused when the config allows them.
    pub(crate) fn has_firm_subagent_denials(self) -> bool {
        self >= Self::V2026_9_6
    }

    /// Whether a mention ends at a word boundary of any script, and not only of ASCII.
    pub(crate) fn has_unicode_mentions(self) -> bool {
        self >= Self::V2026_9_6
    }

    /// Whether an agent's own `models` name models, and `provider/alias` is understood.
    pub(crate) fn has_scoped_model_aliases(self) -> bool {
        self >= Self::V2026_9_6
    }

    /// Whether, of models whose ids differ only in case, the one that is spelled alike is meant.
    pub(crate) fn prefers_exact_model_ids(self) -> bool {
        self >= Self::V2026_9_6
    }

    /// Whether `@profile` is taken off a model that has no provider.
    pub(crate) fn reads_profile_of_bare_model(self) -> bool {
        self >= Self::V2026_9_6
    }

    /// Whether the built-in default model gives way when its provider is configured without it.
    pub(crate) fn checks_default_model_is_listed(self) -> bool {
        self >= Self::V2026_9_6
    }
}

impl Default for Release {
    fn default() -> Self {
        Self::NEWEST
    }
}
