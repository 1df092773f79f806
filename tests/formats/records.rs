//! Every public record reads back what it writes, through serde alone.

use std::fmt::Debug;

use agent_definition::{claude, mcp, openclaw, settings, zhin};
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::common::{files, json_lines, read, repository};

mod agentcore {
    pub(super) use agent_definition::agentcore::{
        credential::*, evaluation::*, gateway::*, harness::*, hosting::*, memory::*, policy::*,
        runtime::*, *,
    };
}

/// Every object in the tests' documents, and those that none of them has.
fn objects() -> Vec<Value> {
    fn gather(value: &Value, found: &mut Vec<Value>) {
        let children: Vec<_> = match value {
            Value::Array(items) => items.iter().collect(),
            Value::Object(entries) => entries.values().collect(),
            _ => return,
        };
        found.extend(value.is_object().then(|| value.clone()));
        for child in children {
            gather(child, found);
        }
    }
    let paths = [files(&repository("tests/data")), vec![repository("benches/data/typical.json")]];
    let mut documents = vec![json!([
        {"type": "stdio", "command": "a", "args": ["b"]},
        {"type": "http", "url": "https://example.com"},
        {"frontmatter": {"name": "a", "always": true}, "body": "b"},
        {"permissions": {"deny": ["Bash"], "defaultMode": "plan"}, "env": {"A": "b"}},
        {"name": "a", "description": "b", "tools": "Read", "effort": 3},
        {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "a"}]}]}},
        {"name": "m", "owner": {"name": "o"}, "plugins": [{"name": "p", "source": "./p"}]},
        {"mcpServers": {"s": {"command": "a"}}},
        {"enabled": true, "network": {"deniedDomains": ["a"]}, "filesystem": {"denyRead": ["a"]}},
        {"agentId": "a"},
        {"contacts": ["a"], "accepts_from": ["human"], "budget": {"tokens": 1, "wallMs": 2}},
        {"image": "a", "network": "none"},
        {"mentionPatterns": ["a"]},
        {"tools": {"deny": ["exec"]}},
        {"start": "09:00", "end": "17:00", "timezone": "local"},
    ])];
    for path in paths.concat() {
        if path.ends_with("aws-targets.json") {
            documents.push(serde_json::from_str(&read(&path)).unwrap());
        } else if path.extension().is_some_and(|it| it == "json" || it == "json5") {
            documents.push(openclaw::Config::from_json(&read(&path)).unwrap().to_value());
        }
    }
    documents.extend(json_lines(repository("tests/data/agentcore/cases.jsonl")));
    let mut found = Vec::new();
    gather(&documents.into(), &mut found);
    found
}

/// The objects that have a schema's required keys and no others, the fullest first.
fn candidates(schema: &Value, objects: &[Value]) -> Vec<Value> {
    let required = schema["required"].as_array().cloned().unwrap_or_default();
    let fits = |object: &&Value| {
        required.iter().all(|key| object.get(key.as_str().unwrap()).is_some())
            && object.as_object().unwrap().keys().all(|key| schema["properties"].get(key).is_some())
    };
    let mut fitting: Vec<_> = objects.iter().filter(fits).cloned().collect();
    fitting.sort_by_key(|object| std::cmp::Reverse(object.as_object().unwrap().len()));
    fitting
}

fn round_trip<T: Serialize + DeserializeOwned + JsonSchema + PartialEq + Debug>(objects: &[Value]) {
    let (name, schema) = (std::any::type_name::<T>(), schemars::schema_for!(T).to_value());
    let read = |value: &Value| serde_json::from_str::<T>(&value.to_string());
    let fullest = candidates(&schema, objects).into_iter().find(|object| read(object).is_ok());
    let mut object = fullest.unwrap_or_else(|| panic!("no document has a {name}"));
    assert!(object != json!({}) || schema["properties"] == json!({}), "only an empty {name}");

    object["notOneOfItsKeys"] = json!({"a": ["b"]});
    if schema["additionalProperties"] == false {
        assert!(read(&object).is_err(), "{name}");
        object.as_object_mut().unwrap().remove("notOneOfItsKeys");
    }
    let record = read(&object).unwrap_or_else(|error| panic!("{name}: {error}"));
    assert_eq!(serde_json::to_value(&record).unwrap(), object, "{name}");
    assert_eq!(rmp_serde::from_slice::<T>(&rmp_serde::to_vec(&record).unwrap()).unwrap(), record);
}

macro_rules! records {
    ($($module:ident { $($name:ident)+ })+) => {
        [$($((stringify!($name), round_trip::<$module::$name> as fn(&[Value])),)+)+]
    };
}

