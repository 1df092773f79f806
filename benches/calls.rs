//! Finding an agent and deciding a call, in a small team and a large one, against reading one definition.

use std::hint::black_box;

use agent_definition::AgentDefinition;
use agent_definition::access::{Call, Team};
use agent_definition::bundle::Bundle;
use criterion::{BenchmarkId, Criterion};
use serde_json::json;

const TYPICAL: &str = include_str!("data/typical.json");

/// Typical agents with a pattern for `Bash`. Those with odd numbers have permission rules too.
fn team(len: usize) -> Team {
    let mut plain = AgentDefinition::from_json(TYPICAL).unwrap();
    (plain.parent_agent_key, plain.sub_agents, plain.claude_json_config) = Default::default();
    let plain = plain.into_builder().enabled_tools(["Read", "Grep", "WebSearch", "Bash(git:*)"]);
    let rules =
        json!({"permissions": {"allow": ["Bash(git:*)", "WebSearch"], "deny": ["Read(.env)"]}});
    let ruled = plain.clone().claude_json_config(rules.to_string());
    let kinds = [plain, ruled].map(|builder| builder.build().unwrap());
    let bundle: Bundle =
        (0..len).map(|n| (format!("agent-{n}").parse().unwrap(), kinds[n % 2].clone())).collect();
    bundle.access().unwrap()
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("calls");
    group.bench_function("read", |bencher| {
        bencher.iter(|| AgentDefinition::from_json(black_box(TYPICAL)))
    });
    let calls = [
        ("tool", "WebSearch", json!({"query": "rust"})),
        ("path", "Read", json!({"file_path": "src/main.rs"})),
        ("shell", "Bash", json!({"command": "git add . && git commit -m 'Fix it'"})),
    ];
    for len in [100, 10_000] {
        let team = team(len);
        for (kind, key) in
            [("list", format!("agent-{}", len - 2)), ("rules", format!("agent-{}", len - 1))]
        {
            for (name, tool, input) in &calls {
                let decide =
                    || team.agent(black_box(&key)).unwrap().decide(Call::tool(tool, input));
                assert!(decide().is_allowed());
                group.bench_function(BenchmarkId::new(format!("{kind}/{name}"), len), |it| {
                    it.iter(decide)
                });
            }
        }
    }
    group.finish();
    criterion.final_summary();
}
