//! Reading JSON text. All of it goes through one deserializer type, to keep the code small.

#[cfg(feature = "toolkit")]
use indexmap::IndexMap;
use serde::Serialize;

use super::{Read, Slot, stream};
use crate::problem::{Context, Error, Examined, Pointer, Problem, Report, limits};
use crate::syntax::json::{explain, locate, to_string};
use crate::syntax::without_bom;
use crate::value::Tree;

/// Reads a document.
pub(crate) fn from_str<T: Read>(text: &str) -> Result<T, Error> {
    let (mut value, mut cx) = (None, Context::default());
    fill(text, &mut value, &mut cx)?;
    cx.into_result(value).map_err(|error| error.map(|report| locate(report, text)))
}

/// Reads a document, and leaves its problems in `cx`, without locations.
///
/// What stops a read is the error, alone: the problems before it may be its echoes.
fn fill(text: &str, slot: &mut dyn Slot, cx: &mut Context) -> Result<(), Error> {
    limits::check_size(text.len())?;
    let mut input = serde_json::Deserializer::from_str(without_bom(text));
    if let Err(stop) = stream::read(&mut input, slot, cx) {
        return Err(match stop.limit() {
            Some(limit) => Error::new(locate(limit.into(), text)),
            None => explain::explain(text, &stop.error, stop.trail()).into(),
        });
    }
    input.end().map_err(|error| explain::explain(text, &error, &Pointer::root()).into())
}

/// Reads a document for all its problems. `finally` adds those of a value without errors.
pub(crate) fn load<T: Read>(text: &str, finally: impl FnOnce(&T, &mut Context)) -> Examined<T> {
    let (mut value, mut cx) = (None, Context::with_warnings());
    if let Err(stop) = fill(text, &mut value, &mut cx) {
        return Examined::failed(stop);
    }
    let value = if cx.errors() == 0 { value } else { None };
    if let Some(value) = &value {
        finally(value, &mut cx);
    }
    Examined { value, report: locate(cx.finish(), text) }
}

/// The problems that reading would find in `value`. Writing it out and reading it back keeps
/// `validate` and the reader from ever disagreeing.
pub(crate) fn reread<T: Read + Serialize>(value: &T, mut cx: Context) -> Report {
    match own_text(value).and_then(|text| fill_from_own(&text, &mut None::<T>, &mut cx)) {
        Ok(()) => cx.finish(),
        Err(stop) => stop.into(),
    }
}

/// The keys and values of a record, as it would be written.
#[cfg(feature = "toolkit")]
pub(crate) fn entries_of(record: &impl Serialize) -> Result<IndexMap<String, Tree>, Error> {
    let (mut entries, mut cx) = (None, Context::default());
    fill_from_own(&to_string(record), &mut entries, &mut cx)?;
    cx.into_result(entries)
}

/// Refuses a value whose text could not be read back.
pub(crate) fn own_text(value: &impl Serialize) -> Result<String, Problem> {
    let text = to_string(value);
    limits::check_own_size(text.len())?;
    Ok(text)
}

/// Reads text that we wrote, whose places mean nothing to the user.
fn fill_from_own(text: &str, slot: &mut dyn Slot, cx: &mut Context) -> Result<(), Problem> {
    stream::read(&mut serde_json::Deserializer::from_str(text), slot, cx)
        .map_err(|stop| stop.limit().unwrap_or_else(|| explain::foreign(&stop.error)))
}

/// A document of any kind, as it is written.
pub(crate) fn tree_of(document: &impl Serialize) -> Result<Tree, Error> {
    from_str(&to_string(document))
}
