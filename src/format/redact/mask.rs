//! Putting masks in the place of secrets.

use crate::access::Secrecy;
use crate::secret::{self, REDACTED};
use crate::syntax::edit::Grammar;
use crate::syntax::json;
use crate::value::Tree;

/// A value with masks. It has the same shape, and the keys of each object in the same order.
pub(super) fn masked(tree: &Tree, secrecy: Secrecy) -> Tree {
    in_value(tree, secrecy, &mut Vec::new())
}

/// `indexes` are those of the lists on the way to `tree`.
fn in_value(tree: &Tree, secrecy: Secrecy, indexes: &mut Vec<usize>) -> Tree {
    match tree {
        Tree::Null | Tree::Bool(_) => tree.clone(),
        Tree::Number(_) | Tree::String(_) => in_scalar(tree, secrecy, indexes),
        Tree::Array(items) => {
            let mut shown = Vec::new();
            for (index, (place, item)) in secrecy.holding(false).items(items).enumerate() {
                indexes.push(index);
                shown.push(in_value(item, place, indexes));
                indexes.pop();
            }
            Tree::Array(shown)
        }
        Tree::Object(entries) => {
            let mut shown = indexmap::IndexMap::new();
            for (index, (key, value)) in entries.iter().enumerate() {
                let value = in_value(value, secrecy.holding(true).at(key), indexes);
                let secrets = secret::in_key(key);
                // Two keys may differ only in their secrets, so a key's mask names its entry too.
                let mut key = match secrets[..] {
                    [] => key.clone(),
                    _ => secret::replace(key, &secrets, &mask(&[&indexes[..], &[index]].concat()))
                        .into(),
                };
                // A key may also have been stored with a mask in it.
                while shown.contains_key(&key) {
                    key.push('*');
                }
                shown.insert(key, value);
            }
            Tree::Object(shown)
        }
    }
}

fn in_scalar(tree: &Tree, secrecy: Secrecy, indexes: &mut Vec<usize>) -> Tree {
    let text = tree.scalar_text().unwrap_or_default();
    if let Some(inside) = secrecy.embedded(tree) {
        return rewritten(&text, &inside, &in_value(&inside, secrecy, indexes));
    }
    match &secrecy.in_text(&text)[..] {
        [] => tree.clone(),
        secrets => Tree::String(secret::replace(&text, secrets, &mask(indexes)).into_owned()),
    }
}

/// A string of JSON that reads as `old`, edited to read as `new`.
pub(super) fn rewritten(text: &str, old: &Tree, new: &Tree) -> Tree {
    Tree::String(Grammar::Json.rewrite(text, old, new).unwrap_or_else(|_| json::to_string(new)))
}

/// A mask names its items, so that it finds its secret after a list has been edited.
fn mask(indexes: &[usize]) -> String {
    let indexes: String = indexes.iter().map(|index| format!(" {index}")).collect();
    format!("{REDACTED}{indexes}>")
}

/// Whether a whole text is the mask of a value in these items.
pub(super) fn is_mask(text: &str, indexes: &[usize]) -> bool {
    text == mask(indexes)
}

/// The indexes in the first mask of a text.
pub(super) fn indexes_in(text: &str) -> Option<Vec<usize>> {
    let (inside, _) = text.split_once(REDACTED)?.1.split_once('>')?;
    inside.split_whitespace().map(|index| index.parse().ok()).collect()
}
