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
            #[allow(clippy::new_without_default, clippy::too_many_arguments)]
            pub fn new($($($($required)? $field: $type,)?)*) -> Self {
                Self {
                    $($field: $crate::declare::first!($($($required)? $field,)? Default::default()),)*
                    $($($extra)? extra: Default::default(),)?
                }
            }

            pub(crate) const LAYOUT: $crate::read::object::Layout = $crate::read::object::Layout {
                keys: &[$($tag_key,)? $($key),*],
                unknown: $crate::declare::first!(
                    $($crate::read::object::Unknown::$policy $(($consequence))?,)?
                    $crate::read::object::Unknown::Refuse
                ),
                advice: $crate::declare::first!($($advice,)? |_| None),
            };
        }

        impl $crate::read::Shape for $name {
            const EXPECTED: &'static str = "an object";

            #[inline]
            fn object<'de, A: ::serde::de::MapAccess<'de>>(
                mut entries: A,
                cx: &mut $crate::problem::Context,
            ) -> $crate::read::Outcome<Self, A::Error> {
                use $crate::read::object::{self, KeySeed};

                #[allow(non_camel_case_types)]
                enum Known { $($field,)* }
                let mut other = None;

                $(let mut $field = object::Slot::<$type>::Unseen;)*
                let mut extra = None;
                $(let mut tag = object::Tag::new($tag);)?
                while let Some(known) = entries.next_key_seed(KeySeed(|key: &str| -> Option<Known> {
                    match key {
                        $($key => Some(Known::$field),)*
                        _ => object::set_aside(key, &mut other),
                    }
                }))? {
                    match known {
                        $(Some(Known::$field) => {
                            if const { matches!(Self::LAYOUT.unknown, object::Unknown::Salvage) } {
                                $field.salvage($key, &mut entries, &mut extra, cx)?
                            } else {
                                $field.fill($key, &mut entries, cx)?
                            }
                        })*
                        None => match other.take().unwrap_or_default() {
                            $(key if key == $tag_key => tag.check($tag_key, &mut entries, cx)?,)?
                            key => object::unknown(key, &Self::LAYOUT, &mut entries, &mut extra, cx)?,
                        },
                    }
                }
                $(tag.finish($tag_key, cx);)?
                $(let $field = $field.finish($key, cx);)*
                $(let Some($field) = $field else { return Ok(None) };)*
                let record = Self { $($field,)* $($($extra)? extra: extra.unwrap_or_default(),)? };
                $($rules(&record, cx);)?
                Ok(Some(record))
            }

            fn remedy(found: $crate::read::Found<'_>) -> Option<String> {
                Self::LAYOUT.remedy(found)
            }
        }

        impl ::serde::Serialize for $name {
            #[inline]
            fn serialize<S: ::serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                use ::serde::ser::SerializeMap as _;

                let present: &[(&str, bool)] = &[
                    $(($tag_key, true),)?
                    $(($key, !$crate::read::Read::is_absent(&self.$field)),)*
                ];
                // A field that is set wins over an extra key of the same name.
                $($($extra)?
                    let extra = || self.extra.iter().filter(|(key, _)| !present.contains(&(key.as_str(), true)));
                )?
                let len = present.iter().filter(|(_, is)| *is).count() $($($extra)? + extra().count())?;
                #[allow(unused_mut)]
                let mut map = serializer.serialize_map(Some(len))?;
                $(map.serialize_entry($tag_key, $tag)?;)?
                $(if !$crate::read::Read::is_absent(&self.$field) {
                    map.serialize_entry($key, &self.$field)?;
                })*
                $($($extra)? extra().try_for_each(|(key, value)| map.serialize_entry(key, value))?;)?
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

            #[allow(unused_variables)]
            fn json_schema(generator: &mut ::schemars::SchemaGenerator) -> ::schemars::Schema {
                use $crate::declare::schema;

                let properties = vec![
                    $(schema::Property {
                        key: $tag_key,
                        docs: &[],
                        required: true,
                        default: None,
                        schema: ::schemars::json_schema!({ "const": $tag }),
                    },)?
                    $(schema::Property {
                        key: $key,
                        docs: &[$($field_doc),+],
                        required: <$type as $crate::read::Read>::absent().is_none(),
                        default: $crate::declare::first!($(Some(::serde_json::json!($default)),)? None),
                        schema: $crate::declare::first!(
                            $(generator.subschema_for::<$schema_type>(),)?
                            $crate::declare::first!($($($required)? generator.subschema_for::<$type>(),)?
                                <$type as schema::Optional>::present_schema(generator))
                        ),
                    },)*
                ];
                schema::object(&[$($doc),+], properties, Self::LAYOUT.is_open())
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
