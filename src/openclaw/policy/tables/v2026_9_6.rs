//! The tools and models of OpenClaw 2026.9.6.

use super::Catalog;

#[rustfmt::skip]
pub(super) const CATALOG: Catalog = Catalog {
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
    read_only_deny: &["write", "edit", "apply_patch"],
    lean_deny: &[
        "browser", "automations", "image_generate", "message", "music_generate", "pdf", "tts",
        "video_generate",
    ],
    aliases: &[("bash", "exec"), ("apply-patch", "apply_patch"), ("cron", "automations")],
    successors: &[("update_plan", &["progress_card"]), ("canvas", &["canvas", "show_widget"])],
    other_names: &[("image", "view_image")],
    default_model: ("openai", "gpt-6-astra"),
    short_model_ids: &[
        (&["anthropic"], &[
            ("opus", "claude-opus-5"), ("opus-5", "claude-opus-5"), ("opus-5.5", "claude-opus-5-5"),
            ("opus-5-5", "claude-opus-5-5"), ("opus-4.7", "claude-opus-4-7"),
            ("opus-4.8", "claude-opus-4-8"), ("opus-4.6", "claude-opus-4-6"),
            ("sonnet", "claude-sonnet-5"), ("sonnet-5", "claude-sonnet-5"),
            ("sonnet-4.6", "claude-sonnet-4-6"), ("haiku", "claude-haiku-4-5"),
            ("fable", "claude-fable-5-1"), ("fable-5", "claude-fable-5"),
            ("fable-5.1", "claude-fable-5-1"), ("fable-5-1", "claude-fable-5-1"),
            ("mythos-5", "claude-mythos-5"),
        ]),
        (&["xai"], &[
            ("grok-4-fast-reasoning", "grok-4-fast"), ("grok-4-1-fast-reasoning", "grok-4-1-fast"),
            ("grok-4.3-latest", "grok-4.3"), ("grok-4.5-latest", "grok-4.5"),
            ("grok-build-latest", "grok-4.5"),
        ]),
        (&["vercel-ai-gateway"], &[
            ("opus-4.6", "claude-opus-4-6"), ("sonnet-5", "claude-sonnet-5"),
            ("sonnet", "claude-sonnet-4-6"), ("sonnet-4.6", "claude-sonnet-4-6"),
        ]),
        (&["google", "google-gemini-cli", "google-vertex"], &[
            ("gemini-3-pro", "gemini-3.1-pro-preview"),
            ("gemini-3-pro-preview", "gemini-3.1-pro-preview"),
            ("gemini-3.1-pro", "gemini-3.1-pro-preview"),
            ("gemini-3-flash", "gemini-3-flash-preview"),
            ("gemini-3.1-flash", "gemini-3-flash-preview"),
            ("gemini-3.1-flash-preview", "gemini-3-flash-preview"),
            ("gemini-3.1-flash-lite-preview", "gemini-3.1-flash-lite"),
            ("gemma-4-26b", "gemma-4-26b-a4b-it"),
        ]),
        (&["together"], &[
            ("moonshotai/Kimi-K2.5", "moonshotai/Kimi-K2.6"),
        ]),
    ],
};
