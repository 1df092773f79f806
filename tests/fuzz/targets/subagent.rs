//! A Claude Code subagent: its fences, its second reading, its fixes and its writer.
#![no_main]

use agent_definition::access::Part;
use agent_definition::claude::Subagent;
use agent_definition::format::{Format, Options};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let report = Subagent::check_markdown(text);
    let mut places = report.problems().iter().filter_map(|it| it.location());
    assert!(places.all(|at| text.get(at.span()).is_some()));
    let _ = Format::Claude.fix_text(text, &Options::new().unsafe_fixes(true));
    let agent = Subagent::from_markdown(text);
    assert_eq!(agent.is_ok(), report.is_valid());
    let Ok(mut agent) = agent else { return };
    assert_eq!(agent.to_markdown(), text);

    let fixed = Format::Claude.fix_text(text, &Options::new());
    if let Ok(fixed) = Subagent::from_markdown(fixed.text()) {
        let (old, new) = (agent.access().unwrap(), fixed.access().unwrap());
        for tool in ["Read", "Write", "Bash", "Agent"] {
            assert!(new.allows(Part::Tools, tool) <= old.allows(Part::Tools, tool));
        }
    }

    let fresh = Subagent::from_value(agent.to_value()).unwrap();
    assert_eq!(Subagent::from_markdown(&fresh.to_markdown()).unwrap(), agent);
    agent.frontmatter.description = text.parse().unwrap();
    agent.frontmatter.tools = None;
    assert_eq!(Subagent::from_markdown(&agent.to_markdown()).unwrap(), agent);
});
