//! The files of programs whose agents this crate does not read.

use std::path::Path;

#[derive(Clone, Copy, Debug)]
pub(super) struct ForeignFile {
    pub(super) program: &'static str,
    /// Whether it is one agent. Any other may also hold agents back.
    pub(super) is_agent: bool,
}

/// The program, its folders of agents, and its files and folders of settings.
#[rustfmt::skip]
const PROGRAMS: [(&str, &[&str], &[&str]); 7] = [
    ("Copilot", &[".github/agents", ".github/chatmodes", ".github/prompts"], &[".github/hooks", ".github/copilot", ".vscode/mcp.json"]),
    ("Cursor", &[".cursor/agents"], &[".cursor/mcp.json", ".cursor/cli.json", ".cursor/hooks.json"]),
    ("Codex", &[".codex/agents"], &[".codex/config.toml", ".codex/hooks.json", ".codex/rules"]),
    ("Kiro", &[".kiro/agents"], &[".kiro/settings/mcp.json", ".kiro/hooks"]),
    ("OpenCode", &[".opencode/agent", ".opencode/agents"], &["opencode.json", "opencode.jsonc"]),
    ("Gemini CLI", &[".gemini/agents"], &[".gemini/settings.json", ".gemini/policies"]),
    ("AgentCore's starter toolkit", &[], &[".bedrock_agentcore.yaml"]),
];

impl ForeignFile {
    pub(super) fn at(file: &Path) -> Option<Self> {
        let name = file.file_name()?.as_encoded_bytes();
        // Most files are told by this alone.
        let is_hidden = |part: &std::ffi::OsStr| part.as_encoded_bytes().starts_with(b".");
        if !file.iter().rev().take(4).any(is_hidden) && !name.starts_with(b"opencode.") {
            return None;
        }
        if name.eq_ignore_ascii_case(b"readme.md") || name.starts_with(b".git") {
            return None;
        }
        let is_in = |places: &[&str]| {
            file.ancestors().take(3).any(|it| places.iter().any(|place| it.ends_with(place)))
        };
        let (program, agents, _) =
            PROGRAMS.into_iter().find(|(_, agents, settings)| is_in(agents) || is_in(settings))?;
        // These two change agents that OpenCode has without them.
        let is_built_in = program == "OpenCode" && matches!(name, b"build.md" | b"plan.md");
        Some(Self { program, is_agent: is_in(agents) && !is_built_in })
    }
}
