//! Frontmatter and a body to Markdown. No new value has `---` in it.

use serde::Serialize;

use super::{Block, dialect, retry};

use crate::problem::Error;
use crate::read::json;
use crate::syntax::edit::yaml::flow;
use crate::syntax::edit::{Grammar, unfaithful};
use crate::syntax::frontmatter::FENCE;
use crate::value::Tree;

/// The standard layout.
pub(in crate::claude) fn write(frontmatter: &impl Serialize, body: &str) -> String {
    let yaml = match json::tree_of(frontmatter) {
        Ok(tree) => tree.entries().map(|(key, value)| entry(key, value)).collect(),
        // It is past a limit, which reading this says.
        Err(_) => crate::syntax::json::to_string(frontmatter).replace(FENCE, r"--\x2d") + "\n",
    };
    format!("{FENCE}\n{yaml}{FENCE}\n{body}")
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

/// `original` with the values `was` changed to `is`, and with this body. It need not have its own.
/// `reads_back` says whether a text is the document that is being written.
pub(in crate::claude) fn edit(
    original: &str,
    [was, is]: [Tree; 2],
    body: &str,
    reads_back: &dyn Fn(&str) -> bool,
) -> Result<String, Error> {
    let block = Block::of(original)?;
    let head = Grammar::Yaml(block.yaml, retry::parse).rewrite(
        &original[..block.body_start],
        &was,
        &is,
    )?;
    // The old text may lack a line break after its closing `---`, which the new body may need.
    for gap in ["", "\n"] {
        let text = format!("{head}{gap}{body}");
        if reads_back(&text) {
            return Ok(text);
        }
    }
    Err(unfaithful().into())
}
