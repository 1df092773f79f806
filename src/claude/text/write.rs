//! A subagent to Markdown. No new value has `---` in it.

use super::{Block, dialect, retry};
use crate::claude::Subagent;
use crate::problem::Error;
use crate::read::json;
use crate::syntax::edit::yaml::flow;
use crate::syntax::edit::{Grammar, unfaithful};
use crate::syntax::frontmatter::FENCE;
use crate::value::Tree;

/// The standard layout.
pub(in crate::claude) fn write(agent: &Subagent) -> String {
    let yaml = match json::tree_of(&agent.frontmatter) {
        Ok(tree) => tree.entries().map(|(key, value)| entry(key, value)).collect(),
        // It is past a limit, which reading this says.
        Err(_) => {
            crate::syntax::json::to_string(&agent.frontmatter).replace(FENCE, r"--\x2d") + "\n"
        }
    };
    format!("{FENCE}\n{yaml}{FENCE}\n{}", agent.body)
}

/// A scalar stays on its key's line, as not every release of Claude Code has read more.
fn entry(key: &str, value: &Tree) -> String {
    let is_nested = value.entries().next().is_some() || !value.items().is_empty();
    if is_nested && let Some(text) = block_entry(key, value) {
        return text;
    }
    flow::entry(key, value) + "\n"
}

/// The entry in YAML's block style, if Claude Code would read that back as the same value.
fn block_entry(key: &str, value: &Tree) -> Option<String> {
    let whole = Tree::Object([(key.to_owned(), value.clone())].into());
    let text = serde_saphyr::to_string(&whole).ok()?;
    // Claude Code would end the frontmatter at a `---`, even inside a value.
    if text.contains(FENCE) {
        return None;
    }
    let read_back = dialect::parse(&text, 0..text.len()).ok()?.to_tree();
    if read_back == whole { Some(text) } else { None }
}

/// `original` need not have its body.
pub(in crate::claude) fn edit(agent: &Subagent, original: &str) -> Result<String, Error> {
    let (old, block) = (Subagent::from_markdown(original)?, Block::of(original)?);
    let (was, is) = (json::tree_of(&old.frontmatter)?, json::tree_of(&agent.frontmatter)?);
    let head = Grammar::Yaml(block.yaml, retry::parse).rewrite(
        &original[..block.body_start],
        &was,
        &is,
    )?;
    // The old text may lack a line break after its closing `---`, which the new body may need.
    for gap in ["", "\n"] {
        let text = format!("{head}{gap}{}", agent.body);
        if Subagent::from_markdown(&text).is_ok_and(|read| read == *agent) {
            return Ok(text);
        }
    }
    Err(unfaithful().into())
}
