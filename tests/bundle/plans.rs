//! The diff of two bundles, and the plan from one to the other.

use agent_definition::bundle::{Action, AgentChange, Bundle, BundleDiff, Plan};
use agent_definition::{AgentDefinition, Code};
use fastrand::Rng;
use serde_json::{Value, json};

fn bundle(agents: Value) -> Bundle {
    let agent = |(key, fields): (&String, &Value)| {
        let mut fields = fields.clone();
        fields.as_object_mut().unwrap().entry("configName").or_insert(json!(key));
        (key.parse().unwrap(), AgentDefinition::from_value(fields).unwrap())
    };
    agents.as_object().unwrap().iter().map(agent).collect()
}

fn before_and_after() -> [Bundle; 2] {
    [
        bundle(json!({
            "base": {"configName": "Base", "enabledTools": ["Read"]},
            "desk": {"parentAgentKey": "base", "environmentVariables": {"TOKEN": "hunter1"}},
            "old": {"systemPrompt": "Go away."},
            "same": {"enabledTools": ["A", "B"]},
        })),
        bundle(json!({
            "common": {"configName": "Base", "enabledTools": ["Read"]},
            "desk": {"parentAgentKey": "common", "environmentVariables": {"TOKEN": "hunter1"}},
            "new": {"systemPrompt": "Stay here now.", "environmentVariables": {"TOKEN": "hunter2"}},
            "same": {"enabledTools": ["B", "A"]},
        })),
    ]
}

#[test]
fn a_diff_has_each_agent_that_was_added_removed_renamed_or_changed() {
    let [old, new] = before_and_after();
    let diff = old.diff(&new).unwrap();
    assert_eq!(
        diff.to_string(),
        r#"renamed `base` to `common`
changed `desk`
  ~ /parentAgentKey: "base" -> "common"
added `new`
  + /configName: "new"
  + /systemPrompt: "Stay here now."
  + /environmentVariables: <hidden>
removed `old`"#
    );
    let written = json!(diff);
    assert_eq!(
        (&written["agents"][0]["change"], &written["agents"][0]["from"]),
        (&json!("renamed"), &json!("base"))
    );
    assert!(!format!("{written} {diff:?}").contains("hunter"));
    assert_eq!(serde_json::from_value::<BundleDiff>(written).unwrap(), diff);
    assert!(old.diff(&old).unwrap().is_empty());
}

#[test]
fn a_rename_takes_a_name_or_prose_and_a_gain_is_marked() {
    let prompt = "You answer the questions of our customers about their orders.";
    let old = bundle(json!({"a": {"systemPrompt": prompt, "enabledTools": []}, "b": {}}));
    let new = bundle(json!({"c": {"systemPrompt": prompt, "enabledTools": ["Bash"]}, "d": {}}));
    let diff = old.diff(&new).unwrap();
    let changes =
        Vec::from_iter(diff.agents().iter().map(|it| (it.change.clone(), it.diff.widens())));
    let renamed = AgentChange::Renamed { from: "a".parse().unwrap() };
    assert_eq!(
        changes,
        [(AgentChange::Removed, false), (renamed, true), (AgentChange::Added, false)]
    );
}

#[test]
fn a_plan_reads_as_a_person_would_want_it() {
    let [old, new] = before_and_after();
    let plan = old.plan(&new).unwrap();
    assert_eq!(
        plan.to_string(),
        r#"create `common`, which was `base`
update `desk`
  ~ /parentAgentKey: "base" -> "common"
create `new`
  + /configName: "new"
  + /systemPrompt: "Stay here now."
  + /environmentVariables: <hidden>
update `same`, only in order or spelling
delete `old`
delete `base`

2 to create, 2 to update, 2 to delete

"#
        .to_owned()
            + &old.review(&new).unwrap().to_string()
    );
    assert!(!plan.review().passes() && !format!("{plan:?}").contains("hunter"));
    assert_eq!(old.plan(&old).unwrap().to_string(), "nothing to do");
}

