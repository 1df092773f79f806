//! The names by which a project's resources refer to one another, where upstream's schema
//! checks them.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::*;
use crate::agentcore::lookup::{Index, dangling, each, each_of};
use crate::problem::{Code, Context, Problem, words};

pub(super) fn each_target(
    gateways: &Option<Vec<Gateway>>,
    cx: &mut Context,
    mut check: impl FnMut(&GatewayTarget, &mut Context),
) {
    each_of(gateways, cx, |gateway, cx| each("targets", &gateway.targets, cx, &mut check));
}

pub(super) fn check_agents(
    configs: &Option<Vec<OnlineEvalConfig>>,
    runtimes: &Option<Vec<Runtime>>,
    cx: &mut Context,
) {
    let mut runtimes = Index::of(runtimes);
    each_of(configs, cx, |config, cx| {
        if let Some(agent) = &config.agent
            && runtimes.get(agent).is_none()
        {
            cx.error(|| runtimes.lacks(agent).at("agent"));
        }
    });
}

pub(super) fn check_evaluators(
    configs: &Option<Vec<OnlineEvalConfig>>,
    evaluators: &Option<Vec<Evaluator>>,
    cx: &mut Context,
) {
    let mut evaluators = Index::of(evaluators);
    each_of(configs, cx, |config, cx| {
        each("evaluators", config.evaluators(), cx, |name, cx| {
            let is_outside = name.starts_with("Builtin.") || name.starts_with("arn:");
            if !is_outside && evaluators.get(name).is_none() {
                cx.error(|| evaluators.lacks(name));
            }
        });
    });
}

pub(super) fn check_http_runtimes(
    gateways: &Option<Vec<Gateway>>,
    runtimes: &Option<Vec<Runtime>>,
    cx: &mut Context,
) {
    let mut runtimes = Index::of(runtimes);
    each_target(gateways, cx, |target, cx| {
        if let (TargetType::HttpRuntime, Some(http)) = (target.target_type, &target.http_runtime) {
            cx.within("httpRuntime", |cx| check_http_runtime(http, &mut runtimes, cx));
        }
    });
}

pub(super) fn check_knowledge_bases(
    gateways: &Option<Vec<Gateway>>,
    bases: &Option<Vec<KnowledgeBase>>,
    cx: &mut Context,
) {
    let mut bases = Index::of(bases);
    each_target(gateways, cx, |target, cx| {
        if target.connector_id == Some(ConnectorId::BedrockKnowledgeBases) {
            each("configurations", target.configurations(), cx, |config, cx| {
                cx.within("parameterValues", |cx| check_retrieval(config, &mut bases, cx));
            });
        }
    });
}

fn check_http_runtime(http: &HttpRuntime, runtimes: &mut Index<'_, Runtime>, cx: &mut Context) {
    let Some(Runtime { endpoints, .. }) = runtimes.get(&http.runtime) else {
        return cx.error(|| runtimes.lacks(&http.runtime).at("runtime"));
    };
    // Upstream takes `DEFAULT` whether or not the runtime lists it.
    if let Some(name) = http.runtime_endpoint.as_deref()
        && name != "DEFAULT"
        && !endpoints.as_ref().is_some_and(|endpoints| endpoints.contains_key(name))
    {
        let names = endpoints.iter().flatten().map(|(name, _)| name.as_str());
        cx.error(|| dangling(name, "the runtime's `endpoints`", names).at("runtimeEndpoint"));
    }
}

fn check_retrieval(
    config: &ConnectorConfig,
    bases: &mut Index<'_, KnowledgeBase>,
    cx: &mut Context,
) {
    const ID: &str = "knowledgeBaseId";
    let parameter = |key: &str| config.parameter_values.as_ref()?.expose().get(key);
    match (config.name.as_str(), parameter(ID), parameter("retrievers")) {
        ("Retrieve", Some(id @ Value::String(_)), _) => {
            cx.within(ID, |cx| check_knowledge_base(id, bases, cx));
        }
        ("AgenticRetrieveStream", _, Some(Value::Array(retrievers))) => {
            each("retrievers", retrievers, cx, |retriever, cx| {
                let id = &retriever["configuration"]["knowledgeBase"][ID];
                cx.within("configuration", |cx| {
                    cx.within("knowledgeBase", |cx| {
                        cx.within(ID, |cx| check_knowledge_base(id, bases, cx))
                    });
                });
            });
        }
        _ => {}
    }
}

