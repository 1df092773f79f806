//! Objects with fixed keys.

use std::fmt;

use serde::ser::{Serialize, SerializeMap};
use serde_json::Value;

use crate::value::{Extra, Field, Secret};

/// Declares JSON objects with fixed keys. Each is a struct with public fields, a `new` that takes
/// the required ones, and its reading, writing and schema.
///
/// ```text
/// record! { in "AgentCore";         // starts each record's name in `$defs`
///     /// Docs. The first paragraph is also the schema's description.
///     #[derive(Hash)]               // further derives, if any
///     pub struct Memory + extra(Keep) {   // an `Unknown`; without it, other keys are errors
///         /// Docs.
///         name: Name = "name" required,
///         /// Docs.
///         strategies: Option<Vec<Strategy>> = "strategies" default([]),
///     }
///     schema "AgentCoreStore";      // another name in `$defs`; these lines are all optional
///     tag "type" = "memory";        // a constant key, by which a `union!` chose this record
///     advice advise;                // fn(unknown_key: &str) -> Option<Advice>
///     rule check_expiry(name, strategies);  // fn(&Name, &Option<..>, &mut Context), any number
///     rules check_memory;           // fn(&Memory, &mut Context), once every field has been read
/// }
/// ```
///
/// A `rule` runs whenever the fields that it names were read, so a fault in another hides nothing.
///
/// A field that is not `required` is an `Option` (null is refused) or a `Field` (null is kept).
/// A field that ends in `schema(Type)` takes its schema from that type. One that ends in `hidden`
/// is left out of `Debug`, as a `Secret` is: always, or `if` a function says so of its value.
macro_rules! record {
    (in $prefix:literal; $(
        $(#[doc = $doc:literal])+
        $(#[derive($($derive:path),+)])?
        pub struct $name:ident $(+ extra $(@$extra:tt)? ($policy:ident $(($consequence:expr))?))? {$(
            $(#[doc = $field_doc:literal])+
            // `$required` never matches: it gives the marker a variable to repeat by.
            $field:ident: $type:ty = $key:literal $(required $(@$required:tt)?)? $(default($default:tt))?
                $(schema($schema_type:ty))? $(hidden $(if $is_hidden:path)?)?,
        )*}
        $(schema $schema_name:literal;)?
        $(tag $tag_key:literal = $tag:literal;)?
        $(advice $advice:expr;)?
        $(rule $($rule:ident)::+ ($($argument:ident),+);)*
        $(rules $rules:expr;)?
    )+) => {$(
        $(#[doc = $doc])+
        #[derive(Clone, PartialEq, Eq $($(, $derive)+)?)]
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

        impl ::std::fmt::Debug for $name {
            #[inline]
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                $crate::declare::debug(f, stringify!($name), &[
                    $((stringify!($field), $crate::declare::first!(
                        $($crate::declare::hidden(&self.$field, $crate::declare::first!($($is_hidden(&self.$field),)? true)),)? &self.$field
                    )),)*
                    $($($extra)? ("extra", &self.extra),)?
                ])
            }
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
                #[allow(unused_mut, reason = "a record may have no field")]
                let mut faults = Self::LAYOUT.read(value, slots, &mut extra, cx);
                #[allow(unused_variables, reason = "a field may be in no rule")]
                if !faults.is_empty() {
                    $(faults.unless_next(Some($tag));)?
                    $(let $field = faults.unless_next(
                        $crate::declare::first!($($($required)? $field.as_ref(),)? Some(&$field))
                    );)*
                    $(if let ($(Some($argument),)+) = ($($argument,)+) {
                        $($rule)::+($($argument,)+ cx);
                    })*
                    return None;
                }
                $($($($required)? let $field = $field?;)?)*
                $($($rule)::+($(&$argument,)+ cx);)*
                let record = Self { $($field,)* $($($extra)? extra: extra.unwrap_or_default(),)? };
                $($rules(&record, cx);)?
                Some(record)
            }
        }

        impl ::serde::Serialize for $name {
            fn serialize<S: ::serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                use ::serde::ser::SerializeMap as _;

                $(let $field = $crate::declare::first!(
                    $($($required)? Some(&self.$field),)? $crate::declare::Optional::present(&self.$field)
                );)*
                let present = [$($crate::declare::first!(true, $tag),)? $($field.is_some()),*];
                $($($extra)? let others = $crate::declare::others(&self.extra, Self::LAYOUT.keys, &present);)?
                let len = $crate::declare::count(&present) $($($extra)? + others.0.len())?;
                #[allow(unused_mut, reason = "a record may have no field")]
                let mut map = serializer.serialize_map(Some(len))?;
                $($crate::declare::write_entry(&mut map, $tag_key, Some(&$tag))?;)?
                $($crate::declare::write_entry(&mut map, $key, $field)?;)*
                $($($extra)? others.write(&mut map)?;)?
                map.end()
            }
        }

        $crate::declare::deserialize!($name);
        $crate::declare::named_schema!(
            $name as $crate::declare::first!($($schema_name,)? concat!($prefix, stringify!($name))),
            |generator| {
                #[allow(unused_imports, reason = "a record may have no field")]
                use $crate::declare::schema::{self, Describe as _, Property};

                const PROPERTIES: &[Property] = &[
                    $(Property { docs: "", default: None, schema: |_| schema::constant($tag) },)?
                    $(Property {
                        docs: concat!($($field_doc, "\n"),+),
                        default: $crate::declare::first!($(Some(stringify!($default)),)? None),
                        schema: $crate::declare::first!(
                            $(<$schema_type>::describe,)?
                            $crate::declare::first!(
                                $($($required)? <$type>::describe,)?
                                <$type as $crate::declare::Optional>::Present::describe
                            )
                        ),
                    },)*
                ];
                schema::record(concat!($($doc, "\n"),+), &Self::LAYOUT, PROPERTIES, generator)
            }
        );
    )+};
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
    /// The type of the value, where the key is there.
    type Present;

    fn present(&self) -> Option<&Self::Present>;
}

impl<T> Optional for Option<T> {
    type Present = T;

    fn present(&self) -> Option<&T> {
        self.as_ref()
    }
}

impl<T> Optional for Field<T> {
    type Present = Self;

    fn present(&self) -> Option<&Self> {
        Some(self).filter(|field| !field.is_absent())
    }
}

pub(crate) fn hidden(value: &dyn fmt::Debug, is_hidden: bool) -> &dyn fmt::Debug {
    const HIDDEN: &Secret<()> = &Secret::new(());
    if is_hidden { HIDDEN } else { value }
}

pub(crate) fn debug(
    f: &mut fmt::Formatter<'_>,
    name: &str,
    fields: &[(&str, &dyn fmt::Debug)],
) -> fmt::Result {
    let mut record = f.debug_struct(name);
    for (name, value) in fields {
        record.field(name, value);
    }
    record.finish()
}

#[inline]
pub(crate) fn count(present: &[bool]) -> usize {
    present.iter().map(|&is_present| usize::from(is_present)).sum()
}

#[inline(always)]
pub(crate) fn write_entry<M: SerializeMap>(
    map: &mut M,
    key: &str,
    value: Option<&impl Serialize>,
) -> Result<(), M::Error> {
    let Some(value) = value else { return Ok(()) };
    map.serialize_entry(key, value)
}

/// The entries of `extra` that are written.
pub(crate) struct Others<'a>(pub(crate) Vec<(&'a String, &'a Value)>);

/// A field that is present wins over an entry with its key.
pub(crate) fn others<'a>(extra: &'a Extra, keys: &[&str], present: &[bool]) -> Others<'a> {
    let is_written = |key: &str| keys.iter().zip(present).any(|(known, &is)| is && *known == key);
    Others(extra.iter().filter(|(key, _)| !is_written(key)).collect())
}

impl Others<'_> {
    #[inline(never)]
    pub(crate) fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        for (key, value) in &self.0 {
            map.serialize_entry(key, value)?;
        }
        Ok(())
    }
}
