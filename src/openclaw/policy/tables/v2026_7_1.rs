//! The tools and models of OpenClaw 2026.7.1.

use super::Catalog;

#[rustfmt::skip]
pub(super) const CATALOG: Catalog = Catalog {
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
    read_only_deny: &["write", "edit", "apply_patch"],
    lean_deny: &[
        "browser", "cron", "image_generate", "message", "music_generate", "pdf", "tts",
        "video_generate",
    ],
    aliases: &[("bash", "exec"), ("apply-patch", "apply_patch")],
    successors: &[],
    other_names: &[
        ("automations", "cron"), ("progress_card", "update_plan"), ("view_image", "image"),
    ],
    default_model: ("openai", "gpt-5.5"),
    short_model_ids: &[
        (&["anthropic"], &[
            ("opus", "claude-opus-4-8"), ("opus-4.8", "claude-opus-4-8"),
            ("opus-4.6", "claude-opus-4-6"), ("sonnet", "claude-sonnet-5"),
            ("sonnet-5", "claude-sonnet-5"), ("sonnet-4.6", "claude-sonnet-4-6"),
        ]),
        (&["xai"], &[
            ("grok-4-fast-reasoning", "grok-4-fast"), ("grok-4-1-fast-reasoning", "grok-4-1-fast"),
            ("grok-4.20-experimental-beta-0304-reasoning", "grok-4.20-beta-latest-reasoning"),
            ("grok-4.20-experimental-beta-0304-non-reasoning", "grok-4.20-beta-latest-non-reasoning"),
            ("grok-4.20-reasoning", "grok-4.20-beta-latest-reasoning"),
            ("grok-4.20-non-reasoning", "grok-4.20-beta-latest-non-reasoning"),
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
