//! What a subagent's file says, where Claude Code 2.1.358 does not load it. Earlier releases read
//! frontmatter line by line, and took much that is no YAML.

use super::access::CLASSES;
use super::{Name, Subagent};
use crate::access::Reading;
use crate::syntax::frontmatter::{Fences, fences};

/// A subagent with just the keys that bear on access, if those can be read.
pub(super) fn subagent(text: &str, file_stem: &str) -> Option<Subagent> {
    let Fences::Both(open, close) = fences(text) else { return None };
    let (mut kept, mut name, mut keeps) = (String::new(), None, false);
    for line in text[open.next..close.start].lines() {
        if !line.starts_with([' ', '\t', '-']) && !line.trim().is_empty() {
            let (key, value) = line.split_once(':').unwrap_or_default();
            let key = key.trim().trim_matches(['"', '\'']);
            keeps = CLASSES.child(key).is_some_and(|class| !matches!(class, Reading::Neutral));
            if key == "name" {
                name = Name::new(value.trim().trim_matches(['"', '\''])).ok();
            }
        }
        if keeps {
            kept += line;
            kept.push('\n');
        }
    }
    let mut agent =
        Subagent::from_markdown(&format!("---\nname: unnamed\ndescription: None\n{kept}---\n"))
            .ok()?;
    if let Some(name) = name.or_else(|| Name::new(file_stem).ok()) {
        agent.frontmatter.name = name;
    }
    text[close.next..].clone_into(&mut agent.body);
    Some(agent)
}
