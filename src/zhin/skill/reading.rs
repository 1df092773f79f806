//! Reading a skill as Zhin does and, where Zhin would fail by a slip, as its author meant.

use std::ops::Range;

use super::fence::{self, SkillBlock, Slip};
use super::{Frontmatter, Skill};
use crate::access::{Class, judge_fixes_with};
use crate::problem::{Code, Context, Examined, Fix, Problem, Report, limits, words};
use crate::syntax::yaml::{self, js_yaml};
use crate::syntax::{Content, Node, start_of};
use crate::value::{Tree, js};
use crate::zhin::access::FRONTMATTER;
use crate::zhin::leniency::{self, Saved};
use crate::zhin::{SkillName, Text};

type Parse = fn(&str, Range<usize>) -> Result<Node, Problem>;

pub(super) struct SkillReader<'a> {
    pub(super) text: &'a str,
    pub(super) saved: Saved,
    pub(super) folder: Option<&'a str>,
    pub(super) wants_warnings: bool,
}

impl SkillReader<'_> {
    pub(super) fn load(&self) -> Examined<Skill> {
        if let Err(problem) = limits::check_size(self.text.len()) {
            return Examined::failed(problem);
        }
        // Zhin looks for `---` at the very first character, so a byte order mark or UTF-16 hides
        // the frontmatter from it.
        if self.saved != Saved::Utf8 {
            return self.unseen();
        }
        let Some(seen) = fence::seen(self.text) else {
            return self.unseen();
        };
        let by_zhin = self.read(Some(&seen), js_yaml::parse_within, Vec::new());
        if by_zhin.value.is_some() {
            return by_zhin;
        }
        // Zhin would throw. It may have missed a faulty closing fence and run on to a `---` in the
        // body, or js-yaml may refuse YAML that other parsers take. In both cases the skill is read
        // as it was meant, and Zhin's refusal is reported with it.
        let (block, slips) = fence::meant(self.text);
        let (meant, faults) = match slips.first() {
            Some(slip) => (self.leniently(block.as_ref(), &[]), slip.overrun(self.text).into()),
            None => {
                let meant = self.read(block.as_ref(), yaml::parse_within, Vec::new());
                if meant.value.is_none() {
                    return by_zhin;
                }
                (meant, by_zhin.report)
            }
        };
        let mut report = Report::default();
        for fault in faults.errors() {
            report.merge(leniency::refused(fault.clone()).into());
        }
        report.merge(meant.report);
        Examined { value: meant.value, report }
    }

    /// A file in which Zhin finds no frontmatter.
    fn unseen(&self) -> Examined<Skill> {
        let (mut block, mut slips) = fence::meant(self.text);
        let is_prose = |block: &SkillBlock| {
            let node = yaml::parse_within(self.text, block.yaml.clone());
            node.is_ok_and(|node| !matches!(node.content, Content::Object(_)))
        };
        // Text between two rules, which is not meant as frontmatter.
        if !slips.is_empty() && block.as_ref().is_some_and(is_prose) {
            (block, slips) = (None, Vec::new());
        }
        if block.is_some() && self.saved == Saved::Marked {
            slips.insert(0, Slip::byte_order_mark(self.text));
        }
        let mut warnings: Vec<_> = slips.iter().map(|slip| slip.unseen(self.text)).collect();
        if self.saved == Saved::Utf16 {
            warnings.insert(0, leniency::garbled().located(self.text, 0..0));
        }
        self.leniently(block.as_ref(), &warnings)
    }

    /// As js-yaml would read the block, or else as other programs do.
    fn leniently(&self, block: Option<&SkillBlock>, warnings: &[Problem]) -> Examined<Skill> {
        let strict = self.read(block, js_yaml::parse_within, warnings.to_vec());
        if strict.value.is_some() {
            return strict;
        }
        let lenient = self.read(block, yaml::parse_within, warnings.to_vec());
        if lenient.value.is_some() { lenient } else { strict }
    }

    fn read(
        &self,
        block: Option<&SkillBlock>,
        parse: Parse,
        warnings: Vec<Problem>,
    ) -> Examined<Skill> {
        let text = self.text;
        let mut cx =
            if self.wants_warnings { Context::with_warnings() } else { Context::default() };
        for warning in warnings {
            cx.warn(|| warning);
        }
        let root = block.and_then(|block| cx.accept(parse(text, block.yaml.clone())));
        let frontmatter = root.as_ref().and_then(|root| self.frontmatter(root.to_tree(), &mut cx));
        let body_start = block.map_or(start_of(text), |block| block.body_start);
        let body = cx.accept(Text::new(&text[body_start..]).map_err(|_| {
            Problem::new(Code::BLANK, "the skill has no instructions")
                .with_help("write them in Markdown, below any frontmatter")
                .located(text, body_start..body_start)
        }));
        let value = match body {
            Some(body) if cx.errors() == 0 => Some(Skill { frontmatter, body }),
            _ => None,
        };
        let root = root.unwrap_or_else(|| Node::new(Content::Scalar(Tree::Null), 0..0));
        let report = root.locate(cx.finish(), text);
        let report = judge_fixes_with(report, &FRONTMATTER, || root.to_tree());
        Examined { value, report: report.map(|problem| with_judged_fence(problem, &root)) }
    }

    fn frontmatter(&self, mut tree: Tree, cx: &mut Context) -> Option<Frontmatter> {
        let Tree::Object(entries) = &mut tree else {
            cx.error(|| {
                Problem::new(Code::WRONG_TYPE, "the frontmatter has no keys")
                    .with_help("write lines of `key: value`, or remove both fences")
            });
            return None;
        };
        // Zhin trims the items of `scopes`. `Scope` reads only the exact word, so trim them first.
        if let Some(Tree::Array(scopes)) = entries.get_mut("scopes") {
            for scope in scopes {
                if let Tree::String(text) = scope {
                    *text = js::trim(text).to_owned();
                }
            }
        }
        // The name is taken from the tree, so that a mismatch is reported even if another key has
        // a fault.
        let name = tree.get("name").and_then(Tree::as_str).and_then(|name| name.parse().ok());
        if let (Some(name), Some(folder)) = (name, self.folder) {
            cx.accept(check_name(&name, folder));
        }
        tree.read_as(cx)
    }
}

pub(super) fn check_name(name: &SkillName, folder: &str) -> Result<(), Problem> {
    if name.trimmed() == folder {
        return Ok(());
    }
    let fix = Fix::respell(name, folder).guess();
    let (name, folder) = (words::quote(name), words::quote(folder));
    let message = format!("the skill is named {name}, but its folder is {folder}");
    Err(Problem::new(Code::SKILL_NAME_MISMATCH, message)
        .with_help("make them the same, or leave `name` out")
        .with_fix(fix)
        .at("name"))
}

/// To mend a fence brings all the frontmatter into force. A review cannot tell how much of it Zhin
/// saw before, so that is safe only if none of it bears on access.
fn with_judged_fence(problem: Problem, frontmatter: &Node) -> Problem {
    let is_neutral = |key| FRONTMATTER.child(key).is_some_and(|it| it.class() == Class::Neutral);
    if problem.code() != Code::UNSEEN_BY_ZHIN
        || frontmatter.to_tree().entries().all(|(key, _)| is_neutral(key))
    {
        return problem;
    }
    let fix = problem.fix().cloned().map(Fix::guess);
    problem.with_optional_fix(fix)
}
