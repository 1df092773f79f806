use std::fmt;
use std::path::Path;
use std::sync::Arc;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::{Grant, Judge, Part, Place, Rule, Rules, grant};
use crate::problem::words;
use crate::secret;

/// What one agent may do, once inheritance, defaults and policies are applied.
///
/// It displays as the agent's name and a line for each [`Grant`], and serializes as `agent`,
/// `format`, `file` and `grants`. Neither those nor `Debug` show a secret.
///
/// A clone shares all that it holds, and any number of threads may [`decide`](Self::decide) with one.
#[derive(Clone)]
pub struct Access {
    pub(super) name: Arc<str>,
    pub(crate) format: &'static str,
    pub(super) place: Place,
    pub(super) rules: Arc<[Arc<Rule>]>,
    /// Without one, no call is known to be allowed.
    pub(super) judge: Option<Arc<dyn Judge>>,
}

impl Access {
    /// `format` is the name of a `Format`.
    pub(crate) fn new(
        format: &'static str,
        name: impl Into<Arc<str>>,
        place: Place,
        rules: Rules,
    ) -> Self {
        Self { name: name.into(), format, place, rules: rules.into(), judge: None }
    }

    /// The agent's key or id. One that has neither goes by the name in its document.
    pub fn agent(&self) -> &str {
        &self.name
    }

    /// The name of its [`Format`](crate::format::Format).
    pub fn format(&self) -> &str {
        self.format
    }

    /// The agent's own file, if it was read from one.
    pub fn file(&self) -> Option<&Path> {
        self.place.origin().file.as_deref()
    }

    /// What it is granted and refused, part by part.
    pub fn grants(&self) -> Vec<Grant> {
        grant::of(&self.rules, &self.place)
    }

    /// Whether the agent may use the tool, runtime method (`service/method`), skill or sub-agent
    /// of this name: at all, in some session and perhaps with approval. To police a call, use
    /// [`decide`](Self::decide).
    ///
    /// `None` means that it cannot be told, as with a parent that is out of reach, or that the
    /// format has no list for this part. In OpenClaw only other agents count as sub-agents, as a
    /// copy of itself gives an agent nothing more.
    pub fn allows(&self, part: Part, name: &str) -> Option<bool> {
        match &self.judge {
            Some(judge) => judge.allows(self, part, name),
            None => self.lists_have(part, name),
        }
    }

    /// Whether every list of the part has some of what `name` stands for.
    pub(crate) fn lists_have(&self, part: Part, name: &str) -> Option<bool> {
        let (mut is_allowed, mut is_unsure) = (false, false);
        for rule in self.rules.iter().filter(|rule| rule.part == part) {
            let has = match rule.as_names() {
                Some(names) => names.has(name, &rule.place),
                None if rule.is_unread() => None,
                None => continue,
            };
            match has {
                Some(false) => return Some(false),
                Some(true) => is_allowed = true,
                None => is_unsure = true,
            }
        }
        if is_allowed && !is_unsure { Some(true) } else { None }
    }
}

impl fmt::Display for Access {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", words::escape(&secret::masked(&self.name)), self.format)?;
        if let Some(file) = self.file() {
            write!(f, " in {}", words::path(file))?;
        }
        for grant in self.grants() {
            f.write_str("\n  ")?;
            grant.write(self.file(), f)?;
        }
        Ok(())
    }
}

impl fmt::Debug for Access {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Access")
            .field("agent", &secret::masked(&self.name))
            .field("grants", &self.grants())
            .finish()
    }
}

impl Serialize for Access {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut access = serializer.serialize_struct("Access", 4)?;
        access.serialize_field("agent", &secret::masked(&self.name))?;
        access.serialize_field("format", self.format)?;
        access.serialize_field("file", &self.file().map(Path::to_string_lossy))?;
        access.serialize_field("grants", &self.grants())?;
        access.end()
    }
}
