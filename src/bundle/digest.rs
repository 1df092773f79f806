use std::collections::BTreeMap;

use super::Bundle;
use crate::definition::Digest;
use crate::problem::{Error, Pointer};

impl Bundle {
    /// The SHA-256 of the RFC 8785 form of an object with each agent's key and, in hexadecimal, its
    /// [`digest`](crate::AgentDefinition::digest). It needs the feature `digest`.
    ///
    /// # Errors
    ///
    /// If an agent has no digest.
    pub fn digest(&self) -> Result<Digest, Error> {
        let mut digests = BTreeMap::new();
        for (key, agent) in self {
            let at = || Pointer::root().join(Pointer::bounded_segment(key));
            digests.insert(key, agent.digest().map_err(|error| error.prefixed(&at()))?);
        }
        Ok(Digest::of(&digests))
    }
}
