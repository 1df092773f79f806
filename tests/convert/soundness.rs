//! From every format to every other: unasked, a result is refused or gains nothing.
//!
//! The judge here is not the comparison that conversions use. It asks each side whether it may do
//! a job, under any platform's name for it.

use agent_definition::access::{Access, Part};
use agent_definition::{AgentDefinition, Code, agentcore, openclaw, zhin};
use fastrand::Rng;
use serde_json::{Value, json};

use crate::Format::{self, Claude, Definition, Harness, OpenClaw, Zhin};
use crate::complete;

const FORMATS: [Format; 5] = [Definition, Harness, Zhin, OpenClaw, Claude];

/// The names of each job.
pub(crate) const JOBS: [&[&str]; 7] = [
    &["Read", "read", "read_file", "file_operations"],
    &["Write", "write", "write_file", "file_operations"],
    &["Edit", "edit", "edit_file", "file_operations"],
    &["Bash", "exec", "bash", "shell"],
    &["WebFetch", "web_fetch"],
    &["WebSearch", "web_search"],
    &["crm"],
];

fn names(rng: &mut Rng, own: &[&str]) -> Value {
    let count = rng.usize(..4);
    rng.choose_multiple(own.iter().copied(), count).into()
}

fn source(format: Format, rng: &mut Rng) -> Value {
    let mut list = |own: &[&str]| names(rng, own);
    let mut fields = match format {
        Definition => {
            let own = ["Read", "Write", "Edit", "Bash", "Bash(git:*)", "WebFetch", "crm"];
            let settings = json!({"permissions": {"deny": list(&own)}});
            json!({"enabledTools": list(&own), "claudeJsonConfig": settings.to_string()})
        }
        Claude => {
            let own =
                ["Read", "Write", "Edit", "Bash", "Bash(git:*)", "WebFetch", "Task", "crm", "*"];
            json!({"tools": list(&own), "disallowedTools": list(&own)})
        }
        Harness => {
            json!({"allowedTools": list(&["shell", "file_operations", "file_*", "crm", "@git", "none"])})
        }
        Zhin => {
            let own = ["read_file", "write_file", "edit_file", "bash", "web_fetch", "crm"];
            json!({"tools": list(&own), "disallowed_tools": list(&own)})
        }
        OpenClaw => {
            let own = ["read", "write", "exec", "bash", "web_*", "group:fs", "group:web", "crm"];
            json!({
                "tools": {"deny": list(&own), "web": {"fetch": {"enabled": list(&own) != json!([])}}},
                "agents": {"entries": {"a": {"tools": {"allow": list(&own), "deny": list(&own)}}}},
            })
        }
    };
    fields.as_object_mut().unwrap().retain(|_, _| rng.u8(..3) > 0);
    fields
}

fn access(format: Format, document: &Value) -> Access {
    match format {
        Definition => AgentDefinition::from_value(document).unwrap().access().unwrap(),
        Harness => agentcore::Harness::from_value(document).unwrap().access().unwrap(),
        Claude => crate::subagent(document).access().unwrap(),
        Zhin => zhin::Manifest::from_value(document).unwrap().access().unwrap(),
        OpenClaw => {
            let team = openclaw::Config::from_value(document).unwrap().access().unwrap();
            team.agents().next().unwrap().clone()
        }
    }
}

