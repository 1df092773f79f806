//! Projects and harnesses as they lie on disk.

mod folder;
mod harness_file;
mod root;

use std::path::Path;

pub use folder::ProjectFolder;
pub use harness_file::HarnessFile;

use crate::fs::Source;
use crate::problem::{Code, Context, Error, Problem, Report};
use crate::read::{Read, json};

/// Reads and checks a document. `finally` adds the problems of one without errors.
fn load<T: Read + Clone>(
    path: &Path,
    finally: impl FnOnce(&T, &mut Context),
) -> Result<(T, Report), Error> {
    let source = Source::from_path(path)?;
    let mut document = None;
    let report = json::check(source.text(), |value: &T, cx| {
        if source.has_byte_order_mark() {
            cx.warn(|| {
                let message = "the AgentCore CLI cannot read a file with a byte order mark";
                Problem::new(Code::ENCODING, message).with_help("save it as UTF-8 without one")
            });
        }
        finally(value, cx);
        document = Some(value.clone());
    });
    match (document, report.in_file(path)) {
        (Some(document), report) => Ok((document, report)),
        (None, report) => Err(Error::new(report)),
    }
}
