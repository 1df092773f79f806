//! Checks and reviews an uploaded Claude Code project, and accepts a gain that was meant.

use agent_definition::MemoryFiles;
use agent_definition::access::Verdict;
use agent_definition::claude::Settings;
use agent_definition::format::{Format, Options, Query, Subject};
use agent_definition::search::{Acceptance, Search};
use serde_json::{Value, json};

fn project(settings: &Settings) -> Result<MemoryFiles, agent_definition::Error> {
    let mut files = MemoryFiles::new();
    files.insert(".claude/settings.json", settings.to_json())?;
    Ok(files)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut settings = Settings::new();
    let old = project(settings.deny("Read(./.env)"))?;
    let new = project(settings.allow("Bash(npm test)"))?;
    let search = |files| Search::in_memory(files).path(".");
    assert!(search(&new).check().report().is_empty());

    let review = search(&old).review(&search(&new))?;
    assert_eq!(Vec::from_iter(review.failing().map(|it| it.verdict())), [Verdict::Wider]);
    let stored = Acceptance::of(&review, "It runs the tests.")?.ok_or("nothing fails")?.to_json();
    assert!(review.accepting(&Acceptance::from_json(&stored)?).passes());

    let loaded = Subject::from_memory(&new, ".")?.load(Format::Claude, &Options::new());
    let query = Query::new().tool("Bash").input(json!({"command": "npm test"}));
    let mut printed = Vec::new();
    loaded.resolve(&query)?.write_json(&mut printed)?;
    assert_eq!(serde_json::from_slice::<Value>(&printed)?["decision"], "allow");
    Ok(())
}
