use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read as _};
use std::path::Path;

use super::encoding::{self, Encoding};
use super::file;
use crate::problem::{Error, MAX_BYTES, Problem, Report, too_large};
use crate::syntax::json::rounding;
use crate::value::Secret;

/// The text of a file or stream, decoded as every `from_path` decodes it.
///
/// Use it where you need the text as well as the document: to show problems in it, or to write
/// an edit back in the encoding that it came in.
///
/// ```
/// use agent_definition::Source;
///
/// let utf16 = [0xff, 0xfe, b'{', 0, b'}', 0];
/// assert_eq!(Source::from_reader(&utf16[..])?.text(), "{}");
/// # Ok::<(), agent_definition::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    text: Secret,
    encoding: Encoding,
}

impl Source {
    /// Reads UTF-8, with or without a byte order mark, or UTF-16 with one.
    ///
    /// # Errors
    ///
    /// If the stream fails, holds more than 16 MiB, or is in another encoding.
    pub fn from_reader(reader: impl io::Read) -> Result<Self, Error> {
        let mut bytes = Vec::new();
        let read = reader.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes);
        read.map_err(|error| Error::io("read", error))?;
        let (text, encoding) = decode(&bytes)?;
        Ok(Self { text: text.into_owned().into(), encoding })
    }

    /// Reads a file as [`from_reader`](Self::from_reader) reads a stream.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, holds more than 16 MiB, or is in another encoding.
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let file = File::open(path).map_err(|error| Error::io("read", error));
        file.and_then(Self::from_reader).map_err(|error| error.in_file(path))
    }

    /// The text, without the byte order mark that gave its encoding.
    pub fn text(&self) -> &str {
        self.text.expose()
    }

    /// Replaces the text, keeping the encoding.
    pub fn set_text(&mut self, text: impl Into<String>) {
        self.text = text.into().into();
    }

    /// Writes the text in the encoding that it was read in. The file is replaced atomically and
    /// keeps its permissions.
    ///
    /// # Errors
    ///
    /// If the file cannot be written, or would pass 16 MiB. The old file is then left whole.
    pub fn write_path(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        file::write(path.as_ref(), &encoding::encode(self.text(), self.encoding))
    }

    /// The numbers in this JSON text that reading rounds, as errors: integers beyond 64 bits,
    /// and decimals with more than the 17 digits of a 64-bit float.
    ///
    /// A formatter should check this before it replaces a file.
    pub fn rounded_numbers(&self) -> Report {
        rounding::rounded_numbers(self.text())
    }

    /// Whether the file began with a byte order mark, which some upstreams do not see past.
    pub(crate) fn has_byte_order_mark(&self) -> bool {
        self.encoding != Encoding::Utf8
    }

    /// The text of `bytes`, borrowed where it is UTF-8.
    pub(crate) fn text_of(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
        Ok(decode(bytes)?.0)
    }
}

fn decode(bytes: &[u8]) -> Result<(Cow<'_, str>, Encoding), Problem> {
    if bytes.len() > MAX_BYTES { Err(too_large()) } else { encoding::decode(bytes) }
}
