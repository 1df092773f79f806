"""What OpenClaw's code checks and its JSON Schema cannot say, by the path that it applies to.

A row that ends in `since(RELEASE)` or `before(RELEASE)` holds for those releases alone.
"""
import sys


def age(release):
    return [int(part) for part in release.split(".")]


def since(first):
    return lambda release: age(release) >= age(first)


def before(first):
    return lambda release: age(release) < age(first)


def of(table, release):
    return [row for row in table if not callable(row[-1]) or row[-1](release)]


KEYED, LISTED = since("2026.8.1"), before("2026.8.1")
ENTRY = r"agents\.(entries|list)\.#"
AGENT = rf"(agents\.defaults|{ENTRY})"
TOOLS = rf"({ENTRY}\.)?tools"
SERVER = r"(nodeHost\.)?mcp\.servers\.#"

# The names that users of the schema may refer to.
NAMES = [
    ("", "Root"),
    ("agents", "Agents"),
    (r"agents\.defaults", "Defaults"),
    (r"agents\.entries\.#", "Agent"),
    (r"agents\.list\.#", "ListedAgent"),
    ("tools", "Tools"),
    (rf"{ENTRY}\.tools", "AgentTools"),
    (rf"{ENTRY}\.tools\.exec", "Exec"),
    (rf"{TOOLS}\.toolsBySender\.#", "ToolLists"),
    (rf"{AGENT}\.model", "ModelChain"),
    (r"agents\.defaults\.imageModel", "TimedModelChain"),
    (rf"{AGENT}\.models\.#", "ModelSettings"),
    (rf"{AGENT}\.sandbox", "Sandbox"),
    (rf"({ENTRY}\.)?tts", "Tts"),
    (rf"{ENTRY}\.memory\.search", "MemorySearch"),
    (rf"{AGENT}\.memorySearch", "OldMemorySearch"),
]

# Each is a `Rule` of the check.
RULES = [
    (rf"{AGENT}\.heartbeat", "activeHours", KEYED),
    (rf"{AGENT}\.heartbeat", "activeHoursWhileBeating", LISTED),
    (rf"{AGENT}\.models", "exactModels", KEYED),
    (rf"{AGENT}\.runRetries", "retryBounds"),
    (rf"{AGENT}\.sandbox", "sandbox"),
    (rf"{AGENT}\.sandbox\.docker", "docker"),
    (rf"{AGENT}\.sandbox\.browser", "container"),
    (rf"{TOOLS}(\.(byProvider|toolsBySender)\.#|\.(sandbox|subagents)\.tools)?", "toolLists"),
    (rf"{TOOLS}\.exec", "exec"),
    (rf"{TOOLS}\.loopDetection", "loopThresholds", LISTED),
    (r"tools\.web\.search", "searchProviders"),
    (r"audio\.transcription\.command", "commandLine"),
    (r"bindings\.#", "binding"),
    ("broadcast", "broadcast", KEYED),
    (r"browser\.profiles\.#", "browserProfile"),
    ("channels", "channels"),
    (r"plugins\.entries\.#", "plugin"),
    (r"cloudWorkers\.profiles\.#", "workerSettings"),
    ("gateway", "gateway"),
    ("gateway", "healthChecks", LISTED),
    (r"gateway\.roles", "roles"),
    (r"gateway\.remote\.edgeAuth", "edgeHeaders"),
    ("hooks", "hookSessions", KEYED),
    (r"models\.providers", "modelProviders"),
    (SERVER, "mcpCommand"),
    (SERVER, "mcpIdentity", KEYED),
    (r"talk(\.realtime)?", "talkProvider"),
]

# Keys that an object refuses though it takes any other.
PROTOTYPE_KEYS = ["__proto__", "prototype", "constructor"]
REFUSED = [
    (r"tools\.web\.search", PROTOTYPE_KEYS),
    (r"tools\.web\.search", ["apiKey"], KEYED),
    (r"(nodeHost\.)?mcp\.servers", ["__proto__"], KEYED),
    (rf"{SERVER}\.codex", ["default_tools_approval_mode"], KEYED),
    (SERVER, """disabled connectTimeout connect_timeout timeout workingDirectory
        supports_parallel_tool_calls ssl_verify client_cert client_key""".split(), KEYED),
]


