//! What people type by mistake in JSON and JSON5 alike.

mod mend;
mod tokens;

pub(crate) use mend::{mended, with_fix};
pub(crate) use tokens::{TokenKind, Tokens};
