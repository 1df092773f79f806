//! The tool groups, profiles and built-in lists of each release.

pub(super) type Names = &'static [&'static str];

pub(super) struct Catalog {
    pub(super) groups: &'static [(&'static str, Names)],
    pub(super) minimal: Names,
    pub(super) coding: Names,
    pub(super) messaging: Names,
    pub(super) subagent_deny: Names,
    /// What is refused too, to sub-agents that may start none of their own.
    pub(super) leaf_deny: Names,
    pub(super) sandbox_allow: Names,
    pub(super) sandbox_deny: Names,
    /// What is refused to a sender who is not the gateway's owner.
    pub(super) owner_only: Names,
    /// The tool that looks at images, which a sandbox allows unless it is denied.
    pub(super) image_tool: &'static str,
}

#[rustfmt::skip]
pub(super) const OLD: Catalog = Catalog {
    groups: &[
        ("group:openclaw", &[
            "code_execution", "web_search", "web_fetch", "x_search", "memory_search", "memory_get",
            "sessions_list", "sessions_history", "sessions_send", "sessions_spawn",
            "sessions_yield", "subagents", "session_status", "browser", "message",
            "heartbeat_respond", "cron", "gateway", "nodes", "agents_list", "get_goal",
            "create_goal", "update_goal", "update_plan", "skill_workshop", "image",
            "image_generate", "music_generate", "video_generate", "tts",
        ]),
        ("group:fs", &["read", "write", "edit", "apply_patch"]),
        ("group:runtime", &["exec", "process", "code_execution"]),
        ("group:web", &["web_search", "web_fetch", "x_search"]),
        ("group:memory", &["memory_search", "memory_get"]),
        ("group:sessions", &[
            "sessions_list", "sessions_history", "sessions_send", "sessions_spawn",
            "sessions_yield", "subagents", "session_status",
        ]),
        ("group:ui", &["browser", "canvas"]),
        ("group:messaging", &["message"]),
        ("group:automation", &["heartbeat_respond", "cron", "gateway"]),
        ("group:nodes", &["nodes"]),
        ("group:agents", &[
            "agents_list", "get_goal", "create_goal", "update_goal", "update_plan",
            "skill_workshop",
        ]),
        ("group:media", &["image", "image_generate", "music_generate", "video_generate", "tts"]),
    ],
    minimal: &["session_status"],
    coding: &[
        "read", "write", "edit", "apply_patch", "exec", "process", "code_execution", "web_search",
        "web_fetch", "x_search", "memory_search", "memory_get", "sessions_list", "sessions_history",
        "sessions_send", "sessions_spawn", "sessions_yield", "subagents", "session_status", "cron",
        "get_goal", "create_goal", "update_goal", "update_plan", "skill_workshop", "image",
        "image_generate", "music_generate", "video_generate", "bundle-mcp",
    ],
    messaging: &[
        "sessions_list", "sessions_history", "sessions_send", "session_status", "message",
        "bundle-mcp",
    ],
    subagent_deny: &["gateway", "agents_list", "session_status", "cron", "sessions_send"],
    leaf_deny: &["subagents", "sessions_list", "sessions_history", "sessions_spawn"],
    sandbox_allow: &[
        "exec", "process", "read", "write", "edit", "apply_patch", "image", "sessions_list",
        "sessions_history", "sessions_send", "sessions_spawn", "sessions_yield", "subagents",
        "session_status",
    ],
    sandbox_deny: &[
        "browser", "canvas", "nodes", "cron", "gateway", "feishu", "googlechat", "nostr", "msteams",
        "mattermost", "nextcloud-talk", "matrix", "raft", "line", "zalo", "clickclack", "zalouser",
        "sms", "synology-chat", "tlon", "discord", "imessage", "irc", "qqbot", "signal", "slack",
        "telegram", "twitch", "whatsapp",
    ],
    owner_only: &["cron", "gateway", "nodes"],
    image_tool: "image",
};

