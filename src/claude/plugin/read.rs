//! Finding the plugins of a folder, and the parts of each.

use std::path::{Path, PathBuf};

use indexmap::{IndexMap, IndexSet};

use crate::access::{Place, PlacedValue};
use crate::claude::json::{JsonFile, ignored};
use crate::claude::parts::{JsonPart, Parts};
use crate::claude::places::{PLUGIN_MARK, SERVERS_FILE, SKILL_FILE};
use crate::claude::reader::FolderReader;
use crate::fs::{with_slashes, without_dots};
use crate::problem::Problem;
use crate::value::Tree;

const MANIFEST: &str = ".claude-plugin/plugin.json";
const MARKETPLACE: &str = ".claude-plugin/marketplace.json";

#[derive(Clone)]
pub(in crate::claude) struct Plugin {
    pub(in crate::claude) name: String,
    /// From the folder that was read.
    pub(in crate::claude) folder: PathBuf,
    /// Its manifest, and then its entries in the marketplace.
    pub(in crate::claude) manifests: Vec<JsonPart>,
    pub(in crate::claude) parts: Parts,
    /// Whether Claude Code loads nothing of it, for an error in its manifest.
    pub(in crate::claude) is_dropped: bool,
    /// What runs, and of which we read only that it has changed: language servers and the like.
    pub(in crate::claude) others: Vec<(String, JsonPart)>,
}

/// The plugins in the folder itself, in its `.claude/skills` and in its marketplace, and then the
/// marketplace's entries for plugins that are elsewhere.
pub(in crate::claude) fn read_all(reader: &mut FolderReader) -> (Vec<Plugin>, Vec<JsonPart>) {
    let mut entries = IndexMap::<PathBuf, Vec<JsonPart>>::new();
    let is_bare_plugin =
        reader.has_folder(PLUGIN_MARK.as_ref()) && !reader.has(MARKETPLACE.as_ref());
    // A marketplace's own `agents` count too, as the folder may be loaded as a plugin.
    let has_agents =
        reader.has_folder(PLUGIN_MARK.as_ref()) && reader.has_folder("agents".as_ref());
    if is_bare_plugin || has_agents || reader.has(MANIFEST.as_ref()) {
        entries.insert(PathBuf::new(), Vec::new());
    }
    for folder in reader.children(".claude/skills".as_ref()) {
        if reader.has(&folder.join(MANIFEST)) {
            entries.insert(folder, Vec::new());
        }
    }
    let mut elsewhere = Vec::new();
    if let Some(marketplace) = reader.json(MARKETPLACE.as_ref(), JsonFile::Marketplace) {
        let base = marketplace
            .tree
            .at(&["metadata", "pluginRoot"])
            .and_then(Tree::as_str)
            .unwrap_or_default();
        for entry in marketplace.placed().get("plugins").iter().flat_map(PlacedValue::items) {
            match local_folder(reader, &entry, base) {
                Some(folder) => entries.entry(folder).or_default().push(entry.into()),
                None => elsewhere.push(entry.into()),
            }
        }
    }
    (
        entries
            .into_iter()
            .map(|(folder, entries)| Plugin::read(reader, folder, entries))
            .collect(),
        elsewhere,
    )
}

fn local_folder(reader: &mut FolderReader, entry: &PlacedValue<'_>, base: &str) -> Option<PathBuf> {
    let source = entry.get("source")?;
    let written = source.tree.as_str()?;
    let ways = [PathBuf::from(written), Path::new(base).join(written)];
    let folder =
        ways.iter().filter_map(|way| inside(Path::new(""), way)).find(|it| reader.has_folder(it));
    if folder.is_none() {
        let problem = ignored(
            "there is no such folder in the marketplace, so this plugin cannot be installed",
        );
        reader.warn_at(&source.place, problem);
    } else if base.is_empty() && !written.starts_with('.') {
        let problem = ignored("this does not start with `./`, so this plugin cannot be installed");
        reader.warn_at(&source.place, problem.with_help("put `./` before it"));
    }
    folder
}

/// `None` for a path that leaves the folder.
fn inside(folder: &Path, way: &Path) -> Option<PathBuf> {
    let way = without_dots(way);
    if way.has_root() || way.starts_with("..") {
        None
    } else {
        Some(folder.join(way).components().collect())
    }
}

/// What manifests say of one kind of part.
#[derive(Default)]
struct Named {
    paths: IndexSet<PathBuf>,
    /// Those that are written in the manifest itself.
    inline: Vec<JsonPart>,
}

