//! The verbs that each of the typed JSON files has.

/// `$kind` is its [`JsonFile`](super::JsonFile).
macro_rules! json_document {
    ($name:ident, $kind:expr) => {
        $crate::declare::document!($name, |value, cx| $kind.review(value, cx));
        $crate::declare::json_writers!($name, editable);
        $crate::adapter::in_one_file!($name as JSON with $kind.classes());

        impl $name {
            /// Reads a text.
            ///
            /// # Errors
            ///
            /// All that keeps Claude Code from loading the file. Also a repeated key, and a value
            /// that does not fit its field, where Claude Code would pass over just that.
            pub fn from_json(text: &str) -> Result<Self, $crate::problem::Error> {
                let mut report = Self::check_json(text);
                report.retain($crate::problem::Problem::is_error);
                report.ensure_valid()?;
                $crate::read::json::from_str(text)
            }

            /// Reads a file.
            ///
            /// # Errors
            ///
            /// As [`from_json`](Self::from_json), or if it cannot be read. Each problem names the file.
            pub fn from_path(path: impl AsRef<::std::path::Path>) -> Result<Self, $crate::problem::Error> {
                let source = $crate::fs::Source::from_path(&path)?;
                Self::from_json(source.text()).map_err(|error| error.in_file(path.as_ref()))
            }

            /// The errors and warnings of a text, each with its line and column.
            pub fn check_json(text: &str) -> $crate::problem::Report {
                $kind.examine(&$crate::fs::Source::of_text(text)).report
            }

            /// Its JSON Schema (draft 2020-12), for the keys that have fields. It allows any other.
            pub fn schema() -> ::schemars::Schema {
                $crate::declare::schema::root::<Self>()
            }
        }

        impl ::std::str::FromStr for $name {
            type Err = $crate::problem::Error;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                Self::from_json(text)
            }
        }
    };
}
pub(in crate::claude) use json_document;