#[test]
fn a_plan_that_cannot_work_is_refused() {
    let [old, mut new] = before_and_after();
    let plan = old.plan(&new).unwrap();
    assert_eq!(plan.steps()[0].apply(&mut new).unwrap_err().problems()[0].code(), Code::CONFLICT);
    let mut later = json!(plan);
    later["version"] = json!(2);
    assert!(serde_json::from_value::<Plan>(later).unwrap_err().to_string().contains("version 2"));

    new.remove("common");
    assert_eq!(old.plan(&new).unwrap_err().problems()[0].pointer(), "/desk/parentAgentKey");
    assert!(new.plan(&old).is_ok(), "a plan may mend what dangles");
}

/// Any sub-agents, with cycles, and parents without them.
fn random_bundle(rng: &mut Rng) -> Bundle {
    let mut keys = Vec::from_iter(
        ["a", "b", "c", "d", "e", "f", "g"].into_iter().filter(|_| rng.usize(..3) > 0),
    );
    rng.shuffle(&mut keys);
    let mut agents = json!({});
    for (index, key) in keys.iter().enumerate() {
        let count = rng.usize(..3);
        let called =
            rng.choose_multiple(&keys, count).into_iter().map(|key| json!({"agentKey": key}));
        agents[key] =
            json!({"configName": rng.choice(["x", "y", key]), "subAgents": Vec::from_iter(called)});
        if index > 0 && rng.bool() {
            agents[key]["parentAgentKey"] = json!(keys[rng.usize(..index)]);
        }
    }
    bundle(agents)
}

#[test]
fn the_steps_give_the_new_bundle_and_nothing_dangles_on_the_way() {
    let (mut rng, mut interim) = (Rng::with_seed(30), 0);
    for _ in 0..400 {
        let (mut deployed, new) = (random_bundle(&mut rng), random_bundle(&mut rng));
        let plan = deployed.plan(&new).unwrap();
        let read_back: Plan = serde_json::from_str(&serde_json::to_string(&plan).unwrap()).unwrap();
        assert_eq!(read_back.steps(), plan.steps());
        for step in plan.steps() {
            // A platform checks the references of an agent before it has that agent.
            if let Action::Create(agent) = &step.action {
                assert!(
                    agent.sub_agents().iter().all(|it| deployed.get(&it.agent_key).is_some()),
                    "{plan}"
                );
            }
            step.apply(&mut deployed).unwrap();
            assert!(deployed.check().is_valid(), "after {step} of\n{plan}");
            interim += usize::from(step.is_interim);
        }
        assert_eq!(deployed, new, "{plan}");
    }
    assert!(interim > 100, "{interim}");
}

#[test]
fn no_step_only_writes_out_an_empty_list() {
    let parse = |json: &str| serde_json::from_str::<Bundle>(json).unwrap();
    let new = r#"{"a": {"configName": "a", "subAgents": [{"agentKey": "b"}]}, "b": {"configName": "b", "parentAgentKey": "a"}}"#;
    let plan = parse(r#"{"a": {"configName": "a"}}"#).plan(&parse(new)).unwrap();
    assert_eq!(Vec::from_iter(plan.steps().iter().map(|step| step.key.as_str())), ["b", "a"]);
}

#[test]
fn a_step_does_not_overwrite_or_delete_what_has_changed_since() {
    let parse = |json: &str| serde_json::from_str::<Bundle>(json).unwrap();
    let (old, mended) =
        (parse(r#"{"a": {"configName": "a"}}"#), parse(r#"{"a": {"configName": "mended"}}"#));
    for new in [r#"{"a": {"configName": "b"}}"#, "{}"] {
        let mut live = mended.clone();
        let error = old.plan(&parse(new)).unwrap().steps()[0].apply(&mut live).unwrap_err();
        assert!(error.to_string().contains("which has changed") && live == mended, "{error}");
    }
}
