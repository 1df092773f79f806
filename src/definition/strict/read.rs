//! From a model's answer to a definition.

use indexmap::IndexMap;

use super::{FREE_LISTS, JSON_TEXTS, VARIABLES};
use crate::definition::AgentDefinition;
use crate::problem::{Code, Context, Error, Problem, Report, words};
use crate::read::record::Layout;
use crate::read::{Incoming, Read, json};
use crate::value::Tree;

impl AgentDefinition {
    /// Reads what a language model wrote under the [strict](crate::format::Dialect::Strict) schema.
    ///
    /// Null leaves a key out. The free-form fields are JSON text, and the environment is a list of
    /// `name` and `value`.
    ///
    /// What fits the schema reads, unless it breaks a constraint that is only said in a
    /// description:
    ///
    /// | Code | Constraint |
    /// |---|---|
    /// | `out-of-range` | The bounds of the timeout and the price |
    /// | `blank`, `wrong-length` | A text that must not be blank; the length of a key, and of the method list |
    /// | `duplicate-item` | A method or a variable twice |
    /// | `invalid-version`, `number-limit` | The finer rules of a version, such as no leading zero in a pre-release |
    /// | `not-json` | A text that must hold JSON |
    ///
    /// # Errors
    ///
    /// Every fault, with its place in `text`, so that the model can be asked to mend it.
    pub fn from_strict_json(text: &str) -> Result<Self, Error> {
        let (mut tree, mut cx) = (json::from_str(text)?, Context::default());
        if let Tree::Object(entries) = &mut tree {
            for (key, value) in entries.iter_mut() {
                cx.within(key, |cx| to_contract_form(key, value, cx));
            }
            entries.retain(|key, value| *value != Tree::Null || !may_be_left_out(key));
        }
        let agent = tree.read_as::<Self>(&mut cx);
        let agent =
            cx.into_result(agent).map_err(|error| error.map(|report| report.locate(text)))?;
        agent.validate().map_err(|error| error.map(Report::without_locations))?;
        Ok(agent)
    }
}

fn may_be_left_out(key: &str) -> bool {
    AgentDefinition::LAYOUT.keys.contains(&key) && key != "configName"
}

/// Gives a field its value in the contract. One with a fault becomes null.
fn to_contract_form(key: &str, value: &mut Tree, cx: &mut Context) {
    match (key, &mut *value) {
        (_, Tree::String(text)) if JSON_TEXTS.contains(&key) => {
            let object = if text.trim().is_empty() { None } else { object_in(text, cx) };
            match object {
                None => *value = Tree::Null,
                // The contract has this field as a string too, so its text is only checked.
                Some(_) if key == "claudeJsonConfig" => {}
                Some(object) => *value = object,
            }
        }
        (_, Tree::Array(items)) if FREE_LISTS.contains(&key) => {
            for (index, item) in items.iter_mut().enumerate() {
                if let Some(inner) =
                    item.as_str().and_then(|text| cx.within(index, |cx| item_in(key, text, cx)))
                {
                    *item = inner;
                }
            }
        }
        (VARIABLES, Tree::Array(items)) => *value = Tree::Object(variables(items, cx)),
        ("subAgents", Tree::Array(items)) => {
            for item in items {
                leave_out_nulls(item, &["description", "callName", "name"]);
            }
        }
        ("defaultRuntime", runtime) => leave_out_nulls(runtime, &["semanticVersion"]),
        ("runtimeMethods", Tree::Null) => cx.error(|| {
            Problem::new(Code::WRONG_TYPE, "null would grant every runtime method")
                .with_help("choose a `mode`")
        }),
        // Anthropic does not promise the case of a keyword.
        ("runtimeMethods", scope) => {
            if let Some(Tree::String(mode)) = scope.child_mut("mode") {
                mode.make_ascii_lowercase();
            }
        }
        _ => {}
    }
}

fn leave_out_nulls(object: &mut Tree, keys: &[&str]) {
    if let Tree::Object(entries) = object {
        entries.retain(|key, value| *value != Tree::Null || !keys.contains(&key.as_str()));
    }
}

fn object_in(text: &str, cx: &mut Context) -> Option<Tree> {
    let read = json::from_str(text).map(Tree::Object);
    cx.accept(read.map_err(|error| not_json("a JSON object", &error)))
}

/// `None` leaves it a plain string.
fn item_in(list: &str, text: &str, cx: &mut Context) -> Option<Tree> {
    let read = json::from_str(text);
    if text.trim_start().starts_with('{') {
        return cx.accept(read.map_err(|error| not_json("JSON", &error)));
    }
    let item = read.ok()?;
    // A folder may be called `2024`, so only among ports is a bare number or keyword read as JSON.
    let is_json = list == "containerPorts" || matches!(item, Tree::String(_) | Tree::Array(_));
    if is_json { Some(item) } else { None }
}

fn not_json(expected: &str, error: &Error) -> Problem {
    let cause = error.problems().first().map_or("", Problem::message);
    Problem::new(Code::NOT_JSON, format!("the string does not hold {expected}: {cause}"))
}

struct Variable(String, String);

impl Read for Variable {
    fn read(incoming: Incoming<'_>, cx: &mut Context) -> Option<Self> {
        const LAYOUT: Layout = Layout::closed(&["name", "value"], &["name", "value"]);
        let (mut name, mut value) = (None, None);
        LAYOUT.read(incoming, &mut [&mut name, &mut value], &mut None, cx);
        Some(Self(name?, value?))
    }
}

fn variables(items: &[Tree], cx: &mut Context) -> IndexMap<String, Tree> {
    let mut variables = IndexMap::new();
    for (index, item) in items.iter().enumerate() {
        let Some(Variable(name, value)) = cx.within(index, |cx| item.read_as(cx)) else { continue };
        if variables.contains_key(&name) {
            let message = format!("the variable {} is set twice", words::key(&name));
            cx.error(|| Problem::new(Code::DUPLICATE_ITEM, message).at(index).at("name"));
        }
        variables.insert(name, Tree::String(value));
    }
    variables
}
