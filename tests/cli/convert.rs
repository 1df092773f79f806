use serde_json::json;

use crate::Sandbox;
use crate::common::read;

const AGENT: &str = r#"{"configName": "helper", "modelName": "m", "systemPrompt": "Be kind."}"#;

#[test]
fn prints_the_value_and_the_losses() {
    let sandbox = Sandbox::with(&[]);
    let typical = "convert --format definition --to harness @benches/data/typical.json";
    sandbox.run(typical).exits(1).says("`provider`").says("widens-access");
    let notes = sandbox.run(typical).says("note: the option `allow_wider` is --allow-wider");
    assert_eq!(notes.stderr.matches("--provider").count(), 1, "only the command names a flag");

    let complete = format!("{typical} --key support --provider bedrock --allow-wider");
    let text = sandbox.run(&complete).exits(0).says("dropped /pricingCoefficient");
    let all = sandbox.run(&format!("{complete} --output json")).exits(0).json();
    assert_eq!(all["value"], text.json());
    let widening: Vec<_> =
        all["losses"].as_array().unwrap().iter().filter(|loss| loss["widens"] == true).collect();
    assert_eq!(
        widening.iter().map(|loss| &loss["pointer"]).collect::<Vec<_>>(),
        ["/runtimeMethods"]
    );
    assert_eq!(sandbox.run(&format!("{complete} --strict --out h.json")).exits(1).stdout, "");
    assert!(!sandbox.path("h.json").exists());
    sandbox.pipe(AGENT, "convert --to harness --provider bedrock --strict -").exits(0);
}

#[test]
fn overwrites_only_with_force() {
    let sandbox = Sandbox::with(&[("a.json", AGENT)]);
    for (arguments, written) in [
        ("--to harness --provider bedrock --out h.json", "h.json"),
        (
            "--to zhin --key k --description d --package-version 1.0.0 --out agents",
            "agents/k/system.md",
        ),
        ("--to openclaw --key k --out .openclaw", ".openclaw/workspace/AGENTS.md"),
    ] {
        let command = format!("convert a.json {arguments}");
        sandbox.run(&command).exits(0);
        std::fs::write(sandbox.path(written), "mine").unwrap();
        sandbox.run(&command).exits(2);
        assert_eq!(read(sandbox.path(written)), "mine");
        sandbox.run(&format!("{command} --force")).exits(0);
    }
    for written in ["h.json", "agents/k", ".openclaw"] {
        sandbox.run(&format!("check --deny-warnings {written}")).exits(0);
        let back = sandbox.run(&format!("convert --to definition {written}")).exits(0).json();
        assert_eq!(
            json!([back["configName"], back["systemPrompt"]]),
            json!(["helper", "Be kind."]),
            "{written}"
        );
    }
}

#[test]
fn a_prompt_file_is_never_left_out_in_silence() {
    let sandbox = Sandbox::with(&[("a.json", AGENT)]);
    sandbox
        .run("convert a.json --to openclaw --key k")
        .exits(0)
        .says("not written workspace/AGENTS.md");
    sandbox
        .run("convert a.json --to openclaw --key k --out c.json")
        .exits(2)
        .says("write to a folder");
    let all = sandbox.run("convert a.json --to openclaw --key k --output json").json();
    assert_eq!(all["files"], json!({"workspace/AGENTS.md": "Be kind."}));
}

#[test]
fn a_key_leads_nowhere_else() {
    let sandbox = Sandbox::with(&[("a.json", AGENT)]);
    for target in ["zhin --description d --package-version 1.0.0", "openclaw"] {
        sandbox.run(&format!("convert a.json --to {target} --key ../up --out out/in")).exits(1);
    }
    assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 1);
}

#[test]
fn picks_an_openclaw_agent() {
    let config = "{agents: {ownership: 'explicit', entries: {a: {name: 'A'}, b: {name: 'B', skills: ['s']}}}}";
    let sandbox = Sandbox::with(&[("c.json5", config)]);
    sandbox.run("convert c.json5 --to definition").exits(2).says("agents: a, b");
    assert_eq!(sandbox.run("convert c.json5 --to definition --key a").json()["configName"], "A");
    let agent =
        sandbox.run("convert c.json5 --to definition --agent b --skill-version s=1.0.0").json();
    assert_eq!(agent["skills"], json!([{"skillKey": "s", "semanticVersion": "1.0.0"}]));
}
