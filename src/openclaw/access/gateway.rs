//! The classes of the keys that hold for all agents of a gateway.

use super::classes::{
    AGENT, CREDENTIALS, HISTORY_LIMIT, MEMORY_SEARCH, PRIVATE_NETWORK, SENDERS, SPEECH, TOOLS,
    granting, opt_in,
};
use crate::access::Part::{
    Callers, Credentials, Files, McpServers, Network, Other, Sandbox, Skills, Tools,
};
use crate::access::Reading::{
    Allow, Choice, Command, Deny, Keys, Level, Neutral, Opaque, Own, Secret, Unseen, Whole,
};
use crate::access::{Meaning, Part, Presence, Reading, Scale, Use};
use crate::access::{VARIABLE, VARIABLES};

#[rustfmt::skip]
pub(crate) static CONFIG: Reading = Keys(&[
    ("$schema", Neutral),
    ("meta", Keys(&[("migrations", Keys(&[("modelPolicyAllowlist", Choice), ("*", Neutral)])), ("*", Neutral)])),
    // Without it, no node may be asked for its installed apps.
    ("wizard", Keys(&[("appRecommendations", Level(Scale::granting(Tools, Some("true")))), ("*", Neutral)])),
    ("update telemetry ui tui cli attachments surfaces worktreeAcceleration audit", Unseen),
    // In 2026.7, the first lets an agent write to people unasked, and the second turns WhatsApp on.
    ("commitments", Keys(&[("enabled", opt_in(Callers)), ("*", Unseen)])),
    ("web", Keys(&[("enabled", granting(Callers)), ("*", Unseen)])),
    ("agents", Keys(&[
        ("ownership", Choice),
        ("defaults", AGENT),
        ("entries", Keys(&[("*", AGENT)])),
        ("list", Reading::items("id", &AGENT)),
    ])),
    ("tools", TOOLS),
    ("bindings", Reading::items("match", &BINDING)),
    ("logging", Keys(&[
        ("level consoleLevel consoleStyle maxFileBytes audit", Neutral),
        ("file redactPatterns redactSensitive", Secret(Files)),
    ])),
    ("diagnostics", Keys(&[
        ("enabled flags stuckSessionWarnMs stuckSessionAbortMs memoryPressureSnapshot", Neutral),
        ("otel cacheTrace", Secret(Network)),
    ])),
    ("env", Keys(&[("vars", VARIABLES), ("shellEnv", Secret(Credentials)), ("*", VARIABLE)])),
    ("secrets auth", Secret(Credentials)),
    ("models", Keys(&[
        ("pricing", Unseen),
        // To merge brings back the built-in providers, and the keys in an agent's models.json.
        ("mode", Level(Scale::new(Credentials, &["replace", "merge"], Some("merge")))),
        ("catalogRefresh", Keys(&[("enabled", Neutral), ("url", Command(Network))])),
        ("providers", Keys(&[("*", Keys(&[
            ("contextWindow contextTokens maxTokens timeoutSeconds", Neutral),
            ("models", Reading::items("id", &Keys(&[
                ("id name input", Choice),
                ("reasoning cost contextWindow contextTokens maxTokens thinkingLevelMap", Neutral),
                ("*", Secret(Network)),
            ]))),
            ("baseUrl api", Command(Credentials)),
            ("*", Secret(Credentials)),
        ]))])),
    ])),
    ("channels", Keys(&[
        ("defaults", Keys(&[
            ("groupPolicy", GROUP_POLICY),
            ("contextVisibility implicitMentions", Opaque(Callers)),
            ("heartbeat heartbeatVisibility botLoopProtection", Neutral),
        ])),
        // A model chooses the policy of `byProvider`.
        ("modelByChannel", Opaque(Tools)),
        ("*", switched(Callers, "channel", &CHANNEL)),
    ])),
    ("accessGroups broadcast hooks talk discovery", Secret(Callers)),
    ("messages", Keys(&[
        ("visibleReplies", Own),
        ("groupChat", Keys(&[
            ("visibleReplies unmentionedInbound", Own),
            ("historyLimit", HISTORY_LIMIT),
            ("mentionPatterns", Neutral),
        ])),
        ("responsePrefix usageTemplate responseUsage queue inbound ackReaction
          ackReactionScope statusReactions messagePrefix removeAckAfterReply suppressToolErrors", Neutral),
        ("tts", SPEECH),
    ])),
    ("tts", SPEECH),
    ("commands", Keys(&[
        ("bashForegroundMs ownerDisplay", Neutral),
        ("text", Level(Scale::granting(Callers, Some("true")))),
        ("native nativeSkills ownerAllowFrom", Own),
        ("bash config mcp plugins debug", opt_in(Tools)),
        ("restart modelsWrite", granting(Tools)),
        ("useAccessGroups", Level(Scale::restricting(Callers, None))),
        ("allowFrom", Keys(&[("*", SENDERS)])),
        ("ownerDisplaySecret", Secret(Credentials)),
    ])),
    ("approvals security", Secret(Sandbox)),
    ("session", Keys(&[
        ("notifyOnCreate resetTriggers reset resetByType resetByChannel maintenance idleMinutes
          typingIntervalSeconds typingMode writeLock", Neutral),
        ("scope dmScope groupScope identityLinks mainKey sendPolicy threadBindings sharing
          agentToAgent", Opaque(Callers)),
        ("store", Opaque(Files)),
    ])),
    ("cron", Keys(&[
        ("enabled", granting(Tools)),
        ("skipMissedJobs sessionRetention maxConcurrentRuns retry runLog", Neutral),
        ("webhookSsrfPolicy", PRIVATE_NETWORK),
        ("triggers webhookToken webhook failureAlert failureDestination store", Secret(Callers)),
    ])),
    ("gateway", Keys(&[
        ("port reload handshakeTimeoutMs channelHealthCheckMinutes channelStaleEventThresholdMinutes
          channelMaxRestartsPerHour", Neutral),
        ("bind", Level(Scale::new(Callers, &["loopback", "tailnet", "lan"], None))),
        ("auth", Keys(&[
            ("mode", Level(Scale::new(Callers, &["token password trusted-proxy", "none"], None))),
            ("token password allowTailscale identityScopes rateLimit trustedProxy", Secret(Callers)),
        ])),
        ("tailscale", Keys(&[
            ("mode", Level(Scale::new(Callers, &["off", "serve", "funnel"], None))),
            ("preserveFunnel resetOnExit serviceName", Opaque(Callers)),
        ])),
        ("allowRealIpFallback", granting(Callers)),
        ("mode customBindHost publicOrigin trustedProxies tools", Command(Callers)),
        ("portals controlUi cliAgents terminal roles remote tls http push nodes", Secret(Callers)),
    ])),
    ("browser", Keys(&[
        ("enabled", Reading::OWN_SWITCH),
        ("headless snapshotDefaults tabCleanup color remoteCdpTimeoutMs remoteCdpHandshakeTimeoutMs
          localLaunchTimeoutMs localCdpReadyTimeoutMs actionTimeoutMs", Neutral),
        ("allowSystemProfileImport evaluateEnabled noSandbox", granting(Sandbox)),
        ("ssrfPolicy", PRIVATE_NETWORK),
        ("cdpUrl cdpPortRangeStart executablePath attachOnly defaultProfile profiles extraArgs
          extensionRelay", Secret(Network)),
    ])),
    ("memory", Keys(&[("citations", Neutral), ("search", MEMORY_SEARCH), ("backend qmd", Secret(Files))])),
    ("mcp", Keys(&[
        ("sessionIdleTtlMs", Neutral),
        ("servers", SERVERS),
        ("apps", Opaque(McpServers)),
    ])),
    ("skills", Keys(&[
        ("limits", Neutral),
        ("allowBundled", Allow(Use::SKILLS)),
        ("load install workshop", Opaque(Skills)),
        ("entries", Keys(&[("*", Keys(&[("enabled", granting(Skills)), ("*", Secret(Credentials))]))])),
    ])),
    ("plugins", Keys(&[
        // A plugin may restrict as well as grant.
        ("enabled", Reading::Unless("true", &Opaque(Tools))),
        ("allow deny", Reading::items("", &Reading::whole(Tools, Presence::Unordered, &Opaque(Tools)))),
        ("load slots bundledDiscovery", Opaque(Tools)),
        ("entries", Keys(&[("*", Keys(&[("*", Secret(Tools))]))])),
    ])),
    ("worktreeRoot transcripts", Secret(Files)),
    ("proxy canvasHost", Secret(Network)),
    ("acp nodeHost cloudWorkers desktop crestodian marketplaces audio media", Secret(Other)),
]);

/// Something that is granted unless it has `enabled: false`.
const fn switched(part: Part, noun: &'static str, inside: &'static Reading) -> Reading {
    Whole { part, presence: Presence::Grants(noun), switch: Some("enabled"), inside }
}

#[rustfmt::skip]
pub(super) const BINDING: Reading = Keys(&[
    ("agentId", Own),
    ("comment", Neutral),
    ("type", Reading::Unless("route", &Opaque(Callers))),
    ("match session acp", Opaque(Callers)),
]);

const MCP_TOOLS: Use = Use { part: McpServers, ..Use::tools(|name| Meaning::pattern(name.trim())) };

#[rustfmt::skip]
const SERVERS: Reading = Keys(&[("*", switched(McpServers, "MCP server", &Keys(&[
    ("enabled", Reading::OWN_SWITCH),
    ("connectionTimeoutMs requestTimeoutMs supportsParallelToolCalls connectTimeout connect_timeout
      timeout supports_parallel_tool_calls", Neutral),
    ("env", VARIABLES),
    ("headers", CREDENTIALS),
    ("toolFilter", Keys(&[("include", Allow(MCP_TOOLS)), ("exclude", Deny(MCP_TOOLS))])),
    ("sslVerify", Level(Scale::restricting(Network, None))),
    ("command args cwd url transport", Command(McpServers)),
    ("*", Secret(McpServers)),
])))]);

const GROUP_POLICY: Reading = Level(Scale::new(Callers, &["disabled", "allowlist", "open"], None));

/// To list a group may admit it, or shut the others out.
const GROUPS: Reading = Keys(&[("*", Reading::whole(Callers, Presence::Unordered, &GROUP))]);
const GROUP: Reading = Keys(&[("systemPrompt", Neutral), ("*", Secret(Callers))]);

/// A channel's keys are its plugin's. These are the ones that the bundled plugins share.
macro_rules! channel {
    ($($more:expr),*) => {
        Keys(&[
            ("enabled", Reading::OWN_SWITCH),
            ("name streaming streamMode blockStreaming blockStreamingCoalesce textChunkLimit chunkMode
              markdown mediaMaxMb replyToMode responsePrefix ackReaction
              reactionNotifications retry timeoutSeconds", Neutral),
            ("historyLimit dmHistoryLimit", HISTORY_LIMIT),
            ("reactionLevel", Level(Scale::new(Tools, &["off", "ack", "minimal", "extensive"], None))),
            // The service fetches each address in a reply, which sends data out with no tool.
            ("linkPreview", Level(Scale::granting(Network, Some("true")))),
            ("groups", Reading::whole(Callers, Presence::Unordered, &GROUPS)),
            ("dmPolicy", Level(Scale::new(Callers, &["disabled", "allowlist", "pairing", "open"], None))),
            ("groupPolicy", GROUP_POLICY),
            ("allowFrom groupAllowFrom", SENDERS),
            $($more,)*
            ("*", Secret(Callers)),
        ])
    };
}

// Without any account, a channel has one by default.
const CHANNEL: Reading =
    channel!(("accounts", Reading::whole(Callers, Presence::Unordered, &ACCOUNTS)));
const ACCOUNTS: Reading = Keys(&[("*", switched(Callers, "account", &channel!()))]);
