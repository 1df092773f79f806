//! `.claude-plugin/plugin.json` and `.claude-plugin/marketplace.json`.

use crate::access::Part::{Other, Sandbox, Skills};
use crate::access::Reading::{self, Command, Keys, Neutral, Opaque, Own};
use crate::claude::json::{JsonFile, json_document};
use crate::declare::{record, text, union};
use crate::problem::{Code, Problem};
use crate::tooling::SERVERS;
use crate::tooling::access::HOOKS;
use crate::value::{JsonObject, Secret, Tree};

#[rustfmt::skip]
const PLUGIN: Reading = Keys(&[
    ("$schema name displayName version description author homepage repository license keywords category
      tags icon outputStyles themes metadata", Neutral),
    ("agents skills strict", Own),
    ("commands", Opaque(Skills)),
    ("hooks", HOOKS),
    ("mcpServers", SERVERS),
    ("source lspServers monitors experimental workflows settings channels userConfig", Command(Sandbox)),
    ("dependencies defaultEnabled", Opaque(Other)),
]);

pub(in crate::claude) static MANIFEST_CLASSES: Reading = PLUGIN;

pub(in crate::claude) static MARKETPLACE_CLASSES: Reading = Keys(&[
    ("$schema name version description owner metadata", Neutral),
    ("plugins", Reading::items("name", &PLUGIN)),
]);

text! {
    /// A file or folder of a plugin. It starts with `./`.
    pub struct PluginPath;
    check check_path;
    schema { "type": "string", "pattern": "^\\.(/|$)" }
}

pub(super) fn check_path(path: &str) -> Result<(), Problem> {
    if path == "." || path.starts_with("./") {
        return Ok(());
    }
    Err(Problem::new(Code::INVALID_FORMAT, "a plugin's path must start with `./`"))
}

union! {
    /// Where a plugin has some of its parts.
    pub enum PluginPaths {
        /// One path.
        One(PluginPath),
        /// Several.
        Many(Vec<PluginPath>),
        /// The parts themselves, where a manifest may hold them: hooks, servers or commands.
        Inline(Secret<JsonObject>),
        /// A list of paths and such parts.
        Mixed(Secret<Vec<serde_json::Value>>),
    }
    choose |tree, cx| match tree {
        Tree::Object(_) => tree.read_as(cx).map(PluginPaths::Inline),
        Tree::Array(items) if items.iter().any(|it| it.as_str().is_none()) => tree.read_as(cx).map(PluginPaths::Mixed),
        Tree::Array(_) => tree.read_as(cx).map(PluginPaths::Many),
        _ => tree.read_as(cx).map(PluginPaths::One),
    };
}

union! {
    /// Where a marketplace's plugin is.
    pub enum PluginSource {
        /// A folder of the marketplace's own.
        Folder(String),
        /// Another repository, or a package.
        Remote(Secret<JsonObject>),
    }
    choose |tree, cx| match tree {
        Tree::Object(_) => tree.read_as(cx).map(PluginSource::Remote),
        _ => tree.read_as(cx).map(PluginSource::Folder),
    };
}

record! { in "Claude";
    /// A plugin's `.claude-plugin/plugin.json`.
    pub struct PluginManifest + extra(Keep) {
        /// What comes before the colon in the names of its agents and skills. It has no spaces.
        name: String = "name" required,
        /// Its version.
        version: Option<String> = "version",
        /// The files of its subagents, in place of those in `agents`.
        agents: Option<PluginPaths> = "agents",
        /// Its commands, in place of those in `commands`.
        commands: Option<PluginPaths> = "commands",
        /// Folders of skills, besides `skills`.
        skills: Option<PluginPaths> = "skills",
        /// Hooks, besides those of `hooks/hooks.json`.
        hooks: Option<PluginPaths> = "hooks",
        /// MCP servers, besides those of `.mcp.json`.
        mcp_servers: Option<PluginPaths> = "mcpServers",
    }

    /// A `.claude-plugin/marketplace.json`.
    pub struct Marketplace + extra(Keep) {
        /// What follows the `@` in the ids of its plugins.
        name: String = "name" required,
        /// Who keeps it.
        owner: MarketplaceOwner = "owner" required,
        /// What it offers.
        plugins: Vec<MarketplacePlugin> = "plugins" required,
    }

    /// Who keeps a marketplace.
    pub struct MarketplaceOwner + extra(Keep) {
        /// Their name.
        name: String = "name" required,
    }

    /// A plugin of a marketplace. Its parts add to those of the plugin's own folder and manifest.
    pub struct MarketplacePlugin + extra(Keep) {
        /// Its name.
        name: String = "name" required,
        /// Where it is.
        source: PluginSource = "source" required,
        /// The files of further subagents.
        agents: Option<PluginPaths> = "agents",
        /// Further commands.
        commands: Option<PluginPaths> = "commands",
        /// Further folders of skills.
        skills: Option<PluginPaths> = "skills",
        /// Further hooks.
        hooks: Option<PluginPaths> = "hooks",
        /// Further MCP servers.
        mcp_servers: Option<PluginPaths> = "mcpServers",
    }
}

json_document!(PluginManifest, JsonFile::Manifest);
json_document!(Marketplace, JsonFile::Marketplace);
