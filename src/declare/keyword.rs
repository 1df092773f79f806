/// Declares closed sets of strings.
///
/// ```text
/// keyword! {
///     /// Docs.
///     pub enum Build {
///         /// Docs, if the JSON spelling does not say it all.
///         CodeZip = "CodeZip",
///     }
/// }
/// ```
macro_rules! keyword {
    ($(
        $(#[$attribute:meta])*
        $visibility:vis enum $name:ident {
            $($(#[$variant_attribute:meta])* $variant:ident = $text:literal,)+
        }
    )+) => {$(
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        $visibility enum $name {$(
            $(#[$variant_attribute])*
            #[doc = concat!("\n\nJSON: `\"", $text, "\"`.")]
            $variant,
        )+}

        impl $name {
            /// The value as it is written.
            $visibility const fn as_str(self) -> &'static str {
                match self { $(Self::$variant => $text,)+ }
            }
        }

        impl $crate::read::Read for $name {
            fn read(
                value: $crate::read::Incoming<'_>,
                cx: &mut $crate::problem::Context,
            ) -> Option<Self> {
                let index = $crate::read::keyword_index(value, &[$($text),+], cx)?;
                Some([$(Self::$variant),+][index])
            }
        }

        impl ::serde::Serialize for $name {
            fn serialize<S: ::serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.as_str())
            }
        }

        $crate::declare::deserialize!($name);
        $crate::declare::inline_schema!($name, |_| $crate::declare::schema::keywords(&[$($text),+]));

        impl ::std::str::FromStr for $name {
            type Err = $crate::problem::Error;

            #[inline]
            fn from_str(text: &str) -> Result<Self, $crate::problem::Error> {
                $crate::read::from_plain(text)
            }
        }

        impl ::std::fmt::Display for $name {
            #[inline]
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                f.pad(self.as_str())
            }
        }
    )+};
}
pub(crate) use keyword;
