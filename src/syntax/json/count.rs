//! Counting the values of a JSON text, for the limits.

use super::scan::Scanner;
use crate::problem::MAX_DEPTH;

/// How many values a JSON text has, arrays and objects among them.
pub(crate) fn count_values(text: &str) -> usize {
    count(&mut Scanner::new(text), 0, false)
}

/// The same with its keys, each of which takes about as much memory as a value.
pub(crate) fn count_values_and_keys(text: &str) -> usize {
    count(&mut Scanner::new(text), 0, true)
}

fn count(scanner: &mut Scanner<'_>, depth: usize, with_keys: bool) -> usize {
    let mut total = 1;
    if depth > MAX_DEPTH {
        scanner.skip();
    } else {
        scanner.walk(|scanner, key| {
            total += usize::from(with_keys && key.is_some()) + count(scanner, depth + 1, with_keys);
        });
    }
    total
}
