//! Files that are opened, changed through their typed values, and saved.

mod bundle;
mod file;
#[cfg(feature = "agentcore")]
mod project;

pub use bundle::OpenBundle;
pub use file::OpenFile;
#[cfg(feature = "agentcore")]
pub use project::OpenProject;
