//! The references that upstream's schema lets pass, and that fail only at deploy.

use std::collections::{HashMap, HashSet};

use super::references::{each_target, placeholder_name};
use super::*;
use crate::agentcore::lookup::{Index, Resource, dangling, each, each_of, items};
use crate::problem::{Anchor, Context};

pub(super) fn warn_of_engines(
    gateways: &Option<Vec<Gateway>>,
    engines: &Option<Vec<PolicyEngine>>,
    cx: &mut Context,
) {
    let mut engines = Index::of(engines);
    each_of(gateways, cx, |gateway, cx| {
        if let Some(engine) = &gateway.policy_engine_configuration {
            let path = ["policyEngineConfiguration", "policyEngineName"];
            engines.warn_unless_has(&engine.policy_engine_name, &path, cx);
        }
    });
}

pub(super) fn warn_of_credentials(
    gateways: &Option<Vec<Gateway>>,
    credentials: &Option<Vec<Credential>>,
    cx: &mut Context,
) {
    let mut credentials = Index::of(credentials);
    each_target(gateways, cx, |target, cx| warn_of_credential(target, &mut credentials, cx));
}

pub(super) fn warn_of_unassigned(
    targets: &Option<Vec<GatewayTarget>>,
    credentials: &Option<Vec<Credential>>,
    cx: &mut Context,
) {
    let mut credentials = Index::of(credentials);
    each_of(targets, cx, |target, cx| warn_of_credential(target, &mut credentials, cx));
}

fn warn_of_credential(
    target: &GatewayTarget,
    credentials: &mut Index<'_, Credential>,
    cx: &mut Context,
) {
    if let Some(OutboundAuth { credential_name: Some(name), .. }) = &target.outbound_auth {
        credentials.warn_unless_has(name, &["outboundAuth", "credentialName"], cx);
    }
}

pub(super) fn warn_of_bindings(
    tools: &Option<Vec<McpRuntimeTool>>,
    runtimes: &Option<Vec<Runtime>>,
    cx: &mut Context,
) {
    let mut runtimes = Index::of(runtimes);
    each_of(tools, cx, |tool, cx| {
        each("bindings", tool.bindings(), cx, |binding, cx| {
            runtimes.warn_unless_has(&binding.runtime_name, &["runtimeName"], cx);
        });
    });
}

pub(super) fn warn_of_runtime_keys(
    bundles: &Option<Vec<ConfigBundle>>,
    runtimes: &Option<Vec<Runtime>>,
    cx: &mut Context,
) {
    warn_of_components(bundles, "runtime", Index::of(runtimes), cx);
}

pub(super) fn warn_of_gateway_keys(
    bundles: &Option<Vec<ConfigBundle>>,
    gateways: &Option<Vec<Gateway>>,
    cx: &mut Context,
) {
    warn_of_components(bundles, "gateway", Index::of(gateways), cx);
}

/// The components whose key is `{{KIND:NAME}}`.
fn warn_of_components<T: Resource>(
    bundles: &Option<Vec<ConfigBundle>>,
    kind: &str,
    mut resources: Index<'_, T>,
    cx: &mut Context,
) {
    each_of(bundles, cx, |bundle, cx| {
        for key in bundle.components.keys() {
            if let Some(name) = placeholder_name(kind, key)
                && resources.get(name).is_none()
            {
                cx.warn(|| resources.lacks(name).at("components").at(key).anchored(Anchor::Key));
            }
        }
    });
}

/// The `Target` of each Cedar action `Target___tool`.
pub(super) fn warn_of_actions(
    engines: &Option<Vec<PolicyEngine>>,
    gateways: &Option<Vec<Gateway>>,
    cx: &mut Context,
) {
    if !cx.wants_warnings() {
        return;
    }
    let mut targets = None;
    each_of(engines, cx, |engine, cx| {
        each("policies", engine.policies(), cx, |policy, cx| {
            for target in cedar::action_targets(&policy.statement) {
                let targets = targets.get_or_insert_with(|| GatewayTargets::of(items(gateways)));
                let (listed, place) = targets.under(&engine.name);
                if listed.lacks(target) {
                    cx.warn(|| {
                        dangling(target, place, listed.names.iter().copied()).at("statement")
                    });
                }
            }
        });
    });
}

/// The targets of a project's gateways.
#[derive(Default)]
struct GatewayTargets<'a> {
    all: ListedTargets<'a>,
    by_engine: HashMap<&'a str, ListedTargets<'a>>,
}

impl<'a> GatewayTargets<'a> {
    fn of(gateways: &'a [Gateway]) -> Self {
        let mut targets = Self::default();
        for gateway in gateways {
            targets.all.add(gateway);
            if let Some(engine) = &gateway.policy_engine_configuration {
                targets.by_engine.entry(&engine.policy_engine_name).or_default().add(gateway);
            }
        }
        targets
    }

    /// An engine that no gateway uses yet may be meant for any of them.
    fn under(&self, engine: &str) -> (&ListedTargets<'a>, &'static str) {
        match self.by_engine.get(engine) {
            Some(listed) => (listed, "the `targets` of the gateways that use this engine"),
            None => (&self.all, "the `targets` of any gateway"),
        }
    }
}

/// The names of the targets that some gateways list.
#[derive(Default)]
struct ListedTargets<'a> {
    names: HashSet<&'a str>,
    has_empty_gateway: bool,
}

impl<'a> ListedTargets<'a> {
    fn add(&mut self, gateway: &'a Gateway) {
        self.names.extend(gateway.targets.iter().map(|target| target.name.as_str()));
        self.has_empty_gateway |= gateway.targets.is_empty();
    }

    /// A gateway that lists no target gets its targets elsewhere, and so may have any. So may a
    /// gateway outside the project.
    fn lacks(&self, name: &str) -> bool {
        let is_complete = !self.has_empty_gateway && !self.names.is_empty();
        is_complete && !self.names.contains(name)
    }
}
