//! What a file is to Claude Code, when it is given by itself.

use std::path::Path;

use super::json::JsonFile;
use super::places::{PLUGIN_MARK, PROJECT_MARK, SERVERS_FILE, SKILL_FILE};
use super::project::{Location, Project};
use super::reader::{Depth, Role};
use crate::adapter::Sketch;
use crate::fs::{Files, without_dots};

/// By its name and its folder alone, if those are Claude Code's own.
pub(super) fn by_usual_place(files: &Files, path: &Path) -> Option<Role> {
    let file = without_dots(&files.absolute(path).ok()?);
    let (name, folder) = (file.file_name()?.to_str()?, file.parent()?);
    let is_plugin = |folder: &Path| files.is_folder(&folder.join(PLUGIN_MARK));
    let kind = match name {
        "settings.json" | "settings.local.json" if folder.ends_with(PROJECT_MARK) => {
            JsonFile::Settings
        }
        "plugin.json" if folder.ends_with(PLUGIN_MARK) => JsonFile::Manifest,
        "marketplace.json" if folder.ends_with(PLUGIN_MARK) => JsonFile::Marketplace,
        "hooks.json" if folder.ends_with("hooks") && is_plugin(folder.parent()?) => JsonFile::Hooks,
        "settings.json" if is_plugin(folder) => JsonFile::PluginSettings,
        SERVERS_FILE => Location::whole(folder).kind_of_servers(files),
        SKILL_FILE if folder.parent()?.ends_with(".claude/skills") => return Some(Role::Skill),
        _ if name.ends_with(".md") => {
            let is_of_commands = |it: &Path| {
                it.ends_with(".claude/commands")
                    || it.ends_with("commands") && it.parent().is_some_and(is_plugin)
            };
            return if folder.ancestors().any(is_of_commands) { Some(Role::Skill) } else { None };
        }
        _ => return None,
    };
    Some(Role::Json(kind))
}

/// By the plugin or marketplace that lists it.
pub(super) fn in_plugin(files: &Files, path: &Path) -> Option<Role> {
    let real = files.place_of(path);
    real.ancestors().skip(1).filter(|it| files.is_folder(&it.join(PLUGIN_MARK))).find_map(
        |folder| {
            let scope = real.parent()?.strip_prefix(folder).ok()?.to_owned();
            let location = Location { root: folder.to_owned(), scope };
            Project::read(files, &location, &[], Depth::Listing)
                .ok()?
                .read
                .documents
                .get(&real)
                .copied()
        },
    )
}

/// By what it holds, for a text that someone has said is Claude Code's.
pub(super) fn by_content(sketch: &Sketch<'_>) -> Role {
    const OF_SKILLS: [&str; 3] = ["argument-hint:", "disable-model-invocation:", "user-invocable:"];
    let is_json = sketch.is_json() || sketch.text.trim_start().starts_with('/');
    if !is_json || sketch.name.ends_with(".md") {
        let has_key_of_skill =
            sketch.text.lines().any(|line| OF_SKILLS.iter().any(|key| line.starts_with(key)));
        let is_skill =
            sketch.is_named(SKILL_FILE) || has_key_of_skill && !sketch.name.ends_with(".md");
        return if is_skill { Role::Skill } else { Role::Subagent };
    }
    Role::Json(match sketch.name.as_str() {
        name if name.starts_with("settings") => JsonFile::Settings,
        "hooks.json" => JsonFile::Hooks,
        _ if sketch.has(&["plugins"]) && sketch.has(&["owner", "name"]) => JsonFile::Marketplace,
        _ if sketch.has(&["name"]) => JsonFile::Manifest,
        _ if sketch.has(&["mcpServers"]) && !sketch.has(&["permissions", "hooks", "env"]) => {
            JsonFile::Servers
        }
        _ => JsonFile::Settings,
    })
}
