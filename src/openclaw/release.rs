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

    pub(crate) fn has_keyed_roster(self) -> bool {
        self >= Self::V2026_9_6
    }

    /// Whether it is from before the changes of 2026.8.
    pub(crate) fn is_old(self) -> bool {
        self == Self::V2026_7_1
    }
}

impl Default for Release {
    fn default() -> Self {
        Self::NEWEST
    }
}
