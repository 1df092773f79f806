use agent_definition::{AgentDefinition, Code};

use crate::common::summary;

#[test]
fn sixteen_mebibytes_are_read_and_no_more() {
    let mut text = r#"{"configName":"a"}"#.to_owned();
    text += &" ".repeat((16 << 20) - text.len());
    assert!(AgentDefinition::from_json(&text).is_ok());
    text.push(' ');
    let errors = [
        AgentDefinition::from_json(&text),
        AgentDefinition::from_slice(text.as_bytes()),
        AgentDefinition::from_reader(std::io::repeat(b' ')),
    ];
    for error in errors {
        assert_eq!(error.unwrap_err().to_string(), "the text is larger than the limit of 16 MiB");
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
