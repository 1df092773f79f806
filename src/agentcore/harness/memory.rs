use crate::agentcore::declare::by_tag;
use crate::agentcore::values::*;
use crate::agentcore::{StrategyType, rules};
use crate::declare::{keyword, record, union};
use crate::problem::Context;

union! {
    /// What a harness remembers, chosen by `mode`. Without a `mode`, it is `existing`.
    pub enum HarnessMemory {
        /// A memory that is made for the harness.
        Managed(ManagedMemory),
        /// A memory of the project, or one outside it.
        Existing(ExistingMemory),
        /// Nothing.
        Disabled(DisabledMemory),
    }
    choose |tree, cx| match tree.get("mode") {
        None => tree.read_as(cx).map(HarnessMemory::Existing),
        Some(_) => by_tag(tree, "mode", &[
            ("managed", |tree, cx| tree.read_as(cx).map(HarnessMemory::Managed)),
            ("existing", |tree, cx| tree.read_as(cx).map(HarnessMemory::Existing)),
            ("disabled", |tree, cx| tree.read_as(cx).map(HarnessMemory::Disabled)),
        ], cx),
    };
}

record! { in "AgentCore";
    /// A memory that is made for one harness.
    pub struct ManagedMemory {
        /// How long-term records are drawn from events.
        strategies: Option<List<StrategyType, 1, 4>> = "strategies",
        /// How many days events are kept.
        event_expiry_duration: Option<ExpiryDays> = "eventExpiryDuration",
        /// The KMS key that encrypts it.
        encryption_key_arn: Option<NonEmpty> = "encryptionKeyArn",
    }
    tag "mode" = "managed";

    /// A memory that exists apart from the harness. It has a `name` or an `arn`.
    pub struct ExistingMemory {
        /// The mode, which older files leave out.
        mode: Option<ExistingMode> = "mode" default("existing"),
        /// The memory's name in the project.
        name: Option<NonEmpty> = "name",
        /// The memory's ARN, which counts before `name`.
        arn: Option<NonEmpty> = "arn",
        /// Whose records are used.
        actor_id: Option<String> = "actorId",
        /// How many recent messages are loaded.
        messages_count: Option<PositiveInteger> = "messagesCount",
        /// How long-term records are retrieved. It excludes `arn`.
        retrieval_config: Option<Retrieval> = "retrievalConfig",
    }
    rule check_identity(name, arn);
    rule check_retrieval_by_name(arn, retrieval_config);

    /// How long-term records are retrieved: at least one of the two.
    pub struct Retrieval {
        /// The most records from a namespace.
        top_k: Option<PositiveInteger> = "topK",
        /// The least relevance of a record.
        relevance_score: Option<Ratio> = "relevanceScore",
    }
    rules check_retrieval;

    /// No memory.
    pub struct DisabledMemory {}
    tag "mode" = "disabled";
}

keyword! {
    /// The `mode` of an existing memory.
    pub enum ExistingMode {
        Existing = "existing",
    }
}

fn check_identity(name: &Option<NonEmpty>, arn: &Option<NonEmpty>, cx: &mut Context) {
    if name.is_none() && arn.is_none() {
        cx.error(|| rules::none_of(&["name", "arn"]));
    }
}

fn check_retrieval_by_name(arn: &Option<NonEmpty>, config: &Option<Retrieval>, cx: &mut Context) {
    if arn.is_some() && config.is_some() {
        cx.error(|| {
            rules::both("arn", "retrievalConfig")
                .with_help("remove it, or give only the memory's `name`")
        });
    }
}

fn check_retrieval(retrieval: &Retrieval, cx: &mut Context) {
    if retrieval.top_k.is_none() && retrieval.relevance_score.is_none() {
        cx.error(|| rules::none_of(&["topK", "relevanceScore"]));
    }
}
