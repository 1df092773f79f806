//! The limit on the lists of tools that a conversion takes.

use crate::access::Access;
use crate::problem::{Code, Error, Problem};

/// A name or a prefix is looked up. Any other pattern is tried against each tool, and this many tries
/// take about a second.
const MAX_TRIES: usize = 10_000_000;

/// Refuses an agent whose tools would take too long to sort out.
pub(super) fn check(access: &Access) -> Result<(), Error> {
    let (entries, patterns) = access.count_tools();
    if entries.saturating_mul(patterns) <= MAX_TRIES {
        return Ok(());
    }
    let message = format!("the lists of tools have {entries} entries and {patterns} patterns");
    let help =
        format!("a conversion takes lists whose entries times patterns are up to {MAX_TRIES}");
    Err(Problem::new(Code::TOO_LARGE, message).with_help(help).into())
}
