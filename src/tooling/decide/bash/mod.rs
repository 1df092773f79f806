//! Running a command line. Each of its commands and redirections is decided, and the worst counts.

#[cfg(feature = "calls")]
mod parser;
mod programs;
pub(super) mod rules;
pub(super) mod script;

use std::path::{Path, PathBuf};

use self::programs::{Kind, is_beyond_patterns, unwrapped};
use self::script::{Command, Script, Word};
use super::files::{FileUse, Target};
use super::{ToolCall, missing};
use crate::access::{Answer, Decision};
use crate::tooling::PermissionMode;
use crate::tooling::rule::RuleList;

fn unknown(reason: &'static str) -> Decision {
    Decision::new(Answer::Unknown, reason)
}

/// The first of the worst. `doubts_hide_denial` is whether an unknown one may really be a denial.
fn worst(decisions: Vec<Decision>, doubts_hide_denial: bool) -> Option<Decision> {
    decisions.into_iter().min_by_key(|decision| match decision.answer() {
        Answer::Deny => 0,
        Answer::Unknown if doubts_hide_denial => 1,
        Answer::Ask => 2,
        Answer::Unknown => 3,
        Answer::Allow => 4,
    })
}

/// A line that is being decided.
struct Line<'a> {
    call: &'a ToolCall<'a>,
    /// What allows every command: the mode, the bare tool, or a rule for exactly this line.
    blanket: Option<Decision>,
    folder: PathBuf,
    /// What denies a part, asks about it, or may.
    held: Vec<Decision>,
    /// For each part, whether anything allows it.
    parts: Vec<Decision>,
}

impl ToolCall<'_> {
    pub(super) fn bash(&self) -> Decision {
        let Some(text) = self.text("command").map(str::trim) else { return missing("command") };
        let of_whole = self.holding_rule(&[text.to_owned()]);
        let Some(script) = Script::within_limits(text) else {
            return match of_whole {
                Some(denial) if denial.answer() == Answer::Deny => denial,
                _ => unknown(Script::FAILURE),
            };
        };
        let exact = self.command_rule(RuleList::Allow, text).filter(|rule| rule.is_exact());
        let blanket = self
            .bypass()
            .or_else(|| self.rule_for_all(RuleList::Allow))
            .or(exact.map(|it| it.decision()));
        let mut line = Line {
            call: self,
            blanket,
            folder: self.policy.folders.start.clone(),
            held: Vec::new(),
            parts: Vec::new(),
        };
        if script.commands.len() > 1 {
            line.held.extend(of_whole);
        }
        for command in &script.commands {
            line.add_command(command);
        }
        for redirection in &script.redirections {
            line.add_path(
                &redirection.target,
                if redirection.is_write { FileUse::Write } else { FileUse::Read },
            );
        }
        line.finish(&script)
    }
}

