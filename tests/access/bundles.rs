use agent_definition::access::Verdict;
use agent_definition::bundle::{Bundle, Folder};
use agent_definition::format::{Format, Options, Subject};
use agent_definition::{Code, Field};
use serde_json::{Value, json};

use crate::common::{summary, write_files};
use crate::{agent, bundle, generate, lines, patched};

fn calls(keys: &[&str]) -> Value {
    keys.iter().map(|key| json!({"agentKey": key})).collect()
}

fn team() -> Value {
    json!({
        "base": {"enabledTools": ["Read"]},
        "child": {"parentAgentKey": "base"},
        "grandchild": {"parentAgentKey": "child"},
        "own": {"parentAgentKey": "base", "enabledTools": []},
        "desk": {"enabledTools": [], "subAgents": calls(&["left", "right"])},
        "left": {"enabledTools": [], "subAgents": calls(&["grandchild", "desk"])},
        "right": {"enabledTools": [], "subAgents": calls(&["grandchild"])},
    })
}

fn changed(patch: Value) -> agent_definition::access::Review {
    bundle(&team()).review(&bundle(&patched(&team(), &patch)))
}

#[test]
fn a_change_is_found_once_for_each_agent_that_it_reaches() {
    let review = changed(json!({"base": {"enabledTools": ["Read", "Bash"]}}));
    assert_eq!(
        lines(&review),
        [
            "wider: `base` may now use `Bash` (/enabledTools/1)",
            "wider: `child` may now use `Bash`, as it inherits from `base` (/enabledTools/1)",
            "wider: `desk` can act through `left` -> `grandchild`, which may now use `Bash` (/enabledTools/1)",
            "wider: `grandchild` may now use `Bash`, as it inherits from `child` -> `base` (/enabledTools/1)",
            "wider: `left` can act through `grandchild`, which may now use `Bash` (/enabledTools/1)",
            "wider: `right` can act through `grandchild`, which may now use `Bash` (/enabledTools/1)",
        ]
    );
    assert_eq!(review.to_string().lines().count(), 3, "{review}");
}

#[test]
fn a_removed_parent_is_named() {
    let review = changed(json!({"child": {"parentAgentKey": "absent"}}));
    assert_eq!(
        review.findings()[0].reason(),
        "`child` may now use any tool, as it no longer inherits from `base`"
    );
}

#[test]
fn a_new_agent_is_wider_and_a_removed_one_narrower() {
    assert_eq!(
        lines(&changed(json!({"new": {"enabledTools": []}}))),
        ["wider: `new` is new: it may call any runtime method"]
    );
    assert_eq!(lines(&changed(json!({"own": "absent"}))), ["narrower: `own` is gone"]);
}

#[test]
fn a_broken_bundle_has_no_access() {
    for (fields, problem) in [
        (json!({"parentAgentKey": "b"}), "unknown-reference /a/parentAgentKey"),
        (json!({"subAgents": calls(&["b"])}), "unknown-reference /a/subAgents/0/agentKey"),
        (json!({"parentAgentKey": "a"}), "parent-cycle /a/parentAgentKey"),
    ] {
        let bundle = Bundle::from_iter([("a".parse().unwrap(), agent(fields))]);
        assert_eq!(summary(bundle.access().unwrap_err().problems()), [problem]);
    }
}

#[test]
fn an_agent_has_the_access_of_its_resolved_definition() {
    let mut rng = fastrand::Rng::with_seed(14);
    for _ in 0..200 {
        let mut bundle = Bundle::new();
        for (key, parent) in [("a", None), ("b", Some("a")), ("c", Some("b"))] {
            let mut definition = agent(generate::valid(&mut rng));
            definition.sub_agents = None;
            definition.parent_agent_key =
                parent.map_or(Field::Absent, |key| Field::Value(key.parse().unwrap()));
            bundle.insert(key.parse().unwrap(), definition);
        }
        let mut resolved = bundle.resolve("c").unwrap().into_definition();
        resolved.parent_agent_key = Field::Absent;
        let review =
            resolved.access().unwrap().review(bundle.access().unwrap().agent("c").unwrap());
        assert_eq!(review.verdict(), Verdict::Same, "{review}");
    }
}

#[test]
fn a_ceiling_holds_every_agent_with_what_it_inherits() {
    let ceiling = agent(
        json!({"enabledTools": ["Read", "Grep"], "subAgents": calls(&["left", "right", "desk", "grandchild"])}),
    );
    let ceiling = ceiling.access().unwrap();
    assert!(bundle(&team()).review_against(&ceiling).passes());

    let review =
        bundle(&patched(&team(), &json!({"own": {"enabledTools": null}}))).review_against(&ceiling);
    assert_eq!(
        lines(&review)[0],
        "wider: `own` may use any tool, unlike the ceiling (/enabledTools)"
    );
    let orphan = agent(json!({"parentAgentKey": "base"})).access().unwrap();
    assert_eq!(orphan.review_against(&ceiling).verdict(), Verdict::Unknown);
}

