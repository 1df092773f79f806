//! Files and folders: bytes to text, and atomic writes.

mod encoding;
pub(crate) mod file;
mod source;

pub use source::Source;
