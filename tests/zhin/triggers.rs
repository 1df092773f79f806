use agent_definition::zhin::Triggers;
use serde_json::{Value, json};

use crate::support::Root;

fn triggers(rules: Value) -> Triggers {
    Root::new().agent("a", json!({"trigger_rules": rules})).discover().triggers().unwrap()
}

#[test]
fn keywords_match_whole_words_in_any_case() {
    for (keyword, message, matches) in [
        (" Fix ", "please FIX it", true),
        ("fix", "a prefix, fixed", false),
        ("fix", "a prefix to fix.", true),
        ("fix", "请fix一下", true),
        ("PR", "看看ＰＲ", true),
        ("审查", "请审查2个改动", true),
        ("审查", "审核检查", false),
        ("pull request", "a Pull\nRequest", true),
        ("c++", "c++17", true),
        ("straße", "STRASSE", true),
        ("код", "кодекс", false),
        ("a.c", "abc", false),
    ] {
        let found = triggers(json!({"keywords": [keyword]})).for_message(message);
        assert_eq!(found.len(), usize::from(matches), "{keyword} in {message}");
    }
}

#[test]
fn agents_and_skills_come_with_what_matched() {
    let root = Root::new()
        .agent("a", json!({"trigger_rules": {"keywords": ["天气预报", "snow", "天气"]}}))
        .agent("b", json!({}))
        .skill("skills/s", "keywords: [天气]")
        .skill("agents/b/skills/own", "keywords: [预报]");
    assert_eq!(
        json!(root.discover().triggers().unwrap().for_message("天气，天气预报")),
        json!([
            {"agent": "a", "skill": null, "by": ["天气预报", "天气"]},
            {"agent": "b", "skill": "own", "by": ["预报"]},
        ])
    );
}

#[test]
fn the_longest_keywords_activate_one_private_skill_of_each_agent() {
    let root = Root::new()
        .agent("a", json!({}))
        .agent("b", json!({}))
        .skill("agents/a/skills/short", "keywords: [fix, fix, bug, ガス]")
        .skill("agents/a/skills/long", "keywords: [Prefix, oil]")
        .skill("agents/a/skills/unoffered", "keywords: [suffix]\ntools: [agent__b__x]")
        .skill("agents/b/skills/other", "keywords: [oil]")
        .skill("skills/public", "keywords: [a prefix]");
    let triggers = root.discover().triggers().unwrap();
    for (message, expected) in [
        ("a suffix", &["short"][..]),
        ("a PREﬁX", &["long"]),
        ("ｶﾞｽ", &["short"]),
        ("fix the oil", &["other"]),
        ("fix the oil bug", &["short", "other"]),
        ("nothing", &[]),
    ] {
        let found = triggers.for_message(message);
        let skills: Vec<_> = found.iter().filter_map(|it| it.skill.as_deref()).collect();
        assert_eq!(skills, expected, "{message}");
    }
}

#[test]
fn file_patterns_are_globs() {
    for (pattern, path, matches) in [
        ("*.rs", "src/deep/a.rs", true),
        ("*.rs", "a.RS", false),
        ("src/*.rs", "src/deep/a.rs", false),
        ("src/*.rs", "x/src/a.rs", false),
        ("src/**/*.{ts,tsx}", "./src/a.tsx", true),
        ("./src/**", "src\\deep\\a.rs", true),
        ("/Cargo.toml", "Cargo.toml", true),
        ("/Cargo.toml", "x/Cargo.toml", false),
        ("文档/", "a/文档/我的 笔记.md", true),
        ("[a", "[a", false),
        ("[a-c]{甲,乙}.md", "b乙.md", true),
    ] {
        let found = triggers(json!({"file_patterns": ["[", pattern]})).for_file(path);
        let by: Vec<_> = found.into_iter().flat_map(|found| found.by).collect();
        assert_eq!(by, Vec::from_iter(matches.then_some(pattern)), "{pattern} on {path}");
    }
}
