//! A review against a git revision, against a check and `git status` together.
//!
//! The repository has 30,000 files, of which one in ten is other programs' JSON and one in ten
//! Markdown. One agent has gained a tool since the commit.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use agent_definition::AgentDefinition;
use agent_definition::search::Search;

const FILES: usize = 30_000;
const ROUNDS: usize = 11;

fn write(path: &Path, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

fn git(top: &Path, arguments: &str) {
    let mut git = Command::new("git");
    git.current_dir(top).args([
        "-c",
        "user.name=bench",
        "-c",
        "user.email=bench@example.com",
        "-c",
        "gc.auto=0",
    ]);
    assert!(git.args(arguments.split(' ')).output().unwrap().status.success());
}

fn repository(agents: usize) -> tempfile::TempDir {
    let top = tempfile::tempdir().unwrap();
    let mut agent = AgentDefinition::from_json(include_str!("data/typical.json")).unwrap();
    (agent.parent_agent_key, agent.sub_agents) = Default::default();
    let path = |index: usize| top.path().join(format!("agents/{}/a{index}.json", index / 100));
    for index in 0..agents {
        write(&path(index), &agent.to_json_pretty());
    }
    for index in agents..FILES {
        let (end, text) = match index % 10 {
            0 => ("json", r#"{"name": "shop", "version": "1.0.0"}"#),
            1 => ("md", "# Shop"),
            _ => ("ts", "export {};"),
        };
        write(&top.path().join(format!("src/{}/{}/{index}.{end}", index / 1000, index / 20)), text);
    }
    for arguments in ["init -q", "add -A", "commit -qm one"] {
        git(top.path(), arguments);
    }
    agent.enabled_tools.value_mut().unwrap().push("Deploy".to_owned());
    write(&path(0), &agent.to_json_pretty());
    top
}

fn median_ms(work: impl Fn()) -> f64 {
    let time = |_| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64() * 1e3
    };
    let mut times: Vec<_> = (0..ROUNDS).map(time).collect();
    times.sort_by(f64::total_cmp);
    times[ROUNDS / 2]
}

fn main() {
    for agents in [30, 300, 3_000] {
        let top = repository(agents);
        let search = Search::new().path(top.path());
        let status = median_ms(|| git(top.path(), "status"));
        let check = median_ms(|| assert!(search.check().report().is_valid()));
        let review =
            median_ms(|| assert_eq!(search.review_since("HEAD").unwrap().findings().len(), 1));
        let ratio = review / (check + status);
        println!(
            "{agents} agents: check {check:.0} ms, git status {status:.0} ms, review {review:.0} ms: {ratio:.1} times"
        );
    }
}
