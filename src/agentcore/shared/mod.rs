//! What runtimes, gateways and harnesses have in common.

mod authorizer;
mod connection;
mod hosting;

pub use authorizer::*;
pub use connection::*;
pub use hosting::*;
