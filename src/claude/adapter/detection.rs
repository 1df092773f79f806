//! Telling Claude Code's files from others.

use std::path::Path;

use super::ClaudeAdapter;
use crate::adapter::{Clue, Detection, Sketch, with_sketch};
use crate::claude::places::{self, SERVERS_FILE};
use crate::claude::project::{Location, has_own_servers};
use crate::claude::role;
use crate::fs::{Root, or_current};
use crate::syntax::frontmatter::{Fences, fences};

/// Keys that a subagent has and a skill has not.
const OWN_KEYS: [&str; 6] =
    ["model:", "color:", "disallowedTools:", "permissionMode:", "maxTurns:", "mcpServers:"];

impl Detection for ClaudeAdapter {
    fn clue(&self, sketch: &Sketch<'_>) -> Option<Clue> {
        if is_sure(sketch) {
            return Some(Clue::OwnPlace);
        }
        let has_settings = sketch.has(&[
            "permissions/allow",
            "permissions/deny",
            "permissions/ask",
            "permissions/defaultMode",
            "enabledPlugins",
        ]) || sketch.has(&[
            "hooks/PreToolUse",
            "hooks/PostToolUse",
            "hooks/SessionStart",
            "hooks/Stop",
        ]);
        if has_settings && sketch.is_json() { Some(Clue::LikelyKeys) } else { None }
    }

    fn is_sure(&self, sketch: &Sketch<'_>) -> bool {
        is_sure(sketch)
    }

    fn is_own(&self, sketch: &Sketch<'_>) -> bool {
        is_in_own_place(sketch)
            || places::root_around(sketch.files, sketch.path).is_some()
            || role::in_plugin(sketch.files, sketch.path).is_some()
    }

    fn is_stray(&self, sketch: &Sketch<'_>) -> bool {
        let Some(yaml) = named_frontmatter(sketch) else { return false };
        let has =
            |keys: &[&str]| yaml.lines().any(|line| keys.iter().any(|key| line.starts_with(key)));
        let lies_in =
            |name: &str| sketch.path.ancestors().skip(1).take(2).any(|it| it.ends_with(name));
        let is_command = has(&["argument-hint:", "allowed-tools:"]) || lies_in("commands");
        lies_in("agents") || has(&["tools:"]) || has(&OWN_KEYS) && !is_command
    }

    fn holds_agents(&self, root: &Root) -> bool {
        let files = root.files();
        Location::of(files, root.folder()).is_some()
            || places::is_root(files, &places::root_in(files, root.folder()))
            || has_subagent(root)
    }
}

fn is_in_own_place(sketch: &Sketch<'_>) -> bool {
    let Sketch { files, path, .. } = sketch;
    if path.ends_with(SERVERS_FILE) {
        return has_own_servers(files, path.parent().map_or(Path::new("."), or_current));
    }
    role::by_usual_place(files, path).is_some()
}

fn is_sure(sketch: &Sketch<'_>) -> bool {
    let is_markdown = sketch.name.ends_with(".md");
    let may_be_own = is_markdown
        || ["settings", "plugin.", "marketplace.", "hooks.", ".mcp."]
            .iter()
            .any(|it| sketch.name.starts_with(it));
    if may_be_own && is_in_own_place(sketch) {
        return true;
    }
    if is_markdown && places::root_around(sketch.files, sketch.path).is_some() {
        return true;
    }
    // A skill's tools are a list.
    let is_own = |line: &str| match line.strip_prefix("tools:").map(str::trim) {
        Some(tools) => tools.starts_with(|c| !"[#".contains(c)),
        None => OWN_KEYS.iter().any(|key| line.starts_with(key)),
    };
    (is_markdown || !sketch.name.contains('.'))
        && named_frontmatter(sketch).is_some_and(|it| it.lines().any(is_own))
}

/// The frontmatter, if it has a name and a description and is no skill's.
fn named_frontmatter<'a>(sketch: &Sketch<'a>) -> Option<&'a str> {
    let Fences::Both(open, close) = fences(sketch.text) else { return None };
    let yaml = &sketch.text[open.next..close.start];
    let has = |key| yaml.lines().any(|line| line.starts_with(key));
    if has("name:") && has("description:") && sketch.name != "skill.md" { Some(yaml) } else { None }
}

pub(super) fn has_subagent(root: &Root) -> bool {
    let names = root.list(&root.top()).unwrap_or_default();
    let mut files =
        names.iter().map(Path::new).filter(|name| name.extension().is_some_and(|end| end == "md"));
    let has_tools = |yaml: &str| yaml.lines().any(|line| line.starts_with("tools:"));
    let is_one =
        |sketch: &Sketch<'_>| is_sure(sketch) || named_frontmatter(sketch).is_some_and(has_tools);
    files.any(|name| with_sketch(root, name, is_one))
}
