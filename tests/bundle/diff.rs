use serde_json::{Value, json};

use crate::{agent, generate};

/// Each change as its sign and pointer, with `!` if it widens.
fn changes(old: Value, new: Value) -> Vec<String> {
    let diff = agent(old).diff(&agent(new)).unwrap();
    let shown = format!("{diff} {diff:?} {}", json!(diff));
    assert!(!shown.contains("hunter"), "{shown}");
    let line = |c: &agent_definition::bundle::Change| {
        format!("{}{}{}", &c.to_string()[..1], c.pointer(), if c.widens() { "!" } else { "" })
    };
    diff.changes().iter().map(line).collect()
}

/// The changes to one field; `"absent"` leaves it out.
fn field(key: &str, old: Value, new: Value) -> String {
    let with = |value: Value| if value == "absent" { json!({}) } else { json!({key: value}) };
    changes(with(old), with(new)).join(" ").replace(&format!("/{key}"), "")
}

#[test]
fn defaults_and_order_are_no_change() {
    let skill = |key| json!({"skillKey": key, "semanticVersion": "1.0.0"});
    let old = json!({"skills": [skill("a"), skill("b")], "enabledTools": ["x", "y"], "runtimeMethods": null});
    let new = json!({"skills": [skill("b"), skill("a")], "enabledTools": ["y", "x"], "subAgents": [], "pricingCoefficient": 1.0});
    assert_eq!(changes(old, new), [""; 0]);
}

#[test]
fn runtime_methods() {
    let selected = |names: &[&str]| {
        let methods: Vec<_> =
            names.iter().map(|name| json!({"service": "s", "method": name})).collect();
        json!({"mode": "selected", "methods": methods})
    };
    let none = || json!({"mode": "none"});
    for (old, new, expected) in [
        (none(), json!("absent"), "~!"),
        (selected(&["a"]), json!(null), "~!"),
        (none(), selected(&["a"]), "~!"),
        (json!("absent"), selected(&["a"]), "~"),
        (selected(&["a"]), none(), "~"),
        (selected(&["a", "b"]), selected(&["b", "a"]), ""),
        (selected(&["a", "b"]), selected(&["c", "a"]), "-/methods/1 +/methods/0!"),
    ] {
        assert_eq!(field("runtimeMethods", old, new), expected);
    }
}

#[test]
fn tools_sub_agents_ports_and_mounts() {
    let sub = |key, name| json!({"agentKey": key, "name": name});
    for (key, old, new, expected) in [
        ("enabledTools", json!(["a"]), json!("absent"), "-!"),
        ("enabledTools", json!([]), json!(null), "~!"),
        ("enabledTools", json!(null), json!("absent"), "-"),
        ("enabledTools", json!("absent"), json!(["a"]), "+"),
        ("enabledTools", json!(["a", "b"]), json!(["a", "a", "c"]), "-/1 +/1 +/2!"),
        (
            "subAgents",
            json!([sub("a", "1")]),
            json!([sub("b", "1"), sub("a", "2")]),
            "+/0! ~/1/name",
        ),
        ("containerPorts", json!([80]), json!([81]), "-/0 +/0!"),
        ("localStorageDirs", json!("absent"), json!(["/x"]), "+/0!"),
        ("globalMount", json!("/a"), json!("/"), "~!"),
        ("globalMount", json!("/a"), json!(null), "~"),
        ("modelName", json!("a"), json!("b"), "~"),
    ] {
        assert_eq!(field(key, old, new), expected, "{key}");
    }
}

#[test]
fn null_lifts_an_inherited_tool_list() {
    let (child, lifted) =
        (json!({"parentAgentKey": "p"}), json!({"parentAgentKey": "p", "enabledTools": null}));
    assert_eq!(changes(child, lifted), ["+/enabledTools!"]);
    assert_eq!(field("enabledTools", json!("absent"), json!(null)), "+");
}

#[test]
fn secrets_change_unseen() {
    let server = |command, token| json!({"command": command, "env": {"T": token}});
    let one = || json!({"a": server("x", "hunter1")});
    for (key, old, new, expected) in [
        (
            "environmentVariables",
            json!({"A": "hunter1", "B": "hunter1"}),
            json!({"A": "hunter2"}),
            "~/A! -/B!",
        ),
        ("claudeJsonConfig", json!("hunter1"), json!("hunter2"), "~!"),
        ("mcpServersConfig", json!("absent"), json!({"mcpServers": one()}), "+/mcpServers/a!"),
        ("mcpServersConfig", one(), json!({"a": server("x", "hunter2")}), "~/a!"),
        ("mcpServersConfig", one(), json!({"a": server("y", "hunter1")}), "~/a!"),
        ("mcpServersConfig", one(), json!(one().to_string()), "~"),
        ("mcpServersConfig", one(), json!("absent"), "-/a"),
        ("mcpServersConfig", one(), json!("hunter2"), "~!"),
        ("mcpServersConfig", json!("hunter2"), json!(null), "~!"),
    ] {
        assert_eq!(field(key, old, new), expected, "{key}");
    }
}

