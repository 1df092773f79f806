//! `${VAR}` in strings.

mod blocked;
mod marks;
mod substitution;

use std::borrow::Cow;
use std::collections::HashMap;

pub(crate) use blocked::is_blocked;
pub(crate) use marks::Marks;
use serde_json::Value;
pub(crate) use substitution::holds_variable;
use substitution::{Escapes, Substitution};

use super::Config;
use crate::problem::{Context, Error};
use crate::value::{Tree, js};

impl Config {
    /// A copy in which each `${NAME}` in a string is the value that `lookup` gives, as OpenClaw
    /// has it before it checks.
    ///
    /// A name is `A-Z`, `0-9` and `_`. Where `lookup` gives nothing or a blank, the config's own
    /// `env` is asked. A name whose value is still missing or empty stays as written, and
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
    /// # What a config can set
    ///
    /// A config cannot set `HOME`, `NODE_OPTIONS` and the other names that OpenClaw blocks, and is
    /// warned if it tries. Our one list has the names that any known release blocks. It can move
    /// its folders with `OPENCLAW_STATE_DIR`, `OPENCLAW_WORKSPACE_DIR` and `OPENCLAW_PROFILE`,
    /// where the `Environment` does not set them.
    ///
    /// # Errors
    ///
    /// If the values add more than 16 MiB, or the config was edited past a limit of the reader.
    pub fn with_variables(
        &self,
        mut lookup: impl FnMut(&str) -> Option<String>,
    ) -> Result<Self, Error> {
        let tree = self.to_tree()?;
        let own = own_variables(&tree);
        let mut lookup = |name: &str| match lookup(name) {
            Some(value) if !js::is_blank(&value) => Some(value),
            blank => own.get(name).cloned().or(blank),
        };
        fill(tree, &mut lookup).map(|(config, _)| config)
    }

    /// A variable that the config sets.
    pub(crate) fn own_variable(&self, name: &str) -> Option<&str> {
        let env = self.extra.get("env")?;
        let values = [&env[name], &env["vars"][name]].into_iter().filter_map(Value::as_str);
        values.map(js::trim).find(|value| !value.is_empty() && !holds_variable(value))
    }

    /// The config with the variables that it sets itself filled in, and where it had variables.
    /// Past a limit it stays as written, and the marks say that they got no value.
    pub(crate) fn filled(&self) -> (Cow<'_, Self>, Marks) {
        if !self.to_json().contains("${") {
            return (Cow::Borrowed(self), Marks::default());
        }
        let filled = self.to_tree().and_then(|tree| {
            let own = own_variables(&tree);
            fill(tree, &mut |name| own.get(name).cloned())
        });
        match filled {
            Ok((config, marks)) => (Cow::Owned(config), marks),
            Err(_) => (Cow::Borrowed(self), Marks::unknown()),
        }
    }
}

fn fill(
    mut tree: Tree,
    lookup: &mut dyn FnMut(&str) -> Option<String>,
) -> Result<(Config, Marks), Error> {
    let marks = Substitution::new(lookup, Escapes::Undone).in_tree(&mut tree)?;
    let mut cx = Context::default();
    let config = Config::from_tree(&tree, &mut cx);
    Ok((cx.into_result(config)?, marks))
}

/// Fills in the variables that a config sets itself.
///
/// `$${NAME}` stays as written, so that [`holds_variable`] is right about the result.
pub(super) fn fill_own_variables(config: &mut Tree) -> Result<Marks, Error> {
    let own = own_variables(config);
    Substitution::new(&mut |name| own.get(name).cloned(), Escapes::Kept).in_tree(config)
}

/// The strings of `env.vars`, and over them those directly under `env`.
fn own_variables(config: &Tree) -> HashMap<String, String> {
    let env = config.get("env");
    let mut variables = HashMap::new();
    for source in [env.and_then(|env| env.get("vars")), env] {
        let Some(Tree::Object(entries)) = source else { continue };
        for (name, value) in entries {
            let (name, value) = (js::trim(name), value.as_str().unwrap_or_default());
            if !js::is_blank(value) && !holds_variable(value) && !is_blocked(name) {
                variables.insert(name.to_owned(), value.to_owned());
            }
        }
    }
    // OpenClaw takes one spelling of this name for the other.
    if let Some(key) = variables.get("Z_AI_API_KEY").cloned() {
        variables.entry("ZAI_API_KEY".to_owned()).or_insert(key);
    }
    variables
}
