//! Reading and checking an agentcore.json, against parsing it to a `serde_json::Value`.
//!
//! Where `AGENT_DEFINITION_SHARED` is set, the valid real projects in it are measured too.

use std::hint::black_box;
use std::path::Path;
use std::{env, fs};

use agent_definition::agentcore::Project;
use criterion::{Criterion, criterion_group, criterion_main};
use serde_json::Value;

fn read(criterion: &mut Criterion) {
    compare(
        criterion,
        "shop",
        include_str!("../tests/data/agentcore/shop/agentcore/agentcore.json"),
    );
    compare(criterion, "full", include_str!("../tests/data/agentcore/full/project.json"));
    let Some(shared) = env::var_os("AGENT_DEFINITION_SHARED") else { return };
    let entries = fs::read_dir(Path::new(&shared).join("agentcore/real")).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    for path in paths {
        let text = fs::read_to_string(&path).unwrap();
        if Project::from_json(&text).is_ok() {
            compare(criterion, &path.file_stem().unwrap().to_string_lossy(), &text);
        }
    }
}

fn compare(criterion: &mut Criterion, name: &str, text: &str) {
    let mut group = criterion.benchmark_group(format!("agentcore/{name}"));
    group.bench_function("value", |b| {
        b.iter(|| serde_json::from_str::<Value>(black_box(text)).unwrap());
    });
    group.bench_function("from_json", |b| b.iter(|| Project::from_json(black_box(text)).unwrap()));
    // This also looks for warnings, and words and places those that it finds.
    group.bench_function("check_json", |b| b.iter(|| Project::check_json(black_box(text))));
    group.finish();
}

criterion_group!(benches, read);
criterion_main!(benches);
