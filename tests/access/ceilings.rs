//! Ceilings with open parts and bounds, and what a refusal tells the agent's author.

use agent_definition::access::{Ceiling, Part, Review, Verdict};
use serde_json::{Value, json};

use crate::{agent, bundle};

fn ceiling(fields: Value) -> Ceiling {
    agent(fields).to_ceiling().unwrap()
}

fn review(ceiling: &Ceiling, fields: Value) -> Review {
    ceiling.review(&agent(fields).access().unwrap())
}

fn pointers(review: &Review) -> Vec<String> {
    review.to_report().problems().iter().map(|it| it.pointer().to_string()).collect()
}

#[test]
fn a_pattern_covers_no_further_command_and_no_way_out_of_its_folder() {
    let ceiling =
        ceiling(json!({"enabledTools": ["Bash(git log:*)", "Bash(* --help)", "Read(src/**)"]}));
    for (tool, passes) in [
        ("Bash(git log -3)", true),
        ("Read(./src/a/**)", true),
        ("Bash(git log && touch x)", false),
        ("Bash(git log ; touch x:*)", false),
        ("Bash(git log * | sh)", false),
        ("Bash(git log $(touch x))", false),
        ("Bash(git log > x)", false),
        ("Bash(git log \ntouch x)", false),
        ("Bash(touch x; ls --help)", false),
        ("Read(src/../.env)", false),
        ("Read(SRC/**)", false),
    ] {
        assert_eq!(review(&ceiling, json!({"enabledTools": [tool]})).passes(), passes, "{tool}");
    }
}

#[test]
fn an_open_part_admits_anything_and_hides_nothing_else() {
    let closed = ceiling(json!({"enabledTools": ["Read"], "environmentVariables": {"OURS": 1}}));
    let open = closed.clone().any(Part::Skills).any("credentials".parse().unwrap());
    let mut tenant = json!({"enabledTools": ["Read"], "skills": [{"skillKey": "s", "semanticVersion": "1.0.0"}]});
    tenant["environmentVariables"] = (0..150).map(|n| (format!("V{n}"), json!(n))).collect();
    assert!(!review(&closed, tenant.clone()).passes());
    assert_eq!(review(&open, tenant.clone()).verdict(), Verdict::Same);

    tenant["containerUserHomePath"] = json!("/root");
    assert_eq!(pointers(&review(&open, tenant)), ["/containerUserHomePath"]);
    let unread = json!({"enabledTools": ["Read"], "claudeJsonConfig": "{"});
    assert!(!review(&open.any(Part::Tools), unread).passes());
    assert!("variables".parse::<Part>().unwrap_err().to_string().contains("credentials"));
}

