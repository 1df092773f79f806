//! Public files convert, and upstream's own validators take what comes out.

use std::path::PathBuf;
use std::process::Command;

use agent_definition::agentcore::Harness;
use agent_definition::convert::Converter;
use agent_definition::openclaw::{Config, Environment, Release};
use agent_definition::zhin::Package;
use serde_json::Value;

use crate::common::shared;
use crate::{Format, complete, lenient, typical, varied};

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
    assert!(sources.iter().all(|source| source.to_definition(&complete()).is_ok()));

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
        let mut command = Command::new(shared("oracles/oracle"));
        command.args(oracle);
        for (index, source) in sources.iter().enumerate() {
            let path = folder.path().join(format!("{index}.json"));
            std::fs::write(&path, target.convert(source, &lenient()).unwrap().value.to_string())
                .unwrap();
            command.arg(path);
        }
        let output = command.output().unwrap();
        let verdicts: Vec<Value> =
            serde_json::Deserializer::from_slice(&output.stdout).into_iter().flatten().collect();
        assert_eq!(verdicts.len(), sources.len(), "{}", String::from_utf8_lossy(&output.stderr));
        for verdict in verdicts {
            assert_eq!(verdict["valid"], true, "{verdict}");
        }
    }
}
