use std::collections::BTreeSet;
use std::path::PathBuf;

use agent_definition::convert::Options;
use agent_definition::format::Format;
use agent_definition::semver::Version;
use agent_definition::{Code, Error, Problem};

use crate::arguments::{OpenClaw, formats};
use crate::terminal::Output;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A definition, a harness, a Zhin package, an OpenClaw config or a subagent; with --all, a bundle, a
    /// project, a workspace, a config or a folder of subagents
    pub(super) path: PathBuf,
    /// The source's format, which is otherwise detected
    #[arg(long, value_parser = formats())]
    pub(super) format: Option<Format>,
    /// The target's format: definition, harness, agentcore, zhin, openclaw or claude
    #[arg(long, value_name = "FORMAT", hide_possible_values = true, value_parser = formats())]
    pub(super) to: Format,
    /// Convert every agent of PATH
    #[arg(long, conflicts_with = "agent")]
    pub(super) all: bool,
    /// Where to write: a file for one definition or harness, or a subagent's .md; else a folder; `-` is standard output
    #[arg(long, value_name = "PATH")]
    pub(super) out: Option<PathBuf>,
    /// Replace what is at --out
    #[arg(long, requires = "out")]
    pub(super) force: bool,
    /// Fail on any loss
    #[arg(long)]
    pub(super) strict: bool,
    /// Convert even if the agent may gain access
    #[arg(long)]
    pub(super) allow_wider: bool,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    pub(super) output: Output,
    /// The agent's id in the target, or the project's name; it also picks an OpenClaw agent
    #[arg(long)]
    pub(super) key: Option<String>,
    /// The agent to convert, of a bundle, an OpenClaw config or a folder of subagents
    #[arg(long, value_name = "ID")]
    pub(super) agent: Option<String>,
    /// The model's provider, which a harness needs
    #[arg(long, value_name = "NAME")]
    pub(super) provider: Option<String>,
    /// The model, if a harness needs one and the source has none
    #[arg(long, value_name = "NAME")]
    pub(super) model: Option<String>,
    /// The ARN of the provider's API key, for open_ai and gemini
    #[arg(long, value_name = "ARN")]
    pub(super) api_key_arn: Option<String>,
    /// The description, if the target needs one and the source has none
    #[arg(long, value_name = "TEXT")]
    pub(super) description: Option<String>,
    /// The version of a Zhin package
    #[arg(long, value_name = "VERSION")]
    pub(super) package_version: Option<String>,
    /// The version of a skill, which a definition needs; may be repeated
    #[arg(long, value_name = "SKILL=VERSION", value_parser = skill_version)]
    pub(super) skill_version: Vec<(String, Version)>,
    /// Give tools the target's names for them, by this crate's table
    #[arg(long)]
    map_tools: bool,
    /// Write a tool under another name; may be repeated
    #[arg(long, value_name = "FROM=TO", value_parser = renaming)]
    map_tool: Vec<(String, String)>,
    /// Write a model under another name; may be repeated
    #[arg(long, value_name = "FROM=TO", value_parser = renaming)]
    map_model: Vec<(String, String)>,
    #[command(flatten)]
    pub(super) openclaw: OpenClaw,
}

fn skill_version(text: &str) -> Result<(String, Version), String> {
    let (skill, version) =
        text.split_once('=').ok_or("write SKILL=VERSION, such as search=1.2.0")?;
    Ok((skill.to_owned(), version.parse().map_err(|error| format!("{error}"))?))
}

fn renaming(text: &str) -> Result<(String, String), &'static str> {
    match text.split_once('=') {
        Some((from, to)) if !from.is_empty() && !to.is_empty() => {
            Ok((from.to_owned(), to.to_owned()))
        }
        _ => Err("write FROM=TO"),
    }
}

pub(super) fn options(arguments: &Arguments) -> Options {
    type Setter = fn(Options, String) -> Options;
    let given: [(&Option<String>, Setter); 6] = [
        (&arguments.key, Options::key),
        (&arguments.provider, Options::provider),
        (&arguments.model, Options::model),
        (&arguments.api_key_arn, Options::api_key_arn),
        (&arguments.description, Options::description),
        (&arguments.package_version, Options::package_version),
    ];
    let mut options =
        Options::new().allow_wider(arguments.allow_wider).map_tools(arguments.map_tools);
    for (value, set) in given {
        if let Some(value) = value {
            options = set(options, value.clone());
        }
    }
    for (skill, version) in &arguments.skill_version {
        options = options.skill_version(skill, version.clone());
    }
    for (from, to) in &arguments.map_tool {
        options = options.map_tool(from, to);
    }
    for (from, to) in &arguments.map_model {
        options = options.map_model(from, to);
    }
    options
}

/// The library speaks of options, which are flags here.
pub(super) fn flags_for(error: &Error) -> BTreeSet<String> {
    let needs_option =
        |it: &&Problem| [Code::MISSING_OPTION, Code::WIDENS_ACCESS].contains(&it.code());
    let options = error.problems().iter().filter(needs_option).filter_map(Problem::key);
    options
        .map(|option| format!("the option `{option}` is --{}", option.replace('_', "-")))
        .collect()
}