def form(what, matches=None, avoids=None, **more):
    """`what` completes "must be"; the patterns mean the same to Rust and to JavaScript."""
    entries = {"is": what, "matches": matches, "avoids": avoids} | more
    return {key: value for key, value in entries.items() if value}


ABSOLUTE = r"^(/|[A-Za-z]:[\\/]|\\\\[^\\]+\\[^\\]+)"
# Upstream trims first, so a line break at the end does not count.
SHELL_SYNTAX = r"""[;&|`$<>"'\x00]|[\r\n][ \t]*[^ \t\r\n]"""
UNPADDED = form("a name without spaces at its ends", avoids=r"^[ \t\r\n]|[ \t\r\n]$", min=1)
TRIMMED = {"trims": True}

SECRET_IDS = {
    "file": form("`value`, or a JSON Pointer such as `/providers/acme/key`", r"^(value|/([^~]|~[01])*)$"),
    "exec": form(
        "1 to 256 letters, digits and `._:/#-`, from a letter or digit, with no `.` or `..` step",
        r"^[A-Za-z0-9][A-Za-z0-9._:/#-]{0,255}$", r"/\.\.?(/|$)"),
}

# What a string must be. Each `notation` is a `Notation` of the check, and holds for a number too.
TEXTS = [
    (r"agents\.defaults\.(systemAgent|authInheritance|sessionStore|heartbeat)\.agentId", TRIMMED),
    (rf"{AGENT}\.decisionModel", TRIMMED | {"notation": "modelOrNone"}),
    (rf"{AGENT}\.models\.#\.pickerRuntimes\.#", TRIMMED | form(
        "a runtime's id in lower case, other than `auto` and `default`", avoids="^(auto|default)$")),
    (rf"{AGENT}\.heartbeat\.every", {"notation": "interval"}),
    (r"agents\.entries\.@", {"notation": "agentKey"}),
    (r"agents\.defaults\.compaction\.(memoryFlush\.forceFlush|maxActive)TranscriptBytes", {"notation": "bytes"}),
    (rf"{TOOLS}\.github\.gitAuthor\.\w+|tools\.media\.\w+\.preferredModel", TRIMMED),
    (r"talk\.agentId|memory\.qmd\.searchTool|nodeHost\.workerRuns\.containerImage", TRIMMED),
    (r"hooks\.mappings\.#\.channel|cloudWorkers\.profiles\.#\.provider", TRIMMED),
    (r"gateway\.(controlUi\.environment\.label|auth\.trustedProxy\.cloudflareAccessOidc\.(providerId|github\w+))", TRIMMED),
    (r"gateway\.roles\.(default|definitions\.(@|#\.accessPolicyPlugin))", TRIMMED),
    (r"gateway\.roles\.definitions\.#\.agents\.#", TRIMMED | form("an agent's id", r"^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$")),
    (r"gateway\.tls\.(cert|key)Path", TRIMMED | {"min": 1}),
    (r"gateway\.publicOrigin", {"notation": "publicOrigin"}),
    (r"gateway\.portals\.ingress\.domain", {"notation": "domain"}),
    (r"gateway\.controlUi\.chatMessageMaxWidth", TRIMMED | {"notation": "cssWidth", "max": 96}),
    (rf"{SERVER}\.(oauth\.(authProfileId|scope)|toolFilter\.\w+\.#|codex\.agents\.#)", TRIMMED),
    (rf"{SERVER}\.(url|oauth\.redirectUrl)|proxy\.proxyUrl|cron\.webhook", {"notation": "webUrl"}),
    (rf"{SERVER}\.oauth\.clientMetadataUrl", {"notation": "documentUrl"}),
    (r"nodeHost\.mcp\.servers\.@|cloudWorkers\.(profiles\.@|projectProfiles\.#)", UNPADDED),
    (r"mcp\.apps\.sandboxOrigin", {"notation": "origin"}),
    (r"models\.catalogRefresh\.url", {"notation": "safeUrl"}),
    (r"marketplaces\.feeds\.#\.url", {"notation": "plainUrl"}),
    (r"secrets\.egressProxy\.\w+Hosts\.#", TRIMMED | {"notation": "host"}),
    (r"secrets\.providers\.#\.command", form("an absolute path without quotes or `;&|$<>`", ABSOLUTE, SHELL_SYNTAX)),
    (r"secrets\.providers\.#\.trustedDirs\.#", form("an absolute path", ABSOLUTE)),
    (r"desktop\.host\.passwordFile", TRIMMED | form("an absolute path", "^/")),
    ("worktreeRoot", TRIMMED | form("an absolute path, or one from `~`", "^(/|~$|~/)")),
    (r"hooks\.(mappings\.#\.transform|internal\.handlers\.#)\.module", TRIMMED | form(
        "a relative path without `..`, `~` or `:`", avoids=r"^$|^[/~]|:|(^|[\\/])\.\.([\\/]|$)")),
    (r"cloudWorkers\.projectProfiles\.@", form(
        "a repository in lower case, as `host/owner/name`", "^[^/ A-Z]+(/[^/ A-Z]+){2,}$", r"\.git$")),
    (r"cloudWorkers\.profiles\.#\.suspendAfter", {"notation": "minuteOrMore"}),
    (r"session\.maintenance\.(pruneAfter|archiveDashboardAfter|preserveRecent|resetArchiveRetention)", {"notation": "someDays"}, KEYED),
    (r"session\.maintenance\.(pruneAfter|resetArchiveRetention)", {"notation": "days"}, LISTED),
    (r"session\.maintenance\.(maxDisk|highWater)Bytes|cron\.runLog\.maxBytes", {"notation": "bytes"}),
    (r"cron\.sessionRetention", {"notation": "hours"}),
]

