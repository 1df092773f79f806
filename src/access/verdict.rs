use std::fmt;

/// How one access stands to another, from the best answer to the worst.
///
/// It displays and serializes in lower case.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    serde::Serialize,
    serde::Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// Nothing is gained or lost.
    #[default]
    Same,
    /// Something is lost, and nothing is gained.
    Narrower,
    /// Something changed whose effect cannot be judged.
    Unknown,
    /// Something is gained.
    Wider,
}

impl Verdict {
    /// Whether it is certain that nothing is gained: `Same` or `Narrower`.
    pub fn passes(self) -> bool {
        self <= Self::Narrower
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Same => "same",
            Self::Narrower => "narrower",
            Self::Unknown => "unknown",
            Self::Wider => "wider",
        })
    }
}
