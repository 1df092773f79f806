//! Reading, checking and resolving rosters of 100 to 1,000 agents. Throughput is in agents, so it
//! stays level where the work is linear.

use std::hint::black_box;

use agent_definition::openclaw::{Config, Environment, Scope, Session};
use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use serde_json::{Map, json};

fn roster(agents: u64) -> String {
    let entry = |n: u64| {
        let agent = json!({
            "default": n == 0,
            "model": { "primary": "p/own", "fallbacks": ["p/other"] },
            "identity": { "name": format!("Agent {n}") },
            "heartbeat": { "every": "1h30m" },
            "subagents": { "allowAgents": [format!("agent-{}", (n + 1) % agents)] },
            "sandbox": { "mode": "all" },
            "tools": { "deny": ["group:web"] },
        });
        (format!("agent-{n}"), agent)
    };
    let entries: Map<_, _> = (0..agents).map(entry).collect();
    let defaults = json!({ "workspace": "~/team", "skills": ["search"] });
    let agents = json!({ "defaults": defaults, "entries": entries });
    json!({ "tools": { "profile": "coding" }, "agents": agents }).to_string()
}

fn scaling(criterion: &mut Criterion) {
    let environment = Environment::new("/home/ada", "/srv");
    let mut group = criterion.benchmark_group("openclaw");
    for agents in [100, 300, 1_000] {
        let text = roster(agents);
        let config = Config::from_json(&text).unwrap();
        config.validate().unwrap();
        let id = |name| BenchmarkId::new(name, agents);
        group.throughput(Throughput::Elements(agents));
        group.bench_function(id("read"), |b| b.iter(|| Config::from_json(black_box(&text))));
        group.bench_function(id("check"), |b| b.iter(|| Config::check_json(black_box(&text))));
        // A scope works out each setting when asked, and serializing asks for them all.
        group.bench_function(id("resolve"), |b| {
            b.iter(|| serde_json::to_vec(&black_box(&config).resolve(&environment)));
        });
        let roster = config.resolve(&environment);
        group.bench_function(id("tool_access"), |b| {
            let may_exec = |agent: &&Scope| {
                agent.tool_access(black_box("exec"), &Session::main()).is_allowed()
            };
            b.iter(|| roster.agents().iter().filter(may_exec).count());
        });
    }
    group.finish();
}

criterion_group!(benches, scaling);
criterion_main!(benches);
