use std::collections::HashSet;

use schemars::Schema;

use super::access::MANIFEST;
use super::denials::{self, Denials};
use super::leniency::{self, Saved};
use super::set::names;
use super::{
    Collaboration, ContextMode, Effort, EntryPoints, Iterations, Memory, ScopeName, Set, Text,
    Version, glob, spawn,
};
use crate::access::judge_json_fixes;
use crate::declare::{self, document, json_readers, json_writers, record};
use crate::fs::Source;
use crate::problem::fix::Action;
use crate::problem::{Anchor, Code, Context, Error, Examined, Fix, Problem, Report, words};
use crate::read::Advice;
use crate::read::json;
use crate::value::Field;

record! { in "Zhin";
    /// The `agent.json` of a named Zhin sub-agent.
    ///
    /// Every field guards itself, so the fields can be edited freely. They hold what was written:
    /// nothing is trimmed, and no default is filled in.
    ///
    /// ```
    /// use agent_definition::zhin::{Effort, EntryPoints, Manifest, Set, TriggerRules};
    ///
    /// let mut manifest = Manifest::new(
    ///     "Reviewer".parse()?,
    ///     "1.0.0".parse()?,
    ///     "Reviews changes".parse()?,
    ///     TriggerRules::new(),
    ///     EntryPoints::default(),
    /// );
    /// manifest.tools = Some(Set::new(["read_file", "grep"])?);
    /// manifest.effort = Some(Effort::High);
    /// assert_eq!(Manifest::from_json(&manifest.to_json())?, manifest);
    /// # Ok::<(), agent_definition::Error>(())
    /// ```
    #[derive(Hash)]
    pub struct Manifest {
        /// The name to show. The agent's id is the name of its folder.
        name: Text = "name" required,
        /// The package's version.
        version: Version = "version" required,
        /// What the agent is for.
        description: Text = "description" required,
        /// The keywords and files that call for this agent.
        trigger_rules: TriggerRules = "trigger_rules" required,
        /// The Markdown files that make the prompt, in order.
        entry_points: EntryPoints = "entry_points" required,
        /// The tools that the agent is limited to. An empty list sets no limit.
        tools: Option<Set> = "tools",
        /// The agent's skills. An empty list is the same as none given.
        skills: Option<Set> = "skills",
        /// The tools that the agent is never given, by exact name.
        disallowed_tools: Option<Set> = "disallowed_tools",
        /// Labels.
        tags: Option<Set> = "tags",
        /// Its role. Before `collaboration`, that decided the context where `context_mode` did not.
        role: Option<Text> = "role",
        /// Whether the agent starts from its parent's context.
        context_mode: Option<ContextMode> = "context_mode",
        /// The iteration budget, unless `effort` is set.
        max_iterations: Option<Iterations> = "max_iterations",
        /// The model that the agent runs on.
        model: Option<Text> = "model",
        /// The model's provider.
        provider: Option<Text> = "provider",
        /// The iteration budget, by name. It wins over `max_iterations`.
        effort: Option<Effort> = "effort",
        /// Whose memory the agent uses.
        memory: Option<Memory> = "memory",
        /// The chat platforms that the agent is offered on.
        platforms: Option<Set> = "platforms",
        /// The kinds of conversation that the agent is offered in.
        scopes: Option<Set<ScopeName>> = "scopes",
        /// The permissions that a user needs, every one of them.
        permissions: Option<Set> = "permissions",
        /// Whom it may work with. Zhin refuses this key before @zhin.js/agent-feature 1.1.14.
        collaboration: Option<Collaboration> = "collaboration",
    }
    advice advise;
    rules warn;

    /// The keywords and files that call for an agent.
    #[derive(Default, Hash)]
    pub struct TriggerRules {
        /// Globs for the paths of files. Null is the same as an empty list.
        file_patterns: Field<Set> = "file_patterns" default([]),
        /// Words in a message. Null is the same as an empty list.
        keywords: Field<Set> = "keywords" default([]),
    }
    rules warn_of_patterns;
}

document!(Manifest, json::reread);

impl Manifest {
    /// A manifest with no triggers and the three usual entry points. Until you set `tools`, it has them all.
    ///
    /// # Errors
    ///
    /// If the name or the description is blank, or the version is not one.
    pub fn named(name: &str, version: &str, description: &str) -> Result<Self, Error> {
        Ok(Self::new(
            name.parse()?,
            version.parse()?,
            description.parse()?,
            TriggerRules::new(),
            EntryPoints::default(),
        ))
    }

    /// Adds a tool to `tools`, and says whether that changed. An agent without a list, or with an empty one, has every
    /// tool and stays so.
    ///
    /// # Errors
    ///
    /// If the name is blank, or `disallowed_tools` has it.
    pub fn allow_tool(&mut self, name: &str) -> Result<bool, Error> {
        let tool = name.parse()?;
        if self.disallowed_tools.as_ref().is_some_and(|denied| denied.contains(name)) {
            let message = format!("{} is denied, which outranks `tools`", words::quote(name));
            return Err(Problem::new(Code::CONFLICT, message).at("disallowed_tools").into());
        }
        Ok(self.tools.as_mut().is_some_and(|list| !list.is_empty() && list.insert(tool)))
    }
}
json_readers!(Manifest, judge_fixes);

fn judge_fixes(report: Report, text: &str) -> Report {
    judge_json_fixes(report, &MANIFEST, text)
}
json_writers!(Manifest, editable);

