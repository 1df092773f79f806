//! The files that hooks run. A hook can stop a call or approve one, so to change its script is to change that.
//! The commands that settings name, such as a status line, run unasked as hooks do.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use indexmap::IndexSet;

use super::Subagent;
use super::parts::Parts;
use crate::access::matches;
use crate::adapter::{SideFile, SideRole};
use crate::fs::Files;
use crate::read::json;
use crate::value::Tree;

#[rustfmt::skip]
const SCRIPT_EXTENSIONS: [&str; 16] = [
    "sh", "bash", "zsh", "py", "js", "mjs", "cjs", "ts", "mts", "rb", "pl", "php", "ps1", "cmd", "bat", "go",
];
/// The settings that hold a command, as a string or under `command`.
#[rustfmt::skip]
const COMMAND_SETTINGS: [&str; 12] = [
    "apiKeyHelper", "customHeadersHelper", "proxyAuthHelper", "otelHeadersHelper", "policyHelper", "awsCredentialExport",
    "awsAuthRefresh", "gcpAuthRefresh", "processWrapper", "fileSuggestion", "statusLine", "subagentStatusLine",
];
/// Programs that read the files that they are given, and do not run them.
#[rustfmt::skip]
const LINTERS: [&str; 12] = [
    "prettier", "eslint", "biome", "tsc", "ruff", "black", "flake8", "mypy", "shellcheck", "shfmt", "gofmt", "rubocop",
];
const ROOT_VARIABLES: [&str; 2] = ["CLAUDE_PROJECT_DIR", "CLAUDE_PLUGIN_ROOT"];
/// More than a folder of hooks has, unless it holds their packages too.
const MAX_BESIDE: usize = 500;
/// How many folders one command is taken to move to.
const MAX_FOLDERS: usize = 8;
/// What a command has if it may work out a folder above the project.
const WAYS_UP: [&str; 4] = ["..", "--show-toplevel", "dirname", "%/"];
const MAX_LEVELS_UP: usize = 4;

/// The scripts of a project or a plugin.
pub(super) struct Scripts<'a> {
    files: &'a Files,
    root: &'a Path,
    paths: IndexSet<PathBuf>,
    listed: IndexSet<PathBuf>,
}

impl<'a> Scripts<'a> {
    pub(super) fn new(files: &'a Files, root: &'a Path) -> Self {
        Self { files, root, paths: IndexSet::new(), listed: IndexSet::new() }
    }

    pub(super) fn add_parts(&mut self, parts: &Parts) {
        for events in &parts.hooks {
            self.add_hooks(&events.tree, self.root);
        }
        for settings in &parts.settings {
            for value in COMMAND_SETTINGS.iter().filter_map(|key| settings.tree.get(key)) {
                if let Some(command) = value.get("command").unwrap_or(value).as_str() {
                    self.add_command(command, self.root);
                }
            }
        }
        for skill in &parts.skills {
            if let Some(events) = skill.frontmatter.get("hooks") {
                self.add_hooks(events, skill.file.parent().unwrap_or(self.root));
            }
        }
        for (agent, _) in parts.subagents.loaded() {
            self.add_subagent(agent);
        }
    }

    pub(super) fn add_subagent(&mut self, agent: &Subagent) {
        if let Some(Ok(events)) = agent.in_force().frontmatter.hooks.as_ref().map(json::tree_of) {
            self.add_hooks(&events, self.root);
        }
    }

    /// `own_folder` is where a path may start too.
    fn add_hooks(&mut self, events: &Tree, own_folder: &Path) {
        let groups = events.entries().flat_map(|(_, groups)| groups.items());
        for hook in groups.filter_map(|group| group.get("hooks")).flat_map(Tree::items) {
            let arguments = hook.get("args").map_or(&[][..], Tree::items);
            for text in hook.get("command").into_iter().chain(arguments).filter_map(Tree::as_str) {
                self.add_command(text, own_folder);
            }
        }
    }

