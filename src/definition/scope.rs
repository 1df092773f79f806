use std::borrow::Cow;
use std::collections::HashSet;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::MapAccess;
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{Input, MethodList, RuntimeMethod};
use crate::declare::{deserialize, keyword};
use crate::problem::{Anchor, Code, Context, Error, Problem, Report};
use crate::read::object::{self, KeySeed, Layout, Slot, Unknown};
use crate::read::{Found, Outcome, Shape};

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

const LAYOUT: Layout =
    Layout { keys: &["mode", "methods"], unknown: Unknown::Refuse, advice: |_| None };

impl Shape for RuntimeMethodScope {
    const EXPECTED: &'static str = "an object";

    fn object<'de, A: MapAccess<'de>>(mut entries: A, cx: &mut Context) -> Outcome<Self, A::Error> {
        let mut mode = Slot::<Mode>::Unseen;
        let mut methods = Slot::<MethodList>::Unseen;
        // `methods` may come before `mode`, so its faults wait until the mode is known.
        let mut faults = Report::default();
        let identify = |key: &str| match key {
            "mode" => Ok(true),
            "methods" => Ok(false),
            _ => Err(key.to_owned()),
        };
        while let Some(is_mode) = entries.next_key_seed(KeySeed(identify))? {
            match is_mode {
                Ok(true) => mode.fill("mode", &mut entries, cx)?,
                Ok(false) if matches!(methods, Slot::Unseen) => {
                    let filled;
                    (filled, faults) = cx.aside(|cx| methods.fill("methods", &mut entries, cx));
                    filled?;
                }
                Ok(false) => methods.fill("methods", &mut entries, cx)?,
                Err(key) => object::unknown(key, &LAYOUT, &mut entries, &mut None, cx)?,
            }
        }
        Ok(match (mode.finish("mode", cx), methods) {
            (Some(Mode::All), Slot::Unseen) => Some(Self::All),
            (Some(Mode::None), Slot::Unseen) => Some(Self::None),
            (Some(mode @ (Mode::All | Mode::None)), _) => {
                cx.error(|| needless_methods(mode));
                None
            }
            (Some(Mode::Selected), methods) => {
                cx.absorb(faults);
                methods.finish("methods", cx).map(Self::Selected)
            }
            (None, _) => {
                cx.absorb(faults);
                None
            }
        })
    }

    fn remedy(found: Found<'_>) -> Option<String> {
        Some(match found {
            Found::String(mode @ ("all" | "none")) => format!(r#"write `{{"mode": "{mode}"}}`"#),
            _ => r#"write `{"mode": "all"}`, `{"mode": "none"}` or `{"mode": "selected", "methods": [...]}`"#
                .to_owned(),
        })
    }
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
        methods.iter().try_for_each(|methods| map.serialize_entry("methods", methods))?;
        map.end()
    }
}

deserialize!(RuntimeMethodScope);

impl JsonSchema for RuntimeMethodScope {
    fn schema_name() -> Cow<'static, str> {
        "AgentDefinitionRuntimeMethodScope".into()
    }

    fn schema_id() -> Cow<'static, str> {
        concat!(module_path!(), "::RuntimeMethodScope").into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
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
    }
}
