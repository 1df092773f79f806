//! Reading and writing a file.

use std::path::{Component, Path, PathBuf};

use super::matchers::PathMatcher;
use super::{ToolCall, missing};
use crate::access::{Answer, Decision};
use crate::fs::with_slashes;
use crate::tooling::PermissionMode;
use crate::tooling::rule::{RuleList, RuleScope};

pub(super) const UNKNOWN_FOLDER: &str = "the path may be in the working folder, which is not known";

/// Linux takes no longer path.
const MAX_PATH_BYTES: usize = 4096;

/// Claude Code asks before it writes in a folder of one of these names, whatever the rules allow.
#[rustfmt::skip]
const PROTECTED_FOLDERS: &[&str] = &[
    ".git", ".claude", ".vscode", ".idea", ".husky", ".cargo", ".devcontainer", ".yarn", ".mvn",
];

#[rustfmt::skip]
const PROTECTED_FILES: &[&str] = &[
    ".gitconfig", ".gitmodules", ".bashrc", ".bash_profile", ".bash_login", ".bash_aliases",
    ".bash_logout", ".zshrc", ".zprofile", ".zshenv", ".zlogin", ".zlogout", ".profile", ".envrc",
    ".ripgreprc", ".mcp.json", ".claude.json", ".npmrc", ".yarnrc", ".yarnrc.yml", ".pnp.cjs",
    ".pnp.loader.mjs", ".pnpmfile.cjs", "bunfig.toml", ".bunfig.toml", ".bazelrc", ".bazelversion",
    ".bazeliskrc", ".pre-commit-config.yaml", "lefthook.yml", "lefthook.yaml", ".lefthook.yml",
    ".lefthook.yaml", "gradle-wrapper.properties", "maven-wrapper.properties", ".devcontainer.json",
    "pyrightconfig.json",
];

