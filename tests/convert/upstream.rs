//! Public files convert, and upstream's own validators take what comes out.

use std::path::{Path, PathBuf};
use std::process::Command;

use agent_definition::agentcore::Harness;
use agent_definition::convert::{Converter, TeamConverter};
use agent_definition::openclaw::{Config, Environment, Release};
use agent_definition::zhin::{Package, Workspace};
use serde_json::Value;

use crate::common::{files, shared};
use crate::{Format, lenient, soundness, teams, typical, varied};

fn real(folder: &str, prefix: &str) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(shared(folder)).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.file_name().unwrap().to_str().unwrap().starts_with(prefix)).collect()
}

fn sources() -> Vec<Converter> {
    let harnesses = real("agentcore/real", "harness-")
        .into_iter()
        .filter_map(|path| Harness::from_path(path).ok());
    let mut sources: Vec<_> =
        harnesses.map(|harness| Converter::from_harness(&harness).unwrap()).collect();
    for id in ["executor", "evaluator"] {
        sources.push(
            Converter::from_zhin(&Package::from_path(shared("zhin/real/agents").join(id)).unwrap())
                .unwrap(),
        );
    }
    assert_eq!(sources.len(), 5);

    for config in
        real("openclaw/real", "config-").into_iter().filter_map(|path| Config::from_path(path).ok())
    {
        for &release in Release::ALL.iter().filter(|&&release| config.check_for(release).is_valid())
        {
            let roster = config.resolve_for(&Environment::new("/home", "/"), release);
            sources.extend(
                roster
                    .agents()
                    .iter()
                    .map(|scope| Converter::from_openclaw(&config, scope, []).unwrap()),
            );
        }
    }
    assert!(sources.len() > 15);

    let mut rng = fastrand::Rng::with_seed(10);
    let definitions = (0..200).map(|_| varied(&mut rng)).chain([typical()]);
    sources.extend(definitions.map(|fields| Format::Definition.source(fields).unwrap()));
    sources
}

#[test]
#[ignore = "needs AGENT_DEFINITION_SHARED"]
fn upstream_takes_every_output() {
    let sources = sources();
    assert!(sources.iter().all(|source| source.to_zhin(&lenient()).is_ok()));
    let oracles: [(Format, &[&str]); 3] = [
        (Format::Definition, &["definition"]),
        (Format::Harness, &["harness"]),
        (Format::OpenClaw, &["openclaw", "--full"]),
    ];
    for (target, oracle) in oracles {
        let folder = tempfile::tempdir().unwrap();
        let results =
            sources.iter().map(|source| target.convert(source, &lenient()).unwrap().value);
        accepted(oracle, &written(results, folder.path()));
    }
}

fn written(documents: impl Iterator<Item = Value>, folder: &Path) -> Vec<PathBuf> {
    let write = |(index, document): (usize, Value)| {
        let path = folder.join(format!("{index}.json"));
        std::fs::write(&path, document.to_string()).unwrap();
        path
    };
    documents.enumerate().map(write).collect()
}

/// The oracle's answer for each file, which it must find valid.
fn accepted(arguments: &[&str], paths: &[PathBuf]) -> Vec<Value> {
    let output =
        Command::new(shared("oracles/oracle")).args(arguments).args(paths).output().unwrap();
    let verdicts: Vec<Value> =
        serde_json::Deserializer::from_slice(&output.stdout).into_iter().flatten().collect();
    assert_eq!(verdicts.len(), paths.len(), "{}", String::from_utf8_lossy(&output.stderr));
    for verdict in &verdicts {
        assert_eq!(verdict["valid"], true, "{verdict}");
    }
    verdicts
}

#[test]
#[ignore = "needs AGENT_DEFINITION_SHARED"]
fn openclaw_gives_a_result_no_tool_that_its_source_lacked() {
    let (folder, trials) = (tempfile::tempdir().unwrap(), soundness::trials(Format::OpenClaw, 250));
    let paths = written(trials.iter().map(|trial| trial.result.clone()), folder.path());
    let flag = "--tools=read,write,edit,exec,web_fetch,web_search,crm";
    let mut denied = 0;
    for (trial, answer) in trials.iter().zip(accepted(&["openclaw", flag], &paths)) {
        let allowed = answer["allowed"]["key"].as_array().unwrap();
        for job in &trial.forbidden {
            let is_gained = allowed.iter().any(|tool| job.contains(&tool.as_str().unwrap()));
            assert!(!is_gained, "{job:?} from {} to {}", trial.source, trial.result);
            denied += 1;
        }
    }
    println!("{} results, {denied} denials", trials.len());
}

#[test]
#[ignore = "needs AGENT_DEFINITION_SHARED"]
fn upstream_takes_every_team() {
    let mut teams = vec![teams::desk()];
    // The largest roster, less the one key for which OpenClaw refuses it.
    let mut large = Config::from_path(shared("openclaw/real/config-03.json5")).unwrap().to_value();
    for agent in large["agents"]["list"].as_array_mut().unwrap() {
        agent
            .get_mut("subagents")
            .and_then(Value::as_object_mut)
            .map(|it| it.remove("maxConcurrent"));
    }
    let configs = real("openclaw/real", "config-").into_iter().map(Config::from_path);
    for config in configs.chain([Config::from_value(large)]).flatten() {
        let rosters =
            Release::ALL.iter().map(|&it| config.resolve_for(&Environment::new("/home", "/"), it));
        teams.extend(
            rosters.filter_map(|it| TeamConverter::from_openclaw(&config, &it).ok()).take(1),
        );
    }
    let (root, mut largest) = (tempfile::tempdir().unwrap(), (0, 0));
    for (index, team) in teams.iter().enumerate() {
        let at = |name: &str| root.path().join(format!("{name}/{index}"));
        let bundle = team.to_bundle(&lenient()).unwrap();
        largest = largest.max((bundle.value.len(), bundle.losses.len()));
        bundle.write_path(at("bundle")).unwrap();
        team.to_agentcore(&lenient()).unwrap().write_path(at("project")).unwrap();
        team.to_openclaw(&lenient()).unwrap().write_path(at("state")).unwrap();
        team.to_zhin(&lenient()).unwrap().write_path(at("zhin")).unwrap();
        assert!(Workspace::discover([at("zhin")]).unwrap().report().is_valid());
    }
    println!("{} teams; the largest has (agents, lines of losses) {largest:?}", teams.len());
    assert!(largest.0 >= 19 && largest.1 < 30);
    for (folder, ending, oracle) in [
        ("bundle", ".json", &["definition"][..]),
        ("project", "agentcore.json", &["agentcore"]),
        ("project", "harness.json", &["harness"]),
        ("state", "openclaw.json", &["openclaw", "--full"]),
    ] {
        let mut paths = files(&root.path().join(folder));
        paths.retain(|path| path.to_string_lossy().ends_with(ending));
        assert!(accepted(oracle, &paths).len() >= teams.len());
    }
}
