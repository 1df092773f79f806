//! Files and folders: where they come from, bytes to text, a root that contains paths, and writes
//! that are whole. No other folder of the library calls the file system.

mod backup;
mod disk;
mod edit;
mod encoding;
mod files;
#[cfg(feature = "search")]
mod git;
mod memory;
mod parallel;
mod paths;
mod places;
mod root;
mod source;
mod stand_in;
mod system;
#[cfg(feature = "search")]
mod walk;
mod write;

pub use edit::FileEdit;
pub use memory::MemoryFiles;
pub use source::Source;

pub(crate) use backup::backup_folder;
pub(crate) use edit::{save, save_with_backup};
pub(crate) use files::Files;
#[cfg(feature = "search")]
pub(crate) use git::GitSides;
pub(crate) use parallel::in_parallel;
pub(crate) use paths::{or_current, place_inside, with_slashes, without_dots};
pub(crate) use root::{PathRefusal, Root, RootEntry};
pub(crate) use source::{FilePreview, Sources};
pub(crate) use system::FileKind;
#[cfg(feature = "search")]
pub(crate) use walk::{Descent, IgnoreRules, NEVER_ENTERED, Walk};
pub(crate) use write::{OWN_PREFIX, Transaction, write};
