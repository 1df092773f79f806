use std::path::PathBuf;

use agent_definition::Code;
use agent_definition::format::{Format, Query};

use crate::arguments::{OpenClaw, formats};
use crate::input::Input;
use crate::json::Escaping;
use crate::terminal::{Failure, Output, Room, Status, Terminal};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A definition or a folder of them, a Zhin package or workspace, an OpenClaw config, a Claude Code project or, with --tool, a harness
    path: PathBuf,
    /// The one agent to show, of a folder, workspace or config
    agent: Option<String>,
    /// The format, which is otherwise detected
    #[arg(long, value_parser = formats())]
    format: Option<Format>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    output: Output,
    /// Zhin: a skill that is active; may be repeated
    #[arg(long = "skill", value_name = "NAME")]
    skills: Vec<String>,
    /// Say whether the agent may use this tool, and why
    #[arg(long, value_name = "NAME")]
    tool: Option<String>,
    /// Say what would become of a call to that tool with this input
    #[arg(long, value_name = "JSON", requires = "tool")]
    input: Option<String>,
    #[command(flatten)]
    openclaw: OpenClaw,
}

pub(crate) fn run(arguments: &Arguments, terminal: &mut Terminal) -> Result<Status, Failure> {
    let input = Input::open_agent(&arguments.path, arguments.format, terminal)?;
    let options = arguments.openclaw.options_for(input.format, &arguments.path)?.this_machine(true);
    let loaded = input.subject.load(input.format, &options);
    let resolution = match loaded.resolve(&query(arguments)?) {
        Ok(resolution) => resolution,
        Err(error) if error.problems().iter().all(|it| it.code() == Code::INVALID_QUERY) => {
            // The report may say why an agent is missing, or is there twice.
            terminal.show(&loaded.report());
            return Failure::usage(error.to_string());
        }
        Err(error) => return Err(error.into()),
    };
    terminal.show(resolution.report());
    let write = |to: &mut dyn std::io::Write| {
        match arguments.output {
            Output::Text => resolution.write_json_pretty(&mut *to)?,
            Output::Json => resolution.write_json(&mut *to)?,
        }
        to.write_all(b"\n")
    };
    // It may be far larger than its input. It is measured first, so that none is printed unless all is.
    Room::new().take_written(write)?;
    terminal.stream(|stdout| write(&mut Escaping(stdout)));
    Ok(Status::of(resolution.report()))
}

fn query(arguments: &Arguments) -> Result<Query, Failure> {
    let mut query = Query::new();
    if let Some(agent) = &arguments.agent {
        query = query.agent(agent);
    }
    if let Some(tool) = &arguments.tool {
        query = query.tool(tool);
    }
    if let Some(input) = &arguments.input {
        // The message of the argument parser would repeat the input, which may hold a secret.
        match serde_json::from_str(input) {
            Ok(input) => query = query.input(input),
            Err(error) => return Failure::usage(format!("`--input` is not JSON: {error}")),
        }
    }
    Ok(arguments.skills.iter().fold(query, Query::skill))
}
