//! What Zhin's template asks of a well-written skill. No parser of Zhin's checks any of it.

use super::{Skill, heading};
use crate::problem::{Code, Context, Problem, Report};

const TRIGGER_WORDS: &[&str] =
    &["trigger", "use when", "used when", "use for", "use this", "触发", "何时", "适用", "当用户"];

const FAILURE_WORDS: &[&str] =
    &["fail", "fallback", "error", "troubleshoot", "失败", "兜底", "错误", "故障", "异常", "排查"];

const CONSTRAINT_WORDS: &[&str] = &[
    "not to do",
    "do not",
    "don't",
    "don’t",
    "never",
    "avoid",
    "constraint",
    "anti-pattern",
    "不要",
    "禁止",
    "不得",
    "反例",
    "约束",
];

impl Skill {
    /// Warnings for what Zhin's template asks of a skill and this one lacks: triggers, numbered
    /// steps, a section on failures, and one on what not to do.
    ///
    /// No check includes these. They are found by looking for English and Chinese words, which is
    /// this crate's convention.
    pub fn advice(&self) -> Report {
        let has_section = |words| prose(&self.body).filter_map(heading).any(|h| mentions(h, words));
        let has_triggers = self.always()
            || self.keywords().next().is_some()
            || self.description().is_some_and(|text| mentions(text, TRIGGER_WORDS));
        let checks = [
            (
                has_triggers,
                Code::SKILL_WITHOUT_TRIGGERS,
                "nothing says when to use the skill",
                "add `keywords`, or say \"Use when …\" in the description",
            ),
            (
                prose(&self.body).any(is_step),
                Code::SKILL_WITHOUT_STEPS,
                "the skill has no numbered steps",
                "number the steps, each with its input, action and output",
            ),
            (
                has_section(FAILURE_WORDS),
                Code::SKILL_WITHOUT_FAILURES,
                "the skill has no section on failures",
                "add a heading such as \"Failures and fallbacks\"",
            ),
            (
                has_section(CONSTRAINT_WORDS),
                Code::SKILL_WITHOUT_CONSTRAINTS,
                "the skill has no section on what not to do",
                "add a heading such as \"What not to do\"",
            ),
        ];
        let mut cx = Context::with_warnings();
        for (_, code, message, help) in checks.into_iter().filter(|(is_met, ..)| !is_met) {
            cx.warn(|| Problem::new(code, message).with_help(help));
        }
        cx.finish()
    }
}

fn mentions(text: &str, words: &[&str]) -> bool {
    let text = text.to_lowercase().replace(char::is_whitespace, " ");
    words.iter().any(|word| text.contains(word))
}

/// The lines outside fenced code.
fn prose(body: &str) -> impl Iterator<Item = &str> {
    let mut open: Option<&str> = None;
    body.split(['\n', '\r']).map(str::trim).filter(move |line| {
        let rest = line.trim_start_matches(['`', '~']);
        let fence = &line[..line.len() - rest.len()];
        if fence.len() < 3 {
            return open.is_none();
        }
        match open {
            None => open = Some(fence),
            Some(opening) if rest.is_empty() && fence.starts_with(opening) => open = None,
            Some(_) => {}
        }
        false
    })
}

/// `1. Do this`, `2) Do that`, `3、…`, `Step 4` or `第 5 步`, also as a heading or in bold.
fn is_step(line: &str) -> bool {
    let line = heading(line).unwrap_or(line).trim_start_matches('*');
    let line = line.to_lowercase().replace(char::is_whitespace, " ");
    let is_digit = |c: char| c.is_ascii_digit() || "一二三四五六七八九十".contains(c);
    let named = ["step", "步骤", "第"].into_iter().find(|word| line.starts_with(word));
    let number = line[named.map_or(0, str::len)..].trim_start();
    let rest = number.trim_start_matches(is_digit);
    if rest.len() == number.len() {
        return false;
    }
    match named {
        Some("第") => rest.trim_start().starts_with('步'),
        Some(_) => true,
        None => [". ", ") ", "、", "）"].iter().any(|mark| rest.starts_with(mark)),
    }
}
