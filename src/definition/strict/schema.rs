//! The strict schema, derived from the full one. It keeps to what both OpenAI and Anthropic take.

use schemars::Schema;
use serde_json::{Map, Value, json};

use super::{FREE_LISTS, JSON_TEXTS, VARIABLES};

/// Looser than the contract's, as a long pattern may be refused.
const VERSION: &str =
    r"^(0|[1-9][0-9]*)\.(0|[1-9][0-9]*)\.(0|[1-9][0-9]*)(-[0-9A-Za-z.-]+)?(\+[0-9A-Za-z.-]+)?$";

/// The keywords that must go, and how the description says them instead.
const IN_WORDS: [(&str, &str); 6] = [
    ("minimum", "At least {}."),
    ("exclusiveMinimum", "Above {}."),
    ("maximum", "At most {}."),
    ("maxLength", "At most {} characters."),
    ("maxItems", "At most {} items, each once."),
    ("default", "Usually {}."),
];

pub(crate) fn schema() -> Schema {
    let mut full = crate::definition::schema().to_value();
    let named = full["$defs"].take();
    let fields = &mut full["properties"];
    for key in JSON_TEXTS {
        fields[key] = with_note(
            json!({ "type": "string" }),
            &fields[key],
            "Write a JSON object as text, or an empty string for none.",
        );
    }
    for key in FREE_LISTS {
        let list = json!({ "type": "array", "items": { "type": "string" } });
        fields[key] =
            with_note(list, &fields[key], "Write each as JSON text, or as a plain string.");
    }
    let variable = json!({ "type": "object", "properties": { "name": { "type": "string" }, "value": { "type": "string" } } });
    fields[VARIABLES] = with_note(
        json!({ "type": "array", "items": variable }),
        &fields[VARIABLES],
        "Each name once.",
    );
    fields["enabledTools"] = with_note(
        fields["enabledTools"].clone(),
        &fields["enabledTools"],
        "Null sets no limit of its own, and an empty list allows no tool.",
    );
    // Null would grant every method, so the model has to choose.
    fields["runtimeMethods"] = fields["runtimeMethods"]["anyOf"][0].take();

    let mut strict = strict(&full, &named);
    strict["title"] = "AgentDefinition".into();
    strict.try_into().unwrap_or_default()
}

/// `schema`, with the first sentence that describes `original`, and then `note`.
fn with_note(mut schema: Value, original: &Value, note: &str) -> Value {
    let first = original["description"].as_str().and_then(|it| it.split([',', '.']).next());
    schema["description"] = format!("{}. {note}", first.unwrap_or_default()).into();
    schema
}

fn strict(schema: &Value, named: &Value) -> Value {
    let mut strict = if let Some(reference) = schema["$ref"].as_str() {
        strict(&named[reference.trim_start_matches("#/$defs/")], named)
    } else if let Some(forms) = schema["anyOf"].as_array().or(schema["oneOf"].as_array()) {
        json!({ "anyOf": Value::from_iter(forms.iter().map(|form| strict(form, named))) })
    } else if let Some(kinds) = schema["type"].as_array() {
        json!({ "anyOf": Value::from_iter(kinds.iter().map(|kind| of_type(kind, schema, named))) })
    } else if let Some(word) = schema.get("const") {
        json!({ "type": "string", "enum": [word] })
    } else {
        of_type(&schema["type"], schema, named)
    };
    let mut sentences = Vec::from_iter(schema["description"].as_str().map(str::to_owned));
    for (keyword, words) in IN_WORDS {
        let bound = schema.get(keyword).filter(|it| it.is_number() || it.is_boolean());
        sentences.extend(bound.map(|bound| words.replace("{}", &bound.to_string())));
    }
    if schema.get("minLength").is_some() {
        sentences.push("Not blank.".to_owned());
    }
    if !sentences.is_empty() {
        strict["description"] = sentences.join(" ").into();
    }
    strict
}

fn of_type(kind: &Value, schema: &Value, named: &Value) -> Value {
    let mut typed = json!({ "type": kind });
    match (kind.as_str(), schema["pattern"].as_str()) {
        // Of the contract's patterns, only that of a version has a non-capturing group.
        (Some("string"), Some(pattern)) if pattern.contains("(?:") => {
            typed["pattern"] = VERSION.into()
        }
        // Some decoders match every pattern against the whole string, so one that is not anchored
        // is left out.
        (Some("string"), Some(pattern)) if pattern.starts_with('^') => {
            typed["pattern"] = pattern.into()
        }
        (Some("array"), _) => {
            typed["items"] = strict(&schema["items"], named);
            if schema["minItems"] == 1 {
                typed["minItems"] = 1.into();
            }
        }
        (Some("object"), _) => {
            let fields = schema["properties"].as_object().into_iter().flatten();
            let fields: Map<_, _> =
                fields.map(|(key, it)| (key.clone(), strict(it, named))).collect();
            typed["required"] = fields.keys().map(String::as_str).collect();
            typed["properties"] = fields.into();
            typed["additionalProperties"] = false.into();
        }
        _ => {}
    }
    typed
}
