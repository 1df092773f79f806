//! The fixes of a config's problems: migrations, and guesses for what else stops it from loading.

mod keys;
mod moves;
mod retired;
mod roster;
mod site;
mod values;

pub(super) use keys::for_key;
pub(super) use moves::{for_also_allow, for_search_provider};
pub(super) use roster::{for_default, for_list};
pub(super) use site::Site;
pub(super) use values::with_value_fix;
