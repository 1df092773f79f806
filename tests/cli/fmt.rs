use crate::common::read;
use crate::{Sandbox, VALID};

const TIDY: &str = "{\n  \"configName\": \"a\"\n}\n";

#[test]
fn prints_checks_and_writes() {
    let sandbox =
        Sandbox::with(&[("a.json", VALID), ("windows.json", "\u{feff}{\r\n\"configName\":\"a\"}")]);
    assert_eq!(sandbox.run("fmt a.json").exits(0).stdout, TIDY);
    assert_eq!(sandbox.pipe(VALID, "fmt --with-defaults -").json()["pricingCoefficient"], 1);
    sandbox.run("fmt --check a.json").exits(1).says("a.json is not formatted");
    assert_eq!(read(sandbox.path("a.json")), VALID);

    sandbox.run("fmt --write a.json windows.json").exits(0);
    assert_eq!(read(sandbox.path("a.json")), TIDY);
    assert_eq!(
        read(sandbox.path("windows.json")),
        format!("\u{feff}{}", TIDY.replace('\n', "\r\n"))
    );
    sandbox.run("fmt --check a.json windows.json").exits(0);
    sandbox.pipe(VALID, "fmt --write -").exits(2);
}

#[test]
fn write_refuses_to_lose_anything() {
    for (text, cause) in [
        (r#"{"configName": "a", "containerPorts": [123456789012345678901234567890]}"#, "digits"),
        ("{\"configName\": \"a\"} // note", "comment"),
        ("{agents: {}} // note", "comment"),
        ("agents: {}\n", "YAML"),
        (r"{agents: {defaults: {workspace: 'C:\Users'}}}", "backslash"),
        ("{agents: {}, x: 0x10}", "decimal"),
        ("{agents: {}, x: 0.1234567890123456789}", "round this number"),
        (
            r#"{"name": "h", "model": {"provider": "bedrock", "modelId": "m"}, "x": 123456789012345678901}"#,
            "digits",
        ),
    ] {
        let sandbox = Sandbox::with(&[("a.json", text)]);
        sandbox.run("fmt --write a.json").exits(1).says(cause);
        assert_eq!(read(sandbox.path("a.json")), text);
    }
}

#[test]
fn keeps_unknown_keys_includes_and_nested_order() {
    let sandbox = Sandbox::with(&[]);
    let compact = |text: &str| {
        sandbox.pipe(text, "fmt -").exits(0).stdout.split_whitespace().collect::<String>()
    };
    for text in [
        r#"{"name":"h","model":{"provider":"bedrock","modelId":"m"},"x":{"z":1,"a":2}}"#,
        r#"{"agents":{"$include":"agents.json5"},"channels":{"z":1,"a":2}}"#,
        r#"{"configName":"a\u009b2J"}"#,
    ] {
        assert_eq!(compact(text), text);
    }
}

#[test]
fn digits_and_escapes_stay_as_they_are_spelt() {
    let sandbox = Sandbox::with(&[]);
    for text in [
        r#"{"configName":"\u5ba2\/","containerPorts":[1e3,-0,{"\u00e9":2.0}],"pricingCoefficient":1.50}"#,
        r#"{"name":"h","model":{"provider":"bedrock","modelId":"\u006d","temperature":0.70}}"#,
        r#"{"agents":{"defaults":{"workspace":"\u00a0","params":{"t":1.10}}}}"#,
    ] {
        let tidy = sandbox.pipe(text, "fmt -").exits(0).stdout;
        assert_eq!(tidy.split_whitespace().collect::<String>(), text);
    }
}

#[test]
fn json5s_own_spellings_become_the_nearest_in_json() {
    let text = r#"{agents: {}, x: [.50, -.50, +1.10, 5., '\x41\u200b\'"']}"#;
    let tidy = Sandbox::with(&[]).pipe(text, "fmt -").exits(0).stdout;
    assert_eq!(
        tidy.split_whitespace().collect::<String>(),
        r#"{"agents":{},"x":[0.50,-0.50,1.10,5.0,"\u0041\u200b'\""]}"#
    );
}

#[test]
fn redact_masks_secrets_in_any_format_and_writes_nothing() {
    let sandbox = Sandbox::with(&[
        ("a.json", r#"{"configName": "a", "environmentVariables": {"A": "hunter2"}}"#),
        ("c/openclaw.json", "// hunter2\n{gateway: {auth: {token: 'hunter2'}}}"),
    ]);
    assert_eq!(
        sandbox.run("fmt --redact a.json").exits(0).json()["environmentVariables"]["A"],
        "<redacted>"
    );
    let all = sandbox.run("fmt --redact .").exits(0).stdout;
    assert!(all.matches("<redacted>").count() == 2 && !all.contains("hunter2"), "{all}");
    sandbox.run("fmt --redact --write a.json").exits(2);
}
