//! What changed between two definitions, and whether that widens access.

use std::borrow::Cow;
use std::fmt;

use indexmap::IndexMap;
use serde_json::Value;

use super::AgentDefinition;
use super::mcp::Untyped;
use crate::problem::{Error, Limits, Pointer, limits, typed_value, words};
use crate::read::json;
use crate::syntax::json::count_values;
use crate::value::Tree;
use crate::value::pairing::{pair, reference_key, taken};

/// The changes from one definition to another. It serializes as `{"changes": [...]}`, and
/// displays as one line for each.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Diff {
    changes: Vec<Change>,
    /// A long key is repeated in the pointer of each change below it.
    #[serde(skip)]
    pointer_bytes: usize,
}

/// One value that was added, removed or changed.
///
/// It serializes with the keys `pointer`, `kind`, `widens`, `secret` and, where there is a value
/// that may be shown, `old` and `new`.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Change {
    pointer: Pointer,
    kind: ChangeKind,
    widens: bool,
    secret: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    old: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    new: Option<Value>,
}

/// What happened to a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ChangeKind {
    /// It is only in the new definition.
    Added,
    /// It is only in the old definition.
    Removed,
    /// It is in both, and differs.
    Changed,
}

impl Diff {
    /// The changes, in the schema's order of fields.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// Whether the two definitions say the same.
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    /// Whether any change widens access.
    pub fn widens(&self) -> bool {
        self.changes.iter().any(Change::widens)
    }
}

impl Change {
    /// Where the value stands in the new definition or, if it was removed, in the old one.
    pub fn pointer(&self) -> &Pointer {
        &self.pointer
    }

    /// Whether the value was added, removed or changed.
    pub fn kind(&self) -> ChangeKind {
        self.kind
    }

    /// Whether the agent can now reach more: more runtime methods, more tools or no tool list,
    /// a new or redirected MCP server, or a new sub-agent, port, storage folder or mount.
    ///
    /// What a child inherits is not seen. To judge that too, compare
    /// [resolved](crate::bundle::Bundle::resolve) definitions.
    pub fn widens(&self) -> bool {
        self.widens
    }

    /// Whether the values are withheld: environment values, and the MCP and Claude settings.
    pub fn is_secret(&self) -> bool {
        self.secret
    }

    /// The value before, unless there was none or it is secret.
    pub fn old_value(&self) -> Option<&Value> {
        self.old.as_ref()
    }

    /// The value after, unless there is none or it is secret.
    pub fn new_value(&self) -> Option<&Value> {
        self.new.as_ref()
    }
}

