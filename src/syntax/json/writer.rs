//! A shortcut to the text that `serde_json::to_string` gives.
//!
//! serde_json looks at each byte of a string alone, which is most of the time of writing. This
//! looks at many at once. It knows only the values that documents are made of; for anything
//! else it fails, and the caller turns to serde_json.

use std::fmt::{Error, Write};

use serde::ser::{self, Impossible, Serialize, Serializer};
use serde_json::Number;

pub(super) fn to_string(value: &impl Serialize) -> Result<String, Error> {
    let mut out = String::with_capacity(128);
    value.serialize(Writer::<false>(&mut out)).map(|()| out)
}

fn push_string(mut text: &str, out: &mut String) -> Result<(), Error> {
    out.push('"');
    while let Some((plain, rest)) = first_escape(text.as_bytes()).map(|at| text.split_at(at)) {
        out.push_str(plain);
        match rest.as_bytes()[0] {
            b'"' => out.push_str("\\\""),
            b'\\' => out.push_str("\\\\"),
            b'\n' => out.push_str("\\n"),
            b'\r' => out.push_str("\\r"),
            b'\t' => out.push_str("\\t"),
            0x08 => out.push_str("\\b"),
            0x0c => out.push_str("\\f"),
            control => write!(out, "\\u{control:04x}")?,
        }
        text = &rest[1..];
    }
    out.push_str(text);
    out.push('"');
    Ok(())
}

#[inline]
fn first_escape(bytes: &[u8]) -> Option<usize> {
    let start = match bytes.len() {
        16.. => plain_prefix::<16>(bytes),
        8.. => plain_prefix::<8>(bytes),
        4.. => plain_prefix::<4>(bytes),
        _ => 0,
    };
    bytes[start..].iter().position(|&byte| needs_escape(byte)).map(|at| start + at)
}

/// How many bytes are known to be plain, from looking at `N` at a time.
#[inline]
fn plain_prefix<const N: usize>(bytes: &[u8]) -> usize {
    // Without an early exit, this compiles to a few vector instructions.
    let is_plain =
        |chunk: &[u8; N]| !chunk.iter().fold(false, |any, &byte| any | needs_escape(byte));
    match bytes.as_chunks().0.iter().position(|chunk| !is_plain(chunk)) {
        Some(index) => index * N,
        None if bytes.last_chunk().is_some_and(is_plain) => bytes.len(),
        None => bytes.len() / N * N,
    }
}

#[inline]
fn needs_escape(byte: u8) -> bool {
    (byte < 0x20) | (byte == b'"') | (byte == b'\\')
}

struct Writer<'a, const IS_KEY: bool>(&'a mut String);

/// An array or object being written. Every child is followed by a comma, until the end.
struct Open<'a>(&'a mut String);

impl<'a, const IS_KEY: bool> Writer<'a, IS_KEY> {
    fn open(self, bracket: char) -> Result<Open<'a>, Error> {
        self.0.push(bracket);
        Ok(Open(self.0))
    }
}

impl Open<'_> {
    #[inline]
    fn child(&mut self, value: &(impl Serialize + ?Sized)) -> Result<(), Error> {
        value.serialize(Writer::<false>(self.0)).map(|()| self.0.push(','))
    }

    fn close(self, bracket: char) -> Result<(), Error> {
        if self.0.ends_with(',') {
            self.0.pop();
        }
        self.0.write_char(bracket)
    }
}

macro_rules! as_displayed {
    ($($method:ident($type:ty)),+) => {$(
        fn $method(self, value: $type) -> Result<(), Error> {
            write!(self.0, "{value}")
        }
    )+};
}

macro_rules! left_to_serde_json {
    ($($method:ident $(<$value:ident>)? ($($type:ty),*) -> $result:ty),+) => {$(
        fn $method $(<$value: Serialize + ?Sized>)? (self, $(_: $type),*) -> Result<$result, Error> {
            Err(Error)
        }
    )+};
}

type Name = &'static str;
type Never = Impossible<(), Error>;

impl<'a, const IS_KEY: bool> Serializer for Writer<'a, IS_KEY> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Open<'a>;
    type SerializeMap = Open<'a>;
    type SerializeStruct = Never;
    type SerializeTuple = Never;
    type SerializeTupleStruct = Never;
    type SerializeTupleVariant = Never;
    type SerializeStructVariant = Never;

    as_displayed! {
        serialize_bool(bool), serialize_u8(u8), serialize_u16(u16), serialize_u32(u32), serialize_u64(u64),
        serialize_i8(i8), serialize_i16(i16), serialize_i32(i32), serialize_i64(i64)
    }

    left_to_serde_json! {
        serialize_f32(f32) -> (), serialize_char(char) -> (), serialize_bytes(&[u8]) -> (),
        serialize_unit_struct(Name) -> (), serialize_newtype_struct<T>(Name, &T) -> (),
        serialize_newtype_variant<T>(Name, u32, Name, &T) -> (), serialize_tuple(usize) -> Never,
        serialize_struct(Name, usize) -> Never, serialize_tuple_struct(Name, usize) -> Never,
        serialize_tuple_variant(Name, u32, Name, usize) -> Never,
        serialize_struct_variant(Name, u32, Name, usize) -> Never
    }

    fn serialize_f64(self, value: f64) -> Result<(), Error> {
        write!(self.0, "{}", Number::from_f64(value).ok_or(Error)?)
    }

    #[inline(always)]
    fn serialize_str(self, value: &str) -> Result<(), Error> {
        // A record's keys are constants, for which this test is compiled away.
        if IS_KEY && !value.bytes().fold(false, |any, byte| any | needs_escape(byte)) {
            self.0.push('"');
            self.0.push_str(value);
            return self.0.write_char('"');
        }
        push_string(value, self.0)
    }

    fn collect_str<T: std::fmt::Display + ?Sized>(self, value: &T) -> Result<(), Error> {
        let start = self.0.len() + 1;
        write!(self.0, "\"{value}")?;
        first_escape(&self.0.as_bytes()[start..])
            .map_or_else(|| self.0.write_char('"'), |_| Err(Error))
    }

    fn serialize_unit_variant(self, _: Name, _: u32, variant: Name) -> Result<(), Error> {
        push_string(variant, self.0)
    }

    fn serialize_unit(self) -> Result<(), Error> {
        self.0.write_str("null")
    }

    fn serialize_none(self) -> Result<(), Error> {
        self.serialize_unit()
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<(), Error> {
        value.serialize(self)
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Open<'a>, Error> {
        self.open('[')
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Open<'a>, Error> {
        self.open('{')
    }
}

impl ser::SerializeSeq for Open<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
        self.child(value)
    }

    fn end(self) -> Result<(), Error> {
        self.close(']')
    }
}

impl ser::SerializeMap for Open<'_> {
    type Ok = ();
    type Error = Error;

    #[inline(always)]
    fn serialize_entry<K: Serialize + ?Sized, V: Serialize + ?Sized>(
        &mut self,
        key: &K,
        value: &V,
    ) -> Result<(), Error> {
        self.serialize_key(key)?;
        self.child(value)
    }

    #[inline(always)]
    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), Error> {
        key.serialize(Writer::<true>(self.0))?;
        if self.0.ends_with('"') { self.0.write_char(':') } else { Err(Error) }
    }

    #[inline]
    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
        self.child(value)
    }

    fn end(self) -> Result<(), Error> {
        self.close('}')
    }
}
