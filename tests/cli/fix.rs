//! `fix`, and what `check` says of fixes.

use serde_json::json;

use crate::Sandbox;
use crate::common::read;

const SLIPS: &str = "{\n  \"config_name\": \"a\",\n  \"environmentVariables\": {\"K\": \"hunter\"},\n  \"colour\": 1\n}\n";

#[test]
fn says_what_it_did_and_what_is_left() {
    let sandbox = Sandbox::with(&[("a.json", SLIPS)]);
    sandbox
        .run("check a.json")
        .says("1 problem fixable with `agentdef fix`")
        .says("1 problem fixable with `agentdef fix --unsafe`");
    let run = sandbox.run("fix --diff a.json").exits(1);
    assert!(run.stdout.contains("\n-  \"config_name\": \"a\",\n+  \"configName\": \"a\",\n"));
    assert!(!run.stdout.contains("hunter") && read(sandbox.path("a.json")) == SLIPS);

    sandbox
        .run("fix a.json")
        .exits(1)
        .says("(rename it `configName`)")
        .says("unknown key `colour`");
    sandbox.run("fix --unsafe a.json").exits(0).says("fixed 1 problem");
    sandbox.run("fix --unsafe --diff a.json").exits(0);
    assert_eq!(sandbox.pipe(SLIPS, "fix --unsafe -").exits(0).stdout, read(sandbox.path("a.json")));
    sandbox.run("fix missing.json").exits(2);
}

#[test]
fn a_tree_is_fixed_as_it_is_checked() {
    let list = "{agents: {list: [{id: 'a'}]}}";
    let settings =
        "exclude = ['old']\n[[allow]]\ncode = 'deprecated'\npath = 'kept/*'\nreason = 'r'";
    let sandbox = Sandbox::with(&[
        ("agentdef.toml", settings),
        ("team/support.json", r#"{"configName": "s",}"#),
        ("team/child.json", r#"{"configName": "c", "parent_agent_key": "suport"}"#),
        ("claw/openclaw.json", list),
        ("kept/openclaw.json", list),
        ("old/openclaw.json", list),
        ("package.json", "{'name': 'p',}"),
    ]);
    sandbox.run("fix --unsafe .").exits(0);
    assert_eq!(
        read(sandbox.path("team/child.json")),
        r#"{"configName": "c", "parentAgentKey": "support"}"#
    );
    let configs =
        ["claw", "kept", "old"].map(|it| read(sandbox.path(&format!("{it}/openclaw.json"))));
    assert_eq!(configs, ["{agents: {entries: {a: {}}}}", list, list]);
    assert_eq!(read(sandbox.path("package.json")), "{'name': 'p',}");
}

#[test]
fn a_folder_that_is_given_a_format_is_fixed_too() {
    let sandbox = Sandbox::with(&[
        ("team/a.json", r#"{"config_name": "a"}"#),
        ("claw/openclaw.json", "{Tools: {}}"),
    ]);
    sandbox.run("fix --format definition team").exits(0);
    sandbox.run("fix --format openclaw claw").exits(0);
}

#[test]
fn sarif_carries_the_fixes_that_show_no_secret() {
    let config = "{tools: {web: {search: {apiKey: 'hunter'}}}}";
    let sandbox = Sandbox::with(&[
        ("a.json", r#"{"configName": "客", "model_name": "m"}"#),
        ("openclaw.json", config),
    ]);
    let run = sandbox.run("check --output sarif a.json openclaw.json");
    let region = json!({"startLine": 1, "startColumn": 27, "endLine": 1, "endColumn": 29});
    assert_eq!(
        run.json()["runs"][0]["results"][0]["fixes"][0]["artifactChanges"][0]["replacements"],
        json!([{"deletedRegion": region, "insertedContent": {"text": "N"}}])
    );
    assert!(!run.stdout.contains("hunter"));
}

#[test]
fn a_document_on_standard_output_keeps_its_characters_and_line_ends() {
    let sandbox = Sandbox::with(&[]);
    let words = "नमस्ते ⚠️ 👩‍💻 你好　\u{202e}\u{9b}";
    let json = format!(
        "{{\r\n  \"configName\": \"{words} \\u00e9\",\r\n  \"pricingCoefficient\": 1.50\r\n}}\r\n"
    );
    for command in ["fix -", "fmt -", "fmt --redact -"] {
        assert_eq!(sandbox.pipe(&json, command).exits(0).stdout, json, "{command}");
    }
    let marked = format!("\u{feff}{json}");
    assert_eq!(sandbox.pipe(&marked, "fix -").exits(0).stdout, marked);
    let markdown = format!("---\r\nname: a\r\ndescription: d\r\nmodel: opus\r\n---\r\n{words}\r\n");
    for command in ["fix -", "fmt --redact -"] {
        assert_eq!(sandbox.pipe(&markdown, command).exits(0).stdout, markdown, "{command}");
    }
    assert!(sandbox.pipe(&markdown, "convert - --to claude").exits(0).stdout.contains(words));
}

#[test]
fn a_file_that_may_be_another_programs_is_left_with_how_to_name_it() {
    let text = r#"{"agents": {"defaults": {"Workspace": "w", "thinking": "low"}}}"#;
    let sandbox = Sandbox::with(&[("bot/config.json", text)]);
    sandbox.run("fix --unsafe .").exits(1).says("name it: agentdef fix ./bot/config.json");
    sandbox.run("fmt --write .").exits(0).says("name it: agentdef fmt --write ./bot/config.json");
    sandbox.run("fmt --check .").exits(0);
    assert_eq!(read(sandbox.path("bot/config.json")), text);
}

#[test]
fn a_diff_of_too_many_lines_is_not_shown() {
    let sandbox =
        Sandbox::with(&[("a.json", &SLIPS.replace(",\n", &format!(",{}", "\n".repeat(100))))]);
    let run = sandbox.run("fix --diff a.json --max-values 150").exits(1);
    assert!(run.stdout.contains("more than the limit of 150 lines"), "{run:?}");
}
