//! A question about loaded agents, and its answer.

use std::{fmt, io};

use serde::Serialize;

use crate::access::{Access, Call, Decision, Grant, Part, Team};
use crate::problem::{Code, Error, Problem, Report, words};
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

    /// Asks only whether the agent may use this tool, and why.
    pub fn tool(mut self, name: impl Into<String>) -> Self {
        self.tool = Some(name.into());
        self
    }

    /// Asks what would become of a call to the [`tool`](Self::tool) with this input.
    pub fn input(mut self, input: serde_json::Value) -> Self {
        self.input = Some(Secret::new(input));
        self
    }

    pub(crate) fn call(&self) -> Option<Call<'_>> {
        Some(Call::tool(self.tool.as_ref()?, self.input.as_ref()?.expose()))
    }

    /// The agent that was asked for, or else the only one.
    pub(crate) fn agent_of<'a>(&self, team: &'a Team) -> Result<&'a Access, Error> {
        const MAX_NAMED: usize = 20;
        let agent =
            self.agent.as_deref().map_or_else(|| team.sole_agent(), |name| team.agent(name));
        agent.ok_or_else(|| {
            let names = team.agents().take(MAX_NAMED).map(|it| words::escape(it.agent()));
            invalid_query(format!("name one of the agents: {}", Vec::from_iter(names).join(", ")))
        })
    }

    /// The answer about the tool, for an agent of `team`.
    pub(crate) fn ask_of_tool(
        &self,
        team: &Team,
        report: Report,
    ) -> Result<Resolution<'static>, Error> {
        let Some(tool) = &self.tool else { return Err(invalid_query("name a tool (`--tool`)")) };
        let mut access = self.agent_of(team)?.clone();
        if self.uses_this_machine
            && let Ok(folder) = std::env::current_dir()
        {
            access = access.in_folder(folder);
        }
        let decision = self.call().map(|call| access.decide(call));
        Ok(Resolution::new(ToolView::of(&access, tool, decision), report))
    }

    /// Refuses what no agent of a format could answer.
    pub(crate) fn check(&self, format: &str, support: QuerySupport) -> Result<(), Error> {
        let refuse = |fault: &str| Err(invalid_query(format!("the format `{format}` {fault}")));
        if support == QuerySupport::None
            || support == QuerySupport::OnlyTools && self.tool.is_none()
        {
            return refuse("inherits nothing, and so has nothing to resolve");
        }
        if !self.skills.is_empty() && support != QuerySupport::WithSkills {
            return refuse("has no skills to make active (`--skill`)");
        }
        if self
            .input
            .as_ref()
            .is_some_and(|input| self.tool.is_none() || !input.expose().is_object())
        {
            return Err(invalid_query(
                "a call is a tool (`--tool`) and a JSON object as its input (`--input`)",
            ));
        }
        let Some(tool) = &self.tool else { return Ok(()) };
        if !self.skills.is_empty() {
            return Err(invalid_query(
                "ask about a tool (`--tool`) or for active skills (`--skill`), and not both",
            ));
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
    /// It inherits nothing, but answers about a tool and a call.
    OnlyTools,
    Agents,
    WithSkills,
}

#[derive(Serialize)]
pub(crate) struct ToolView {
    allowed: Option<bool>,
    #[serde(flatten)]
    decision: Option<Decision>,
    /// Left out beside a decision, which has its own reason.
    #[serde(skip_serializing_if = "Option::is_none")]
    grants: Option<Vec<Grant>>,
}

impl ToolView {
    pub(crate) fn of(access: &Access, tool: &str, decision: Option<Decision>) -> Self {
        let of_tools =
            || access.grants().into_iter().filter(|it| it.part() == Part::Tools).collect();
        let grants = if decision.is_none() { Some(of_tools()) } else { None };
        Self { allowed: access.allows(Part::Tools, tool), decision, grants }
    }
}

pub(crate) fn invalid_query(message: impl Into<String>) -> Error {
    Problem::new(Code::INVALID_QUERY, message.into()).into()
}

/// Agents as they are once they have inherited, in the JSON that `agentdef resolve` prints.
///
/// It holds whatever secrets they do, though `Debug` shows none. It may be far larger than their files,
/// as each agent repeats what it inherits.
pub struct Resolution<'a> {
    view: Box<dyn JsonView + Send + Sync + 'a>,
    report: Report,
}

impl<'a> Resolution<'a> {
    pub(crate) fn new(view: impl Serialize + Send + Sync + 'a, report: Report) -> Self {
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
