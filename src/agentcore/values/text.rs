use compact_str::CompactString;
use schemars::Schema;

use super::form;
use crate::declare::{inline_schema, text_traits};

/// A string of `MIN` to `MAX` characters, counted in UTF-16 units as upstream counts them.
///
/// ```
/// use agent_definition::agentcore::Text;
///
/// assert_eq!("订单".parse::<Text<1, 2>>()?, "订单");
/// assert!(Text::<1, 2>::new("").is_err());
/// # Ok::<(), agent_definition::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Text<const MIN: usize, const MAX: usize>(CompactString);

/// A string with at least one character, which may be a space.
pub type NonEmpty = Text<1, { usize::MAX }>;

text_traits!([const MIN: usize, const MAX: usize] Text<MIN, MAX>, |text| form::length(text, MIN, MAX));

inline_schema!(
    [const MIN: usize, const MAX: usize] Text<MIN, MAX> as format!("AgentCoreText_{MIN}_{MAX}"),
    |generator| bounded(String::json_schema(generator), "Length", MIN, MAX)
);

/// Adds those bounds that bind, as `min{what}` and `max{what}`.
pub(super) fn bounded(mut schema: Schema, what: &str, min: usize, max: usize) -> Schema {
    if min > 0 {
        schema.insert(format!("min{what}"), min.into());
    }
    if max < usize::MAX {
        schema.insert(format!("max{what}"), max.into());
    }
    schema
}
