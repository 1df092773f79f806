//! The keys of `agents.defaults`.

use super::*;

pub(super) const DEFAULTS: Shape = object! {
    named "Defaults";
    both {
        params: Map(&ANY), model: MODEL, utilityModel: TEXT, imageModel: TIMED_MODEL,
        voiceModel: TIMED_MODEL, pdfModel: TIMED_MODEL, pdfMaxPages: POSITIVE,
        models: Map(&MODEL_SETTINGS), workspace: TEXT, skills: TEXTS, silentReply: SILENT_REPLY,
        repoRoot: TEXT, skipBootstrap: FLAG,
        skipOptionalBootstrapFiles:
            List(&Words(&["SOUL.md", "USER.md", "HEARTBEAT.md", "IDENTITY.md"])),
        contextInjection: Words(&["always", "continuation-skip", "never"]),
        bootstrapMaxChars: POSITIVE, bootstrapTotalMaxChars: POSITIVE, experimental: EXPERIMENTAL,
        userTimezone: TEXT, startupContext: STARTUP_CONTEXT, contextPruning: CONTEXT_PRUNING,
        compaction: COMPACTION, embeddedAgent: DEFAULT_EMBEDDED_AGENT, thinkingDefault: THINKING,
        verboseDefault: Words(&["off", "on", "full"]),
        toolProgressDetail: Words(&["explain", "raw"]),
        reasoningDefault: Words(&["off", "on", "stream"]),
        elevatedDefault: Words(&["off", "on", "ask", "full"]),
        blockStreamingDefault: Words(&["off", "on"]),
        blockStreamingBreak: Words(&["text_end", "message_end"]), mediaMaxMb: ABOVE_ZERO,
        imageMaxDimensionPx: POSITIVE,
        imageQuality: Words(&["auto", "efficient", "balanced", "high"]),
        typingIntervalSeconds: POSITIVE, maxConcurrent: POSITIVE, subagents: DEFAULT_SUBAGENTS,
        contextLimits: CONTEXT_LIMITS, blockStreamingChunk: BLOCK_STREAMING_CHUNK,
        blockStreamingCoalesce: BLOCK_STREAMING_COALESCE, humanDelay: HUMAN_DELAY,
        typingMode: Words(&["never", "instant", "thinking", "message"]),
        heartbeat: DEFAULT_HEARTBEAT, sandbox: SANDBOX,
    }
    old {
        timeoutSeconds: POSITIVE, imageGenerationModel: TIMED_MODEL,
        videoGenerationModel: TIMED_MODEL, musicGenerationModel: TIMED_MODEL,
        mediaGenerationAutoProviderFallback: FLAG, pdfMaxBytesMb: ABOVE_ZERO,
        promptOverlays: PROMPT_OVERLAYS,
        bootstrapPromptTruncationWarning: Words(&["off", "once", "always"]),
        timeFormat: Words(&["auto", "12", "24"]), envelopeTimezone: TEXT,
        envelopeTimestamp: Words(&["on", "off"]), envelopeElapsed: Words(&["on", "off"]),
        contextTokens: POSITIVE, cliBackends: Map(&CLI_BACKENDS), memorySearch: OLD_MEMORY_SEARCH,
        runRetries: RUN_RETRIES,
    }
    new {
        modelSelectionScope: Words(&["session", "agent", "global"]), decisionModel: TEXT,
        mediaModels: MEDIA_MODELS, pdfMaxMb: ABOVE_ZERO, modelPolicy: MESSAGE_ACTIONS, cwd: TEXT,
        fastModeDefault: Either(&[FLAG, Words(&["auto"])]), timeoutSeconds: COUNT,
        systemAgent: AGENT_REFERENCE, authInheritance: AGENT_REFERENCE,
        sessionStore: AGENT_REFERENCE,
    }
    rule rules::decision_model;
};

