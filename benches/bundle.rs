//! Checking and resolving a bundle that is one chain of parents, at two sizes.

use agent_definition::AgentDefinition;
use agent_definition::bundle::Bundle;
use criterion::{BenchmarkId, Criterion, Throughput};

/// Each size takes turns among bundles of this many agents in all. One small bundle, used again
/// and again, would stay in the processor's cache where a large one cannot.
const AGENTS: usize = 100_000;

fn chain(len: usize) -> Bundle {
    let key = |n: usize| format!("agent-{n:05}");
    let agent = |n: usize| {
        let agent = AgentDefinition::builder("a").skill("search", "1.2.0").sub_agent(key(n / 2));
        let agent = if n == 0 { agent } else { agent.parent_agent_key(key(n - 1)) };
        (key(n).parse().unwrap(), agent.build().unwrap())
    };
    (0..len).map(agent).collect()
}

fn main() {
    let mut criterion = Criterion::default().sample_size(30).configure_from_args();
    let mut group = criterion.benchmark_group("bundle");
    for len in [2_000, 20_000] {
        let bundles: Vec<_> = (0..AGENTS / len).map(|_| chain(len)).collect();
        let mut turns = bundles.iter().cycle();
        let mut bundle = || turns.next().unwrap();
        group.throughput(Throughput::Elements(len as u64));
        group.bench_function(BenchmarkId::new("check", len), |bencher| {
            bencher.iter(|| bundle().check())
        });
        group.bench_function(BenchmarkId::new("resolve_all", len), |bencher| {
            bencher.iter(|| bundle().resolve_all().unwrap().map(std::hint::black_box).count())
        });
    }
    group.finish();
    criterion.final_summary();
}
