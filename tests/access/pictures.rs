//! A team as a Markdown table and as a Mermaid chart.

use std::io::Write;
use std::process::{Command, Stdio};

use agent_definition::access::Team;
use serde_json::{Value, json};

use crate::{agent, bundle};

const ODD_NAMES: [&str; 10] = [
    "end",
    "a\"b",
    "a|b",
    "a\\|b",
    "a]-->x[",
    "`a`",
    "<b>a</b> *c*",
    "#35; &amp;",
    "客服\nclick a",
    "%%{init: {}}%% $$x$$",
];

fn alone(name: &str) -> Team {
    agent(json!({"configName": name, "enabledTools": [name]})).access().unwrap().into()
}

fn small() -> Team {
    bundle(&json!({
        "base": {"enabledTools": ["Read", "Bash(a | b)"], "runtimeMethods": {"mode": "none"}, "globalMount": "/m"},
        "desk": {"parentAgentKey": "base", "subAgents": [{"agentKey": "end"}], "runtimeMethods": {"mode": "none"}},
        "end": {"claudeJsonConfig": r#"{"permissions": {"deny": ["Bash"]}}"#, "mcpServersConfig": {"crm": {"command": "x"}}},
    }))
}

/// Twenty families of ten, each of whose agents starts `calls` others.
fn large(calls: usize) -> Team {
    let mut agents = json!({});
    for n in 0..200 {
        let called =
            (1..=calls).map(|step| json!({"agentKey": format!("agent-{}", (n * 7 + step) % 200)}));
        let tools = Vec::from_iter((0..50).map(|tool| format!("tool_{tool}")));
        let own = if n % 10 == 0 {
            json!({"enabledTools": tools})
        } else {
            json!({"parentAgentKey": format!("agent-{}", n - n % 10)})
        };
        agents[format!("agent-{n}")] =
            crate::patched(&own, &json!({"subAgents": Vec::from_iter(called)}));
    }
    bundle(&agents)
}

#[test]
fn the_table_has_a_row_for_each_agent_and_only_the_columns_that_say_something() {
    assert_eq!(
        small().to_markdown(),
        r"| Agent | Parent | Tools | Runtime methods | MCP servers | Sub-agents | Other settings |
| --- | --- | --- | --- | --- | --- | --- |
| `base` |  | `Bash(a \| b)`, `Read` |  |  |  | `globalMount` |
| `desk` | `base` | `Bash(a \| b)`, `Read` |  |  | `end` | `globalMount` |
| `end` |  | **any**; not `Bash` | **any** | `crm` |  | `claudeJsonConfig.permissions` |
"
    );
    let table = large(1).to_markdown();
    assert_eq!(table.lines().count(), 202);
    assert!(table.lines().all(|line| line.len() < 200) && table.contains("and 44 more"), "{table}");
}

#[cfg(feature = "claude")]
#[test]
fn what_frees_an_agent_is_not_shown_like_what_confines_it() {
    let folder = tempfile::tempdir().unwrap();
    let subagent =
        |name: &str, more: &str| format!("---\nname: {name}\ndescription: d\n{more}\n---\n");
    crate::common::write_files(
        folder.path(),
        &[
            (".claude/settings.json", r#"{"permissions": {"deny": ["Grep"]}}"#),
            (
                ".claude/agents/a.md",
                &subagent("a", "tools: Read, Grep\npermissionMode: bypassPermissions"),
            ),
            (".claude/agents/b.md", &subagent("b", "tools: []\nisolation: worktree")),
        ],
    );
    let team = agent_definition::claude::Project::from_path(&folder).unwrap().access().unwrap();
    assert_eq!(
        team.to_markdown(),
        "| Agent | Tools | Sub-agents | Other settings |
| --- | --- | --- | --- |
| `(main)` | **any**; not `Grep` | **any** |  |
| `a` | `Read`; not `Grep` |  | `permissionMode: bypassPermissions` |
| `b` | none |  | `isolation: worktree` |
"
    );
    assert!(team.to_mermaid().contains("#40;main#41;<br>(may start any)"), "{}", team.to_mermaid());
}

#[test]
fn no_name_ends_a_cell_or_a_code_span() {
    for name in ODD_NAMES {
        let table = alone(name).to_markdown();
        let [head, _, row] = table.lines().collect::<Vec<_>>()[..] else { panic!("{table}") };
        assert!(!row.contains(r"\\|"), "{row}");
        assert_eq!(row.replace(r"\|", "").matches('|').count(), head.matches('|').count(), "{row}");
        assert_eq!(row.matches('`').count(), 4, "{row}");
    }
}

#[test]
fn the_chart_has_parents_and_sub_agents() {
    let expected = r#"flowchart LR
  u0a0["base"]
  u0a1["desk"]
  u0a2["end"]
  u0a1 -. inherits .-> u0a0
  u0a1 --> u0a2
"#;
    assert_eq!(small().to_mermaid(), expected);
    let chart = large(2).to_mermaid();
    assert_eq!([chart.matches("subgraph").count(), chart.matches("inherits").count()], [20, 20]);
    assert!(!chart.contains("too large") && large(9).to_mermaid().contains("too large"));
}

/// Runs `mermaid.mjs` with the packages that `.ci/integrations` has installed.
#[test]
#[ignore = "needs AGENT_DEFINITION_NODE_MODULES"]
fn mermaid_draws_each_chart_and_takes_each_name_for_text() {
    let mut charts = Vec::from_iter(ODD_NAMES.map(|name| alone(name).to_mermaid()));
    charts.extend([small(), large(0), large(2), large(9)].map(|team| team.to_mermaid()));
    let folder = std::env::var_os("AGENT_DEFINITION_NODE_MODULES").unwrap();
    let script = crate::common::read(crate::common::repository("tests/access/mermaid.mjs"));
    let mut node = Command::new("node");
    node.args(["--input-type=module", "--eval", &script]).current_dir(folder);
    let mut node = node.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    node.stdin.take().unwrap().write_all(json!(charts).to_string().as_bytes()).unwrap();
    let read: Vec<Value> =
        serde_json::from_slice(&node.wait_with_output().unwrap().stdout).unwrap();

    for (name, read) in ODD_NAMES.iter().zip(&read) {
        // Mermaid may break a line at a space.
        let expected = json!({"labels": [name.replace('\n', r"\n")], "edges": 0});
        assert_eq!(read.to_string().replace(' ', ""), expected.to_string().replace(' ', ""));
    }
    let edges =
        Vec::from_iter(read[ODD_NAMES.len()..].iter().map(|it| it["edges"].as_u64().unwrap()));
    assert_eq!(edges, [2, 20, 420, 500]);
    assert_eq!(read[ODD_NAMES.len()]["labels"], json!(["base", "desk", "end"]));
}
