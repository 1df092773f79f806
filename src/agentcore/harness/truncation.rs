use crate::agentcore::declare::one_of;
use crate::agentcore::rules::{self, DROPPED};
use crate::agentcore::values::*;
use crate::declare::{keyword, record};
use crate::problem::Context;

record! { in "AgentCore";
    /// How a long conversation is shortened.
    pub struct Truncation + extra(Warn(DROPPED)) {
        /// The method.
        strategy: TruncationStrategy = "strategy" required,
        /// The settings of that method.
        config: Option<TruncationConfig> = "config",
    }
    rules check_truncation;

    /// Keeping only the latest messages.
    pub struct SlidingWindow + extra(Warn(DROPPED)) {
        /// How many are kept.
        messages_count: Option<PositiveInteger> = "messagesCount",
    }

    /// Replacing older messages with a summary.
    pub struct Summarization + extra(Warn(DROPPED)) {
        /// The share of the messages that is summarized.
        summary_ratio: Option<Ratio> = "summaryRatio",
        /// How many of the latest messages are never summarized.
        preserve_recent_messages: Option<Count> = "preserveRecentMessages",
        /// The prompt that writes the summary.
        summarization_system_prompt: Option<String> = "summarizationSystemPrompt",
    }
}

keyword! {
    /// A method of shortening a conversation.
    pub enum TruncationStrategy {
        SlidingWindow = "sliding_window",
        Summarization = "summarization",
        None = "none",
    }
}

one_of! {
    /// The settings of a truncation strategy.
    pub enum TruncationConfig {
        /// Those of `sliding_window`.
        SlidingWindow(SlidingWindow) = "slidingWindow",
        /// Those of `summarization`.
        Summarization(Summarization) = "summarization",
    }
}

fn check_truncation(truncation: &Truncation, cx: &mut Context) {
    let (key, strategy) = match truncation.config {
        Some(TruncationConfig::SlidingWindow(_)) => {
            ("slidingWindow", TruncationStrategy::SlidingWindow)
        }
        Some(TruncationConfig::Summarization(_)) => {
            ("summarization", TruncationStrategy::Summarization)
        }
        None => return,
    };
    if truncation.strategy != strategy {
        let reason = format!("is allowed only with `strategy` `{strategy}`");
        cx.within("config", |cx| cx.error(|| rules::misplaced(key, &reason)));
    }
}
