use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use super::{Code, Error, Problem, words};
use crate::secret::masked_key;

/// Every key that a format accepts as a name fits, so only hostile keys are cut.
const MAX_SEGMENT_CHARS: usize = 256;
const MAX_BYTES: usize = 2048;

/// A JSON Pointer (RFC 6901), such as `/skills/0/skillKey`.
///
/// In a [`Problem`], a key longer than 256 characters is cut short with `…`, and a pointer longer
/// than 2,048 bytes stops at an ancestor. A value that was typed into a key, as in
/// `API_KEY=sk-123`, is replaced by `…`.
///
/// ```
/// use agent_definition::Pointer;
///
/// let pointer = Pointer::root().join("agents").join(0).join("a/b");
/// assert_eq!(pointer, "/agents/0/a~1b");
/// assert_eq!(pointer.segments().last().unwrap(), "a/b");
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize)]
#[serde(transparent)]
pub struct Pointer(String);

impl Pointer {
    /// The empty pointer: the whole document.
    pub const fn root() -> Self {
        Self(String::new())
    }

    /// This pointer, one key or index further in.
    #[must_use]
    pub fn join(&self, segment: impl fmt::Display) -> Self {
        let mut joined = self.clone();
        joined.push(&segment.to_string());
        joined
    }

    fn push(&mut self, segment: &str) {
        self.0.push('/');
        self.0.push_str(&encode(segment));
    }

    /// Whether this points at the whole document.
    pub fn is_root(&self) -> bool {
        self.0.is_empty()
    }

    /// The pointer as text, which [`serde_json::Value::pointer`] takes.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The keys and indexes from the outside in, unescaped.
    pub fn segments(&self) -> impl Iterator<Item = Cow<'_, str>> {
        self.0.split('/').skip(1).map(|segment| {
            if segment.contains('~') {
                Cow::Owned(segment.replace("~1", "/").replace("~0", "~"))
            } else {
                Cow::Borrowed(segment)
            }
        })
    }

    pub(crate) fn concat(&self, rest: &Self) -> Self {
        Self(format!("{}{}", self.0, rest.0))
    }

    /// A key as it stands in a problem's pointer.
    pub(crate) fn bounded_segment(key: &str) -> Cow<'_, str> {
        match masked_key(key) {
            Cow::Borrowed(key) => words::clip(key, MAX_SEGMENT_CHARS),
            Cow::Owned(key) => words::clip(&key, MAX_SEGMENT_CHARS).into_owned().into(),
        }
    }

    /// Without any value that was typed into a key.
    #[cfg(feature = "toolkit")]
    pub(crate) fn masked(&self) -> Self {
        self.segments().fold(Self::root(), |pointer, key| pointer.join(masked_key(&key)))
    }

    /// As it would stand in a problem.
    pub(crate) fn bounded(&self) -> Self {
        let mut bounded = Self::root();
        for segment in self.segments() {
            bounded.append_bounded(&segment);
        }
        bounded
    }

    /// The root, each value on the way in, and this.
    #[cfg(feature = "toolkit")]
    pub(crate) fn lineage(&self) -> Vec<Self> {
        let ends = self.0.match_indices('/').map(|(end, _)| end).chain([self.0.len()]);
        ends.map(|end| Self(self.0[..end].to_owned())).collect()
    }

    pub(crate) fn append_bounded(&mut self, segment: &str) {
        self.push(&Self::bounded_segment(segment));
        self.bound();
    }

    pub(crate) fn prepend_bounded(&mut self, segment: &str) {
        self.0 = format!("/{}{}", encode(&Self::bounded_segment(segment)), self.0);
        self.bound();
    }

    fn bound(&mut self) {
        while self.0.len() > MAX_BYTES {
            self.0.truncate(self.0.rfind('/').unwrap_or(0));
        }
    }
}

fn encode(segment: &str) -> Cow<'_, str> {
    if segment.contains(['~', '/']) {
        segment.replace('~', "~0").replace('/', "~1").into()
    } else {
        segment.into()
    }
}

impl FromStr for Pointer {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let fault = if !text.is_empty() && !text.starts_with('/') {
            "a JSON Pointer is empty or starts with `/`"
        } else if !text.split('~').skip(1).all(|rest| rest.starts_with(['0', '1'])) {
            "in a JSON Pointer, `~` is written `~0`"
        } else {
            return Ok(Self(text.to_owned()));
        };
        Err(Problem::new(Code::INVALID_FORMAT, fault).into())
    }
}

impl<'de> serde::Deserialize<'de> for Pointer {
    fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        String::deserialize(input)?.parse().map_err(serde::de::Error::custom)
    }
}

impl fmt::Display for Pointer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl fmt::Debug for Pointer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.0, f)
    }
}

impl AsRef<str> for Pointer {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl PartialEq<str> for Pointer {
    fn eq(&self, other: &str) -> bool {
        self.0 == other
    }
}

impl PartialEq<&str> for Pointer {
    fn eq(&self, other: &&str) -> bool {
        self.0 == *other
    }
}
