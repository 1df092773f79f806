use agent_definition::zhin::*;
use agent_definition::{Field, Source};
use serde_json::{Value, json};

use crate::common::{as_people_save, read, repository, summary};
use crate::support::{manifest, manifest_with};

const SETS: [&str; 6] = ["tools", "skills", "disallowed_tools", "tags", "platforms", "permissions"];
const TEXTS: [&str; 5] = ["name", "description", "role", "model", "provider"];

/// The errors of a document, once the schema has agreed and a valid one has been written back.
fn errors(document: &Value) -> Vec<String> {
    let fits = jsonschema::is_valid(Manifest::schema().as_value(), document);
    match Manifest::from_json(&document.to_string()) {
        Ok(manifest) => {
            assert!(fits, "the schema refuses {document}");
            assert_eq!(manifest.to_value(), *document);
            Vec::new()
        }
        Err(error) => {
            assert!(!fits, "the schema takes {document}");
            summary(error.problems())
        }
    }
}

#[track_caller]
fn assert_verdict(changes: Value, expected: &[&str]) {
    assert_eq!(errors(&manifest_with(changes.clone())), expected, "{changes}");
}

fn warnings(changes: Value) -> String {
    manifest(changes).warnings().to_string()
}

#[test]
fn five_keys_are_required_in_an_object() {
    assert_verdict(json!({}), &[]);
    assert_eq!(
        Manifest::from_value(json!({})).unwrap_err().to_string(),
        "missing key `name`\nmissing key `version`\nmissing key `description`\n\
         missing key `trigger_rules`\nmissing key `entry_points`"
    );
    assert_eq!(errors(&json!([])), ["wrong-type "]);
}

#[test]
fn unknown_keys_are_refused_at_both_levels() {
    assert_verdict(json!({"id": "a"}), &["unknown-key /id"]);
    assert_verdict(json!({"trigger_rules": {"x": []}}), &["unknown-key /trigger_rules/x"]);
}

#[test]
fn texts_are_not_blank_and_are_kept_as_written() {
    for key in TEXTS {
        assert_verdict(json!({key: " 审查 \n"}), &[]);
        assert_verdict(json!({key: " \u{3000}"}), &[&format!("blank /{key}")]);
        assert_verdict(json!({key: 1}), &[&format!("wrong-type /{key}")]);
    }
    assert_eq!(manifest(json!({"name": "\u{feff} x "})).name.trimmed(), "x");
}

#[test]
fn sets_hold_texts_without_repeats() {
    for key in SETS {
        assert_verdict(json!({key: []}), &[]);
        assert_verdict(json!({key: [" a", "A", "any: thing"]}), &[]);
        assert_verdict(json!({key: "a"}), &[&format!("wrong-type /{key}")]);
        let expected = [format!("blank /{key}/1"), format!("duplicate-item /{key}/2")];
        assert_eq!(errors(&manifest_with(json!({key: ["a", "", "a"]}))), expected);
        let error = Manifest::from_value(manifest_with(json!({key: ["a", " a "]}))).unwrap_err();
        assert_eq!(error.to_string(), format!("/{key}/1: `a` is already in the list (remove it)"));
    }
}

#[test]
fn sets_stay_unique_when_built_or_edited() {
    let error = Set::<Text>::new(["a", " ", "a "]).unwrap_err();
    assert_eq!(summary(error.problems()), ["blank /1", "duplicate-item /2"]);
    let mut scopes = Set::<ScopeName>::new([Scope::Group]).unwrap();
    assert!(scopes.insert(Scope::Private.into()) && !scopes.insert(" group".parse().unwrap()));
    assert_eq!(scopes.remove("group").unwrap().scope(), Scope::Group);
    assert!(scopes.trimmed().eq(["private"]));
    let error = EntryPoints::new(["system.md", "conventions.md"]).unwrap_err();
    assert_eq!(error.problems()[0].message(), "the entry points lack `boundaries.md`");
}

