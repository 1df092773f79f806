//! The type of each key of the settings, but for `permissions` and `hooks`.

use crate::claude::json::shape::Shape::{
    Any, Count, Flag, FlagOr, List, Map, Number, Object, OneOrList, Text, Word,
};
use crate::claude::json::shape::{Rows, Shape};
use crate::problem::Context;
use crate::value::Tree;

/// With a fault in one of these, Claude Code drops the whole file.
#[rustfmt::skip]
pub(super) const STRICT: Rows = &[
    ("respectGitignore syncClaudeAiSkills syncClaudeAiPlugins wslInheritsWindowsSettings
      includeCoAuthoredBy includeGitInstructions enforceAvailableModels enableAllProjectMcpServers
      disableClaudeAiConnectors disableBundledSkills disableAllHooks disableReplyCheck disableAgentView
      disableRemoteControl disableWorkflows disableArtifact enableArtifact enableWorkflows
      workflowKeywordTriggerEnabled disableSkillShellExecution disableWindowsBashCommandSplit
      bashEditDiffEnabled respondToBashCommands allowManagedHooksOnly allowManagedPermissionRulesOnly
      allowManagedMcpServersOnly allowAllClaudeAiMcps allowClaudeInChromeWithManagedMcp
      disableCommandPluginSources disableSideloadFlags allowNestedModelAccessUnderForceLogin
      forceRemoteSettingsRefresh skipWebFetchPreflight spinnerTipsEnabled syntaxHighlightingDisabled
      terminalTitleFromRename alwaysThinkingEnabled fastMode fastModePerSessionOptIn
      promptSuggestionEnabled emojiCompletionEnabled showClearContextOnPlanAccept channelsEnabled
      prefersReducedMotion autoMemoryEnabled autoDreamEnabled showThinkingSummaries
      skipDangerousModePermissionPrompt verbose autoCompactEnabled precomputeCompactionEnabled
      idleCompaction switchModelsOnFlag autoContinueAtUsageLimit autoScrollEnabled
      wheelScrollAccelerationEnabled fileCheckpointingEnabled showTurnDuration showMessageTimestamps
      terminalProgressBarEnabled todoFeatureEnabled remoteControlAtStartup isolatePeerMachines
      autoUploadSessions inputNeededNotifEnabled agentPushNotifEnabled skipAutoPermissionPrompt
      useAutoModeDuringPlan voiceEnabled awaySummaryEnabled axScreenReader", Flag),
    ("$schema apiKeyHelper customHeadersHelper proxyAuthHelper awsCredentialExport awsAuthRefresh
      gcpAuthRefresh processWrapper attributionProject model prUrlTemplate otelHeadersHelper outputStyle
      language advisorModel agent minimumVersion requiredMinimumVersion requiredMaximumVersion
      downloadsMirrorUrl plansDirectory timeFormat timeZone autoMemoryDirectory claudeMd
      pluginTrustMessage", Text),
    ("worktree", Object(&[("symlinkDirectories sparsePaths", Shape::TEXTS)], &[])),
    ("env modelOverrides pluginConfigs remote voice autoMode", Shape::OBJECT),
    ("fallbackModel availableModels allowedHttpHookUrls httpHookAllowedEnvVars
      pluginSuggestionMarketplaces companyAnnouncements claudeMdExcludes", Shape::TEXTS),
    ("desktopSessionCleanupPeriodDays skillListingMaxDescChars skillListingBudgetFraction
      feedbackSurveyRate", Number),
    ("strictKnownMarketplaces allowedMarketplaces blockedMarketplaces", List(&Any)),
    ("fileSuggestion statusLine", COMMAND),
    ("parentSettingsBehavior managedSourcesBehavior", Word(&["first-wins", "merge"])),
    ("allowedChannelPlugins sshConfigs", List(&Shape::OBJECT)),
    ("disableAutoMode disableDeepLinkRegistration", Word(&["disable"])),
    ("cleanupPeriodDays", Count),
    ("attribution", FlagOr(&Object(&[("commit pr", Text)], &[]))),
    ("skillOverrides", Map(&Word(&["on", "name-only", "user-invocable-only", "off"]))),
    ("workflowSizeGuideline", Word(&["unrestricted", "small", "medium", "large"])),
    ("defaultShell", Word(&["bash", "powershell"])),
    ("enabledPlugins", Map(&FlagOr(&Shape::TEXTS))),
    ("forceLoginOrgUUID", OneOrList(&Text)),
    ("sandbox", SANDBOX),
    ("feedbackDrafts", Word(&["notify", "quiet", "off"])),
    ("spinnerVerbs", Object(&[("mode", Word(&["append", "replace"])), ("verbs", Shape::TEXTS)], &["mode", "verbs"])),
    ("autoUpdatesChannel", Word(&["latest", "stable", "rc"])),
    ("tui", Word(&["default", "fullscreen"])),
    ("daemonColdStart", Word(&["transient", "ask"])),
    ("defaultView", Word(&["chat", "transcript"])),
];

/// With a fault in one of these, it drops only that key.
#[rustfmt::skip]
pub(super) const LENIENT: Rows = &[
    ("policyHelper attributionProjectPolicy modelPicker modelPricing managedMcpServers footerLinksRegexes
      subagentStatusLine extraKnownMarketplaces additionalMarketplaces pluginRedirects inferenceIdpOidc
      spinnerTipsOverride spellcheck modelSettings vimInsertModeRemaps", Shape::OBJECT),
    ("strictPluginOnlyCustomization allowedProviders sshHostCommands autoConnectIde
      autoInstallIdeExtension browserExternalPageTools diffTool disableBrowserExternalNavigation
      disableMobileSimulatorTools externalEditorContext permissionExplainerEnabled sshHostAllowlist
      teammateDefaultModel", Any),
    ("deniedModels prependPlugins appendPlugins gatewayInternalNetworks", Shape::TEXTS),
    ("bashOutputMaxChars taskOutputMaxChars maxProseWidth autoCompactWindow", Number),
    ("desktopMcpServersListScope forceLoginGatewayUrl theme", Text),
    ("enabledMcpjsonServers disabledMcpjsonServers", OneOrList(&Text)),
    ("allowedMcpServers deniedMcpServers", List(&Shape::OBJECT)),
    ("promptCacheTtl subagentPromptCacheTtl", Word(&["5m", "1h"])),
    ("effortLevel lockedEffortLevel", Word(&["low", "medium", "high", "xhigh"])),
    ("askUserQuestionTimeout dialogExpiry", Word(&["60s", "5m", "10m", "never"])),
    ("availableModelsMatch", Word(&["prefix", "exact"])),
    ("forceLoginMethod", Word(&["claudeai", "console", "gateway"])),
    ("viewMode", Word(&["default", "verbose", "focus"])),
    ("maxEffortLevel", Word(&["low", "medium", "high", "xhigh", "max"])),
    ("ultracode", Flag),
    ("editorMode", Word(&["normal", "vim"])),
    ("keybindingFlavor", Word(&["classic", "readline"])),
    ("preferredNotifChannel", Word(&["auto", "iterm2", "terminal_bell", "iterm2_with_bell", "kitty", "ghostty", "notifications_disabled"])),
    ("teammateMode", Word(&["auto", "tmux", "iterm2", "in-process"])),
    ("crossSessionInbound", Word(&["accept", "hold", "refuse"])),
];

/// The keys that bear on access, and count only in the user's or the managed settings.
pub(super) const NOT_FOR_PROJECTS: &str = "\
    customHeadersHelper processWrapper policyHelper wslInheritsWindowsSettings managedMcpServers \
    allowManagedHooksOnly allowManagedPermissionRulesOnly allowManagedMcpServersOnly \
    desktopMcpServersListScope allowAllClaudeAiMcps allowClaudeInChromeWithManagedMcp \
    strictPluginOnlyCustomization prependPlugins appendPlugins strictKnownMarketplaces \
    allowedMarketplaces blockedMarketplaces disableCommandPluginSources disableSideloadFlags \
    pluginRedirects forceLoginGatewayUrl gatewayInternalNetworks inferenceIdpOidc parentSettingsBehavior \
    managedSourcesBehavior allowNestedModelAccessUnderForceLogin allowedProviders \
    forceRemoteSettingsRefresh pluginConfigs downloadsMirrorUrl channelsEnabled allowedChannelPlugins \
    sshConfigs sshHostCommands skipAutoPermissionPrompt autoMode browserExternalPageTools \
    disableBrowserExternalNavigation disableMobileSimulatorTools sshHostAllowlist";

#[rustfmt::skip]
pub(super) const PERMISSIONS: Rows = &[
    ("allow ask deny", Shape::By(rules)),
    ("additionalDirectories", Shape::TEXTS),
    ("defaultMode", Word(&["default", "manual", "acceptEdits", "plan", "dontAsk", "auto", "bypassPermissions"])),
    ("disableBypassPermissionsMode disableAutoMode", Word(&["disable"])),
    ("blockReadsOutsideWorkingDirectories blockWritesOutsideWorkingDirectories denyInsteadOfPrompting
      webFetchAllowRulesSkipAsk", Flag),
    ("blockReadsExemptPaths workingDirectoriesAsGiven workingDirectoriesExclude", Any),
];

const COMMAND: Shape = Object(
    &[("type", Word(&["command"])), ("command", Text), ("padding", Number)],
    &["type", "command"],
);

#[rustfmt::skip]
const SANDBOX: Shape = Object(&[
    ("enabled failIfUnavailable autoAllowBashIfSandboxed allowUnsandboxedCommands enableWeakerNestedSandbox
      enableWeakerNetworkIsolation", Flag),
    ("excludedCommands", Shape::TEXTS),
    ("network", Object(&[
        ("allowedDomains deniedDomains allowUnixSockets", Shape::TEXTS),
        ("allowAllUnixSockets allowLocalBinding", Flag),
    ], &[])),
    ("filesystem", Object(&[("allowRead allowWrite denyRead denyWrite", Shape::TEXTS)], &[])),
], &[]);

/// The list must be one, but an item that is no string is only skipped.
fn rules(list: &Tree, cx: &mut Context) {
    if !matches!(list, Tree::Array(_)) {
        return Shape::TEXTS.check(list, cx);
    }
    Shape::TEXTS.tolerate(list, "Claude Code skips this item", cx);
}
