//! examples/runner.rs, as a tenant meets it.

#[allow(dead_code)]
#[path = "../../examples/runner.rs"]
mod example;

use agent_definition::access::Call;
use example::{AGENT, ceiling, start};
use serde_json::json;

#[test]
fn an_agent_is_admitted_launched_and_policed() {
    let session = start(&ceiling().unwrap(), "acme", AGENT).unwrap();
    assert_eq!(
        json!(session.launch.mcp_servers)["issues"]["url"],
        "https://issues.example.com/acme"
    );
    let may_read =
        |path| session.access.decide(Call::tool("Read", &json!({"file_path": path}))).is_allowed();
    assert_eq!(["/srv/acme/docs/a.md", "/srv/other/docs/a.md"].map(may_read), [true, false]);
}

#[test]
fn each_excess_is_refused_at_its_line() {
    let text = AGENT
        .replace("git log", "git")
        .replace("300", "900")
        .replace("issues.example", "evil.example");
    let refusal = start(&ceiling().unwrap(), "acme", &text).err().unwrap();
    let mut lines =
        Vec::from_iter(refusal.report.problems().iter().map(|it| it.location().unwrap().line()));
    lines.sort();
    assert_eq!(lines, [4, 6, 9]);
}
