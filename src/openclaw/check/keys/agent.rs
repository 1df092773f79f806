//! The keys of an agent's entry.

use super::*;

pub(super) const AGENT: Shape = object! {
    named "Agent";
    both {
        name: TEXT, description: TEXT, workspace: TEXT, agentDir: TEXT, model: MODEL,
        utilityModel: TEXT, models: Map(&MODEL_SETTINGS), thinkingDefault: THINKING,
        verboseDefault: Words(&["off", "on", "full"]),
        toolProgressDetail: Words(&["explain", "raw"]),
        reasoningDefault: Words(&["on", "off", "stream"]),
        fastModeDefault: Either(&[FLAG, Words(&["auto"])]),
        contextInjection: Words(&["always", "continuation-skip", "never"]),
        bootstrapMaxChars: POSITIVE, bootstrapTotalMaxChars: POSITIVE, experimental: EXPERIMENTAL,
        skills: TEXTS, subagents: SUBAGENTS, embeddedAgent: EMBEDDED_AGENT, params: Map(&ANY),
        runtime: Either(&[EMBEDDED_RUNTIME, ACP_RUNTIME]), humanDelay: HUMAN_DELAY, tts: TTS,
        skillsLimits: SKILLS_LIMITS, contextLimits: CONTEXT_LIMITS, heartbeat: HEARTBEAT,
        identity: IDENTITY, groupChat: GROUP_CHAT, sandbox: SANDBOX, tools: AGENT_TOOLS,
        default: FLAG,
    }
    old { memorySearch: OLD_MEMORY_SEARCH, contextTokens: POSITIVE, runRetries: RUN_RETRIES }
    new {
        cwd: TEXT, decisionModel: TEXT, modelPolicy: MESSAGE_ACTIONS, memory: MEMORY,
        typingMode: Words(&["never", "instant", "thinking", "message"]),
    }
    rule rules::decision_model;
};

pub(super) const MODEL_CHAIN: Shape = object! {
    named "ModelChain";
    both { primary: TEXT, fallbacks: TEXTS }
};

pub(super) const MODEL_SETTINGS: Shape = object! {
    named "ModelSettings";
    both { alias: TEXT, params: Map(&ANY), agentRuntime: MODELS_AGENT_RUNTIME, streaming: FLAG }
    new { pickerRuntimes: List(&NAME), codeMode: FLAG }
};

pub(super) const MODELS_AGENT_RUNTIME: Shape = object! {
    both { id: TEXT }
};

pub(super) const EXPERIMENTAL: Shape = object! {
    both { localModelLean: FLAG }
};

pub(super) const SUBAGENTS: Shape = object! {
    both {
        delegationMode: Words(&["suggest", "prefer"]), allowAgents: TEXTS, model: MODEL,
        thinking: TEXT, requireAgentId: FLAG,
    }
};

pub(super) const EMBEDDED_AGENT: Shape = object! {
    both { executionContract: Words(&["default", "strict-agentic"]) }
};

pub(super) const EMBEDDED_RUNTIME: Shape = object! {
    both { type: Words(&["embedded"]) }
    required type;
};

pub(super) const ACP_RUNTIME: Shape = object! {
    both { type: Words(&["acp"]), acp: RUNTIME_ACP }
    required type;
};

pub(super) const RUNTIME_ACP: Shape = object! {
    both { agent: TEXT, backend: TEXT, mode: Words(&["persistent", "oneshot"]), cwd: TEXT }
};

pub(super) const HUMAN_DELAY: Shape = object! {
    both { mode: Words(&["off", "natural", "custom"]), minMs: COUNT, maxMs: COUNT }
};

pub(super) const TTS: Shape = object! {
    named "Tts";
    both {
        auto: Words(&["off", "always", "inbound", "tagged"]), enabled: FLAG,
        mode: Words(&["final", "all"]), provider: NAME, persona: TEXT, personas: Map(&TTS_PERSONAS),
        summaryModel: TEXT, modelOverrides: TTS_MODEL_OVERRIDES, providers: Map(&Map(&ANY)),
        maxTextLength: POSITIVE, timeoutMs: Whole(1_000, 120_000), prefsPath: TEXT,
    }
};

pub(super) const TTS_PERSONAS: Shape = object! {
    both {
        label: TEXT, description: TEXT, provider: NAME,
        fallbackPolicy: Words(&["preserve-persona", "provider-defaults", "fail"]),
        providers: Map(&Map(&ANY)),
    }
    old { prompt: PERSONAS_PROMPT }
};

pub(super) const PERSONAS_PROMPT: Shape = object! {
    both {
        profile: TEXT, scene: TEXT, sampleContext: TEXT, style: TEXT, accent: TEXT, pacing: TEXT,
        constraints: TEXTS,
    }
};

pub(super) const TTS_MODEL_OVERRIDES: Shape = object! {
    both {
        enabled: FLAG, allowText: FLAG, allowProvider: FLAG, allowVoice: FLAG, allowModelId: FLAG,
        allowVoiceSettings: FLAG, allowNormalization: FLAG, allowSeed: FLAG,
    }
};

pub(super) const SKILLS_LIMITS: Shape = object! {
    both { maxSkillsPromptChars: COUNT }
};

pub(super) const CONTEXT_LIMITS: Shape = object! {
    both { memoryGetMaxChars: Whole(1, 250_000), postCompactionMaxChars: Whole(1, 50_000) }
    old { memoryGetDefaultLines: Whole(1, 5_000), toolResultMaxChars: Whole(1, 1_000_000) }
};

pub(super) const HEARTBEAT: Shape = object! {
    both {
        every: TEXT, activeHours: HEARTBEAT_ACTIVE_HOURS, model: TEXT, session: TEXT, target: TEXT,
        directPolicy: Words(&["allow", "block"]), to: TEXT, accountId: TEXT, prompt: TEXT,
        timeoutSeconds: POSITIVE, lightContext: FLAG, isolatedSession: FLAG,
    }
    old {
        includeReasoning: FLAG, includeSystemPromptSection: FLAG, ackMaxChars: COUNT,
        suppressToolErrorWarnings: FLAG, skipWhenBusy: FLAG,
    }
    rule rules::heartbeat;
};

pub(super) const HEARTBEAT_ACTIVE_HOURS: Shape = object! {
    both { start: TEXT, end: TEXT, timezone: TEXT }
};

pub(super) const IDENTITY: Shape = object! {
    both { name: TEXT, theme: TEXT, emoji: TEXT, avatar: TEXT }
};

pub(super) const GROUP_CHAT: Shape = object! {
    both { mentionPatterns: TEXTS, unmentionedInbound: Words(&["user_request", "room_event"]) }
    old {
        historyLimit: POSITIVE,
        visibleReplies: Either(&[FLAG, Words(&["automatic", "message_tool"])]),
    }
    new { historyLimit: COUNT }
};

pub(super) const RUN_RETRIES: Shape = object! {
    both { base: POSITIVE, perProfile: COUNT, min: POSITIVE, max: POSITIVE }
};