pub(super) const TIMED_MODEL_CHAIN: Shape = object! {
    named "TimedModelChain";
    both { primary: TEXT, fallbacks: TEXTS, timeoutMs: POSITIVE }
};

pub(super) const SILENT_REPLY: Shape = object! {
    both { group: Words(&["allow", "disallow"]), internal: Words(&["allow", "disallow"]) }
};

pub(super) const STARTUP_CONTEXT: Shape = object! {
    both {
        enabled: FLAG, applyOn: List(&Words(&["new", "reset"])), dailyMemoryDays: Whole(1, 14),
        maxFileBytes: Whole(1, 65_536), maxFileChars: Whole(1, 10_000),
        maxTotalChars: Whole(1, 50_000),
    }
};

pub(super) const CONTEXT_PRUNING: Shape = object! {
    both {
        mode: Words(&["off", "cache-ttl"]), ttl: TEXT, tools: PRUNED_TOOLS,
        hardClear: CONTEXT_PRUNING_HARD_CLEAR,
    }
    old {
        keepLastAssistants: COUNT, softTrimRatio: RATIO, hardClearRatio: RATIO,
        minPrunableToolChars: COUNT, softTrim: CONTEXT_PRUNING_SOFT_TRIM,
    }
};

pub(super) const PRUNED_TOOLS: Shape = object! {
    both { allow: TEXTS, deny: TEXTS }
};

pub(super) const CONTEXT_PRUNING_HARD_CLEAR: Shape = object! {
    both { enabled: FLAG, placeholder: TEXT }
};

pub(super) const CONTEXT_PRUNING_SOFT_TRIM: Shape = object! {
    both { maxChars: COUNT, headChars: COUNT, tailChars: COUNT }
};

pub(super) const COMPACTION: Shape = object! {
    both {
        mode: Words(&["default", "safeguard"]), provider: TEXT, keepRecentTokens: POSITIVE,
        recentTurnsPreserve: Whole(0, 12), qualityGuard: COMPACTION_QUALITY_GUARD,
        midTurnPrecheck: SWITCH, postIndexSync: Words(&["off", "async", "await"]),
        postCompactionSections: TEXTS, model: TEXT, timeoutSeconds: POSITIVE,
        memoryFlush: COMPACTION_MEMORY_FLUSH, maxActiveTranscriptBytes: Either(&[COUNT, TEXT]),
        notifyUser: FLAG,
    }
    old {
        identifierPolicy: Words(&["strict", "off", "custom"]), reserveTokens: COUNT,
        reserveTokensFloor: COUNT, maxHistoryShare: Number(0.1, 0.9), customInstructions: TEXT,
        identifierInstructions: TEXT, truncateAfterCompaction: FLAG,
    }
    new {
        enabled: FLAG, thinkingLevel: COMPACTION_THINKING,
        identifierPolicy: Words(&["strict", "off"]),
    }
};

pub(super) const COMPACTION_QUALITY_GUARD: Shape = object! {
    both { enabled: FLAG, maxRetries: COUNT }
};

pub(super) const COMPACTION_MEMORY_FLUSH: Shape = object! {
    both {
        enabled: FLAG, model: TEXT, softThresholdTokens: COUNT,
        forceFlushTranscriptBytes: Either(&[COUNT, TEXT]),
    }
    old { prompt: TEXT, systemPrompt: TEXT }
};

pub(super) const DEFAULT_EMBEDDED_AGENT: Shape = object! {
    both {
        projectSettingsPolicy: Words(&["trusted", "sanitize", "ignore"]),
        executionContract: Words(&["default", "strict-agentic"]),
    }
    new { cyberFailover: EMBEDDED_AGENT_CYBER_FAILOVER }
};

pub(super) const EMBEDDED_AGENT_CYBER_FAILOVER: Shape = object! {
    both { mode: Words(&["auto", "off"]), model: NAME, cooloffMs: POSITIVE }
};

