//! Tools or skills, in a string or a list.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::declare::{deserialize, inline_schema};
use crate::problem::{Code, Context, Problem};
use crate::read::{Incoming, Read};
use crate::secret;
use crate::tooling::split_rule;
use crate::value::{Tree, js};

/// The names of tools or skills, as they were written: in one string, or in a list of strings.
///
/// Claude Code takes any other value, null included, for a list without names, and so does this.
///
/// ```
/// use agent_definition::claude::NameList;
///
/// let tools = NameList::from("Read Grep, Bash(git log, git diff)");
/// assert!(tools.iter().eq(["Read", "Grep", "Bash(git log, git diff)"]));
/// assert_eq!(NameList::from_iter(["Read", "Grep"]), NameList::from("Read, Grep"));
/// ```
#[derive(Clone, PartialEq)]
pub struct NameList(pub(super) Tree);

/// A tree's numbers are finite.
impl Eq for NameList {}

/// A name, and the item that has it, unless the list is one string.
pub(crate) type Listed<'a> = (Option<usize>, &'a str);

impl NameList {
    /// The names. Commas and spaces part them, except between parentheses.
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.texts().flat_map(|(_, text)| split(text))
    }

    /// Adds a name at the end. A string stays a string, and a list a list.
    pub fn push(&mut self, name: &str) {
        match &mut self.0 {
            Tree::Array(items) => items.push(Tree::String(name.to_owned())),
            Tree::String(text) if !js::is_blank(text) => {
                *text = format!("{}, {name}", text.trim_end().trim_end_matches(','))
            }
            other => *other = Tree::String(name.to_owned()),
        }
    }

    pub(crate) fn of_items(names: Vec<&str>) -> Self {
        Self(Tree::Array(names.into_iter().map(|name| Tree::String(name.to_owned())).collect()))
    }

    /// The names for a check or a review. Where a command was not kept in parentheses, its password
    /// has become a name, which nothing marks as a secret any more. A mask stands for such a name.
    pub(crate) fn listed(&self) -> impl Iterator<Item = Listed<'_>> {
        let mut listed = Vec::new();
        for (index, text) in self.texts() {
            let secrets = secret::Sensitivity::Text.secrets(text);
            for name in split(text) {
                let start = name.as_ptr().addr() - text.as_ptr().addr();
                let next = secrets.get(secrets.partition_point(|secret| secret.end <= start));
                let is_secret = next.is_some_and(|secret| secret.start <= start);

                listed.push((
                    index,
                    if is_secret && !may_be_tool(name) { secret::MASK } else { name },
                ));
            }
        }
        listed.into_iter()
    }

    /// The strings that hold the names, each with its place in the list if there is one.
    fn texts(&self) -> impl Iterator<Item = (Option<usize>, &str)> {
        let items = self.0.items().iter().enumerate().map(|(index, item)| (Some(index), item));
        items.chain([(None, &self.0)]).filter_map(|(index, item)| Some((index, item.as_str()?)))
    }

    /// Claude Code treats a list with a `*` in it as if the key were absent. `tools` then gives every
    /// tool, and `disallowedTools` denies nothing.
    pub(crate) fn has_star(&self) -> bool {
        self.iter().any(|name| name == "*")
    }
}

pub(super) fn check_shapes(
    tools: &Option<NameList>,
    denied: &Option<NameList>,
    skills: &Option<NameList>,
    cx: &mut Context,
) {
    for (key, list) in [("tools", tools), ("disallowedTools", denied), ("skills", skills)] {
        if let Some(NameList(tree)) = list {
            cx.within(key, |cx| check_shape(tree, cx));
        }
    }
}

fn check_shape(tree: &Tree, cx: &mut Context) {
    if !matches!(tree, Tree::String(_) | Tree::Array(_)) {
        cx.warn(|| {
            Problem::new(Code::WRONG_TYPE, "Claude Code takes this for a list with no names")
                .with_help("write names with commas between them, or `[]` for none")
        });
    }
    for (index, _) in tree.items().iter().enumerate().filter(|(_, it)| it.as_str().is_none()) {
        cx.warn(|| {
            Problem::new(Code::WRONG_TYPE, "this is no string, so Claude Code ignores it")
                .with_help("if it is a name, put it in quotes")
                .at(index)
        });
    }
}

/// A real tool must never be hidden from a review.
fn may_be_tool(name: &str) -> bool {
    let (tool, _) = split_rule(name);
    let is_word = tool.starts_with(|c: char| c.is_ascii_uppercase())
        && tool.chars().all(|c| c.is_ascii_alphabetic());
    is_word || tool == "*" || tool.starts_with("mcp__")
}

/// Splits at commas and spaces outside parentheses, as Claude Code does. Parentheses do not nest.
pub(crate) fn split(text: &str) -> impl Iterator<Item = &str> {
    let mut is_inside = false;
    let parts = move |c| {
        is_inside = c == '(' || is_inside && c != ')';
        !is_inside && matches!(c, ',' | ' ')
    };
    text.split(parts).map(js::trim).filter(|name| !name.is_empty())
}

/// `[]`, which for tools means none.
impl Default for NameList {
    fn default() -> Self {
        Self(Tree::Array(Vec::new()))
    }
}

impl From<&str> for NameList {
    fn from(text: &str) -> Self {
        Self(Tree::String(text.to_owned()))
    }
}

/// One string with commas, which is how most people write it.
impl<T: AsRef<str>> FromIterator<T> for NameList {
    fn from_iter<I: IntoIterator<Item = T>>(names: I) -> Self {
        let names: Vec<_> = names.into_iter().map(|name| name.as_ref().to_owned()).collect();
        if names.is_empty() { Self::default() } else { Self(Tree::String(names.join(", "))) }
    }
}

impl fmt::Debug for NameList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.listed().map(|(_, name)| secret::masked(name))).finish()
    }
}

impl Read for NameList {
    fn read(value: Incoming<'_>, cx: &mut Context) -> Option<Self> {
        Tree::read(value, cx).map(Self)
    }
}

impl Serialize for NameList {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

deserialize!(NameList);
inline_schema!(NameList, {
    "anyOf": [{ "type": "string" }, { "type": "array", "items": { "type": "string" } }]
});
