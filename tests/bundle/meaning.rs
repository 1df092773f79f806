//! A digest, a diff and a review agree on what has changed.

use agent_definition::AgentDefinition;
use agent_definition::access::Verdict;

/// The spellings in one row are one value.
const VALUES: [&[&str]; 14] = [
    &["1", "1.0", "1e0", "10e-1"],
    &["0", "-0.0", "0.0", "-0"],
    &["0.1", "1e-1"],
    &["-5", "-5.0"],
    &["9007199254740992", "9007199254740992.0"],
    &["9007199254740993"],
    &["10000000000000000", "1e16"],
    &["18446744073709551615"],
    &["18446744073709551614"],
    &["-9223372036854775807"],
    &["1e30", "1000000000000000000000000000000"],
    &["\"1\"", "\"\\u0031\""],
    &["true"],
    &["null"],
];

/// Each has `@` in the place of a value, and the two of a pair differ only in the order of their keys.
const PLACES: [[&str; 2]; 4] = [
    [r#""environmentVariables": {"A": @, "B": 2}"#, r#""environmentVariables": {"B": 2, "A": @}"#],
    [r#""containerPorts": [{"a": [@], "b": 2}]"#, r#""containerPorts": [{"b": 2, "a": [@]}]"#],
    [
        r#""localStorageDirs": [@], "modelName": "m""#,
        r#""modelName": "m", "localStorageDirs": [@]"#,
    ],
    [
        r#""mcpServersConfig": {"s": {"command": "c", "x": @}}"#,
        r#""mcpServersConfig": {"s": {"x": @, "command": "c"}}"#,
    ],
];

fn agent(entries: &str) -> AgentDefinition {
    AgentDefinition::from_json(&format!(r#"{{"configName": "a", {entries}}}"#)).unwrap()
}

/// Whether the digest, the diff and the review each see a change.
fn changes(old: &AgentDefinition, new: &AgentDefinition) -> [bool; 3] {
    let verdict = old.access().unwrap().review(&new.access().unwrap()).verdict();
    [
        old.digest().unwrap() != new.digest().unwrap(),
        !old.diff(new).unwrap().is_empty(),
        verdict != Verdict::Same,
    ]
}

#[test]
fn all_three_see_another_value_and_none_another_spelling() {
    let mut rng = fastrand::Rng::with_seed(29);
    for _ in 0..1_500 {
        let (place, first) = (rng.choice(PLACES).unwrap(), rng.usize(..VALUES.len()));
        let second = if rng.bool() { first } else { rng.usize(..VALUES.len()) };
        let [old, new] = [first, second]
            .map(|row| place[rng.usize(..2)].replace('@', rng.choice(VALUES[row]).unwrap()));
        assert_eq!(changes(&agent(&old), &agent(&new)), [first != second; 3], "{old} to {new}");
    }
}

#[test]
fn where_they_differ_is_as_the_manual_says() {
    for (old, new, expected) in [
        (r#""skills": [], "runtimeMethods": null"#, r#""pricingCoefficient": 1.0"#, [false; 3]),
        (r#""enabledTools": ["A", "B"]"#, r#""enabledTools": ["B", "A"]"#, [true, false, false]),
        (r#""containerPorts": [1, 2]"#, r#""containerPorts": [2, 1]"#, [true, false, false]),
        (r#""containerPorts": [[1, 2]]"#, r#""containerPorts": [[2, 1]]"#, [true; 3]),
        (r#""claudeJsonConfig": "{}""#, r#""claudeJsonConfig": "{ }""#, [true, true, false]),
        (r#""modelName": null"#, r#""skills": []"#, [true, true, false]),
        (r#""systemPrompt": "a""#, r#""systemPrompt": "b""#, [true, true, false]),
    ] {
        assert_eq!(changes(&agent(old), &agent(new)), expected, "{old} to {new}");
    }
}

#[test]
fn a_diff_of_long_prompts_shows_the_first_and_the_last_change() {
    let filler = "请保持礼貌。".repeat(60);
    let diff = |old: &str, new: &str| {
        let [old, new] = [old, new]
            .map(|it| agent(&format!(r#""systemPrompt": "{}""#, it.replace('~', &filler))));
        old.diff(&new).unwrap().to_string()
    };
    let kept = "请保持礼貌。".repeat(5);
    assert_eq!(
        diff("~Never~", "~Always~"),
        format!("~ /systemPrompt: …{kept}Never{kept}… -> …{kept}Always{kept}…")
    );
    let shown = diff("a~Never.", "b~Always.");
    assert!(
        ["\"a请", "\"b请", "Never.\"", "Always.\""].iter().all(|it| shown.contains(it)),
        "{shown}"
    );
}
