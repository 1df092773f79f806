use agent_definition::{AgentDefinition, Code, Limits};

use crate::common::summary;

#[test]
fn sixteen_mebibytes_are_read_and_no_more() {
    let mut text = r#"{"configName":"a"}"#.to_owned();
    text += &" ".repeat((16 << 20) - text.len());
    assert!(AgentDefinition::from_json(&text).is_ok());
    text.push(' ');
    let errors = [
        AgentDefinition::from_json(&text),
        #[cfg(feature = "toolkit")]
        AgentDefinition::from_slice(text.as_bytes()),
        #[cfg(feature = "toolkit")]
        AgentDefinition::from_reader(std::io::repeat(b' ')),
    ];
    for error in errors {
        assert_eq!(
            error.unwrap_err().to_string(),
            "the text is larger than the limit of 16 MiB (`--max-bytes` or `Limits::bytes` raises it)"
        );
    }
}

#[test]
fn nesting_stops_after_120() {
    let nested = |depth: usize| {
        let (open, close) = ("[".repeat(depth - 1), "]".repeat(depth - 1));
        format!(r#"{{"configName":"a","containerPorts":{open}1.5{close}}}"#)
    };
    assert!(AgentDefinition::from_json(&nested(120)).is_ok());
    for depth in [121, 100_000] {
        let error = AgentDefinition::from_json(&nested(depth)).unwrap_err();
        assert_eq!(error.problems()[0].code(), Code::TOO_DEEP);
        assert_eq!(error.problems()[0].location().unwrap().column(), 155);
        let message =
            serde_json::from_str::<AgentDefinition>(&nested(depth)).unwrap_err().to_string();
        assert!(message.contains("limit of 120 levels"), "{message}");
    }
}

#[test]
fn a_hundred_problems_are_listed_and_the_rest_counted() {
    let text = format!(r#"{{"configName":"a","enabledTools":[{}1]}}"#, "1,".repeat(249));
    let error = AgentDefinition::from_json(&text).unwrap_err();
    assert_eq!((error.problems().len(), error.omitted()), (100, 150));
    assert_eq!(summary(&error.problems()[99..]), ["wrong-type /enabledTools/99"]);
    assert!(error.to_string().ends_with("\nand 150 more"));
}

#[test]
fn what_a_problem_keeps_of_the_input_is_bounded() {
    let long = "键".repeat(100_000);
    let repeats = r#""a":1,"#.repeat(200);
    let text = format!(
        r#"{{"{long}":1,"parentAgentKey":"{long}","toolPromptOverrides":{{"{long}":{{{repeats}"b":1}}}}}}"#
    );
    let error = AgentDefinition::from_json(&text).unwrap_err();
    assert_eq!(error.problems().len(), 100);
    assert!(error.problems().iter().all(|problem| problem.to_string().len() < 1500));
    let last = error.problems()[99].location().unwrap();
    assert_eq!(&text[last.span()], r#""a""#);
}

#[test]
fn half_a_million_values_are_read_and_no_more() {
    // The document, its name and the list are three of them.
    let text = |items: usize| {
        format!(r#"{{"configName":"a","containerPorts":[{}0]}}"#, "0,".repeat(items - 1))
    };
    assert!(AgentDefinition::from_json(&text(499_997)).is_ok());
    assert_eq!(
        AgentDefinition::from_json(&text(499_998)).unwrap_err().problems()[0].message(),
        "the document has more than the limit of 500000 values"
    );

    let mut raised = Limits::default();
    raised.values += 1;
    assert!(raised.apply(|| AgentDefinition::from_json(&text(499_998))).is_ok());
}

#[test]
fn limits_reach_serde_and_end_with_their_work() {
    let read = || serde_json::from_str::<AgentDefinition>(r#"{"configName":"a"}"#);
    let mut limits = Limits::default();
    limits.values = 1;
    assert!(limits.apply(read).unwrap_err().to_string().contains("limit of 1 values"));
    assert!(limits.apply(|| Limits::default().apply(read)).is_ok());
    assert!(limits.apply(|| std::thread::spawn(read).join().unwrap()).is_ok());

    assert!(std::panic::catch_unwind(|| limits.apply(|| panic!("on purpose"))).is_err());
    assert_eq!(Limits::current(), Limits::default());
}

#[test]
fn what_is_built_or_valid_can_be_read_back() {
    let mut agent = AgentDefinition::builder("客服").system_prompt("a\nb").build().unwrap();
    agent.container_ports = Some(vec![serde_json::json!({"a": [1, {}]})]);
    let text = agent.to_json();
    let (mut bytes, mut values) = (Limits::default(), Limits::default());
    for limit in 0..=text.len() {
        (bytes.bytes, values.values) = (limit, limit);
        for limits in [bytes, values] {
            let is_read = limits.apply(|| AgentDefinition::from_json(&text)).is_ok();
            assert_eq!(limits.apply(|| agent.validate()).is_ok(), is_read, "{limits:?}");
            let built = limits.apply(|| agent.clone().into_builder().build());
            assert_eq!(built.is_ok(), is_read, "{limits:?}");
        }
    }
}

/// To say whether a fix is safe, the text is looked at once more.
#[test]
fn a_fault_with_a_fix_takes_about_the_memory_of_the_costliest_valid_document() {
    let peak = |keys: &str, item: &str, count: usize| {
        let items = vec![item; count].join(",");
        let text = format!(r#"{{"configName":"a",{keys}"containerPorts":[{items}]}}"#);
        let read = || assert_eq!(AgentDefinition::from_json(&text).is_ok(), keys.is_empty());
        allocation_counter::measure(read).bytes_max
    };
    for (item, count) in [("0", 20_000), ("[0]", 10_000), (r#"{"a":0}"#, 10_000)] {
        let faulty = peak(r#""configName":"a","model_name":"m","#, item, count);
        let costliest = peak("", r#"{"a":0}"#, 10_000);
        assert!(faulty < costliest * 5 / 4, "{item}: {faulty} bytes against {costliest}");
    }
}
