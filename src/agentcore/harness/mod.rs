//! The parts of a harness: its model, tools, skills, memory and truncation.

mod memory;
mod model;
mod root;
mod skill;
mod tool;
mod truncation;

pub use memory::*;
pub use model::*;
pub use root::*;
pub use skill::*;
pub use tool::*;
pub use truncation::*;
