//! A document without its secrets, and the way back.

mod destination;
mod mask;
mod restore;

use std::fmt;
use std::marker::PhantomData;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::list::{with_formats, with_further_documents};
use super::{Document, Format, Json};
use crate::access::Reading;
use crate::access::Secrecy;
use crate::adapter::OwnClasses;
use crate::problem::{Context, Error, Pointer, Report};
use crate::read::json::tree_of;
use crate::syntax::{as_json, json, with_line_ends_of};
use crate::value::Tree;
use restore::Original;

/// A document with masks in the place of its secrets, on its way to a client or back from one.
///
/// It serializes as `T` does, has `T`'s schema, and displays as `T`'s text. One that is parsed or
/// deserialized is checked only by [`restore`](Self::restore). `Debug` shows nothing of it.
///
/// ```
/// use agent_definition::AgentDefinition;
/// use agent_definition::format::{Document, Redacted};
///
/// let stored = AgentDefinition::builder("old").env("TOKEN", "hunter2").build()?;
/// let shown = stored.redacted()?.to_string();
/// assert!(shown.contains(r#""TOKEN": "<redacted>""#));
///
/// let edited: Redacted<AgentDefinition> = shown.replace("old", "new").parse()?;
/// assert_eq!(edited.restore(Some(&stored))?.to_json(), stored.to_json().replace("old", "new"));
/// assert!(edited.restore(None).is_err());
/// # Ok::<(), agent_definition::Error>(())
/// ```
///
/// # Masks
///
/// - A mask is `<redacted>`, and stands for the secret that is stored in the same place. In a list
///   it names its item, as in `<redacted 0>`, so that the list may be reordered. It cannot be
///   copied to another place.
/// - A secret is restored only if it would go where it went before. If an address, a command or its
///   arguments have changed in the server, provider or environment that holds it, the client must
///   send the secret itself. The same holds if the text around a mask has changed, or if a new
///   `${NAME}` would take a masked variable elsewhere.
///
/// - A mask may break its field's pattern or type, so read a redacted document as `Redacted`.
/// - Markdown whose faulty fence leaves settings in the prose is refused, and a diff hides that
///   prose.
#[derive(Clone)]
pub struct Redacted<T> {
    json: Json,
    document: PhantomData<fn() -> T>,
}

impl<T: Document> Redacted<T> {
    pub(super) fn of(document: &T) -> Result<Self, Error> {
        Ok(Self::new(Json::of(masked::<T>(&tree_of(document)?))))
    }

    fn new(json: Json) -> Self {
        Self { json, document: PhantomData }
    }

    /// Reads bytes, as `FromStr` reads a text.
    ///
    /// # Errors
    ///
    /// If they are no text, its syntax is broken, or it is past a limit.
    pub fn from_slice(bytes: &[u8]) -> Result<Self, Error> {
        crate::fs::Source::text_of(bytes)?.parse()
    }

    /// The document, with the secret of `stored` in the place of each mask. Pass `None` for a new one.
    ///
    /// # Errors
    ///
    /// Every fault of the document, every mask that stands for nothing stored, and every mask beside
    /// an address or a command that has changed. They have lines and columns if it was parsed from
    /// a text.
    pub fn restore(&self, stored: Option<&T>) -> Result<T, Error> {
        restore(&self.json.tree, stored).map_err(|error| error.map(|report| self.locate(report)))
    }

    fn locate(&self, mut report: Report) -> Report {
        // Serialized Markdown has its frontmatter under a key, which its text does not have.
        if self.json.text.is_some()
            && let Some(key) = T::VALUES_AT
        {
            report = report.map(|problem| {
                let inner = problem.pointer().segments().skip_while(|step| step == key);
                let pointer = inner.fold(Pointer::root(), |pointer, step| pointer.join(step));
                problem.with_pointer(pointer)
            });
        }
        self.json.locate(report)
    }
}

/// The place of each value of Markdown's serialized form: its frontmatter, and its prose.
fn part<T: Document>(key: &str) -> Secrecy {
    if T::VALUES_AT == Some(key) { secrecy::<T>() } else { Secrecy::PROSE }
}

pub(super) fn masked<T: Document>(tree: &Tree) -> Tree {
    if T::VALUES_AT.is_none() {
        return mask::masked(tree, secrecy::<T>());
    }
    let entry = |(key, value): (&str, _)| (key.to_owned(), mask::masked(value, part::<T>(key)));
    Tree::Object(tree.entries().map(entry).collect())
}

/// One document, or one part of Markdown, with its secrets back.
fn with_secrets(edited: &Tree, stored: Option<&Tree>, secrecy: Secrecy, cx: &mut Context) -> Tree {
    let Some(stored) = stored else { return restore::restored(edited, None, secrecy, cx) };
    let shown = mask::masked(stored, secrecy);
    let restored = restore::restored(edited, Some(Original { stored, shown: &shown }), secrecy, cx);
    destination::check(&shown, edited, &restored, secrecy, cx);
    restored
}

