use agent_definition::bundle::Bundle;
use agent_definition::{AgentDefinition, Code, SkillRef};
use serde_json::json;

use crate::bundle;

fn skill(key: &str, version: &str) -> SkillRef {
    SkillRef::new(key.parse().unwrap(), version.parse().unwrap())
}

#[test]
fn missing_parents_and_sub_agents() {
    let report = bundle(json!({
        "a": {"parentAgentKey": "bsae", "subAgents": [{"agentKey": "base"}, {"agentKey": "gone"}]},
        "base": {},
    }))
    .check();
    assert!(!report.is_valid());
    assert_eq!(
        report.to_string(),
        "/a/parentAgentKey: the bundle has no agent `bsae` (did you mean `base`?)\n\
         /a/subAgents/1/agentKey: the bundle has no agent `gone`"
    );
}

#[test]
fn a_parent_cycle_is_an_error_with_its_path() {
    let cyclic = bundle(json!({
        "a": {"parentAgentKey": "c"}, "b": {"parentAgentKey": "d"}, "c": {"parentAgentKey": "b"},
        "d": {"parentAgentKey": "c"}, "self": {"parentAgentKey": "self"},
    }));
    let report = cyclic.check();
    let messages: Vec<_> = report.errors().map(|problem| problem.message()).collect();
    assert_eq!(
        messages,
        ["the parents form a cycle: b -> d -> c -> b", "the parents form a cycle: self -> self"]
    );
    assert_eq!(cyclic.ancestors("a"), ["c", "b", "d"]);
    assert_eq!(cyclic.creation_order().unwrap_err().problems()[0].code(), Code::PARENT_CYCLE);
    assert_eq!(cyclic.resolve("a").unwrap_err().problems()[0].code(), Code::PARENT_CYCLE);
}

#[test]
fn warnings_leave_a_bundle_valid() {
    let report = bundle(json!({
        "A": {"runtimeMethods": {"mode": "none"}, "skills": [skill("s", "1.0.0")]},
        "a": {"parentAgentKey": "A", "subAgents": [{"agentKey": "A"}, {"agentKey": "b"}]},
        "b": {"subAgents": [{"agentKey": "a"}], "skills": [skill("s", "2.0.0")]},
        "c": {"parentAgentKey": "A", "runtimeMethods": {"mode": "all"}, "skills": [skill("s", "1.0.0")]},
        "k".repeat(192): {"parentAgentKey": "c"},
    }))
    .check();
    assert!(report.is_valid());
    assert_eq!(
        crate::common::summary(report.problems()),
        [
            "key-case-clash /a".to_owned(),
            "wider-than-parent /a/runtimeMethods".into(),
            "sub-agent-cycle /a/subAgents/1/agentKey".into(),
            "skill-version-conflict /b/skills/0/semanticVersion".into(),
            format!("key-too-long /{}", "k".repeat(192)),
        ]
    );
}

#[test]
fn skills_are_checked_against_a_list() {
    let agents = bundle(
        json!({"a": {"skills": [skill("search", "1.0.0"), skill("serach", "1.0.0"), skill("mail", "2.0.0")]}}),
    );
    let available = [skill("search", "1.0.0"), skill("mail", "1.0.0"), skill("mail", "1.1.0")];
    assert!(agents.check().is_empty());
    assert_eq!(
        agents.check_with_skills(&available).to_string(),
        "/a/skills/1/skillKey: there is no skill `serach` (did you mean `search`?)\n\
         /a/skills/2/semanticVersion: the skill `mail` has no version `2.0.0` (use `1.1.0` or `1.0.0`)"
    );
}

#[test]
fn order_and_dependants_agree_with_plain_reachability() {
    const LEN: usize = 7;
    let mut rng = fastrand::Rng::with_seed(3);
    for _ in 0..500 {
        let mut keys: Vec<_> = (0..LEN).map(|n| format!("k{n}")).collect();
        rng.shuffle(&mut keys);
        let parents: Vec<_> =
            (0..LEN).map(|n| (n > 0 && rng.bool()).then(|| rng.usize(..n))).collect();
        let subs: Vec<Vec<_>> =
            (0..LEN).map(|_| (0..LEN).filter(|_| rng.u8(..9) == 0).collect()).collect();
        let mut needs: Vec<Vec<_>> = (0..LEN)
            .map(|a| (0..LEN).map(|b| parents[a] == Some(b) || subs[a].contains(&b)).collect())
            .collect();
        for (via, a, b) in (0..LEN.pow(3)).map(|n| (n / LEN / LEN, n / LEN % LEN, n % LEN)) {
            needs[a][b] |= needs[a][via] && needs[via][b];
        }
        let agents = bundle(
            (0..LEN)
                .map(|n| {
                    let subs: Vec<_> =
                        subs[n].iter().map(|&sub| json!({"agentKey": keys[sub]})).collect();
                    (
                        &keys[n],
                        json!({"parentAgentKey": parents[n].map(|p| &keys[p]), "subAgents": subs}),
                    )
                })
                .collect(),
        );

        let order = agents.creation_order().unwrap();
        let place = |n: usize| order.iter().position(|key| **key == *keys[n]).unwrap();
        for (a, b) in (0..LEN * LEN).map(|n| (n / LEN, n % LEN)) {
            if parents[a] == Some(b) || (needs[a][b] && !needs[b][a]) {
                assert!(place(b) < place(a), "{agents:?}");
            }
            let is_dependant = agents.dependants(&keys[b]).iter().any(|key| **key == *keys[a]);
            assert_eq!(is_dependant, needs[a][b] && a != b);
        }
    }
}

#[test]
fn a_chain_of_20_000_needs_no_deep_stack() {
    let key = |n: usize| format!("k{n:05}");
    let link = |n: usize| {
        let mut agent = AgentDefinition::new("a".parse().unwrap());
        agent.parent_agent_key =
            agent_definition::Field::Value(key((n + 1) % 20_000).parse().unwrap());
        (key(n).parse().unwrap(), agent)
    };
    let mut chain: Bundle = (0..20_000).map(link).collect();
    let run = move || {
        let report = chain.check();
        assert_eq!(report.problems().len(), 1);
        assert!(report.problems()[0].message().ends_with("k00019 -> (19980 more) -> k00000"));

        *chain.get_mut("k19999").unwrap() =
            AgentDefinition::builder("root").model_name("m").build().unwrap();
        assert!(chain.check().is_empty());
        assert_eq!(chain.creation_order().unwrap()[0], "k19999");
        assert_eq!(chain.dependants("k19999").len(), 19_999);
        assert_eq!(chain.resolve("k00000").unwrap().sources("modelName"), ["k19999"]);
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(run).unwrap().join().unwrap();
}