#[test]
fn every_record_reads_what_it_writes_with_its_other_keys() {
    let records = records! {
        agent_definition { AgentDefinition DefaultRuntime RuntimeMethod SkillRef SubAgentRef }
        settings { ClaudePermissions ClaudeSettings }
        mcp { LocalServer RemoteServer }
        claude {
        Frontmatter Hook HookGroup HooksFile Marketplace MarketplaceOwner MarketplacePlugin McpConfig
        PluginManifest Sandbox SandboxFilesystem SandboxNetwork Settings SkillFrontmatter
        }
        zhin { CallBudget Collaboration Frontmatter Manifest Skill ToolDescriptor TriggerRules }
        openclaw {
        ActiveHours Agent Agents Defaults Docker GroupChat Heartbeat HumanDelay Identity ModelChain
        Sandbox Subagents SystemAgent ToolPolicy ToolSection Tools
        }
        agentcore {
        AbTest ApiGateway ApiGatewayTools ApiKeyCredential AuthorizerConfig AwsSkill AwsSkillSet
        AwsTarget
        Browser BrowserConfig BrowserConnection BundleVersion CapacityCompute CapacityProvider
        CategoricalRating ClaimMatch ClaimMatchValue Clustering CodeEvaluator CodeInterpreter
        CodeInterpreterConfig CodeInterpreterConnection Component ConfigBundle Connection
        ConnectionOAuth ConnectorConfig ConnectorDataSource CustomClaim Dataset DatasetConfig
        DisabledMemory EbsVolume Ec2Config Ec2VpcConfig EfsMount Empty EnvVar Evaluator
        EvaluatorConfig ExistingMemory ExternalEvaluator Gateway GatewayConnection GatewayFilter
        GatewayTarget GatewayTool GatewayToolConfig GitAuth GitSkill Harness HarnessRef HttpRuntime
        IamPolicy Implementation IndexedKey InlineFunction InlineFunctionConfig InlineSchema
        InstanceLifecycle InstanceRequirements Instrumentation JwtAuthorizer KinesisStream
        KnowledgeBase LambdaCompute LambdaFunction LatticeResource LaunchParameters
        LaunchTemplateSource Lifecycle LlmJudge ManagedDataset ManagedEvaluator ManagedMemory
        ManagedVpcResource McpRuntimeTool Memory MemoryConnection MemoryStrategy Model NetworkConfig
        NoSettings NumericalRating OAuthCredential OnlineEvalConfig OutboundAuth ParameterOverride
        Passthrough PathSkill PaymentAuthorizerConfig PaymentConnector PaymentCredential
        PaymentJwtAuthorizer PaymentManager PerVariantEvaluation Policy PolicyEngine PolicyEngineRef
        PrivateEndpointOverride Project RatingScale RemoteMcp RemoteMcpConfig Retrieval Runtime
        RuntimeCompute RuntimeConnection RuntimeEndpoint S3DataSource S3FilesMount S3Schema S3Skill
        SessionStorage SharedEvaluation SlidingWindow Stickiness StreamContent StreamDelivery
        StreamResource Summarization Tool ToolAuthIam ToolAuthNone ToolAuthOAuth ToolBinding
        ToolDefinition ToolFilter ToolOAuth ToolOverride ToolRuntime ToolSchema Truncation Variant
        VariantConfig VariantEvaluation VariantTarget Volume VolumeMount
        }
    };
    let objects = objects();
    for (_, round_trip) in records {
        round_trip(&objects);
    }

    let source: String = files(&repository("src")).iter().map(read).collect();
    let blocks = source.split("\nrecord! {").skip(1).map(|rest| rest.split("\n}").next().unwrap());
    let structs = blocks.flat_map(|block| block.split("\n    pub struct ").skip(1));
    let mut declared: Vec<_> = structs.map(|rest| rest.split(' ').next().unwrap()).collect();
    let mut tested = records.map(|(name, _)| name);
    declared.sort_unstable();
    tested.sort_unstable();
    assert_eq!(declared, tested);
}

#[test]
fn an_openclaw_record_keeps_a_value_that_does_not_fit_its_field() {
    let written = json!({"name": "a", "tools": {"deny": "exec"}, "skills": 3});
    let agent: openclaw::Agent = serde_json::from_value(written.clone()).unwrap();
    assert_eq!((&agent.skills, &agent.extra["skills"]), (&None, &json!(3)));
    assert_eq!(serde_json::to_value(agent).unwrap(), written);
}
