//! The manifest's lists, which hold no item twice.

use std::collections::HashSet;
use std::ops::Deref;

use schemars::{JsonSchema, json_schema};
use serde::Serialize;

use super::names::REQUIRED_ENTRY_POINTS;
use super::{EntryPoint, ScopeName, Text};
use crate::declare::{deserialize, inline_schema, list_traits};
use crate::problem::fix::Action;
use crate::problem::{Code, Context, Error, Fix, Problem, words};
use crate::read::{Incoming, Items, Read, bracket_items};
use crate::value::js;

/// A list in which no two items are the same once trimmed. It keeps its order, and dereferences
/// to a slice.
///
/// ```
/// use agent_definition::zhin::{Set, Text};
///
/// let mut tools: Set = Set::new(["bash", " grep "])?;
/// assert!(!tools.insert(Text::new("grep")?));
/// assert!(tools.trimmed().eq(["bash", "grep"]));
/// # Ok::<(), agent_definition::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(transparent)]
pub struct Set<T = Text>(Vec<T>);

impl<T: AsRef<str>> Set<T> {
    /// Checks each item, and that none is repeated.
    ///
    /// # Errors
    ///
    /// Every item that breaks its type's rule or repeats an earlier one.
    pub fn new<I>(items: impl IntoIterator<Item = I>) -> Result<Self, Error>
    where
        I: TryInto<T, Error: Into<Error>>,
    {
        let mut cx = Context::default();
        let convert = |(index, item): (usize, I)| {
            cx.within(index, |cx| cx.take::<T>(item.try_into().map_err(Into::<Error>::into)))
        };
        let items = items.into_iter().enumerate().map(convert).collect();
        let set = Self::from_checked(items, &mut cx);
        cx.into_result(set)
    }

    /// The items as Zhin uses them, without the whitespace around each.
    pub fn trimmed(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.0.iter().map(|item| js::trim(item.as_ref()))
    }

    /// Whether an item is the same as `item`, once both are trimmed.
    pub fn contains(&self, item: &str) -> bool {
        self.position(item).is_some()
    }

    /// Adds an item at the end, and says whether it was new.
    pub fn insert(&mut self, item: T) -> bool {
        let is_new = !self.contains(item.as_ref());
        if is_new {
            self.0.push(item);
        }
        is_new
    }

    /// Takes an item out, if it is there.
    pub fn remove(&mut self, item: &str) -> Option<T> {
        self.position(item).map(|index| self.0.remove(index))
    }

    fn position(&self, item: &str) -> Option<usize> {
        self.trimmed().position(|held| held == js::trim(item))
    }

    /// `None` stands for an item whose problem has been reported.
    fn from_checked(items: Vec<Option<T>>, cx: &mut Context) -> Option<Self> {
        let mut seen = HashSet::new();
        let mut is_unique = true;
        for (index, item) in items.iter().enumerate() {
            let Some(item) = item.as_ref().map(|item| js::trim(item.as_ref())) else { continue };
            if !seen.insert(item) {
                is_unique = false;
                cx.error(|| {
                    let message = format!("{} is already in the list", words::quote(item));
                    Problem::new(Code::DUPLICATE_ITEM, message)
                        .with_help("remove it")
                        .with_fix(Fix::here("remove it", Action::Remove))
                        .at(index)
                });
            }
        }
        if !is_unique {
            return None;
        }
        items.into_iter().collect::<Option<_>>().map(Self)
    }
}

/// The trimmed items of a list that may be left out.
pub(super) fn names<T: AsRef<str>>(set: Option<&Set<T>>) -> impl Iterator<Item = &str> {
    set.into_iter().flat_map(Set::trimmed)
}

fn read_items<T: Read>(input: &mut dyn Items, cx: &mut Context) -> Vec<Option<T>> {
    std::iter::from_fn(|| input.next(cx)).collect()
}

impl<T: Read + AsRef<str>> Read for Set<T> {
    fn read(value: Incoming<'_>, cx: &mut Context) -> Option<Self> {
        let remedy = |found: &Incoming<'_>| match found {
            Incoming::Null => Some("leave the key out".to_owned()),
            _ => bracket_items(found),
        };
        let items = value.array(&remedy, cx)?;
        Self::from_checked(read_items(items, cx), cx)
    }
}

impl<T> Default for Set<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

list_traits!([T] Set<T>, T);

deserialize!(Set<Text>);
deserialize!(Set<ScopeName>);

inline_schema!([T: JsonSchema] Set<T> as format!("ZhinSetOf{}", T::schema_name()), |generator| {
    json_schema!({ "type": "array", "items": generator.subschema_for::<T>(), "uniqueItems": true })
});

/// The files that make an agent's prompt, in order: `system.md`, `boundaries.md` and
/// `conventions.md`, and any others. The default is those three. It dereferences to a [`Set`].
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(transparent)]
pub struct EntryPoints(Set<EntryPoint>);

impl EntryPoints {
    /// Checks a list of file names.
    ///
    /// # Errors
    ///
    /// Every name that is malformed or repeated, and every required one that is missing.
    pub fn new(names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, Error> {
        crate::read::from_plain(
            names.into_iter().map(|n| n.as_ref().to_owned()).collect::<Vec<_>>(),
        )
    }

    /// Adds a file at the end, and says whether it was new.
    pub fn insert(&mut self, name: EntryPoint) -> bool {
        self.0.insert(name)
    }
}

impl Read for EntryPoints {
    fn read(value: Incoming<'_>, cx: &mut Context) -> Option<Self> {
        let remedy = |_: &Incoming<'_>| {
            Some(format!("write `[\"{}\"]`", REQUIRED_ENTRY_POINTS.join("\", \"")))
        };
        let items: Vec<Option<EntryPoint>> = read_items(value.array(&remedy, cx)?, cx);
        let mut is_complete = true;
        for required in REQUIRED_ENTRY_POINTS {
            if !items.iter().flatten().any(|item| item.trimmed() == required) {
                is_complete = false;
                cx.error(|| {
                    Problem::new(Code::MISSING_FILE, format!("the entry points lack `{required}`"))
                        .with_help("every agent lists system.md, boundaries.md and conventions.md")
                });
            }
        }
        let set = Set::from_checked(items, cx)?;
        if is_complete { Some(Self(set)) } else { None }
    }
}

impl Default for EntryPoints {
    fn default() -> Self {
        Self(Set(EntryPoint::required().into()))
    }
}

impl Deref for EntryPoints {
    type Target = Set<EntryPoint>;

    fn deref(&self) -> &Set<EntryPoint> {
        &self.0
    }
}

deserialize!(EntryPoints);

inline_schema!(EntryPoints, |generator| {
    let holds = |name: &str| {
        let pattern = format!("^\\s*{}\\s*$", name.replace('.', "\\."));
        serde_json::json!({ "contains": { "type": "string", "pattern": pattern } })
    };
    let mut schema = Set::<EntryPoint>::json_schema(generator);
    schema.insert("allOf".into(), REQUIRED_ENTRY_POINTS.map(holds).into_iter().collect());
    schema
});
