use crate::agentcore::declare::lists;
use crate::agentcore::rules::{self, DROPPED, has_items};
use crate::agentcore::values::*;
use crate::declare::{keyword, record};
use crate::problem::{Anchor, Code, Context, Problem, words};

record! { in "AgentCore";
    /// What agents remember of their sessions.
    pub struct Memory + extra(Warn(DROPPED)) {
        /// The memory's name.
        name: ResourceName = "name" required,
        /// How many days events are kept.
        event_expiry_duration: ExpiryDays = "eventExpiryDuration" required,
        /// How long-term records are drawn from events: at most one strategy of each type.
        strategies: Option<Vec<MemoryStrategy>> = "strategies" default([]),
        /// The metadata keys that records can be filtered by. They need a strategy.
        indexed_keys: Option<List<IndexedKey, 0, 10>> = "indexedKeys",
        /// The memory's tags.
        tags: Option<Tags> = "tags",
        /// The KMS key that encrypts it.
        encryption_key_arn: Option<String> = "encryptionKeyArn",
        /// An existing IAM role for it.
        execution_role_arn: Option<String> = "executionRoleArn",
        /// The streams that records are sent to.
        stream_delivery_resources: Option<StreamDelivery> = "streamDeliveryResources",
    }
    rules check_memory;

    /// One way to draw long-term records from events.
    pub struct MemoryStrategy + extra(Warn(DROPPED)) {
        /// What is drawn from the events.
        kind: StrategyType = "type" required,
        /// The strategy's name.
        name: Option<ResourceName> = "name",
        /// What the strategy is for.
        description: Option<String> = "description",
        /// Where records are kept. A template may hold `{actorId}`, `{sessionId}` and
        /// `{memoryStrategyId}`.
        namespace_templates: Option<Vec<String>> = "namespaceTemplates",
        /// The deprecated spelling of `namespaceTemplates`.
        namespaces: Option<Vec<String>> = "namespaces",
        /// Where an `EPISODIC` strategy, and no other, keeps its reflections. Each is the start of
        /// a namespace template.
        reflection_namespace_templates: Option<Vec<String>> = "reflectionNamespaceTemplates",
        /// The deprecated spelling of `reflectionNamespaceTemplates`.
        reflection_namespaces: Option<Vec<String>> = "reflectionNamespaces",
    }
    rules check_strategy;

    /// A metadata key that records can be filtered by.
    pub struct IndexedKey + extra(Warn(DROPPED)) {
        /// The key.
        key: IndexedKeyName = "key" required,
        /// What its values are.
        kind: IndexedKeyType = "type" required,
    }

    /// The streams that a memory sends its records to.
    pub struct StreamDelivery + extra(Warn(DROPPED)) {
        /// The streams.
        resources: List<StreamResource, 1> = "resources" required,
    }

    /// One stream that a memory sends its records to.
    pub struct StreamResource + extra(Warn(DROPPED)) {
        /// The stream, in Kinesis.
        kinesis: KinesisStream = "kinesis" required,
    }

    /// A Kinesis data stream.
    pub struct KinesisStream + extra(Warn(DROPPED)) {
        /// The stream.
        data_stream_arn: NonEmpty = "dataStreamArn" required,
        /// What is sent to it.
        content_configurations: List<StreamContent, 1> = "contentConfigurations" required,
    }

    /// What is sent to a stream.
    pub struct StreamContent + extra(Warn(DROPPED)) {
        /// How much of each record is sent.
        level: StreamContentLevel = "level" required,
    }
    tag "type" = "MEMORY_RECORDS";
}

lists!(Memory {
    strategies, strategies_mut: MemoryStrategy;
});

impl MemoryStrategy {
    /// The namespace templates in either spelling. If both are there, upstream takes the new one.
    pub fn namespace_templates(&self) -> &[String] {
        self.templates().unwrap_or_default()
    }

    /// The reflections' namespace templates in either spelling, the new one first.
    pub fn reflection_namespace_templates(&self) -> &[String] {
        let new = self.reflection_namespace_templates.as_deref();
        new.or(self.reflection_namespaces.as_deref()).unwrap_or_default()
    }

    fn templates(&self) -> Option<&[String]> {
        self.namespace_templates.as_deref().or(self.namespaces.as_deref())
    }
}

keyword! {
    /// What a memory strategy draws from events.
    pub enum StrategyType {
        Semantic = "SEMANTIC",
        Summarization = "SUMMARIZATION",
        UserPreference = "USER_PREFERENCE",
        Episodic = "EPISODIC",
    }

    /// What the values of an indexed key are.
    pub enum IndexedKeyType {
        String = "STRING",
        StringList = "STRINGLIST",
        Number = "NUMBER",
    }

    /// How much of a record is sent to a stream.
    pub enum StreamContentLevel {
        FullContent = "FULL_CONTENT",
        MetadataOnly = "METADATA_ONLY",
    }
}

