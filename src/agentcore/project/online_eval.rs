use crate::agentcore::declare::lists;
use crate::agentcore::rules::{DROPPED, exactly_one, only_when};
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
    rules check_config;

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

fn check_config(config: &OnlineEvalConfig, cx: &mut Context) {
    let (has_agent, has_logs) = (config.agent.is_some(), config.log_group_names.is_some());
    exactly_one(("agent", has_agent), ("logGroupNames", has_logs), cx);
    only_when("endpoint", config.endpoint.is_some(), "`agent`", has_agent, cx);
    only_when("serviceNames", config.service_names.is_some(), "`logGroupNames`", has_logs, cx);
    let has_insights = !config.insights().is_empty();
    exactly_one(("evaluators", !config.evaluators().is_empty()), ("insights", has_insights), cx);
    let is_clustered = config.clustering_config.is_some();
    only_when("clusteringConfig", is_clustered, "`insights`", has_insights, cx);
}