impl Line<'_> {
    fn finish(self, script: &Script) -> Decision {
        if let Some(held) = worst(self.held, true) {
            return held;
        }
        let Some(decision) = worst(self.parts, false) else {
            return unknown("the line has no command");
        };
        let policy = self.call.policy;
        match (decision.answer(), &policy.sandbox) {
            (Answer::Ask, Some(place)) => decision
                .but(Answer::Unknown, "it runs unasked if this machine can start the sandbox")
                .at(place),
            (Answer::Allow, _)
                if script.has_background || script.is_intricate && self.blanket.is_none() =>
            {
                decision.but(Answer::Unknown, "Claude Code may ask about the line's shell syntax")
            }
            (Answer::Allow, _)
                if self.call.mode == PermissionMode::Auto && decision.rule().is_some() =>
            {
                decision.but(Answer::Unknown, "the mode `auto` sets broad rules aside")
            }
            _ => decision,
        }
    }

    fn add_command(&mut self, command: &Command) {
        let words = unwrapped(&command.words);
        self.held.extend(self.call.rule_against(command));
        if words.first().is_some_and(|name| name.value.is_none()) {
            self.held.push(unknown("the shell fills in the program's name"));
        }
        let allowed = self.blanket.clone().or_else(|| self.by_pattern(command, words));
        let by_default = match programs::kind(words) {
            Kind::Reads(operands) => {
                self.add_operands(operands, FileUse::Read);
                Decision::new(Answer::Allow, "the command only reads")
            }
            Kind::Writes(operands) => {
                self.add_operands(operands, FileUse::Write);
                self.by_mode_for_edits(Answer::Allow)
            }
            Kind::ChangesFolder(folder) => return self.change_folder(folder),
            Kind::MayRead => {
                self.doubt_operands(words, &[FileUse::Read], true);
                unknown("Claude Code runs this program unasked with some of its options")
            }
            Kind::MayWrite => {
                self.doubt_operands(words, &[FileUse::Read, FileUse::Write], true);
                if words[0].text() == "sed" {
                    unknown("Claude Code runs `sed` unasked with some scripts")
                } else {
                    self.by_mode_for_edits(Answer::Unknown)
                }
            }
            Kind::Other if programs::WRAPPERS.contains(&words[0].text()) && words.len() > 1 => {
                self.doubt_operands(words, &[FileUse::Read, FileUse::Write], false);
                unknown("Claude Code may see through this wrapper")
            }
            Kind::Other => {
                self.doubt_operands(words, &[FileUse::Read], false);
                Decision::new(Answer::Ask, "no rule allows the command")
            }
        };
        let is_by_default = by_default.is_allowed() && command.assignments.is_empty();
        self.parts.push(match allowed {
            Some(allowed) if allowed.is_allowed() || !is_by_default => allowed,
            _ if by_default.is_allowed() && !is_by_default => {
                by_default.but(Answer::Unknown, "it sets a variable")
            }
            _ => by_default,
        });
        if self.has_moved() && self.call.policy.rules.denies_paths(&["Read"]) {
            self.parts.push(unknown(
                "where a path is denied, Claude Code may ask about a command after a `cd`",
            ));
        }
        // Another folder may hold another repository, whose settings can run anything.
        if words.first().is_some_and(|name| name.text() == "git") && self.has_moved() {
            self.parts.push(unknown("Claude Code may ask about `git` after a `cd`"));
        }
    }

    fn by_pattern(&self, command: &Command, words: &[Word]) -> Option<Decision> {
        let allowed = self.call.rule_for(command)?;
        let is_expanded = command.assignments.iter().chain(words).any(|word| word.value.is_none());
        if allowed.is_allowed() && (is_expanded || is_beyond_patterns(words)) {
            return Some(
                allowed
                    .but(Answer::Unknown, "Claude Code has checks of its own for such a command"),
            );
        }
        Some(allowed)
    }

    fn by_mode_for_edits(&self, answer: Answer) -> Decision {
        match self.call.mode {
            PermissionMode::AcceptEdits => self.call.by_mode(answer),
            _ => Decision::new(Answer::Ask, "no rule allows the command"),
        }
    }

    fn has_moved(&self) -> bool {
        self.folder != self.call.policy.folders.start
    }

    fn change_folder(&mut self, folder: &Word) {
        self.add_path(folder, FileUse::Read);
        match self.target(folder) {
            Ok(target) => self.folder = target.into_path(),
            Err(doubt) => self.held.push(doubt),
        }
    }

    fn target(&self, word: &Word) -> Result<Target, Decision> {
        match &word.value {
            Some(path) => self.call.target(Path::new(&self.folder), path),
            None => Err(unknown("the shell fills in a path")),
        }
    }

    /// A path that we cannot tell may be one that a rule denies.
    fn add_doubt(&mut self, doubt: Decision) {
        if self.call.policy.rules.denies_paths(&["Read", "Edit"]) {
            self.held.push(doubt)
        } else {
            self.parts.push(doubt)
        }
    }

    fn add_operands(&mut self, words: &[Word], usage: FileUse) {
        for word in words.iter().filter(|word| !word.text().starts_with('-')) {
            let Some(target) = self.checked_target(word, usage) else { continue };
            let decision = match usage {
                FileUse::Write if self.call.holds_project(&target) => {
                    unknown("Claude Code may guard this folder")
                }
                // The command's own rule covers what it writes within the working folders.
                FileUse::Write
                    if self.call.is_in_working_folder(&target) && self.blanket.is_none() =>
                {
                    let allowed =
                        Decision::new(Answer::Allow, "the path is in the working folders");
                    self.call.unless_protected(&target, allowed)
                }
                _ => self.by_path(&target, usage),
            };
            if !decision.is_allowed() {
                self.parts.push(decision);
            }
        }
    }

    fn add_path(&mut self, word: &Word, usage: FileUse) {
        if let Some(target) = self.checked_target(word, usage) {
            self.parts.push(self.by_path(&target, usage));
        }
    }

    /// Takes note of whatever holds the path back.
    fn checked_target(&mut self, word: &Word, usage: FileUse) -> Option<Target> {
        let target = self.target(word).map_err(|doubt| self.add_doubt(doubt)).ok()?;
        self.held.extend(self.call.held(&target, usage));
        if word.text().starts_with('~') && self.blanket.is_none() {
            self.parts.push(unknown("Claude Code may ask about a path with `~`"));
        }
        if usage == FileUse::Write {
            let unreadable = self.call.path_rule(RuleList::Deny, "Read", &target);
            self.held
                .extend(unreadable.map(|it| it.but(Answer::Unknown, "perhaps only for reading")));
            if self.has_moved() {
                self.parts.push(unknown("Claude Code may ask about writing after a `cd`"));
            }
        }
        Some(target)
    }

    fn by_path(&self, target: &Target, usage: FileUse) -> Decision {
        if let Some(bypass) = self.call.bypass() {
            return bypass;
        }
        let whole_tool = self.call.rule_for_all(RuleList::Allow);
        let decision = match usage {
            FileUse::Read => self.call.read(target, whole_tool),
            FileUse::Write => self.call.write(target, whole_tool),
        };
        if decision.answer() == Answer::Ask
            && self.blanket.as_ref().is_some_and(|it| it.rule() != Some("Bash"))
        {
            return decision.but(Answer::Unknown, "a rule allows this very line");
        }
        decision
    }

    /// For a program of which we do not know which words Claude Code takes for paths. `is_confined` is
    /// whether it keeps those within the working folders.
    fn doubt_operands(&mut self, words: &[Word], usages: &[FileUse], is_confined: bool) {
        const UNSURE: &str = "only if Claude Code takes that word for a path";
        for word in words.iter().skip(1) {
            let operand = match word.text().split_once('=') {
                Some((option, value)) if option.starts_with('-') => Word::bare(value),
                _ if word.text().starts_with('-') => continue,
                _ => word.clone(),
            };
            let target = match self.target(&operand) {
                Ok(target) => target,
                Err(doubt) if is_confined => return self.add_doubt(doubt),

                Err(_) => continue,
            };
            for &usage in usages {
                let held =
                    self.call.held(&target, usage).filter(|it| is_confined || it.rule().is_some());
                self.held.extend(held.map(|it| it.but(Answer::Unknown, UNSURE)));
            }
            if !is_confined {
                continue;
            }
            let inside = Decision::new(Answer::Allow, "the path is in the working folders");
            let is_plain = !usages.contains(&FileUse::Write)
                || self.call.unless_protected(&target, inside).is_allowed();
            if !is_plain || !self.call.is_in_working_folder(&target) && self.blanket.is_none() {
                self.parts.push(unknown("Claude Code may ask about one of the command's paths"));
            }
        }
    }
}
