/// Declares a string with a constraint. One check serves `new`, `FromStr`, `TryFrom` and the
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
    (
        $(#[$attribute:meta])*
        pub struct $name:ident;
        check $check:expr;
        schema $schema:tt
    ) => {
        $(#[$attribute])*
        #[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name($crate::value::Compact);

        impl $name {
            /// Checks `text`.
            ///
            /// # Errors
            ///
            /// If it breaks this type's rule.
            pub fn new(text: impl Into<String>) -> Result<Self, $crate::problem::Error> {
                $crate::read::Key::from_key(text.into()).map_err(|(_, problem)| problem.into())
            }

            /// The text.
            #[inline]
            pub fn as_str(&self) -> &str {
                self.0.as_str()
            }

            /// The text's bytes.
            #[inline]
            pub fn as_bytes(&self) -> &[u8] {
                self.0.as_bytes()
            }

            #[inline]
            fn check(text: &str) -> Result<(), $crate::problem::Problem> {
                let check: fn(&str) -> Result<(), $crate::problem::Problem> = $check;
                check(text)
            }
        }

        impl $crate::read::Key for $name {
            fn from_key(text: String) -> Result<Self, (String, $crate::problem::Problem)> {
                match Self::check(&text) {
                    Ok(()) => Ok(Self(text.into())),
                    Err(problem) => Err((text, problem)),
                }
            }
        }

        impl $crate::read::Shape for $name {
            const EXPECTED: &'static str = "a string";

            #[inline]
            fn string(text: &str, cx: &mut $crate::problem::Context) -> Option<Self> {
                cx.accept(Self::check(text)).map(|()| Self(text.into()))
            }

            fn remedy(found: $crate::read::Found<'_>) -> Option<String> {
                $crate::read::quote_scalar(found)
            }
        }

        impl ::serde::Serialize for $name {
            #[inline]
            fn serialize<S: ::serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.as_str())
            }
        }

        $crate::declare::deserialize!($name);
        $crate::declare::inline_schema!($name, $schema);

        impl ::std::str::FromStr for $name {
            type Err = $crate::problem::Error;

            fn from_str(text: &str) -> Result<Self, $crate::problem::Error> {
                Self::new(text)
            }
        }

        impl TryFrom<&str> for $name {
            type Error = $crate::problem::Error;

            fn try_from(text: &str) -> Result<Self, $crate::problem::Error> {
                Self::new(text)
            }
        }

        impl TryFrom<String> for $name {
            type Error = $crate::problem::Error;

            fn try_from(text: String) -> Result<Self, $crate::problem::Error> {
                Self::new(text)
            }
        }

        impl From<$name> for String {
            fn from(text: $name) -> Self {
                text.as_str().to_owned()
            }
        }

        impl ::std::ops::Deref for $name {
            type Target = str;

            #[inline]
            fn deref(&self) -> &str {
                self.as_str()
            }
        }

        impl AsRef<str> for $name {
            fn as_ref(&self) -> &str {
                self.as_str()
            }
        }

        impl ::std::borrow::Borrow<str> for $name {
            fn borrow(&self) -> &str {
                self.as_str()
            }
        }

        impl PartialEq<str> for $name {
            fn eq(&self, other: &str) -> bool {
                self.as_bytes() == other.as_bytes()
            }
        }

        impl PartialEq<&str> for $name {
            fn eq(&self, other: &&str) -> bool {
                self.as_bytes() == other.as_bytes()
            }
        }

        impl ::std::fmt::Display for $name {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                f.pad(self.as_str())
            }
        }

        impl ::std::fmt::Debug for $name {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                ::std::fmt::Debug::fmt(self.as_str(), f)
            }
        }
    };
}
pub(crate) use text;