pub(super) const DEFAULT_SUBAGENTS: Shape = object! {
    both {
        delegationMode: Words(&["suggest", "prefer"]), allowAgents: TEXTS, maxConcurrent: POSITIVE,
        maxSpawnDepth: Whole(1, 5), maxChildrenPerAgent: Whole(1, 20), archiveAfterMinutes: COUNT,
        model: MODEL, thinking: TEXT, runTimeoutSeconds: COUNT, announceTimeoutMs: POSITIVE,
        requireAgentId: FLAG,
    }
};

pub(super) const BLOCK_STREAMING_CHUNK: Shape = object! {
    both {
        minChars: POSITIVE, maxChars: POSITIVE,
        breakPreference: Words(&["paragraph", "newline", "sentence"]),
    }
};

pub(super) const BLOCK_STREAMING_COALESCE: Shape = object! {
    both { minChars: POSITIVE, maxChars: POSITIVE, idleMs: COUNT }
};

pub(super) const PROMPT_OVERLAYS: Shape = object! {
    both { gpt5: PROMPT_OVERLAYS_GPT5 }
};

pub(super) const PROMPT_OVERLAYS_GPT5: Shape = object! {
    both { personality: Words(&["friendly", "on", "off"]) }
};

pub(super) const CLI_BACKENDS: Shape = object! {
    both {
        command: TEXT, args: TEXTS, output: Words(&["json", "text", "jsonl"]),
        resumeOutput: Words(&["json", "text", "jsonl"]),
        jsonlDialect: Words(&["claude-stream-json", "gemini-stream-json"]),
        liveSession: Words(&["claude-stdio"]), input: Words(&["arg", "stdin"]),
        maxPromptArgChars: POSITIVE, env: Map(&TEXT), clearEnv: TEXTS, modelArg: TEXT,
        modelAliases: Map(&TEXT), sessionArg: TEXT, sessionArgs: TEXTS, resumeArgs: TEXTS,
        sessionMode: Words(&["always", "existing", "none"]), sessionIdFields: TEXTS,
        systemPromptArg: TEXT, systemPromptFileArg: TEXT, systemPromptFileConfigArg: TEXT,
        systemPromptFileConfigKey: TEXT, systemPromptMode: Words(&["append", "replace"]),
        systemPromptWhen: Words(&["first", "always", "never"]), imageArg: TEXT,
        imageMode: Words(&["repeat", "list"]), imagePathScope: Words(&["temp", "workspace"]),
        serialize: FLAG, reseedFromRawTranscriptWhenUncompacted: FLAG,
        reliability: CLI_BACKENDS_RELIABILITY,
    }
    required command;
};

pub(super) const CLI_BACKENDS_RELIABILITY: Shape = object! {
    both { outputLimits: RELIABILITY_OUTPUT_LIMITS, watchdog: RELIABILITY_WATCHDOG }
};

pub(super) const RELIABILITY_OUTPUT_LIMITS: Shape = object! {
    both { maxTurnRawChars: Whole(1_024, 67_108_864), maxTurnLines: Whole(100, 100_000) }
};

pub(super) const RELIABILITY_WATCHDOG: Shape = object! {
    both { fresh: WATCHDOG_FRESH, resume: WATCHDOG_FRESH }
};

pub(super) const WATCHDOG_FRESH: Shape = object! {
    both {
        noOutputTimeoutMs: Whole(1_000, MAX_WHOLE), noOutputTimeoutRatio: Number(0.05, 0.95),
        minMs: Whole(1_000, MAX_WHOLE), maxMs: Whole(1_000, MAX_WHOLE),
    }
};

pub(super) const MEDIA_MODELS: Shape = object! {
    both { image: TIMED_MODEL, video: TIMED_MODEL, music: TIMED_MODEL }
};

pub(super) const AGENT_REFERENCE: Shape = object! {
    both { agentId: Shape::NonBlank }
};
