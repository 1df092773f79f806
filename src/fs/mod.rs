//! Files and folders: bytes to text, a root that contains paths, and writes that are whole.

mod encoding;
mod root;
mod source;
mod write;

#[cfg(feature = "openclaw")]
pub(crate) use root::place_inside;
pub(crate) use root::{Found, Kind, Refusal, Root, list, or_current, without_dots};
pub use source::Source;
#[cfg(any(feature = "zhin", feature = "openclaw"))]
pub(crate) use write::Transaction;
pub(crate) use write::write;
