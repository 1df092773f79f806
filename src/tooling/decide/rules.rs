//! The rules of all settings files, ready to be tried against calls.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use serde_json::Value;

use super::Folders;
use super::matchers::PathMatcher;
use crate::access::{Answer, Decision, Place, PlacedValue, matches, quote};
use crate::tooling::access::{Anchor, anchored, command_pattern, name_pattern};
use crate::tooling::rule::{CommandPattern, ParsedRule, RuleList, RuleScope};

#[derive(Default)]
pub(super) struct RuleSet {
    /// In the order of the files.
    rules: Vec<LoadedRule>,
    paths: Vec<PathRules>,
    /// A rule whose path cannot be matched.
    pub(super) unread_path: Option<Place>,
    /// A rule against a path in the home folder, if it is not known where that is.
    pub(super) homeless_path: Option<Place>,
}

pub(super) struct LoadedRule {
    text: String,
    list: RuleList,
    place: Place,
    /// A pattern for the names of its tools.
    tools: String,
    /// For `Bash`, a pattern for its commands.
    command: Option<String>,
    is_exact: bool,
    /// It is worded once, when the rule first decides.
    decision: OnceLock<Decision>,
}

/// The `Read` or `Edit` rules of one list that start from one folder. They act as one .gitignore.
struct PathRules {
    list: RuleList,
    tool: String,
    root: PathBuf,
    matcher: PathMatcher,
    /// The index of the rule of each line.
    lines: HashMap<String, usize>,
}

impl RuleSet {
    /// `root` is where the file's paths with one leading `/` start.
    pub(super) fn add(&mut self, permissions: &PlacedValue<'_>, root: &Path, folders: &Folders) {
        for list in RuleList::ALL {
            let mut paths = indexmap::IndexMap::<_, Vec<_>>::new();
            for item in permissions.get(list.key()).iter().flat_map(PlacedValue::items) {
                let Some(text) = item.tree.as_str() else { continue };
                let Ok(parsed) = ParsedRule::of(text, list) else { continue };
                if let RuleScope::Path(path) = parsed.scope
                    && let Some((root, line)) = line_of(path, list, root, folders)
                {
                    paths.entry((parsed.tool, root)).or_default().push((line, self.rules.len()));
                }
                if let (RuleScope::Path(path), None) = (parsed.scope, &folders.home)
                    && path.starts_with("~/")
                    && list != RuleList::Allow
                {
                    self.homeless_path = Some(item.place.clone());
                }
                self.rules.push(LoadedRule::new(text, parsed, list, item.place));
            }
            for ((tool, root), lines) in paths {
                self.add_paths(list, tool, root, lines);
            }
        }
    }

    fn add_paths(
        &mut self,
        list: RuleList,
        tool: &str,
        root: PathBuf,
        lines: Vec<(String, usize)>,
    ) {
        let matcher =
            match PathMatcher::new(&Vec::from_iter(lines.iter().map(|(line, _)| line.as_str()))) {
                Ok(matcher) => matcher,
                Err(line) => {
                    self.unread_path = Some(self.rules[lines[line].1].place.clone());
                    return;
                }
            };
        let lines = lines.into_iter().collect();
        self.paths.push(PathRules { list, tool: tool.to_owned(), root, matcher, lines });
    }

