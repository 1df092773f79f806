use agent_definition::format::Format;
use serde_json::json;

use crate::Sandbox;
use crate::common::{files, read};

#[test]
fn every_format_starts_clean_and_formatted() {
    for format in Format::ALL {
        for settings in ["", "release = '2026.7.1'"] {
            let sandbox = Sandbox::with(&[("agentdef.toml", settings)]);
            sandbox.run(&format!("init --format {format} desk")).exits(0).says("wrote ");
            sandbox.run("check --deny-warnings .").exits(0).says(&format!("read: {format} 1"));
            sandbox.run("fmt --check .").exits(0);
        }
    }
}

#[test]
fn nothing_is_overwritten_and_nothing_half_written() {
    for format in Format::ALL {
        let sandbox = Sandbox::with(&[]);
        let (init, all) = (format!("init --format {format} desk"), || files(&sandbox.path("")));
        for name in ["../desk", "/desk", "a/b", ".", "客:服"] {
            sandbox.run(&format!("init --format {format} {name}")).exits(2);
        }
        assert!(all().is_empty());
        sandbox.run(&init).exits(0);
        for kept in all() {
            for file in all() {
                std::fs::remove_file(file).unwrap();
            }
            std::fs::write(&kept, "mine").unwrap();
            sandbox.run(&init).exits(2).says("already exists");
            assert_eq!((read(&kept), all()), ("mine".to_owned(), vec![kept]));
        }
    }
}

#[test]
fn a_new_agent_may_use_no_tool() {
    let sandbox = Sandbox::with(&[]);
    for format in ["definition", "openclaw", "zhin", "harness"] {
        sandbox.run(&format!("init --format {format} desk")).exits(0);
    }
    let agent = &sandbox.run("fmt desk.json").json();
    assert_eq!(
        json!([agent["enabledTools"], agent["runtimeMethods"]]),
        json!([[], {"mode": "none"}])
    );
    for tool in ["read", "exec", "message"] {
        assert_eq!(
            sandbox.run(&format!("resolve openclaw.json --tool {tool}")).json()["allowed"],
            false
        );
    }
    assert_eq!(sandbox.run("fmt agents/desk/agent.json").json()["tools"], json!(["none"]));
    assert_eq!(sandbox.run("fmt harness.json").json()["allowedTools"], json!(["none"]));
}

#[test]
fn completions_know_the_commands_and_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = Sandbox::with(&[]).run(&format!("completions {shell}")).exits(0).stdout;
        assert!(script.contains("deny-warnings") && script.contains("init"), "{shell}");
    }
}
