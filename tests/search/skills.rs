//! A SKILL.md is judged by the program that loads it.

use agent_definition::MemoryFiles;
use agent_definition::format::Format;
use agent_definition::search::Search;

fn search(files: &[(&str, &str)]) -> Search {
    let mut memory = MemoryFiles::new();
    for (name, text) in files {
        memory.insert(name, text).unwrap();
    }
    Search::in_memory(&memory)
}

#[test]
fn only_its_own_host_refuses_a_skill() {
    // Zhin wants the folder's name, and OpenClaw a description.
    let skill = "---\nname: other\n---\nHelp.\n";
    for (mark, path, errors) in [
        ((".claude/settings.json", "{}"), ".claude/skills/s/SKILL.md", &[][..]),
        ((".claude-plugin/plugin.json", r#"{"name": "p"}"#), "skills/s/SKILL.md", &[]),
        (("openclaw.json", "{}"), "workspace/skills/s/SKILL.md", &["missing-key"]),
        (("zhin.config.yml", ""), "skills/s/SKILL.md", &["skill-name-mismatch"]),
        (("README.md", ""), "skills/s/SKILL.md", &[]),
    ] {
        let search = || search(&[mark, (path, skill)]);
        let outcome = search().path(".").check();
        assert_eq!(
            Vec::from_iter(outcome.report().errors().map(|it| it.code().to_string())),
            errors,
            "{mark:?}"
        );
        assert!(!search().path(path).format(Format::Skill).check().report().is_valid());
    }
}

#[test]
fn a_skill_of_no_known_host_counts_for_what_any_would_grant() {
    let side = |keys: &str| {
        let skill = format!("---\nname: s\ndescription: d\n{keys}\n---\n");
        search(&[("skills/s/SKILL.md", &skill)]).path(".").snapshot().unwrap()
    };
    assert!(side("").review(&side("license: MIT")).passes());
    for keys in ["allowed-tools: Bash", "command-tool: exec"] {
        assert!(!side("").review(&side(keys)).passes(), "{keys}");
    }
}