#[test]
fn null_is_allowed_only_for_the_trigger_lists() {
    let others = ["version", "trigger_rules", "entry_points", "scopes", "context_mode", "effort"];
    for key in SETS.into_iter().chain(TEXTS).chain(others).chain(["memory", "max_iterations"]) {
        assert_verdict(json!({key: null}), &[&format!("wrong-type /{key}")]);
    }
    let nulls = json!({"trigger_rules": {"keywords": null, "file_patterns": null}});
    assert_verdict(nulls.clone(), &[]);
    let rules = manifest(nulls).trigger_rules;
    assert_eq!((&rules.keywords, rules.keywords()), (&Field::Null, &[][..]));
    let twice = json!({"trigger_rules": {"keywords": ["a", "a"]}});
    assert_verdict(twice, &["duplicate-item /trigger_rules/keywords/1"]);
}

#[test]
fn versions_follow_upstream_rather_than_semver() {
    for version in ["01.002.3", " 1.0.0 ", "1.0.0-a..b-c", "1.0.0+x-y", "1.0.0--+."] {
        assert_verdict(json!({"version": version}), &[]);
    }
    for version in ["", "1.0", "1.0.0.0", "v1.0.0", "1.0.0-", "1.0.0+a+b", "1.0.0-_", "１.0.0"] {
        assert_verdict(json!({"version": version}), &["invalid-version /version"]);
    }
}

#[test]
fn the_version_check_agrees_with_the_schema_pattern() {
    let schema = jsonschema::validator_for(schemars::schema_for!(Version).as_value()).unwrap();
    let mut random = fastrand::Rng::with_seed(5);
    let mut valid = 0;
    for _ in 0..3000 {
        let start = random.choice(["1.2.3", "1.2", " 0.0.", ""]).unwrap();
        let end: String = (0..random.usize(..5))
            .map(|_| random.choice("1a.-+ _".as_bytes()).unwrap())
            .map(|b| char::from(*b))
            .collect();
        let text = format!("{start}{end}");
        assert_eq!(Version::new(&text).is_ok(), schema.is_valid(&json!(text)), "{text:?}");
        valid += usize::from(Version::new(text).is_ok());
    }
    assert!(valid > 200);
}

#[test]
fn entry_points_hold_the_three_in_any_order() {
    let with = |extra: &str| json!({"entry_points": ["conventions.md", " system.md", "boundaries.md", extra]});
    assert_verdict(with("0_a-b.c.md"), &[]);
    for bad in ["Notes.md", "../x.md", "a/b.md", ".md", "notes.txt", "_a.md"] {
        assert_verdict(with(bad), &["invalid-format /entry_points/3"]);
    }
    assert_verdict(with("boundaries.md"), &["duplicate-item /entry_points/3"]);
    assert_verdict(json!({"entry_points": []}), &["missing-file /entry_points"; 3]);
}

#[test]
fn enums_are_closed_and_only_scopes_are_trimmed() {
    for (key, words) in [
        ("context_mode", &["fork", "fresh"][..]),
        ("effort", &["low", "medium", "high", "max"]),
        ("memory", &["user", "session", "agent"]),
    ] {
        for word in words {
            assert_verdict(json!({key: word}), &[]);
            assert_verdict(json!({key: format!("{word} ")}), &[&format!("unknown-value /{key}")]);
        }
    }
    assert_verdict(json!({"scopes": ["private", "group", "channel"]}), &[]);
    // The schema has only the three words, so that generated code has an enum.
    assert_eq!(manifest(json!({"scopes": [" group "]})).to_value()["scopes"][0], " group ");
    assert_verdict(json!({"scopes": ["Group"]}), &["unknown-value /scopes/0"]);
    assert_verdict(json!({"scopes": ["group", "group"]}), &["duplicate-item /scopes/1"]);
}

#[test]
fn effort_decides_the_budget_before_max_iterations() {
    let budget = |changes| {
        let budget = manifest(changes).budget();
        (budget.iterations.get(), budget.source)
    };
    for (effort, turns) in [("low", 3), ("medium", 5), ("high", 10), ("max", 20)] {
        let both = json!({"effort": effort, "max_iterations": 99});
        assert_eq!(budget(both), (turns, BudgetSource::Effort));
    }
    assert_eq!(budget(json!({"max_iterations": 5.0})), (5, BudgetSource::MaxIterations));
    assert_eq!(budget(json!({})), (25, BudgetSource::Host));
    assert_eq!(manifest(json!({})).budget_or(Iterations::MIN).iterations.get(), 1);
    assert_verdict(json!({"max_iterations": 0}), &["out-of-range /max_iterations"]);
    assert_verdict(json!({"max_iterations": 1.5}), &["wrong-type /max_iterations"]);
}

