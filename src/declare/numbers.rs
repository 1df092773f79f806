/// Declares whole numbers with bounds: `integer! { /** Docs. */ pub struct Days(u32) in 3, 365; }`.
macro_rules! integer {
    ($($(#[$attribute:meta])* pub struct $name:ident($inner:ty) in $min:expr, $max:expr;)+) => {$(
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name($inner);

        impl $name {
            /// The smallest value.
            pub const MIN: Self = Self($min);
            /// The largest value.
            pub const MAX: Self = Self($max);

            /// Checks `value`.
            ///
            /// # Errors
            ///
            /// If it is outside [`MIN`](Self::MIN) to [`MAX`](Self::MAX).
            #[inline]
            pub fn new(value: $inner) -> Result<Self, $crate::problem::Error> {
                $crate::read::from_plain(value)
            }

            /// The number.
            pub const fn get(self) -> $inner {
                self.0
            }
        }

        impl $crate::read::Read for $name {
            fn read(
                value: $crate::read::Incoming<'_>,
                cx: &mut $crate::problem::Context,
            ) -> Option<Self> {
                let number = value.number($crate::problem::Expected::INTEGER, cx)?;
                let whole = cx.accept(number.whole_in(Self::MIN.0.into()..=Self::MAX.0.into()))?;
                whole.try_into().ok().map(Self)
            }
        }

        impl ::serde::Serialize for $name {
            fn serialize<S: ::serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                ::serde::Serialize::serialize(&self.0, serializer)
            }
        }

        impl From<$name> for $inner {
            fn from(value: $name) -> Self {
                value.0
            }
        }

        $crate::declare::try_from_plain!($name);
        $crate::declare::inline_schema!($name, |_| {
            $crate::declare::schema::integer(Self::MIN.0.into(), Self::MAX.0.into())
        });
    )+};
}
pub(crate) use integer;

/// Declares a number with bounds, which keeps `1` and `1.0` apart.
///
/// ```text
/// decimal! {
///     /// Docs.
///     pub struct Ratio;
///     check "from 0 to 1", |value| (0.0..=1.0).contains(&value);
///     schema { "type": "number", "minimum": 0, "maximum": 1 }
/// }
/// ```
macro_rules! decimal {
    (
        $(#[$attribute:meta])*
        pub struct $name:ident;
        check $bounds:literal, $check:expr;
        schema $($schema:tt)+
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        pub struct $name(::serde_json::Number);

        impl $name {
            /// Checks `value`.
            ///
            /// # Errors
            ///
            #[doc = concat!("Unless it is finite and ", $bounds, ".")]
            #[inline]
            pub fn new(value: f64) -> Result<Self, $crate::problem::Error> {
                $crate::read::from_plain(value)
            }

            /// The nearest `f64`.
            pub fn get(&self) -> f64 {
                self.0.as_f64().unwrap_or_default()
            }

            /// The number as it was written: `1` is not `1.0`.
            pub fn as_number(&self) -> &::serde_json::Number {
                &self.0
            }
        }

        impl $crate::read::Read for $name {
            fn read(
                value: $crate::read::Incoming<'_>,
                cx: &mut $crate::problem::Context,
            ) -> Option<Self> {
                let check: fn(f64) -> bool = $check;
                let number = value.number($crate::problem::Expected::NUMBER, cx)?;
                if check(number.as_f64()) {
                    return Some(Self(number.into()));
                }
                cx.accept(Err(number.out_of_range($bounds)))
            }
        }

        impl ::serde::Serialize for $name {
            fn serialize<S: ::serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $crate::value::serialize_number(&self.0, serializer)
            }
        }

        impl TryFrom<::serde_json::Number> for $name {
            type Error = $crate::problem::Error;

            #[inline]
            fn try_from(value: ::serde_json::Number) -> Result<Self, $crate::problem::Error> {
                $crate::read::from_deserializer(value)
            }
        }

        $crate::declare::try_from_plain!($name);
        $crate::declare::try_from_plain!($name: f64);
        $crate::declare::inline_schema!($name, $($schema)+);
    };
}
pub(crate) use decimal;

/// What every checked number has. All integer types convert from the start, as adding one later
/// would change how users' literals are inferred.
macro_rules! try_from_plain {
    ($name:ident) => {
        $crate::declare::try_from_plain!($name: u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
        $crate::declare::deserialize!($name);

        impl ::std::str::FromStr for $name {
            type Err = $crate::problem::Error;

            #[inline]
            fn from_str(text: &str) -> Result<Self, $crate::problem::Error> {
                match text.parse::<::serde_json::Number>() {
                    Ok(number) => $crate::read::from_deserializer(number),
                    Err(_) => $crate::read::from_plain(text),
                }
            }
        }

        impl ::std::fmt::Display for $name {
            #[inline]
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                ::std::fmt::Display::fmt(&self.0, f)
            }
        }
    };
    ($name:ident: $($plain:ty)+) => {$(
        impl TryFrom<$plain> for $name {
            type Error = $crate::problem::Error;

            #[inline]
            fn try_from(value: $plain) -> Result<Self, $crate::problem::Error> {
                $crate::read::from_plain(value)
            }
        }
    )+};
}
pub(crate) use try_from_plain;
