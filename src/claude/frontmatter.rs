//! The settings of a subagent.

use super::keys::advise;
use super::list::Listed;
use super::tools::{is_known, meant_by, tool_of};
use super::values::*;
use super::{NameList, hooks, list, servers, tools};
use crate::declare::record;
use crate::problem::{Code, Context, Problem, words};
use crate::read::Advice;
use crate::tooling::{PermissionMode, secrets};
use crate::value::{JsonObject, Secret, Tree};

const MODEL_ALIASES: [&str; 5] = ["inherit", "sonnet", "opus", "haiku", "fable"];

record! { in "Claude";
    /// The YAML at the top of a Claude Code subagent.
    ///
    /// An unknown key is kept in `extra`, and so is a value that does not fit its field.
    pub struct Frontmatter + extra(Tolerate("; Claude Code ignores it")) {
        /// What the subagent is called, whatever its file's name.
        name: Name = "name" required,
        /// When to use it.
        description: Description = "description" required,
        /// The only tools that it has. Without this key, or with `*`, it has all.
        tools: Option<NameList> = "tools",
        /// The tools that it never has.
        disallowed_tools: Option<NameList> = "disallowedTools",
        /// `sonnet`, `opus`, `haiku`, `fable`, a model's id, or `inherit` for its parent's.
        model: Option<String> = "model" default("inherit"),
        /// How much it does unasked. Without this key, as much as its parent.
        permission_mode: Option<PermissionMode> = "permissionMode",
        /// After how many turns it stops.
        max_turns: Option<Count> = "maxTurns",
        /// The skills that it starts with. It may load others.
        skills: Option<NameList> = "skills",
        /// The MCP servers that it has besides its parent's, with all their tools.
        mcp_servers: Option<Vec<McpEntry>> = "mcpServers" hidden if crate::declare::has_secret,
        /// What runs on events, by event.
        hooks: Option<Secret<JsonObject>> = "hooks",
        /// Where it keeps notes. This also gives it `Read`, `Write` and `Edit`.
        memory: Option<MemoryScope> = "memory",
        /// Whether it always runs in the background, where it has fewer tools.
        background: Option<bool> = "background" default(false),
        /// How hard it thinks. Without this key, as hard as the session.
        effort: Option<Effort> = "effort",
        /// Where it works.
        isolation: Option<Isolation> = "isolation",
        /// Its colour in the terminal.
        color: Option<Color> = "color",
        /// Its first message, if it is the main agent.
        initial_prompt: Option<String> = "initialPrompt",
        /// At how many tokens its history is compacted.
        auto_compact_window: Option<Count> = "autoCompactWindow",
        /// Whether it goes without CLAUDE.md.
        omit_claude_md: Option<bool> = "omitClaudeMd" default(false),
        /// The agents that watch it, with commas between them.
        observer: Option<String> = "observer",
        /// What those agents are told.
        observer_message: Option<String> = "observerMessage",
        /// Settings that Claude Code is trying out.
        experimental: Option<JsonObject> = "experimental" hidden,
    }
    schema "ClaudeSubagentFrontmatter";
    advice advise;
    rule list::check_shapes(tools, disallowed_tools, skills);
    rule tools::check_allowed(tools, permission_mode);
    rule tools::check_denied(disallowed_tools);
    rule check_model(model);
    rules check_whole;
}

impl Frontmatter {
    /// `model`, or its default, `inherit`.
    pub fn model(&self) -> &str {
        self.model.as_deref().unwrap_or(MODEL_ALIASES[0])
    }

    /// `background`, or its default, `false`.
    pub fn background(&self) -> bool {
        self.background == Some(true)
    }

    /// `omit_claude_md`, or its default, `false`.
    pub fn omit_claude_md(&self) -> bool {
        self.omit_claude_md == Some(true)
    }

    /// Reads it with all that keeps Claude Code from loading it.
    pub(super) fn of_tree(mut tree: Tree, cx: &mut Context) -> Option<Self> {
        // Claude Code takes a number in quotes here.
        if let Some(turns) = tree.child_mut("maxTurns")
            && let Some(number) = turns.as_str().and_then(|text| text.parse::<u32>().ok())
        {
            *turns = Tree::Number(i64::from(number).into());
        }
        let (frontmatter, mut report) = cx.aside(|cx| {
            hooks::check_frontmatter(&tree, cx);
            if cx.wants_warnings() {
                servers::check_variables(&tree, cx);
                check_secrets(&tree, cx);
            }
            tree.read_as::<Self>(cx)
        });
        // A value that has an error needs no warning as well.
        let refused: Vec<_> = report.errors().map(|it| it.pointer().clone()).collect();
        report.retain(|it| it.is_error() || !refused.contains(it.pointer()));
        let is_valid = report.is_valid();
        cx.absorb(report);
        if is_valid { frontmatter } else { None }
    }
}

