//! Asking OpenClaw's own code.

use std::fmt::Display;
use std::path::Path;
use std::process::Command;

use agent_definition::openclaw::Release;
use serde_json::Value;

use crate::OLD;
use crate::common::shared;

/// An answer for each config. They are written to `folder`, which is the oracle's current one.
pub(crate) fn ask_oracle(
    configs: &[impl Display],
    release: Release,
    flags: &[&str],
    folder: &Path,
) -> Vec<Value> {
    let names: Vec<_> = (0..configs.len()).map(|index| format!("{index}")).collect();
    for (name, config) in names.iter().zip(configs) {
        std::fs::write(folder.join(name), config.to_string()).unwrap();
    }
    let mut oracle = Command::new(std::path::absolute(shared("oracles/oracle")).unwrap());
    oracle.arg(if release == OLD { "openclaw-2026.7" } else { "openclaw" });
    let output = oracle.args(flags).args(&names).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let lines = String::from_utf8(output.stdout).unwrap();
    let answers: Vec<Value> =
        lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(answers.len(), configs.len());
    answers
}

/// Set `AGENT_DEFINITION_SEED` to compare on other inputs.
pub(crate) fn seed() -> u64 {
    std::env::var("AGENT_DEFINITION_SEED").map_or(1, |seed| seed.parse().unwrap())
}
