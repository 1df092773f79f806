use serde_json::Value;

use super::*;
use crate::agentcore::declare::{defaults, document, lists};
use crate::agentcore::lookup::{Resource, items};
use crate::agentcore::rules::{self, DROPPED};
use crate::agentcore::values::*;
use crate::declare::{keyword, record};
use crate::problem::Context;
use crate::read::Advice;

record! { in "AgentCore";
    /// An AgentCore project: the file agentcore/agentcore.json.
    ///
    /// Each field is valid by its type. Rules across fields, such as that names are unique within
    /// each list, hold after reading or [`validate`](Self::validate). Fields hold what was written;
    /// the methods of the same names apply the defaults.
    ///
    /// A rule across fields runs whenever the fields that it compares could be read. A field with a
    /// wrong type or pattern inside it counts as unread, and so does a list with such an item:
    /// names in that list are not compared or looked up until it is mended.
    ///
    /// # Warnings
    ///
    /// These need no other file, and a harness gets those that concern it.
    ///
    /// | Code | When |
    /// |---|---|
    /// | `wrong-length` | A harness's `allowedTools` is empty. It is deployed as no list, which allows **every** tool. To allow none, list a name that no tool has, such as `none`. |
    /// | `unknown-key` | Upstream would drop the key. |
    /// | `unknown-reference` | A `policyEngineName`, a `credentialName`, a binding's `runtimeName`, or a component's `{{runtime:NAME}}` or `{{gateway:NAME}}` names nothing. |
    /// | `unknown-reference` | The `Target` of a Cedar action `Target___tool` is no target of the gateways that use the engine. A gateway with `targets: []` is taken to get its targets elsewhere, and so to have any. |
    /// | `conflict` | A Cedar policy has more than one statement, which AgentCore refuses at deploy. |
    /// | `duplicate-item` | Two targets of a gateway, or two variables of a runtime, have one name. |
    /// | `invalid-format` | A target's name has more than letters, digits and single `-`, such as `_`, or over 100 letters and digits. |
    /// | `conflict` | A `CodeZip` runtime's `entrypoint` is not a `.py` file on Python, or not `main.js` on Node.js. |
    /// | `deprecated` | A strategy has `namespaces` or `reflectionNamespaces`. |
    /// | `missing-key` | A `CodeZip` runtime has no `runtimeVersion`, or a tool on `AgentCoreRuntime` no `runtime`. |
    /// | `missing-key` | A container that is built in a VPC has no `vpcId`. Synthesis fails, unless `agentcore deploy` has first looked it up and rewritten the file. |
    ///
    /// What a deploy needs, and the names that it makes, are those of the CLI and
    /// `@aws/agentcore-cdk` 0.1.0-alpha.45. That version has no capacity providers, so their
    /// deployed names are not checked. What the CLI itself writes gets no warning, though it may
    /// not deploy everywhere: some regions refuse `PYTHON_3_14`, and alpha.45 refuses a Lambda tool
    /// in TypeScript and any `{{gateway:NAME}}` component.
    ///
    /// | Resource | Deployed as | At most |
    /// |---|---|---|
    /// | runtime, tool runtime, memory, evaluator, online evaluation, policy engine, A/B test, dataset | `Project_Name` | 48 |
    /// | gateway without a `resourceName` | `Project-Name` | 48 |
    /// | memory strategy without a `name` | `Memory_Type` | 48 |
    /// | harness | `Project_Name` | 40 |
    /// | knowledge base, whose data sources add 12 characters to it | `Project_Name` | 51 |
    /// | config bundle | `ProjectName` | 100 |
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
    rule check_names(runtimes);
    rule check_names(memories);
    rule check_names(knowledge_bases);
    rule check_names(credentials);
    rule check_names(evaluators);
    rule check_names(online_eval_configs);
    rule check_names(gateways);
    rule check_names(mcp_runtime_tools);
    rule check_names(unassigned_targets);
    rule check_names(policy_engines);
    rule check_names(config_bundles);
    rule check_names(ab_tests);
    rule check_names(harnesses);
    rule check_names(datasets);
    rule check_names(capacity_providers);
    rule check_names(payments);
    rule check_retired(http_gateways);
    rule references::check_agents(online_eval_configs, runtimes);
    rule references::check_evaluators(online_eval_configs, evaluators);
    rule references::check_http_runtimes(gateways, runtimes);
    rule references::check_knowledge_bases(gateways, knowledge_bases);
    rule references::check_capacity_providers(runtimes, capacity_providers);
    rule references::check_ab_tests(ab_tests, gateways);
    rule references::check_payments(payments, credentials);
    rule late_references::warn_of_engines(gateways, policy_engines);
    rule late_references::warn_of_credentials(gateways, credentials);
    rule late_references::warn_of_unassigned(unassigned_targets, credentials);
    rule late_references::warn_of_bindings(mcp_runtime_tools, runtimes);
    rule late_references::warn_of_runtime_keys(config_bundles, runtimes);
    rule late_references::warn_of_gateway_keys(config_bundles, gateways);
    rule late_references::warn_of_actions(policy_engines, gateways);
    rule deployed_names::warn(name, runtimes);
    rule deployed_names::warn(name, memories);
    rule deployed_names::warn(name, knowledge_bases);
    rule deployed_names::warn(name, evaluators);
    rule deployed_names::warn(name, online_eval_configs);
    rule deployed_names::warn(name, policy_engines);
    rule deployed_names::warn(name, config_bundles);
    rule deployed_names::warn(name, ab_tests);
    rule deployed_names::warn(name, harnesses);
    rule deployed_names::warn(name, datasets);
    rule deployed_names::warn_of_gateways(name, gateways);
    rule deployed_names::warn_of_tools(name, mcp_runtime_tools);
    rule deployed_names::warn_of_strategies(memories);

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

macro_rules! resources {
    ($($type:ident in $key:literal,)+) => {$(
        impl Resource for $type {
            const KEY: &str = $key;

            fn name(&self) -> &str {
                &self.name
            }
        }
    )+};
}

resources! {
    Runtime in "runtimes",
    Memory in "memories",
    KnowledgeBase in "knowledgeBases",
    Evaluator in "evaluators",
    OnlineEvalConfig in "onlineEvalConfigs",
    Gateway in "agentCoreGateways",
    McpRuntimeTool in "mcpRuntimeTools",
    GatewayTarget in "unassignedTargets",
    PolicyEngine in "policyEngines",
    ConfigBundle in "configBundles",
    AbTest in "abTests",
    HarnessRef in "harnesses",
    Dataset in "datasets",
    CapacityProvider in "capacityProviders",
    PaymentManager in "payments",
}

impl Resource for Credential {
    const KEY: &str = "credentials";

    fn name(&self) -> &str {
        Credential::name(self)
    }
}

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

fn advise(key: &str) -> Option<Advice> {
    let real = match key {
        "agents" => "runtimes",
        "gateways" => "agentCoreGateways",
        "policies" => "policyEngines",
        _ => return None,
    };
    Some(Advice::Renamed(real))
}

fn advise_harness(key: &str) -> Option<Advice> {
    let belongs = crate::agentcore::Harness::LAYOUT.keys.contains(&key);
    if belongs {
        Some(Advice::Words("it belongs in the harness.json that `path` leads to"))
    } else {
        None
    }
}

fn check_names<T: Resource>(list: &Option<Vec<T>>, cx: &mut Context) {
    rules::unique(T::KEY, items(list), "name", T::name, cx);
}

fn check_retired(http_gateways: &Option<Vec<Value>>, cx: &mut Context) {
    if rules::has_items(http_gateways.as_deref()) {
        cx.error(|| {
            rules::misplaced("httpGateways", "is retired, and must be empty")
                .with_help("move its gateways to `agentCoreGateways`, with `protocolType` `None`")
        });
    }
}