#[rustfmt::skip]
pub(super) const NEW: Catalog = Catalog {
    groups: &[
        ("group:openclaw", &[
            "code_execution", "secrets", "web_search", "web_fetch", "x_search", "memory_search",
            "memory_get", "sessions", "sessions_list", "sessions_history", "sessions_search",
            "conversations_list", "conversations_send", "conversations_turn", "sessions_send",
            "sessions_spawn", "github_identity_status", "github_publish", "agents_wait",
            "sessions_yield", "subagents", "session_status", "suggest_task", "dismiss_task",
            "browser", "screen", "theme", "dashboard", "terminal", "portal", "show_widget",
            "message", "heartbeat_respond", "automations", "gateway", "plugins", "openclaw",
            "nodes", "computer", "mobile_ui", "agents_list", "get_goal", "create_goal",
            "update_goal", "progress_card", "ask_user", "skill_workshop", "view_image",
            "image_generate", "music_generate", "video_generate", "tts", "pdf",
        ]),
        ("group:fs", &["ls", "read", "write", "edit", "apply_patch"]),
        ("group:runtime", &["exec", "process", "code_execution", "secrets"]),
        ("group:web", &["web_search", "web_fetch", "x_search"]),
        ("group:memory", &["memory_search", "memory_get"]),
        ("group:sessions", &[
            "sessions", "sessions_list", "sessions_history", "sessions_search",
            "conversations_list", "conversations_send", "conversations_turn", "sessions_send",
            "sessions_spawn", "github_identity_status", "github_publish", "agents_wait",
            "sessions_yield", "subagents", "session_status", "suggest_task", "dismiss_task",
        ]),
        ("group:ui", &[
            "browser", "screen", "theme", "dashboard", "terminal", "portal", "canvas",
            "show_widget",
        ]),
        ("group:messaging", &["message"]),
        ("group:automation", &[
            "heartbeat_respond", "automations", "gateway", "plugins", "openclaw",
        ]),
        ("group:nodes", &["nodes", "computer", "mobile_ui"]),
        ("group:agents", &[
            "agents_list", "get_goal", "create_goal", "update_goal", "progress_card", "ask_user",
            "skill_workshop",
        ]),
        ("group:media", &[
            "view_image", "image_generate", "music_generate", "video_generate", "tts", "pdf",
        ]),
    ],
    minimal: &["session_status", "gateway"],
    coding: &[
        "ls", "read", "write", "edit", "apply_patch", "exec", "process", "code_execution",
        "secrets", "web_search", "web_fetch", "x_search", "memory_search", "memory_get", "sessions",
        "sessions_list", "sessions_history", "sessions_search", "conversations_list",
        "conversations_send", "conversations_turn", "sessions_send", "sessions_spawn",
        "github_identity_status", "github_publish", "agents_wait", "sessions_yield", "subagents",
        "session_status", "suggest_task", "dismiss_task", "screen", "theme", "dashboard",
        "terminal", "portal", "automations", "gateway", "plugins", "get_goal", "create_goal",
        "update_goal", "progress_card", "ask_user", "skill_workshop", "view_image",
        "image_generate", "music_generate", "video_generate", "bundle-mcp",
    ],
    messaging: &[
        "secrets", "sessions", "sessions_list", "sessions_history", "sessions_search",
        "conversations_list", "conversations_send", "conversations_turn", "sessions_send",
        "sessions_spawn", "sessions_yield", "subagents", "session_status", "theme", "message",
        "gateway", "ask_user", "bundle-mcp",
    ],
    subagent_deny: &[
        "gateway", "agents_list", "openclaw", "session_status", "progress_card", "automations",
        "message", "sessions_send", "conversations_list", "conversations_send",
        "conversations_turn",
    ],
    leaf_deny: &[
        "subagents", "sessions_list", "sessions_history", "sessions_search", "sessions_spawn",
    ],
    sandbox_allow: &[
        "exec", "process", "read", "ls", "write", "edit", "apply_patch", "view_image",
        "sessions_list", "sessions_history", "sessions_search", "sessions_send", "sessions_spawn",
        "sessions_yield", "subagents", "session_status",
    ],
    sandbox_deny: &[
        "browser", "canvas", "computer", "mobile_ui", "nodes", "automations", "gateway", "feishu",
        "googlechat", "nostr", "buzz", "msteams", "mattermost", "nextcloud-talk", "matrix", "raft",
        "a2a", "line", "zalo", "clickclack", "zalouser", "sms", "synology-chat", "tlon", "discord",
        "imessage", "irc", "reef", "signal", "slack", "telegram", "twitch", "whatsapp",
    ],
    owner_only: &[
        "automations", "gateway", "plugins", "sessions", "screen", "terminal", "portal",
        "conversations_list", "conversations_send", "conversations_turn", "nodes", "computer",
        "mobile_ui", "openclaw",
    ],
    image_tool: "view_image",
};
