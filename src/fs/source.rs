use std::borrow::Cow;

use std::io::{self, Read as _};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;

use super::encoding::{Mark, decode, encode};
use crate::problem::{Error, Limits, Report};
use crate::syntax::json::rounding;
use crate::value::Secret;

/// The texts of some files, by their paths.
pub(crate) type Sources = IndexMap<PathBuf, Source>;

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
    text: Arc<Secret>,
    mark: Mark,
}

impl Source {
    /// Reads UTF-8, with or without a byte order mark, or UTF-16 with one.
    ///
    /// # Errors
    ///
    /// If the stream fails, holds more than 16 MiB, or is in another encoding.
    pub fn from_reader(mut reader: impl io::Read) -> Result<Self, Error> {
        Self::of_bytes(&read_bytes(&mut reader)?)
    }

    pub(super) fn of_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let (text, mark) = decode(bytes)?;
        Ok(Self { text: Arc::new(text.into_owned().into()), mark })
    }

    /// The text, without the byte order mark that gave its encoding.
    pub fn text(&self) -> &str {
        self.text.expose()
    }

    /// Replaces the text, keeping the encoding.
    pub fn set_text(&mut self, text: impl Into<String>) {
        self.text = Arc::new(text.into().into());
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
        Self { text: Arc::new(text.into()), mark: self.mark }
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
            text: Arc::new(text.into()),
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
pub(crate) enum FilePreview {
    Whole(Source),
    /// What shows of a file that is too large or in another encoding.
    Garbled(String),
}

impl FilePreview {
    pub(crate) fn of(bytes: &[u8]) -> Self {
        match Source::of_bytes(bytes) {
            Ok(source) => Self::Whole(source),
            Err(_) => Self::Garbled(encoding_rs::UTF_8.decode(bytes).0.replace('\0', "")),
        }
    }

    pub(crate) fn text(&self) -> &str {
        match self {
            Self::Whole(source) => source.text(),
            Self::Garbled(text) => text,
        }
    }
}

/// At most one byte more than a document may have.
pub(super) fn read_bytes(reader: &mut dyn io::Read) -> Result<Vec<u8>, Error> {
    // With this much room, most files take one call to the system.
    let mut bytes = Vec::with_capacity(8 << 10);
    let read =
        reader.take((Limits::current().bytes as u64).saturating_add(1)).read_to_end(&mut bytes);
    read.map_err(|error| Error::io("read", error))?;
    Ok(bytes)
}
