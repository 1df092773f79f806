//! Files and folders: bytes to text, a root that contains paths, and writes that are whole.

mod backup;
mod edit;
mod encoding;
#[cfg(feature = "search")]
mod parallel;
mod paths;
mod root;
mod source;
mod stand_in;
mod write;

pub(crate) use backup::backup_folder;
pub use edit::FileEdit;
pub(crate) use edit::{Sources, save, save_with_backup};
#[cfg(feature = "search")]
pub(crate) use parallel::{in_parallel, size_of_file};
pub(crate) use paths::without_dots;
pub(crate) use paths::{or_current, place_inside};
pub(crate) use root::Found;
pub(crate) use root::list;
pub(crate) use root::{Kind, Refusal, Root};
#[cfg(feature = "search")]
pub(crate) use source::FilePreview;
pub use source::Source;
pub(crate) use write::{OWN_PREFIX, Transaction, write};
