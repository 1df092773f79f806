//! How large a config is checked.

use crate::problem::limits::past_limit;
use crate::problem::{Limits, Problem};
use crate::value::Tree;

/// Keys take most of a config's memory, and a check holds them several times: as written, as
/// records, in the roster, and in its indexes.
const COST_OF_KEY: usize = 10;

pub(super) fn check_keys(config: &Tree) -> Result<(), Problem> {
    let limit = Limits::current().total_values / COST_OF_KEY;
    if count_keys(config) <= limit {
        return Ok(());
    }
    let message = format!("the config has more than the limit of {limit} keys for a check");
    Err(past_limit("total_values", message))
}

fn count_keys(tree: &Tree) -> usize {
    let in_items: usize = tree.items().iter().map(count_keys).sum();
    let in_entries: usize = tree.entries().map(|(_, value)| 1 + count_keys(value)).sum();
    in_items + in_entries
}