    /// We do not run the command, so each path in it is tried from each folder that it may be in.
    fn add_command(&mut self, command: &str, own_folder: &Path) {
        let ways = ways_in(command);
        let folders = self.folders_of(command, &ways, own_folder);
        for (folder, way) in
            folders.iter().flat_map(|folder| ways.iter().map(move |way| (folder, way)))
        {
            self.add_script(folder, way);
            // Node and `python -m` find a module without its extension.
            let module = way.to_string_lossy().replace('.', "/");
            for way in [
                way.with_extension("js"),
                format!("{module}.py").into(),
                format!("{module}/__main__.py").into(),
            ] {
                if way.is_relative() && self.files.is_file(&folder.join(&way)) {
                    self.add_script(folder, &way);
                }
            }
        }
        for pattern in patterns_in(command) {
            for folder in &folders {
                self.add_matches(folder, &pattern);
            }
        }
    }

    fn folders_of(
        &self,
        command: &str,
        ways: &IndexSet<PathBuf>,
        own_folder: &Path,
    ) -> IndexSet<PathBuf> {
        let mut folders = IndexSet::from([self.root.to_owned(), own_folder.to_owned()]);
        if WAYS_UP.iter().any(|way| command.contains(way)) {
            let mut outer = self.root.to_owned();
            for _ in 0..MAX_LEVELS_UP {
                outer.push("..");
                folders.insert(outer.clone());
            }
        }
        // It may move to a folder that it names, or put that in a variable.
        let named = folders.iter().flat_map(|folder| ways.iter().map(|way| folder.join(way)));
        let named: Vec<_> = named.filter(|it| self.files.is_folder(it)).take(MAX_FOLDERS).collect();
        folders.extend(named);
        folders
    }

    /// The scripts that a pattern such as `checks/*.sh` stands for. Any other files are only its input.
    fn add_matches(&mut self, folder: &Path, way: &Path) {
        let pattern = way.file_name().unwrap_or_default().to_string_lossy();
        let names = self.files.list(&folder.join(way.with_file_name(""))).unwrap_or_default();
        for name in names.iter().filter(|it| has_script_extension(it.as_ref())).take(MAX_BESIDE) {
            if matches(&pattern, &name.to_string_lossy()) {
                self.add_script(folder, &way.with_file_name(name));
            }
        }
    }

    fn add_script(&mut self, folder: &Path, way: &Path) {
        let path = folder.join(way);
        let is_script = match way.extension() {
            Some(_) => has_script_extension(way),
            None => way.iter().count() > 1 || self.files.is_file(&path),
        };
        if !is_script || self.files.is_folder(&path) {
            return;
        }
        if self.paths.insert(path.clone()) {
            self.add_named_by(path);
        }

        // A script in a folder of hooks mostly takes its helpers and its rules from there. Elsewhere, a
        // folder of that name may be a web application's.
        let is_of_hooks = |outer: &&Path| {
            let outer: PathBuf = outer.iter().skip_while(|part| *part == "..").collect();
            outer == Path::new(".claude/hooks") || outer == Path::new("hooks")
        };
        if let Some(hooks) = way.ancestors().find(is_of_hooks) {
            self.add_folder(&folder.join(hooks));
        }
    }

    /// The scripts beside this one that it sources, imports or runs, and in turn those that they do.
    fn add_named_by(&mut self, script: PathBuf) {
        let Some(folder) = script.parent().map(Path::to_owned) else { return };
        let (beside, mut unread) = (self.files.list(&folder).unwrap_or_default(), vec![script]);
        while let Some(script) = unread.pop() {
            if self.paths.len() > MAX_BESIDE || !self.files.is_file(&script) {
                continue;
            }
            let Ok(source) = self.files.read(&script) else { continue };
            let named = names_in(source.text());
            for name in beside.iter().map(Path::new).filter(|it| has_script_extension(it)) {
                let spellings = [name.to_str(), name.file_stem().and_then(OsStr::to_str)];
                let is_named = spellings.into_iter().flatten().any(|it| named.contains(it));
                if is_named && self.paths.insert(folder.join(name)) {
                    unread.push(folder.join(name));
                }
            }
        }
    }