/// How the hidden names start that were seen to be written unasked. Any other may be protected too.
const UNPROTECTED_STARTS: [&str; 3] = [".env", ".github", ".gitignore"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FileUse {
    Read,
    Write,
}

/// A path that a call names. A rule against either way to it holds, and one for it must cover both.
pub(super) struct Target {
    ways: [PathBuf; 2],
}

impl ToolCall<'_> {
    pub(super) fn file(&self, key: &str, usage: FileUse) -> Decision {
        let searches_project = key == "path" && self.input.get(key).is_none();
        let Some(path) = (if searches_project { Some(".") } else { self.text(key) }) else {
            return missing(key);
        };
        let target = match self.target(&self.policy.folders.start, path) {
            Ok(target) => target,
            Err(doubt) => return doubt,
        };
        // Claude Code writes no file that it may not read.
        if usage == FileUse::Write {
            let whole =
                self.policy.rules.find(RuleList::Deny, "Read", &|scope| scope == RuleScope::Whole);
            let denial = whole.map(|rule| rule.decision());
            if let Some(denial) = denial.or_else(|| self.path_rule(RuleList::Deny, "Read", &target))
            {
                return denial;
            }
        }
        if let Some(held) = self.held(&target, usage) {
            return held;
        }
        if let Some(bypass) = self.bypass() {
            return bypass;
        }
        let in_project =
            |scope: RuleScope<'_>| scope == RuleScope::InProject && self.is_in_project(&target);
        let for_tool =
            self.rule_for_all(RuleList::Allow).or_else(|| self.rule(RuleList::Allow, &in_project));
        let decision = match usage {
            FileUse::Read => self.read(&target, for_tool),
            FileUse::Write => self.write(&target, for_tool),
        };
        if decision.answer() == Answer::Ask && self.is_claudes_own(&target) {
            return decision.but(Answer::Unknown, "Claude Code spares some of its own folders");
        }
        decision
    }

    pub(super) fn target(&self, from: &Path, path: &str) -> Result<Target, Decision> {
        let doubt = |reason| Decision::new(Answer::Unknown, reason);
        if let Some(place) = &self.policy.rules.unread_path {
            return Err(doubt(PathMatcher::FAILURE).at(place));
        }
        // Claude Code has checks of its own for what a shell or Windows would read as another path.
        let is_odd = path.len() > MAX_PATH_BYTES
            || path.contains(['\\', '\0', '$', '%'])
            || path.starts_with("//")
            || path.trim() != path
            || path.get(1..).is_none_or(|rest| rest.contains('~')) && path.is_ascii()
            || path.split('/').any(|name| name.ends_with('.') && name != "." && name != "..");
        let folders = &self.policy.folders;
        let ways = match folders.absolute(from, path) {
            _ if is_odd => return Err(doubt("the path has an unusual form")),
            None => return Err(doubt("the home folder is not known")),
            Some(path) => [folders.by_the_letter(&path), folders.real(&path)],
        };
        let is_outside = ways.iter().any(|way| !way.starts_with(&folders.start));
        // We have not observed how Claude Code on Windows spells a drive for its rules.
        let has_drive = matches!(ways[1].components().next(), Some(Component::Prefix(_)));
        if has_drive && (is_outside || self.policy.rules.has_paths_from_top()) {
            return Err(doubt("we cannot tell how the rules apply to a path on a drive"));
        }
        if is_outside {
            if !folders.is_start_known() {
                return Err(doubt(UNKNOWN_FOLDER));
            }
            if let Some(place) = &self.policy.rules.homeless_path {
                return Err(doubt("a rule names the home folder, which is not known").at(place));
            }
        }
        Ok(Target { ways })
    }

    /// What denies this use of the path, or asks about it, whatever allows it.
    pub(super) fn held(&self, target: &Target, usage: FileUse) -> Option<Decision> {
        let (tool, block) = match usage {
            FileUse::Read => ("Read", &self.policy.blocks_reads),
            FileUse::Write => ("Edit", &self.policy.blocks_writes),
        };
        if let Some(denial) = self.path_rule(RuleList::Deny, tool, target) {
            return Some(denial);
        }
        if let Some(place) = block
            && !self.is_in_working_folder(target)
        {
            let blocked =
                Decision::new(Answer::Deny, "paths outside the working folders are blocked")
                    .at(place);
            if self.tool == "Bash" || self.is_claudes_own(target) {
                return Some(blocked.but(Answer::Unknown, "that may not hold for this call"));
            }
            return Some(blocked);
        }
        // Such a rule asks only about the tools for files.
        if self.tool == "Bash" { None } else { self.path_rule(RuleList::Ask, tool, target) }
    }

    /// `for_tool` is a rule that allows the whole tool.
    pub(super) fn read(&self, target: &Target, for_tool: Option<Decision>) -> Decision {
        if self.is_in_working_folder(target) {
            return Decision::new(Answer::Allow, "reading in the working folders needs no rule");
        }
        for_tool
            .or_else(|| self.path_rule(RuleList::Allow, "Read", target))
            .or_else(|| self.path_rule(RuleList::Allow, "Edit", target))
            .unwrap_or_else(|| {
                Decision::new(Answer::Ask, "the path is outside the working folders")
            })
    }

    pub(super) fn write(&self, target: &Target, for_tool: Option<Decision>) -> Decision {
        if self.mode == PermissionMode::Plan {
            return self.by_mode(Answer::Ask);
        }
        let accepts_edits = matches!(self.mode, PermissionMode::AcceptEdits | PermissionMode::Auto);
        let allowed = if accepts_edits && self.is_in_working_folder(target) {
            Some(self.by_mode(Answer::Allow))
        } else {
            for_tool.or_else(|| self.path_rule(RuleList::Allow, "Edit", target))
        };
        match allowed {
            Some(allowed) => self.unless_protected(target, allowed),
            None => Decision::new(Answer::Ask, "no rule allows writing this path"),
        }
    }

    pub(super) fn unless_protected(&self, target: &Target, allowed: Decision) -> Decision {
        let mut is_doubtful = false;
        for way in &target.ways {
            let inside = way.strip_prefix(&self.policy.folders.start).unwrap_or(way);
            let inside = with_slashes(inside).to_lowercase();
            let names: Vec<_> = inside.split('/').collect();
            let is_protected = names.iter().any(|name| PROTECTED_FOLDERS.contains(name))
                || names.last().is_some_and(|name| PROTECTED_FILES.contains(name));
            if is_protected {
                return Decision::new(Answer::Ask, "Claude Code asks before it writes such a path");
            }
            let is_known =
                |name: &&str| UNPROTECTED_STARTS.iter().any(|start| name.starts_with(start));
            is_doubtful |= names.iter().any(|name| name.starts_with('.') && !is_known(name));
        }
        if is_doubtful {
            return allowed
                .but(Answer::Unknown, "Claude Code asks before it writes some hidden paths");
        }
        allowed
    }

    pub(super) fn path_rule(
        &self,
        list: RuleList,
        tool: &str,
        target: &Target,
    ) -> Option<Decision> {
        let [first, second] =
            target.ways.each_ref().map(|way| self.policy.rules.for_path(list, tool, way));
        let rule = if list == RuleList::Allow { first.and(second) } else { first.or(second) };
        Some(rule?.decision())
    }

    pub(super) fn is_in_working_folder(&self, target: &Target) -> bool {
        target.ways.iter().all(|way| self.policy.is_in_working_folder(way))
    }

    /// Whether it is the starting folder, or one above that.
    pub(super) fn holds_project(&self, target: &Target) -> bool {
        target.ways.iter().any(|way| self.policy.folders.start.starts_with(way))
    }

    fn is_in_project(&self, target: &Target) -> bool {
        target.ways.iter().all(|way| way.starts_with(&self.policy.folders.start))
    }

    /// It keeps plans, memories, work trees and scratch files in these.
    fn is_claudes_own(&self, target: &Target) -> bool {
        let path = with_slashes(&target.ways[1]);
        let home = self.policy.folders.home.as_ref();
        home.is_some_and(|home| target.ways[1].starts_with(home.join(".claude")))
            || ["/.claude/agent-memory", "/.claude/worktrees/", "/.claude/plans/", "/tmp/claude"]
                .iter()
                .any(|part| path.contains(part))
    }
}

impl Target {
    pub(super) fn into_path(self) -> PathBuf {
        let [by_the_letter, _] = self.ways;
        by_the_letter
    }
}
