//! What a skill grants.

use std::path::{Path, PathBuf};

use crate::access::Part::{Sandbox, Skills, SubAgents};
use crate::access::Reading::{Allow, Keys, Level, Neutral, Opaque, OwnLike};
use crate::access::{
    NameSet, Opacity, Place, PlacedValue, Presence, Reading, Rule, Rules, Scale, Use,
};
use crate::adapter::DiffInput;
use crate::claude::NameList;
use crate::claude::text::skill::SkillText;
use crate::claude::text::{lines, stray_settings};
use crate::fs::Source;
use crate::problem::{Problem, Report};
use crate::secret::Sensitivity;
use crate::tooling::access::{HOOKS, Permissions, UNASKED, hooks};
use crate::tooling::meaning;
use crate::tooling::rule::RuleList;
use crate::value::Tree;

const ONLY_BY_PERSON: Scale = Scale::restricting(Skills, Some("false"));

#[rustfmt::skip]
pub(in crate::claude) static CLASSES: Reading = Keys(&[
    ("name description when_to_use argument-hint arguments user-invocable model effort background paths shell
      metadata license compatibility version author tags category", Neutral),
    ("allowed-tools", OwnLike(&Allow(UNASKED))),
    ("disallowed-tools disallowedTools", Reading::OWN_DENIALS),
    ("disable-model-invocation", Level(ONLY_BY_PERSON)),
    ("context agent", Opaque(SubAgents)),
    ("hooks", HOOKS),
]);

static TOOLS: Use = Use::tools(meaning);
static STARTER: Scale = ONLY_BY_PERSON;

/// A skill or a command, as Claude Code has loaded it.
#[derive(Clone)]
pub(in crate::claude) struct FoundSkill {
    /// That of its folder, or for a command the way to its file.
    pub(in crate::claude) name: String,
    pub(in crate::claude) file: PathBuf,
    pub(in crate::claude) frontmatter: Tree,
    pub(in crate::claude) body: String,
    /// Why settings may have ended up in the body.
    stray_settings: Option<Problem>,
    /// What bears on access in frontmatter that we cannot parse. Claude Code takes a little more than we do.
    unparsed: String,
}

impl FoundSkill {
    pub(in crate::claude) fn read(name: String, file: &Path, source: &Source) -> (Self, Report) {
        let text = source.text();
        let SkillText { frontmatter, body_start, fault, report } = SkillText::of_source(source);
        let unparsed =
            if fault.is_some() { lines::of_access(text, &CLASSES) } else { String::new() };
        let (body, stray_settings) =
            (text[body_start..].to_owned(), fault.or_else(|| stray_settings(text)));
        (Self { name, file: file.to_owned(), frontmatter, body, stray_settings, unparsed }, report)
    }

    /// That of its place, and that of its frontmatter.
    pub(in crate::claude) fn names(&self) -> impl Iterator<Item = &str> {
        [self.name.as_str()].into_iter().chain(self.frontmatter.get("name").and_then(Tree::as_str))
    }

    /// Whether the model cannot start it.
    pub(in crate::claude) fn is_only_for_people(&self) -> bool {
        let word = self.frontmatter.get("disable-model-invocation").and_then(Tree::scalar_text);
        word.is_some_and(|word| {
            ["true", "yes", "on", "1"].iter().any(|it| word.eq_ignore_ascii_case(it))
        })
    }

    /// Whether it has rules or hooks, for which Claude Code asks before the model starts it.
    pub(in crate::claude) fn needs_approval(&self) -> bool {
        let has_rules = |list: &Tree| NameList(list.clone()).iter().next().is_some();
        self.frontmatter.get("allowed-tools").is_some_and(has_rules)
            || self.frontmatter.get("hooks").is_some_and(|it| it.entries().next().is_some())
    }

    pub(in crate::claude) fn diff_inputs(&self) -> [DiffInput; 2] {
        let body = DiffInput::body(&self.file, &self.body, self.stray_settings.clone());
        [DiffInput::new(&self.file, self.frontmatter.clone(), &CLASSES), body]
    }

    /// What it gives. A skill of prose alone gives nothing.
    pub(in crate::claude) fn grants(&self) -> Rules {
        let top = PlacedValue::new(&self.frontmatter, Place::of_file(Some(&self.file)));
        let mut rules = permissions(&top, &["allowed-tools"], RuleList::Allow)
            .unasked("allowed-tools", &NameSet::default());
        for command in indexmap::IndexSet::<_>::from_iter(inline_commands(&self.body)) {
            let presence = Presence::Grants("inline command");
            let rule = Rule::group(
                &format!("!{}", command.replace("\r\n", "\n")),
                Sandbox,
                top.place.clone(),
                presence,
                Rules::new(),
            );
            rules.push(rule.titled(Sensitivity::Command.masked(command)).shared());
        }
        if !self.unparsed.is_empty() {
            rules.push(
                Rule::opaque(
                    "frontmatter",
                    Skills,
                    top.place.clone(),
                    Opacity::NotUnderstood,
                    self.unparsed.clone(),
                )
                .shared(),
            );
        }
        if let Some(own) = top.get("hooks").and_then(|it| hooks("hooks", &[it])) {
            let (place, presence) = (top.place.at("hooks"), Presence::Grants("hooks of the skill"));
            rules.push(
                Rule::group("hooks", Sandbox, place, presence, vec![own.shared()])
                    .titled(&*self.name)
                    .shared(),
            );
        }
        rules
    }

    /// What holds it back. That counts only while there is such a skill.
    pub(in crate::claude) fn limits(&self) -> Rules {
        let top = PlacedValue::new(&self.frontmatter, Place::of_file(Some(&self.file)));
        let denials = permissions(&top, &["disallowed-tools", "disallowedTools"], RuleList::Deny);
        let mut rules = Rules::from_iter(denials.filter("disallowed-tools", &TOOLS));
        if self.is_only_for_people()
            && let Some(level) = STARTER.level("true")
        {
            let key = "disable-model-invocation";
            rules.push(Rule::level(key, top.place.at(key), level).shared());
        }
        // Its grants are not to be had before a file of `paths` has been used.
        if let Some(paths) = top.get("paths")
            && self.needs_approval()
        {
            let inside = Rule::of_tree("", Skills, paths.place.clone(), Opacity::Plain, paths.tree);
            rules.push(
                Rule::group("paths", Skills, paths.place, Presence::Limits, vec![inside.shared()])
                    .shared(),
            );
        }
        // In a fork, the skill has the tools of that agent.
        if self.frontmatter.get("context").and_then(Tree::as_str) == Some("fork")
            && let Some(agent) =
                top.get("agent").filter(|it| it.tree.as_str() != Some("general-purpose"))
        {
            let name =
                Rule::of_tree("", SubAgents, agent.place.clone(), Opacity::Plain, agent.tree);
            rules.push(
                Rule::group(
                    "agent",
                    SubAgents,
                    agent.place,
                    Presence::Unordered,
                    vec![name.shared()],
                )
                .shared(),
            );
        }
        rules
    }
}

fn permissions(top: &PlacedValue<'_>, keys: &[&str], list: RuleList) -> Permissions {
    let lists: Vec<_> = keys
        .iter()
        .filter_map(|key| top.get(key))
        .map(|it| (NameList(it.tree.clone()), it.place))
        .collect();
    let rules = lists.iter().flat_map(|(names, place)| {
        names.listed().map(|(index, rule)| {
            (rule, index.map_or_else(|| place.clone(), |index| place.at(index)))
        })
    });
    Permissions::of_rules(list, rules)
}

/// Each `` !`command` `` at the start of a line or after a space, and each fence that opens with `!`.
pub(in crate::claude) fn inline_commands(body: &str) -> Vec<&str> {
    let mut commands = Vec::new();
    let mut rest = body;
    while let Some((command, after)) =
        rest.split_once("```!").and_then(|(_, after)| after.split_once("```"))
    {
        commands.push(command.trim());
        rest = after;
    }
    for (start, mark) in body.match_indices("!`") {
        let starts_a_word = body[..start].chars().next_back().is_none_or(char::is_whitespace);
        if starts_a_word && let Some((command, _)) = body[start + mark.len()..].split_once('`') {
            commands.push(command.trim());
        }
    }
    commands.retain(|command| !command.is_empty());
    commands
}