# The schema's patterns in words. It loses the flag of those that ignore case.
PATTERNS = {
    "^#?[0-9a-fA-F]{6}$": form("a colour of six hex digits"),
    "^#?[0-9a-fA-F]{6}$ and ^#.*": form("`#` and six hex digits", "^#[0-9a-fA-F]{6}$"),
    "^[a-z0-9-]+$": form("lower-case letters, digits and `-`"),
    "^[a-z][a-z0-9-]*$": form("lower-case letters, digits and `-`, from a letter"),
    "^[A-Z][A-Z0-9_]{0,127}$": form("a variable's name in capitals, of at most 128 characters"),
    "^[a-z][a-z0-9_-]{0,63}$": form("at most 64 lower-case letters, digits, `_` and `-`, from a letter"),
    "^[a-z0-9][a-z0-9_-]{0,63}$": form("an agent's id", "^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$"),
    "^[a-z0-9_][a-z0-9_-]{0,63}$": form("an agent's id", "^[A-Za-z0-9_][A-Za-z0-9_-]{0,63}$"),
    "^(?:[A-Za-z][A-Za-z0-9_./-]*)?$": form("letters, digits and `_./-`, from a letter"),
    "^ghp_[a-f0-9]{32}$": form("`ghp_` and 32 hex digits in lower case"),
    "^[^.[\\]]+$": form("a key without `.`, `[` or `]`", r"^[^.\[\]]+$"),
    "^svc:": form("`svc:` and a DNS label"),
    "^https:": form("`https://TEAM.cloudflareaccess.com`"),
    "^(?:(?:\\d\\d[2468]": form("a time in UTC, such as `2026-01-31T12:00:00Z`"),
}


def described(pattern):
    """The longest entry that the pattern starts with; only a whole entry ends in `$`."""
    known = [start for start in PATTERNS if pattern == start or pattern.startswith(start) and start[-1] != "$"]
    if not known:
        sys.exit(f"unknown pattern {pattern}")
    return {"matches": pattern.replace("\\d", "[0-9]")} | PATTERNS[max(known, key=len)]


# The model providers that need no `baseUrl` and `models`.
PROVIDERS = [
    ("""amazon-bedrock amazon-bedrock-mantle anthropic anthropic-vertex arcee azure-openai-responses
     byteplus byteplus-plan cerebras chutes claude-cli cloudflare-ai-gateway codex comfy copilot-proxy
     dashscope deepinfra deepseek fal fireworks github-copilot gmi gmi-cloud gmicloud google
     google-antigravity google-gemini-cli google-vertex groq huggingface kilocode kimi kimi-coding
     litellm lmstudio meta microsoft-foundry minimax minimax-portal mistral modelstudio moonshot
     moonshot-ai moonshotai novita novita-ai novitaai nvidia ollama ollama-cloud openai opencode
     opencode-go openrouter qianfan qwen qwencloud sglang stepfun stepfun-plan synthetic
     tencent-tokenhub tencent-tokenplan together venice vercel-ai-gateway vllm volcengine
     volcengine-plan vydra xai xiaomi xiaomi-token-plan z-ai z.ai zai""",),
    ("clawrouter qwen-token-plan x-ai", KEYED),
    ("qwen-cli qwen-oauth qwen-portal", LISTED),
]

