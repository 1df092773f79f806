//! The classes of the keys that differ from agent to agent.

use super::built;
use crate::access::Part::{Callers, Credentials, Files, Network, Other, Sandbox, SubAgents, Tools};
use crate::access::Reading::{
    Allow, By, Choice, Command, Deny, Keys, Level, Neutral, Opaque, Own, Secret, Unless, Unseen,
};
use crate::access::VARIABLES;
use crate::access::{Meaning, Part, Presence, Reading, Rule, Scale, Unset, Use};

/// A switch whose default is upstream's to change.
pub(super) const fn granting(part: Part) -> Reading {
    Level(Scale::granting(part, None))
}

/// One that is off unless it is set.
pub(super) const fn opt_in(part: Part) -> Reading {
    Level(Scale::granting(part, Some("false")))
}

/// A list of senders. Without one, OpenClaw may fall back on another list, or admit all.
pub(super) const SENDERS: Reading = Allow(Use {
    part: Callers,
    verb: "be called by",
    anything: "be called by anyone",
    unset: Unset::Unknown,
    read: star_or_name,
});

pub(super) fn star_or_name(name: &str) -> Meaning {
    if name.trim() == "*" { Meaning::pattern("*") } else { Meaning::name(name.trim()) }
}

pub(super) const CREDENTIALS: Reading = Keys(&[("*", Secret(Credentials))]);

const TOOL_MODEL: Reading = By(built::tool_model, &Own);