#[test]
fn the_model_the_timeout_and_the_price_are_bounded() {
    let ceiling = ceiling(json!({}))
        .any(Part::Credentials)
        .models(["qwen-*"])
        .max_timeout_seconds(600)
        .max_pricing_coefficient(1.5);
    let within = json!({"modelName": "qwen-max", "timeoutSeconds": 600, "pricingCoefficient": 1.5});
    for (patch, expected) in [
        (json!({}), &[][..]),
        (json!({"modelName": "opus"}), &["/modelName"]),
        (
            json!({"environmentVariables": {"ANTHROPIC_MODEL": "opus"}}),
            &["/environmentVariables/ANTHROPIC_MODEL"],
        ),
        (
            json!({"claudeJsonConfig": r#"{"env": {"ANTHROPIC_MODEL": "opus"}}"#}),
            &["/claudeJsonConfig/env/ANTHROPIC_MODEL"],
        ),
        (
            json!({"modelName": null, "timeoutSeconds": "absent"}),
            &["/modelName", "/timeoutSeconds"],
        ),
        (
            json!({"timeoutSeconds": 601, "pricingCoefficient": 1.6}),
            &["/timeoutSeconds", "/pricingCoefficient"],
        ),
        (
            json!({"claudeJsonConfig": r#"{"fallbackModel": "opus"}"#}),
            &["/claudeJsonConfig/fallbackModel"],
        ),
    ] {
        assert_eq!(
            pointers(&review(&ceiling, crate::patched(&within, &patch))),
            expected,
            "{patch}"
        );
    }
    let team = bundle(
        &json!({"p": {"modelName": "opus", "timeoutSeconds": 5}, "c": {"parentAgentKey": "p"}}),
    );
    assert_eq!(
        ceiling.review(team.agent("c").unwrap()).to_report().to_string(),
        "/modelName: `c` runs on `opus` (the ceiling allows only `qwen-*`), as it inherits from `p`"
    );
    assert!(!review(&ceiling.max_pricing_coefficient(f64::NAN), within).passes());
}

#[test]
fn a_refusal_points_into_the_agents_own_text() {
    let denials = json!({"permissions": {"deny": ["Bash(ls)", "Bash(rm:*)"]}}).to_string();
    let ceiling = ceiling(json!({"enabledTools": ["Read", "Bash"], "claudeJsonConfig": denials}));
    let text = "{\"configName\": \"a\",\n \"enabledTools\": [\"Bash\", \"Edit\"]}";
    let review = review(&ceiling, serde_json::from_str(text).unwrap());
    let refusal = json!(review.to_refusal(text).unwrap());
    assert_eq!(refusal["status"], 422);
    let problems = refusal["problems"].as_array().unwrap();
    assert_eq!(problems.len(), review.failing().count());
    let (own, lacking) = problems.split_last().unwrap();
    assert_eq!(
        json!([own["code"], own["pointer"], own["line"], own["column"]]),
        json!(["access-wider", "/enabledTools/1", 2, 27])
    );
    assert!(
        !lacking.is_empty() && lacking.iter().all(|it| it["pointer"] == "/claudeJsonConfig"),
        "{refusal}"
    );

    let team = bundle(
        &json!({"p": {"enabledTools": ["Read", "Edit"], "claudeJsonConfig": denials}, "c": {"parentAgentKey": "p"}}),
    );
    assert_eq!(pointers(&ceiling.review(team.agent("c").unwrap())), ["/enabledTools"]);
    assert_eq!(
        self::review(&ceiling, json!({"enabledTools": [], "claudeJsonConfig": denials}))
            .to_refusal(text),
        None
    );
}

#[test]
fn what_a_sub_agent_has_is_placed_at_the_list_of_sub_agents() {
    let fields =
        json!({"configName": "a", "enabledTools": ["Read"], "subAgents": [{"agentKey": "b"}]});
    let team = bundle(&json!({"a": fields, "b": {"enabledTools": ["Bash"]}, "c": {}}));
    let review = ceiling(fields.clone()).review_team(&team.reachable_from("a").unwrap());
    let refusal = review.to_refusal(&fields.to_string()).unwrap();
    assert_eq!(crate::common::summary(refusal.report.problems()), ["access-wider /subAgents"]);
}

#[test]
fn a_definition_whose_denial_does_nothing_is_no_ceiling() {
    for (settings, works) in [
        (json!({"permissions": {"deny": ["Bash"], "allow": ["bash(ls)"]}}), true),
        (json!({"deny": ["Bash"]}), false),
        (json!({"permissions": {"deny": ["bash(rm:*)"]}}), false),
    ] {
        let document = json!({"configName": "a", "claudeJsonConfig": settings.to_string()});
        let snapshot =
            crate::of_text(agent_definition::format::Format::Definition, &document).unwrap();
        assert_eq!(snapshot.to_ceiling().is_ok(), works, "{settings}");
    }
}

#[test]
fn a_template_whose_denial_does_not_work_is_no_ceiling() {
    for settings in [r#"{"deny": ["Bash"]}"#, r#"{"permissions": {"deny": ["bash(rm *)"]}}"#, "{,}"]
    {
        let error = agent(json!({"claudeJsonConfig": settings})).to_ceiling().unwrap_err();
        assert!(error.to_string().contains("would admit more than it seems to"), "{error}");
    }
}
