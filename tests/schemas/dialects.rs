//! The dialects that every format has.

use agent_definition::agentcore::{Harness, Project};
use agent_definition::format::{Dialect, Format, Options};
use agent_definition::{Code, Problem};
use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use crate::ask_python;
use crate::common::{json_lines, read, repository};
use crate::generate::pointers;

fn schema(format: Format, dialect: Dialect) -> Value {
    format.schema_in(dialect, &Options::new()).unwrap().to_value()
}

/// Our cases of a format, and a whole document with each of its values changed in turn.
fn cases(format: Format) -> Vec<Value> {
    let data = |path: &str| read(repository(&format!("tests/data/{path}")));
    let lines =
        |path: &str| json_lines(repository(&format!("tests/data/{path}/cases.jsonl"))).into_iter();
    let config =
        |text: &str| Some(text.parse::<agent_definition::openclaw::Config>().ok()?.to_value());
    let named = |start| {
        lines("agentcore").filter(move |it| it["name"].as_str().unwrap().starts_with(start))
    };
    let (whole, mut cases): (Value, Vec<Value>) = match format {
        Format::Definition => (
            read(repository("benches/data/typical.json")).parse().unwrap(),
            lines("definition").filter_map(|it| it["text"].as_str()?.parse().ok()).collect(),
        ),
        Format::AgentCore => (
            data("agentcore/full/project.json").parse().unwrap(),
            named("project").map(|it| it["document"].clone()).collect(),
        ),
        Format::Harness => (
            data("agentcore/full/harness-bedrock.json").parse().unwrap(),
            named("harness").map(|it| it["document"].clone()).collect(),
        ),
        Format::OpenClaw => (
            config(&data("openclaw/whole-2026.9.6.json")).unwrap(),
            lines("openclaw").filter_map(|it| config(it["text"].as_str()?)).collect(),
        ),
        Format::Zhin => {
            (data("zhin/workspace/agents/reviewer/agent.json").parse().unwrap(), Vec::new())
        }
        Format::Skill => {
            (json!({"name": "a", "tools": ["b"], "scopes": ["group"], "always": true}), Vec::new())
        }
        Format::Claude => (
            json!({"name": "a", "description": "b", "tools": ["Read"], "skills": "c", "maxTurns": 3, "effort": "low", "color": "red", "mcpServers": ["d"]}),
            Vec::new(),
        ),
        other => panic!("{other} has no cases"),
    };
    let values = [json!(0), json!(1.5), json!(""), json!("a-b"), json!([]), json!({}), Value::Null];
    let mut rng = fastrand::Rng::with_seed(17);
    // In one order, whether or not serde_json keeps that of the keys.
    let mut all = pointers(&whole);
    all.sort();
    for pointer in all.iter().skip(1) {
        let mut changed = whole.clone();
        *changed.pointer_mut(pointer).unwrap() = rng.choice(&values).unwrap().clone();
        cases.push(changed);
    }
    cases.push(whole);
    cases
}

/// What the docs of `Dialect` list as the reader's alone: a code, and the last keys of its pointer.
const LISTED: &[(Format, &str, &str)] = &[
    (Format::AgentCore, "reserved-by-agentcore", "name requestHeaderAllowlist"),
    (Format::AgentCore, "wrong-length", "description"),
    (Format::AgentCore, "wrong-type", "knowledgeBaseId"),
    (Format::AgentCore, "invalid-format", "discoveryUrl endpoint"),
    (Format::Harness, "invalid-format", "systemPrompt"),
    (Format::OpenClaw, "missing-key", "work mine"),
    (Format::OpenClaw, "no-default-agent", "list"),
    (Format::OpenClaw, "outside-root", "avatar"),
    (Format::OpenClaw, "out-of-range", "start"),
    (
        Format::OpenClaw,
        "invalid-format",
        "id url proxyUrl every resetArchiveRetention maxDiskBytes highWaterBytes sessionRetention",
    ),
];

fn is_listed(format: Format, dialect: Dialect, problem: &Problem) -> bool {
    let keys: Vec<_> =
        problem.pointer().segments().filter(|it| it.parse::<u8>().is_err()).collect();
    let is_here = |ends: &str| ends.split(' ').any(|end| keys.last().is_some_and(|it| it == end));
    let across = [Code::CONFLICT, Code::UNKNOWN_REFERENCE, Code::DUPLICATE_ITEM];
    let has_key_rules = |key| ["environmentVariables", "tags"].contains(&key);
    let is_needed_by_another = problem.code() == Code::MISSING_KEY
        && [", which", "` or `"].iter().any(|it| problem.message().contains(it));
    (format != Format::Definition && (across.contains(&problem.code()) || is_needed_by_another))
        || LISTED.iter().any(|it| it.0 == format && problem.code() == it.1 && is_here(it.2))
        || (dialect == Dialect::OpenApi3_0
            && keys.iter().rev().nth(1).is_some_and(|it| has_key_rules(it)))
}

