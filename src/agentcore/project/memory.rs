use crate::agentcore::declare::lists;
use crate::agentcore::lookup::items;
use crate::agentcore::rules::{self, DROPPED, has_items};
use crate::agentcore::values::*;
use crate::declare::{keyword, record};
use crate::problem::{Anchor, Code, Context, Fix, Problem, words};
use crate::secret;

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
    rule check_strategies(strategies);
    rule check_keys(indexed_keys);
    rule check_long_term(strategies, indexed_keys);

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
    rule check_record_lists(namespace_templates, namespaces);
    rule check_reflection_lists(reflection_namespace_templates, reflection_namespaces);
    rule check_episodic(kind, reflection_namespace_templates, reflection_namespaces);
    rule check_prefixes(kind, namespace_templates, namespaces, reflection_namespace_templates, reflection_namespaces);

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
        either(&self.namespace_templates, &self.namespaces).unwrap_or_default()
    }

    /// The reflections' namespace templates in either spelling, the new one first.
    pub fn reflection_namespace_templates(&self) -> &[String] {
        either(&self.reflection_namespace_templates, &self.reflection_namespaces)
            .unwrap_or_default()
    }
}

/// A list of namespaces in one of its two spellings.
type Namespaces = Option<Vec<String>>;

fn either<'a>(new: &'a Namespaces, old: &'a Namespaces) -> Option<&'a [String]> {
    new.as_deref().or(old.as_deref())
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

/// The two keys that a list of namespaces may be written under.
struct Spellings {
    new: &'static str,
    old: &'static str,
}

const RECORDS: Spellings = Spellings { new: "namespaceTemplates", old: "namespaces" };
const REFLECTIONS: Spellings =
    Spellings { new: "reflectionNamespaceTemplates", old: "reflectionNamespaces" };

fn check_strategies(strategies: &Option<Vec<MemoryStrategy>>, cx: &mut Context) {
    rules::unique("strategies", items(strategies), "type", |it| it.kind.as_str(), cx);
}

fn check_keys(keys: &Option<List<IndexedKey, 0, 10>>, cx: &mut Context) {
    rules::unique("indexedKeys", keys.as_deref().unwrap_or_default(), "key", |it| &it.key, cx);
}

fn check_long_term(
    strategies: &Option<Vec<MemoryStrategy>>,
    keys: &Option<List<IndexedKey, 0, 10>>,
    cx: &mut Context,
) {
    let is_long_term = has_items(strategies.as_deref());
    rules::only_when("indexedKeys", has_items(keys.as_deref()), "a strategy", is_long_term, cx);
}

fn check_record_lists(new: &Namespaces, old: &Namespaces, cx: &mut Context) {
    check_spellings(&RECORDS, new, old, cx);
    warn_of_placeholders(RECORDS.new, new, cx);
    warn_of_placeholders(RECORDS.old, old, cx);
}

fn check_reflection_lists(new: &Namespaces, old: &Namespaces, cx: &mut Context) {
    check_spellings(&REFLECTIONS, new, old, cx);
    warn_of_placeholders(REFLECTIONS.new, new, cx);
    warn_of_placeholders(REFLECTIONS.old, old, cx);
}

/// An episodic strategy, and no other, has reflections.
fn check_episodic(kind: &StrategyType, new: &Namespaces, old: &Namespaces, cx: &mut Context) {
    let is_episodic = *kind == StrategyType::Episodic;
    for (key, list) in [(REFLECTIONS.new, new), (REFLECTIONS.old, old)] {
        rules::only_when(key, list.is_some(), "`type` `EPISODIC`", is_episodic, cx);
    }
    if is_episodic && !has_items(either(new, old)) {
        cx.error(|| {
            rules::missing(REFLECTIONS.new, "`type` `EPISODIC`")
                .with_help("give it at least one item, such as `/episodes/{actorId}`")
        });
    }
}

/// Upstream refuses the two spellings together only if both lists have items.
fn check_spellings(
    keys: &Spellings,
    new_list: &Namespaces,
    old_list: &Namespaces,
    cx: &mut Context,
) {
    let Spellings { new, old } = *keys;
    if has_items(new_list.as_deref()) && has_items(old_list.as_deref()) {
        cx.error(|| rules::both(new, old).with_help(format!("keep only `{new}`")));
    } else if old_list.is_some() {
        cx.warn(|| {
            let problem = Problem::new(Code::DEPRECATED, format!("`{old}` is deprecated"))
                .with_help(format!("it is now called `{new}`"))
                .at(old)
                .anchored(Anchor::Key);
            if new_list.is_some() {
                return problem;
            }
            problem.with_fix(Fix::rename(old, new).certain_if(true))
        });
    }
}

fn warn_of_placeholders(key: &str, list: &Namespaces, cx: &mut Context) {
    if !cx.wants_warnings() {
        return;
    }
    for (index, template) in items(list).iter().enumerate() {
        for found in placeholders(&secret::masked(template)) {
            if !PLACEHOLDERS.contains(&found) {
                cx.warn(|| unknown_placeholder(found).at(key).at(index));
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

fn check_prefixes(
    kind: &StrategyType,
    new: &Namespaces,
    old: &Namespaces,
    new_reflections: &Namespaces,
    old_reflections: &Namespaces,
    cx: &mut Context,
) {
    let (StrategyType::Episodic, Some(templates), Some(reflections)) =
        (kind, either(new, old), either(new_reflections, old_reflections))
    else {
        return;
    };
    // In sorted order, the templates that start with a text come straight after it.
    let mut templates = Vec::from_iter(templates);
    templates.sort();
    let key = if new_reflections.is_some() { REFLECTIONS.new } else { REFLECTIONS.old };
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
