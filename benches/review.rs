//! Reviewing two bundles against checking both, at two sizes: in memory, and from their folders.

use std::hint::black_box;
use std::path::Path;

use agent_definition::AgentDefinition;
use agent_definition::bundle::{Bundle, Folder};
use criterion::{BenchmarkId, Criterion};

/// Agents like `data/typical.json`. Each ten have a parent whose tools they inherit, and each is the
/// sub-agent of another. One parent in `spacing` has one more tool.
fn bundle(len: usize, spacing: Option<usize>) -> Bundle {
    let typical = AgentDefinition::from_json(include_str!("data/typical.json")).unwrap();
    let key = |n: usize| format!("agent-{n:05}");
    let agent = |n: usize| {
        let mut agent = typical.clone();
        agent.parent_agent_key = Default::default();
        agent.sub_agents = None;
        let mut builder = if n.is_multiple_of(10) {
            if spacing.is_some_and(|spacing| (n / 10).is_multiple_of(spacing)) {
                agent.enabled_tools.value_mut().unwrap().push("Deploy".to_owned());
            }
            agent.into_builder()
        } else {
            agent.enabled_tools = Default::default();
            agent.into_builder().parent_agent_key(key(n - n % 10))
        };
        for called in (2 * n + 1..=2 * n + 2).filter(|&called| called < len) {
            builder = builder.sub_agent(key(called));
        }
        (key(n).parse().unwrap(), builder.build().unwrap())
    };
    (0..len).map(agent).collect()
}

fn write(bundle: &Bundle, folder: &Path) {
    for (key, agent) in bundle {
        std::fs::write(folder.join(format!("{key}.json")), agent.to_json_pretty()).unwrap();
    }
}

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let mut group = criterion.benchmark_group("review");
    for len in [1_000, 10_000] {
        let (old, few, all) = (bundle(len, None), bundle(len, Some(100)), bundle(len, Some(1)));
        let mut bench = |name: &str, work: &dyn Fn()| {
            group.bench_function(BenchmarkId::new(name, len), |bencher| bencher.iter(work));
        };
        bench("memory/check", &|| drop(black_box([old.check(), all.check()])));
        for (name, new) in [("memory/review-few", &few), ("memory/review-all", &all)] {
            bench(name, &|| assert!(!old.review(new).unwrap().passes()));
        }

        let folders = [&old, &all].map(|bundle| {
            let folder = tempfile::tempdir().unwrap();
            write(bundle, folder.path());
            folder
        });
        let read = || folders.each_ref().map(|folder| Folder::from_path(folder).unwrap());
        bench("folder/check", &|| drop(black_box(read().map(|folder| folder.check()))));
        bench("folder/review-all", &|| {
            let [old, new] = read().map(|folder| folder.access().unwrap());
            assert!(!old.review(&new).passes());
        });
    }
    group.finish();
    criterion.final_summary();
}
