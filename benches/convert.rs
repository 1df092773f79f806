//! Converting a team at two sizes, from a bundle to each format and from a roster back.

use std::hint::black_box;

use agent_definition::AgentDefinition;
use agent_definition::bundle::Bundle;
use agent_definition::convert::{Options, TeamConverter};
use agent_definition::openclaw::Environment;
use criterion::{BenchmarkId, Criterion};

/// Agents like `data/typical.json`, each the sub-agent of another, under keys that must be adapted.
fn bundle(len: usize) -> Bundle {
    let mut typical = AgentDefinition::from_json(include_str!("data/typical.json")).unwrap();
    (typical.parent_agent_key, typical.sub_agents) = Default::default();
    let key = |n: usize| format!("Agent-{n:05}");
    let agent = |n: usize| {
        let called = (2 * n + 1..=2 * n + 2).filter(|&called| called < len);
        let builder = called.fold(typical.clone().into_builder(), |it, n| it.sub_agent(key(n)));
        (key(n).parse().unwrap(), builder.build().unwrap())
    };
    (0..len).map(agent).collect()
}

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let mut group = criterion.benchmark_group("convert");
    let options = Options::new().key("p").provider("bedrock").package_version("1.0.0");
    let (options, machine) = (options.allow_wider(true), Environment::new("/nowhere", "/"));
    for len in [200, 2_000] {
        let bundle = bundle(len);
        let team = || TeamConverter::from_bundle(&bundle).unwrap();
        let config = team().to_openclaw(&options).unwrap().value;
        let mut bench = |name: &str, work: &dyn Fn()| {
            group.bench_function(BenchmarkId::new(name, len), |bencher| bencher.iter(work));
        };
        bench("to-project", &|| drop(black_box(team().to_agentcore(&options).unwrap())));
        bench("to-zhin", &|| drop(black_box(team().to_zhin(&options).unwrap())));
        bench("to-openclaw", &|| drop(black_box(team().to_openclaw(&options).unwrap())));
        bench("from-openclaw", &|| {
            let roster = TeamConverter::from_openclaw(&config, &config.resolve(&machine));
            black_box(roster.unwrap().to_bundle(&options).unwrap());
        });
    }
    group.finish();
    criterion.final_summary();
}
