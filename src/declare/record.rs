//! Objects with fixed keys.

use serde_json::Value;

use crate::value::{Extra, Field};

/// Declares a JSON object with fixed keys: a struct with public fields, a `new` that takes the
/// required ones, and its reading, writing and schema.
///
/// ```text
/// record! {
///     /// Docs. The first paragraph is also the schema's description.
///     #[derive(Hash)]                                   // further derives, if any
///     pub struct Memory {
///         /// Docs.
///         name: Name = "name" required,
///         /// Docs.
///         strategies: Option<Vec<Strategy>> = "strategies" default([]),
///     }
///     schema "AgentCoreMemory";     // its name in `$defs`; the lines below are optional
///     tag "type" = "memory";        // a constant key, by which a `union!` chose this record
///     extra Unknown::Keep;          // adds the field `extra`; without it unknown keys are errors
///     advice advise;                // fn(unknown_key: &str) -> Option<String>
///     rules check_memory;           // fn(&Memory, &mut Context), once every field has been read
/// }
/// ```
///
/// A field that is not `required` is an `Option` (null is refused) or a `Field` (null is kept).
/// A field that ends in `schema(Type)` takes its schema from that type.
macro_rules! record {
    (
        $(#[doc = $doc:literal])+
        $(#[derive($($derive:path),+)])?
        pub struct $name:ident {$(
            $(#[doc = $field_doc:literal])+
            // `$required` never matches: it gives the marker a variable to repeat by.
            $field:ident: $type:ty = $key:literal $(required $(@$required:tt)?)? $(default($default:tt))?
                $(schema($schema_type:ty))?,
        )*}
        schema $schema_name:expr;
        $(tag $tag_key:literal = $tag:literal;)?
        $(extra $(@$extra:tt)? Unknown::$policy:ident $(($consequence:expr))?;)?
        $(advice $advice:expr;)?
        $(rules $rules:expr;)?
    ) => {
        $(#[doc = $doc])+
        #[derive(Clone, Debug, PartialEq, Eq $($(, $derive)+)?)]
        #[non_exhaustive]
        pub struct $name {
            $(
                $(#[doc = $field_doc])+
                #[doc = concat!("\n\nJSON: `", $key, "`" $(, ", by default `", stringify!($default), "`")?, ".")]
                pub $field: $type,
            )*
            $($($extra)?
                /// The keys that have no field here, as they were written.
                pub extra: $crate::value::Extra,
            )?
        }

        impl $name {
            /// Makes one from its required fields, with the others left out.
            #[inline]
            #[allow(clippy::new_without_default, clippy::too_many_arguments)]
            pub fn new($($($($required)? $field: $type,)?)*) -> Self {
                Self {
                    $($field: $crate::declare::first!($($($required)? $field,)? Default::default()),)*
                    $($($extra)? extra: Default::default(),)?
                }
            }

            pub(crate) const LAYOUT: $crate::read::record::Layout = $crate::read::record::Layout {
                keys: &[$($tag_key,)? $($key),*],
                required: &[$($tag_key,)? $($($($required)? $key,)?)*],
                unknown: $crate::declare::first!(
                    $($crate::read::record::Unknown::$policy $(($consequence))?,)?
                    $crate::read::record::Unknown::Refuse
                ),
                advice: $crate::declare::first!($($advice,)? |_| None),
            };
        }

        impl $crate::read::Read for $name {
            fn read(
                value: $crate::read::Incoming<'_>,
                cx: &mut $crate::problem::Context,
            ) -> Option<Self> {
                const { assert!(Self::LAYOUT.keys.len() <= 64) };
                $(let mut $field = $crate::declare::first!($($($required)? None::<$type>,)? <$type>::default());)*
                let mut extra = None;
                let slots: &mut [&mut dyn $crate::read::Slot] =
                    &mut [$(&mut $crate::read::record::Tag($tag),)? $(&mut $field),*];
                if !Self::LAYOUT.read(value, slots, &mut extra, cx) {
                    return None;
                }
                $($($($required)? let $field = $field?;)?)*
                let record = Self { $($field,)* $($($extra)? extra: extra.unwrap_or_default(),)? };
                $($rules(&record, cx);)?
                Some(record)
            }
        }

        impl ::serde::Serialize for $name {
            fn serialize<S: ::serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                use ::serde::ser::SerializeMap as _;

                $(let $field = $crate::declare::first!(
                    $($($required)? true,)? $crate::declare::Optional::is_present(&self.$field)
                );)*
                let present: &[bool] = &[$($crate::declare::first!(true, $tag),)? $($field),*];
                let extra = $crate::declare::first!($($($extra)? Some(&self.extra),)? None);
                let others = $crate::declare::other_entries(extra, Self::LAYOUT.keys, present);
                let len = present.iter().filter(|&&is_present| is_present).count() + others.len();
                let mut map = serializer.serialize_map(Some(len))?;
                $(map.serialize_entry($tag_key, $tag)?;)?
                $(if $field {
                    map.serialize_entry($key, &self.$field)?;
                })*
                for (key, value) in others {
                    map.serialize_entry(key, value)?;
                }
                map.end()
            }
        }

        $crate::declare::deserialize!($name);

        impl ::schemars::JsonSchema for $name {
            fn schema_name() -> ::std::borrow::Cow<'static, str> {
                $schema_name.into()
            }

            fn schema_id() -> ::std::borrow::Cow<'static, str> {
                concat!(module_path!(), "::", stringify!($name)).into()
            }

            fn json_schema(generator: &mut ::schemars::SchemaGenerator) -> ::schemars::Schema {
                use $crate::declare::schema::{self, Property};

                const PROPERTIES: &[Property] = &[
                    $(Property { docs: "", default: None, schema: |_| schema::constant($tag) },)?
                    $(Property {
                        docs: concat!($($field_doc, "\n"),+),
                        default: $crate::declare::first!($(Some(stringify!($default)),)? None),
                        schema: $crate::declare::first!(
                            $(schema::of::<$schema_type>,)?
                            $crate::declare::first!(
                                $($($required)? schema::of::<$type>,)?
                                schema::of::<<$type as $crate::declare::Optional>::Present>
                            )
                        ),
                    },)*
                ];
                schema::record(concat!($($doc, "\n"),+), &Self::LAYOUT, PROPERTIES, generator)
            }
        }
    };
}
pub(crate) use record;

/// The first of its arguments: an optional part of a declaration, or else the fallback.
macro_rules! first {
    ($first:expr $(, $fallback:expr)?) => {
        $first
    };
}
pub(crate) use first;

/// The type of a key that may be left out.
pub(crate) trait Optional {
    /// The type whose schema the value has, where the key is there.
    type Present;

    fn is_present(&self) -> bool;
}

/// schemars would let null in.
impl<T> Optional for Option<T> {
    type Present = T;

    fn is_present(&self) -> bool {
        self.is_some()
    }
}

impl<T> Optional for Field<T> {
    type Present = Self;

    fn is_present(&self) -> bool {
        !self.is_absent()
    }
}

/// What is written of `extra`: a field that is present wins over an entry with its key.
pub(crate) fn other_entries<'a>(
    extra: Option<&'a Extra>,
    keys: &[&str],
    present: &[bool],
) -> Vec<(&'a String, &'a Value)> {
    let Some(extra) = extra else { return Vec::new() };
    let is_written = |key: &str| keys.iter().zip(present).any(|(known, &is)| is && *known == key);
    extra.iter().filter(|(key, _)| !is_written(key)).collect()
}