    fn add_folder(&mut self, top: &Path) {
        let mut folders = vec![top.to_owned()];
        while let Some(folder) = folders.pop() {
            if self.paths.len() > MAX_BESIDE || !self.listed.insert(folder.clone()) {
                continue;
            }
            for name in self.files.list(&folder).unwrap_or_default() {
                let (path, name) = (folder.join(&name), name.to_string_lossy());
                let is_aside = name.starts_with('.')
                    || ["node_modules", "__pycache__", "hooks.json", "test", "tests"]
                        .contains(&&*name)
                    || [".md", ".log"].iter().any(|end| name.ends_with(end));
                if is_aside {
                    continue;
                }
                if !self.files.is_folder(&path) {
                    self.paths.insert(path);
                } else if !self.files.is_link(&path) {
                    folders.push(path);
                }
            }
        }
    }

    pub(super) fn into_side_files(self) -> impl Iterator<Item = SideFile> {
        let role = SideRole::Script(self.root.to_owned());
        self.paths.into_iter().map(move |path| SideFile { path, role: role.clone() })
    }
}

/// The patterns of a command that may stand for scripts that it runs.
fn patterns_in(command: &str) -> IndexSet<PathBuf> {
    let has_word =
        |text: &str, words: &[&str]| text.split_whitespace().any(|word| words.contains(&word));
    // Such a command compares a name with `*.py`, and lists no folder by it unless in a loop.
    let compares = has_word(command, &["case", "[["]);
    let mut patterns = IndexSet::new();
    for part in command.split([';', '|', '&', '\n', '(', '`']) {
        if has_word(part, &LINTERS) {
            continue;
        }
        for way in ways_in(part) {
            let is_compared = compares && way.iter().count() == 1 && !has_word(part, &["for"]);
            let name = way.file_name().unwrap_or_default();
            if name.as_encoded_bytes().contains(&b'*') && !is_compared {
                patterns.insert(way);
            }
        }
    }
    patterns
}

fn has_script_extension(path: &Path) -> bool {
    path.extension().is_some_and(|extension| SCRIPT_EXTENSIONS.iter().any(|it| extension == *it))
}

/// The words of a script that may name another: those with an extension, and any on a line that imports.
fn names_in(script: &str) -> HashSet<&str> {
    let mut names = HashSet::new();
    for line in script.lines().filter(|line| !line.trim_start().starts_with('#')) {
        let imports = line.contains("import") || line.contains("require");
        let words = line.split(|c: char| !c.is_alphanumeric() && !"._-".contains(c));
        names.extend(
            words.map(|word| word.trim_matches('.')).filter(|word| imports || word.contains('.')),
        );
    }
    names
}

/// Each word of a command that may be a path from the project or the plugin.
fn ways_in(command: &str) -> IndexSet<PathBuf> {
    let mut plain = command.replace("$(git rev-parse --show-toplevel)", ".").replace('\\', "/");
    for name in ROOT_VARIABLES {
        for form in [
            format!("${{{name}}}"),
            format!("${{{name}:-.}}"),
            format!("${name}"),
            format!("%{name}%"),
        ] {
            plain = plain.replace(&form, ".");
        }
    }
    // Whatever else is worked out at the start of a path may give one of our folders too.
    for end in [")/", ")\"/", "}/", "}\"/"] {
        plain = plain.replace(end, &end.replace('/', " ./"));
    }
    // A quoted path may have spaces, and a quote may end in the middle of a path.
    let unquoted = plain.replace(['"', '\''], "");
    let words = unquoted.split(|c: char| c.is_whitespace() || ";|&()<>=:`".contains(c));
    let ways =
        words.chain(plain.split(['"', '\''])).filter_map(|word| match word.strip_prefix('$') {
            // Any other variable may stand for that folder too.
            Some(rest) => Some(rest.split_once('/')?.1),
            None if word.starts_with(['/', '~', '-']) || word.contains(['\0', '\n']) => None,
            None => Some(word),
        });
    // A `..` stays, as after a link it does not undo the step before it.
    let plain =
        |word: &str| -> PathBuf { Path::new(word).iter().filter(|part| *part != ".").collect() };
    ways.map(plain).filter(|way| !way.as_os_str().is_empty()).collect()
}
