//! Configs made from a JSON Schema: each key alone, with values on both sides of its bounds.

use serde_json::{Value, json};

/// Strings that one key or another takes, and their near misses.
const TEXTS: &[&str] = &[
    " ",
    " x ",
    "MAIN",
    "main",
    "a/b",
    "a/*",
    "/a",
    "~/a",
    "../a",
    "a;b",
    "30m",
    "0",
    "1.5",
    "5 mb",
    "10mb",
    "1h30m",
    "24:00",
    "#a1b2c3",
    "a.example",
    "*.example",
    "10.0.0.1",
    "960px",
    "value",
    "https://a.example",
    "https://a.example/b?c",
    "http://a.example",
    "http://localhost:1/",
    "ftp://a.example",
    "2026-02-29T00:00:00Z",
    "2026-02-28T00:00:00Z",
    "API_KEY",
    "host",
];

pub(crate) struct Samples<'a> {
    root: &'a Value,
    /// How many of [`TEXTS`] each string gets, and which.
    texts: usize,
    rng: fastrand::Rng,
}

impl<'a> Samples<'a> {
    pub(crate) fn of(root: &'a Value, texts: usize, seed: u64) -> Vec<Value> {
        Self { root, texts, rng: fastrand::Rng::with_seed(seed) }.values(root)
    }

    fn resolved(&self, schema: &'a Value) -> &'a Value {
        match schema["$ref"].as_str() {
            Some(reference) => self.root.pointer(&reference[1..]).unwrap(),
            None => schema,
        }
    }

    fn values(&mut self, schema: &'a Value) -> Vec<Value> {
        let schema = self.resolved(schema);
        let strays =
            [json!(null), json!(true), json!(""), json!(1.5), json!([]), json!({ "x": 1 })];
        let mut values = vec![self.plain(schema), self.rng.choice(strays).unwrap()];
        values.extend(schema["enum"].as_array().into_iter().flatten().cloned());
        for key in ["minimum", "exclusiveMinimum", "maximum"] {
            let bound = schema[key].as_f64().filter(|bound| *bound < 1e15);
            values
                .extend(bound.into_iter().flat_map(|it| [it - 1.0, it, it + 1.0]).map(Value::from));
        }
        if schema["type"] == "string" && schema.get("const").is_none() {
            values.extend(
                self.rng.choose_multiple(TEXTS, self.texts).into_iter().map(|it| json!(it)),
            );
        }
        for form in forms(schema) {
            values.extend(self.values(form));
        }
        if schema["items"].is_object() {
            values.extend(self.values(&schema["items"]).into_iter().map(|item| json!([item])));
        }
        let others = Some(("a", &schema["additionalProperties"])).filter(|it| it.1.is_object());
        let properties = schema["properties"].as_object().into_iter().flatten();
        for (key, property) in properties.map(|(key, it)| (key.as_str(), it)).chain(others) {
            let plain = self.plain(schema);
            for value in self.values(property) {
                values.push(plain.clone());
                values.last_mut().unwrap()[key] = value;
            }
        }
        values
    }

    /// The least value that is likely to be taken.
    fn plain(&self, schema: &'a Value) -> Value {
        let schema = self.resolved(schema);
        if let Some(form) = forms(schema).next() {
            return self.plain(form);
        }
        if let Some(word) = schema.get("const").or(schema["enum"].get(0)) {
            return word.clone();
        }
        match schema["type"].as_str() {
            Some("object") => {
                let required = schema["required"].as_array().into_iter().flatten();
                let mut keys: Vec<_> = required.filter_map(Value::as_str).collect();
                // Without these, a rule would refuse every model provider and browser profile.
                let needed = ["baseUrl", "models", "cdpPort"];
                if ["injectNumCtxForOpenAICompat", "cdpPort"]
                    .iter()
                    .any(|it| schema["properties"].get(it).is_some())
                {
                    keys.extend(
                        needed.into_iter().filter(|it| schema["properties"].get(it).is_some()),
                    );
                }
                keys.into_iter().map(|key| (key, self.plain(&schema["properties"][key]))).collect()
            }
            Some("array") => json!([]),
            Some("boolean") => json!(false),
            Some("integer" | "number") => json!(schema["minimum"].as_i64().unwrap_or(1).max(1)),
            _ if schema["pattern"].as_str().is_some_and(|it| it.starts_with("^[A-Z]")) => {
                json!("A")
            }
            _ => json!("main"),
        }
    }
}

fn forms(schema: &Value) -> impl Iterator<Item = &Value> {
    ["anyOf", "oneOf"].into_iter().filter_map(|key| schema[key].as_array()).flatten()
}
