//! Bumps a skill in every agent of a folder with minimal edits, and prints the changed lines. Files are
//! changed only with `--write`.
//!
//! `cargo run --example bump -- examples/agents search 1.3.0`

use agent_definition::format::OpenBundle;
use agent_definition::semver::Version;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [folder, skill, version, flags @ ..] = &arguments[..] else {
        return Err("usage: bump FOLDER SKILL VERSION [--write]".into());
    };
    let version: Version = version.parse()?;

    let mut bundle = OpenBundle::from_path(folder)?;
    bundle.set_skill_version(skill, &version);
    for edit in bundle.edits()? {
        println!("{}", edit.path().display());
        let [before, after] = edit.masked();
        for (old, new) in before.lines().zip(after.lines()).filter(|(old, new)| old != new) {
            println!("  - {}\n  + {}", old.trim(), new.trim());
        }
    }
    if flags == ["--write"] {
        bundle.save()?;
    }
    Ok(())
}
