use std::collections::HashSet;

use schemars::json_schema;
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::input::Convert;
use super::{Input, MethodList, RuntimeMethod};
use crate::declare::{deserialize, keyword, named_schema};
use crate::problem::{Anchor, Code, Context, Error, Problem, Report};
use crate::read::record::{Layout, missing_key};
use crate::read::{Incoming, Read, Slot};
use crate::value::Field;

/// The runtime methods that an agent may be granted.
///
/// It is a candidate scope: upstream still bounds real access by a grant and the user's
/// permissions. `==` compares selections in order; [`is_subset`](Self::is_subset) does not.
///
/// ```
/// use agent_definition::RuntimeMethodScope;
///
/// let asked = RuntimeMethodScope::selected([("crm", "lookup"), ("crm", "delete")])?;
/// let grant = RuntimeMethodScope::selected([("crm", "lookup"), ("mail", "send")])?;
/// assert!(!asked.is_subset(&grant));
///
/// let bounded = asked.intersection(&grant);
/// assert!(bounded.allows("crm", "lookup"));
/// assert!(!bounded.allows("crm", "delete"));
/// # Ok::<(), agent_definition::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum RuntimeMethodScope {
    /// Every method: `{"mode": "all"}`.
    All,
    /// No method: `{"mode": "none"}`.
    None,
    /// The listed methods: `{"mode": "selected", "methods": [...]}`.
    Selected(MethodList),
}

impl RuntimeMethodScope {
    /// A selection of [`RuntimeMethod`]s, or of pairs of service and method.
    ///
    /// # Errors
    ///
    /// As [`MethodList::new`].
    pub fn selected(methods: impl IntoIterator<Item: Input<RuntimeMethod>>) -> Result<Self, Error> {
        MethodList::new(methods).map(Self::Selected)
    }

    /// Whether the scope covers this method. Names are compared exactly.
    pub fn allows(&self, service: &str, method: &str) -> bool {
        match self {
            Self::All => true,
            Self::None => false,
            Self::Selected(methods) => methods.allows(service, method),
        }
    }

    /// What both scopes allow, in this scope's order where it has one.
    #[must_use]
    pub fn intersection(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::None, _) | (_, Self::None) => Self::None,
            (Self::All, scope) | (scope, Self::All) => scope.clone(),
            (Self::Selected(ours), Self::Selected(theirs)) => {
                let theirs: HashSet<_> = theirs.iter().collect();
                ours.filtered(|method| theirs.contains(method)).map_or(Self::None, Self::Selected)
            }
        }
    }

    /// Whether `other` allows everything that this scope does.
    pub fn is_subset(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::None, _) | (_, Self::All) => true,
            (Self::All, _) | (_, Self::None) => false,
            (Self::Selected(ours), Self::Selected(theirs)) => {
                let theirs: HashSet<_> = theirs.iter().collect();
                ours.iter().all(|method| theirs.contains(method))
            }
        }
    }
}

keyword! {
    enum Mode {
        All = "all",
        None = "none",
        Selected = "selected",
    }
}

/// `methods` may come before `mode`, so its faults wait until the mode is known.
#[derive(Default)]
struct PendingMethods(Option<(Option<MethodList>, Report)>);

impl Slot for PendingMethods {
    fn fill(&mut self, value: Incoming<'_>, cx: &mut Context) -> bool {
        self.0 = Some(cx.aside(|cx| MethodList::read(value, cx)));
        true
    }
}

impl Read for RuntimeMethodScope {
    fn read(value: Incoming<'_>, cx: &mut Context) -> Option<Self> {
        const LAYOUT: Layout = Layout::closed(&["mode", "methods"], &["mode"]);
        let entries = value.object(&write_mode, cx)?;
        let (mut mode, mut methods) = (None, PendingMethods::default());
        LAYOUT.read(Incoming::Object(entries), &mut [&mut mode, &mut methods], &mut None, cx);
        match (mode, methods.0) {
            (Some(Mode::All), None) => return Some(Self::All),
            (Some(Mode::None), None) => return Some(Self::None),
            (Some(Mode::Selected), None) => missing_key("methods", cx),
            (Some(mode @ (Mode::All | Mode::None)), Some(_)) => cx.error(|| needless_methods(mode)),
            (Some(Mode::Selected), Some((methods, faults))) => {
                cx.within("methods", |cx| cx.absorb(faults));
                return methods.map(Self::Selected);
            }
            // A missing or faulty mode has been reported already.
            (None, Some((_, faults))) => cx.within("methods", |cx| cx.absorb(faults)),
            (None, None) => {}
        }
        None
    }
}

fn write_mode(found: &Incoming<'_>) -> Option<String> {
    Some(match found {
        Incoming::String(mode @ ("all" | "none")) => format!(r#"write `{{"mode": "{mode}"}}`"#),
        _ => r#"write `{"mode": "all"}`, `{"mode": "none"}` or `{"mode": "selected", "methods": [...]}`"#
            .to_owned(),
    })
}

fn needless_methods(mode: Mode) -> Problem {
    Problem::new(Code::UNKNOWN_KEY, format!("the mode `{mode}` takes no `methods`"))
        .with_help("remove `methods`, or use the mode `selected`")
        .at("methods")
        .anchored(Anchor::Key)
}

/// A map, as every record is: some formats would write a derived struct as an array.
impl Serialize for RuntimeMethodScope {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mode, methods) = match self {
            Self::All => (Mode::All, None),
            Self::None => (Mode::None, None),
            Self::Selected(methods) => (Mode::Selected, Some(methods)),
        };
        let mut map = serializer.serialize_map(Some(1 + methods.iter().len()))?;
        map.serialize_entry("mode", &mode)?;
        if let Some(methods) = methods {
            map.serialize_entry("methods", methods)?;
        }
        map.end()
    }
}

deserialize!(RuntimeMethodScope);

named_schema!(RuntimeMethodScope as "AgentDefinitionRuntimeMethodScope", |generator| {
    let bare = |mode: Mode, description: &str| {
        json_schema!({
            "description": description,
            "type": "object",
            "additionalProperties": false,
            "required": ["mode"],
            "properties": { "mode": { "const": mode } },
        })
    };
    json_schema!({
        "description": "The runtime methods that an agent may be granted.",
        "oneOf": [bare(Mode::All, "Every method."), bare(Mode::None, "No method."), {
            "description": "The listed methods.",
            "type": "object",
            "additionalProperties": false,
            "required": ["mode", "methods"],
            "properties": {
                "mode": { "const": Mode::Selected },
                "methods": generator.subschema_for::<MethodList>(),
            },
        }],
    })
});

impl Convert<RuntimeMethodScope> for &RuntimeMethodScope {
    fn convert(self) -> Result<RuntimeMethodScope, Error> {
        Ok(self.clone())
    }
}

impl Convert<Field<RuntimeMethodScope>> for &RuntimeMethodScope {
    fn convert(self) -> Result<Field<RuntimeMethodScope>, Error> {
        Ok(Field::Value(self.clone()))
    }
}
