//! The YAML reader, through a skill's frontmatter.

use agent_definition::zhin::Skill;
use agent_definition::{Code, Error};
use serde_json::{Value, json};

fn read(yaml: &str) -> Result<Value, Error> {
    Ok(Skill::from_markdown(&format!("---\n{yaml}\n---\nB"))?.to_value()["frontmatter"].take())
}

fn check(yaml: &str) -> String {
    Skill::check_markdown(&format!("---\n{yaml}\n---\nB")).to_string()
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
fn what_js_yaml_loads_passes_with_its_value() {
    for (yaml, expected) in [
        ("commit: 12e3456", json!({"commit": "12e3456"})),
        ("x: [.inf, .nan, 0xFFFFFFFFFFFFFFFFFF]", json!({"x": [null, null, 2f64.powi(72)]})),
        ("x: &a {y: 1}\n<<: *a", json!({"x": {"y": 1}, "<<": {"y": 1}})),
        ("x: !!seq [!!int '-0b11', !!bool true, ! 1, !!map ]", json!({"x": [-3, true, "1", {}]})),
        ("&a k: 1\n1.50: 2\nx: {*a : 3}", json!({"k": 1, "1.5": 2, "x": {"k": 3}})),
        ("x: 'it\u{92}s \\' # \u{7}", json!({"x": "it\u{92}s \\"})),
        ("x: |+\n  a\n", json!({"x": "a\n"})),
        ("x: [\n  a,\n ]\ny:\n-\tb", json!({"x": ["a"], "y": ["b"]})),
        ("scopes: [' group ']", json!({"scopes": ["group"]})),
    ] {
        assert_eq!(read(yaml).unwrap(), expected, "{yaml}");
        assert_eq!(check(yaml), "", "{yaml}");
    }
    assert_eq!(code("description: .inf"), Code::WRONG_TYPE);
}

#[test]
fn what_only_js_yaml_refuses_is_loaded_and_fails_the_check() {
    let deep = format!("x: {}{}", "[".repeat(100), "]".repeat(100));
    for (yaml, place) in [
        ("keywords: [\n  a,\n  b\n]", "5:1"),
        ("x: {a: 1,\nb: 2}", "3:1"),
        ("x:\t[a]", "2:5"),
        ("x:\n  \t- a", "3:4"),
        ("x: a\n\t# why\n  b", "2:4"),
        ("x:\n- 'a\n\t# b'", "3:3"),
        ("1: a\n01: b", "3:1"),
        (&deep, "2:103"),
    ] {
        assert!(read(yaml).is_ok(), "{yaml}");
        let report = check(yaml);
        assert!(
            report.starts_with(place) && report.contains(" Zhin refuses the file: "),
            "{report}"
        );
        assert!(!report.contains("warning"), "{report}");
    }
    assert_eq!(
        check("keywords: [\n  a\n]"),
        "4:1: Zhin refuses the file: this line is not indented enough \
         (indent every later line of a value, even one that is only `]` or `}`)"
    );
    assert_eq!(check(&format!("x: {}{}", "[".repeat(99), "]".repeat(99))), "");

    // Writing mends what can be mended, and refuses the rest.
    let skill = |yaml: &str| Skill::from_markdown(&format!("---\n{yaml}\n---\nB")).unwrap();
    assert!(Skill::check_markdown(&skill("tags: [\n  a\n]").to_markdown()).is_empty());
    assert_eq!(skill(&deep).validate().unwrap_err().problems()[0].code(), Code::REFUSED_BY_ZHIN);
}

#[test]
fn faults_are_explained_and_never_quote_a_value() {
    for (yaml, expected) in [
        ("x:\n  a: SECRET\n  a: SECRET", "4:3: /x/a: duplicate key `a`"),
        ("x: !!int SECRET", "2:10: the value is not of the type that its tag names"),
        ("x: !!binary SECRET", "2:13: a YAML tag is not read"),
        ("x: *SECRET", "2:4: a value that starts with `*` is an alias, and names no anchor"),
        ("x: &a [SECRET, *a]", "2:16: this alias stands inside the value that it names"),
        ("x:\n\t- SECRET", "3:2: YAML allows no tab here"),
        ("x: 1\ny：SECRET\nz: 1", "3:1: expected `key: value`"),
        ("[SECRET]: 1", "2:1: a key must be plain text"),
        ("x: 'SECRET", "2:4: a quoted value is not closed"),
        ("x: SECRET\u{7f}", "2:4: YAML does not allow U+007F in this value"),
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
    assert_eq!(code(&format!("x: [{}]", "1,".repeat(500_000))), Code::TOO_LARGE);
    assert_eq!(code(&format!("x: {}", long.repeat(168))), Code::TOO_LARGE);
}
