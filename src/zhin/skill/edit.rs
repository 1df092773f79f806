//! Writing an edited skill into the text that it came from.

use super::{Skill, fence};
use crate::problem::Error;
use crate::read::json;
use crate::syntax::edit::{Grammar, unfaithful};
use crate::value::Tree;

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
        let (Some(was), Some(is), (Some(block), _)) =
            (&old.frontmatter, &self.frontmatter, fence::meant(original))
        else {
            return Ok(self.to_markdown());
        };
        let (was, is) = (Tree::Object(json::entries_of(was)?), Tree::Object(json::entries_of(is)?));
        let mut text =
            Grammar::Yaml(block.yaml).rewrite(&original[..block.body_start], &was, &is)?;
        text += &self.body;
        if Self::from_markdown(&text).is_ok_and(|read| read == *self) {
            Ok(text)
        } else {
            Err(unfaithful().into())
        }
    }
}