#[test]
fn pointers_lead_to_the_values_shown() {
    let mut rng = fastrand::Rng::with_seed(5);
    for _ in 0..300 {
        let [old, new] = [(); 2].map(|()| agent(generate::valid(&mut rng)).with_defaults());
        assert!(old.diff(&old).unwrap().is_empty());
        let diff = old.diff(&new).unwrap();
        let more_methods = diff
            .changes()
            .iter()
            .any(|c| c.widens() && c.pointer().as_str().starts_with("/runtimeM"));
        assert_eq!(more_methods, !new.runtime_methods().is_subset(old.runtime_methods()));
        for change in diff.changes().iter().filter(|change| change.new_value().is_some()) {
            assert_eq!(new.to_value().pointer(change.pointer().as_str()), change.new_value());
        }
    }
}

#[test]
fn a_long_key_above_many_changes_meets_the_limit() {
    let side = |value: u8| {
        let inner: Value = (0..100).map(|index| (index.to_string(), value)).collect();
        agent(json!({"toolPromptOverrides": {"k".repeat(1000): inner}}))
    };
    let mut limits = agent_definition::Limits::default();
    limits.total_bytes = 50_000;
    let error = limits.apply(|| side(0).diff(&side(1))).unwrap_err();
    assert_eq!(
        error.problems()[0].message(),
        "the changes take more than the limit of 50000 bytes"
    );
    assert_eq!(side(0).diff(&side(1)).unwrap().changes().len(), 100);
}

#[test]
fn both_sides_share_the_limit_on_values() {
    let side = agent(json!({"containerPorts": vec![0; 97]}));
    let mut limits = agent_definition::Limits::default();
    limits.values = 199;
    assert!(limits.apply(|| side.diff(&side)).unwrap_err().to_string().contains("--max-values"));
    limits.values = 200;
    assert!(limits.apply(|| side.diff(&side)).is_ok());
}

#[test]
fn a_value_typed_into_a_key_is_masked_at_every_depth() {
    let nested = |value: u8| json!({"a=hunter2": {"b=hunter2": value, "c": value}});
    assert_eq!(field("toolPromptOverrides", nested(0), nested(1)), "~/a=…/b=… ~/a=…/c");

    let old = json!({"mcpServers": {"a": {"command": "x"}}});
    let new = json!({
        "mcpServers": {"a": {"command": "x"}, "b=hunter2": {"command": "y"}},
        "c=hunter2": 1,
    });
    assert_eq!(field("mcpServersConfig", old, new), "+/mcpServers/b=…! +/c=…!");
}

#[test]
fn the_key_that_changed_inside_a_secret_is_named() {
    let side = |value: &str| {
        agent(json!({
            "mcpServersConfig": {"s": {"command": "x", "env": {"MODE": value, "KEPT": "hunter0"}}},
            "claudeJsonConfig": json!({"env": {"A": value}, "model": "m"}).to_string(),
        }))
    };
    assert_eq!(
        side("hunter1").diff(&side("hunter2")).unwrap().to_string(),
        "~ /claudeJsonConfig: <hidden> -> <hidden> at /env/A (widens access)\n\
         ~ /mcpServersConfig/s: <hidden> -> <hidden> at /env/MODE (widens access)"
    );
}

#[test]
fn a_diff_widens_just_when_a_review_fails() {
    let mut rng = fastrand::Rng::with_seed(14);
    let mut failed = 0;
    for _ in 0..600 {
        let (old, other) = (generate::valid(&mut rng), generate::valid(&mut rng));
        let mut new = old.clone();
        for (key, value) in other.as_object().unwrap().iter().filter(|_| rng.u8(..5) == 0) {
            new[key] = value.clone();
        }
        let [old, new] = [agent(old), agent(new)];
        let review = old.access().unwrap().review(&new.access().unwrap());
        assert_eq!(old.diff(&new).unwrap().widens(), !review.passes(), "{review}");
        failed += usize::from(!review.passes());
    }
    assert!((100..500).contains(&failed), "{failed}");
}
