//! A git revision as a source of files. Nothing is copied, and no filter or hook is run on it.

mod objects;
mod repository;
mod sides;
mod tree;

pub(crate) use sides::GitSides;
pub(crate) use tree::GitFiles;
