//! Bytes to text, as editors save it.

use std::borrow::Cow;

use crate::problem::{Code, Problem};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Encoding {
    Utf8,
    Utf8WithMark,
    Utf16 { big_endian: bool },
}

/// The text, without its byte order mark.
pub(super) fn decode(bytes: &[u8]) -> Result<(Cow<'_, str>, Encoding), Problem> {
    match bytes {
        [0xff, 0xfe, 0, 0, ..]
        | [0, 0, 0xfe, 0xff, ..]
        | [0, 0, 0, 1..=255, ..]
        | [1..=255, 0, 0, 0, ..] => Err(refuse("the text is UTF-32")),
        [0xef, 0xbb, 0xbf, rest @ ..] => Ok((utf8(rest)?.into(), Encoding::Utf8WithMark)),
        [0xff, 0xfe, rest @ ..] => utf16(rest, false),
        [0xfe, 0xff, rest @ ..] => utf16(rest, true),
        [0, 1..=255, ..] | [1..=255, 0, ..] => {
            Err(refuse("the text is UTF-16 without a byte order mark"))
        }
        [0x84, 0x31, 0x95, 0x33, ..] => Err(refuse("the text is GB18030")),
        [b'+', b'/', b'v', b'8' | b'9' | b'+' | b'/', ..] => Err(refuse("the text is UTF-7")),
        [0x1f, 0x8b, ..] => {
            Err(Problem::new(Code::ENCODING, "this is a gzip archive, not text")
                .with_help("unpack it"))
        }
        _ => Ok((utf8(bytes)?.into(), Encoding::Utf8)),
    }
}

pub(super) fn encode(text: &str, encoding: Encoding) -> Vec<u8> {
    match encoding {
        Encoding::Utf8 => text.into(),
        Encoding::Utf8WithMark => format!("\u{feff}{text}").into(),
        Encoding::Utf16 { big_endian } => std::iter::once(0xfeff)
            .chain(text.encode_utf16())
            .flat_map(if big_endian { u16::to_be_bytes } else { u16::to_le_bytes })
            .collect(),
    }
}

fn utf8(bytes: &[u8]) -> Result<&str, Problem> {
    str::from_utf8(bytes).map_err(|error| {
        let (valid, rest) = bytes.split_at(error.valid_up_to());
        let message = match rest {
            _ if error.error_len().is_none() => "the text ends in the middle of a UTF-8 character",
            [_, 0x80..=0xff, ..] => "the text is not UTF-8; it may be GBK, Big5 or Shift_JIS",
            _ => "the text is not UTF-8; it may be Windows-1252 (Latin-1) or GBK",
        };
        at_end_of(str::from_utf8(valid).unwrap_or_default(), refuse(message))
    })
}

fn utf16(bytes: &[u8], big_endian: bool) -> Result<(Cow<'_, str>, Encoding), Problem> {
    let (pairs, odd) = bytes.as_chunks();
    let unit = if big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
    let mut text = String::with_capacity(pairs.len());
    for decoded in char::decode_utf16(pairs.iter().copied().map(unit)) {
        match decoded {
            Ok(c) => text.push(c),
            Err(_) => return Err(at_end_of(&text, refuse("the UTF-16 text has a lone surrogate"))),
        }
    }
    match odd {
        [] => Ok((text.into(), Encoding::Utf16 { big_endian })),
        _ => Err(at_end_of(&text, refuse("the text ends in the middle of a UTF-16 character"))),
    }
}

fn refuse(message: &str) -> Problem {
    Problem::new(Code::ENCODING, message).with_help("save it as UTF-8")
}

fn at_end_of(text: &str, problem: Problem) -> Problem {
    problem.located(text, text.len()..text.len())
}
