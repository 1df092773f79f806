//! The class of each key of Claude Code's settings.

use super::{HOOKS, SERVERS, UNASKED};
use crate::access::Part::{
    self, Callers, Files, McpServers, Network, Other, Sandbox, Skills, Tools,
};
use crate::access::Reading::{Allow, By, Command, Keys, Level, Neutral, Opaque, OwnLike, Unless};
use crate::access::VARIABLES;
use crate::access::{Opacity, PlacedValue, Presence, Reading, Rule, Rules, Scale, Walker};
use crate::value::Tree;

/// The permission modes, from the least that is done unasked to the most.
pub(crate) const MODES: &[&str] =
    &["plan dontAsk", "default", "acceptEdits auto", "bypassPermissions"];

/// A list in which each item gives something. The lists of several files add up.
macro_rules! each_gives {
    ($part:ident, $noun:literal) => {
        Reading::items("", &Reading::grant($part, $noun, &Opaque($part)))
    };
}

macro_rules! each_limits {
    ($part:ident) => {
        Reading::items("", &Reading::whole($part, Presence::Limits, &Opaque($part)))
    };
}

/// What is written here may undo a user's own setting, so no default is relied on.
const fn granting(part: Part) -> Reading {
    Level(Scale::granting(part, None))
}

const fn restricting(part: Part) -> Reading {
    Level(Scale::restricting(part, None))
}

const TURNS_OFF: Reading = Reading::whole(Sandbox, Presence::Limits, &Opaque(Sandbox));