/// The format's own name for a job, or else the first.
fn own_name(format: Format, job: &[&'static str]) -> &'static str {
    let column = match format {
        Definition | Claude => 0,
        OpenClaw => 1,
        Zhin => 2,
        Harness => 3,
    };
    job[column.min(job.len() - 1)]
}

/// A result that was not refused, and the jobs that its source may not do.
pub(crate) struct Trial {
    pub(crate) source: Value,
    pub(crate) result: Value,
    pub(crate) forbidden: Vec<&'static [&'static str]>,
}

pub(crate) fn trials(target: Format, rounds: usize) -> Vec<Trial> {
    let (mut rng, mut trials) = (Rng::with_seed(11), Vec::new());
    for from in FORMATS {
        let before = trials.len();
        for _ in 0..rounds {
            let fields = source(from, &mut rng);
            let options = complete().map_tools(rng.bool());
            match target.convert(&from.source(fields.clone()).unwrap(), &options) {
                Ok(outcome) => {
                    let had = access(from, &from.document(&fields));
                    let lacks = |job: &&[&'static str]| {
                        had.allows(Part::Tools, own_name(from, job)) == Some(false)
                    };
                    let forbidden = JOBS.into_iter().filter(lacks).collect();
                    trials.push(Trial { source: fields, result: outcome.value, forbidden });
                }
                Err(error) => {
                    assert!(error.problems().iter().all(|it| it.code() == Code::WIDENS_ACCESS));
                }
            }
        }
        let limited = trials[before..].iter().filter(|it| !it.forbidden.is_empty()).count();
        assert!(limited > rounds / 10, "{from:?} to {target:?}: {limited}");
    }
    trials
}

#[test]
fn a_result_is_refused_or_gains_no_tool() {
    for target in FORMATS {
        for Trial { source, result, forbidden } in trials(target, 100) {
            let has = access(target, &result);
            for job in forbidden {
                let answer = has.allows(Part::Tools, own_name(target, job));
                assert_eq!(answer, Some(false), "{job:?} from {source} to {result}");
            }
        }
    }
}

#[test]
fn other_restrictions_are_refused_wherever_they_have_no_place() {
    let mode = json!({"permissions": {"defaultMode": "plan"}}).to_string();
    let vpc = json!({"subnets": ["subnet-12345678"], "securityGroups": ["sg-12345678"]});
    for (from, fields) in [
        (Definition, json!({"claudeJsonConfig": mode})),
        (Definition, json!({"claudeJsonConfig": r#"{"aKeyOfTomorrow": 1}"#})),
        (Definition, json!({"parentAgentKey": "base"})),
        (Harness, json!({"networkMode": "VPC", "networkConfig": vpc})),
        (Zhin, json!({"permissions": ["admin"]})),
        (OpenClaw, json!({"tools": {"exec": {"mode": "ask"}}})),
    ] {
        for target in FORMATS.into_iter().filter(|&target| target != from) {
            let error =
                target.convert(&from.source(fields.clone()).unwrap(), &complete()).unwrap_err();
            assert_eq!(error.problems()[0].code(), Code::WIDENS_ACCESS, "{fields} to {target:?}");
        }
    }
}

#[test]
fn a_disabled_server_stays_out() {
    let server = json!({"type": "http", "url": "https://example.com/mcp", "disabled": true});
    for target in [Harness, OpenClaw] {
        let outcome = Definition.to(target, json!({"mcpServersConfig": {"crm": server}}));
        assert!(!outcome.value.to_string().contains("example.com"));
        assert!(outcome.reports("/mcpServersConfig/crm"));
    }
}

#[test]
fn what_a_platform_gives_by_default_or_by_a_group_is_not_gained() {
    let config = access(OpenClaw, &Zhin.to(OpenClaw, json!({})).value);
    let answers = ["read", "gateway"].map(|tool| config.allows(Part::Tools, tool));
    assert_eq!(answers, [Some(true), Some(false)]);
    let harness = Definition.to(Harness, json!({"enabledTools": ["crm", "@builtin"]}));
    assert_eq!(harness.value["allowedTools"], json!(["crm"]));
}

#[test]
fn plain_text_does_not_become_a_variable_nor_a_secret_a_name() {
    let server = json!({"url": "https://example.com", "headers": {"K": "${KEY}"}});
    let tools =
        json!({"tools": [{"type": "remote_mcp", "name": "s", "config": {"remoteMcp": server}}]});
    let config = Harness.to(OpenClaw, tools.clone()).value;
    assert_eq!(config["mcp"]["servers"]["s"]["headers"]["K"], "$${KEY}");
    assert!(Harness.to(Definition, tools).summary().contains(&"changed /tools".to_owned()));

    let listed = json!({"env": {"vars": {"T": "hunter"}}, "tools": {"allow": ["read", "${T}"]}});
    let outcome = OpenClaw.to(Definition, listed);
    assert!(outcome.reports("/tools/allow"));
    assert!(
        !format!("{} {:?} {:?}", outcome.value, outcome.losses, outcome.notes).contains("hunter")
    );
}
