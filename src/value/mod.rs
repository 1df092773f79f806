//! The values that documents are made of, whatever their format or syntax.

mod extra;
mod field;
pub(crate) mod js;
pub(crate) mod number;
#[cfg(feature = "toolkit")]
pub(crate) mod pairing;
mod secret;
mod tree;

pub use extra::{Extra, JsonObject};
pub use field::Field;
pub(crate) use number::{Num, serialize_number};
pub use secret::Secret;
pub(crate) use tree::Tree;
