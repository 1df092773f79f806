//! Asking OpenClaw's own code.
//!
//! With seed 1, no answer differs on:
//!
//! | Input | 2026.7.1 | 2026.9.6 |
//! |---|---|---|
//! | Public configs | 11, of which 5 are valid | 11, of which 4 |
//! | Near misses of whole configs | 2,995, of which 1,116 | 2,995, of which 979 |
//! | Sample values for each key | 14,453 | 12,143 |
//! | Random tool policies, each for 2 agents and 26 tools | 1,000 | 1,000 |
//!
//! OpenClaw's validator throws on some configs, and so gives no verdict. The comparison leaves out
//! every generated config with one of these, whether or not it throws: `bindings` of `false`, `0`
//! or `""` beside an `agents` object; a `clientMetadataUrl` that does not start with `http`; or, in
//! a config that mentions `ssh`, a `workspaceRoot` that does not start with `/`.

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