#[test]
fn a_long_chain_has_short_ways_and_few_findings() {
    let chain = |tool: &str| {
        let link = |n: usize| {
            (
                format!("a{n:04}"),
                json!({"enabledTools": [format!("{tool}{n}")], "subAgents": calls(&[&format!("a{:04}", (n + 1) % 2000)])}),
            )
        };
        bundle(&(0..2000).map(link).collect())
    };
    let review = chain("x").review(&chain("y"));
    assert!((2000 * 6..=2000 * 7).contains(&review.findings().len()));
    let longest = review.findings().iter().max_by_key(|it| it.via().count()).unwrap();
    assert_eq!(longest.via().count(), 8);
    assert_eq!(longest.via().nth(6), Some("…"));
}

#[test]
fn of_many_findings_the_worst_are_listed() {
    let side = |prefix: &str, more: Value| {
        let tools: Vec<_> = (0..300).map(|n| format!("{prefix}{n}")).collect();
        agent(patched(&json!({"enabledTools": tools}), &more)).access().unwrap()
    };
    let review =
        side("a", json!({})).review(&side("a", json!({"enabledTools": [], "globalMount": "/"})));
    assert_eq!(
        (review.verdict(), review.findings().len(), review.omitted()),
        (Verdict::Wider, 100, 201)
    );
    assert_eq!(side("a", json!({})).review(&side("b", json!({}))).verdict(), Verdict::Wider);
}

#[test]
fn a_file_comes_with_its_neighbours() {
    let folder = tempfile::tempdir().unwrap();
    let desk =
        r#"{"configName": "d", "parentAgentKey": "base", "subAgents": [{"agentKey": "helper"}]}"#;
    let (narrow, wide) = (r#"{"configName": "a", "enabledTools": []}"#, r#"{"configName": "a"}"#);
    for (side, base, helper) in [
        ("old", narrow, narrow),
        ("parent", wide, narrow),
        ("sub", narrow, wide),
        ("broken", "{", narrow),
    ] {
        write_files(
            &folder.path().join(side),
            &[("desk.json", desk), ("base.json", base), ("helper.json", helper)],
        );
    }
    write_files(&folder.path().join("lost"), &[("desk.json", desk), ("base.json", narrow)]);
    let read = |side: &str| {
        Subject::from_path(folder.path().join(side).join("desk.json"))?
            .snapshot(Format::Definition, &Options::new())
    };
    let review = |side| read("old").unwrap().review(&read(side).unwrap());
    assert_eq!(
        review("parent").findings()[0].file(),
        Some(&*folder.path().join("parent/base.json"))
    );
    assert_eq!(review("sub").findings()[0].via().collect::<Vec<_>>(), ["helper"]);
    assert_eq!(review("lost").verdict(), Verdict::Unknown);
    assert_eq!(read("broken").unwrap_err().problems()[0].code(), Code::SYNTAX);
    let error = Folder::from_path(folder.path().join("lost")).unwrap().access().unwrap_err();
    assert_eq!(error.problems()[0].code(), Code::UNKNOWN_REFERENCE);
}

#[test]
fn a_review_of_bundles_is_that_of_their_access() {
    let mut rng = fastrand::Rng::with_seed(15);
    let fields = |rng: &mut fastrand::Rng, number: usize| {
        let mut fields = generate::valid(rng);
        fields["subAgents"] = calls(&[&rng.usize(..6).to_string()]);
        fields["parentAgentKey"] =
            if number > 0 { rng.usize(..number).to_string().into() } else { Value::Null };
        fields
    };
    let bundle = |all: &[Value]| -> Bundle {
        all.iter()
            .enumerate()
            .map(|(key, it)| (key.to_string().parse().unwrap(), agent(it.clone())))
            .collect()
    };
    for _ in 0..200 {
        let old: Vec<_> = (0..6).map(|number| fields(&mut rng, number)).collect();
        let mut new = old.clone();
        for number in [rng.usize(..6), rng.usize(..6)] {
            let other = fields(&mut rng, number);
            for key in [
                "enabledTools",
                "globalMount",
                "parentAgentKey",
                "claudeJsonConfig",
                "skills",
                "containerPorts",
            ] {
                if rng.u8(..4) == 0 {
                    new[number] = patched(
                        &new[number],
                        &json!({key: other.get(key).unwrap_or(&json!("absent"))}),
                    );
                }
            }
        }
        let (old, new) = (bundle(&old), bundle(&new));
        let whole = old.access().unwrap().review(&new.access().unwrap());
        assert_eq!(lines(&old.review(&new).unwrap()), lines(&whole));
    }
}

#[test]
fn a_review_lists_a_hundred_thousand_findings_and_counts_the_rest() {
    let team = |tools: usize| {
        let mut agents =
            json!({"base": {"enabledTools": Vec::from_iter((0..tools).map(|n| format!("t{n}")))}});
        (0..1_000).for_each(|n| agents[format!("a{n}")] = json!({"parentAgentKey": "base"}));
        bundle(&agents)
    };
    let review = team(0).review(&team(100));
    assert_eq!((review.passes(), review.findings().len(), review.omitted()), (false, 100_000, 100));
}
