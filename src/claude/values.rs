//! The checked values of a subagent.

use indexmap::IndexMap;

use crate::declare::{integer, keyword, text, union};
use crate::problem::{Code, Context, Expected, Problem};
use crate::tooling::{McpServer, read_server};
use crate::value::{Tree, js};

/// Claude Code also refuses the characters that normalise to a colon.
const COLONS: [char; 5] = [':', '：', '﹕', '︓', '⩴'];
const MAX_NAME: usize = 256;

text! {
    /// A subagent's name: 1 to 256 characters, with no colon and no `-` at its start.
    pub struct Name;
    check check_name;
    schema { "type": "string", "maxLength": MAX_NAME, "pattern": "^[^-:：﹕︓⩴][^:：﹕︓⩴]*$" }

    /// When to use a subagent. It is not empty.
    pub struct Description;
    check not_empty;
    schema { "type": "string", "minLength": 1 }
}

fn not_empty(text: &str) -> Result<(), Problem> {
    if text.is_empty() { Err(Problem::new(Code::BLANK, "must not be empty")) } else { Ok(()) }
}

fn check_name(name: &str) -> Result<(), Problem> {
    not_empty(name)?;
    if js::length(name) > MAX_NAME {
        let message = format!("must have at most {MAX_NAME} characters, counted in UTF-16");
        return Err(Problem::new(Code::WRONG_LENGTH, message));
    }
    if name.starts_with('-') || name.contains(COLONS) {
        return Err(Problem::new(
            Code::INVALID_FORMAT,
            "a name cannot start with `-`, or have a colon",
        )
        .with_help("use lower-case letters, with `-` between words"));
    }
    Ok(())
}

integer! {
    /// A number of turns or tokens, from 1.
    pub struct Count(u32) in 1, u32::MAX;
}

keyword! {
    /// Where a subagent keeps its memory between sessions.
    pub enum MemoryScope {
        User = "user",
        Project = "project",
        Local = "local",
    }

    /// Where a subagent works, if not in its parent's folder.
    pub enum Isolation {
        Worktree = "worktree",
        Remote = "remote",
    }

    /// How hard a model thinks.
    pub enum EffortLevel {
        Low = "low",
        Medium = "medium",
        High = "high",
        ExtraHigh = "xhigh",
        Max = "max",
    }

    /// A subagent's colour in the terminal.
    pub enum Color {
        Red = "red",
        Blue = "blue",
        Green = "green",
        Yellow = "yellow",
        Purple = "purple",
        Orange = "orange",
        Pink = "pink",
        Cyan = "cyan",
    }
}

union! {
    /// A subagent's effort.
    pub enum Effort {
        /// A named level.
        Level(EffortLevel),
        /// A number.
        Number(Count),
    }
    choose |tree, cx| match tree {
        Tree::Number(_) => tree.read_as(cx).map(Effort::Number),
        _ => tree.read_as(cx).map(Effort::Level),
    };
}

union! {
    /// An item of `mcpServers`.
    pub enum McpEntry {
        /// The name of a server that the session has.
        Name(String),
        /// Servers of the subagent's own, by name.
        Inline(IndexMap<String, McpServer>),
    }
    choose |tree, cx| match tree {
        Tree::String(_) => tree.read_as(cx).map(McpEntry::Name),
        Tree::Object(_) => inline_servers(tree, cx).map(McpEntry::Inline),
        _ => tree.refuse_as(Expected::STRING_OR_OBJECT.called("a server's name, or `NAME: settings`"), cx),
    };
}

/// Claude Code takes a server without a `type` for a process, whatever else it has.
fn inline_servers(tree: &Tree, cx: &mut Context) -> Option<IndexMap<String, McpServer>> {
    let mut read = |(name, server): (&str, &Tree)| {
        let server = cx.within(name, |cx| match server.get("type") {
            Some(_) => read_server(server, cx),
            None => server.read_as(cx).map(McpServer::Local),
        });
        Some((name.to_owned(), server?))
    };
    // Every server is read before the first failure counts, so that all their faults are reported.
    let all: Vec<_> = tree.entries().map(&mut read).collect();
    all.into_iter().collect()
}
