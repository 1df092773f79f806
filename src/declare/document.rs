//! The verbs of a whole document, spelled alike in every format.

/// Gives a document the verbs that do not depend on its syntax. It must be `FromStr`.
///
/// `$review` is a `fn(&Self, Context) -> Report` that finds the problems of a value in memory.
macro_rules! document {
    ($name:ident, $review:expr) => {
        impl $name {
            /// Reads the document's text in UTF-8, with or without a byte order mark, or in UTF-16
            /// with one.
            ///
            /// # Errors
            ///
            /// Every fault, with its line and column, or that the bytes are in another encoding.
            #[cfg(feature = "toolkit")]
            #[inline]
            pub fn from_slice(bytes: &[u8]) -> Result<Self, $crate::problem::Error> {
                $crate::fs::Source::text_of(bytes)?.parse()
            }

            /// Reads a stream to its end, or to the limit on bytes. It needs no buffering.
            ///
            /// # Errors
            ///
            /// As [`from_slice`](Self::from_slice), or if the stream fails.
            #[cfg(feature = "toolkit")]
            pub fn from_reader(
                reader: impl ::std::io::Read,
            ) -> Result<Self, $crate::problem::Error> {
                $crate::fs::Source::from_reader(reader)?.text().parse()
            }

            /// Reads a [`Value`](serde_json::Value), owned or borrowed.
            ///
            /// # Errors
            ///
            /// Every fault, with its pointer but no location.
            pub fn from_value(
                value: impl ::std::borrow::Borrow<::serde_json::Value>,
            ) -> Result<Self, $crate::problem::Error> {
                Self::from_deserializer(value.borrow())
            }

            /// Reads from any self-describing serde format, such as YAML or MessagePack.
            ///
            /// # Errors
            ///
            /// Every fault, with its pointer but no location, or else the deserializer's own error.
            pub fn from_deserializer<'de>(
                deserializer: impl ::serde::Deserializer<'de>,
            ) -> Result<Self, $crate::problem::Error> {
                $crate::read::from_deserializer(deserializer)
            }

            /// Writes a [`Value`](serde_json::Value), whose keys are sorted unless the
            /// `preserve_order` feature is on.
            #[inline]
            pub fn to_value(&self) -> ::serde_json::Value {
                $crate::syntax::json::to_value(self)
            }

            /// Checks what the types cannot hold by themselves: the format's rules across fields,
            /// and the limits on free-form values, such as 120 levels of nesting.
            ///
            /// # Errors
            ///
            /// Every error that a check of its text would find, with its pointer.
            pub fn validate(&self) -> Result<(), $crate::problem::Error> {
                $review(self, $crate::problem::Context::default()).into_result().map(drop)
            }

            /// What is valid but probably not meant, whatever errors there are. The problems have
            /// pointers; [`Report::locate`](crate::Report::locate) gives them lines and columns.
            #[inline]
            pub fn warnings(&self) -> $crate::problem::Report {
                $review(self, $crate::problem::Context::with_warnings()).only_warnings()
            }
        }

        impl TryFrom<::serde_json::Value> for $name {
            type Error = $crate::problem::Error;

            #[inline]
            fn try_from(value: ::serde_json::Value) -> Result<Self, Self::Error> {
                Self::from_value(value)
            }
        }

        impl TryFrom<&::serde_json::Value> for $name {
            type Error = $crate::problem::Error;

            #[inline]
            fn try_from(value: &::serde_json::Value) -> Result<Self, Self::Error> {
                Self::from_value(value)
            }
        }
    };
}
pub(crate) use document;

/// Gives a document that is one JSON file `from_json`, `from_path` and `FromStr`.
macro_rules! json_readers {
    // `$judge` says which fixes of a text's report are safe.
    ($name:ident, $judge:expr) => {
        impl $name {
            /// Reads JSON text. A byte order mark is passed over.
            ///
            /// # Errors
            ///
            /// Every fault, with its line and column. A syntax error or a limit is reported alone.
            pub fn from_json(text: &str) -> Result<Self, $crate::problem::Error> {
                $crate::read::json::from_str(text).map_err(|error| error.map(|it| $judge(it, text)))
            }

            /// Reads a file.
            ///
            /// # Errors
            ///
            /// As [`from_reader`](Self::from_reader). Each problem names the file.
            #[cfg(feature = "toolkit")]
            pub fn from_path(
                path: impl AsRef<::std::path::Path>,
            ) -> Result<Self, $crate::problem::Error> {
                let path = path.as_ref();
                let source = $crate::fs::Source::from_path(path)?;
                Self::from_json(source.text()).map_err(|error| error.in_file(path))
            }
        }

        impl ::std::str::FromStr for $name {
            type Err = $crate::problem::Error;

            fn from_str(text: &str) -> Result<Self, $crate::problem::Error> {
                Self::from_json(text)
            }
        }
    };
}
pub(crate) use json_readers;

/// Gives a document `to_json` and its kin. `write_path` calls its `validate`.
macro_rules! json_writers {
    ($name:ident, editable) => {
        $crate::declare::json_writers!($name);

        impl $name {
            /// Writes this as a minimal edit of `original`: only the values that differ are written
            /// anew, in the style of their neighbours.
            ///
            /// # Errors
            ///
            /// If `original` cannot be read, or the result would pass a limit of the reader.
            #[inline]
            pub fn to_json_like(&self, original: &str) -> Result<String, $crate::problem::Error> {
                let tree = |it: &Self| $crate::read::json::tree_of(it);
                let (old, new) = (tree(&Self::from_json(original)?)?, tree(self)?);
                $crate::syntax::edit::Grammar::Json.rewrite(original, &old, &new)
            }
        }
    };
    ($name:ident) => {
        $crate::declare::json_writers!($name, checked by Self::validate);
    };
    ($name:ident, checked by $check:expr) => {
        impl $name {
            /// Writes JSON on one line.
            #[inline]
            pub fn to_json(&self) -> String {
                $crate::syntax::json::to_string(self)
            }

            /// Writes JSON indented by two spaces, without a final newline.
            pub fn to_json_pretty(&self) -> String {
                $crate::syntax::json::to_string_pretty(self)
            }

            /// Writes indented JSON and a final newline to a file. The file is replaced
            /// atomically, and keeps its permissions, owner and ACL.
            ///
            /// # Errors
            ///
            /// If [`validate`](Self::validate) fails, the text would be past a limit, or the file
            /// cannot be written or has other hard links. The old file is then left whole.
            #[cfg(feature = "toolkit")]
            pub fn write_path(
                &self,
                path: impl AsRef<::std::path::Path>,
            ) -> Result<(), $crate::problem::Error> {
                $check(self)?;
                $crate::fs::write(path.as_ref(), (self.to_json_pretty() + "\n").as_bytes())
            }
        }
    };
}
pub(crate) use json_writers;
