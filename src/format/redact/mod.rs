//! A document without its secrets, and the way back.

mod mask;
mod restore;

use std::fmt;
use std::marker::PhantomData;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Document, Format, Json};
use crate::access::Secrecy;
use crate::problem::{Context, Error, Pointer, Report};
use crate::read::json::tree_of;
use crate::syntax::json;
use crate::value::Tree;
pub(super) use mask::keys_by_mask;
use restore::Restorer;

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
    /// Every fault of the document, and every mask that stands for nothing stored. They have lines
    /// and columns if it was parsed from a text.
    pub fn restore(&self, stored: Option<&T>) -> Result<T, Error> {
        restore(&self.json.tree, stored).map_err(|error| {
            error.map(|report| match (&self.json.text, T::VALUES_AT) {
                (Some(_), Some(key)) => self.json.locate(report.map(|it| {
                    let inner = it.pointer().segments().skip_while(|step| step == key);
                    let pointer = inner.fold(Pointer::root(), |pointer, step| pointer.join(step));
                    it.with_pointer(pointer)
                })),
                _ => self.json.locate(report),
            })
        })
    }
}

fn masked<T: Document>(tree: &Tree) -> Tree {
    let mask = |values| mask::masked(values, T::FORMAT.secrecy(), &mut Vec::new());
    let Some(key) = T::VALUES_AT else { return mask(tree) };
    let entry = |(name, value): (&str, _)| {
        (name.to_owned(), if name == key { mask(value) } else { Tree::clone(value) })
    };
    Tree::Object(tree.entries().map(entry).collect())
}

/// The pointers of its problems are those of `edited`.
pub(super) fn restore<T: Document>(edited: &Tree, stored: Option<&T>) -> Result<T, Error> {
    let (mut cx, top) = (Context::default(), T::FORMAT.secrecy());
    let stored_tree = stored.map(tree_of).transpose()?;
    let mut tree = edited.clone();
    match T::VALUES_AT {
        None => tree = Restorer::new(stored_tree.as_ref(), top).restored(edited, top, &mut cx),
        Some(key) => {
            let mut restorer = Restorer::new(stored_tree.as_ref().and_then(|it| it.get(key)), top);
            if let Some((values, place)) = edited.get(key).zip(tree.child_mut(key)) {
                *place = cx.within(key, |cx| restorer.restored(values, top, cx));
            }
        }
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

/// A row's `redact`. JSON need not be a valid document.
pub(super) fn redact_text<T: Document>(text: &str) -> Result<String, Error> {
    if T::VALUES_AT.is_some() {
        return Ok(text.parse::<T>()?.redacted()?.to_string());
    }
    Ok(Redacted::<T>::new(Json::of(masked::<T>(&text.parse::<Redacted<T>>()?.json.tree)))
        .to_string())
}

impl Format {
    /// A document's text as [`Redacted`] displays it, which is without comments.
    ///
    /// # Errors
    ///
    /// If its syntax is broken, or as [`Document::redacted`].
    pub fn redact(self, text: &str) -> Result<String, Error> {
        (self.row().redact)(text)
    }

    fn secrecy(self) -> Secrecy {
        Secrecy::of(self.row().classes)
    }

    /// For a value of an unknown format: whether each format that has its place hides it.
    #[cfg(feature = "snippets")]
    pub(crate) fn all_hide(pointer: &Pointer) -> bool {
        let having = Self::ALL.iter().filter(|format| format.class_of(pointer).is_some());
        let hides = |format: &Self| {
            pointer.segments().fold(format.secrecy(), |it, key| it.at(&key)).is_secret()
        };
        having.map(hides).reduce(|all, this| all && this) == Some(true)
    }
}

impl<T: Document> FromStr for Redacted<T> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if (T::FORMAT.row().grammar)(text).is_some_and(|it| it.is_json()) {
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
