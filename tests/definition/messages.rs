//! Whole messages, as a user reads them.

use agent_definition::AgentDefinition;

fn message(text: &str) -> String {
    AgentDefinition::from_json(text).unwrap_err().to_string()
}

/// Each pair of lines is an entry to put in a minimal definition, and its problem.
fn assert_entries(pairs: &str) {
    let lines: Vec<_> = pairs.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    for pair in lines.chunks(2) {
        assert_eq!(message(&format!("{{\"configName\": \"a\",\n{}}}", pair[0])), pair[1]);
    }
}

#[test]
fn keys() {
    assert_entries(
        r#"
        "model_name": "m"
        2:1: /model_name: unknown key `model_name` (did you mean `modelName`?)
        "timeout": 5
        2:1: /timeout: unknown key `timeout` (did you mean `timeoutSeconds`?)
        "sytemPrompt": ""
        2:1: /sytemPrompt: unknown key `sytemPrompt` (did you mean `systemPrompt`?)
        "colour": 1
        2:1: /colour: unknown key `colour`
        "$schema": "x"
        2:1: /$schema: unknown key `$schema` (the contract allows no `$schema` key in a definition; remove it, and give your editor the schema in its settings)
        "resourceKey": "x"
        2:1: /resourceKey: unknown key `resourceKey` (identity is not allowed in a definition: it comes from the Baijimu command's arguments and the bundle's owner; remove the key)
        "subAgents": [{"agentKey": "k", "x": 1}]
        2:33: /subAgents/0/x: unknown key `x` (this object takes `agentKey`, `description`, `callName` or `name`)
        "\u0063onfigName": "b"
        2:1: /configName: duplicate key `configName` (keep one; programs disagree on which of the two counts)
        "\u001b[2J\u202e": 1
        2:1: /\u{1b}[2J\u{202e}: unknown key `\u{1b}[2J\u{202e}`
        "#,
    );
}

#[test]
fn values() {
    assert_entries(
        r#"
        "timeoutSeconds": "600"
        2:19: /timeoutSeconds: expected a whole number, found a string (write 600, without quotes)
        "timeoutSeconds": 1.5
        2:19: /timeoutSeconds: expected a whole number, found 1.5
        "pricingCoefficient": 0
        2:23: /pricingCoefficient: must be greater than 0, but is 0
        "pricingCoefficient": 1e400
        2:23: /pricingCoefficient: the number is beyond the limit of a 64-bit float (about 1.8e308)
        "inheritSystemPrompt": "True"
        2:24: /inheritSystemPrompt: expected true or false, found a string (write true, without quotes)
        "skills": null
        2:11: /skills: expected an array, found null (write `[]`, or leave the key out)
        "skills": ["search"]
        2:12: /skills/0: expected an object, found a string (write `{"skillKey": ..., "semanticVersion": ...}`)
        "claudeJsonConfig": {}
        2:21: /claudeJsonConfig: expected a string, found an object (to hold JSON here, write it as one string)
        "parentAgentKey": "a客服"
        2:19: /parentAgentKey: the key `a客服` cannot contain `客` (use ASCII letters and digits, and after the first also `.`, `_`, `:` and `-`)
        "runtimeMethods": "none"
        2:19: /runtimeMethods: expected an object, found a string (write `{"mode": "none"}`)
        "runtimeMethods": {"mode": "ALL"}
        2:28: /runtimeMethods/mode: expected `all`, `none` or `selected`, found `ALL` (did you mean `all`?)
        "runtimeMethods": {"methods": [1], "mode": "all"}
        2:20: /runtimeMethods/methods: the mode `all` takes no `methods` (remove `methods`, or use the mode `selected`)
        "runtimeMethods": {"mode": "selected", "methods": []}
        2:51: /runtimeMethods/methods: a selection needs at least one method (to allow no method, use the mode `none`)
        "#,
    );
}

#[test]
fn versions() {
    for (version, expected) in [
        ("v1.2.0", "`v1.2.0` is not a semantic version (write `1.2.0`)"),
        ("1.2", "`1.2` is not a semantic version (write `1.2.0`)"),
        ("01.2.3-rc.1 ", "`01.2.3-rc.1 ` is not a semantic version (write `1.2.3-rc.1`)"),
        ("^1.2", "`^1.2` is a range, not an exact version (name one version, such as `1.2.0`)"),
        ("3.x", "`3.x` is a range, not an exact version (name one version, such as `1.2.0`)"),
        (
            "latest",
            "`latest` is not an exact version (write major.minor.patch, such as `1.2.0` or `2.0.0-rc.1`)",
        ),
    ] {
        let error = AgentDefinition::builder("a").skill("k", version).build().unwrap_err();
        assert_eq!(error.to_string(), format!("/skills/0/semanticVersion: {expected}"));
    }
}

#[test]
fn syntax() {
    assert_entries(
        r#"
        // note
        2:1: a comment is not JSON (remove the comment)
        "skills": [] /* note */
        2:14: a comment is not JSON (remove the comment)
        "modelName": "客服",
        2:18: a trailing comma is not JSON (remove the comma)
        "enabledTools": ["a", ]
        2:21: a trailing comma is not JSON (remove the comma)
        "unknownValuesToo": ["a", ]
        2:25: a trailing comma is not JSON (remove the comma)
        'modelName': 1
        2:1: single quotes are not JSON (use double quotes)
        modelName: 1
        2:1: expected a key (put every key in double quotes)
        "modelName": “m”
        2:14: curly quotes are not JSON (use straight `"`)
        "modelName"："m"
        2:12: the full-width `：` is not JSON (use `:`)
        "modelName": "m" "skills": []
        2:18: expected `,` or `}` (add the missing comma, or write a quote inside a string as `\"`)
        "modelName": None
        2:14: expected a value (put text in double quotes; the only bare words are `true`, `false` and `null`)
        "globalMount": "C:\data"
        2:19: this escape is not JSON (write a backslash as `\\`, in a Windows path too)
        "modelName": "\ud800"
        2:15: /modelName: a `\u` escape is a lone surrogate: half a character (write both halves of the pair, or the character itself)
        "#,
    );
    for (text, expected) in [
        ("", "1:1: the text is empty"),
        ("{\"configName\": \"a\"\n", "1:19: the text ends before this object does"),
        ("{\"configName\": \"客\n服\"}", "1:18: a string cannot hold a line break as it is"),
        ("{\u{a0}}", "1:2: the invisible character U+00A0 is not JSON"),
        ("\u{feff}```json\n{}", "1:1: a Markdown code fence is not JSON"),
        ("configName: a", "1:1: the text is not JSON"),
        ("{} {}", "1:4: there is more text after the document's end"),
    ] {
        assert!(message(text).starts_with(expected), "{}", message(text));
    }
}

#[test]
fn all_faults_come_at_once_in_the_order_of_the_text() {
    let text =
        "{\n  \"描述\": \"客服\", \"skills\": [{\"skillKey\": \"\"}],\n  \"timeoutSeconds\": 0\n}";
    let error = AgentDefinition::from_json(text).unwrap_err();
    let found: Vec<_> = error
        .problems()
        .iter()
        .map(|p| format!("{} {}", p.location().unwrap(), p.code()))
        .collect();
    assert_eq!(
        found,
        [
            "1:1 missing-key",
            "2:3 unknown-key",
            "2:26 missing-key",
            "2:39 blank",
            "3:21 out-of-range"
        ]
    );
    assert_eq!(&text[error.problems()[1].location().unwrap().span()], "\"描述\"");
}
