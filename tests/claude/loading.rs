use agent_definition::access::Part;
use agent_definition::claude::{Count, McpEntry, McpServer, Subagent};
use serde_json::json;

use crate::common::{json_lines, repository, summary};
use crate::{agent, text};

#[test]
fn it_loads_what_claude_code_does_with_the_same_tools() {
    let cases = json_lines(repository("tests/data/claude/cases.jsonl"));
    let mut different = Vec::new();
    for case in &cases {
        let text = case["text"].as_str().unwrap();
        let report = Subagent::check_markdown(text);
        assert!(report.problems().iter().all(|it| it.location().is_some()), "{text}");
        let ours = Subagent::from_markdown(text).ok().map(|agent| {
            assert_eq!(agent.to_markdown(), text);
            let access = agent.access().unwrap();
            let mut tools = vec!["Agent", "Bash", "Edit", "Read", "Write"];
            tools.retain(|tool| access.allows(Part::Tools, tool).unwrap());
            json!([agent.description(), tools])
        });
        assert_eq!(ours.is_some(), report.is_valid(), "{text}");
        if ours.unwrap_or(json!([null, null])) != json!([case["description"], case["tools"]]) {
            different.push(text);
        }
    }
    let documented = ["\u{7}", ".nan", "1e999", "? [a]", "  \t- Read"];
    assert_eq!((cases.len(), different.len()), (499, documented.len()), "{different:?}");
    assert!(different.iter().zip(documented).all(|(text, cause)| text.contains(cause)));
}

#[test]
fn what_loads_otherwise_than_meant_is_a_warning() {
    for (lines, expected) in [
        ("tools: Read, mcp__a__b, Task\nmaxTurns: '3'\nx-y: [a]", &["unknown-key /x-y"][..]),
        ("Tools: Read", &["unknown-key /Tools"]),
        ("tools:", &["wrong-type /tools"]),
        ("tools: [Read, Grpe, 3]", &["unknown-reference /tools/1", "wrong-type /tools/2"]),
        ("tools: read", &["unknown-reference /tools", "never-launched /tools"]),
        ("tools: Read, *", &["ignored-by-claude /tools"]),
        (
            "tools: [Agent(b), Workflow]",
            &["ignored-by-claude /tools/0", "ignored-by-claude /tools/1"],
        ),
        ("disallowedTools: Bash, *", &["ignored-by-claude /disallowedTools"]),
        ("tools: Read\ntools: Bash", &["duplicate-key /tools"]),
        ("# --- access ---\ntools: Read", &["misread-by-claude "]),
        ("---\ntools: Read", &["misread-by-claude "]),
        (
            "model: a: b\ntools: Read # , Bash",
            &["misread-by-claude /tools", "unknown-reference /tools"],
        ),
        ("model: sonet\ncolor: teal", &["unknown-value /model", "unknown-value /color"]),
        ("mcpServers: {a: {command: b}}", &["wrong-type /mcpServers"]),
        ("mcpServers: [{a: {url: b}}]", &["missing-key /mcpServers/0/a"]),
        ("hooks: {Stop: x}", &["wrong-type /hooks/Stop"]),
        ("hooks: {Stop: 'false'}", &["wrong-type /hooks/Stop"]),
    ] {
        let report = Subagent::check_markdown(&text(lines));
        assert!(report.is_valid(), "{report}");
        assert_eq!(summary(report.problems()), expected, "{lines}");
        assert_eq!(agent(lines).warnings().warning_count(), expected.len(), "{lines}");
    }
}

#[test]
fn faults_come_together_each_in_its_place() {
    let error = Subagent::from_markdown("---\nname: 客服:一\nhooks: nope\n---\n").unwrap_err();
    assert_eq!(
        error.to_string(),
        "2:1: missing key `description`\n\
         2:7: /name: a name cannot start with `-`, or have a colon (use lower-case letters, with `-` between words)\n\
         3:8: /hooks: expected an object of events, such as `PreToolUse`, found a string"
    );
    let second_reading = Subagent::check_markdown(
        "---\nname: a\ndescription: 客: \"服\"\nx:\n\t- y\nmemory: 3\n---\n",
    );
    assert_eq!(second_reading.problems()[1].location().unwrap().to_string(), "6:9");
    assert_eq!(
        summary(Subagent::new("-a", "", "").unwrap_err().problems()),
        ["invalid-format /name", "blank /description"]
    );
}

#[test]
fn values_are_typed_and_the_rest_is_kept() {
    let agent = agent(
        "maxTurns: '3'\nmemory: global\nmcpServers: [a, {b: {command: c, env: {K: hunter2}}}]",
    );
    let front = &agent.frontmatter;
    assert_eq!((front.max_turns, front.memory), (Count::new(3).ok(), None));
    assert_eq!(front.extra["memory"], "global");
    let servers = front.mcp_servers.as_deref().unwrap();
    assert!(
        matches!(servers, [McpEntry::Name(_), McpEntry::Inline(it)] if matches!(it["b"], McpServer::Local(_)))
    );
    assert!(!format!("{agent:?}").contains("hunter2"));
}

#[test]
fn utf_16_and_a_second_mark_are_errors_with_a_fix() {
    use agent_definition::format::{Format, Options, Subject};

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.md");
    for (how, bytes) in crate::common::as_people_save(&text("")) {
        std::fs::write(&path, bytes).unwrap();
        let is_refused = how.contains("16") || how.contains("two marks");
        assert_eq!(
            summary(Subagent::check_path(&path).problems()),
            ["encoding "][..usize::from(is_refused)],
            "{how}"
        );
        Subject::from_path(&path)
            .unwrap()
            .fix(Format::Claude, &Options::new())
            .unwrap()
            .save()
            .unwrap();
        assert!(Subagent::check_path(&path).is_empty(), "{how}");
    }
}

#[test]
fn a_secret_that_is_written_out_and_a_variable_that_is_not_filled_in_are_warned_of() {
    let hook =
        "hooks: {Stop: [{hooks: [{type: http, url: 'http://u', headers: {X-Token: hunter2}}]}]}";
    let server = |settings: &str| format!("mcpServers:\n  - s: {{{settings}}}");
    for (lines, expected) in [
        (server("command: x, env: {TOKEN: hunter2}"), "literal-secret /mcpServers/0/s/env/TOKEN"),
        (server("command: x, args: [--token=hunter2]"), "literal-secret /mcpServers/0/s/args/0"),
        (hook.to_owned(), "literal-secret /hooks/Stop/0/hooks/0/headers/X-Token"),
        (server("command: x, env: {A: '${A}'}"), "ignored-by-claude /mcpServers/0/s/env/A"),
        (server("type: http, url: '${A}'"), "ignored-by-claude /mcpServers/0/s/url"),
        (server("type: http, url: u, headers: {X-Token: '${A}'}"), ""),
        (server("command: sh, args: [-c, 'x ${A}']"), ""),
    ] {
        let report = Subagent::check_markdown(&text(&lines));
        assert_eq!(summary(report.problems()).join(", "), expected, "{lines}");
        assert!(report.is_valid() && !format!("{report} {report:?}").contains("hunter2"));
    }
}
