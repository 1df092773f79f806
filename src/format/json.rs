//! What a client has sent, before it is known to be a document.

use std::str::FromStr;

use crate::problem::{Error, Report};
use crate::read::json;
use crate::value::Tree;

#[derive(Clone)]
pub(super) struct Json {
    pub(super) tree: Tree,
    /// What it was parsed from.
    pub(super) text: Option<String>,
}

impl Json {
    pub(super) fn of(tree: Tree) -> Self {
        Self { tree, text: None }
    }

    pub(super) fn locate(&self, report: Report) -> Report {
        match &self.text {
            Some(text) => report.locate(text),
            None => report,
        }
    }
}

impl FromStr for Json {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(Self { tree: json::from_str(text)?, text: Some(text.to_owned()) })
    }
}