/// The schema never refuses what the reader takes, and takes more only where that is listed.
fn compare(format: Format, dialect: Dialect, cases: &[Value], verdicts: &[bool]) {
    let (mut wrong, mut excused) = (Vec::new(), 0);
    for (case, &verdict) in cases.iter().zip(verdicts) {
        let text =
            if format.is_markdown() { format!("---\n{case}\n---\nbody") } else { case.to_string() };
        let mut report = format.check_text(&text);
        if format == Format::Claude {
            // Its schema also refuses what Claude Code ignores.
            let is_misfit = |it: &Problem| {
                ["wrong-type", "unknown-value", "out-of-range", "missing-key"]
                    .contains(&it.code().as_str())
            };
            report.extend(
                report.clone().into_iter().filter(is_misfit).map(|it| Problem::new(it.code(), "")),
            );
        }
        let has_whole_float = dialect == Dialect::OpenApi3_0 && case["timeoutSeconds"].is_f64();
        let is_excused = if report.is_valid() {
            has_whole_float
        } else {
            verdict && report.errors().all(|it| is_listed(format, dialect, it))
        };
        if is_excused {
            excused += 1;
        } else if verdict != report.is_valid() {
            let errors: Vec<_> = report.errors().collect();
            wrong.push(format!("{errors:?} {:.120}", case.to_string()));
        }
    }
    println!("{format} {dialect}: {} cases, {excused} listed", cases.len());
    assert!(verdicts.contains(&true) && verdicts.contains(&false));
    assert!(wrong.is_empty(), "{format} {dialect}\n{}", wrong.join("\n"));
}

#[test]
fn json_schema_is_valid_and_agrees_with_the_reader() {
    for &format in Format::ALL {
        let cases = cases(format);
        let [new, old] = [Dialect::Draft2020_12, Dialect::Draft07].map(|it| schema(format, it));
        assert!(
            jsonschema::draft202012::meta::is_valid(&new)
                && jsonschema::draft7::meta::is_valid(&old)
        );
        assert!(!old.to_string().contains("$defs"));
        let verdicts = |validator: jsonschema::ValidationOptions<'_>, schema| -> Vec<_> {
            let validator = validator.should_validate_formats(false).build(schema).unwrap();
            cases.iter().map(|case| validator.is_valid(case)).collect()
        };
        let expected = verdicts(jsonschema::draft202012::options(), &new);
        assert_eq!(verdicts(jsonschema::draft7::options(), &old), expected, "{format}");
        compare(format, Dialect::Draft2020_12, &cases, &expected);
    }
}

/// As an OpenAPI 3.0 generator of a user's own collects them.
fn embedded() -> Value {
    let mut generator = SchemaSettings::openapi3().into_generator();
    generator.subschema_for::<Vec<Project>>();
    generator.subschema_for::<Harness>();
    generator.subschema_for::<agent_definition::zhin::Manifest>();
    generator.subschema_for::<agent_definition::zhin::Skill>();
    generator.subschema_for::<agent_definition::openclaw::Config>();
    generator.subschema_for::<agent_definition::bundle::Bundle>();
    generator.subschema_for::<agent_definition::bundle::Diff>();
    generator.subschema_for::<agent_definition::access::Review>();
    generator.subschema_for::<agent_definition::convert::Loss>();
    generator.subschema_for::<agent_definition::convert::LossGroup>();
    generator.subschema_for::<agent_definition::claude::Subagent>();
    generator.subschema_for::<agent_definition::ProblemDetails>();
    json!({"components": {"schemas": generator.take_definitions(true)}})
}

#[test]
fn openapi_has_none_of_the_newer_keywords() {
    let schemas = Format::ALL.iter().map(|&format| schema(format, Dialect::OpenApi3_0));
    for schema in schemas.chain([embedded()]) {
        for pointer in pointers(&schema).iter().filter_map(|it| it.rsplit_once('/')) {
            let newer = [
                "propertyNames",
                "patternProperties",
                "contains",
                "const",
                "$defs",
                "$id",
                "$schema",
            ];
            assert!(
                pointer.0.ends_with("/properties") || !newer.contains(&pointer.1),
                "{pointer:?}"
            );
        }
    }
    assert!(Format::Zhin.schema_in(Dialect::Strict, &Options::new()).is_err());
}

#[test]
#[ignore = "needs AGENT_DEFINITION_PYTHON"]
fn python_finds_openapi_valid_and_agrees_with_the_reader() {
    ask_python("openapi", &json!({"schema": embedded(), "cases": []}));
    for &format in Format::ALL {
        let cases = cases(format);
        let request = json!({"schema": schema(format, Dialect::OpenApi3_0), "cases": cases});
        let verdicts: Vec<bool> = serde_json::from_value(ask_python("openapi", &request)).unwrap();
        compare(format, Dialect::OpenApi3_0, &cases, &verdicts);
    }
}

/// `models.py` generates Python types from the schema, and reads each case with them.
#[test]
#[ignore = "needs AGENT_DEFINITION_PYTHON"]
fn python_types_are_all_named_and_take_the_valid_cases() {
    let mut faults = Vec::new();
    for &format in Format::ALL {
        let schema = schema(format, Dialect::Draft2020_12);
        let validator = jsonschema::options().should_validate_formats(true).build(&schema).unwrap();
        let mut valid = cases(format);
        // pydantic takes U+0085 for whitespace, and ECMAScript does not.
        valid.retain(|case| validator.is_valid(case) && !case.to_string().contains('\u{85}'));
        let found = ask_python("models", &json!({"schema": schema, "cases": valid}));
        if found != json!({"numbered": [], "refused": []}) {
            faults.push(format!("{format}: {found}"));
        }
        assert!(!valid.is_empty(), "{format}");
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