/// The pointers of its problems are those of `edited`.
pub(super) fn restore<T: Document>(edited: &Tree, stored: Option<&T>) -> Result<T, Error> {
    let mut cx = Context::default();
    let stored_tree = stored.map(tree_of).transpose()?;
    let mut tree = edited.clone();
    match (&mut tree, T::VALUES_AT) {
        (Tree::Object(parts), Some(_)) => {
            for (key, value) in parts {
                let stored = stored_tree.as_ref().and_then(|it| it.get(key));
                *value = cx.within(key, |cx| with_secrets(value, stored, part::<T>(key), cx));
            }
        }
        _ => tree = with_secrets(edited, stored_tree.as_ref(), secrecy::<T>(), &mut cx),
    }
    let mut report = cx.finish();
    let document =
        T::from_serialized(&json::to_string(&tree)).map_err(|it| it.map(Report::without_locations));
    match document.and_then(|document| document.into_edit_of(stored)) {
        Ok(document) => report.ensure_valid().map(|()| document),
        Err(error) => {
            // A mask that stayed has been reported once already.
            let mut faults = Report::from(error);
            faults
                .retain(|fault| report.problems().iter().all(|it| it.pointer() != fault.pointer()));
            report.merge(faults);
            Err(Error::new(report))
        }
    }
}

/// JSON need not be a valid document.
fn redact_text<T: Document>(text: &str) -> Result<String, Error> {
    if T::VALUES_AT.is_some() {
        return Ok(text.parse::<T>()?.redacted()?.to_string());
    }
    let tree = masked::<T>(&text.parse::<Redacted<T>>()?.json.tree);
    Ok(json::respell(&Redacted::<T>::new(Json::of(tree)).to_string(), &as_json(text)))
}

macro_rules! declare_redact {
    ($(#[doc = $doc:literal] $feature:literal: $name:ident($($document:ident)::+, $adapter:path),)+) => {
        impl Format {
            /// A document's text as [`Redacted`] displays it, which is without comments. It keeps its
            /// line ends, and how each number and escape is spelt.
            ///
            /// # Errors
            ///
            /// If its syntax is broken, or as [`Document::redacted`].
            pub fn redact(self, text: &str) -> Result<String, Error> {
                if let Some(shown) = redact_further(self.adapter().classes_of(text), text) {
                    return Ok(with_line_ends_of(text, shown?));
                }
                let shown = match self {
                    $(#[cfg(feature = $feature)] Self::$name => redact_text::<crate::$($document)::+>(text)?,)+
                };
                Ok(with_line_ends_of(text, shown))
            }
        }
    };
}
with_formats!(declare_redact);

macro_rules! declare_redact_further {
    ($($feature:literal: $name:ident($($document:ident)::+),)+) => {
        /// `None` if `classes` are those of a format's main document.
        fn redact_further(classes: &Reading, text: &str) -> Option<Result<String, Error>> {
            let documents: &[Redactor] = &[
                $(#[cfg(feature = $feature)] Redactor::of::<crate::$($document)::+>(),)+
            ];
            let fits = |it: &&Redactor| it.classes.as_ref().is_some_and(|own| std::ptr::eq(own.0, classes));
            Some((documents.iter().find(fits)?.redact)(text))
        }
    };
}
with_further_documents!(declare_redact_further);

struct Redactor {
    classes: Option<OwnClasses>,
    redact: fn(&str) -> Result<String, Error>,
}

impl Redactor {
    fn of<T: Document>() -> Self {
        Self { classes: T::classes(), redact: redact_text::<T> }
    }
}

impl<T: Document> FromStr for Redacted<T> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if T::FORMAT.adapter().grammar(text).is_some_and(|it| it.is_json()) {
            return text.parse().map(Self::new);
        }
        // The formats of other syntaxes take a mask wherever they may have a secret.
        Ok(Self::new(Json { tree: tree_of(&text.parse::<T>()?)?, text: Some(text.to_owned()) }))
    }
}

impl<T: Document> fmt::Display for Redacted<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = json::to_string_pretty(&self.json.tree);
        match T::VALUES_AT.and_then(|_| T::from_serialized(&text).ok()) {
            Some(document) => f.write_str(&document.to_text()),
            None => writeln!(f, "{text}"),
        }
    }
}

impl<T> fmt::Debug for Redacted<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Redacted").finish_non_exhaustive()
    }
}

impl<T> Serialize for Redacted<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.json.tree.serialize(serializer)
    }
}

impl<'de, T: Document> Deserialize<'de> for Redacted<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let tree = crate::read::deserialize(input)?.map_err(de::Error::custom)?;
        Ok(Self::new(Json::of(tree)))
    }
}

crate::declare::schema_as!(Redacted<T>);

fn secrecy<T: Document>() -> Secrecy {
    T::classes().map_or(T::FORMAT.secrecy(), |own| Secrecy::of(own.0))
}