#[rustfmt::skip]
pub(crate) const SETTINGS: Reading = Keys(&[
    ("$schema respectGitignore cleanupPeriodDays desktopSessionCleanupPeriodDays skillListingMaxDescChars
      skillListingBudgetFraction attribution attributionProject attributionProjectPolicy
      includeCoAuthoredBy includeGitInstructions model fallbackModel availableModels
      enforceAvailableModels availableModelsMatch deniedModels modelOverrides modelPicker modelPricing
      disableReplyCheck workflowSizeGuideline workflowKeywordTriggerEnabled disableWindowsBashCommandSplit
      defaultShell bashEditDiffEnabled bashOutputMaxChars taskOutputMaxChars respondToBashCommands
      prUrlTemplate footerLinksRegexes pluginSuggestionMarketplaces outputStyle viewMode language
      feedbackSurveyRate feedbackDrafts spinnerTipsEnabled spinnerVerbs spinnerTipsOverride
      syntaxHighlightingDisabled maxProseWidth spellcheck terminalTitleFromRename promptCacheTtl
      subagentPromptCacheTtl alwaysThinkingEnabled effortLevel lockedEffortLevel maxEffortLevel
      modelSettings autoCompactWindow advisorModel fastMode fastModePerSessionOptIn
      promptSuggestionEnabled emojiCompletionEnabled showClearContextOnPlanAccept askUserQuestionTimeout
      dialogExpiry companyAnnouncements autoUpdatesChannel minimumVersion requiredMinimumVersion
      requiredMaximumVersion tui voice prefersReducedMotion timeFormat timeZone autoDreamEnabled
      showThinkingSummaries claudeMd claudeMdExcludes pluginTrustMessage theme editorMode keybindingFlavor
      vimInsertModeRemaps verbose preferredNotifChannel autoCompactEnabled precomputeCompactionEnabled
      idleCompaction switchModelsOnFlag autoContinueAtUsageLimit autoScrollEnabled
      wheelScrollAccelerationEnabled fileCheckpointingEnabled showTurnDuration showMessageTimestamps
      terminalProgressBarEnabled todoFeatureEnabled teammateMode daemonColdStart inputNeededNotifEnabled
      agentPushNotifEnabled voiceEnabled defaultView autoConnectIde autoInstallIdeExtension
      awaySummaryEnabled axScreenReader diffTool externalEditorContext permissionExplainerEnabled
      teammateDefaultModel", Neutral),
    ("permissions", PERMISSIONS),
    ("sandbox", SANDBOX),
    ("hooks", HOOKS),
    // It stops the hooks that guard, the user's too, along with those that do harm.
    ("disableAllHooks", Unless("false", &Opaque(Sandbox))),
    ("env", VARIABLES),
    ("agent", Opaque(Tools)),
    ("enabledPlugins", Keys(&[("*", By(plugin, &Reading::OWN_SWITCH))])),
    // Claude Code does not read this key, but the platform of a definition may.
    ("mcpServers", SERVERS),
    ("enabledMcpjsonServers", each_gives!(McpServers, "approval of the MCP server")),
    ("disabledMcpjsonServers deniedMcpServers", each_limits!(McpServers)),
    ("allowedMcpServers", Reading::whole(McpServers, Presence::Limits, &each_gives!(McpServers, "allowed MCP server"))),
    ("skillOverrides", Keys(&[("*", Unless("name-only", &Level(Scale::new(
        Skills,
        &["off", "user-invocable-only", "on"],
        Some("on"),
    ))))])),
    ("worktree", Keys(&[
        ("bgIsolation", Level(Scale::new(Sandbox, &["worktree", "none"], Some("worktree")))),
        ("symlinkDirectories", each_gives!(Files, "shared folder")),
        ("*", Neutral),
    ])),
    ("plansDirectory autoMemoryDirectory", Opaque(Files)),
    ("crossSessionInbound", Level(Scale::new(Callers, &["refuse", "hold", "accept"], None))),
    ("strictKnownMarketplaces allowedMarketplaces sshHostAllowlist allowedChannelPlugins blockedMarketplaces", Command(Network)),
    // It prints a key, and so may well hold one.
    ("apiKeyHelper", Reading::Secret(Sandbox)),
    ("customHeadersHelper proxyAuthHelper awsCredentialExport awsAuthRefresh gcpAuthRefresh
      processWrapper policyHelper fileSuggestion statusLine subagentStatusLine otelHeadersHelper
      sshHostCommands", Command(Sandbox)),
    ("syncClaudeAiSkills syncClaudeAiPlugins enableAllProjectMcpServers enableArtifact enableWorkflows
      allowAllClaudeAiMcps allowClaudeInChromeWithManagedMcp skipWebFetchPreflight ultracode
      channelsEnabled autoMemoryEnabled skipDangerousModePermissionPrompt remoteControlAtStartup
      autoUploadSessions skipAutoPermissionPrompt useAutoModeDuringPlan", granting(Other)),
    ("disableClaudeAiConnectors disableBundledSkills disableAgentView disableRemoteControl
      disableWorkflows disableArtifact disableSkillShellExecution disableCommandPluginSources
      disableSideloadFlags forceRemoteSettingsRefresh isolatePeerMachines disableBrowserExternalNavigation
      disableMobileSimulatorTools", restricting(Other)),
    ("disableAutoMode disableDeepLinkRegistration browserExternalPageTools", TURNS_OFF),
    ("wslInheritsWindowsSettings managedMcpServers allowManagedHooksOnly allowedHttpHookUrls
      httpHookAllowedEnvVars allowManagedPermissionRulesOnly allowManagedMcpServersOnly
      desktopMcpServersListScope strictPluginOnlyCustomization prependPlugins appendPlugins
      extraKnownMarketplaces additionalMarketplaces pluginRedirects forceLoginMethod forceLoginGatewayUrl
      gatewayInternalNetworks inferenceIdpOidc parentSettingsBehavior managedSourcesBehavior
      forceLoginOrgUUID allowNestedModelAccessUnderForceLogin allowedProviders pluginConfigs remote
      downloadsMirrorUrl sshConfigs autoMode", Command(Other)),
]);

#[rustfmt::skip]
const PERMISSIONS: Reading = Keys(&[
    ("allow", OwnLike(&Allow(UNASKED))),
    ("ask deny", Reading::OWN_DENIALS),
    ("defaultMode", Unless("manual", &Level(Scale::new(Sandbox, MODES, Some("default"))))),
    ("additionalDirectories", each_gives!(Files, "folder")),
    ("disableBypassPermissionsMode disableAutoMode", TURNS_OFF),
    ("blockReadsOutsideWorkingDirectories blockWritesOutsideWorkingDirectories", restricting(Files)),
    ("denyInsteadOfPrompting", restricting(Sandbox)),
    ("webFetchAllowRulesSkipAsk", granting(Network)),
    ("blockReadsExemptPaths workingDirectoriesAsGiven workingDirectoriesExclude", Opaque(Files)),
]);

#[rustfmt::skip]
const SANDBOX: Reading = Keys(&[
    // A sandbox confines commands, and also lets them run unasked.
    ("enabled", Unless("false", &Opaque(Sandbox))),
    ("autoAllowBashIfSandboxed allowUnsandboxedCommands", Unless("true", &Level(Scale::granting(Sandbox, Some("true"))))),
    ("failIfUnavailable", restricting(Sandbox)),
    ("enableWeakerNestedSandbox enableWeakerNetworkIsolation", granting(Sandbox)),
    ("excludedCommands", each_gives!(Sandbox, "unsandboxed command")),
    ("network", Keys(&[
        ("allowedDomains", each_gives!(Network, "host")),
        ("allowUnixSockets", each_gives!(Network, "socket")),
        ("deniedDomains", each_limits!(Network)),
        ("allowAllUnixSockets allowLocalBinding", granting(Network)),
        ("*", Command(Network)),
    ])),
    ("filesystem", Keys(&[
        ("allowRead allowWrite", each_gives!(Files, "path")),
        ("denyRead denyWrite", each_limits!(Files)),
        ("*", Opaque(Files)),
    ])),
    ("*", Command(Sandbox)),
]);

fn plugin(_: &mut Walker, key: &str, node: &PlacedValue<'_>) -> Option<Rule> {
    if *node.tree == Tree::Bool(false) {
        // A plugin in `.claude/skills` is on unless this turns it off.
        let limit = Rule::group(key, Tools, node.place.clone(), Presence::Limits, Rules::new());
        return if key.ends_with("@skills-dir") { Some(limit) } else { None };
    }
    let value = Rule::of_tree("", Tools, node.place.clone(), Opacity::Plain, node.tree);
    let versions = if *node.tree == Tree::Bool(true) { Rules::new() } else { vec![value.shared()] };
    Some(Rule::group(key, Tools, node.place.clone(), Presence::Brings("plugin"), versions))
}
