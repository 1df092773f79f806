//! What the keys that concern agents mean, for an editor to show.

/// One kind of object.
pub(super) struct Section {
    /// A line for each meaning: its keys, a colon, and the words.
    lines: &'static str,
    /// The sections under its keys.
    pub(super) inner: &'static [(&'static str, &'static Section)],
    pub(super) has_tool_lists: bool,
}

pub(super) const TOOL_LISTS: [&str; 3] = ["allow", "alsoAllow", "deny"];

impl Section {
    const fn of(lines: &'static str) -> Self {
        Self { lines, inner: &[], has_tool_lists: false }
    }

    pub(super) fn describe(&self, key: &str) -> Option<&'static str> {
        let mut lines = self.lines.lines().filter_map(|line| line.split_once(": "));
        lines.find(|(keys, _)| keys.split(' ').any(|it| it == key)).map(|(_, words)| words)
    }
}

#[rustfmt::skip]
pub(super) static CONFIG: Section = Section {
    inner: &[
        ("agents", &AGENTS), ("tools", &TOOLS), ("bindings", &BINDING),
    ],
    ..Section::of("
    agents: The agents, and what they share.
    tools: The tool policy of all agents. An agent's own policy applies on top of it.
    bindings: Which agent answers which conversations.
")};

#[rustfmt::skip]
static AGENTS: Section = Section {
    inner: &[
        ("defaults", &AGENT), ("entries", &AGENT), ("list", &AGENT),
    ],
    ..Section::of("
    ownership: `explicit` says that no agent is the default one, so that each use must name its agent.
    defaults: What an agent has unless it says otherwise.
    entries: The agents, by id.
    list: The agents, each with its `id`. From 2026.8 on, write `entries`.
")};

#[rustfmt::skip]
static AGENT: Section = Section {
    inner: &[
        ("model", &MODEL), ("identity", &IDENTITY), ("subagents", &SUBAGENTS),
        ("heartbeat", &HEARTBEAT), ("sandbox", &SANDBOX), ("tools", &TOOLS),
    ],
    ..Section::of("
    id: The agent's id: lower-case letters, digits, `_` and `-`.
    default: Whether it answers where no binding names an agent.
    name: The name that is shown for it.
    description: What it is for.
    identity: How it presents itself in a chat.
    workspace: The folder with its prompt files, in which its tools work.
    cwd: The folder that its tools work in, if that is not the workspace.
    repoRoot: The top of the repository, as its prompt gives it.
    agentDir: The folder with its own state and credentials.
    model: Its model, as `provider/model`, or a `primary` one with `fallbacks`.
    models: Aliases and settings, by `provider/model`.
    modelPolicy: Which models may be chosen.
    modelSelectionScope: How far a change of model in a chat reaches.
    params: Parameters that are sent to the model's provider.
    utilityModel: The model for small internal tasks.
    decisionModel: The model for decisions among fixed choices.
    imageModel: The model that looks at images, where the main one cannot.
    pdfModel: The model that reads PDF files.
    voiceModel: The model for speech.
    mediaModels: The models that make images, video and music.
    imageGenerationModel: The model that makes images.
    videoGenerationModel: The model that makes video.
    musicGenerationModel: The model that makes music.
    mediaGenerationAutoProviderFallback: Whether other providers are tried when making media fails.
    pdfMaxMb pdfMaxBytesMb: The largest PDF file that is read, in megabytes.
    pdfMaxPages: How many pages of a PDF file are read.
    mediaMaxMb: The largest media file, in megabytes.
    imageMaxDimensionPx: The longest side of an image that is sent to the model, in pixels.
    imageQuality: How much detail of an image is kept for the model.
    skills: The only skills that it may load. An empty list allows none.
    skillsLimits: How much of the prompt the list of skills may take.
    tools: Its own tool policy.
    sandbox: Whether its tools run in a sandbox, and in what kind.
    elevatedDefault: Whether a new session runs commands outside the sandbox, and whether it asks first.
    subagents: Which agents it may start, and under what limits.
    runtime: What runs it: OpenClaw itself, or a program that speaks ACP.
    embeddedAgent: Settings of OpenClaw's own agent runtime.
    cliBackends: Command-line programs that stand in for a model's provider.
    runRetries: How often a run is tried again.
    heartbeat: Turns that it takes by itself, at intervals.
    groupChat: When it answers in a group.
    memory memorySearch: How it searches what it has remembered.
    tts: How its answers are spoken.
    timeoutSeconds: How long one run may take.
    maxConcurrent: How many runs may go on at once.
    thinkingDefault: How hard the model thinks, unless a session says otherwise.
    reasoningDefault: Whether the model's reasoning is shown.
    verboseDefault: How much of its tools' work is shown.
    toolProgressDetail: Whether a tool's progress is explained or shown as it is.
    fastModeDefault: Whether the provider's faster service is used.
    silentReply: Where it may choose not to answer.
    skipBootstrap: Whether to leave a new workspace without the starting prompt files.
    skipOptionalBootstrapFiles: The starting prompt files that are not to be made.
    contextInjection: On which turns the workspace's prompt files are sent.
    bootstrapMaxChars: How many characters of one prompt file are sent.
    bootstrapTotalMaxChars: How many characters of all prompt files are sent.
    bootstrapPromptTruncationWarning: How often the model is told that a prompt file was cut short.
    promptOverlays: Additions to the prompt for some families of models.
    startupContext: What a new session is given from recent memory.
    contextTokens: The most tokens of context that are used.
    contextLimits: How much of the context some kinds of text may take.
    contextPruning: When old results of tools are dropped from the context.
    compaction: How a long session is summarized.
    userTimezone: The user's time zone, by its IANA name.
    timeFormat: Whether times are given in 12 or 24 hours.
    envelopeTimezone: The time zone in the header of an incoming message.
    envelopeTimestamp: Whether that header has the time.
    envelopeElapsed: Whether that header has the time since the last message.
    blockStreamingDefault: Whether an answer is sent in pieces as it is written.
    blockStreamingBreak: Where such a piece may end.
    blockStreamingChunk: How long such a piece may be.
    blockStreamingCoalesce: How short pieces are joined before they are sent.
    humanDelay: The pause between the pieces of an answer.
    typingMode: When the chat shows that it is typing.
    typingIntervalSeconds: How often that sign is renewed.
    systemAgent: Which agent does the work that names none.
    authInheritance: Which agent's credentials the others inherit.
    sessionStore: Which agent owns the sessions in a shared store.
    experimental: Features that may change or go.
")};

#[rustfmt::skip]
static MODEL: Section = Section::of("
    primary: The model to try first, as `provider/model`.
    fallbacks: The models to try next, in order.
");

#[rustfmt::skip]
static IDENTITY: Section = Section::of("
    name: The name that it goes by.
    theme: Its character, in a few words.
    emoji: The emoji that stands for it.
    avatar: Its picture: a path in the workspace, a URL or a data URI.
");

#[rustfmt::skip]
static SUBAGENTS: Section = Section::of("
    allowAgents: The ids of the agents that it may start. `*` stands for all.
    requireAgentId: Whether it must name the agent that it starts.
    delegationMode: How strongly its prompt urges it to hand work on.
    maxConcurrent: How many sub-agents may run at once.
    maxSpawnDepth: How many levels of sub-agents there may be.
    maxChildrenPerAgent: How many sub-agents one session may have at once.
    archiveAfterMinutes: When a finished sub-agent's session is put away.
    model: The model of its sub-agents.
    thinking: How hard their model thinks.
    runTimeoutSeconds: How long a sub-agent's run may take.
    announceTimeoutMs: How long the delivery of its result may take.
");

#[rustfmt::skip]
static HEARTBEAT: Section = Section::of("
    every: The interval, such as `30m`. `0m` turns heartbeats off.
    activeHours: The hours of the day in which they run.
    agentId: The agent that takes them.
    model: The model for these turns.
    prompt: What the agent is told on each.
    session: The session that they run in.
    isolatedSession: Whether each starts without the history of the conversation.
    lightContext: Whether most of the workspace's prompt files are left out.
    target: The channel that an answer goes to.
    to: The recipient in that channel.
    accountId: The account that sends it.
    directPolicy: Whether it may go out as a direct message.
    timeoutSeconds: How long one may take.
    includeReasoning: Whether the model's reasoning is sent too.
    includeSystemPromptSection: Whether the prompt explains heartbeats.
    ackMaxChars: How long an answer may be and still count as nothing to report.
    suppressToolErrorWarnings: Whether a tool's errors go unreported.
    skipWhenBusy: Whether one waits while the agent has other work.
");

#[rustfmt::skip]
static SANDBOX: Section = Section {
    inner: &[
        ("docker", &DOCKER),
    ],
    ..Section::of("
    mode: Which sessions run in the sandbox: none, all but the main one, or all.
    backend: What provides the sandbox, such as `docker` or `ssh`.
    scope: Whether there is a sandbox for each session, for each agent, or one for all.
    workspaceAccess: Whether the sandbox has the agent's workspace, and may write to it.
    workspaceRoot: The folder that holds the sandboxes' own workspaces.
    sessionToolsVisibility: Whether a sandboxed session sees only the sessions that it started.
    docker: The container.
    ssh: The machine, for the backend `ssh`.
    browser: A browser in a container of its own.
    prune: When unused sandboxes are removed.
")};

#[rustfmt::skip]
static DOCKER: Section = Section::of("
    image: The container's image.
    containerPrefix: How the names of containers start.
    workdir: The working folder inside it.
    user: The user that its processes run as.
    readOnlyRoot: Whether its own file system is read-only.
    tmpfs: The folders that are held in memory.
    binds: Folders of the host to mount, as `source:target:mode`.
    network: Its network. `none` cuts it off.
    dns: Its name servers.
    extraHosts: Names to resolve, as `name:address`.
    env: Its environment variables.
    setupCommand: A command that is run once, when it is made.
    capDrop: The Linux capabilities that it loses.
    seccompProfile: Its seccomp profile.
    apparmorProfile: Its AppArmor profile.
    pidsLimit: How many processes it may have.
    memory: How much memory it may use.
    memorySwap: How much memory and swap it may use together.
    cpus: How many processors it may use.
    gpus: The graphics processors that it is given.
    ulimits: Its limits on resources, by name.
    dangerouslyAllowReservedContainerTargets: Lets a mount cover the folders that OpenClaw uses in it.
    dangerouslyAllowExternalBindSources: Lets a mount come from outside the workspace.
    dangerouslyAllowContainerNamespaceJoin: Lets it join another container's network.
");

#[rustfmt::skip]
static TOOLS: Section = Section {
    inner: &[
        ("byProvider", &TOOLS), ("toolsBySender", &TOOLS), ("sandbox", &SESSION_TOOLS),
        ("subagents", &SESSION_TOOLS), ("elevated", &ELEVATED), ("exec", &EXEC),
        ("fs", &DETAILS), ("web", &DETAILS), ("sessions", &DETAILS),
        ("agentToAgent", &AGENT_TO_AGENT),
    ],
    has_tool_lists: true,
    ..Section::of("
    profile: The set of tools to start from.
    allow: The only tools that this layer lets through: names, groups or patterns. An empty list lets all through.
    alsoAllow: Tools to add to the profile or the built-in list. It cannot stand beside `allow`.
    deny: Tools to refuse, whatever allows them.
    byProvider: Further policies, by provider or by `provider/model`.
    toolsBySender: Further policies, by the sender of a message.
    sandbox: The policy of sessions in a sandbox.
    subagents: The policy of sessions that another has started.
    elevated: Who may have commands run outside the sandbox.
    exec: Where commands run, and which need approval.
    fs: What the file tools may reach.
    web: Searching the web, and fetching pages.
    media: How incoming images, audio and video are understood.
    links: How links in a message are understood.
    message: Where the message tool may send.
    sessions: Which sessions the session tools see.
    sessions_spawn: What may be handed to a sub-agent as it starts.
    agentToAgent: Which agents may message one another.
    loopDetection: Whether calls that repeat without progress are stopped.
    codeMode: Whether the model calls its tools from code that it writes.
    toolSearch: Whether the model looks tools up, in place of being shown them all.
    swarm: Whether many sub-agents may be run from one script.
    github: The GitHub identity that its tools use.
    updatePlan: Whether it has the tool that keeps a plan.
    experimental: Tools that may change or go.
")};

#[rustfmt::skip]
static SESSION_TOOLS: Section = Section {
    inner: &[
        ("tools", &TOOLS),
    ],
    ..Section::of("
    tools: The lists for those sessions.
")};

#[rustfmt::skip]
static ELEVATED: Section = Section::of("
    enabled: Whether anyone may.
    allowFrom: The senders who may, by channel.
");

#[rustfmt::skip]
static DETAILS: Section = Section::of("
    workspaceOnly: Whether the file tools are kept inside the workspace.
    search: The tool that searches the web.
    fetch: The tool that fetches a page.
    x_search: The tool that searches X.
    visibility: Its own session, those that it started too, all of its agent's, or all.
");

#[rustfmt::skip]
static AGENT_TO_AGENT: Section = Section::of("
    enabled: Whether any may.
    allow: The ids, or patterns of ids, of the agents that may.
");

#[rustfmt::skip]
static EXEC: Section = Section::of("
    host: Where commands run.
    node: Which node, if they run on one.
    mode: Which commands run, and which need approval. It stands in place of `security` and `ask`.
    security: Whether no command runs, the listed ones, or any.
    ask: When a person must approve a command.
    reviewer: The model that approves commands in a person's place.
    grantExpiryDays: How long a standing approval lasts.
    safeBins: The programs that need no approval while they read only their input.
    safeBinTrustedDirs: The folders that those programs may come from.
    safeBinProfiles: The arguments that each of them may take.
    strictInlineEval: Whether code on an interpreter's command line always needs approval.
    commandHighlighting: Whether a request for approval marks the parts of the command.
    pathPrepend: Folders to put at the front of `PATH`.
    timeoutSeconds timeoutSec: How long a command may run.
    backgroundMs: When a running command goes into the background.
    approvalRunningNoticeMs: When the chat is told that an approved command still runs.
    cleanupMs: How long a finished command's output is kept.
    notifyOnExit: Whether the agent is told when a command in the background ends.
    notifyOnExitEmptySuccess: Whether it is told even of a success without output.
    applyPatch: The tool that applies patches.
");

#[rustfmt::skip]
static BINDING: Section = Section {
    inner: &[
        ("match", &MATCH),
    ],
    ..Section::of("
    type: The kind of binding. Without one, it routes messages.
    agentId: The agent that answers.
    match: The conversations that it takes. All that is given here must hold.
    session: How those conversations are divided into sessions.
    acp: The ACP session that they are tied to.
    comment: A note for people.
")};

#[rustfmt::skip]
static MATCH: Section = Section {
    inner: &[
        ("peer", &PEER),
    ],
    ..Section::of("
    channel: The channel, such as `telegram`.
    accountId: The account in that channel. `*` stands for all.
    peer: One conversation.
    guildId: The Discord server.
    teamId: The Slack workspace.
    roles: The Discord roles, of which the sender needs one.
")};

#[rustfmt::skip]
static PEER: Section = Section::of("
    kind: Whether it is with one person, a group or a channel.
    id: Its id in the channel.
");
