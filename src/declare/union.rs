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
///         _ => tree.refuse_as("a string or an object", cx),
///     };
/// }
/// ```
macro_rules! union {
    (
        $(#[$attribute:meta])*
        pub enum $name:ident { $($(#[$variant_attribute:meta])* $variant:ident($type:ty),)+ }
        choose $choose:expr;
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum $name { $($(#[$variant_attribute])* $variant($type),)+ }

        impl $crate::read::Read for $name {
            fn read(
                value: $crate::read::Incoming<'_>,
                cx: &mut $crate::problem::Context,
            ) -> Option<Self> {
                const CHOOSE: fn(&$crate::value::Tree, &mut $crate::problem::Context) -> Option<$name> = $choose;
                CHOOSE(&$crate::read::Read::read(value, cx)?, cx)
            }
        }

        impl ::serde::Serialize for $name {
            fn serialize<S: ::serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                match self { $(Self::$variant(value) => ::serde::Serialize::serialize(value, serializer),)+ }
            }
        }

        $crate::declare::deserialize!($name);
        $crate::declare::inline_schema!($name, |generator| {
            $crate::declare::schema::any_of(&[$(<$type as $crate::declare::schema::Describe>::describe),+], generator)
        });
    };
}
pub(crate) use union;
