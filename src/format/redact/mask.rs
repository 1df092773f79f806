//! Putting masks in the place of secrets.

use indexmap::IndexMap;

use crate::access::Secrecy;
use crate::problem::typed_value::{MASK, TypedValue};
use crate::value::Tree;

/// `indexes` are those of the lists on the way to `tree`.
pub(super) fn masked(tree: &Tree, secrecy: Secrecy, indexes: &mut Vec<usize>) -> Tree {
    let secrecy = secrecy.holding(tree);
    match tree {
        Tree::Object(entries) => {
            let shown = keys_by_mask(entries).into_iter();
            let entry = |(shown, key): (String, &String)| {
                (shown, masked(&entries[key], secrecy.at(key), indexes))
            };
            Tree::Object(shown.map(entry).collect())
        }
        Tree::Array(items) => {
            let mut shown = Vec::new();
            for (index, item) in items.iter().enumerate() {
                indexes.push(index);
                shown.push(masked(item, secrecy.item(), indexes));
                indexes.pop();
            }
            Tree::Array(shown)
        }
        Tree::String(_) | Tree::Number(_) if secrecy.is_secret() => Tree::String(mask(indexes)),
        _ => tree.clone(),
    }
}

/// Each key of an object, by the way that it is shown. One may have a value typed into it.
pub(in crate::format) fn keys_by_mask(
    entries: &IndexMap<String, Tree>,
) -> IndexMap<String, &String> {
    let shown = |index, key: &String| match TypedValue::of(key) {
        Some(typed) => format!("{}{}", &key[..key.len() - typed.value.len()], mask(&[index])),
        None => key.clone(),
    };
    entries.keys().enumerate().map(|(index, key)| (shown(index, key), key)).collect()
}

/// A mask names its items, so that it finds its secret after a list has been edited.
fn mask(indexes: &[usize]) -> String {
    let indexes: String = indexes.iter().map(|index| format!(" {index}")).collect();
    format!("{MASK}{indexes}>")
}

/// The indexes in a text that is just a mask.
pub(super) fn indexes_of(text: &str) -> Option<Vec<usize>> {
    let inside = text.strip_prefix(MASK)?.strip_suffix('>')?;
    inside.split_whitespace().map(|index| index.parse().ok()).collect()
}