#[test]
fn warnings_say_what_will_not_work() {
    assert_eq!(warnings(json!({"effort": "low", "tools": ["bash"]})), "");
    assert_eq!(
        warnings(json!({"effort": "low", "max_iterations": 9})),
        "warning: /max_iterations: this has no effect: effort `low` sets the budget to 3 \
         (keep one of the two)"
    );
    assert_eq!(
        warnings(json!({"tools": []})),
        "warning: /tools: an empty list does not mean \"no tools\": it sets no limit \
         (list the tools to allow, or use `disallowed_tools`)"
    );
    let all = manifest(json!({
        "trigger_rules": {"file_patterns": ["*.rs", "[a", "{".repeat(40) + &"}".repeat(40), "[甲乙].md"]},
        "tools": ["spawn_task", "bash"],
        "disallowed_tools": ["bash"],
        "skills": [],
    }));
    assert_eq!(
        summary(all.warnings().problems()),
        [
            "bad-file-pattern /trigger_rules/file_patterns/1",
            "bad-file-pattern /trigger_rules/file_patterns/2",
            "bad-file-pattern /trigger_rules/file_patterns/3",
            "empty-means-unset /skills",
            "main-agent-tool /tools/0",
            "conflict /tools/1",
        ]
    );
    all.validate().unwrap();
}

#[test]
fn all_faults_come_at_once_with_their_places() {
    let text = r#"{
  "name": "审查", "version": "1.0",
  "description": "d", "trigger_rules": {}, "keywords": [],
  "entry_points": ["system.md", "boundaries.md"],
  "name": "again"
}"#;
    assert_eq!(
        Manifest::check_json(text).to_string(),
        "2:28: /version: `1.0` is not a version (write three numbers, as in `1.0.0` or `1.0.0-beta.1`)\n\
         3:44: /keywords: unknown key `keywords` (move it inside `trigger_rules`)\n\
         4:19: /entry_points: the entry points lack `conventions.md` \
         (every agent lists system.md, boundaries.md and conventions.md)\n\
         5:3: /name: duplicate key `name` (keep one; programs disagree on which of the two counts)"
    );
    assert_eq!(summary(Manifest::check_json("// a comment\n{}").problems()), ["syntax "]);
}

#[test]
fn a_manifest_is_read_as_people_save_it() {
    let text = read(repository("tests/data/zhin/workspace/agents/reviewer/agent.json"));
    for (how, bytes) in as_people_save(&text) {
        assert_eq!(Manifest::from_slice(&bytes).unwrap().to_json_pretty() + "\n", text, "{how}");
        let report = Manifest::check_source(&Source::from_reader(&bytes[..]).unwrap());
        let expected = if bytes[0] == b'{' { &[][..] } else { &["refused-by-zhin "] };
        assert_eq!(summary(report.problems()), expected, "{how}");
    }
}

#[test]
fn a_descriptor_has_closed_sets_with_upstream_defaults() {
    let plain = ToolDescriptor::new("Looks up the weather".parse().unwrap());
    assert_eq!(
        (
            plain.requires_approval(),
            plain.exec_security(),
            plain.exec_approval_mode(),
            plain.hidden()
        ),
        (ToolApproval::OnRisk, ExecSecurity::Deny, ExecApprovalMode::Auto, false)
    );
    for (key, words) in [
        ("requiresApproval", &["never", "on-risk", "once", "always"][..]),
        ("execSecurity", &["deny", "allowlist", "full"]),
        ("execApprovalMode", &["ask", "auto", "bypass"]),
    ] {
        let with = |word| json!({"description": "d", "inputSchema": {"type": "object"}, key: word});
        for word in words {
            let descriptor: ToolDescriptor = serde_json::from_value(with(*word)).unwrap();
            assert_eq!(serde_json::to_value(descriptor).unwrap(), with(word));
        }
        assert!(serde_json::from_value::<ToolDescriptor>(with("allow")).is_err());
    }
}
