//! Reading and writing, beside what users would do instead.
//!
//! `cargo bench --bench definition` runs criterion. With `-- ratios`, it times the contenders in
//! turn, round after round, so that a drifting machine slows them all alike. With `-- verdicts`,
//! it counts the test cases that each gets wrong.

mod plain;
mod verdicts;

use std::hint::black_box;
use std::time::{Duration, Instant};

use agent_definition::AgentDefinition;
use criterion::Criterion;
use serde::de::IgnoredAny;
use serde_json::Value;

const DOCUMENTS: [(&str, &str); 3] = [
    ("minimal", include_str!("../data/minimal.json")),
    ("typical", include_str!("../data/typical.json")),
    ("large", include_str!("../data/large.json")),
];

type Contender = (&'static str, Box<dyn Fn()>);

fn contender<T>(name: &'static str, run: impl Fn() -> T + 'static) -> Contender {
    (name, Box::new(move || drop(black_box(run()))))
}

fn validator() -> jsonschema::Validator {
    let schema = include_str!("../../tests/data/definition/upstream-schema.json");
    jsonschema::validator_for(&serde_json::from_str(schema).unwrap()).unwrap()
}

fn contenders(text: &'static str) -> [Contender; 7] {
    let validator = validator();
    let ours = AgentDefinition::from_json(text).unwrap();
    let derived: plain::Definition = serde_json::from_str(text).unwrap();
    [
        contender("read", move || AgentDefinition::from_json(black_box(text)).unwrap()),
        contender("read derive", move || {
            serde_json::from_str::<plain::Definition>(black_box(text)).unwrap()
        }),
        contender("read jsonschema", move || {
            let value: Value = serde_json::from_str(black_box(text)).unwrap();
            assert!(validator.is_valid(&value));
            serde_json::from_value::<plain::Definition>(value).unwrap()
        }),
        contender("read IgnoredAny", move || {
            serde_json::from_str::<IgnoredAny>(black_box(text)).unwrap()
        }),
        contender("write", move || black_box(&ours).to_json()),
        contender("write derive", move || serde_json::to_string(black_box(&derived)).unwrap()),
        contender("read loose derive", move || {
            serde_json::from_str::<plain::Loose>(black_box(text)).unwrap()
        }),
    ]
}

fn print_ratios() {
    const ROUNDS: usize = 301;
    for (document, text) in DOCUMENTS {
        let contenders = contenders(text);
        let repeats = (400_000 / (text.len() + 100)).max(1) as u32;
        let time = |(_, run): &Contender| {
            // Untimed, to bring the contender's code and the allocator back to a steady state.
            run();
            let start = Instant::now();
            (0..repeats).for_each(|_| run());
            start.elapsed()
        };
        let rounds: Vec<[Duration; 7]> =
            (0..ROUNDS).map(|_| contenders.each_ref().map(time)).collect();
        let median = |of: &dyn Fn(&[Duration; 7]) -> f64| {
            let mut values: Vec<_> = rounds.iter().map(of).collect();
            values.sort_by(f64::total_cmp);
            values[ROUNDS / 2]
        };
        let micros =
            |index: usize| median(&|round| round[index].as_secs_f64() * 1e6 / f64::from(repeats));
        println!("{document}: read {:.2} µs, write {:.2} µs", micros(0), micros(4));
        for (a, b) in [(0, 1), (0, 6), (2, 0), (0, 3), (4, 5)] {
            let ratio = median(&|round| round[a].div_duration_f64(round[b]));
            println!("  {} / {}: {ratio:.2}", contenders[a].0, contenders[b].0);
        }
    }
}

fn main() {
    match std::env::args().nth(1).as_deref() {
        Some("ratios") => return print_ratios(),
        Some("verdicts") => return verdicts::print(&validator()),
        _ => {}
    }
    let mut criterion = Criterion::default().configure_from_args();
    for (document, text) in DOCUMENTS {
        let mut group = criterion.benchmark_group(document);
        for (name, run) in contenders(text) {
            group.bench_function(name, |bencher| bencher.iter(&run));
        }
    }
    criterion.final_summary();
}
