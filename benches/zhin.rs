//! Discovery of Zhin workspaces of 100 and 1,000 agents. Linear growth shows as equal throughput.

use std::fs;
use std::path::Path;
use std::time::Duration;

use agent_definition::zhin::Workspace;
use criterion::{BenchmarkId, Criterion, SamplingMode, Throughput};

/// Copies of the example agent, which has a workflow, a private skill and two private tools.
fn workspace_of(agents: usize) -> tempfile::TempDir {
    let model = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/zhin/workspace");
    let root = tempfile::tempdir().unwrap();
    for index in 0..agents {
        copy(&model.join("agents/reviewer"), &root.path().join(format!("agents/agent-{index}")));
    }
    root
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() {
            copy(&from, &to);
        } else {
            fs::copy(from, to).unwrap();
        }
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("zhin/discover");
    group.sampling_mode(SamplingMode::Flat).sample_size(10).warm_up_time(Duration::from_secs(1));
    for agents in [100, 1000] {
        let root = workspace_of(agents);
        let discover = || Workspace::discover([root.path()]).unwrap();
        assert_eq!(discover().agents().len(), agents);
        group.throughput(Throughput::Elements(agents as u64));
        group.bench_function(BenchmarkId::from_parameter(agents), |bench| bench.iter(discover));
    }
    group.finish();
    criterion.final_summary();
}
