//! The fixes of the JSON formats.

use agent_definition::format::{Format, Options};
use serde_json::json;

use crate::{assert_safe, assert_unsafe, fixed};

fn with(entries: &str) -> String {
    format!(r#"{{"configName": "a", {entries}}}"#)
}

#[test]
fn values_and_keys_with_one_reading() {
    for (entries, expected) in [
        (r#""model_name":  "m""#, r#""modelName":  "m""#),
        (r#""timeoutSeconds": "600""#, r#""timeoutSeconds": 600"#),
        (r#""inheritSystemPrompt": "False""#, r#""inheritSystemPrompt": false"#),
        (r#""modelName": 4.10"#, r#""modelName": "4.10""#),
        (r#""enabled-tools": "Read""#, r#""enabledTools": ["Read"]"#),
        (r#""runtimeMethods": {"Mode": "NONE"}"#, r#""runtimeMethods": {"mode": "none"}"#),
        (
            r#""skills": [{"skillKey": "s", "semantic_version": "v1.2.0"}]"#,
            r#""skills": [{"skillKey": "s", "semanticVersion": "1.2.0"}]"#,
        ),
    ] {
        assert_safe(Format::Definition, &[(&with(entries), &with(expected))]);
    }
}

#[test]
fn guesses_and_removals_wait_to_be_asked_for() {
    let skill =
        |version| format!(r#""skills": [{{"skillKey": "s", "semanticVersion": "{version}"}}]"#);
    for (entries, expected) in [
        (r#""modleName": "m""#, r#""modelName": "m""#),
        (r#""enabledTools": "Read, Bash""#, r#""enabledTools": ["Read", "Bash"]"#),
        (r#""colour": 1, "modelName": "m""#, r#""modelName": "m""#),
        (&skill("^1.2.0"), &skill("1.2.0")),
        (r#""description": "C:\new\dir""#, r#""description": "C:\\new\\dir""#),
        (r#""systemPrompt": "a\n\d""#, r#""systemPrompt": "a\n\\d""#),
        (r#""enabledTools": "[Read; Bash]""#, r#""enabledTools": ["Read", "Bash"]"#),
        (r#"/* why */"modelName": "m""#, r#""modelName": "m""#),
    ] {
        let new = fixed(Format::Definition, &with(entries), true);
        assert_eq!(fixed(Format::Definition, &with(entries), false), with(entries));
        assert_eq!(new.replace(", ", ","), with(expected).replace(", ", ","));
    }
}

#[test]
fn no_fix_overwrites_a_value_drops_a_restriction_or_touches_prose() {
    for entries in [
        r#""modelName": "a", "model_name": "b""#,
        r#""disallowedTools": ["Bash"]"#,
        r#""disabled_tools": ["Bash"]"#,
        r#""noNetwork": true"#,
        r#""enabledTools": ",""#,
        r#""instructions": "Be kind.""#,
        r#""systemPrompt": "Say "yes", then: go""#,
        "\"systemPrompt\": \"one\ntwo\"",
        r#""mcpServersConfig": "{\"s\": {\"url\": \"u\", \"type\": \"htp\"},}""#,
    ] {
        assert_unsafe(Format::Definition, &[(&with(entries), &with(entries))]);
    }
}

#[test]
fn slips_of_syntax() {
    let prompt = r#""systemPrompt": "“a”，b,] // c""#;
    assert_safe(
        Format::Definition,
        &[
            (&with(&format!("{prompt},")), &with(prompt)),
            ("{configName: 'it\\'s \"a\"'}", r#"{"configName": "it's \"a\""}"#),
            (
                "｛“configName”：“a”，\u{a0}\"inheritSystemPrompt\": False｝",
                r#"{"configName":"a", "inheritSystemPrompt": false}"#,
            ),
            (
                "{\r\n \"configName\": \"a\"\r\n \"modelName\": \"m\"\r\n}",
                "{\r\n \"configName\": \"a\",\r\n \"modelName\": \"m\"\r\n}",
            ),
            ("```json\n{\"configName\": \"a\"}\n```\n", "{\"configName\": \"a\"}\n"),
        ],
    );
}

#[test]
fn a_fix_is_data_and_shows_no_secret() {
    let text = with(r#""environment_variables": {"K": "hunter"}"#);
    let report = Format::Definition.check_text(&text);
    let expected = json!({"description": "rename it `environmentVariables`", "safe": false});
    assert_eq!(json!(report.problems()[0])["fix"], expected);
    let fixed = Format::Definition.fix_text(&text, &Options::new().unsafe_fixes(true));
    assert!(!format!("{fixed:?} {:?}", fixed.edits()[0].masked()).contains("hunter"));
    assert!(fixed.save().is_err());
}

#[test]
fn far_more_problems_are_fixed_than_a_report_lists() {
    let skills = |key: &str, end: &str| {
        let skill = |n| format!(r#"{{"skillKey": "s{n}", "{key}": "1.0.0"{end}}}"#);
        with(&format!(r#""skills": [{}]"#, (0..10_000).map(skill).collect::<Vec<_>>().join(", ")))
    };
    let fixed = Format::Definition.fix_text(&skills("semantic_version", ","), &Options::new());
    assert!(fixed.text() == skills("semanticVersion", "") && fixed.mended().len() == 10_001);
}

#[cfg(feature = "agentcore")]
#[test]
fn a_key_that_agentcore_passed_over_is_renamed_safely_only_if_it_grants_nothing() {
    let harness = |entries: &str| {
        format!(r#"{{"name": "H", "model": {{"provider": "bedrock", "modelId": "m"}}{entries}}}"#)
    };
    assert_safe(
        Format::Harness,
        &[
            (&harness(r#", "max_tokens": 5"#), &harness(r#", "maxTokens": 5"#)),
            (&harness(r#", "lifecycleConfiguration": {}"#), &harness(r#", "lifecycleConfig": {}"#)),
            (&format!("\u{feff}{}", harness("")), &harness("")),
        ],
    );
    let mount = |key| harness(&format!(r#", "{key}": "/mnt/a""#));
    assert_unsafe(
        Format::Harness,
        &[(&mount("session_storage_path"), &mount("sessionStoragePath"))],
    );
}

#[cfg(feature = "zhin")]
#[test]
fn a_zhin_manifest() {
    let manifest = |entries: &str| {
        format!(
            r#"{{"name": "a", "description": "d", "entry_points": ["system.md", "boundaries.md", "conventions.md"], {entries}}}"#
        )
    };
    let tools = |list: &str| {
        manifest(&format!(r#""version": "1.0.0", "trigger_rules": {{}}, "tools": [{list}]"#))
    };
    assert_safe(
        Format::Zhin,
        &[
            (
                &manifest(r#""version": "v1.0", "triggerRules": {}, "keywords": ["k"]"#),
                &manifest(r#""version": "1.0.0", "trigger_rules": {"keywords": ["k"]}"#),
            ),
            (&tools(r#""grep", "grep", "spawn_task""#), &tools(r#""grep""#)),
            // An empty list would allow all.
            (&tools(r#""spawn_task""#), &tools(r#""spawn_task""#)),
        ],
    );
}
