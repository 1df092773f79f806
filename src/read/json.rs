//! JSON text in and out. All text goes through one deserializer type, to keep the code small.

use serde::Serialize;

use super::Read;
use crate::problem::{Context, Error, MAX_BYTES, Report, too_large};
use crate::syntax::json::{explain, to_string};
use crate::syntax::without_bom;

/// Reads a document.
#[inline]
pub(crate) fn from_str<T: Read>(text: &str) -> Result<T, Error> {
    if text.len() > MAX_BYTES {
        return Err(too_large().into());
    }
    let mut cx = Context::default();
    match parse(text, &mut cx) {
        Ok(Some(value)) if cx.errors() == 0 => Ok(value),
        stopped => Err(Error::new(conclude(text, cx, stopped.err()).locate(text))),
    }
}

/// Reads a document for all its problems. `finally` adds those of a value without errors.
pub(crate) fn check<T: Read>(text: &str, finally: impl FnOnce(&T, &mut Context)) -> Report {
    if text.len() > MAX_BYTES {
        return too_large().into();
    }
    let mut cx = Context::with_warnings();
    let result = parse(text, &mut cx);
    if let (Ok(Some(value)), 0) = (&result, cx.errors()) {
        finally(value, &mut cx);
    }
    conclude(text, cx, result.err()).locate(text)
}

/// The problems that reading would find in `value`. Writing it out and reading it back keeps
/// `validate` and the reader from ever disagreeing.
pub(crate) fn reread<T: Read + Serialize>(value: &T, mut cx: Context) -> Report {
    let text = to_string(value);
    match parse::<T>(&text, &mut cx) {
        Ok(_) => cx.finish(),
        Err(error) => cx.take_limit().unwrap_or_else(|| explain::foreign(&error)).into(),
    }
}

#[inline]
fn parse<T: Read>(text: &str, cx: &mut Context) -> Result<Option<T>, serde_json::Error> {
    let mut input = serde_json::Deserializer::from_str(without_bom(text));
    let value = T::read(&mut input, cx);
    if value.is_ok() {
        input.end()?;
    }
    value
}

/// What stops a read is reported alone: the problems before it may be its echoes.
#[cold]
fn conclude(text: &str, mut cx: Context, stopped: Option<serde_json::Error>) -> Report {
    match stopped {
        None => cx.finish(),
        Some(error) => {
            cx.take_limit().unwrap_or_else(|| explain::explain(text, &error, &cx)).into()
        }
    }
}
