//! Bumps a skill in every agent of a folder with minimal edits, and prints the diffs. Files are
//! changed only with `--write`.
//!
//! `cargo run --example bump -- examples/agents search 1.3.0`

use agent_definition::bundle::Folder;
use agent_definition::semver::Version;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [folder, skill, version, flags @ ..] = &arguments[..] else {
        return Err("usage: bump FOLDER SKILL VERSION [--write]".into());
    };
    let version: Version = version.parse()?;

    let folder = Folder::from_path(folder)?;
    folder.check().problems().iter().for_each(|problem| eprintln!("{problem}"));
    for file in folder.files() {
        let old = file.key().and_then(|key| folder.bundle().get(key));
        let (Some(old), Some(source)) = (old, file.source()) else { continue };
        let mut new = old.clone();
        let Some(skill) = new.skill_mut(skill) else { continue };
        skill.semantic_version = version.clone();

        let text = new.to_json_like(source.text())?;
        println!("{}\n{}", file.path().display(), old.diff(&new)?);
        for (before, after) in source.text().lines().zip(text.lines()).filter(|(a, b)| a != b) {
            println!("  - {}\n  + {}", before.trim(), after.trim());
        }
        if flags == ["--write"] {
            let mut edited = source.clone();
            edited.set_text(text);
            edited.write_path(file.path())?;
        }
    }
    Ok(())
}
