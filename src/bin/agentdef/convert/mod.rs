mod arguments;
mod delivery;
mod sources;

use agent_definition::Error;
use agent_definition::convert::{Converter, TeamConverter};
use agent_definition::format::{Document, Format};
use serde_json::json;

pub(crate) use self::arguments::Arguments;
use self::arguments::{flags_for, options};
use self::delivery::Delivery;
use crate::input::Input;
use crate::terminal::{Failure, Output, Room, Status, Terminal};

pub(crate) fn run(arguments: &Arguments, terminal: &mut Terminal) -> Result<Status, Failure> {
    let input = Input::open_agent(&arguments.path, arguments.format, terminal)?;
    if arguments.openclaw.release.is_some() && input.format != Format::OpenClaw {
        terminal.say(
            "note: --release was not used: it names a source's, and a result is for the newest",
        );
    }
    let options = arguments.openclaw.options_for(input.format, &arguments.path)?;
    let loaded = input.subject.load(input.format, &options);
    sources::admit(&loaded, terminal)?;
    // The source is dropped before the result is made, as each may be large.
    if arguments.all {
        let converter = sources::all(&loaded, arguments, terminal)?;
        drop(loaded);
        return team(&converter, &input, arguments, terminal);
    }
    let converter = sources::one(&loaded, arguments, terminal)?;
    drop(loaded);
    if arguments.to == Format::AgentCore {
        return team(&converter.into(), &input, arguments, terminal);
    }
    one(converter, &input, arguments, terminal)
}

fn one(
    converter: Converter,
    input: &Input,
    arguments: &Arguments,
    terminal: &mut Terminal,
) -> Result<Status, Failure> {
    let options = options(arguments);
    let blame = |error| blame(error, input, terminal);
    match arguments.to {
        Format::Definition => {
            let agent = converter.to_definition(&options).map_err(blame)?;
            drop(converter);
            // Free-form values that are nested deeply indent to a hundred times their size.
            Room::for_document().take(&agent.value, Output::Text)?;
            Delivery::of(&agent, agent.value.to_text()).make(
                [&|out| agent.write_path(out), &|out| agent.replace_path(out)],
                arguments,
                terminal,
            )
        }
        Format::Harness => {
            let agent = converter.to_harness(&options).map_err(blame)?;
            Delivery::of(&agent, agent.value.to_text()).make(
                [&|out| agent.write_path(out), &|out| agent.replace_path(out)],
                arguments,
                terminal,
            )
        }
        Format::Zhin => {
            let agent = converter.to_zhin(&options).map_err(blame)?;
            Delivery::of(&agent, agent.value.manifest().to_text()).make(
                [&|out| agent.write_path(out), &|out| agent.replace_path(out)],
                arguments,
                terminal,
            )
        }
        Format::OpenClaw => {
            let agent = converter.to_openclaw(&options).map_err(blame)?;
            Delivery::of(&agent, agent.value.to_text()).make(
                [&|out| agent.write_path(out), &|out| agent.replace_path(out)],
                arguments,
                terminal,
            )
        }
        Format::Claude => {
            let agent = converter.to_claude(&options).map_err(blame)?;
            Delivery::of(&agent, agent.value.to_text()).with_value(json!(agent.value)).make(
                [&|out| agent.write_path(out), &|out| agent.replace_path(out)],
                arguments,
                terminal,
            )
        }
        _ => Failure::usage(TARGETS),
    }
}

const TARGETS: &str = "--to takes definition, harness, agentcore, zhin, openclaw or claude";

fn team(
    converter: &TeamConverter,
    input: &Input,
    arguments: &Arguments,
    terminal: &mut Terminal,
) -> Result<Status, Failure> {
    let (options, blame) = (options(arguments), |error| blame(error, input, terminal));
    match arguments.to {
        Format::Definition => {
            let team = converter.to_bundle(&options).map_err(blame)?;
            Room::new().take(&team.value, Output::Text)?;
            let agents = team.value.iter().map(|(key, agent)| (key.to_string(), json!(agent)));
            delivery::of_team(&team, agents.collect(), arguments, terminal)
        }
        Format::AgentCore => {
            let team = converter.to_agentcore(&options).map_err(blame)?;
            delivery::of_team(&team, json!(team.value), arguments, terminal)
        }
        Format::Zhin => {
            let team = converter.to_zhin(&options).map_err(blame)?;
            let manifests = team.value.iter().map(|package| json!(package.manifest())).collect();
            delivery::of_team(&team, manifests, arguments, terminal)
        }
        Format::OpenClaw => {
            let team = converter.to_openclaw(&options).map_err(blame)?;
            delivery::of_team(&team, json!(team.value), arguments, terminal)
        }
        Format::Claude => {
            let team = converter.to_claude(&options).map_err(blame)?;
            delivery::of_team(&team, json!(team.value), arguments, terminal)
        }
        Format::Harness => Failure::usage("a harness is one agent; for all, use --to agentcore"),
        _ => Failure::usage(TARGETS),
    }
}

fn blame(error: Error, input: &Input, terminal: &Terminal) -> Failure {
    let notes = flags_for(&error);
    let status = terminal.fail(input.blame(error));
    for note in notes {
        terminal.say(format_args!("note: {note}"));
    }
    Failure::Shown(status)
}
