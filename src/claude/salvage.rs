//! What a subagent's file says, where Claude Code 2.1.358 does not load it. Earlier releases read
//! frontmatter line by line, and took much that is no YAML.

use super::access::CLASSES;
use super::text::lines;
use super::{Name, Subagent};
use crate::syntax::frontmatter::{Fences, fences};

/// A subagent with just the keys that bear on access, if those can be read.
pub(super) fn subagent(text: &str, file_stem: &str) -> Option<Subagent> {
    let Fences::Both(_, close) = fences(text) else { return None };
    let (kept, name) =
        (lines::of_access(text, &CLASSES), lines::entries(text, |key| key == "name"));
    let name = name
        .split_once(':')
        .and_then(|(_, value)| Name::new(value.trim().trim_matches(['"', '\''])).ok());
    let mut agent =
        Subagent::from_markdown(&format!("---\nname: unnamed\ndescription: None\n{kept}---\n"))
            .ok()?;
    if let Some(name) = name.or_else(|| Name::new(file_stem).ok()) {
        agent.frontmatter.name = name;
    }
    text[close.next..].clone_into(&mut agent.body);
    Some(agent)
}
