//! Where Claude Code's files are kept.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::text::parse;
use super::{Frontmatter, Subagent, misspelt_key};
use crate::fs::{FileKind, Files, PathRefusal, Root, RootEntry, or_current, without_dots};
use crate::problem::{Code, Error, Problem, Report};
use crate::syntax::frontmatter::{Fences, fences, lines_from_first};

pub(crate) const IN_PROJECT: &str = ".claude/agents";
pub(super) const PROJECT_MARK: &str = ".claude";
pub(super) const PLUGIN_MARK: &str = ".claude-plugin";
pub(super) const SERVERS_FILE: &str = ".mcp.json";
pub(super) const SKILL_FILE: &str = "SKILL.md";
pub(super) const SETTINGS_FILE: &str = ".claude/settings.json";
pub(super) const LOCAL_SETTINGS_FILE: &str = ".claude/settings.local.json";

/// Whether Claude Code reads a folder at this path: a project's, a user's or a plugin's.
pub(crate) fn is_root(files: &Files, folder: &Path) -> bool {
    folder.ends_with(IN_PROJECT) || is_plugin_root(files, folder)
}

pub(super) fn is_plugin_root(files: &Files, folder: &Path) -> bool {
    folder.ends_with("agents")
        && !folder.ends_with(IN_PROJECT)
        && files.is_folder(&folder.with_file_name(PLUGIN_MARK))
}

pub(super) fn is_in_plugin(files: &Files, file: &Path) -> bool {
    root_around(files, file).is_some_and(|root| is_plugin_root(files, &root))
}

/// The project or plugin that a folder is a part of, or else that folder.
pub(super) fn project_of(files: &Files, folder: &Path) -> PathBuf {
    let absolute = without_dots(&files.absolute(or_current(folder)).unwrap_or_default());
    let has_mark =
        |it: &&Path| [PROJECT_MARK, PLUGIN_MARK].iter().any(|mark| files.is_folder(&it.join(mark)));
    match absolute.ancestors().find(has_mark) {
        Some(project) => as_caller_writes(files, folder, project),
        None => folder.to_owned(),
    }
}

/// An absolute folder above `path`, spelt as the start of `path` if it is that.
pub(super) fn as_caller_writes(files: &Files, path: &Path, outer: &Path) -> PathBuf {
    let is_outer =
        |it: &&Path| files.absolute(or_current(it)).is_ok_and(|it| without_dots(&it) == outer);
    path.ancestors().find(is_outer).map_or_else(|| files.way_to(outer), Path::to_owned)
}

/// The nearest such folder around a file.
pub(crate) fn root_around(files: &Files, file: &Path) -> Option<PathBuf> {
    let file = without_dots(&files.absolute(file).ok()?);
    file.ancestors().skip(1).find(|folder| is_root(files, folder)).map(Path::to_owned)
}

/// The subagents' folder of a project, of its `.claude` or of a plugin. Any other is its own.
pub(crate) fn root_in(files: &Files, folder: &Path) -> PathBuf {
    for way in [IN_PROJECT, "agents"] {
        let inner = folder.join(way);
        if files.is_folder(&inner) && files.absolute(&inner).is_ok_and(|it| is_root(files, &it)) {
            return inner;
        }
    }
    folder.to_owned()
}

/// What a folder of subagents holds, by the way from its root.
#[derive(Default)]
pub(crate) struct Listing {
    pub(crate) files: Vec<PathBuf>,
    /// The folders that Claude Code reads and we could not.
    pub(crate) unread: Report,
}

impl Listing {
    /// The root is the project or plugin of `folder`, within which links may lead anywhere.
    pub(crate) fn of(files: &Files, folder: &Path) -> Result<(Root, Self), Error> {
        let folder = root_in(files, folder);
        let (root, top) = match open_in_project(files, &folder) {
            Some(opened) => opened,
            None => {
                let root = Root::open(files, &folder)?;
                let top = root.top();
                (root, top)
            }
        };
        let listing = Self::below(top, &root)?;
        Ok((root, listing))
    }

