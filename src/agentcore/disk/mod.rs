//! Projects and harnesses as they lie on disk.

mod files;
mod folder;
mod harness_file;
mod harnesses;
mod packaging;
mod parts;
mod paths;
mod prompt_file;
mod targets_file;

use std::path::Path;

pub use folder::ProjectFolder;
pub use harness_file::HarnessFile;
pub(super) use targets_file::{FILE_NAME as TARGETS_FILE_NAME, from_file as examine_targets_file};

use super::access::Classed;
use super::hidden;
use crate::fs::Source;
use crate::problem::{Code, Context, Examined, Fix, Problem};
use crate::read::Read;
use crate::syntax::json::locate;

/// A document by itself.
pub(super) fn examine<T: Read + Classed>(source: &Source) -> Examined<T> {
    load(source, Context::with_warnings(), |_, _| {})
}

/// [`load`] for the file at `path`, which the CLI looks for as `name`.
fn load_file<T: Read + Classed>(
    path: &Path,
    name: &str,
    source: &Source,
    mut cx: Context,
    finally: impl FnOnce(&T, &mut Context),
) -> Examined<T> {
    paths::warn_of_case(path, name, &mut cx);
    let Examined { value, report } = load(source, cx, finally);
    Examined { value, report: report.in_file(path) }
}

/// Reads and checks a document. `cx` has the problems that were found beforehand, and `finally`
/// adds those of a document without errors of its own.
fn load<T: Read + Classed>(
    source: &Source,
    mut cx: Context,
    finally: impl FnOnce(&T, &mut Context),
) -> Examined<T> {
    let Examined { value, report } = hidden::load(source.text(), finally);
    if report.errors().any(|error| STOPS.contains(&error.code())) {
        return Examined { value, report };
    }
    if source.has_byte_order_mark() {
        cx.warn(|| {
            let message = "the AgentCore CLI cannot read a file with a byte order mark";
            Problem::new(Code::ENCODING, message)
                .with_help("save it as UTF-8 without one")
                .with_fix(Fix::encoding())
        });
    }
    cx.absorb(report);
    Examined { value, report: locate(cx.finish(), source.text()) }
}

/// What ends a read, and is reported alone.
const STOPS: [Code; 5] =
    [Code::SYNTAX, Code::TOO_LARGE, Code::TOO_DEEP, Code::LONE_SURROGATE, Code::NUMBER_LIMIT];