const PLACEHOLDERS: [&str; 3] = ["{actorId}", "{sessionId}", "{memoryStrategyId}"];
/// The keys of a list of namespaces: the new spelling, then the deprecated one.
const RECORDS: [&str; 2] = ["namespaceTemplates", "namespaces"];
const REFLECTIONS: [&str; 2] = ["reflectionNamespaceTemplates", "reflectionNamespaces"];

fn check_memory(memory: &Memory, cx: &mut Context) {
    let keys = memory.indexed_keys.as_deref().unwrap_or_default();
    rules::unique("strategies", memory.strategies(), "type", |it| it.kind.as_str(), cx);
    rules::unique("indexedKeys", keys, "key", |it| &it.key, cx);
    let is_long_term = !memory.strategies().is_empty();
    rules::only_when("indexedKeys", !keys.is_empty(), "a strategy", is_long_term, cx);
}

fn check_strategy(strategy: &MemoryStrategy, cx: &mut Context) {
    let reflections = [&strategy.reflection_namespace_templates, &strategy.reflection_namespaces];
    check_spellings(RECORDS, [&strategy.namespace_templates, &strategy.namespaces], cx);
    check_spellings(REFLECTIONS, reflections, cx);
    let is_episodic = strategy.kind == StrategyType::Episodic;
    for (key, list) in REFLECTIONS.into_iter().zip(reflections) {
        rules::only_when(key, list.is_some(), "`type` `EPISODIC`", is_episodic, cx);
    }
    if is_episodic {
        check_reflections(strategy, cx);
    }
}

fn check_spellings(
    keys @ [new, old]: [&str; 2],
    lists: [&Option<Vec<String>>; 2],
    cx: &mut Context,
) {
    if lists.iter().all(|list| has_items(list.as_deref())) {
        cx.error(|| rules::both(new, old).with_help(format!("keep only `{new}`")));
    } else if lists[1].is_some() {
        cx.warn(|| {
            Problem::new(Code::DEPRECATED, format!("`{old}` is deprecated"))
                .with_help(format!("it is now called `{new}`"))
                .at(old)
                .anchored(Anchor::Key)
        });
    }
    if !cx.wants_warnings() {
        return;
    }
    for (key, list) in keys.into_iter().zip(lists) {
        for (index, template) in list.iter().flatten().enumerate() {
            for unknown in placeholders(template).filter(|found| !PLACEHOLDERS.contains(found)) {
                cx.warn(|| unknown_placeholder(unknown).at(key).at(index));
            }
        }
    }
}

/// Each `{...}` in a template.
fn placeholders(template: &str) -> impl Iterator<Item = &str> {
    let closed = template.split_inclusive('}').filter(|piece| piece.ends_with('}'));
    closed.filter_map(|piece| Some(&piece[piece.find('{')?..]))
}

fn unknown_placeholder(found: &str) -> Problem {
    let help = words::did_you_mean(found, PLACEHOLDERS)
        .unwrap_or_else(|| format!("AgentCore fills in {}", words::alternatives(&PLACEHOLDERS)));
    Problem::new(
        Code::NAMESPACE_PLACEHOLDER,
        format!("unknown placeholder {}", words::quote(found)),
    )
    .with_help(help)
}

fn check_reflections(strategy: &MemoryStrategy, cx: &mut Context) {
    let reflections = strategy.reflection_namespace_templates();
    if reflections.is_empty() {
        cx.error(|| {
            rules::missing(REFLECTIONS[0], "`type` `EPISODIC`")
                .with_help("give it at least one item, such as `/episodes/{actorId}`")
        });
    }
    let Some(templates) = strategy.templates() else { return };
    // In sorted order, the templates that start with a text come straight after it.
    let mut templates = Vec::from_iter(templates);
    templates.sort_unstable();
    let key = REFLECTIONS[usize::from(strategy.reflection_namespace_templates.is_none())];
    for (index, reflection) in reflections.iter().enumerate() {
        let next = templates.get(templates.partition_point(|template| *template < reflection));
        if !next.is_some_and(|template| template.starts_with(reflection)) {
            cx.error(|| {
                let message =
                    format!("no namespace template starts with {}", words::quote(reflection));
                Problem::new(Code::CONFLICT, message).at(key).at(index)
            });
        }
    }
}
