use agent_definition::Source;
use agent_definition::access::Part;
use agent_definition::access::Verdict::{Narrower, Same, Unknown, Wider};
use agent_definition::format::{Format, Options, Subject};

use crate::{agent, text};

#[test]
fn a_review_goes_by_what_claude_code_does() {
    let server = "mcpServers: [{s: {command: x}}]";
    for (old, new, verdict) in [
        ("tools: Read, Grep", "tools: [Grep, Read]\nmodel: opus\ncolor: red\nmaxTurns: 3", Same),
        ("tools: Task", "tools: Agent", Same),
        ("", "tools: '*'", Same),
        ("permissionMode: manual", "permissionMode: default", Same),
        ("tools: Read", "tools: Read, Bash\ndisallowedTools: Bash", Same),
        ("tools: Read", "allowed-tools: Read", Wider),
        ("tools: Read", "# ---\ntools: Read", Wider),
        ("tools: Read # , Bash", "model: a: b\ntools: Read # , Bash", Wider),
        ("tools: Grep", "tools: Grep\nmemory: user", Wider),
        ("disallowedTools: Bash", "disallowedTools: Bash, *", Wider),
        ("disallowedTools: Bash", "disallowedTools: bash", Wider),
        ("tools: Bash(git log:*)", "tools: Bash", Wider),
        ("disallowedTools: Bash", "disallowedTools: Bash(rm *)", Wider),
        ("tools: Agent(b)", "tools: Agent(b, c)", Wider),
        ("permissionMode: plan", "permissionMode: acceptEdits", Wider),
        ("", "permissionMode: bypassPermissions", Wider),
        ("isolation: worktree", "", Wider),
        ("background: true", "", Wider),
        ("", server, Wider),
        ("", "mcpServers: [s]", Wider),
        ("", "skills: b", Wider),
        (server, "mcpServers: [{s: {command: y}}]", Unknown),
        ("", "hooks: {Stop: []}", Same),
        ("", "hooks: {Stop: [{hooks: [{type: command, command: x}]}]}", Unknown),
        ("", "tomorrow: 1", Unknown),
        ("tools: Read, mcp__*", "tools: Read, mcp__a__b", Unknown),
        ("allowed-tools: Read", "tools: Read", Narrower),
        ("", "permissionMode: plan", Narrower),
        ("", "tools:", Narrower),
        ("", "disallowedTools: Bash(rm *)", Narrower),
    ] {
        let review = agent(old).access().unwrap().review(&agent(new).access().unwrap());
        assert_eq!(review.verdict(), verdict, "{old} to {new}: {review}");
    }
}

#[test]
fn a_memory_and_a_server_bring_their_tools() {
    let agent = agent(
        "tools: Grep, Workflow\nmemory: user\ndisallowedTools: Write, mcp__s_1__b\nmcpServers: [{s.1: {command: x}}]",
    );
    assert_eq!(agent.effective_tools().unwrap().unwrap(), ["Grep", "Read", "Edit", "mcp__s_1"]);
    let access = agent.access().unwrap();
    assert_eq!(
        ["mcp__s_1__a", "mcp__s_1__b"].map(|it| access.allows(Part::Tools, it)),
        [Some(true), Some(false)]
    );
}

#[test]
fn no_misplaced_secret_is_shown() {
    let snapshot = |lines: &str| {
        let subject =
            Subject::from_source("a.md", Source::from_reader(text(lines).as_bytes()).unwrap());
        subject.snapshot(Format::Claude, &Options::new()).unwrap()
    };
    for lines in [
        "tools: Read\nmcpServers: ['npx server --key hunter']",
        "tools: Read\nmcpServers: ['https://example.com/?k=hunter']",
        "# ---\nmcpServers: [{s: {command: x, env: {A: hunter}}}]",
    ] {
        let (old, new) = (snapshot("tools: Read"), snapshot(lines));
        let diffs = [old.diff(&new).unwrap(), new.diff(&old).unwrap()];
        let json = serde_json::to_string(&diffs).unwrap();
        let shown = format!("{} {} {} {json}", new.access(), old.review(&new), diffs[0]);
        assert!(!shown.contains("hunter"), "{shown}");
    }
}
