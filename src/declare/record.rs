//! Objects with fixed keys.

use std::fmt;

use crate::secret::Masked;
use crate::value::{Field, Secret};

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
///     write unrolled;               // faster, and more to compile; not with `extra`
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
        $(write $writing:ident;)?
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
                // One value, so that every way out drops it with the same call.
                struct Partial {
                    $($field: $crate::declare::if_required!($($($required)? required)? { Option<$type> } { $type }),)*
                    extra: Option<$crate::value::Extra>,
                }
                let mut partial = Partial { $($field: Default::default(),)* extra: None };
                let slots: &mut [&mut dyn $crate::read::Slot] =
                    &mut [$(&mut $crate::read::record::Tag($tag),)? $(&mut partial.$field),*];
                let faults = Self::LAYOUT.read(value, slots, &mut partial.extra, cx);
                #[allow(unused_variables, unused_mut, reason = "a field may be in no rule")]
                {
                    let mut faults = faults;
                    $(faults.unless_next(Some($tag));)?
                    $(let $field = faults.unless_next(
                        $crate::declare::first!($($($required)? partial.$field.as_ref(),)? Some(&partial.$field))
                    );)*
                    $(if let ($(Some($argument),)+) = ($($argument,)+) {
                        $($rule)::+($($argument,)+ cx);
                    })*
                }
                if !faults.is_empty() {
                    return None;
                }
                #[allow(irrefutable_let_patterns, unused_variables, reason = "a record may require nothing")]
                let Partial {
                    $($field: $crate::declare::if_required!($($($required)? required)? { Some($field) } { $field }),)*
                    extra,
                } = partial else {
                    return None;
                };
                let record = Self { $($field,)* $($($extra)? extra: extra.unwrap_or_default(),)? };
                $($rules(&record, cx);)?
                Some(record)
            }
        }

        impl ::serde::Serialize for $name {
            fn serialize<S: ::serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $crate::declare::write_fields!(
                    $($writing)? serializer, $crate::declare::first!($($($extra)? Some(&self.extra),)? None);
                    $($tag_key => Some(&$tag),)?
                    $($key => $crate::declare::first!(
                        $($($required)? Some(&self.$field),)? $crate::declare::Optional::present(&self.$field)
                    ),)*
                )
            }
        }

        $crate::declare::deserialize!($name);
        $crate::declare::named_schema!(
            $name as $crate::declare::first!($($schema_name,)? concat!($prefix, stringify!($name))),
            |generator| {
                #[allow(unused_imports, reason = "a record may have no field")]
                use {::schemars::SchemaGenerator, $crate::declare::schema::{self, Property}};

                const PROPERTIES: &[Property] = &[
                    $(Property { docs: "", default: None, schema: |_| schema::constant($tag) },)?
                    $(Property {
                        docs: concat!($($field_doc, "\n"),+),
                        default: $crate::declare::first!($(Some(stringify!($default)),)? None),
                        schema: $crate::declare::first!(
                            $(SchemaGenerator::subschema_for::<$schema_type>,)?
                            $crate::declare::first!(
                                $($($required)? SchemaGenerator::subschema_for::<$type>,)?
                                SchemaGenerator::subschema_for::<<$type as $crate::declare::Optional>::Present>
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

/// [`first`] for a type or a pattern, chosen by whether a field is required.
macro_rules! if_required {
    (required { $($then:tt)* } $otherwise:tt) => { $($then)* };
    ($then:tt { $($otherwise:tt)* }) => { $($otherwise)* };
}
pub(crate) use if_required;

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
        record.field(name, &Masked(value));
    }
    record.finish()
}
