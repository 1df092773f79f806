//! Minimal edits, diffs and digests, on two definitions with a NUL between them.
#![no_main]

use agent_definition::AgentDefinition;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some((old_text, new_text)) = text.split_once('\0') else { return };
    let Ok(old) = AgentDefinition::from_json(old_text) else { return };
    assert_eq!(old.to_json_like(old_text).unwrap(), old_text);
    let Ok(new) = AgentDefinition::from_json(new_text) else { return };
    let edited = AgentDefinition::from_json(&new.to_json_like(old_text).unwrap()).unwrap();
    assert_eq!(edited, new);
    assert!(new.diff(&edited).unwrap().is_empty());
    assert_eq!(old.diff(&new).unwrap().is_empty(), new.diff(&old).unwrap().is_empty());
    assert_eq!(edited.digest().ok(), new.digest().ok());
});
