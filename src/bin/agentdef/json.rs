//! Writing JSON that is safe in a terminal, as a stream.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::Serialize;

use crate::terminal::Output;

/// Writes `value` and a line break.
pub(crate) fn write(value: &impl Serialize, output: Output, to: &mut dyn Write) -> io::Result<()> {
    if output == Output::Text {
        serde_json::to_writer_pretty(&mut *to, value)?;
    } else {
        serde_json::to_writer(&mut *to, value)?;
    }
    to.write_all(b"\n")
}

/// JSON may hold, as they are, some characters that a terminal would obey.
pub(crate) fn is_obeyed(c: char) -> bool {
    matches!(c, '\u{7f}'..='\u{9f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn escaped(json: &str) -> Cow<'_, str> {
    if !json.contains(is_obeyed) {
        return json.into();
    }
    let mut text = String::with_capacity(json.len());
    for c in json.chars() {
        if is_obeyed(c) {
            text += &format!("\\u{:04x}", u32::from(c));
        } else {
            text.push(c);
        }
    }
    text.into()
}

/// Passes on what it is given, [`escaped`]. Each write must be whole characters, as serde's are.
pub(crate) struct Escaping<W>(pub(crate) W);

impl<W: Write> Write for Escaping<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write_all(escaped(&String::from_utf8_lossy(bytes)).as_bytes())?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
