//! What it takes to edit a format's main document.

use std::path::Path;

use crate::fs::Sources;
use crate::problem::{Error, Report};

/// It is public only because [`Editable`] is, and no more to be named.
#[expect(missing_debug_implementations, reason = "no user can hold one")]
pub struct OwnClasses(pub(crate) &'static crate::access::Reading);

/// Users cannot name this trait, so only this crate implements `Document`, which requires it.
pub trait Editable: Sized {
    /// For Markdown, the key of its serialized form that has the frontmatter.
    const VALUES_AT: Option<&str> = None;

    /// For a document that is not its format's main one, the class of each key.
    fn classes() -> Option<OwnClasses> {
        None
    }

    /// Fails if settings have ended up in its prose, where no secret is looked for.
    fn ensure_plain_body(&self) -> Result<(), Error> {
        Ok(())
    }

    fn problems_of(text: &str) -> Report;

    fn standard_text(&self) -> String;

    /// Its text as a minimal edit of `original`.
    fn text_like(&self, original: &str) -> Result<String, Error>;

    /// Reads the JSON that it serializes as.
    fn from_serialized(json: &str) -> Result<Self, Error>;

    /// This, if it may take the place of `saved`. Pointers are into its serialized form.
    fn into_edit_of(self, saved: Option<&Self>) -> Result<Self, Error>;

    /// The document, and the texts that it was read from.
    fn open(path: &Path) -> Result<(Self, Sources), Error>;

    /// Those texts, which read as `saved`, edited to read as this.
    fn rewrite(&self, saved: &Self, path: &Path, sources: Sources) -> Result<Sources, Error>;
}

/// Implements [`Editable`] for a document that is all in one file, of JSON or of Markdown.
macro_rules! in_one_file {
    ($type:ty as JSON $(with $classes:expr)?) => {
        $crate::adapter::in_one_file!($type {
            $(fn classes() -> Option<$crate::adapter::OwnClasses> {
                Some($crate::adapter::OwnClasses($classes))
            })?

            fn problems_of(text: &str) -> Report {
                Self::check_json(text)
            }

            fn standard_text(&self) -> String {
                self.to_json_pretty() + "\n"
            }

            fn text_like(&self, original: &str) -> Result<String, Error> {
                self.to_json_like(original)
            }
        });
    };
    ($type:ty as Markdown $(with $classes:expr)?) => {
        $crate::adapter::in_one_file!($type {
            $(fn classes() -> Option<$crate::adapter::OwnClasses> {
                Some($crate::adapter::OwnClasses($classes))
            })?

            const VALUES_AT: Option<&str> = Some("frontmatter");

            fn ensure_plain_body(&self) -> Result<(), Error> {
                self.stray_settings().map_or(Ok(()), |problem| Err(problem.into()))
            }

            fn problems_of(text: &str) -> Report {
                Self::check_markdown(text)
            }

            fn standard_text(&self) -> String {
                self.to_markdown()
            }

            fn text_like(&self, original: &str) -> Result<String, Error> {
                self.to_markdown_like(original)
            }
        });
    };
    ($type:ty { $($of_its_syntax:tt)* }) => {
        const _: () = {
            use ::std::path::Path;

            use $crate::fs::{Source, Sources};
            use $crate::problem::{Error, Pointer, Report};

            impl $crate::adapter::Editable for $type {
                $($of_its_syntax)*

                fn from_serialized(json: &str) -> Result<Self, Error> {
                    $crate::read::json::from_str(json)
                }

                fn into_edit_of(self, _: Option<&Self>) -> Result<Self, Error> {
                    let at = Self::VALUES_AT.map_or(Pointer::root(), |key| Pointer::root().join(key));
                    self.validate().map_err(|it| it.map(Report::without_locations).prefixed(&at))?;
                    Ok(self)
                }

                fn open(path: &Path) -> Result<(Self, Sources), Error> {
                    let source = Source::from_path(path)?;
                    Ok((source.text().parse()?, Sources::from([(path.to_owned(), source)])))
                }

                fn rewrite(&self, _: &Self, _: &Path, mut texts: Sources) -> Result<Sources, Error> {
                    self.validate()?;
                    texts[0] = texts[0].with_text(self.text_like(texts[0].text())?);
                    Ok(texts)
                }
            }
        };
    };
}
pub(crate) use in_one_file;