impl Manifest {
    /// The errors and warnings of a text, with locations. The entry files are not looked for:
    /// [`Package::check_path`](super::Package::check_path) does that.
    pub fn check_json(text: &str) -> Report {
        Self::examine_alone(text, Saved::of_text(text)).report
    }

    /// As [`check_json`](Self::check_json), and knowing the file's encoding.
    pub fn check_source(source: &Source) -> Report {
        Self::examine_alone(source.text(), Saved::of(source)).report
    }

    /// The JSON Schema (draft 2020-12) of `agent.json`, generated from the types. It cannot see
    /// that two items of a list differ only in the whitespace around them.
    pub fn schema() -> Schema {
        declare::schema::root::<Self>()
    }

    /// `tools` and `disallowed_tools`.
    pub(super) fn tool_lists(&self) -> [Option<&Set>; 2] {
        [self.tools.as_ref(), self.disallowed_tools.as_ref()]
    }

    pub(super) fn examine_alone(text: &str, saved: Saved) -> Examined<Self> {
        let Examined { value, mut report } = Self::load(text, saved);
        let doubts = value
            .as_ref()
            .and_then(|it| Denials::of(it.tool_lists(), (None, text), std::iter::empty()));
        report.merge(denials::judge(doubts.as_slice(), []));
        Examined { value, report: leniency::judged(report) }
    }

    pub(super) fn load(text: &str, saved: Saved) -> Examined<Self> {
        let mut report = Report::default();
        if saved != Saved::Utf8 {
            let cause = match saved {
                Saved::Utf16 => "it is UTF-16",
                _ => "it starts with a byte order mark",
            };
            let fault = Problem::new(Code::ENCODING, cause)
                .with_help("save it as UTF-8 without a byte order mark")
                .with_fix(Fix::encoding());
            report = leniency::refused(fault.located(text, 0..0)).into();
        }
        let loaded = json::load(text, |_, _| {});
        report.merge(judge_fixes(loaded.report, text));
        Examined { value: loaded.value, report }
    }
}

impl TriggerRules {
    /// The file patterns, which are none if the key is absent or null.
    pub fn file_patterns(&self) -> &[Text] {
        self.file_patterns.as_deref().unwrap_or_default()
    }

    /// The keywords, which are none if the key is absent or null.
    pub fn keywords(&self) -> &[Text] {
        self.keywords.as_deref().unwrap_or_default()
    }
}

fn advise(key: &str) -> Option<Advice> {
    let advice = match key.replace(['_', '-'], "").to_ascii_lowercase().as_str() {
        "$schema" => {
            return Some(Advice::Removal(
                "Zhin allows no `$schema` key; give your editor the schema in its settings",
            ));
        }
        "id" => {
            return Some(Advice::Removal(
                "an agent's id is the name of its folder; remove the key",
            ));
        }
        "keywords" | "filepatterns" => return Some(Advice::Inside("trigger_rules")),
        "contacts" | "acceptsfrom" => return Some(Advice::Inside("collaboration")),
        "prompt" | "systemprompt" | "instructions" => "put the prompt in system.md",
        "allowedtools" => return Some(Advice::Key("tools")),
        _ => return None,
    };
    Some(Advice::Words(advice))
}

fn warn(manifest: &Manifest, cx: &mut Context) {
    if !cx.wants_warnings() {
        return;
    }
    if let (Some(effort), Some(_)) = (manifest.effort, manifest.max_iterations) {
        cx.warn(|| {
            let budget = effort.iterations();
            let message =
                format!("this has no effect: effort `{effort}` sets the budget to {budget}");
            let problem = Problem::new(Code::EFFORT_WINS, message).with_help("keep one of the two");
            problem.at("max_iterations").anchored(Anchor::Key)
        });
    }
    for (key, list, help) in [
        ("tools", &manifest.tools, "list the tools to allow, or use `disallowed_tools`"),
        ("skills", &manifest.skills, "list the skills to allow, or leave the key out"),
    ] {
        if list.as_ref().is_some_and(|list| list.is_empty()) {
            cx.warn(|| {
                let message = format!("an empty list does not mean \"no {key}\": it sets no limit");
                Problem::new(Code::EMPTY_MEANS_UNSET, message).with_help(help).at(key)
            });
        }
    }
    let disallowed: HashSet<_> = names(manifest.disallowed_tools.as_ref()).collect();
    for (index, tool) in names(manifest.tools.as_ref()).enumerate() {
        let (code, fault) = if spawn::is_main_only(tool) {
            (Code::MAIN_AGENT_TOOL, "is never given to a sub-agent")
        } else if disallowed.contains(tool) {
            (Code::CONFLICT, "is also in `disallowed_tools`, which wins")
        } else {
            continue;
        };
        cx.warn(|| {
            let problem = Problem::new(code, format!("{} {fault}", words::quote(tool)));
            // Zhin takes an empty list for no limit, so removal is offered only if a tool stays.
            let fix = Fix::here("remove it", Action::Remove);
            let gives_some = names(manifest.tools.as_ref())
                .any(|it| !super::spawn::is_main_only(it) && !disallowed.contains(it));
            problem
                .with_help("remove it")
                .with_optional_fix(if gives_some { Some(fix) } else { None })
                .at("tools")
                .at(index)
        });
    }
}

fn warn_of_patterns(rules: &TriggerRules, cx: &mut Context) {
    if !cx.wants_warnings() {
        return;
    }
    for (index, pattern) in rules.file_patterns().iter().enumerate() {
        if let Err(problem) = glob::compile(pattern.trimmed()) {
            cx.warn(|| problem.at("file_patterns").at(index));
        }
    }
}
