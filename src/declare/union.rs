use crate::problem::Context;
use crate::value::Tree;

/// One form of a union: the word that selects it, and how it is read.
pub(crate) type UnionForm<T> = (&'static str, fn(&Tree, &mut Context) -> Option<T>);

/// Declares a value that has one of several forms. It is held as a [`Tree`](crate::value::Tree)
/// while `choose` picks the form, so that faults are those of the form that was meant.
///
/// ```text
/// union! {
///     /// Docs.
///     pub enum Model {
///         /// Docs.
///         Name(String),
///         /// Docs.
///         Chain(ModelChain),
///     }
///     choose |tree, cx| match tree {
///         Tree::String(_) => tree.read_as(cx).map(Model::Name),
///         Tree::Object(_) => tree.read_as(cx).map(Model::Chain),
///         _ => tree.refuse_as(Expected::STRING_OR_OBJECT, cx),
///     };
/// }
/// ```
///
/// Variants written `Name(String) = "word"` are also listed in `Self::FORMS`, with their readers. A last
/// line `schema f;` gives it the schema of `f(generator)`, in the place of any of its forms.
macro_rules! union {
    (
        $(#[$attribute:meta])*
        pub enum $name:ident { $($(#[$variant_attribute:meta])* $variant:ident($type:ty) $(= $word:literal)?,)+ }
        choose $choose:expr;
        $(schema $schema:expr;)?
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum $name { $($(#[$variant_attribute])* $variant($type),)+ }

        impl $name {
            #[allow(dead_code, reason = "a union may be chosen by other means")]
            const FORMS: &[$crate::declare::UnionForm<Self>] =
                &[$($(($word, |tree, cx| tree.read_as(cx).map(Self::$variant)),)?)+];
        }

        impl $crate::read::Read for $name {
            fn read(
                value: $crate::read::Incoming<'_>,
                cx: &mut $crate::problem::Context,
            ) -> Option<Self> {
                let choose: fn(&$crate::value::Tree, &mut $crate::problem::Context) -> Option<Self> = $choose;
                choose(&$crate::read::Read::read(value, cx)?, cx)
            }
        }

        impl ::serde::Serialize for $name {
            fn serialize<S: ::serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                match self { $(Self::$variant(value) => ::serde::Serialize::serialize(value, serializer),)+ }
            }
        }

        $crate::declare::deserialize!($name);
        $crate::declare::inline_schema!($name, |generator| $crate::declare::first!(
            $($schema(generator),)?
            ::schemars::json_schema!({ "anyOf": [$((generator.subschema_for::<$type>())),+] })
        ));
    };
}
pub(crate) use union;
