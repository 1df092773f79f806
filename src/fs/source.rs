use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read as _};
use std::path::Path;

use super::encoding::{Mark, decode, encode};
use crate::problem::{Error, Limits, Report};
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
    mark: Mark,
}

impl Source {
    /// Reads UTF-8, with or without a byte order mark, or UTF-16 with one.
    ///
    /// # Errors
    ///
    /// If the stream fails, holds more than 16 MiB, or is in another encoding.
    pub fn from_reader(mut reader: impl io::Read) -> Result<Self, Error> {
        Self::read(&mut reader)
    }

    /// Reads a file as [`from_reader`](Self::from_reader) reads a stream.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, holds more than 16 MiB, or is in another encoding.
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open(path.as_ref()).map_err(|error| error.in_file(path.as_ref()))
    }

    pub(super) fn open(path: &Path) -> Result<Self, Error> {
        Self::read(&mut File::open(path).map_err(|error| Error::io("read", error))?)
    }

    fn read(reader: &mut dyn io::Read) -> Result<Self, Error> {
        Self::of_bytes(&read_bytes(reader)?)
    }

    fn of_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let (text, mark) = decode(bytes)?;
        Ok(Self { text: text.into_owned().into(), mark })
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
        super::write(path.as_ref(), &self.to_bytes())
    }

    /// The text in the encoding that it was read in.
    pub fn to_bytes(&self) -> Vec<u8> {
        encode(self.text(), self.mark)
    }

    pub(crate) fn with_text(&self, text: String) -> Self {
        Self { text: text.into(), mark: self.mark }
    }

    /// The numbers in this JSON text that reading rounds, as errors: integers beyond 64 bits,
    /// and decimals with more digits than a 64-bit float keeps.
    ///
    /// A formatter should check this before it replaces a file.
    pub fn rounded_numbers(&self) -> Report {
        rounding::rounded_numbers(self.text())
    }

    /// A text as it is, so that spans count a byte order mark that it still has.
    pub(crate) fn of_text(text: &str) -> Self {
        Self {
            text: text.into(),
            mark: if text.starts_with('\u{feff}') { Some(encoding_rs::UTF_8) } else { None },
        }
    }

    /// Whether the file began with a byte order mark, which some upstreams do not see past.
    pub(crate) fn has_byte_order_mark(&self) -> bool {
        self.mark.is_some()
    }

    /// Whether the file was UTF-16, which an upstream that reads only UTF-8 takes for garbage.
    pub(crate) fn is_utf16(&self) -> bool {
        self.mark.is_some_and(|mark| mark != encoding_rs::UTF_8)
    }

    /// The text of `bytes`, borrowed where it is UTF-8.
    pub(crate) fn text_of(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
        Ok(decode(bytes)?.0)
    }
}

/// As much of a file as it takes to tell whose it is.
#[cfg(feature = "search")]
pub(crate) enum FilePreview {
    Whole(Source),
    /// What shows of a file that is too large or in another encoding.
    Garbled(String),
}

#[cfg(feature = "search")]
impl FilePreview {
    pub(crate) fn at(path: &Path) -> Result<Self, Error> {
        let bytes = read_bytes(&mut File::open(path).map_err(|error| Error::io("read", error))?)?;
        let garbled = |_| Self::Garbled(encoding_rs::UTF_8.decode(&bytes).0.replace('\0', ""));
        Ok(Source::of_bytes(&bytes).map_or_else(garbled, Self::Whole))
    }

    pub(crate) fn text(&self) -> &str {
        match self {
            Self::Whole(source) => source.text(),
            Self::Garbled(text) => text,
        }
    }
}

/// At most one byte more than a document may have.
fn read_bytes(reader: &mut dyn io::Read) -> Result<Vec<u8>, Error> {
    // With this much room, most files take one call to the system.
    let mut bytes = Vec::with_capacity(8 << 10);
    let read =
        reader.take((Limits::current().bytes as u64).saturating_add(1)).read_to_end(&mut bytes);
    read.map_err(|error| Error::io("read", error))?;
    Ok(bytes)
}
