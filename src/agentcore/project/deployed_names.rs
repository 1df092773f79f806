//! Deploy puts the project's name in front of a resource's, and AWS limits the two together.

use super::references::each_target;
use super::{Compute, Memory, Project, RuntimeCompute};
use crate::agentcore::lookup::each;
use crate::problem::{Code, Context, Problem, words};

/// What joins the two names, and the most characters that the result may have.
#[derive(Clone, Copy)]
struct Naming(&'static str, usize);

const USUAL: Naming = Naming("_", 48);
const GATEWAY: Naming = Naming("-", 48);
const HARNESS: Naming = Naming("_", 40);
const CONFIG_BUNDLE: Naming = Naming("", 100);
/// Its data sources may have 63, of which their suffix takes 12.
const KNOWLEDGE_BASE: Naming = Naming("_", 51);

pub(super) fn warn(project: &Project, cx: &mut Context) {
    let check = |name: &str, Naming(separator, max), cx: &mut Context| {
        let length = project.name.len() + separator.len() + name.len();
        if length > max {
            cx.warn(|| {
                let name = words::quote(&format!("{}{separator}{name}", project.name));
                let message = format!(
                    "the deployed name {name} has {length} characters, and AWS allows {max}"
                );
                Problem::new(Code::DEPLOYED_NAME_TOO_LONG, message)
                    .with_help(format!("shorten this name or the project's by {}", length - max))
                    .at("name")
            });
        }
    };
    each("runtimes", project.runtimes(), cx, |it, cx| check(&it.name, USUAL, cx));
    each("memories", project.memories(), cx, |memory, cx| {
        check(&memory.name, USUAL, cx);
        warn_of_strategies(memory, cx);
    });
    each("knowledgeBases", project.knowledge_bases(), cx, |it, cx| {
        check(&it.name, KNOWLEDGE_BASE, cx)
    });
    each("evaluators", project.evaluators(), cx, |it, cx| check(&it.name, USUAL, cx));
    each("onlineEvalConfigs", project.online_eval_configs(), cx, |it, cx| {
        check(&it.name, USUAL, cx)
    });
    each("policyEngines", project.policy_engines(), cx, |it, cx| check(&it.name, USUAL, cx));
    each("configBundles", project.config_bundles(), cx, |it, cx| {
        check(&it.name, CONFIG_BUNDLE, cx)
    });
    each("abTests", project.ab_tests(), cx, |it, cx| check(&it.name, USUAL, cx));
    each("harnesses", project.harnesses(), cx, |it, cx| check(&it.name, HARNESS, cx));
    each("datasets", project.datasets(), cx, |it, cx| check(&it.name, USUAL, cx));
    each("agentCoreGateways", project.gateways(), cx, |gateway, cx| {
        if gateway.resource_name.is_none() {
            check(&gateway.name, GATEWAY, cx);
        }
    });

    let check_tool = |compute: &RuntimeCompute, cx: &mut Context| {
        if let Some(runtime) = &compute.runtime {
            cx.within("compute", |cx| cx.within("runtime", |cx| check(&runtime.name, USUAL, cx)));
        }
    };
    each("mcpRuntimeTools", project.mcp_runtime_tools(), cx, |it, cx| check_tool(&it.compute, cx));
    each_target(project, cx, |target, cx| {
        if let Some(Compute::Runtime(compute)) = &target.compute {
            check_tool(compute, cx);
        }
    });
}

/// A strategy without a name is called after its memory and its type, less the type's `_`.
fn warn_of_strategies(memory: &Memory, cx: &mut Context) {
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
