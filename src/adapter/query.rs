//! A question about loaded agents, and its answer.

use std::{fmt, io};

use serde::Serialize;

use crate::problem::{Code, Error, Problem, Report};
use crate::value::Secret;

/// What to ask of [`Loaded::resolve`](crate::format::Loaded::resolve). As it is, it asks for every agent.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Query {
    pub(crate) agent: Option<String>,
    pub(crate) skills: Vec<String>,
    pub(crate) tool: Option<String>,
    pub(crate) input: Option<Secret<serde_json::Value>>,
    /// As it was loaded.
    pub(crate) uses_this_machine: bool,
}

impl Query {
    /// Asks for every agent, with no skill active.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks for one agent of a folder, workspace or config.
    pub fn agent(mut self, name: impl Into<String>) -> Self {
        self.agent = Some(name.into());
        self
    }

    /// Adds a skill that is active, for a Zhin agent.
    pub fn skill(mut self, name: impl Into<String>) -> Self {
        self.skills.push(name.into());
        self
    }

    /// Asks only whether the agent may use this tool, and why. OpenClaw and Claude Code answer that.
    pub fn tool(mut self, name: impl Into<String>) -> Self {
        self.tool = Some(name.into());
        self
    }

    /// Asks what would become of a call to the [`tool`](Self::tool) with this input. Claude Code answers that.
    pub fn input(mut self, input: serde_json::Value) -> Self {
        self.input = Some(Secret::new(input));
        self
    }

    /// Refuses what no agent of a format could answer.
    pub(crate) fn check(&self, format: &str, support: QuerySupport) -> Result<(), Error> {
        let refuse = |fault: &str| Err(invalid_query(format!("the format `{format}` {fault}")));
        if support == QuerySupport::None {
            return refuse("inherits nothing, and so has nothing to resolve");
        }
        if !self.skills.is_empty() && support != QuerySupport::WithSkills {
            return refuse("has no skills to make active (`--skill`)");
        }
        if let Some(input) = &self.input {
            if support != QuerySupport::WithCall {
                return refuse("cannot be asked about a call (`--input`)");
            }
            if self.tool.is_none() || !input.expose().is_object() {
                return Err(invalid_query(
                    "a call is a tool (`--tool`) and a JSON object as its input (`--input`)",
                ));
            }
        }
        let Some(tool) = &self.tool else { return Ok(()) };
        if !matches!(support, QuerySupport::WithTool | QuerySupport::WithCall) {
            return refuse("cannot be asked about a tool (`--tool`)");
        }
        if tool.contains('*') || tool.trim().to_lowercase().starts_with("group:") {
            return Err(invalid_query(
                "ask about one tool (`--tool`), and not a group or a pattern",
            ));
        }
        Ok(())
    }
}

/// Which parts of a [`Query`] a format answers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum QuerySupport {
    None,
    AgentsOnly,
    WithSkills,
    WithTool,
    /// A tool, and also its input.
    WithCall,
}

pub(crate) fn invalid_query(message: impl Into<String>) -> Error {
    Problem::new(Code::INVALID_QUERY, message.into()).into()
}

/// Agents as they are once they have inherited, in the JSON that `agentdef resolve` prints.
///
/// It holds whatever secrets they do, though `Debug` shows none. It may be far larger than their files,
/// as each agent repeats what it inherits.
pub struct Resolution<'a> {
    view: Box<dyn JsonView + 'a>,
    report: Report,
}

impl<'a> Resolution<'a> {
    pub(crate) fn new(view: impl Serialize + 'a, report: Report) -> Self {
        Self { view: Box::new(view), report }
    }

    /// Writes it on one line.
    ///
    /// # Errors
    ///
    /// If the writer fails.
    pub fn write_json(&self, mut writer: impl io::Write) -> io::Result<()> {
        Ok(self.view.write(&mut writer)?)
    }

    /// Writes it indented by two spaces.
    ///
    /// # Errors
    ///
    /// If the writer fails.
    pub fn write_json_pretty(&self, mut writer: impl io::Write) -> io::Result<()> {
        Ok(self.view.write_pretty(&mut writer)?)
    }

    /// The problems that bear on it. If there are errors, it lacks or misreads what has them.
    pub fn report(&self) -> &Report {
        &self.report
    }
}

impl fmt::Debug for Resolution<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Resolution").field("report", &self.report).finish_non_exhaustive()
    }
}

/// `Serialize` is generic, and so cannot be boxed itself.
trait JsonView {
    fn write(&self, writer: &mut dyn io::Write) -> serde_json::Result<()>;
    fn write_pretty(&self, writer: &mut dyn io::Write) -> serde_json::Result<()>;
}

impl<T: Serialize> JsonView for T {
    fn write(&self, writer: &mut dyn io::Write) -> serde_json::Result<()> {
        serde_json::to_writer(writer, self)
    }

    fn write_pretty(&self, writer: &mut dyn io::Write) -> serde_json::Result<()> {
        serde_json::to_writer_pretty(writer, self)
    }
}
