use crate::agentcore::declare::lists;
use crate::agentcore::rules::{DROPPED, exactly_one, has_items, only_when};
use crate::agentcore::values::*;
use crate::declare::{keyword, record};
use crate::problem::Context;

record! { in "AgentCore";
    /// An evaluation of live traffic. It watches either `agent` or `logGroupNames`, with either
    /// `evaluators` or `insights`.
    pub struct OnlineEvalConfig + extra(Warn(DROPPED)) {
        /// The evaluation's name.
        name: ResourceName = "name" required,
        /// The runtime to watch, by its name in the project.
        agent: Option<NonEmpty> = "agent",
        /// The endpoint of that runtime.
        endpoint: Option<NonEmpty> = "endpoint",
        /// The CloudWatch log groups to watch.
        log_group_names: Option<List<NonEmpty, 1, 5>> = "logGroupNames",
        /// The services to pick out of those log groups.
        service_names: Option<List<NonEmpty, 1>> = "serviceNames",
        /// Evaluators: names in the project, `Builtin.` names or ARNs.
        evaluators: Option<Vec<NonEmpty>> = "evaluators",
        /// The insights to gather.
        insights: Option<Vec<NonEmpty>> = "insights",
        /// How often insights are clustered.
        clustering_config: Option<Clustering> = "clusteringConfig",
        /// The percentage of sessions that are evaluated.
        sampling_rate: SamplingRate = "samplingRate" required,
        /// What the evaluation is for.
        description: Option<Text<0, 200>> = "description",
        /// Whether it starts when it is deployed.
        enable_on_create: Option<bool> = "enableOnCreate",
        /// The evaluation's tags.
        tags: Option<Tags> = "tags",
    }
    rule check_source(agent, log_group_names);
    rule check_endpoint(agent, endpoint);
    rule check_services(log_group_names, service_names);
    rule check_measures(evaluators, insights);
    rule check_clustering(insights, clustering_config);

    /// How often insights are clustered.
    pub struct Clustering + extra(Warn(DROPPED)) {
        /// The schedules.
        frequencies: List<Frequency, 1, 3> = "frequencies" required,
    }
}

lists!(OnlineEvalConfig {
    evaluators, evaluators_mut: NonEmpty;
    insights, insights_mut: NonEmpty;
});

keyword! {
    /// A schedule for clustering.
    pub enum Frequency {
        Daily = "DAILY",
        Weekly = "WEEKLY",
        Monthly = "MONTHLY",
    }
}

fn check_source(agent: &Option<NonEmpty>, logs: &Option<List<NonEmpty, 1, 5>>, cx: &mut Context) {
    exactly_one(("agent", agent.is_some()), ("logGroupNames", logs.is_some()), cx);
}

fn check_endpoint(agent: &Option<NonEmpty>, endpoint: &Option<NonEmpty>, cx: &mut Context) {
    only_when("endpoint", endpoint.is_some(), "`agent`", agent.is_some(), cx);
}

fn check_services(
    logs: &Option<List<NonEmpty, 1, 5>>,
    services: &Option<List<NonEmpty, 1>>,
    cx: &mut Context,
) {
    only_when("serviceNames", services.is_some(), "`logGroupNames`", logs.is_some(), cx);
}

fn check_measures(
    evaluators: &Option<Vec<NonEmpty>>,
    insights: &Option<Vec<NonEmpty>>,
    cx: &mut Context,
) {
    let evaluators = ("evaluators", has_items(evaluators.as_deref()));
    exactly_one(evaluators, ("insights", has_items(insights.as_deref())), cx);
}

fn check_clustering(
    insights: &Option<Vec<NonEmpty>>,
    config: &Option<Clustering>,
    cx: &mut Context,
) {
    let has_insights = has_items(insights.as_deref());
    only_when("clusteringConfig", config.is_some(), "`insights`", has_insights, cx);
}
