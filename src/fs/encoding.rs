//! Bytes to text, and back.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE};

use crate::problem::{Code, Problem, limits};

/// The encoding that a byte order mark gave, if there was one.
pub(super) type Mark = Option<&'static Encoding>;

/// The text, without its byte order mark.
pub(super) fn decode(bytes: &[u8]) -> Result<(Cow<'_, str>, Mark), Problem> {
    limits::check_size(bytes.len())?;
    let (text, _, is_malformed) = UTF_8.decode(bytes);
    // Text in a wider encoding decodes without a fault, to NULs among its letters.
    if let Some((at, _)) = text.char_indices().take(2).find(|(_, c)| *c == '\0') {
        return Err(refusal(&text[..at]));
    }
    if is_malformed {
        let mut before = String::with_capacity(text.len() + 4);
        let _ = UTF_8.new_decoder().decode_to_string_without_replacement(bytes, &mut before, true);
        return Err(refusal(&before));
    }
    Ok((text, Encoding::for_bom(bytes).map(|(encoding, _)| encoding)))
}

fn refusal(before: &str) -> Problem {
    Problem::new(Code::ENCODING, "the text is not UTF-8, nor UTF-16 with a byte order mark")
        .with_help("save it as UTF-8")
        .located(before, before.len()..before.len())
}

/// encoding_rs writes no UTF-16.
pub(super) fn encode(text: &str, mark: Mark) -> Vec<u8> {
    let Some(encoding) = mark else { return text.into() };
    let marked = format!("\u{feff}{text}");
    if encoding == UTF_8 {
        return marked.into();
    }
    let unit = if encoding == UTF_16BE { u16::to_be_bytes } else { u16::to_le_bytes };
    marked.encode_utf16().flat_map(unit).collect()
}
