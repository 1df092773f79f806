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
pub(crate) use targets_file::{FILE_NAME as TARGETS_FILE_NAME, check as check_targets_file};

use super::access::Classed;
use super::hidden;
use crate::fs::Source;
use crate::problem::{Code, Context, Fix, Loaded, Problem, Report};
use crate::read::Read;
use crate::syntax::json::locate;

/// The problems of a document by itself.
pub(crate) fn check_source<T: Read + Classed>(source: &Source) -> Report {
    load::<T>(source, Context::with_warnings(), |_, _| {}).report
}

/// [`load`] for the file at `path`, which the CLI looks for as `name`.
fn load_file<T: Read + Classed>(
    path: &Path,
    name: &str,
    source: &Source,
    mut cx: Context,
    finally: impl FnOnce(&T, &mut Context),
) -> Loaded<T> {
    paths::warn_of_case(path, name, &mut cx);
    let Loaded { value, report } = load(source, cx, finally);
    Loaded { value, report: report.in_file(path) }
}

/// Reads and checks a document. `cx` has the problems that were found beforehand, and `finally`
/// adds those of a document without errors of its own.
fn load<T: Read + Classed>(
    source: &Source,
    mut cx: Context,
    finally: impl FnOnce(&T, &mut Context),
) -> Loaded<T> {
    let Loaded { value, report } = hidden::load(source.text(), finally);
    if report.errors().any(|error| STOPS.contains(&error.code())) {
        return Loaded { value, report };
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
    Loaded { value, report: locate(cx.finish(), source.text()) }
}

/// What ends a read, and is reported alone.
const STOPS: [Code; 5] =
    [Code::SYNTAX, Code::TOO_LARGE, Code::TOO_DEEP, Code::LONE_SURROGATE, Code::NUMBER_LIMIT];