impl AgentDefinition {
    /// The changes from this definition to `new`, after defaults.
    ///
    /// List items are matched by what they are, so reordering them is no change.
    ///
    /// # Errors
    ///
    /// Only if [`validate`](Self::validate) fails for either.
    ///
    /// ```
    /// use agent_definition::AgentDefinition;
    ///
    /// let old = AgentDefinition::from_json(r#"{"configName": "a", "runtimeMethods": {"mode": "none"}}"#)?;
    /// let new = AgentDefinition::from_json(r#"{"configName": "a"}"#)?;
    /// assert_eq!(
    ///     old.diff(&new)?.to_string(),
    ///     r#"~ /runtimeMethods: {"mode":"none"} -> {"mode":"all"} (widens access)"#
    /// );
    /// # Ok::<(), agent_definition::Error>(())
    /// ```
    pub fn diff(&self, new: &Self) -> Result<Diff, Error> {
        // Both sides are held at once, with their changes.
        let limit = Limits::current().values;
        if count_values(&self.to_json()) + count_values(&new.to_json()) > limit {
            let message = format!("the two definitions have more than the limit of {limit} values");
            return Err(limits::past_limit("values", message).into());
        }
        let before = json::entries_of(&self.with_defaults())?;
        let after = json::entries_of(&new.with_defaults())?;
        let mut diff = Diff::default();
        for &key in Self::LAYOUT.keys {
            let (at, sides) = (Pointer::root().join(key), (before.get(key), after.get(key)));
            match (key, sides) {
                (_, (old, new)) if old == new => {}
                ("pricingCoefficient", _)
                    if self.pricing_coefficient().get() == new.pricing_coefficient().get() => {}
                ("skills", (Some(Tree::Array(old)), Some(Tree::Array(new)))) => {
                    diff.list(&at, old, new, false)
                }
                (
                    "subAgents" | "enabledTools" | "containerPorts" | "localStorageDirs",
                    (Some(Tree::Array(old)), Some(Tree::Array(new))),
                ) => diff.list(&at, old, new, true),
                // Null stops a parent's list from being inherited.
                ("enabledTools", (None, Some(Tree::Null))) => {
                    diff.push(at, sides, self.parent_agent_key.value().is_some())
                }
                ("enabledTools", (old, _)) => {
                    diff.push(at, sides, matches!(old, Some(Tree::Array(_))))
                }
                ("globalMount", (_, new)) => {
                    diff.push(at, sides, matches!(new, Some(Tree::String(_))))
                }
                ("runtimeMethods", _) => {
                    diff.methods(
                        at,
                        sides,
                        !new.runtime_methods().is_subset(self.runtime_methods()),
                    );
                }
                ("mcpServersConfig", _) => diff.mcp_servers(at, sides, (self, new)),
                _ => diff.value(at, sides),
            }
        }
        if diff.is_too_large() {
            let limit = limits::size(Limits::current().total_bytes);
            let message = format!("the changes take more than the limit of {limit}");
            return Err(limits::past_limit("total_bytes", message).into());
        }
        Ok(diff)
    }
}

type Sides<'a> = (Option<&'a Tree>, Option<&'a Tree>);

impl Diff {
    fn is_too_large(&self) -> bool {
        self.pointer_bytes > Limits::current().total_bytes
    }

    fn push(&mut self, pointer: Pointer, (old, new): Sides<'_>, widens: bool) {
        self.pointer_bytes += pointer.as_str().len();
        let kind = match (old, new) {
            (None, _) => ChangeKind::Added,
            (_, None) => ChangeKind::Removed,
            _ => ChangeKind::Changed,
        };
        let field = pointer.segments().next().unwrap_or_default();
        let secret =
            matches!(&*field, "environmentVariables" | "mcpServersConfig" | "claudeJsonConfig");
        let shown = |side: Option<&Tree>| side.filter(|_| !secret).cloned().map(Value::from);
        self.changes.push(Change {
            pointer,
            kind,
            widens,
            secret,
            old: shown(old),
            new: shown(new),
        });
    }

    /// Changes that cannot widen access, as deep as both sides are objects.
    fn value(&mut self, at: Pointer, sides: Sides<'_>) {
        match sides {
            (old, new) if old == new => {}
            (Some(Tree::Object(old)), Some(Tree::Object(new))) => {
                for (key, sides) in changed_entries(old, new) {
                    if self.is_too_large() {
                        return;
                    }
                    self.value(at.join(key), sides);
                }
            }
            _ => self.push(at, sides, false),
        }
    }

    fn list(&mut self, at: &Pointer, old: &[Tree], new: &[Tree], adding_widens: bool) {
        let is_references = at == "/skills" || at == "/subAgents";
        let identity = |item: &Tree| reference_key(item).filter(|_| is_references);
        let pairs = pair(old, new, vec![None; new.len()], identity);
        let kept = taken(&pairs, old.len());
        for (index, item) in old.iter().enumerate().filter(|(index, _)| !kept[*index]) {
            self.push(at.join(index), (Some(item), None), false);
        }
        // A second copy of what was already there gives nothing new.
        let name =
            |item: &Tree| identity(item).unwrap_or_else(|| crate::syntax::json::to_string(item));
        let known: std::collections::HashSet<_> = old.iter().map(name).collect();
        for (index, (item, pair)) in new.iter().zip(pairs).enumerate() {
            match pair {
                Some(was) => self.value(at.join(index), (Some(&old[was]), Some(item))),
                None => self.push(
                    at.join(index),
                    (None, Some(item)),
                    adding_widens && !known.contains(&name(item)),
                ),
            }
        }
    }