impl Plugin {
    fn read(reader: &mut FolderReader, folder: PathBuf, entries: Vec<JsonPart>) -> Self {
        let manifest = reader.json(&folder.join(MANIFEST), JsonFile::Manifest);
        // Only the manifest's list takes the place of the usual folder. An entry's adds to it.
        let usual = |key: &str| match &manifest {
            Some(manifest) if manifest.tree.get(key).is_some() => None,
            _ => Some(folder.join(key)),
        };
        let (agents, commands) = (usual("agents"), usual("commands"));
        let manifests: Vec<_> = manifest.into_iter().chain(entries).collect();
        let name = manifests.iter().find_map(|it| it.tree.get("name")?.as_str()).map(str::to_owned);
        let name = name.unwrap_or_else(|| {
            folder.file_name().unwrap_or("plugin".as_ref()).to_string_lossy().into_owned()
        });
        let is_dropped = reader.has_dropped(&folder.join(MANIFEST));
        let mut plugin = Self {
            name,
            folder,
            manifests,
            is_dropped,
            parts: Parts::default(),
            others: Vec::new(),
        };

        let files = plugin.named(reader, "agents").paths;
        plugin.parts.subagents = reader.subagents(
            agents.as_deref(),
            files.into_iter().filter(|it| !reader.has_folder(it)).collect(),
            true,
        );
        plugin.read_skills(reader, commands);
        plugin.read_hooks(reader);
        plugin.read_servers(reader);
        plugin
            .parts
            .settings
            .extend(reader.json(&plugin.folder.join("settings.json"), JsonFile::PluginSettings));
        let mut others = plugin.named(reader, "lspServers").paths;
        others.extend([".lsp.json", "monitors/monitors.json"].map(|name| plugin.folder.join(name)));
        for path in others {
            let name = plugin.way_to(&path);
            plugin.others.extend(reader.json(&path, JsonFile::Commands).map(|part| (name, part)));
        }
        for name in ["agents", "skills", "commands", "hooks"] {
            reader.warn_if_there(
                &plugin.folder.join(PLUGIN_MARK).join(name),
                "move it up, beside `.claude-plugin`",
            );
        }
        plugin
    }

    fn named(&self, reader: &mut FolderReader, key: &str) -> Named {
        let mut named = Named::default();
        for value in self.manifests.iter().filter_map(|manifest| manifest.placed().get(key)) {
            let items =
                if let Tree::Array(_) = value.tree { value.items().collect() } else { vec![value] };
            for item in items {
                match item.tree.as_str() {
                    Some(way) if !way.contains("://") => {
                        named.paths.extend(self.existing(reader, way, &item.place))
                    }
                    _ => named.inline.push(item.into()),
                }
            }
        }
        named
    }

    fn existing(&self, reader: &mut FolderReader, way: &str, place: &Place) -> Option<PathBuf> {
        let problem: Problem = match inside(&self.folder, way.as_ref()) {
            Some(path) if reader.has(&path) => return Some(path),
            Some(_) => ignored("the plugin has no such file or folder"),
            None => ignored("Claude Code does not follow a path out of the plugin"),
        };
        reader.warn_at(place, problem);
        None
    }

    fn read_skills(&mut self, reader: &mut FolderReader, usual_commands: Option<PathBuf>) {
        let name_of =
            |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let mut folders = self.named(reader, "skills").paths;
        folders.shift_insert(0, self.folder.join("skills"));
        let mut skills = Vec::new();
        for folder in folders {
            if reader.has(&folder.join(SKILL_FILE)) {
                let name = folder
                    .file_name()
                    .map_or(self.name.clone(), |it| it.to_string_lossy().into_owned());
                skills.extend(reader.skill(&folder.join(SKILL_FILE), name));
            } else {
                skills.extend(reader.skills_in(&folder));
            }
        }
        let Named { mut paths, inline } = self.named(reader, "commands");
        for (_, command) in inline.iter().flat_map(|commands| commands.tree.entries()) {
            paths.extend(
                command.get("source").and_then(|it| inside(&self.folder, it.as_str()?.as_ref())),
            );
        }
        self.others.extend(inline.into_iter().map(|commands| ("commands".to_owned(), commands)));
        for path in usual_commands.into_iter().chain(paths) {
            if reader.has_folder(&path) {
                skills.extend(reader.commands_in(&path));
            } else {
                skills.extend(reader.skill(&path, name_of(&path)));
            }
        }
        let mut files = IndexSet::new();
        skills.retain(|skill| files.insert(skill.file.clone()));
        self.parts.skills = skills;
    }

    fn read_hooks(&mut self, reader: &mut FolderReader) {
        let Named { mut paths, inline } = self.named(reader, "hooks");
        paths.insert(self.folder.join("hooks/hooks.json"));
        let files =
            paths.iter().filter_map(|path| reader.json(path, JsonFile::Hooks)?.get("hooks"));
        self.parts.hooks = files.chain(inline).collect();
    }

    /// The same wherever the plugin lies.
    fn way_to(&self, path: &Path) -> String {
        with_slashes(path.strip_prefix(&self.folder).unwrap_or(path))
    }

    fn read_servers(&mut self, reader: &mut FolderReader) {
        let Named { mut paths, inline } = self.named(reader, "mcpServers");
        paths.insert(self.folder.join(SERVERS_FILE));
        for part in inline {
            match &part.tree {
                Tree::String(_) => self.others.push(("mcpServers".to_owned(), part)),
                _ => self.parts.servers.push(part),
            }
        }
        for path in paths {
            if path.extension().is_some_and(|end| end == "json") {
                let file = reader.json(&path, JsonFile::PluginServers);
                self.parts.servers.extend(file.map(|file| file.get("mcpServers").unwrap_or(file)));
            } else {
                // It is a packed server, which is no text.
                let name = Tree::String(self.way_to(&path));
                self.others
                    .push(("mcpServers".to_owned(), JsonPart::of_file(name, &reader.shown(&path))));
            }
        }
    }
}