    /// Its files, and the folders that may hide some.
    pub(super) fn documents<'a>(&'a self, root: &'a Root) -> impl Iterator<Item = PathBuf> {
        let unread = self.unread.problems().iter().filter_map(Problem::file).map(Path::to_owned);
        self.files.iter().map(|name| root.shown().join(name)).chain(unread)
    }

    pub(super) fn below(top: RootEntry, root: &Root) -> Result<Self, Error> {
        let (mut listing, mut seen, mut folders) = (Self::default(), HashSet::new(), vec![top]);
        while let Some(folder) = folders.pop() {
            if !seen.insert(folder.real.clone()) {
                continue;
            }
            for name in root.list(&folder)?.into_iter().filter(|name| name != "node_modules") {
                let inside = folder.inside.join(&name);
                if !root.files().is_folder(&folder.real.join(&name)) {
                    if is_markdown(&inside) && !is_readme(&inside, root) {
                        listing.files.push(inside);
                    }
                    continue;
                }
                match root.resolve(&inside, FileKind::Folder) {
                    Ok(inner) => folders.push(inner),
                    Err(refusal) => listing
                        .unread
                        .push(unread(root, refusal).in_file(&root.shown().join(inside))),
                }
            }
        }
        root.check_budget()?;
        listing.files.sort();
        Ok(listing)
    }
}

/// Opens the project or plugin that has this folder of subagents, and finds the folder within it.
fn open_in_project(files: &Files, folder: &Path) -> Option<(Root, RootEntry)> {
    if !is_root(files, folder) {
        return None;
    }
    let relative = Path::new(if folder.ends_with(IN_PROJECT) { IN_PROJECT } else { "agents" });
    let project = folder.ancestors().nth(relative.iter().count())?;
    let root = Root::open_parent(files, project).ok()?;
    let entry = root.resolve(relative, FileKind::Folder).ok()?;
    Some((root, entry))
}

fn is_markdown(file: &Path) -> bool {
    file.extension().is_some_and(|end| end.eq_ignore_ascii_case("md"))
}

/// A plugin's README is loaded like any other file.
fn is_readme(file: &Path, root: &Root) -> bool {
    let source = || root.read(&root.follow(file).ok()?.0).ok();
    file.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("readme"))
        && !is_in_plugin(root.files(), &root.shown().join(file))
        && source().is_some_and(|it| is_prose(it.text()))
}

/// Whether a text is not even meant as a subagent.
pub(super) fn is_prose(text: &str) -> bool {
    let is_setting = |line: &str| {
        let key = line
            .trim_start_matches([' ', '\t', '{', '"', '\''])
            .split([':', '：', '=', '"', '\''])
            .next()
            .unwrap_or_default()
            .trim();
        line.contains([':', '：', '='])
            && (Frontmatter::LAYOUT.keys.contains(&key) || misspelt_key(key).is_some())
    };
    let has_no_settings = match fences(text) {
        Fences::Both(open, close) => {
            let yaml = open.next..close.start;
            !text[yaml.clone()].split(['\n', '\r']).any(is_setting) && parse(text, yaml).is_ok()
        }
        Fences::Unclosed(_) => false,
        // It may have lost its first fence, or have gained a line above that.
        Fences::None => !lines_from_first(text)
            .take(3)
            .take_while(|it| !it.text.starts_with("```"))
            .any(|it| is_setting(it.text)),
    };
    has_no_settings && text.parse::<Subagent>().is_err()
}

fn unread(root: &Root, refusal: PathRefusal) -> Problem {
    match refusal {
        PathRefusal::LinkOutside => Problem::new(
            Code::OUTSIDE_ROOT,
            "Claude Code follows this link out of the project, and what it leads to was not read",
        )
        .with_help("link to each file, or put copies in its place")
        .into_warning(),
        _ => root.explain(refusal),
    }
}

/// Whether a subagent's name will do for its file too.
pub(crate) fn is_file_name(name: &str) -> bool {
    name.starts_with(char::is_alphanumeric)
        && name.chars().all(|c| c.is_alphanumeric() || "._-".contains(c))
}
