//! Each format's schema in each dialect, against independent validators.
#![cfg(feature = "toolkit")]

#[path = "../common/mod.rs"]
mod common;
#[path = "../common/generate.rs"]
mod generate;

#[cfg(all(feature = "agentcore", feature = "zhin", feature = "openclaw"))]
mod dialects;
#[cfg(feature = "openclaw")]
mod editors;
mod strict;

use std::io::Write;
use std::process::Command;

use serde_json::Value;

/// Runs `validate.py` with the Python that `.ci/integrations` has set up.
fn ask_python(job: &str, input: &Value) -> Value {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(input.to_string().as_bytes()).unwrap();
    let python = std::env::var_os("AGENT_DEFINITION_PYTHON").expect("set AGENT_DEFINITION_PYTHON");
    let script = common::repository("tests/schemas/validate.py");
    let output = Command::new(python).arg(script).arg(job).arg(file.path()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}
