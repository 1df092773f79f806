//! `${VAR}` in strings.

use std::borrow::Cow;

use super::Config;
use crate::problem::{Context, Error, limits};
use crate::value::Tree;

impl Config {
    /// A copy in which each `${NAME}` in a string is the value that `lookup` gives, as OpenClaw
    /// has it before it checks.
    ///
    /// A name is `A-Z`, `0-9` and `_`. One whose value is missing or empty stays as written, and
    /// `$${NAME}` gives `${NAME}`. The copy may hold secrets: write out the original.
    ///
    /// ```
    /// use agent_definition::openclaw::Config;
    ///
    /// let config = Config::from_json("{agents: {defaults: {workspace: '${ROOT}/${USER}'}}}")?;
    /// let filled = config.with_variables(|name| (name == "ROOT").then(|| "/srv".to_owned()))?;
    /// assert_eq!(filled.to_value()["agents"]["defaults"]["workspace"], "/srv/${USER}");
    /// # Ok::<(), agent_definition::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the values add more than 16 MiB, or the config was edited past a limit of the reader.
    pub fn with_variables(
        &self,
        lookup: impl FnMut(&str) -> Option<String>,
    ) -> Result<Self, Error> {
        let mut tree = self.to_tree()?;
        Substitution { lookup, added: 0 }.in_tree(&mut tree)?;
        let mut cx = Context::default();
        let config = Self::from_tree(&tree, &mut cx);
        cx.into_result(config)
    }
}

/// A config's tree with the variables that it sets itself filled in.
pub(super) fn with_own_variables(tree: &Tree) -> Result<Cow<'_, Tree>, Error> {
    let Some(variables) = tree.get("env").and_then(|env| env.get("vars")) else {
        return Ok(Cow::Borrowed(tree));
    };
    let lookup = |name: &str| {
        let value = variables.get(name)?.as_str()?;
        (!holds_variable(value)).then(|| value.to_owned())
    };
    let mut filled = tree.clone();
    Substitution { lookup, added: 0 }.in_tree(&mut filled)?;
    Ok(Cow::Owned(filled))
}

/// Whether a string has a `${NAME}`, so that only the machine knows its value.
pub(super) fn holds_variable(text: &str) -> bool {
    let mut is_asked = false;
    let lookup = |_: &str| {
        is_asked = true;
        None
    };
    text.contains("${") && Substitution { lookup, added: 0 }.in_text(text).is_ok() && is_asked
}

struct Substitution<F> {
    lookup: F,
    added: usize,
}

impl<F: FnMut(&str) -> Option<String>> Substitution<F> {
    fn in_tree(&mut self, tree: &mut Tree) -> Result<(), Error> {
        match tree {
            Tree::String(text) => *text = self.in_text(text)?,
            Tree::Array(items) => {
                for item in items {
                    self.in_tree(item)?;
                }
            }
            Tree::Object(entries) => {
                for value in entries.values_mut() {
                    self.in_tree(value)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn in_text(&mut self, mut text: &str) -> Result<String, Error> {
        let mut filled = String::new();
        while let Some((before, after)) = text.split_once("${") {
            let is_name = |c: char| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_';
            let (name, rest) = after.split_at(after.find(|c| !is_name(c)).unwrap_or(after.len()));
            let rest = rest.strip_prefix('}').filter(|_| name.starts_with(|c: char| c > '9'));
            let value = match rest {
                Some(_) if before.ends_with('$') => Some(format!("{{{name}}}")),
                Some(_) => (self.lookup)(name).filter(|value| !value.is_empty()),
                None => None,
            };
            let (value, rest) = value.zip(rest).unwrap_or(("${".to_owned(), after));
            self.added += value.len();
            limits::check_own_size(self.added)?;
            filled.extend([before, &value]);
            text = rest;
        }
        Ok(filled + text)
    }
}
