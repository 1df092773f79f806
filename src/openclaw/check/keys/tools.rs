//! The keys of an agent's `tools`.

use super::*;

pub(super) const AGENT_TOOLS: Shape = object! {
    named "AgentTools";
    both {
        profile: Words(&["minimal", "coding", "messaging", "full"]), allow: TEXTS, alsoAllow: TEXTS,
        deny: TEXTS, byProvider: Map(&PROVIDER_TOOLS), toolsBySender: Map(&TOOL_LISTS),
        elevated: ELEVATED, exec: EXEC, fs: FILE_TOOLS, loopDetection: LOOP_DETECTION,
        message: MESSAGE, sandbox: TOOL_SECTION,
    }
    old { codeMode: Either(&[FLAG, OLD_CODE_MODE]) }
    new {
        codeMode: Either(&[FLAG, CODE_MODE, Words(&["auto"])]), swarm: Either(&[FLAG, SWARM]),
        github: GITHUB,
    }
    rule rules::tool_lists;
};

pub(super) const PROVIDER_TOOLS: Shape = object! {
    both {
        allow: TEXTS, alsoAllow: TEXTS, deny: TEXTS,
        profile: Words(&["minimal", "coding", "messaging", "full"]),
    }
    rule rules::tool_lists;
};

pub(super) const TOOL_LISTS: Shape = object! {
    named "ToolLists";
    both { allow: TEXTS, alsoAllow: TEXTS, deny: TEXTS }
    rule rules::tool_lists;
};

pub(super) const ELEVATED: Shape = object! {
    both { enabled: FLAG, allowFrom: Map(&List(&TEXT_OR_NUMBER)) }
};

pub(super) const EXEC: Shape = object! {
    named "Exec";
    both {
        host: Words(&["auto", "sandbox", "gateway", "node"]),
        mode: Words(&["deny", "allowlist", "ask", "auto", "full"]),
        security: Words(&["deny", "allowlist", "full"]), ask: Words(&["off", "on-miss", "always"]),
        node: TEXT, pathPrepend: TEXTS, safeBins: TEXTS, strictInlineEval: FLAG,
        commandHighlighting: FLAG, safeBinTrustedDirs: TEXTS,
        safeBinProfiles: Map(&EXEC_SAFE_BIN_PROFILES), reviewer: EXEC_REVIEWER,
        backgroundMs: POSITIVE, approvalRunningNoticeMs: COUNT, cleanupMs: POSITIVE,
        notifyOnExit: FLAG, notifyOnExitEmptySuccess: FLAG, applyPatch: EXEC_APPLY_PATCH,
    }
    old { timeoutSec: POSITIVE }
    new { grantExpiryDays: Whole(1, 3_650), timeoutSeconds: POSITIVE }
    rule rules::exec;
};

pub(super) const EXEC_SAFE_BIN_PROFILES: Shape = object! {
    both {
        minPositional: COUNT, maxPositional: COUNT, allowedValueFlags: TEXTS, deniedFlags: TEXTS,
    }
};

pub(super) const EXEC_REVIEWER: Shape = object! {
    both { model: MODEL, timeoutMs: POSITIVE }
    new { thinking: Words(&["minimal", "low", "medium", "high", "xhigh", "max"]), fastMode: FLAG }
};

pub(super) const EXEC_APPLY_PATCH: Shape = object! {
    both { enabled: FLAG, workspaceOnly: FLAG, allowModels: TEXTS }
};

pub(super) const FILE_TOOLS: Shape = object! {
    both { workspaceOnly: FLAG }
};

pub(super) const LOOP_DETECTION: Shape = object! {
    both { enabled: FLAG }
    old {
        historySize: POSITIVE, warningThreshold: POSITIVE, unknownToolThreshold: POSITIVE,
        criticalThreshold: POSITIVE, globalCircuitBreakerThreshold: POSITIVE,
        detectors: LOOP_DETECTORS, postCompactionGuard: LOOP_DETECTION_POST_COMPACTION_GUARD,
    }
    rule rules::loop_detection;
};

pub(super) const LOOP_DETECTORS: Shape = object! {
    both { genericRepeat: FLAG, knownPollNoProgress: FLAG, pingPong: FLAG }
};

pub(super) const LOOP_DETECTION_POST_COMPACTION_GUARD: Shape = object! {
    both { windowSize: POSITIVE }
};

pub(super) const MESSAGE: Shape = object! {
    both { crossContext: MESSAGE_CROSS_CONTEXT, actions: MESSAGE_ACTIONS, broadcast: SWITCH }
    old { allowCrossContextSend: FLAG }
};

pub(super) const MESSAGE_CROSS_CONTEXT: Shape = object! {
    both { allowWithinProvider: FLAG, allowAcrossProviders: FLAG, marker: CROSS_CONTEXT_MARKER }
};

pub(super) const CROSS_CONTEXT_MARKER: Shape = object! {
    both { enabled: FLAG, prefix: TEXT, suffix: TEXT }
};

pub(super) const MESSAGE_ACTIONS: Shape = object! {
    both { allow: TEXTS }
};

pub(super) const TOOL_SECTION: Shape = object! {
    both { tools: TOOL_LISTS }
};

pub(super) const OLD_CODE_MODE: Shape = object! {
    both {
        enabled: FLAG, runtime: Words(&["quickjs-wasi"]), mode: Words(&["only"]),
        languages: List(&Words(&["javascript", "typescript"])), timeoutMs: POSITIVE,
        memoryLimitBytes: POSITIVE, maxOutputBytes: POSITIVE, maxSnapshotBytes: POSITIVE,
        maxPendingToolCalls: POSITIVE, snapshotTtlSeconds: POSITIVE, searchDefaultLimit: POSITIVE,
        maxSearchLimit: POSITIVE,
    }
};

pub(super) const CODE_MODE: Shape = object! {
    both {
        enabled: Either(&[FLAG, Words(&["auto"])]), executor: Words(&["node", "quickjs"]),
        mode: Words(&["only"]), timeoutMs: POSITIVE, memoryLimitBytes: POSITIVE,
        maxOutputBytes: POSITIVE, maxSnapshotBytes: POSITIVE, maxPendingToolCalls: POSITIVE,
        snapshotTtlSeconds: POSITIVE, searchDefaultLimit: POSITIVE, maxSearchLimit: POSITIVE,
    }
};

pub(super) const SWARM: Shape = object! {
    both {
        enabled: FLAG, maxConcurrent: POSITIVE, maxChildrenPerGroup: POSITIVE,
        maxTotalPerGroup: POSITIVE, waitTimeoutSecondsMax: POSITIVE, defaultAgentId: TEXT,
    }
};

pub(super) const GITHUB: Shape = object! {
    both { profileId: TEXT, kind: Words(&["oauth"]), gitAuthor: GITHUB_GIT_AUTHOR }
    required profileId;
};

pub(super) const GITHUB_GIT_AUTHOR: Shape = object! {
    both { name: NAME, email: NAME }
};
