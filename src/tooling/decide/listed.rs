//! Trying a call against a plain list of tools, whose items may be permission rules.
//!
//! The call is spelled as a review spells the calls of a rule, so that the two cannot disagree.

use std::path::Path;

use serde_json::Value;

use super::bash::rules::as_written;
use super::bash::script::Script;
use super::files::UNKNOWN_FOLDER;
use super::matchers::host_of;
use super::{Folders, missing};
use crate::access::{Answer, Decision, Listing, Meaning, NameSet, literal};
use crate::fs::{with_slashes, without_dots};
use crate::tooling::access::{command_subject, exact_line, has_shell_syntax, meaning};

/// Whether `tools` has all that the call does. `folders` is only called for a path.
pub(crate) fn by_list_of_tools(
    tools: &NameSet,
    tool: &str,
    input: &Value,
    folders: impl FnOnce() -> Folders,
) -> Decision {
    let whole = tools.listing(&meaning(tool));
    if matches!(whole, Listing::Listed(_)) || tools.entry_within(&format!("{tool}(")).is_none() {
        return whole.decision();
    }
    let list = ToolList { tools, tool };
    let key = match tool {
        "Bash" => "command",
        "Read" | "Edit" | "Write" | "MultiEdit" => "file_path",
        "NotebookEdit" => "notebook_path",
        "Grep" => "path",
        // Its pattern may lead elsewhere than its path.
        "Glob" if input["pattern"].as_str().is_some_and(stays_below) => "path",
        "WebFetch" => "url",
        "Agent" => "subagent_type",
        "Skill" => "skill",
        _ => {
            return list
                .doubt("the list has only some calls of this tool, and we cannot tell which");
        }
    };
    let Some(text) = input.get(key).and_then(Value::as_str) else { return missing(key) };
    match key {
        "command" => list.line(text.trim()),
        "file_path" | "notebook_path" | "path" => list.path(text, &folders()),
        "url" => match host_of(text) {
            Ok(host) => list.find(&format!("domain:{}", literal(&host))).decision(),
            Err(reason) => list.doubt(reason),
        },
        _ => list.find(&literal(text)).decision(),
    }
}

fn stays_below(pattern: &str) -> bool {
    !pattern.starts_with(['/', '~'])
        && !pattern.contains("..")
        && !pattern.contains(['{', '(', '\\'])
}

/// A list that has some calls of one tool.
struct ToolList<'a> {
    tools: &'a NameSet,
    tool: &'a str,
}

impl ToolList<'_> {
    fn find(&self, specifier: &str) -> Listing<'_> {
        self.tools.listing(&Meaning::pattern(format!("{}({specifier})", self.tool)))
    }

    fn doubt(&self, reason: &'static str) -> Decision {
        let doubt = Decision::new(Answer::Unknown, reason);
        match self.tools.entry_within(&format!("{}(", self.tool)) {
            Some(entry) => doubt.at(&entry.place),
            None => doubt,
        }
    }

    fn line(&self, line: &str) -> Decision {
        let exact = if has_shell_syntax(line) {
            exact_line(self.tool, line)
        } else {
            Meaning::pattern(format!("{}({})", self.tool, command_subject(line)))
        };
        if let listing @ Listing::Listed(Some(entry)) = self.tools.listing(&exact)
            && entry.meaning.is_same(&exact)
        {
            return listing.decision();
        }
        let Some(script) = Script::within_limits(line) else { return self.doubt(Script::FAILURE) };
        let mut decisions = Vec::new();
        for command in &script.commands {
            let words = [&command.assignments[..], &command.words].concat();
            decisions.push(match self.find(&command_subject(&as_written(&words))) {
                listing @ Listing::Unlisted(_) if script.commands.len() > 1 => listing
                    .decision()
                    .reworded(Answer::Deny, "the agent's list lacks one of the line's commands"),
                Listing::Listed(_) if words.iter().any(|word| word.value.is_none()) => {
                    self.doubt("the shell fills in a part of the command")
                }
                listing => listing.decision(),
            });
        }
        if !script.redirections.is_empty() {
            let reason = "the line redirects to or from a file, which only the whole tool may";
            decisions.push(self.doubt(reason).reworded(Answer::Deny, reason));
        }
        if script.is_intricate {
            decisions
                .push(self.doubt("the line has shell syntax that may do more than its commands"));
        }
        let worst = decisions.into_iter().reduce(|worst, next| worst.or_worse(Some(next)));
        worst.unwrap_or_else(|| self.doubt(Script::FAILURE))
    }

    fn path(&self, path: &str, folders: &Folders) -> Decision {
        let whole = folders.absolute(&folders.start, path).map(|it| without_dots(&it));
        let (Some(whole), false) = (whole, path.contains(['\\', '\0', '%']) || path.trim() != path)
        else {
            return self.doubt("the path has an unusual form");
        };
        let is_placed = folders.is_start_known() || whole.starts_with(&folders.start);
        // A rule may reach one path from the working folder, from the home or from the top.
        let mut roots = vec![("/%project", folders.start.as_path())];
        roots.extend(folders.home.as_deref().map(|home| ("/%home", home)));
        if is_placed || path.starts_with('/') {
            roots.push(("", Path::new("/")));
        }
        let mut best = None;
        for (name, root) in roots {
            let Ok(inside) = whole.strip_prefix(root) else { continue };
            match self.find(&format!("{name}/{}/", literal(&with_slashes(inside)))) {
                listing @ Listing::Listed(_) => return listing.decision(),
                listing @ Listing::Doubtful(_) => best = Some(listing),
                listing => best = best.or(Some(listing)),
            }
        }
        let may_be_in_home = folders.home.is_none()
            && self.tools.entry_within(&format!("{}(/%home", self.tool)).is_some();
        match best {
            _ if may_be_in_home => self.doubt("the list names the home folder, which is not known"),
            Some(listing) if is_placed => listing.decision(),
            _ => self.doubt(UNKNOWN_FOLDER),
        }
    }
}