# Where a key that a release refuses belongs. A path from `/` is a whole one, and its new place is
# too. Any other is the end of a path, and its new place is beside it. The first row that fits counts.
MOVES = [
    ("/mcpServers", "mcp.servers"),
    ("/agent", "agents.defaults"),
    ("/defaultModel", "agents.defaults.model"),
    ("/heartbeat", "agents.defaults.heartbeat"),
    ("/providers", "models.providers"),
    ("embeddedPi", "embeddedAgent"),
    ("sandbox.perSession", "scope"),
    ("threadBindings.ttlHours", "idleHours"),
    ("/memorySearch", "agents.defaults.memorySearch", LISTED),
] + [(old, new, KEYED) for old, new in [
    ("/memorySearch", "memory.search"),
    ("/agents.defaults.memorySearch", "memory.search"),
    ("memorySearch", "memory.search"),
    ("/agents.defaults.imageGenerationModel", "agents.defaults.mediaModels.image"),
    ("/agents.defaults.videoGenerationModel", "agents.defaults.mediaModels.video"),
    ("/agents.defaults.musicGenerationModel", "agents.defaults.mediaModels.music"),
    ("defaults.pdfMaxBytesMb", "pdfMaxMb"),
    ("/agents.defaults.promptOverlays", "plugins.entries.openai.config.personality"),
    ("browser.enableNoVnc", "noVncEnabled"),
    ("codeMode.runtime", "executor"),
    ("exec.timeoutSec", "timeoutSeconds"),
    ("message.allowCrossContextSend", "crossContext"),
    ("/tools.experimental", "tools.updatePlan"),
    ("/tools.web.search.apiKey", "plugins.entries.brave.config.webSearch.apiKey"),
    ("/tools.web.fetch.firecrawl", "plugins.entries.firecrawl.config.webFetch"),
    ("/tools.web.x_search", "plugins.entries.xai.config.xSearch"),
    ("/tools.media.image.models", "tools.media.models"),
    ("/tools.media.audio.models", "tools.media.models"),
    ("/tools.media.video.models", "tools.media.models"),
    ("deepgram", "providerOptions.deepgram"),
    ("/audio", "tools.media.models"),
    ("/audit", "logging.audit"),
    ("/media", "attachments"),
    ("/web", "channels.whatsapp"),
    ("/canvasHost", "plugins.entries.canvas.config.host"),
    ("ssrfPolicy.hostnameAllowlist", "allowedHostnames"),
    ("/messages.messagePrefix", "channels.whatsapp.responsePrefix"),
    ("/messages.tts", "tts"),
    ("/session.idleMinutes", "session.reset.idleMinutes"),
    ("/session.typingMode", "agents.defaults.typingMode"),
    ("resetByType.dm", "direct"),
    ("maintenance.pruneDays", "pruneAfter"),
    ("cron.failureDestination", "failureAlert"),
    ("channels.defaults.heartbeat", "heartbeatVisibility"),
    ("realtime.voice", "speakerVoice"),
    ("/gateway.nodes.allowCommands", "gateway.nodes.commands.allow"),
    ("/gateway.nodes.denyCommands", "gateway.nodes.commands.deny"),
    ("/gateway.nodes.skills", "gateway.nodes.allowSkills"),
    ("/memory.qmd", "memory.search.extraPaths"),
    ("autonomous.enabled", "mode"),
    ("servers.#.disabled", "enabled"),
    ("servers.#.workingDirectory", "cwd"),
    ("servers.#.connectTimeout", "connectionTimeoutMs"),
    ("servers.#.connect_timeout", "connectionTimeoutMs"),
    ("servers.#.timeout", "requestTimeoutMs"),
    ("servers.#.supports_parallel_tool_calls", "supportsParallelToolCalls"),
    ("servers.#.ssl_verify", "sslVerify"),
    ("servers.#.client_cert", "clientCert"),
    ("servers.#.client_key", "clientKey"),
    ("codex.default_tools_approval_mode", "defaultToolsApprovalMode"),
]]
