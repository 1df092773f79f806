//! Deploy puts the project's name in front of a resource's, and AWS limits the two together.

use super::*;
use crate::agentcore::lookup::{Resource, each, each_of};
use crate::problem::{Code, Context, Problem, words};

/// What joins the two names, and the most characters that the result may have.
#[derive(Clone, Copy)]
pub(super) struct Naming(&'static str, usize);

const USUAL: Naming = Naming("_", 48);
const GATEWAY: Naming = Naming("-", 48);

/// A resource that is always deployed under both names.
pub(super) trait Prefixed: Resource {
    const NAMING: Naming = USUAL;
}

impl Prefixed for AbTest {}
impl Prefixed for Dataset {}
impl Prefixed for Evaluator {}
impl Prefixed for Memory {}
impl Prefixed for OnlineEvalConfig {}
impl Prefixed for PolicyEngine {}
impl Prefixed for Runtime {}

impl Prefixed for ConfigBundle {
    const NAMING: Naming = Naming("", 100);
}

impl Prefixed for HarnessRef {
    const NAMING: Naming = Naming("_", 40);
}

impl Prefixed for KnowledgeBase {
    /// Its data sources may have 63, of which their suffix takes 12.
    const NAMING: Naming = Naming("_", 51);
}

pub(super) fn warn<T: Prefixed>(project: &str, list: &Option<Vec<T>>, cx: &mut Context) {
    each_of(list, cx, |resource, cx| warn_of_length(project, resource.name(), T::NAMING, cx));
}

pub(super) fn warn_of_gateways(project: &str, gateways: &Option<Vec<Gateway>>, cx: &mut Context) {
    each_of(gateways, cx, |gateway, cx| {
        if gateway.resource_name.is_none() {
            warn_of_length(project, &gateway.name, GATEWAY, cx);
        }
        each("targets", &gateway.targets, cx, |target, cx| {
            if let Some(Compute::Runtime(compute)) = &target.compute {
                warn_of_compute(project, compute, cx);
            }
        });
    });
}

pub(super) fn warn_of_tools(project: &str, tools: &Option<Vec<McpRuntimeTool>>, cx: &mut Context) {
    each_of(tools, cx, |tool, cx| warn_of_compute(project, &tool.compute, cx));
}

fn warn_of_compute(project: &str, compute: &RuntimeCompute, cx: &mut Context) {
    let Some(runtime) = &compute.runtime else { return };
    cx.within("compute", |cx| {
        cx.within("runtime", |cx| warn_of_length(project, &runtime.name, USUAL, cx));
    });
}

fn warn_of_length(project: &str, name: &str, Naming(separator, max): Naming, cx: &mut Context) {
    let length = project.len() + separator.len() + name.len();
    if length > max {
        cx.warn(|| {
            let name = words::quote(&format!("{project}{separator}{name}"));
            let message =
                format!("the deployed name {name} has {length} characters, and AWS allows {max}");
            Problem::new(Code::DEPLOYED_NAME_TOO_LONG, message)
                .with_help(format!("shorten this name or the project's by {}", length - max))
                .at("name")
        });
    }
}

pub(super) fn warn_of_strategies(memories: &Option<Vec<Memory>>, cx: &mut Context) {
    each_of(memories, cx, warn_of_default_names);
}

/// A strategy without a name is called after its memory and its type, less the type's `_`.
fn warn_of_default_names(memory: &Memory, cx: &mut Context) {
    let Naming(separator, max) = USUAL;
    each("strategies", memory.strategies(), cx, |strategy, cx| {
        let kind = strategy.kind.as_str().bytes().filter(u8::is_ascii_alphabetic);
        let length = memory.name.len() + separator.len() + kind.count();
        if strategy.name.is_none() && length > max {
            cx.warn(|| {
                let message =
                    format!("the default name has {length} characters, and AWS allows {max}");
                Problem::new(Code::DEPLOYED_NAME_TOO_LONG, message)
                    .with_help("give the strategy a `name`")
            });
        }
    });
}
