//! Edits and fixes of a config or a skill: two texts with a NUL between them.
#![no_main]

use agent_definition::format::{Document, Format, Options};
use agent_definition::openclaw::Config;
use agent_definition::zhin::Skill;

fn edit<T: Document>(old_text: &str, new_text: &str, must_fit: bool) {
    let Ok(old) = old_text.parse::<T>() else { return };
    assert_eq!(old.to_text_like(old_text).unwrap(), old_text);
    let Ok(new) = new_text.parse::<T>() else { return };
    match new.to_text_like(old_text) {
        Ok(text) => assert_eq!(text.parse::<T>().unwrap(), new),
        Err(error) => assert!(!must_fit, "{error}"),
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (old, new) = text.split_once('\0').unwrap_or((text, "{}"));
    edit::<Config>(old, new, old.starts_with('{'));
    edit::<Skill>(old, new, false);

    let options = Options::new().unsafe_fixes(true);
    for format in [Format::Definition, Format::OpenClaw, Format::Skill] {
        let once = format.fix_text(old, &options);
        assert_eq!(format.fix_text(once.text(), &options).text(), once.text());
        for edit in once.edits() {
            edit.masked();
        }
        // Comments of the seeds' form, which a fix never takes out of JSON5. In a string it is none.
        let has_no_lookalike = |config: Config| !config.to_json().contains("kept");
        if format == Format::OpenClaw
            && old.starts_with('{')
            && Config::from_json(old).is_ok_and(has_no_lookalike)
        {
            assert!(!old.contains("/*kept*/") || once.text().contains("/*kept*/"));
        }
    }
});
