/// Declares strings with a constraint. One check serves `new`, `FromStr`, `TryFrom` and the
/// reader.
///
/// ```text
/// text! {
///     /// Docs.
///     pub struct Name;
///     check check_name;             // fn(&str) -> Result<(), Problem>
///     schema { "type": "string", "minLength": 1 }
/// }
/// ```
macro_rules! text {
    ($(
        $(#[$attribute:meta])*
        pub struct $name:ident;
        check $check:expr;
        schema { $($keyword:literal: $value:expr),+ $(,)? }
    )+) => {$(
        $(#[$attribute])*
        #[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name($crate::declare::Chars);

        impl $name {
            /// The text's bytes.
            #[inline]
            pub fn as_bytes(&self) -> &[u8] {
                self.0.as_bytes()
            }
        }

        $crate::declare::text_traits!([] $name, $check);
        $crate::declare::inline_schema!($name, { $($keyword: $value),+ });
    )+};
}
pub(crate) use text;

/// What every checked string has. The brackets hold the type's generic parameters.
macro_rules! text_traits {
    ([$($generics:tt)*] $name:ty, $check:expr) => {
        impl<$($generics)*> $name {
            /// Checks `text`.
            ///
            /// # Errors
            ///
            /// If it breaks this type's rule.
            pub fn new(text: impl Into<String>) -> Result<Self, $crate::problem::Error> {
                text.into().parse()
            }

            /// The text.
            #[inline]
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl<$($generics)*> $crate::read::Key for $name {
            #[inline]
            fn from_key(text: &str) -> Result<Self, $crate::problem::Problem> {
                let check: fn(&str) -> Result<(), $crate::problem::Problem> = $check;
                check(text)?;
                Ok(Self(text.into()))
            }
        }

        impl<$($generics)*> $crate::read::Read for $name {
            #[inline]
            fn read(
                value: $crate::read::Incoming<'_>,
                cx: &mut $crate::problem::Context,
            ) -> Option<Self> {
                let text = value.string(cx)?;
                cx.accept($crate::read::Key::from_key(text))
            }
        }

        impl<$($generics)*> ::serde::Serialize for $name {
            #[inline]
            fn serialize<S: ::serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self)
            }
        }

        impl<'de, $($generics)*> ::serde::Deserialize<'de> for $name {
            fn deserialize<D: ::serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                $crate::read::deserialize(input)?.map_err(::serde::de::Error::custom)
            }
        }

        impl<$($generics)*> ::std::str::FromStr for $name {
            type Err = $crate::problem::Error;

            #[inline]
            fn from_str(text: &str) -> Result<Self, $crate::problem::Error> {
                Ok($crate::read::Key::from_key(text)?)
            }
        }

        impl<$($generics)*> TryFrom<&str> for $name {
            type Error = $crate::problem::Error;

            #[inline]
            fn try_from(text: &str) -> Result<Self, $crate::problem::Error> {
                text.parse()
            }
        }

        impl<$($generics)*> TryFrom<String> for $name {
            type Error = $crate::problem::Error;

            #[inline]
            fn try_from(text: String) -> Result<Self, $crate::problem::Error> {
                text.parse()
            }
        }

        impl<$($generics)*> From<$name> for String {
            #[inline]
            fn from(text: $name) -> Self {
                text.0.into()
            }
        }

        impl<$($generics)*> ::std::ops::Deref for $name {
            type Target = str;

            #[inline]
            fn deref(&self) -> &str {
                &self.0
            }
        }

        impl<$($generics)*> AsRef<str> for $name {
            #[inline]
            fn as_ref(&self) -> &str {
                self
            }
        }

        impl<$($generics)*> ::std::borrow::Borrow<str> for $name {
            #[inline]
            fn borrow(&self) -> &str {
                self
            }
        }

        impl<$($generics)*> PartialEq<str> for $name {
            #[inline]
            fn eq(&self, other: &str) -> bool {
                self.as_str() == other
            }
        }

        impl<$($generics)*> PartialEq<&str> for $name {
            #[inline]
            fn eq(&self, other: &&str) -> bool {
                self.as_str() == *other
            }
        }

        impl<$($generics)*> ::std::fmt::Display for $name {
            #[inline]
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                f.pad(self)
            }
        }

        impl<$($generics)*> ::std::fmt::Debug for $name {
            #[inline]
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                ::std::fmt::Debug::fmt(&$crate::secret::masked(self), f)
            }
        }
    };
}
pub(crate) use text_traits;