    fn methods(&mut self, at: Pointer, sides: Sides<'_>, widens: bool) {
        match (
            sides.0.and_then(|old| old.get("methods")),
            sides.1.and_then(|new| new.get("methods")),
        ) {
            (Some(Tree::Array(old)), Some(Tree::Array(new))) => {
                self.list(&at.join("methods"), old, new, true)
            }
            _ => self.push(at, sides, widens),
        }
    }

    fn mcp_servers(
        &mut self,
        at: Pointer,
        sides: Sides<'_>,
        (old, new): (&AgentDefinition, &AgentDefinition),
    ) {
        let (old, new) = match (Untyped::of(old), Untyped::of(new)) {
            (Ok(old), Ok(new)) => (old, new),
            // What cannot be read may be anything.
            (_, new) => return self.push(at, sides, !new.is_ok_and(|new| new.servers.is_empty())),
        };
        let before = self.changes.len();
        let inside = |view: &Untyped| view.wrapper.map_or_else(|| at.clone(), |key| at.join(key));
        for (name, (was, is)) in changed_entries(&old.servers, &new.servers) {
            let is_redirected = |was: &Tree, is: &Tree| {
                !matches!(is, Tree::Object(_))
                    || ["type", "command", "args", "url"]
                        .iter()
                        .any(|key| was.get(key) != is.get(key))
                    || (is.get("command").is_none() && is.get("url").is_none())
            };
            let widens = is.is_some_and(|is| was.is_none_or(|was| is_redirected(was, is)));
            self.push(inside(if is.is_some() { &new } else { &old }).join(name), (was, is), widens);
        }
        for (key, sides) in changed_entries(&old.beside, &new.beside) {
            // Beside a wrapper there may be more servers, for a program that reads them bare.
            self.push(
                at.join(&key),
                sides,
                key != "inputs" && matches!(sides.1, Some(Tree::Object(_))),
            );
        }
        if self.changes.len() == before {
            self.push(at, sides, false);
        }
    }
}

/// Every key whose value differs, with that value on each side. A key is masked here, once, and
/// not again for each change below it.
fn changed_entries<'a>(
    old: &'a IndexMap<String, Tree>,
    new: &'a IndexMap<String, Tree>,
) -> impl Iterator<Item = (Cow<'a, str>, Sides<'a>)> {
    let keys = old.keys().chain(new.keys().filter(|key| !old.contains_key(*key)));
    keys.map(|key| (key, (old.get(key), new.get(key))))
        .filter(|(_, (old, new))| old != new)
        .map(|(key, sides)| (typed_value::masked(key), sides))
}

/// `+`, `-` or `~`, the pointer, and the values cut short.
impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let show = |value: &Option<Value>| match value {
            Some(value) => words::escape(&words::clip(&value.to_string(), 120)).into_owned(),
            None => "<hidden>".to_owned(),
        };
        let pointer = words::escape(self.pointer.as_str());
        match self.kind {
            ChangeKind::Added => write!(f, "+ {pointer}: {}", show(&self.new)),
            ChangeKind::Removed => write!(f, "- {pointer}: {}", show(&self.old)),
            ChangeKind::Changed => {
                write!(f, "~ {pointer}: {} -> {}", show(&self.old), show(&self.new))
            }
        }?;
        f.write_str(if self.widens { " (widens access)" } else { "" })
    }
}

impl fmt::Display for Diff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<_> = self.changes.iter().map(Change::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}
