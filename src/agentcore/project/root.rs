use serde_json::Value;

use super::*;
use crate::agentcore::declare::{defaults, document, lists};
use crate::agentcore::rules::{self, DROPPED};
use crate::agentcore::values::*;
use crate::declare::{keyword, record};
use crate::problem::Context;

record! { in "AgentCore";
    /// An AgentCore project: the file agentcore/agentcore.json.
    ///
    /// Each field is valid by its type. Rules across fields, such as that names are unique within
    /// each list, hold after reading or [`validate`](Self::validate). Fields hold what was written;
    /// the methods of the same names apply the defaults.
    pub struct Project {
        /// The address of a JSON Schema, for editors.
        schema: Option<String> = "$schema",
        /// The project's name, which goes in front of its resources' names at deploy.
        name: ProjectName = "name" required,
        /// The version of the file's format.
        version: PositiveInteger = "version" required,
        /// What deploys the project.
        managed_by: Option<ManagedBy> = "managedBy" default("CDK"),
        /// Tags for all of the project's resources.
        tags: Option<Tags> = "tags",
        /// The agents that run from your code.
        runtimes: Option<Vec<Runtime>> = "runtimes" default([]),
        /// The memories.
        memories: Option<Vec<Memory>> = "memories" default([]),
        /// The knowledge bases.
        knowledge_bases: Option<Vec<KnowledgeBase>> = "knowledgeBases" default([]),
        /// The credential providers. Their secrets are kept elsewhere.
        credentials: Option<Vec<Credential>> = "credentials" default([]),
        /// The custom evaluators.
        evaluators: Option<Vec<Evaluator>> = "evaluators" default([]),
        /// The evaluations of live traffic.
        online_eval_configs: Option<Vec<OnlineEvalConfig>> = "onlineEvalConfigs" default([]),
        /// The gateways.
        gateways: Option<Vec<Gateway>> = "agentCoreGateways" default([]),
        /// The tools that run as MCP servers, without a gateway.
        mcp_runtime_tools: Option<Vec<McpRuntimeTool>> = "mcpRuntimeTools",
        /// The targets that belong to no gateway yet.
        unassigned_targets: Option<Vec<GatewayTarget>> = "unassignedTargets",
        /// The sets of Cedar policies.
        policy_engines: Option<Vec<PolicyEngine>> = "policyEngines" default([]),
        /// The versioned sets of settings.
        config_bundles: Option<Vec<ConfigBundle>> = "configBundles" default([]),
        /// The A/B tests.
        ab_tests: Option<Vec<AbTest>> = "abTests" default([]),
        /// The agents that are described by a harness.json.
        harnesses: Option<Vec<HarnessRef>> = "harnesses" default([]),
        /// The datasets for evaluation.
        datasets: Option<Vec<Dataset>> = "datasets",
        /// The pools of EC2 instances that runtimes can run on.
        capacity_providers: Option<Vec<CapacityProvider>> = "capacityProviders",
        /// Retired: it can only be empty.
        http_gateways: Option<Vec<Value>> = "httpGateways" schema(List<Value, 0, 0>),
        /// The payment managers.
        payments: Option<Vec<PaymentManager>> = "payments",
    }
    advice advise;
    rules check_project;

    /// Where a harness of the project is.
    pub struct HarnessRef + extra(Warn(DROPPED)) {
        /// The harness's name.
        name: HarnessName = "name" required,
        /// The folder of its harness.json, from the project's root.
        path: NonEmpty = "path" required,
    }
    advice advise_harness;
}

lists!(Project {
    runtimes, runtimes_mut: Runtime;
    memories, memories_mut: Memory;
    knowledge_bases, knowledge_bases_mut: KnowledgeBase;
    credentials, credentials_mut: Credential;
    evaluators, evaluators_mut: Evaluator;
    online_eval_configs, online_eval_configs_mut: OnlineEvalConfig;
    gateways, gateways_mut: Gateway;
    mcp_runtime_tools, mcp_runtime_tools_mut: McpRuntimeTool;
    unassigned_targets, unassigned_targets_mut: GatewayTarget;
    policy_engines, policy_engines_mut: PolicyEngine;
    config_bundles, config_bundles_mut: ConfigBundle;
    ab_tests, ab_tests_mut: AbTest;
    harnesses, harnesses_mut: HarnessRef;
    datasets, datasets_mut: Dataset;
    capacity_providers, capacity_providers_mut: CapacityProvider;
    payments, payments_mut: PaymentManager;
});

defaults!(Project {
    managed_by: ManagedBy = ManagedBy::Cdk;
});

document!(Project);

keyword! {
    /// What deploys a project.
    pub enum ManagedBy {
        Cdk = "CDK",
    }
}

fn advise(key: &str) -> Option<String> {
    let real = match key {
        "agents" => "runtimes",
        "gateways" => "agentCoreGateways",
        "policies" => "policyEngines",
        _ => return None,
    };
    Some(format!("it is called `{real}`"))
}

fn advise_harness(key: &str) -> Option<String> {
    let belongs = crate::agentcore::Harness::LAYOUT.keys.contains(&key);
    belongs.then(|| "it belongs in the harness.json that `path` leads to".to_owned())
}

fn check_project(project: &Project, cx: &mut Context) {
    check_names(project, cx);
    if rules::has_items(project.http_gateways.as_deref()) {
        cx.error(|| {
            rules::misplaced("httpGateways", "is retired, and must be empty")
                .with_help("move its gateways to `agentCoreGateways`, with `protocolType` `None`")
        });
    }
    references::check(project, cx);
    if cx.wants_warnings() {
        references::warn(project, cx);
        deployed_names::warn(project, cx);
        cedar::warn(project, cx);
    }
}

fn check_names(project: &Project, cx: &mut Context) {
    use rules::unique;

    unique("runtimes", project.runtimes(), "name", |it| &it.name, cx);
    unique("memories", project.memories(), "name", |it| &it.name, cx);
    unique("knowledgeBases", project.knowledge_bases(), "name", |it| &it.name, cx);
    unique("credentials", project.credentials(), "name", |it| it.name(), cx);
    unique("evaluators", project.evaluators(), "name", |it| &it.name, cx);
    unique("onlineEvalConfigs", project.online_eval_configs(), "name", |it| &it.name, cx);
    unique("agentCoreGateways", project.gateways(), "name", |it| &it.name, cx);
    unique("mcpRuntimeTools", project.mcp_runtime_tools(), "name", |it| &it.name, cx);
    unique("unassignedTargets", project.unassigned_targets(), "name", |it| &it.name, cx);
    unique("policyEngines", project.policy_engines(), "name", |it| &it.name, cx);
    unique("configBundles", project.config_bundles(), "name", |it| &it.name, cx);
    unique("abTests", project.ab_tests(), "name", |it| &it.name, cx);
    unique("harnesses", project.harnesses(), "name", |it| &it.name, cx);
    unique("datasets", project.datasets(), "name", |it| &it.name, cx);
    unique("capacityProviders", project.capacity_providers(), "name", |it| &it.name, cx);
    unique("payments", project.payments(), "name", |it| &it.name, cx);
}
