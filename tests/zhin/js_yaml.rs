//! Verdicts and values against the npm package js-yaml, which Zhin reads frontmatter with.
//!
//! It needs Node and npm, and installs the package itself: `cargo test --all-features --test zhin
//! js_yaml -- --ignored --nocapture`. These figures are for `FRONTMATTER_COUNT=100000` and
//! `FRONTMATTER_SEED=8`, a seed that was not used in development.
//!
//! | Of 100,000 | Texts | The check disagrees |
//! |---|---|---|
//! | js-yaml throws | 59,338 | 0 pass |
//! | It loads a valid skill | 27,271 | 15 are refused, and 0 get another value |
//! | It loads what JSON cannot hold | 15 | all are refused |
//! | It loads no valid skill | 13,376 | 0 pass |
//!
//! JSON cannot hold an alias inside the value that it names, or half of a surrogate pair. The other
//! refusals are of a line with only a tab inside a value, and of odd text that js-yaml lets by,
//! such as `a: &x b: c` or `{a:[]}`.

use std::fs;
use std::process::Command;

use agent_definition::zhin::Skill;
use serde_json::{Value, json};

use crate::frontmatters::Writer;

const PACKAGE: &str = "js-yaml@5.6.1";

/// For each text, `[value]` if it loads and `[]` if it throws.
const SCRIPT: &str = r#"
    const { load } = require("js-yaml"), fs = require("fs");
    const attempt = text => { try { return [load(text)]; } catch { return []; } };
    const loaded = JSON.parse(fs.readFileSync("texts.json", "utf8")).map(attempt);
    const toJson = it => { try { return JSON.stringify(it); } catch { return "a cycle"; } };
    console.log(loaded.map(toJson).join("\n"));
"#;

enum Verdict {
    Throws,
    Loads(Value),
    /// A value that holds itself, or half of a surrogate pair.
    LoadsNoJson,
}

fn run(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn verdicts(texts: &[String]) -> Vec<Verdict> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("package.json"), "{}").unwrap();
    fs::write(folder.path().join("texts.json"), json!(texts).to_string()).unwrap();
    let install = ["install", "--prefer-offline", "--ignore-scripts", "--no-audit", PACKAGE];
    run(Command::new("npm").args(install).current_dir(&folder));
    let lines = run(Command::new("node").args(["-e", SCRIPT]).current_dir(&folder));
    let verdict = |line| match serde_json::from_str::<Vec<Value>>(line) {
        Ok(mut loaded) => loaded.pop().map_or(Verdict::Throws, Verdict::Loads),
        Err(_) => Verdict::LoadsNoJson,
    };
    lines.lines().map(verdict).collect()
}

/// With every number a float, as in JavaScript.
fn as_in_js(value: &Value) -> Value {
    match value {
        Value::Number(number) => json!(number.as_f64()),
        Value::Array(items) => items.iter().map(as_in_js).collect(),
        Value::Object(map) => map.iter().map(|(key, it)| (key.clone(), as_in_js(it))).collect(),
        other => other.clone(),
    }
}

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

#[test]
#[ignore = "needs Node and npm"]
fn generated_frontmatter_is_judged_as_js_yaml_judges_it() {
    let mut writer = Writer(fastrand::Rng::with_seed(setting("FRONTMATTER_SEED", 1)));
    let count = setting("FRONTMATTER_COUNT", 10_000);
    let texts: Vec<_> = (0..count).map(|_| writer.frontmatter()).collect();
    let verdicts = verdicts(&texts);
    assert_eq!(verdicts.len(), texts.len());

    let (mut thrown, mut loaded, mut not_json) = (0, 0, 0);
    let (mut passed, mut refused, mut misread) = (Vec::new(), Vec::new(), Vec::new());
    for (yaml, verdict) in texts.iter().zip(verdicts) {
        let text = format!("---\n{yaml}\n---\nBody\n");
        let report = Skill::check_markdown(&text);
        let expected = match verdict {
            Verdict::Throws => {
                thrown += 1;
                None
            }
            Verdict::Loads(value) => {
                Skill::from_value(json!({"frontmatter": value, "body": "Body\n"})).ok()
            }
            Verdict::LoadsNoJson => {
                not_json += 1;
                None
            }
        };
        loaded += usize::from(expected.is_some());
        match expected.map(|skill| as_in_js(&skill.to_value())) {
            None if report.is_valid() => passed.push(format!("{yaml:?}")),
            None => {}
            Some(_) if !report.is_valid() => refused.push(format!("{yaml:?}: {report}")),
            Some(expected) => {
                let value = as_in_js(&Skill::from_markdown(&text).unwrap().to_value());
                if value != expected {
                    misread.push(format!("{yaml:?}: {value} for {expected}"));
                }
            }
        }
    }
    println!("of {count}: {thrown} throw, {loaded} are valid skills, {not_json} are no JSON");
    for (what, cases) in [("passed", &passed), ("refused", &refused), ("misread", &misread)] {
        println!("wrongly {what}: {}", cases.len());
        for case in cases {
            println!("  {what} {case}");
        }
    }
    assert!(thrown > count / 5 && loaded as u64 > count / 5);
    assert_eq!((passed.len(), misread.len()), (0, 0));
    // The manual lists the kinds that are refused.
    assert!(refused.len() <= loaded / 400);
}
