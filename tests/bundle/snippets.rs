use agent_definition::{AgentDefinition, Snippet};

fn snippets(text: &str) -> String {
    let report = AgentDefinition::check_json(text).in_file("a.json");
    assert!(!report.is_empty(), "{text}");
    report.problems().iter().map(|problem| Snippet::new(problem, text).to_string()).collect()
}

#[test]
fn shows_the_place_on_chinese_text() {
    assert_eq!(
        snippets("{\n  \"configName\": \"客服\", \"parentAgentKey\": \"客服\"\n}"),
        "\
error[invalid-format]: the key `客服` cannot start with `客`
 --> a.json:2:41
  |
2 |   \"configName\": \"客服\", \"parentAgentKey\": \"客服\"
  |                                           ^^^^^^ /parentAgentKey
  |
  = help: use ASCII letters and digits, and after the first also `.`, `_`, `:` and `-`"
    );
}

#[test]
fn masks_secrets_even_in_broken_text() {
    for entry in [
        r#""environmentVariables": {"TOKEN": "hunter2"}"#,
        r#""environmentVariables": {"A": ["hunter2"], "B": "hunter2"}"#,
        r#""environmentVariables": {"A": "hunter2", "A": "hunter2"}"#,
        r#""environmentVariables": {"A": 7373737373737373737}"#,
        r#""environmentVariables": {"A": hunter2}"#,
        r#""environmentVariables": {"A": 'hunter2'}"#,
        r#""environmentVariables": {"A": “hunter2”}"#,
        r#""environmentVariables": {"A": "x\hunter2"}"#,
        r#""environmentVariables": {"A": "hunter2",}"#,
        r#""environmentVariables": {"A": "hunter2" "B": "hunter2"}"#,
        r#""environmentVariables": {"A": hunter2:hunter2}"#,
        r#""environmentVariables": "TOKEN=hunter2""#,
        r#""environmentVariables": {"A=hunter2"}"#,
        r#""environmentVariables": {"A=hunter2": ["x"]}"#,
        r#""environmentVariables": {"A=hunter2": "", "A=hunter2": ""}"#,
        r#""environmentVariables": {"A\u003dhunter2": ""}"#,
        r#""environmentVariables": {'A=hunter2': ""}"#,
        r#""environmentVariables": {"A=hunter2": "",}, "skills": 1"#,
        r#""mcpServersConfig": {"a": {"command": "c", "env": {"A=hunter2": []}}}"#,
        r#""mcpServersConfig": {"a": {"headers": {"Cookie: hunter2": ""}}}, "skills": 1"#,
        r#""TOKEN=hunter2": """#,
        r#""enviromentVariables": {"A": "hunter2"}"#,
        r#""claudeJsonConfig": "{"key": "hunter2", "b": "hunter2"}""#,
        r#""claudeJsonConfig": "hunter2""#,
        r#""mcpServersConfig": ["hunter2"]"#,
        r#""skills": 1, "mcpServersConfig": {"a": {"args": ["hunter2"]}}"#,
        r#""description": "hunter2" // hunter2"#,
        "\"description\": \"hunter2\nhunter2\"",
    ] {
        let shown = snippets(&format!(r#"{{"configName": "a", {entry}}}"#));
        assert!(!shown.contains("hunter2") && !shown.contains("7373"), "{shown}");
    }
}

#[test]
fn a_key_is_shown_up_to_the_value_typed_into_it() {
    let shown = snippets(r#"{"configName": "a", "environmentVariables": {"DSN=hunter2": ""}}"#);
    assert!(shown.contains("a.json:1:46") && shown.contains(r#"{"DSN=…": ""}}"#), "{shown}");
}

#[test]
fn stays_short_and_inert() {
    let filler = r#""x","#.repeat(100_000);
    let key = r"\u001b[2J".to_owned() + "\u{9b}\u{202e}" + &"k".repeat(10_000);
    for tail in [format!(r#""y"], "{key}": 1}}"#), "1]}".to_owned(), "]}".to_owned()] {
        let shown = snippets(&format!(r#"{{"configName": "a", "enabledTools": [{filler}{tail}"#));
        assert!(shown.len() < 800, "{shown}");
        assert!(!shown.contains(['\u{1b}', '\u{9b}', '\u{202e}']), "{shown:?}");
    }
}

#[test]
fn colour_is_asked_for() {
    let error = AgentDefinition::from_json("{}").unwrap_err();
    let snippet = Snippet::new(&error.problems()[0], "{}");
    assert!(snippet.ansi(true).to_string().contains('\u{1b}'));
    assert!(!snippet.to_string().contains('\u{1b}'));
}
