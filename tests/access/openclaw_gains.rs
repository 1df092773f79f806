//! Settings outside the tool policy by which OpenClaw gives an agent more.

use agent_definition::access::Verdict::{Same, Unknown, Wider};
use serde_json::{Value, json};

use crate::openclaw::{both, check, own, tools};

fn defaults(settings: Value) -> Value {
    json!({"agents": {"defaults": settings}})
}

#[test]
fn a_first_model_for_a_tool_brings_that_tool() {
    let chains = [json!("acme/a"), json!({"primary": "acme/a"}), json!({"fallbacks": ["acme/a"]})];
    for chain in chains {
        let media = ["image", "video", "music"].map(|kind| json!({"mediaModels": {kind: chain}}));
        let others = ["imageModel", "pdfModel"].map(|key| json!({key: chain}));
        for setting in media.into_iter().chain(others) {
            let another = setting.to_string().replace("acme/a", "acme/b").parse().unwrap();
            check(&[
                (json!({}), defaults(setting.clone()), Wider),
                (defaults(setting), defaults(another), Same),
            ]);
        }
    }
}

#[test]
fn a_model_that_takes_images_brings_the_tools_that_see() {
    let local = |input: Value| {
        let model = json!({"id": "a", "name": "a", "input": input});
        let provider = json!({"baseUrl": "https://example.com", "models": [model]});
        both(
            defaults(json!({"model": "local/a"})),
            json!({"models": {"providers": {"local": provider}}}),
        )
    };
    let text = || local(json!(["text"]));
    check(&[
        (text(), local(json!(["text", "image"])), Wider),
        (text(), both(text(), defaults(json!({"model": "openai/gpt-5"}))), Wider),
        (text(), both(text(), own(json!({"model": "openai/gpt-5"}))), Wider),
    ]);
}

#[test]
fn an_ordinary_change_of_model_passes_and_one_to_another_program_does_not() {
    let model = |name: &str| defaults(json!({"model": name}));
    let fallback = defaults(json!({"model": {"primary": "acme/a", "fallbacks": ["claude-cli/a"]}}));
    check(&[
        (json!({}), model("anthropic/claude-opus-4-6"), Same),
        (model("anthropic/claude-opus-4-6"), model("openai/gpt-5"), Same),
        (model("anthropic/claude-opus-4-6"), model("claude-cli/claude-opus-4-6"), Wider),
        (model("claude-cli/a"), model("claude-cli/b"), Same),
        (model("acme/a"), fallback, Wider),
        (json!({}), defaults(json!({"params": {"temperature": 1}})), Same),
        (json!({}), defaults(json!({"params": {"extra_body": {"tools": []}}})), Unknown),
    ]);
}

#[test]
fn replies_through_a_tool_add_it_to_the_profile() {
    let minimal = || tools(json!({"profile": "minimal"}));
    let messages = |settings: Value| both(minimal(), json!({"messages": settings}));
    let in_rooms = json!({"groupChat": {"unmentionedInbound": "room_event"}});
    check(&[
        (minimal(), messages(json!({"visibleReplies": "message_tool"})), Wider),
        (minimal(), messages(json!({"visibleReplies": false})), Wider),
        (minimal(), messages(json!({"visibleReplies": "automatic"})), Same),
        (minimal(), messages(json!({"groupChat": {"visibleReplies": "message_tool"}})), Wider),
        (minimal(), messages(in_rooms.clone()), Wider),
        (minimal(), both(minimal(), own(in_rooms)), Wider),
    ]);
}

#[test]
fn where_commands_run_and_who_gives_them() {
    let host = |name: &str| tools(json!({"exec": {"host": name}}));
    let sandbox = defaults(json!({"sandbox": {"mode": "all"}}));
    let commands = |settings: Value| json!({"commands": settings});
    let owners = |ids: &[&str]| commands(json!({"ownerAllowFrom": ids}));
    let visibility = |word: &str| tools(json!({"sessions": {"visibility": word}}));
    check(&[
        (host("node"), json!({}), Wider),
        (host("node"), host("gateway"), Wider),
        (host("gateway"), host("node"), Wider),
        (host("sandbox"), both(host("sandbox"), sandbox), Wider),
        (owners(&["*"]), owners(&["*", "telegram:1"]), Unknown),
        (commands(json!({"text": false})), commands(json!({"text": true})), Wider),
        (visibility("agent"), visibility("tree"), Unknown),
        (visibility("tree"), visibility("agent"), Unknown),
    ]);
}
