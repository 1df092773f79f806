//! A folder of subagents, as a team.

use indexmap::IndexMap;

use super::import;
use crate::claude::places::{self, IN_PROJECT};
use crate::claude::{Project, Subagent, Workspace};
use crate::convert::output::Output;
use crate::convert::team::{KeyRule, MAX_KEY_BYTES};
use crate::convert::{ConvertedTeam, Options, TeamConverter};
use crate::problem::{Code, Error};

impl TeamConverter {
    /// Starts from Claude Code's subagents.
    ///
    /// # Errors
    ///
    /// If there is none, two have one name, or [`Workspace::access`] would fail.
    pub fn from_claude(workspace: &Workspace) -> Result<Self, Error> {
        Self::of_subagents(workspace, None)
    }

    /// Starts from the subagents of a project. Its settings are not converted, so it is a loss that
    /// widens if their rules or hooks hold a subagent back.
    ///
    /// # Errors
    ///
    /// As [`from_claude`](Self::from_claude).
    pub fn from_claude_project(project: &Project) -> Result<Self, Error> {
        Self::of_subagents(project.subagents(), Some(project))
    }

    fn of_subagents(workspace: &Workspace, project: Option<&Project>) -> Result<Self, Error> {
        let session = project.map(Project::session_rules);
        workspace.ensure_whole()?;
        let mut clashes = workspace.report().clone();
        clashes.retain(|problem| problem.code() == Code::DUPLICATE_ITEM);
        clashes.denying(Code::DUPLICATE_ITEM).ensure_valid()?;
        let members = workspace.files().map(|(agent, file)| {
            let restraint = session.as_ref().map_or(Ok(None), |it| it.restraint_of(agent, file))?;
            let converter = import::read(agent, &|name| workspace.agent(name).is_some(), restraint);
            Ok((agent.name().to_string(), converter.map_err(|error| error.in_file(file))?))
        });
        Self::new(members, Vec::new())
    }

    /// Converts to Claude Code's subagents, with a `.claude/agents/KEY.md` for each agent.
    ///
    /// # Errors
    ///
    /// Those of [`Converter::to_claude`](crate::convert::Converter::to_claude), for any agent.
    pub fn to_claude(&self, options: &Options) -> Result<ConvertedTeam<Vec<Subagent>>, Error> {
        let rule = KeyRule {
            is_valid: places::is_file_name,
            is_lower_case: true,
            separator: '-',
            max_len: MAX_KEY_BYTES,
        };
        let mut parts =
            self.each(&rule, |member, position| member.claude(options, Some(position)))?;
        let (mut agents, mut files, mut output) = (Vec::new(), IndexMap::new(), Output::default());
        for (key, agent) in parts.agents.drain(..) {
            output.has_secrets |= agent.frontmatter.mcp_servers.is_some();
            let file = format!("{IN_PROJECT}/{key}.md");
            files.insert(file.clone(), agent.to_markdown());
            output.subagents.insert(key, file);
            agents.push(agent);
        }
        Ok(parts.finish(agents, files, output, options))
    }
}
