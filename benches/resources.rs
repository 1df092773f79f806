//! Allocations, peak memory, and how both they and time grow: `cargo bench --bench resources`.

use std::hint::black_box;
use std::time::{Duration, Instant};

use agent_definition::{AgentDefinition, Limits};
use allocation_counter::AllocationInfo;
use serde_json::{Value, json};

const LARGE: &str = include_str!("data/large.json");

fn read(text: &str) {
    drop(black_box(AgentDefinition::from_json(black_box(text))));
}

fn measure(text: &str) -> AllocationInfo {
    allocation_counter::measure(|| read(text))
}

/// The large document with its prompt, skills, sub-agents and variables `times` over.
fn scaled(times: usize, is_valid: bool) -> String {
    let mut document: Value = serde_json::from_str(LARGE).unwrap();
    let repeat = |list: &mut Value| {
        *list = (0..times).flat_map(|_| list.as_array().unwrap().clone()).collect()
    };
    repeat(&mut document["skills"]);
    repeat(&mut document["subAgents"]);
    document["systemPrompt"] = document["systemPrompt"].as_str().unwrap().repeat(times).into();
    let variables = document["environmentVariables"].as_object().unwrap().clone();
    let copies = (0..times).flat_map(|n| {
        variables.iter().map(move |(name, value)| (format!("{name}{n}"), value.clone()))
    });
    document["environmentVariables"] = copies.collect();
    if is_valid {
        // It is at its limit already, so it cannot grow and stay valid.
        document["runtimeMethods"] = json!({"mode": "none"});
    } else {
        repeat(&mut document["runtimeMethods"]["methods"]);
        document["skills"]
            .as_array_mut()
            .unwrap()
            .iter_mut()
            .for_each(|skill| skill["semanticVersion"] = "v1".into());
    }
    assert_eq!(AgentDefinition::from_value(&document).is_ok(), is_valid);
    document.to_string()
}

fn time(text: &str, repeats: u32) -> Duration {
    let start = Instant::now();
    (0..repeats).for_each(|_| read(text));
    start.elapsed() / repeats
}

fn main() {
    for (name, text) in [
        ("minimal", include_str!("data/minimal.json")),
        ("typical", include_str!("data/typical.json")),
        ("large", LARGE),
    ] {
        println!("{name}: {} allocations", measure(text).count_total);
    }

    for (name, is_valid) in [("valid", true), ("faulty", false)] {
        let (once, tenfold) = (scaled(1, is_valid), scaled(10, is_valid));
        let mut ratios: Vec<_> =
            (0..101).map(|_| time(&tenfold, 2).div_duration_f64(time(&once, 20))).collect();
        ratios.sort_by(f64::total_cmp);
        let memory = measure(&tenfold).bytes_max as f64 / measure(&once).bytes_max as f64;
        println!("ten times large, {name}: time x{:.1}, memory x{memory:.1}", ratios[50]);
    }

    for (field, item, values) in [
        ("containerPorts", "0", 1),
        ("containerPorts", "[0]", 2),
        ("containerPorts", r#"{"a":0}"#, 2),
        ("enabledTools", r#""a""#, 1),
        ("enabledTools", "0", 1),
        ("container_ports", r#"{"a":0}"#, 2),
    ] {
        let items = format!("{item},").repeat((Limits::default().values - 10) / values);
        let text = format!(r#"{{"configName":"a","{field}":[{items}{item}]}}"#);
        let ours = measure(&text).bytes_max >> 20;
        let value = allocation_counter::measure(|| drop(serde_json::from_str::<Value>(&text)))
            .bytes_max
            >> 20;
        println!("the most of {item} in {field}: peak {ours} MiB; as a Value, {value} MiB");
    }
}
