use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

/// Two words, which make the whole the size of a `String`. More was measured to be slower.
const INLINE: usize = 16;

/// An immutable string that holds short text in place. Keys and names are nearly all short, and
/// allocating each was the largest cost of reading that was ours to cut.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Compact {
    /// Padded with zeros. Text that fits is never on the heap, so equal texts are equal values.
    Inline {
        len: usize,
        words: [[u8; 8]; INLINE / 8],
    },
    Heap(Box<str>),
}

impl Compact {
    #[inline]
    pub(crate) fn as_bytes(&self) -> &[u8] {
        match self {
            Self::Inline { len, words } => &words.as_flattened()[..*len],
            Self::Heap(text) => text.as_bytes(),
        }
    }

    #[inline]
    pub(crate) fn as_str(&self) -> &str {
        match self {
            // Always UTF-8, as it was copied from a `str`; checking is the price of no `unsafe`.
            // With its padding the text is whole blocks, which are checked fastest.
            Self::Inline { len, words } => str::from_utf8(words.as_flattened())
                .ok()
                .and_then(|text| text.get(..*len))
                .unwrap_or_default(),
            Self::Heap(text) => text,
        }
    }
}

impl From<&str> for Compact {
    #[inline]
    fn from(text: &str) -> Self {
        if text.len() > INLINE {
            return Self::Heap(text.into());
        }
        let mut words = [[0; 8]; INLINE / 8];
        for (index, bytes) in words.iter_mut().enumerate() {
            *bytes = word(text.as_bytes(), index * 8).to_le_bytes();
        }
        Self::Inline { len: text.len(), words }
    }
}

impl From<String> for Compact {
    fn from(text: String) -> Self {
        if text.len() > INLINE { Self::Heap(text.into()) } else { text.as_str().into() }
    }
}

/// The eight bytes from `start`, padded with zeros. Whole words are built in registers, because
/// a byte-wise copy stalls the processor when the value is next moved.
#[inline]
fn word(bytes: &[u8], start: usize) -> u64 {
    let rest = bytes.get(start..).unwrap_or_default();
    match (rest.first_chunk(), bytes.last_chunk()) {
        (Some(whole), _) => u64::from_le_bytes(*whole),
        _ if rest.is_empty() => 0,
        (None, Some(last)) => u64::from_le_bytes(*last) >> (64 - 8 * rest.len()),
        (None, None) => rest.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)),
    }
}

/// As `str` hashes, which `Borrow<str>` requires.
impl Hash for Compact {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_str().hash(state);
    }
}

impl Ord for Compact {
    fn cmp(&self, other: &Self) -> Ordering {
        self.as_bytes().cmp(other.as_bytes())
    }
}

impl PartialOrd for Compact {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
