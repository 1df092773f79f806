//! The formats, and telling which one an input is in.

use std::collections::HashSet;
use std::path::Path;

use agent_definition::openclaw::{Config, Release};
use agent_definition::schemars::Schema;
use agent_definition::{AgentDefinition, agentcore, zhin};
use serde::de::IgnoredAny;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Format {
    /// A Baijimu agent definition, or a folder of KEY.json files
    Definition,
    /// An AgentCore agentcore.json, or a project folder
    Agentcore,
    /// An AgentCore harness.json
    Harness,
    /// A Zhin agent.json, package folder or workspace
    Zhin,
    /// A Zhin SKILL.md
    Skill,
    /// An OpenClaw config
    Openclaw,
}

#[derive(clap::Args)]
pub(crate) struct OpenClaw {
    /// The OpenClaw release whose rules apply: 2026.7.1 or 2026.9.6
    #[arg(long, default_value_t = Release::NEWEST)]
    pub(crate) release: Release,
}

/// The files whose names say what they are, in the order in which a folder is searched.
const FILE_NAMES: [(&str, Format); 6] = [
    ("agentcore.json", Format::Agentcore),
    ("agentcore/agentcore.json", Format::Agentcore),
    ("harness.json", Format::Harness),
    ("openclaw.json", Format::Openclaw),
    ("agent.json", Format::Zhin),
    ("SKILL.md", Format::Skill),
];

impl Format {
    pub(crate) fn schema(self, release: Release) -> Schema {
        match self {
            Self::Definition => AgentDefinition::schema(),
            Self::Agentcore => agentcore::Project::schema(),
            Self::Harness => agentcore::Harness::schema(),
            Self::Zhin => zhin::Manifest::schema(),
            Self::Skill => zhin::Skill::schema(),
            Self::Openclaw => Config::schema_for(release),
        }
    }

    pub(crate) fn of_folder(folder: &Path) -> Self {
        // A bundle may have an agent whose key is `agent` or `harness`.
        let named = FILE_NAMES.into_iter().find(|&(name, _)| {
            let path = folder.join(name);
            let is_definition = |source: agent_definition::Source| {
                Self::of_file(&path, source.text()) == Self::Definition
            };
            path.is_file() && !agent_definition::Source::from_path(&path).is_ok_and(is_definition)
        });
        let holds = |subfolder: &str, file: &str| {
            let entries = std::fs::read_dir(folder.join(subfolder)).into_iter().flatten().flatten();
            entries.take(50_000).any(|entry| entry.path().join(file).is_file())
        };
        match named {
            Some((_, format)) => format,
            None if holds("agents", "agent.json")
                || holds("data/agents", "agent.json")
                || holds("skills", "SKILL.md") =>
            {
                Self::Zhin
            }
            None => Self::Definition,
        }
    }

    /// What cannot be told is taken for a definition.
    pub(crate) fn of_file(path: &Path, text: &str) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        if name.ends_with(".md") {
            return Self::Skill;
        }
        let keys = top_level_keys(text);
        let has = |names: &[&str]| names.iter().any(|name| keys.contains(*name));
        let named = FILE_NAMES.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(&name));
        match named {
            _ if has(&["configName"]) || (keys.is_empty() && text.contains("\"configName\"")) => {
                Self::Definition
            }
            _ if has(&["entry_points", "trigger_rules"]) => Self::Zhin,
            Some((_, format)) => format,
            None if has(&["name"]) && has(&["model"]) => Self::Harness,
            None if has(&["runtimes", "managedBy"]) || (has(&["name"]) && has(&["version"])) => {
                Self::Agentcore
            }
            None if has(&["agents", "tools", "gateway", "channels", "$include"]) => Self::Openclaw,
            None if [".json5", ".yaml", ".yml"]
                .iter()
                .any(|extension| name.ends_with(extension)) =>
            {
                Self::Openclaw
            }
            None if text.trim_start().starts_with("---") => Self::Skill,
            None => Self::Definition,
        }
    }
}

fn top_level_keys(text: &str) -> HashSet<String> {
    if let Ok(object) = serde_json::from_str::<std::collections::HashMap<String, IgnoredAny>>(text)
    {
        return object.into_keys().collect();
    }
    // This reads any object in JSON5 or YAML.
    let Ok(config) = text.parse::<Config>() else { return HashSet::new() };
    let typed = [("agents", config.agents.is_some()), ("tools", config.tools.is_some())];
    let typed = typed.into_iter().filter(|(_, is_there)| *is_there).map(|(key, _)| key.to_owned());
    config.extra.keys().cloned().chain(typed).collect()
}
