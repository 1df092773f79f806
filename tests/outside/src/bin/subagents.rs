//! A tool that mends a project's subagents, gates an edit, and publishes them as a bundle.

use agent_definition::access::Verdict;
use agent_definition::claude::{Subagent, Workspace};
use agent_definition::convert::{self, TeamConverter};
use agent_definition::format::{self, Document, Format, OpenBundle, OpenFile, Subject};

const SCOUT: &str = "---
name: scout
description: Finds things
# Read only.
allowed-tools: Read
mcpServers:
  - wiki: {command: wiki, env: {TOKEN: hunter2}}
---
Look around.
";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (project, options) = (tempfile::tempdir()?, format::Options::new());
    let path = Format::Claude.init(&project, "scout", &options)?.remove(0);
    std::fs::write(&path, SCOUT)?;
    let snapshot = || Subject::from_path(&project)?.snapshot(Format::Claude, &options);

    let as_found = snapshot()?;
    Subject::from_path(&path)?.fix(Format::Claude, &options)?.save()?;
    let mended = snapshot()?;
    assert_eq!(as_found.review(&mended).verdict(), Verdict::Narrower);

    let mut file = OpenFile::<Subagent>::from_path(&path)?;
    file.frontmatter.tools = Some("Read, Bash".into());
    file.save()?;
    assert_eq!(mended.review(&snapshot()?).findings()[0].reason(), "`scout` may now use `Bash`");
    assert!(std::fs::read_to_string(&path)?.contains("# Read only."));
    assert!(!file.redacted()?.to_string().contains("hunter2"));

    let team = TeamConverter::from_claude(&Workspace::discover([&project])?)?;
    let folder = project.path().join("bundle");
    team.to_bundle(&convert::Options::new())?.write_path(&folder)?;
    let mut bundle = OpenBundle::from_path(&folder)?;
    bundle.rename("scout", "guide".parse()?)?;
    bundle.save()?;
    assert!(
        folder.join("guide.json").is_file() && Format::Definition.check_path(&folder).is_valid()
    );
    Ok(())
}
