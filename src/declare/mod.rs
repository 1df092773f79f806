//! Macros that declare a type once, and give it reading, writing and a schema.

mod document;
mod hidden;
mod keyword;
mod list;

mod numbers;
pub(crate) mod openapi;
mod record;
pub(crate) mod schema;
mod text;
pub(crate) mod titles;
mod union;
mod write;

pub(crate) use document::{document, json_readers, json_writers};
pub(crate) use hidden::has_secret;
pub(crate) use keyword::keyword;
pub(crate) use list::list_traits;
pub(crate) use numbers::{decimal, integer, try_from_plain};
pub(crate) use record::{Optional, debug, first, hidden, if_required, record};
#[cfg(feature = "toolkit")]
pub(crate) use schema::schema_as;
pub(crate) use schema::{inline_schema, named_schema};
pub(crate) use text::{text, text_traits};
pub(crate) use union::{UnionForm, union};
pub(crate) use write::{write_fields, write_record};

/// What a checked string holds. Most are short, and reading is quicker if they need no allocation.
#[cfg(feature = "toolkit")]
pub(crate) type Chars = compact_str::CompactString;
#[cfg(not(feature = "toolkit"))]
pub(crate) type Chars = String;

/// Implements `Deserialize` with the reader.
macro_rules! deserialize {
    ($name:ty) => {
        impl<'de> ::serde::Deserialize<'de> for $name {
            fn deserialize<D: ::serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                $crate::read::deserialize(input)?.map_err(::serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use deserialize;
