use std::collections::BTreeSet;
use std::fmt;
use std::sync::{Mutex, PoisonError};

use serde::de::{Deserialize, Deserializer, Error};

use super::words;

/// A code that is read back is kept for good, so its size and their number are bounded.
const MAX_READ_BYTES: usize = 128;
const MAX_READ_CODES: usize = 10_000;

/// The stable name of a kind of [`Problem`](crate::Problem), such as `unknown-key`.
///
/// Compare it with a constant or a string, or `match` on the constants. Releases add codes, and
/// never rename one. A process can deserialize 10,000 different codes, of up to 128 bytes each.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize)]
#[serde(transparent)]
pub struct Code(pub(crate) &'static str);

impl Code {
    /// A code of your own. Ours have no `/`, so a name such as `acme/no-shell` will never be one.
    pub const fn new(name: &'static str) -> Self {
        Self(name)
    }

    /// The code as it is printed.
    pub const fn as_str(self) -> &'static str {
        self.0
    }
}

/// Declares constants of [`Code`]. Each module declares the codes that only it reports.
macro_rules! codes {
    ($( $(#[doc = $doc:literal])+ $name:ident = $text:literal; )+) => {
        impl $crate::problem::Code {$(
            #[doc = concat!("`", $text, "`:")]
            $(#[doc = $doc])+
            pub const $name: Self = Self($text);
        )+}

        /// These codes, each with its meaning.
        #[cfg(feature = "toolkit")]
        pub(crate) const MEANINGS: &[($crate::problem::Code, &str)] =
            &[$(($crate::problem::Code::$name, concat!($($doc),+))),+];
    };
}
pub(crate) use codes;

codes! {
    /// a file could not be read or written.
    IO = "io";
    /// the bytes are neither UTF-8 nor UTF-16 with a byte order mark.
    ENCODING = "encoding";
    /// the text breaks the grammar of its format.
    SYNTAX = "syntax";
    /// the input is past a limit on size or count.
    TOO_LARGE = "too-large";
    /// values nest more than 120 deep.
    TOO_DEEP = "too-deep";
    /// what was asked of some agents does not fit them, as when none has the name.
    INVALID_QUERY = "invalid-query";
    /// an object has one key twice.
    DUPLICATE_KEY = "duplicate-key";
    /// a `\u` escape is half of a surrogate pair.
    LONE_SURROGATE = "lone-surrogate";
    /// a number is beyond f64 or not finite, or a part of a version is beyond u64.
    NUMBER_LIMIT = "number-limit";
    /// a value has the wrong JSON type, or is null where null is refused.
    WRONG_TYPE = "wrong-type";
    /// a required key is absent.
    MISSING_KEY = "missing-key";
    /// an object has a key that it does not take.
    UNKNOWN_KEY = "unknown-key";
    /// a string is not one of a closed set.
    UNKNOWN_VALUE = "unknown-value";
    /// a number is outside its bounds.
    OUT_OF_RANGE = "out-of-range";
    /// a string is empty or only whitespace.
    BLANK = "blank";
    /// a string, array or object is too short or too long.
    WRONG_LENGTH = "wrong-length";
    /// a string does not have the form that its field requires.
    INVALID_FORMAT = "invalid-format";
    /// a string is not an exact semantic version.
    INVALID_VERSION = "invalid-version";
    /// a list repeats an item, or a name that should be unique.
    DUPLICATE_ITEM = "duplicate-item";
    /// values that are each valid do not go together.
    CONFLICT = "conflict";
    /// a name refers to something that does not exist.
    UNKNOWN_REFERENCE = "unknown-reference";
    /// a file or folder that a document needs does not exist.
    MISSING_FILE = "missing-file";
    /// a path or link leads outside the folder that it must stay in.
    OUTSIDE_ROOT = "outside-root";
    /// something in a scanned folder, or a setting, is passed over.
    SKIPPED = "skipped";
    /// a spelling that upstream still reads, but has replaced.
    DEPRECATED = "deprecated";
    /// writing the document out would lose part of what was written.
    LOSSY = "lossy";
    /// the mask of a redacted document stands where a value should.
    UNRESTORED_MASK = "unrestored-mask";
    /// a setting of Claude Code's has no effect, or less than it seems to have.
    IGNORED_BY_CLAUDE = "ignored-by-claude";
}

impl<'de> Deserialize<'de> for Code {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        static READ: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());

        let name = words::escape(&String::deserialize(input)?).into_owned();
        let mut read = READ.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = read.get(name.as_str()) {
            return Ok(Self(known));
        }
        if name.len() > MAX_READ_BYTES || read.len() >= MAX_READ_CODES {
            return Err(D::Error::custom(format_args!(
                "past the limit of {MAX_READ_CODES} different codes, of {MAX_READ_BYTES} bytes each"
            )));
        }
        let name: &'static str = name.leak();
        read.insert(name);
        Ok(Self(name))
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0)
    }
}

impl fmt::Debug for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0)
    }
}

impl PartialEq<&str> for Code {
    fn eq(&self, other: &&str) -> bool {
        self.0 == *other
    }
}
