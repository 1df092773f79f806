//! A folder of patches for one environment.

use agent_definition::bundle::{Bundle, Folder};
use agent_definition::format::Overlay;
use agent_definition::{MemoryFiles, Report};
use serde_json::json;

fn tree(patches: &[(&str, &str)]) -> MemoryFiles {
    let base = json!({"configName": "base", "modelName": "small", "mcpServersConfig": {
        "crm": {"type": "http", "url": "https://test.example.com", "headers": {"Authorization": "${TOKEN}"}},
    }});
    let mut files = MemoryFiles::new();
    files.insert("agents/base.json", base.to_string()).unwrap();
    files.insert("agents/debug.json", r#"{"configName": "debug"}"#).unwrap();
    files
        .insert("agents/desk.json", r#"{"configName": "desk", "parentAgentKey": "base"}"#)
        .unwrap();
    files.insert("prod/package.json", "{}").unwrap();
    for (name, text) in patches {
        files.insert(name, *text).unwrap();
    }
    files
}

fn apply(files: &MemoryFiles) -> Result<Bundle, agent_definition::Error> {
    Overlay::from_memory(files, "prod")?.apply(&Bundle::from_memory(files, "agents")?)
}

fn places(report: &Report) -> Vec<String> {
    let place = |it: &agent_definition::Problem| {
        let line = it.location().map_or(0, |at| at.line());
        format!("{} {}:{line} {}", it.code(), it.file().unwrap().display(), it.pointer())
    };
    report.problems().iter().map(place).collect()
}

#[test]
fn patches_change_add_and_remove_agents() {
    let bundle = apply(&tree(&[
        (
            "prod/base.json",
            r#"{"modelName": null, "mcpServersConfig": {"crm": {"url": "https://example.com"}}}"#,
        ),
        ("prod/debug.json", "null"),
        ("prod/audit.json", r#"{"configName": "audit", "parentAgentKey": "base"}"#),
    ]));
    let bundle = json!(bundle.unwrap());
    assert_eq!(Vec::from_iter(bundle.as_object().unwrap().keys()), ["audit", "base", "desk"]);
    assert_eq!(
        bundle["base"],
        json!({"configName": "base", "mcpServersConfig": {
            "crm": {"type": "http", "url": "https://example.com", "headers": {"Authorization": "${TOKEN}"}},
        }})
    );
}

#[test]
fn each_error_is_in_the_patch_that_caused_it() {
    for (name, text, expected) in [
        (
            "prod/desk.json",
            "{\n\"timeoutSeconds\": 0}",
            "out-of-range prod/desk.json:2 /timeoutSeconds",
        ),
        ("prod/desk.json", "{\n\"model_name\": null}", "unknown-key prod/desk.json:2 /model_name"),
        ("prod/desk.json", "{\n\"configName\": null}", "missing-key prod/desk.json:2 /configName"),
        (
            "prod/desk.json",
            "{\n\"parentAgentKey\": \"x\"}",
            "unknown-reference prod/desk.json:2 /parentAgentKey",
        ),
        ("prod/desk.json", "{,}", "syntax prod/desk.json:1 "),
        ("prod/desk.json", "[]", "wrong-type prod/desk.json:1 "),
        ("prod/desk.yaml", "modelName: m", "skipped prod/desk.yaml:0 "),
        ("prod/dsek.json", "{}", "unknown-reference prod/dsek.json:0 "),
        ("prod/base.json", "null", "unknown-reference prod/base.json:1 "),
        (
            "prod/base.json",
            "{\n\"parentAgentKey\": \"desk\"}",
            "parent-cycle prod/base.json:2 /parentAgentKey",
        ),
    ] {
        assert_eq!(
            places(&apply(&tree(&[(name, text)])).unwrap_err().into()),
            [expected],
            "{text}"
        );
    }
}

#[test]
fn a_check_places_in_the_base_what_no_patch_caused() {
    let files = tree(&[
        ("agents/debug.json", "{\"configName\": \"debug\",\n\"enabledTools\": [\"A\", \"A\"]}"),
        ("prod/debug.json", r#"{"modelName": "large"}"#),
        ("prod/base.json", r#"{"runtimeMethods": {"mode": "none"}}"#),
    ]);
    let report = Overlay::from_memory(&files, "prod")
        .unwrap()
        .check(&Folder::from_memory(&files, "agents").unwrap());
    assert_eq!(
        places(&report),
        [
            "duplicate-item agents/debug.json:2 /enabledTools/1",
            "wider-than-parent prod/base.json:1 "
        ]
    );
    assert!(report.problems()[1].message().starts_with("this breaks `desk` at /runtimeMethods"));
}

#[test]
fn a_file_with_another_programs_name_is_a_patch_if_the_bundle_has_that_agent() {
    let agent = agent_definition::AgentDefinition::builder("a").build().unwrap();
    let applied = |key: &str, patch: &str| {
        let mut files = agent_definition::MemoryFiles::new();
        files.insert("package.json", patch).unwrap();
        let base = Bundle::from_iter([(key.parse().unwrap(), agent.clone())]);
        let result = Overlay::from_memory(&files, ".").unwrap().apply(&base);
        result.map(|it| it.get(key).unwrap().to_json())
    };
    let narrowing = r#"{"enabledTools": []}"#;
    assert_eq!(applied("package", narrowing).unwrap(), r#"{"configName":"a","enabledTools":[]}"#);
    assert!(applied("package", "{").is_err());
    for foreign in [narrowing, "{"] {
        assert_eq!(applied("other", foreign).unwrap(), agent.to_json());
    }
}
