//! Reading and reviewing a folder of subagents, at two sizes.

use agent_definition::claude::Workspace;
use criterion::{BenchmarkId, Criterion};

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let mut group = criterion.benchmark_group("claude");
    for len in [200, 2_000] {
        let folder = tempfile::tempdir().unwrap();
        for n in 0..len {
            let prompt = "Help.\n".repeat(500);
            let text = format!(
                "---\nname: a{n}\ndescription: Use when: {n}\ntools: Read, Agent\n---\n{prompt}"
            );
            std::fs::write(folder.path().join(format!("a{n}.md")), text).unwrap();
        }
        let discover = || Workspace::discover([&folder]).unwrap();
        group.bench_function(BenchmarkId::new("discover", len), |bencher| bencher.iter(discover));
        let (old, new) = (discover(), discover());
        group.bench_function(BenchmarkId::new("review", len), |bencher| {
            bencher.iter(|| assert!(old.access().unwrap().review(&new.access().unwrap()).passes()));
        });
    }
    group.finish();
    criterion.final_summary();
}