fn check_secrets(frontmatter: &Tree, cx: &mut Context) {
    for (key, value) in frontmatter.entries() {
        if ["mcpServers", "hooks"].contains(&key) {
            cx.within(key, |cx| secrets::inside(value, cx));
        }
    }
}

fn check_model(model: &Option<String>, cx: &mut Context) {
    let Some(model) = model.as_deref() else { return };
    if let Some(meant) = MODEL_ALIASES.iter().find(|alias| words::is_slip_of(model, alias))
        && !meant.eq_ignore_ascii_case(model)
    {
        cx.warn(|| {
            Problem::new(
                Code::UNKNOWN_VALUE,
                format!("{} is no model's alias", words::quote(model)),
            )
            .suggesting(model, Some(meant))
            .at("model")
        });
    }
}

/// The key that an unknown one surely stands for.
pub(crate) fn misspelt_key(key: &str) -> Option<&'static str> {
    let known = Frontmatter::LAYOUT.keys;
    match advise(key) {
        _ if known.contains(&key) => None,
        Some(Advice::Renamed(meant)) => Some(meant),
        _ => known.iter().copied().find(|meant| words::is_respelling(key, meant)),
    }
}

impl Frontmatter {
    /// `tools`, if it sets a limit.
    pub(crate) fn limit(&self) -> Option<&NameList> {
        self.tools.as_ref().filter(|list| !list.has_star())
    }

    /// The agents that `tools` names in `Agent(a, b)`, unless it may start any.
    pub(super) fn started_agents(&self) -> Option<Vec<&str>> {
        let mut names = Vec::new();
        for entry in self.limit()?.iter().filter(|entry| tool_of(entry) == "Agent") {
            names.extend(list::split(crate::tooling::split_rule(entry).1.filter(|it| *it != "*")?));
        }
        Some(names)
    }

    /// The entries of `disallowedTools` that are in force. A name that we do not know may be a later
    /// release's tool, unless it is a slip.
    pub(crate) fn denials(&self) -> impl Iterator<Item = Listed<'_>> {
        let list = self.disallowed_tools.iter().filter(|list| !list.has_star());
        let may_deny = |entry: &str| {
            is_known(entry)
                || entry == "mcp__*"
                || !tool_of(entry).contains('*') && meant_by(tool_of(entry)).is_none()
        };
        list.flat_map(NameList::listed).filter(move |(_, entry)| may_deny(entry))
    }
}

fn check_whole(frontmatter: &Frontmatter, cx: &mut Context) {
    check_launch(frontmatter, cx);
    check_memory(frontmatter, cx);
}

/// People give a memory to a subagent that is meant to change nothing.
fn check_memory(frontmatter: &Frontmatter, cx: &mut Context) {
    let (Some(list), Some(_)) = (frontmatter.limit(), frontmatter.memory) else { return };
    let is_writer = |entry: &str| matches!(tool_of(entry), "Write" | "Edit");
    if !list.iter().any(is_writer) && !frontmatter.denials().any(|(_, entry)| is_writer(entry)) {
        cx.warn(|| {
            Problem::new(
                Code::IGNORED_BY_CLAUDE,
                "`memory` gives the subagent `Write` and `Edit`, though `tools` leaves them out",
            )
            .with_help("if that is meant, list them in `tools`; if not, remove `memory`")
            .at("memory")
        });
    }
}

fn check_launch(frontmatter: &Frontmatter, cx: &mut Context) {
    let Some(list) = frontmatter.limit() else { return };
    // Claude Code starts a subagent whose list is empty, and gives it no tools.
    if list.iter().next().is_none() {
        return;
    }
    if frontmatter.memory.is_none()
        && frontmatter.mcp_servers.as_ref().is_none_or(Vec::is_empty)
        && !list.iter().any(is_known)
    {
        cx.warn(|| {
            Problem::new(Code::NEVER_LAUNCHED, "none of these is a tool of Claude Code 2.1.358, which refuses to start such a subagent")
                .with_help("for every tool, leave `tools` out")
                .at("tools")
        });
    }
}
