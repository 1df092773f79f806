//! A document of each format that has most of its keys.

use agent_definition::format::Format;
use serde_json::{Value, json};

use crate::common::{read, repository};

pub(crate) struct Sample {
    pub(crate) format: Format,
    /// Where a search finds it.
    pub(crate) path: &'static str,
    /// For Markdown, the frontmatter.
    pub(crate) value: Value,
}

impl Sample {
    /// The text of a document like this one.
    pub(crate) fn text(&self, value: &Value) -> String {
        if !self.format.is_markdown() {
            return format!("{value:#}\n");
        }
        let entries = value.as_object().unwrap().iter();
        let lines: String = entries.map(|(key, it)| format!("{}: {it}\n", json!(key))).collect();
        format!("---\n{lines}---\nHelp.\n")
    }
}

pub(crate) fn samples() -> Vec<Sample> {
    let data = |path: &str| read(repository(path)).parse::<Value>().unwrap();
    let sample = |format, path, value| Sample { format, path, value };
    let mut definition = data("benches/data/typical.json");
    definition["claudeJsonConfig"] = r#"{"permissions": {"deny": ["Bash(rm *)"]}}"#.into();
    definition.as_object_mut().unwrap().remove("parentAgentKey");
    let subagent = json!({
        "name": "a", "description": "Helps", "tools": ["Read", "Bash(git log)", "ExitPlanMode"],
        "disallowedTools": "Write, Edit", "model": "opus", "permissionMode": "plan", "maxTurns": 3,
        "skills": ["s"], "memory": "user", "background": true, "isolation": "worktree", "color": "red",
        "mcpServers": ["m", {"n": {"command": "run", "args": ["x"], "env": {"A": "b"}}}],
        "hooks": {"Stop": [{"hooks": [{"type": "command", "command": "run"}]}]},
    });
    let skill = json!({
        "name": "a", "description": "Helps", "tools": ["grep"], "keywords": ["k"], "always": false,
        "platforms": ["qq"], "scopes": ["private"], "permissions": ["role(master)"], "license": "MIT",
    });
    vec![
        sample(Format::Definition, "a.json", definition),
        sample(Format::AgentCore, "project.json", data("tests/data/agentcore/full/project.json")),
        sample(Format::Harness, "h.json", data("tests/data/agentcore/full/harness-bedrock.json")),
        sample(Format::OpenClaw, "openclaw.json", data("tests/data/openclaw/whole-2026.9.6.json")),
        sample(
            Format::Zhin,
            "z.json",
            data("tests/data/zhin/workspace/agents/reviewer/agent.json"),
        ),
        sample(Format::Skill, "a/SKILL.md", skill),
        sample(Format::Claude, ".claude/agents/a.md", subagent),
    ]
}

/// `value`, with the last key of `pointer` renamed. `None` if that is no key.
pub(crate) fn renamed(
    value: &Value,
    pointer: &str,
    rename: impl Fn(&str) -> String,
) -> Option<Value> {
    let (outer, key) = pointer.rsplit_once('/')?;
    let mut value = value.clone();
    let object = value.pointer_mut(outer)?.as_object_mut()?;
    let inner = object.remove(key)?;
    object.insert(rename(key), inner);
    Some(value)
}

/// Only the way to `pointer`, the required keys beside that, and the value there. A whole OpenClaw
/// config or project is slow to check thousands of times.
pub(crate) fn around(sample: &Sample, pointer: &str) -> Value {
    let mut value = sample.value.clone();
    let section = pointer.split('/').nth(1).unwrap_or_default();
    let needed: &[&str] = match sample.format {
        Format::OpenClaw => &[],
        Format::AgentCore => &["name", "version"],
        _ => return value,
    };
    value.as_object_mut().unwrap().retain(|key, _| key == section || needed.contains(&&**key));
    value
}
