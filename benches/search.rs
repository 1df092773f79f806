//! Checking a whole tree, against walking it and reading its agents' files.
//!
//! The floor is the standard library on one core, with no .gitignore to honour. Of the other
//! files, one in ten is JSON, which the search must read and the floor need not.

use std::fs;
use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use agent_definition::format::{Format, Options};
use agent_definition::search::Search;

const ROUNDS: usize = 15;
const TYPICAL: &str = include_str!("data/typical.json");
const OTHER_JSON: &str = r#"{"name": "shop", "version": "1.0.0", "scripts": {"test": "jest"}}"#;

type Layout = fn(&Path, usize);

fn write(path: &Path, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

/// The typical definition, whose parent and sub-agents are the first agent of its bundle.
fn definition(folder: &Path, index: usize) {
    let mut agent: serde_json::Value = TYPICAL.parse().unwrap();
    agent["parentAgentKey"] = "a0".into();
    agent["subAgents"] = serde_json::json!([{"agentKey": "a0"}]);
    if index == 0 {
        let links = ["parentAgentKey", "inheritSystemPrompt", "subAgents"];
        agent.as_object_mut().unwrap().retain(|key, _| !links.contains(&&**key));
    }
    write(&folder.join(format!("a{index}.json")), &format!("{agent:#}"));
}

fn start(format: Format, folder: &Path, index: usize) {
    format.init(folder, &format!("a{index}"), &Options::new()).unwrap();
}

fn mixed(agents: &Path, index: usize) {
    let team = agents.join(format!("team{}", index / 100));
    match index % 100 {
        member @ 0..60 => definition(&team.join("bundle"), member),
        60..70 => start(Format::Zhin, &team.join("bot"), index),
        70..80 => start(Format::Skill, &team, index),
        80..90 => start(Format::Harness, &team.join(format!("h{index}")), index),
        _ => start(Format::OpenClaw, &team.join(format!("o{index}")), index),
    }
}

fn tree(agents: usize, layout: Layout) -> tempfile::TempDir {
    let top = tempfile::tempdir().unwrap();
    write(&top.path().join(".git/HEAD"), "");
    write(&top.path().join(".gitignore"), "target/\n*.log\n");
    for index in 0..agents {
        layout(&top.path().join("ours"), index);
    }
    for index in 0..agents * 10 {
        let (end, text) = if index % 10 == 0 { ("json", OTHER_JSON) } else { ("ts", "export {};") };
        write(&top.path().join(format!("src/{}/{}/{index}.{end}", index / 1000, index / 20)), text);
    }
    top
}

fn walk_and_read(folder: &Path, is_ours: bool) {
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        if entry.file_type().unwrap().is_dir() {
            walk_and_read(&entry.path(), is_ours || entry.file_name() == "ours");
        } else if is_ours {
            black_box(fs::read(entry.path()).unwrap());
        }
    }
}

fn check(top: &Path, agents: usize) {
    let outcome = Search::new().path(top).check();
    assert!(outcome.report().is_empty(), "{}", outcome.report());
    assert_eq!(outcome.counts().map(|(_, count)| count).sum::<usize>(), agents);
}

fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

fn median(rounds: &[[f64; 3]], figure: impl Fn([f64; 3]) -> f64) -> f64 {
    let mut figures: Vec<_> = rounds.iter().copied().map(figure).collect();
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

fn main() {
    let layouts: [(&str, Layout); 4] = [
        ("bundles", |top, index| definition(&top.join(format!("b{}", index / 100)), index % 100)),
        ("one-bundle", definition),
        ("mixed", mixed),
        ("one-workspace", |top, index| start(Format::Zhin, top, index)),
    ];
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    for (name, layout) in layouts {
        if wanted.as_ref().is_some_and(|wanted| wanted != name) {
            continue;
        }
        let (small, large) = (tree(1_000, layout), tree(10_000, layout));
        let round = |_| {
            [
                seconds(|| walk_and_read(large.path(), false)),
                seconds(|| check(large.path(), 10_000)),
                seconds(|| (0..10).for_each(|_| check(small.path(), 1_000))) / 10.0,
            ]
        };
        let rounds: Vec<_> = (0..ROUNDS).map(round).collect();
        println!(
            "{name}: floor {:.0} ms, check {:.0} ms, check / floor {:.2}, large / small {:.1}",
            median(&rounds, |[floor, ..]| floor * 1e3),
            median(&rounds, |[_, large, _]| large * 1e3),
            median(&rounds, |[floor, large, _]| large / floor),
            median(&rounds, |[_, large, small]| large / small),
        );
    }
}
