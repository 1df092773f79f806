//! Projects and harnesses as they lie on disk.

mod folder;
mod harness_file;
mod paths;

pub use folder::ProjectFolder;
pub use harness_file::HarnessFile;

use crate::fs::Source;
use crate::problem::{Code, Context, Loaded, Problem, Report};
use crate::read::{Read, json};

/// The problems of a document by itself.
pub(crate) fn check_source<T: Read>(source: &Source) -> Report {
    load::<T>(source, |_, _| {}).report
}

/// Reads and checks a document. `finally` adds the problems of one without errors.
fn load<T: Read>(source: &Source, finally: impl FnOnce(&T, &mut Context)) -> Loaded<T> {
    json::load(source.text(), |value, cx| {
        if source.has_byte_order_mark() {
            cx.warn(|| {
                let message = "the AgentCore CLI cannot read a file with a byte order mark";
                Problem::new(Code::ENCODING, message).with_help("save it as UTF-8 without one")
            });
        }
        finally(value, cx);
    })
}
