//! Trying the `Bash` rules against one command.

use super::programs::{HARMLESS_VARIABLES, WRAPPERS, unwrapped};
use super::script::{Command, Word};
use crate::access::{Answer, Decision};
use crate::tooling::access::command_subject;
use crate::tooling::decide::ToolCall;
use crate::tooling::decide::rules::LoadedRule;
use crate::tooling::rule::RuleList;

/// How many words after a wrapper may be the start of the command that it runs.
const MAX_WRAPPER_WORDS: usize = 12;

/// As they are written, but for quotes around the program's name.
pub(in crate::tooling::decide) fn as_written(words: &[Word]) -> String {
    let mut texts: Vec<_> = words.iter().map(|word| word.written.as_str()).collect();
    if let (Some(text), Some(name)) = (texts.first_mut(), words.first()) {
        *text = name.text();
    }
    texts.join(" ")
}

fn without_quotes(words: &[Word]) -> String {
    Vec::from_iter(words.iter().map(Word::text)).join(" ")
}

impl ToolCall<'_> {
    pub(super) fn command_rule(&self, list: RuleList, text: &str) -> Option<&LoadedRule> {
        self.policy.rules.for_command(list, &command_subject(text))
    }

    /// A denial comes before a question, unless that alone is for exactly this command.
    pub(super) fn holding_rule(&self, texts: &[String]) -> Option<Decision> {
        let find = |list| {
            texts
                .iter()
                .filter_map(|text| self.command_rule(list, text))
                .min_by_key(|it| !it.is_exact())
        };
        let rule = match (find(RuleList::Deny), find(RuleList::Ask)) {
            (Some(denial), Some(question)) if question.is_exact() && !denial.is_exact() => question,
            (denial, question) => denial.or(question)?,
        };
        Some(rule.decision())
    }

    /// These rules see through any variable, `env` and the program's folder.
    pub(super) fn rule_against(&self, command: &Command) -> Option<Decision> {
        let mut words = unwrapped(&command.words);
        let mut texts = vec![
            as_written(&[&command.assignments[..], &command.words].concat()),
            as_written(&command.words),
        ];
        if let [name, next, ..] = words
            && name.text() == "env"
            && !next.text().starts_with('-')
            && !next.text().contains('=')
        {
            words = &words[1..];
        }
        let text = as_written(words);
        let in_system_folder =
            ["/usr/bin/", "/bin/"].iter().find_map(|folder| text.strip_prefix(folder));
        texts.extend(in_system_folder.map(str::to_owned));
        texts.push(text);
        if let Some(decision) = self.holding_rule(&texts) {
            return Some(decision);
        }
        let doubt = self.holding_rule(&other_readings(&command.words))?;
        Some(
            doubt.but(
                Answer::Unknown,
                "only if Claude Code sees through the way that this is written",
            ),
        )
    }

    pub(super) fn rule_for(&self, command: &Command) -> Option<Decision> {
        let find = |text: &str| Some(self.command_rule(RuleList::Allow, text)?.decision());
        let words = unwrapped(&command.words);
        let is_harmless = |word: &Word| {
            word.text().split_once('=').is_some_and(|(name, _)| HARMLESS_VARIABLES.contains(&name))
        };
        let whole = find(&as_written(&[&command.assignments[..], &command.words].concat()));
        if command.assignments.iter().all(is_harmless)
            && let Some(allowed) = whole.clone().or_else(|| find(&as_written(words)))
        {
            return Some(allowed);
        }
        let doubt =
            whole.or_else(|| other_readings(&command.words).iter().find_map(|text| find(text)))?;
        Some(doubt.but(Answer::Unknown, "perhaps not in the way that this is written"))
    }
}

/// What the command may come to, without its quotes, its folder and whatever wraps it.
fn other_readings(words: &[Word]) -> Vec<String> {
    let name = words.first().map_or("", Word::text);
    let is_wrapped = WRAPPERS.contains(&name.rsplit('/').next().unwrap_or(name));
    let starts = if is_wrapped { words.len().min(MAX_WRAPPER_WORDS) } else { 1 };
    let mut texts = Vec::new();
    for start in 0..starts {
        let text = without_quotes(&words[start..]);
        if let Some(name) = words.get(start).map(Word::text)
            && name.starts_with('/')
        {
            texts.push(text[name.rfind('/').map_or(0, |slash| slash + 1)..].to_owned());
        }
        texts.extend([text, as_written(&words[start..])]);
    }
    texts
}
