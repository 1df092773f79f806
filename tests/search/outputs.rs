use serde_json::{Value, json};

use crate::common::read;
use crate::{BAD, GOOD, Tree, WARNED};

fn hostile() -> Tree {
    Tree::with(&[
        (
            "a,b: 100%/我 [1]#?/x.json",
            "{\n\"configName\": \"客\", \"[a](b) {0} 50%0A\\n::error::y\": 1}",
        ),
        ("team/w.json", WARNED),
        ("team/rows\n::error::.json", "[]"),
    ])
}

#[test]
fn annotations_keep_users_text_as_text() {
    let lines = hostile().check().to_github();
    let lines: Vec<_> = lines.lines().collect();
    assert_eq!(lines[3..], ["::notice::passed over: team/rows\\n::error::.json"]);
    assert_eq!(
        lines[0],
        "::error file=a%2Cb%3A 100%25/我 [1]#?/x.json,line=2,col=20,title=unknown-key::\
         a,b: 100%25/我 [1]#?/x.json:2:20: /[a](b) {0} 50%250A\\n::error::y: \
         unknown key `[a](b) {0} 50%250A\\n::error::y`"
    );
    assert!(
        lines[1].starts_with("::warning file=team/w.json,line=1,col=57,title=literal-secret::")
    );
}

#[test]
fn sarif_keeps_users_text_as_text() {
    let tree = hostile();
    let log = tree.search(&["team", "a,b: 100%"]).check().to_sarif();
    let run = &log["runs"][0];
    let result = &run["results"][2];
    assert_eq!(
        result["locations"][0]["physicalLocation"],
        json!({
            "artifactLocation": {
                "uri": "a%2Cb%3A%20100%25/%E6%88%91%20%5B1%5D%23%3F/x.json",
                "uriBaseId": "%SRCROOT%",
            },
            "region": {"startLine": 2, "startColumn": 20},
        })
    );
    let text = result["message"]["text"].as_str().unwrap();
    assert!(text.starts_with(r"/\[a\](b) {{0}} 50%0A\\n::error::y: unknown key"), "{text}");
    let rule = &run["tool"]["driver"]["rules"][result["ruleIndex"].as_u64().unwrap() as usize];
    assert_eq!(
        json!([rule["id"], result["ruleId"], result["level"]]),
        json!(["unknown-key", "unknown-key", "error"])
    );
}

#[test]
fn sarif_stops_at_githubs_limit_and_says_how_many_are_left_out() {
    let faulty: Value = (0..100)
        .map(|index| (format!("k{index}"), index))
        .chain([("configName".into(), 0)])
        .collect();
    let (faulty, names) =
        (faulty.to_string(), Vec::from_iter((0..260).map(|n| format!("a{n}.json"))));
    let outcome = Tree::with(&Vec::from_iter(names.iter().map(|name| (&**name, &*faulty)))).check();
    let run = &outcome.to_sarif()["runs"][0];
    assert_eq!(run["results"].as_array().unwrap().len(), 25_000);
    let note = &run["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"];
    assert_eq!(note, "1260 more problems are not listed");
}

#[test]
#[ignore = "needs the published schema, which AGENT_DEFINITION_SARIF_SCHEMA names"]
fn sarif_fits_the_published_schema() {
    let schema = read(std::env::var("AGENT_DEFINITION_SARIF_SCHEMA").unwrap());
    // Its pattern for a language, which we never write, has a stray bracket.
    let schema: Value = schema.replace("{2}]?$", "{2}$").parse().unwrap();
    let validator = jsonschema::options().should_validate_formats(true).build(&schema).unwrap();
    let many: Value = (0..150)
        .map(|index| (format!("k{index}"), index))
        .chain([("configName".into(), 0)])
        .collect();
    let outside = Tree::with(&[("a.json", BAD)]);
    std::fs::remove_dir_all(outside.path(".git")).unwrap();
    for tree in [
        hostile(),
        outside,
        Tree::with(&[]),
        Tree::with(&[("a.json", GOOD)]),
        Tree::with(&[("a.json", &many.to_string()), ("agentdef.toml", "x")]),
    ] {
        let mut log = tree.check().to_sarif();
        let faults: Vec<_> = validator.iter_errors(&log).map(|it| it.to_string()).collect();
        assert_eq!(faults, [""; 0]);
        log["runs"][0]["columnKind"] = "bytes".into();
        assert!(!validator.is_valid(&log));
    }
}
