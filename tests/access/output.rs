use agent_definition::access::{Access, Finding, Review, Team, Verdict};
use agent_definition::format::Snapshot;
use agent_definition::{AgentDefinition, Report};
use serde_json::{Value, json};

use crate::{agent, bundle};

fn review(old: Value, new: Value) -> Review {
    agent(old).access().unwrap().review(&agent(new).access().unwrap())
}

#[test]
fn a_review_as_json() {
    assert_eq!(
        json!(review(json!({"enabledTools": []}), json!({"enabledTools": ["Bash"]}))),
        json!({"verdict": "wider", "omitted": 0, "findings": [{
            "agent": "a", "verdict": "wider", "part": "tools", "file": null, "pointer": "/enabledTools/0",
            "reason": "`a` may now use `Bash`", "via": [],
        }]})
    );
}

#[test]
fn an_access_as_text_and_json() {
    let access =
        agent(json!({"enabledTools": ["Read"], "environmentVariables": {"KEY": "hunter"}}))
            .access()
            .unwrap();
    assert_eq!(
        access.to_string(),
        "a (definition)\n  \
         tools: may use `Read` (/enabledTools)\n  \
         runtime-methods: may call any runtime method (/runtimeMethods)\n  \
         skills: may not load any skill (/skills)\n  \
         sub-agents: may not start any sub-agent (/subAgents)\n  \
         credentials: `environmentVariables.KEY` is set (/environmentVariables/KEY)"
    );
    assert_eq!(
        json!(access)["grants"][0],
        json!({"part": "tools", "text": "may use `Read`", "file": null, "pointer": "/enabledTools"})
    );
}

#[test]
fn users_text_is_only_in_code_spans() {
    let hostile = [
        "` @evil <img src=x> [evil](x)",
        "\n# evil\r",
        "``evil``",
        "",
        " ",
        "\u{1b}[evil\u{202e}",
        "evil\\",
    ];
    for text in hostile {
        let new = json!({"configName": format!("n{text}"), "enabledTools": [text], "environmentVariables": {text: 1}});
        let review = review(json!({"enabledTools": []}), new);
        let markdown = review.to_markdown();
        assert_eq!(markdown.lines().count(), 6, "{markdown}");
        assert!(
            !markdown.contains("``") && !markdown.contains(['\r', '\u{1b}', '\u{202e}']),
            "{markdown}"
        );
        for line in markdown.lines() {
            assert_eq!(line.matches('`').count() % 2, 0, "{line}");
            assert!(!line.split('`').step_by(2).any(|outside| outside.contains("evil")), "{line}");
        }
        assert!(!review.to_string().contains(['\r', '\u{1b}', '\u{202e}']));
    }
}

#[test]
fn markdown_fits_in_a_comment() {
    let side = |tool: &str| {
        bundle(&(0..3000).map(|n| (format!("a{n}"), json!({"enabledTools": [tool]}))).collect())
    };
    let markdown = side("Read").review(&side("Bash")).to_markdown();
    let listed = markdown.matches("\n- ").count();
    assert!(markdown.len() < 65_536 && markdown.starts_with("### Agent access: wider\n"));
    assert!(markdown.ends_with(&format!("\n{} more findings are not listed.\n", 6000 - listed)));
}

#[test]
fn a_side_that_cannot_be_read_is_unknown() {
    let review = Review::from(&Report::from(AgentDefinition::from_json("{}").unwrap_err()));
    assert_eq!((review.verdict(), review.findings().len()), (Verdict::Unknown, 1));
    assert!(!Review::from(&Report::default()).passes());
}

#[test]
fn the_types_cross_threads() {
    fn shared<T: Send + Sync + Clone + std::fmt::Debug>() {}
    let _ =
        (shared::<Access>, shared::<Team>, shared::<Review>, shared::<Finding>, shared::<Snapshot>);
}
