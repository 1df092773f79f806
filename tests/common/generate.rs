//! Seeded definitions, valid and nearly valid.
#![allow(dead_code, unreachable_pub)]

use fastrand::Rng;
use serde_json::{Map, Value, json};

const TEXTS: &[&str] = &["a", "客服", " x ", "\u{85}", "a\"b\\c\n", "😀", "a/b~c", "Read", "0"];
const KEYS: &[&str] = &["a", "A1", "9", "orders.lookup", "refund:policy", "x_y-z"];
const VERSIONS: &[&str] = &["0.0.0", "1.2.3", "10.0.1-rc.1", "1.0.0-0a.-+001.x", "2.0.0+b"];

fn pick<T: Clone>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())].clone()
}

fn text(rng: &mut Rng) -> Value {
    pick(rng, TEXTS).into()
}

fn number(rng: &mut Rng) -> Value {
    match rng.u8(..4) {
        0 => rng.u64(..).into(),
        1 => rng.i64(-9..9).into(),
        _ => (rng.f64() * 10f64.powi(rng.i32(-20..20))).into(),
    }
}

fn scalar(rng: &mut Rng) -> Value {
    match rng.u8(..5) {
        0 => Value::Null,
        1 => rng.bool().into(),
        2 => number(rng),
        _ => text(rng),
    }
}

fn list(rng: &mut Rng, item: impl Fn(&mut Rng) -> Value) -> Value {
    (0..rng.usize(..4)).map(|_| item(rng)).collect()
}

fn map(rng: &mut Rng, value: impl Fn(&mut Rng) -> Value) -> Value {
    (0..rng.usize(..4)).map(|_| (pick(rng, TEXTS), value(rng))).collect()
}

fn free(rng: &mut Rng) -> Value {
    match rng.u8(..6) {
        0 => list(rng, free),
        1 => map(rng, free),
        _ => scalar(rng),
    }
}

fn scope(rng: &mut Rng) -> Value {
    let mut methods: Vec<_> = (0..rng.usize(1..20))
        .map(|n| json!({"service": text(rng), "method": format!("m{n}")}))
        .collect();
    rng.shuffle(&mut methods);
    pick(
        rng,
        &[
            json!({"mode": "all"}),
            json!({"mode": "none"}),
            json!({"mode": "selected", "methods": methods}),
        ],
    )
}

/// An object with the required entries, and some of the others; those marked `true` may be null.
fn record(rng: &mut Rng, required: Value, optional: Vec<(&str, bool, Value)>) -> Value {
    let mut entries: Vec<_> = required.as_object().unwrap().clone().into_iter().collect();
    for (key, nullable, value) in optional {
        match rng.u8(..5) {
            0 | 1 => {}
            2 if nullable => entries.push((key.into(), Value::Null)),
            _ => entries.push((key.into(), value)),
        }
    }
    rng.shuffle(&mut entries);
    entries.into_iter().collect::<Map<_, _>>().into()
}

pub fn valid(rng: &mut Rng) -> Value {
    let skill = |rng: &mut Rng| json!({"skillKey": pick(rng, KEYS), "semanticVersion": pick(rng, VERSIONS)});
    let sub_agent = |rng: &mut Rng| {
        let required = json!({"agentKey": pick(rng, KEYS)});
        let optional = ["description", "callName", "name"].map(|key| (key, true, text(rng)));
        record(rng, required, optional.into())
    };
    let version = vec![("semanticVersion", true, pick(rng, VERSIONS).into())];
    let runtime = record(rng, json!({"runtimeKey": "node-20.lts"}), version);
    let optional = vec![
        ("description", true, text(rng)),
        ("modelName", true, text(rng)),
        ("timeoutSeconds", true, pick(rng, &[1, 600, 86_400]).into()),
        ("claudeJsonConfig", true, text(rng)),
        ("systemPrompt", true, text(rng)),
        ("inheritSystemPrompt", false, rng.bool().into()),
        ("mcpServersConfig", true, if rng.bool() { text(rng) } else { map(rng, free) }),
        ("skills", false, list(rng, skill)),
        ("enabledTools", true, list(rng, text)),
        ("toolPromptOverrides", true, map(rng, free)),
        ("subAgents", false, list(rng, sub_agent)),
        ("containerPorts", false, list(rng, free)),
        ("localStorageDirs", false, list(rng, free)),
        ("containerUserHomePath", true, text(rng)),
        ("environmentVariables", false, map(rng, scalar)),
        ("globalMount", true, text(rng)),
        ("pricingCoefficient", false, if rng.bool() { json!(2) } else { json!(rng.f64() + 0.01) }),
        ("runtimeMethods", true, scope(rng)),
        ("defaultRuntime", true, runtime),
        ("parentAgentKey", true, pick(rng, KEYS).into()),
    ];
    let required = json!({"configName": text(rng)});
    record(rng, required, optional)
}

/// The pointer of every value in `value`, itself included.
pub fn pointers(value: &Value) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Object(map) => {
            map.iter().map(|(k, v)| (k.replace('~', "~0").replace('/', "~1"), v)).collect()
        }
        Value::Array(items) => items.iter().enumerate().map(|(i, v)| (i.to_string(), v)).collect(),
        _ => Vec::new(),
    };
    let below = children.into_iter().flat_map(|(key, child)| {
        pointers(child).into_iter().map(move |rest| format!("/{key}{rest}"))
    });
    std::iter::once(String::new()).chain(below).collect()
}

/// A valid document with one edit, which may or may not break it.
pub fn nearly_valid(rng: &mut Rng) -> Value {
    let mut document = valid(rng);
    let pointer = pick(rng, &pointers(&document));
    let target = document.pointer_mut(&pointer).unwrap();
    let odd = json!([
        null,
        true,
        0,
        -1,
        1.5,
        30.0,
        86_401,
        "",
        " ",
        "\u{feff}",
        "-a",
        "A",
        "1.2",
        "01.2.3",
        "1.0.0-01",
        "all",
        "none",
        "selected",
        [],
        {},
        ["x"],
        "a".repeat(128),
        "a".repeat(129),
    ]);
    match (rng.u8(..3), &mut *target) {
        (0, Value::Object(map)) => drop(map.insert(pick(rng, &["x", "methods"]).into(), json!([]))),
        (1, Value::Object(map)) if !map.is_empty() => {
            let key = map.keys().nth(rng.usize(..map.len())).unwrap().clone();
            map.remove(&key);
        }
        (0, Value::Array(items)) if !items.is_empty() => items.push(pick(rng, items)),
        (0, Value::String(text)) => text.push(pick(rng, &['\n', ' ', '.', '+', '-', '中', '٣'])),
        _ => *target = pick(rng, odd.as_array().unwrap()),
    }
    document
}
