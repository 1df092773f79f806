//! Fixing one file with many problems, at two sizes.

use agent_definition::format::{Format, Options};
use criterion::{BenchmarkId, Criterion};

fn joined(len: usize, item: impl Fn(usize) -> String) -> String {
    (0..len).map(item).collect::<Vec<_>>().join(",\n")
}

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let mut group = criterion.benchmark_group("fix");
    for len in [1_000, 10_000] {
        let skills =
            joined(len, |n| format!(r#"{{"skillKey": "s{n}", "semanticVersion": "v1.0.0"}}"#));
        let agents = joined(len, |n| {
            format!("// Agent {n}.\n{{id: 'a{n}', memorySearch: {{enabled: true}}}}")
        });
        for (format, text) in [
            (Format::Definition, format!(r#"{{"configName": "a", "skills": [{skills}]}}"#)),
            (Format::OpenClaw, format!("{{agents: {{list: [\n{agents}]}}}}")),
        ] {
            group.bench_function(BenchmarkId::new(format.as_str(), len), |bencher| {
                bencher
                    .iter(|| assert!(format.fix_text(&text, &Options::new()).report().is_valid()));
            });
        }
    }
    group.finish();
    criterion.final_summary();
}