fn check_knowledge_base(id: &Value, bases: &mut Index<'_, KnowledgeBase>, cx: &mut Context) {
    const HELP: &str =
        "write the name of one of `knowledgeBases`, or an id of 10 capitals and digits";
    match id {
        // Upstream passes over whatever JavaScript counts as false.
        Value::Null | Value::Bool(false) => {}
        _ if id == "" || id.as_f64() == Some(0.0) => {}
        Value::String(name) => match (looks_like_id(id), bases.get(name)) {
            (false, None) => cx.error(|| {
                let problem = bases.lacks(name);
                if problem.help().is_some() { problem } else { problem.with_help(HELP) }
            }),
            (true, Some(_)) => cx.error(|| {
                let message = format!("{} is both an id and a name", words::quote(name));
                Problem::new(Code::CONFLICT, message).with_help("rename the knowledge base")
            }),
            _ => {}
        },
        _ if looks_like_id(id) => {}
        _ => cx.error(|| Problem::new(Code::WRONG_TYPE, "expected a string").with_help(HELP)),
    }
}

/// Whether the value, once JavaScript has made a string of it, is 10 capitals and digits.
fn looks_like_id(value: &Value) -> bool {
    match value {
        Value::String(id) => {
            id.len() == 10 && id.bytes().all(|byte| matches!(byte, b'A'..=b'Z' | b'0'..=b'9'))
        }
        Value::Array(items) => matches!(items.as_slice(), [only] if looks_like_id(only)),
        _ => value.as_f64().is_some_and(|id| id.fract() == 0.0 && (1e9..1e10).contains(&id)),
    }
}

pub(super) fn check_capacity_providers(
    runtimes: &Option<Vec<Runtime>>,
    providers: &Option<Vec<CapacityProvider>>,
    cx: &mut Context,
) {
    let mut providers = Index::of(providers);
    each_of(runtimes, cx, |runtime, cx| {
        let Some(CapacityProviderRef::Name(name)) = &runtime.capacity_provider_configuration else {
            return;
        };
        let Some(provider) = providers.get(name) else {
            return cx.error(|| {
                providers.lacks(name).at("capacityProviderConfiguration").at("capacityProviderName")
            });
        };
        let volumes = provider.compute_configuration.ec2_configuration.volumes.iter().flatten();
        let names = volumes.map(|volume| volume.ebs_configuration.name.as_str());
        each("filesystemConfigurations", runtime.filesystem_configurations(), cx, |mount, cx| {
            if let Filesystem::Volume(VolumeMount { volume_name, .. }) = mount
                && !names.clone().any(|name| volume_name == name)
            {
                cx.error(|| {
                    dangling(volume_name, "the capacity provider's `volumes`", names.clone())
                        .at("capacityProviderVolume")
                        .at("volumeName")
                });
            }
        });
    });
}

pub(super) fn check_ab_tests(
    tests: &Option<Vec<AbTest>>,
    gateways: &Option<Vec<Gateway>>,
    cx: &mut Context,
) {
    let mut gateways = Index::of(gateways);
    let mut targets_by_gateway: HashMap<&str, HashSet<&str>> = HashMap::new();
    each_of(tests, cx, |test, cx| {
        let Some(name) = placeholder_name("gateway", &test.gateway_ref) else { return };
        let Some(gateway) = gateways.get(name) else {
            return cx.error(|| gateways.lacks(name).at("gatewayRef"));
        };
        let names = gateway.targets.iter().map(|target| target.name.as_str());
        let targets = targets_by_gateway.entry(name).or_insert_with(|| names.clone().collect());
        each("variants", &test.variants, cx, |variant, cx| {
            if let Some(VariantTarget { target_name, .. }) = &variant.variant_configuration.target
                && !targets.contains(target_name.as_str())
            {
                cx.error(|| {
                    dangling(target_name, "the gateway's `targets`", names.clone())
                        .at("variantConfiguration")
                        .at("target")
                        .at("targetName")
                });
            }
        });
    });
}

/// The name in `{{KIND:NAME}}`, which is one line that is not empty.
pub(super) fn placeholder_name<'a>(kind: &str, reference: &'a str) -> Option<&'a str> {
    let inside = reference.strip_prefix("{{")?.strip_suffix("}}")?;
    let name = inside.strip_prefix(kind)?.strip_prefix(':')?;
    if name.is_empty() || name.contains(['\n', '\r', '\u{2028}', '\u{2029}']) {
        return None;
    }
    Some(name)
}

pub(super) fn check_payments(
    managers: &Option<Vec<PaymentManager>>,
    credentials: &Option<Vec<Credential>>,
    cx: &mut Context,
) {
    let mut credentials = Index::of(credentials);
    each_of(managers, cx, |manager, cx| {
        each("connectors", manager.connectors(), cx, |connector, cx| {
            let Some(name) = &connector.credential_name else { return };
            match credentials.get(name) {
                Some(Credential::Payment(_)) => {}
                Some(_) => cx.error(|| {
                    let message =
                        format!("{} is not a `PaymentCredentialProvider`", words::quote(name));
                    Problem::new(Code::CONFLICT, message).at("credentialName")
                }),
                None => cx.error(|| credentials.lacks(name).at("credentialName")),
            }
        });
    });
}
