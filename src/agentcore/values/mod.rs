//! Checked strings, numbers and collections: the patterns and bounds of upstream's schema.

mod arns;
mod collections;
mod form;
mod locations;
mod names;
mod numbers;
mod prose;
mod text;

pub use arns::*;
pub use collections::*;
pub use locations::*;
pub use names::*;
pub use numbers::*;
pub use prose::*;
pub use text::*;
