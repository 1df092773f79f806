//! Files and folders: bytes to text, a root that contains paths, and writes that are whole.

mod encoding;
mod paths;
mod root;
mod source;
mod write;

pub(crate) use paths::or_current;
#[cfg(feature = "openclaw")]
pub(crate) use paths::place_inside;
#[cfg(any(feature = "agentcore", feature = "openclaw"))]
pub(crate) use paths::without_dots;
#[cfg(any(feature = "agentcore", feature = "zhin", feature = "openclaw"))]
pub(crate) use root::Found;
#[cfg(any(feature = "agentcore", feature = "zhin"))]
pub(crate) use root::list;
pub(crate) use root::{Kind, Refusal, Root};
pub use source::Source;
#[cfg(any(feature = "zhin", feature = "openclaw"))]
pub(crate) use write::Transaction;
pub(crate) use write::write;
