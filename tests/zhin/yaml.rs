//! The YAML reader, through a skill's frontmatter.

use agent_definition::zhin::Skill;
use agent_definition::{Code, Error};
use serde_json::{Value, json};

fn read(yaml: &str) -> Result<Value, Error> {
    Ok(Skill::from_markdown(&format!("---\n{yaml}\n---\nB"))?.to_value()["frontmatter"].take())
}

fn code(yaml: &str) -> Code {
    read(yaml).unwrap_err().problems()[0].code()
}

#[test]
fn scalars_follow_the_core_schema() {
    for text in ["yes", "on", "no", "tRUE", "2026-01-02", "1_000", "0b1", "inf", "1.2.3", "0x", "."]
    {
        assert_eq!(read(&format!("x: {text}")).unwrap(), json!({"x": text}));
    }
    assert_eq!(
        read("x: [~, Null, TRUE, false, 010, +1, -2, 0x1F, 0o17, .5, 1e3, '1', !!str 2]\n3: a")
            .unwrap(),
        json!({"x": [null, null, true, false, 10, 1, -2, 31, 15, 0.5, 1e3, "1", "2"], "3": "a"})
    );
    assert_eq!(read("x: &a {y: 1}\nz: *a").unwrap(), json!({"x": {"y": 1}, "z": {"y": 1}}));
    assert_eq!(read("x: |\n  a\n  ---\n  b").unwrap(), json!({"x": "a\n---\nb\n"}));
}

#[test]
fn faults_are_explained_and_never_quote_a_value() {
    for (yaml, expected) in [
        ("x:\n  a: SECRET\n  a: SECRET", "4:3: /x/a: duplicate key `a`"),
        ("x: &a {y: SECRET}\n<<: *a", "3:1: the merge key `<<` is not part of YAML 1.2"),
        ("x: !!binary SECRET", "2:13: a YAML tag is not read"),
        ("x: *SECRET", "2:4: a value that starts with `*` is an alias, and names no anchor"),
        ("x: &a [SECRET, *a]", "2:16: this alias stands inside the value that it names"),
        ("x:\n\t- SECRET", "3:2: YAML allows no tab here"),
        ("x: 1\ny：SECRET\nz: 1", "3:1: expected `key: value`"),
        ("[SECRET]: 1", "2:1: a key must be plain text"),
        ("x: 'SECRET", "2:4: a quoted value is not closed"),
        ("x: .nan", "2:4: /x: NaN is not a JSON number"),
        ("x: 1\n...\ny: SECRET", "4:1: a second YAML document starts here"),
    ] {
        let message = read(yaml).unwrap_err().to_string();
        assert!(message.starts_with(expected) && !message.contains("SECRET"), "{message}");
    }
}

#[test]
fn nesting_is_limited() {
    let nested = |depth: usize| format!("{}{}", "[".repeat(depth), "]".repeat(depth));
    assert!(read(&format!("x: {}", nested(119))).is_ok());
    assert_eq!(code(&format!("x: {}", nested(120))), Code::TOO_DEEP);
    assert_eq!(code(&format!("x: {}", "[".repeat(100_000))), Code::TOO_DEEP);
    assert_eq!(code(&format!("x:\n{}a", "- ".repeat(100_000))), Code::TOO_DEEP);
    assert_eq!(code(&format!("x: &a {}\ny: [*a]", nested(119))), Code::TOO_DEEP);
}

#[test]
fn size_and_aliases_are_limited() {
    let level = |n: usize| format!("a{}: &a{0} [{}]\n", n + 1, format!("*a{n},").repeat(9));
    let laughs: String = (0..12).map(level).collect();
    assert_eq!(code(&format!("a0: &a0 x\n{laughs}")), Code::TOO_LARGE);
    let long = "x".repeat(100_000);
    assert_eq!(code(&format!("a: &a {long}\nb: [{}]", "*a,".repeat(50))), Code::TOO_LARGE);
    assert_eq!(code(&format!("x: [{}]", "1,".repeat(200_000))), Code::TOO_LARGE);
    assert_eq!(code(&format!("x: {}", long.repeat(168))), Code::TOO_LARGE);
}
