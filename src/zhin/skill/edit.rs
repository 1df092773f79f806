//! Writing an edited skill into the text that it came from.

use super::{Skill, fence};
use crate::problem::Error;
use crate::read::json;
use crate::syntax::edit::{Grammar, unfaithful};

impl Skill {
    /// Writes this skill as a minimal edit of `original`. The comments and layout of its
    /// frontmatter stay.
    ///
    /// # Errors
    ///
    /// If `original` is not a valid skill, or its YAML cannot take the change, as where a value
    /// has an anchor that another refers to.
    pub fn to_markdown_like(&self, original: &str) -> Result<String, Error> {
        let old = Self::from_markdown(original)?;
        if old == *self {
            return Ok(original.to_owned());
        }
        let text = match (&old.frontmatter, &self.frontmatter, fence::meant(original).0) {
            (Some(was), Some(is), Some(block)) => {
                let (was, is) = (json::tree_of(was)?, json::tree_of(is)?);
                let head = &original[..block.body_start];
                Grammar::yaml(block.yaml).rewrite(head, &was, &is)? + &self.body
            }
            _ => self.to_markdown(),
        };
        if Self::from_markdown(&text).is_ok_and(|read| read == *self) {
            Ok(text)
        } else {
            Err(unfaithful().into())
        }
    }
}