    pub(super) fn find(
        &self,
        list: RuleList,
        tool: &str,
        fits: &dyn Fn(RuleScope<'_>) -> bool,
    ) -> Option<&LoadedRule> {
        let mut rules =
            self.rules.iter().filter(|rule| rule.list == list && matches(&rule.tools, tool));
        rules.find(|rule| ParsedRule::of(&rule.text, list).is_ok_and(|parsed| fits(parsed.scope)))
    }

    /// The rule for a command, an exact one before any other. `subject` is from `command_subject`.
    pub(super) fn for_command(&self, list: RuleList, subject: &str) -> Option<&LoadedRule> {
        let rules = self.rules.iter().filter(|rule| rule.list == list && rule.tools == "Bash");
        let fitting =
            rules.filter(|rule| rule.command.as_ref().is_some_and(|it| matches(it, subject)));
        fitting.min_by_key(|rule| !rule.is_exact)
    }

    /// The `Read` or `Edit` rule for an absolute path.
    pub(super) fn for_path(&self, list: RuleList, tool: &str, path: &Path) -> Option<&LoadedRule> {
        let path = lower_case(path);
        for rules in self.paths.iter().filter(|it| it.list == list && it.tool == tool) {
            let Ok(inside) = path.strip_prefix(&rules.root) else { continue };
            // As in git, a folder that matches takes all below it, whatever a later `!` says of that.
            // Claude Code takes the path itself for a file, so `folder/` does not match that folder.
            let ways: Vec<_> = inside.ancestors().filter(|it| !it.as_os_str().is_empty()).collect();
            for way in ways.into_iter().rev() {
                if let Some(line) = rules.matcher.line_for(way, way != inside) {
                    return self.rules.get(*rules.lines.get(line)?);
                }
            }
        }
        None
    }

    pub(super) fn has_paths_from_top(&self) -> bool {
        self.paths.iter().any(|it| it.root == Path::new("/"))
    }

    /// Whether any path is denied to one of these tools, or may be.
    pub(super) fn denies_paths(&self, tools: &[&str]) -> bool {
        self.unread_path.is_some()
            || self.homeless_path.is_some()
            || self.paths.iter().any(|it| it.list == RuleList::Deny && tools.contains(&&*it.tool))
    }
}

/// A path as the line of a .gitignore, with the folder that holds that.
fn line_of(
    path: &str,
    list: RuleList,
    root: &Path,
    folders: &Folders,
) -> Option<(PathBuf, String)> {
    let (sign, path) = match path.strip_prefix('!') {
        Some(_) if list == RuleList::Allow => return None,
        Some(rest) => ("!", rest),
        None => ("", path),
    };
    let (anchor, line) = anchored(&path.to_lowercase(), list);
    let root = match anchor {
        Anchor::Machine => Path::new("/"),
        Anchor::Home => folders.home.as_deref()?,
        Anchor::Project => root,
        Anchor::Start => &folders.start,
    };
    // The crate takes braces for alternatives, and git does not.
    let line = line.trim_end().replace('{', r"\{").replace('}', r"\}");
    Some((lower_case(root), format!("{sign}{line}")))
}

/// Claude Code matches paths without regard to case, on Linux too.
fn lower_case(path: &Path) -> PathBuf {
    path.to_string_lossy().to_lowercase().into()
}

impl LoadedRule {
    fn new(text: &str, parsed: ParsedRule<'_>, list: RuleList, place: Place) -> Self {
        let pattern =
            if let RuleScope::Command(pattern) = parsed.scope { Some(pattern) } else { None };
        Self {
            text: text.to_owned(),
            list,
            place,
            tools: name_pattern(parsed.tool).into(),
            command: pattern.map(command_pattern),
            is_exact: matches!(pattern, Some(CommandPattern::Exact(_))),
            decision: OnceLock::new(),
        }
    }

    pub(super) fn is_exact(&self) -> bool {
        self.is_exact
    }

    pub(super) fn decision(&self) -> Decision {
        self.decision.get_or_init(|| self.worded()).clone()
    }

    fn worded(&self) -> Decision {
        let (answer, verb) = match self.list {
            RuleList::Deny => (Answer::Deny, "denies it"),
            RuleList::Ask => (Answer::Ask, "asks first"),
            RuleList::Allow => (Answer::Allow, "allows it"),
        };
        Decision::new(answer, format!("the rule {} {verb}", quote(&self.text)))
            .by_rule(&self.text, &self.place)
    }
}

pub(super) fn matches_input(pattern: &str, value: &Value) -> bool {
    match value {
        Value::String(text) => matches(pattern, text),
        Value::Bool(_) | Value::Number(_) => matches(pattern, &value.to_string()),
        _ => false,
    }
}
