//! Claude Code's permission rules: their warnings, their fixes, and deciding a call by them.
#![no_main]

use agent_definition::MemoryFiles;
use agent_definition::access::{Call, Verdict};
use agent_definition::claude::Project;
use agent_definition::format::{Format, Loaded, Options, Subject};
use serde_json::json;

fn load(settings: &str) -> Loaded {
    let mut files = MemoryFiles::new();
    files.insert(".claude/settings.json", settings).unwrap();
    Subject::from_memory(&files, ".").unwrap().load(Format::Claude, &Options::new())
}

// The first line is a call's input, and each further one a rule.
libfuzzer_sys::fuzz_target!(|text: &str| {
    let (input, rules) = text.split_once('\n').unwrap_or(("", text));
    let rules: Vec<_> = rules.lines().collect();
    let input = json!({"command": input, "file_path": input, "url": input, "skill": input});
    let snapshot = |settings: &str| load(settings).into_snapshot().unwrap();

    for list in ["allow", "ask", "deny"] {
        let settings = json!({"permissions": {list: rules}}).to_string();
        assert_eq!(snapshot(&settings).review(&snapshot(&settings)).verdict(), Verdict::Same);
        let fixed = Format::Claude.fix_text(&settings, &Options::new());
        assert!(load(fixed.text()).report().is_valid());
    }

    // A denial never allows what was not allowed without it.
    let (without, with) = (load("{}"), load(&json!({"permissions": {"deny": rules}}).to_string()));
    let allowed = load(&json!({"permissions": {"allow": rules}}).to_string());
    for tool in ["Bash", "Read", "Write", "WebFetch", "Skill"] {
        let runs = |it: &Loaded| {
            it.value::<Project>().unwrap().unwrap().decide(Call::tool(tool, &input)).is_allowed()
        };
        assert!(runs(&with) <= runs(&without));
        let _ = runs(&allowed);
    }
});