/// A free map. Its `extra_body` is laid over the whole request, and so can turn on a provider's own
/// tools. What other keys do is up to the provider's plugin.
#[rustfmt::skip]
const PARAMETERS: Reading = Keys(&[
    ("temperature topP top_p maxTokens max_tokens seed stop thinking fastMode fast_mode serviceTier
      service_tier textVerbosity text_verbosity responseFormat response_format parallelToolCalls
      parallel_tool_calls chatTemplateKwargs chat_template_kwargs cacheRetention cacheControlTtl
      context1m transport tool_stream provider anthropicServerCompaction responsesServerCompaction
      responsesCompactThreshold", Unseen),
    ("*", Secret(Tools)),
]);

/// With none, an agent is not shown the messages of a group that were not addressed to it.
pub(super) const HISTORY_LIMIT: Reading = By(
    |_, key, node| {
        let is_none = node.tree.scalar_text().as_deref() == Some("0");
        let limit = || Rule::group(key, Callers, node.place.clone(), Presence::Limits, Vec::new());
        if is_none { Some(limit()) } else { None }
    },
    &Own,
);

/// An entry of the roster, and `agents.defaults`.
#[rustfmt::skip]
pub(super) const AGENT: Reading = Keys(&[
    ("name description identity thinkingDefault verboseDefault toolProgressDetail reasoningDefault
      fastModeDefault contextInjection bootstrapMaxChars bootstrapTotalMaxChars humanDelay typingMode
      skillsLimits contextLimits contextTokens runRetries utilityModel voiceModel
      pdfMaxMb pdfMaxPages pdfMaxBytesMb mediaGenerationAutoProviderFallback silentReply
      skipBootstrap skipOptionalBootstrapFiles userTimezone startupContext contextPruning compaction
      blockStreamingDefault blockStreamingBreak blockStreamingChunk blockStreamingCoalesce
      timeoutSeconds mediaMaxMb imageMaxDimensionPx imageQuality typingIntervalSeconds maxConcurrent
      promptOverlays bootstrapPromptTruncationWarning timeFormat envelopeTimezone envelopeTimestamp
      envelopeElapsed repoRoot modelSelectionScope", Neutral),
    ("imageModel pdfModel imageGenerationModel videoGenerationModel musicGenerationModel", TOOL_MODEL),
    ("mediaModels", Keys(&[("image video music", TOOL_MODEL)])),
    // Only plugins use it, and one may base an approval on what it says.
    ("decisionModel", Opaque(Other)),
    ("params", PARAMETERS),
    ("id skills", Own),
    ("default model modelPolicy", Choice),
    ("models", Keys(&[("*", Keys(&[
        ("alias", Choice),
        ("params", PARAMETERS),
        ("streaming", Unseen),
        ("agentRuntime pickerRuntimes codeMode", Opaque(Sandbox)),
    ]))])),
    ("experimental", Keys(&[("localModelLean", Own)])),
    ("workspace cwd", Opaque(Files)),
    ("agentDir authInheritance", Opaque(Credentials)),
    ("sessionStore", Opaque(Files)),
    ("systemAgent", Opaque(Callers)),
    ("runtime", Keys(&[("type", Unless("embedded", &Opaque(Sandbox))), ("acp", Opaque(Sandbox))])),
    ("cliBackends", Secret(Sandbox)),
    ("elevatedDefault", Level(Scale::new(Sandbox, &["off", "ask on", "full"], None))),
    ("embeddedAgent", Keys(&[
        ("executionContract", Neutral),
        ("cyberFailover", Keys(&[("mode model", Choice), ("cooloffMs", Neutral)])),
        ("projectSettingsPolicy", Level(Scale::new(Sandbox, &["ignore", "sanitize", "trusted"], None))),
    ])),
    ("memory", Keys(&[("search", MEMORY_SEARCH)])),
    ("memorySearch", MEMORY_SEARCH),
    ("tts", SPEECH),
    ("groupChat", Keys(&[("mentionPatterns historyLimit visibleReplies", Neutral), ("unmentionedInbound", Own)])),
    ("heartbeat", Keys(&[
        ("model", Choice),
        ("every agentId", Choice),
        // Such a session lacks the conversation, and is not the main one that a sandbox may spare.
        ("isolatedSession", Level(Scale::restricting(Sandbox, Some("false")))),
        ("activeHours prompt timeoutSeconds lightContext
          includeReasoning includeSystemPromptSection ackMaxChars suppressToolErrorWarnings
          skipWhenBusy", Neutral),
        ("session target to accountId", Opaque(Callers)),
        ("directPolicy", Level(Scale::new(Callers, &["block", "allow"], None))),
    ])),
    ("subagents", Keys(&[
        ("allowAgents maxSpawnDepth", Own),
        ("model", Choice),
        ("delegationMode thinking maxConcurrent maxChildrenPerAgent archiveAfterMinutes
          runTimeoutSeconds announceTimeoutMs", Neutral),
        ("requireAgentId", Level(Scale::restricting(SubAgents, Some("false")))),
    ])),
    ("sandbox", SANDBOX),
    ("tools", TOOLS),
]);

#[rustfmt::skip]
pub(super) const MEMORY_SEARCH: Reading = Keys(&[
    ("provider fallback model inputType queryInputType documentInputType outputDimensionality query
      cache chunking sync", Neutral),
    ("enabled rememberAcrossConversations", granting(Files)),
    ("sources extraPaths multimodal experimental local store qmd", Opaque(Files)),
    ("remote", Secret(Network)),
]);

#[rustfmt::skip]
pub(super) const SPEECH: Reading = Keys(&[
    ("auto enabled mode provider persona summaryModel modelOverrides maxTextLength timeoutMs", Neutral),
    ("personas providers", Secret(Credentials)),
    ("prefsPath", Opaque(Files)),
]);

#[rustfmt::skip]
pub(super) const SANDBOX: Reading = Keys(&[
    ("mode", Level(Scale::new(Sandbox, &["all", "non-main", "off"], Some("off")))),
    ("backend", Unless("docker", &Opaque(Sandbox))),
    ("workspaceAccess", Level(Scale::new(Files, &["none", "ro", "rw"], Some("none")))),
    ("sessionToolsVisibility", Level(Scale::new(Sandbox, &["spawned", "all"], Some("spawned")))),
    ("scope", Level(Scale::new(Sandbox, &["session", "agent", "shared"], Some("agent")))),
    ("workspaceRoot", Opaque(Files)),
    ("prune", Neutral),
    ("ssh", Secret(Sandbox)),
    ("docker", Keys(&[
        ("containerPrefix pidsLimit memory memorySwap cpus ulimits", Neutral),
        ("image workdir tmpfs user capDrop gpus seccompProfile apparmorProfile", Opaque(Sandbox)),
        ("setupCommand", Command(Sandbox)),
        ("readOnlyRoot", Level(Scale::restricting(Files, Some("true")))),
        ("network", Level(Scale::new(Network, &["none", "bridge"], Some("none")))),
        ("dns extraHosts", Opaque(Network)),
        ("env", VARIABLES),
        ("binds", Own),
        ("dangerouslyAllowReservedContainerTargets dangerouslyAllowExternalBindSources
          dangerouslyAllowContainerNamespaceJoin", opt_in(Sandbox)),
    ])),
    ("browser", Keys(&[
        ("containerPrefix headless autoStart autoStartTimeoutMs", Neutral),
        ("enabled allowHostControl noVncEnabled enableNoVnc", granting(Sandbox)),
        ("image network cdpPort cdpSourceRange vncPort noVncPort", Opaque(Network)),
        // Its own list replaces the container's.
        ("binds", Opaque(Files)),
    ])),
]);

const POLICY: Reading = Keys(&[
    ("profile alsoAllow", Own),
    ("allow", Reading::OWN_LIMIT),
    ("deny", Reading::OWN_DENIALS),
]);
/// A sandbox's lists take the place of OpenClaw's own, so even its denials may grant.
const REPLACING_POLICY: Reading = Keys(&[("profile allow alsoAllow deny", Own)]);

const HOSTS: Use = Use {
    part: Network,
    verb: "reach the host",
    anything: "reach any host",
    unset: Unset::Everything,
    read: |host| if host.contains('*') { Meaning::within("*", host) } else { Meaning::name(host) },
};

#[rustfmt::skip]
pub(super) const PRIVATE_NETWORK: Reading = Keys(&[
    ("dangerouslyAllowPrivateNetwork allowRfc2544BenchmarkRange allowIpv6UniqueLocalRange", granting(Network)),
    ("allowedHostnames", Allow(Use { unset: Unset::Nothing, ..HOSTS })),
    ("hostnameAllowlist", Allow(HOSTS)),
    ("blockedHostnames", Deny(HOSTS)),
]);

#[rustfmt::skip]
pub(super) const ELEVATED: Reading = Keys(&[("enabled", Reading::OWN_SWITCH), ("allowFrom", Keys(&[("*", SENDERS)]))]);

/// The top-level `tools`, and an agent's.
#[rustfmt::skip]
pub(super) const TOOLS: Reading = Keys(&[
    ("profile alsoAllow", Own),
    ("allow", Reading::OWN_LIMIT),
    ("deny", Reading::OWN_DENIALS),
    ("byProvider toolsBySender", Keys(&[("*", POLICY)])),
    ("sandbox", Keys(&[("tools", REPLACING_POLICY)])),
    ("subagents", Keys(&[("tools", Keys(&[("profile allow alsoAllow", Own), ("deny", Reading::OWN_DENIALS)]))])),
    ("loopDetection", Neutral),
    ("elevated", Reading::whole(Sandbox, Presence::Detail, &ELEVATED)),
    ("fs", Keys(&[("workspaceOnly", Level(Scale::restricting(Files, Some("false"))))])),
    ("exec", Keys(&[
        ("mode security ask host", Own),
        ("commandHighlighting backgroundMs approvalRunningNoticeMs timeoutSeconds timeoutSec cleanupMs
          notifyOnExit notifyOnExitEmptySuccess", Neutral),
        ("node pathPrepend grantExpiryDays safeBinTrustedDirs safeBinProfiles reviewer", Opaque(Sandbox)),
        ("safeBins", Allow(Use {
            part: Sandbox,
            verb: "skip approval for",
            anything: "skip approval for any program",
            unset: Unset::Unknown,
            read: Meaning::name,
        })),
        ("strictInlineEval", Level(Scale::restricting(Sandbox, None))),
        ("applyPatch", Keys(&[
            ("enabled", granting(Tools)),
            ("workspaceOnly", Level(Scale::restricting(Files, None))),
            ("allowModels", Opaque(Tools)),
        ])),
    ])),
    ("web", Keys(&[
        ("search", Keys(&[
            ("enabled", Reading::OWN_SWITCH),
            ("maxResults timeoutSeconds cacheTtlMinutes", Neutral),
            ("*", Secret(Network)),
        ])),
        ("fetch", Keys(&[
            ("enabled", Reading::OWN_SWITCH),
            ("maxChars maxCharsCap maxResponseBytes timeoutSeconds cacheTtlMinutes maxRedirects
              userAgent readability", Neutral),
            ("provider headers firecrawl", Secret(Network)),
            ("useTrustedEnvProxy", granting(Network)),
            ("ssrfPolicy", PRIVATE_NETWORK),
        ])),
        ("x_search", Secret(Network)),
    ])),
    // `tree` reaches children under other agents, and `agent` the sessions that it did not start.
    ("sessions", Keys(&[("visibility", Level(Scale::new(SubAgents, &["self", "tree agent", "all"], None)))])),
    ("agentToAgent", Keys(&[
        ("enabled", granting(SubAgents)),
        ("allow", Allow(Use {
            part: SubAgents,
            verb: "message",
            anything: "message any agent",
            unset: Unset::Everything,
            read: |id| if id.contains('*') { Meaning::pattern(id.trim().to_lowercase()) } else { Meaning::name(id.trim()) },
        })),
    ])),
    ("updatePlan", granting(Tools)),
    ("codeMode swarm toolSearch message sessions_spawn experimental", Opaque(Tools)),
    ("github", Opaque(Credentials)),
    ("media links", Secret(Other)),
]);
