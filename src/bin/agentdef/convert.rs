use std::path::{Path, PathBuf};

use agent_definition::Error;
use agent_definition::agentcore::HarnessFile;
use agent_definition::convert::{Converted, Converter, Options};
use agent_definition::format::{Document, Format};
use agent_definition::openclaw::{Config, Environment};
use agent_definition::semver::Version;
use agent_definition::zhin::Package;
use serde_json::json;

use crate::arguments::{OpenClaw, formats};
use crate::input::Input;
use crate::resolve::pick;
use crate::terminal::{Failure, Output, Room, Status, Terminal, inert};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A definition, a harness, a Zhin package or an OpenClaw config
    path: PathBuf,
    /// The source's format, which is otherwise detected
    #[arg(long, value_parser = formats())]
    format: Option<Format>,
    /// The target's format: definition, harness, zhin or openclaw
    #[arg(long, value_name = "FORMAT", hide_possible_values = true, value_parser = formats())]
    to: Format,
    /// Where to write: a file, or for zhin and openclaw a folder
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
    /// Replace what is at --out
    #[arg(long, requires = "out")]
    force: bool,
    /// Fail on any loss
    #[arg(long)]
    strict: bool,
    /// Convert even if a restriction is lost
    #[arg(long)]
    allow_wider: bool,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    output: Output,
    /// The agent's id in the target; it also picks an OpenClaw agent of that id
    #[arg(long)]
    key: Option<String>,
    /// The OpenClaw agent to convert, if not the default one
    #[arg(long, value_name = "ID")]
    agent: Option<String>,
    /// The model's provider, which a harness needs
    #[arg(long, value_name = "NAME")]
    provider: Option<String>,
    /// The model, if a harness needs one and the source has none
    #[arg(long, value_name = "NAME")]
    model: Option<String>,
    /// The ARN of the provider's API key, for open_ai and gemini
    #[arg(long, value_name = "ARN")]
    api_key_arn: Option<String>,
    /// The description, if Zhin needs one and the source has none
    #[arg(long, value_name = "TEXT")]
    description: Option<String>,
    /// The version of a Zhin package
    #[arg(long, value_name = "VERSION")]
    package_version: Option<String>,
    /// The version of a skill, which a definition needs; may be repeated
    #[arg(long, value_name = "SKILL=VERSION", value_parser = skill_version)]
    skill_version: Vec<(String, Version)>,
    #[command(flatten)]
    openclaw: OpenClaw,
}

fn skill_version(text: &str) -> Result<(String, Version), String> {
    let (skill, version) =
        text.split_once('=').ok_or("write SKILL=VERSION, such as search=1.2.0")?;
    Ok((skill.to_owned(), version.parse().map_err(|error| format!("{error}"))?))
}

pub(crate) fn run(arguments: &Arguments, terminal: &mut Terminal) -> Result<Status, Failure> {
    let input = Input::open(&arguments.path, arguments.format, terminal)?;
    let (converter, options) = (source(&input, arguments, terminal)?, options(arguments));
    let blame = |error: Error| {
        let status = terminal.fail(input.blame(error.clone()));
        name_flags(&error, terminal);
        Failure::Shown(status)
    };
    let force = arguments.force;
    match arguments.to {
        Format::Definition => {
            let agent = converter.to_definition(&options).map_err(blame)?;
            drop(converter);
            // Free-form values that are nested deeply indent to a hundred times their size.
            Room::for_document().take(&agent.value, Output::Text)?;
            deliver(&agent, &agent.value.to_text(), arguments, terminal, |out| {
                Ok(agent.value.write_path(vacant(out, force)?)?)
            })
        }
        Format::Harness => {
            let agent = converter.to_harness(&options).map_err(blame)?;
            deliver(&agent, &agent.value.to_text(), arguments, terminal, |out| {
                Ok(agent.value.write_path(vacant(out, force)?)?)
            })
        }
        Format::Zhin => {
            let agent = converter.to_zhin(&options).map_err(blame)?;
            deliver(&agent, &agent.value.manifest().to_text(), arguments, terminal, |out| {
                let id = agent.value.id().as_str();
                let folder = if out.ends_with(id) { out.to_owned() } else { out.join(id) };
                Ok(if force {
                    agent.value.replace_path(folder)
                } else {
                    agent.value.write_path(folder)
                }?)
            })
        }
        Format::OpenClaw => {
            let agent = converter.to_openclaw(&options).map_err(blame)?;
            deliver(&agent, &agent.value.to_text(), arguments, terminal, |out| {
                let is_file = out.extension().is_some_and(|it| {
                    it.eq_ignore_ascii_case("json") || it.eq_ignore_ascii_case("json5")
                });
                if !is_file {
                    return Ok(if force {
                        agent.replace_path(out)
                    } else {
                        agent.write_path(out)
                    }?);
                }
                if !agent.files.is_empty() {
                    return Failure::usage(
                        "the prompt is a file of its own, so give --out a folder",
                    );
                }
                Ok(agent.value.write_path(vacant(out, force)?)?)
            })
        }
        _ => Failure::usage("--to takes definition, harness, zhin or openclaw"),
    }
}

/// The library speaks of options, which are flags here.
fn name_flags(error: &Error, terminal: &Terminal) {
    let command = <Arguments as clap::Args>::augment_args(clap::Command::new(""));
    for flag in command.get_arguments().filter_map(clap::Arg::get_long) {
        let option = format!("the option `{}`", flag.replace('-', "_"));
        if error.problems().iter().any(|it| it.help().is_some_and(|help| help.contains(&option))) {
            terminal.say(format_args!("note: {option} is --{flag}"));
        }
    }
}

fn source(input: &Input, arguments: &Arguments, terminal: &Terminal) -> Result<Converter, Failure> {
    Ok(match input.format {
        Format::Definition => Converter::from_definition(&input.read()?),
        Format::Harness if input.subject.folder().is_none() => {
            Converter::from_harness(&input.read()?)?
        }
        Format::Harness => {
            let file = input.main_file(terminal)?;
            Converter::from_harness_file(&HarnessFile::from_path(file.subject.path())?)?
        }
        Format::Zhin => Converter::from_zhin(&Package::from_path(input.zhin_folder()?)?)?,
        Format::OpenClaw => openclaw(&input.main_file(terminal)?, arguments)?,
        _ => {
            return Failure::usage(
                "this is not one agent; of an AgentCore project, name a harness.json",
            );
        }
    })
}

fn openclaw(file: &Input, arguments: &Arguments) -> Result<Converter, Failure> {
    let release = arguments.openclaw.release_at(file.subject.path())?;
    let _warnings = file.check(release)?.into_result()?;
    let config: Config = file.read()?;
    let roster = config.resolve_for(&Environment::from_process()?, release);
    let keyed = arguments
        .key
        .as_deref()
        .filter(|key| roster.agents().iter().any(|scope| scope.id() == key));
    let scope = pick(&roster, arguments.agent.as_deref().or(keyed))?;
    Ok(Converter::from_openclaw_workspace(&config, scope)?)
}

fn options(arguments: &Arguments) -> Options {
    type Setter = fn(Options, String) -> Options;
    let given: [(&Option<String>, Setter); 6] = [
        (&arguments.key, Options::key),
        (&arguments.provider, Options::provider),
        (&arguments.model, Options::model),
        (&arguments.api_key_arn, Options::api_key_arn),
        (&arguments.description, Options::description),
        (&arguments.package_version, Options::package_version),
    ];
    let mut options = Options::new().allow_wider(arguments.allow_wider);
    for (value, set) in given {
        if let Some(value) = value {
            options = set(options, value.clone());
        }
    }
    for (skill, version) in &arguments.skill_version {
        options = options.skill_version(skill, version.clone());
    }
    options
}

fn deliver<T>(
    agent: &Converted<T>,
    document: &str,
    arguments: &Arguments,
    terminal: &mut Terminal,
    write: impl FnOnce(&Path) -> Result<(), Failure>,
) -> Result<Status, Failure> {
    let is_text = arguments.output == Output::Text;
    let unwritten: Vec<_> =
        agent.files.keys().filter(|_| is_text && arguments.out.is_none()).collect();
    for loss in &agent.losses {
        terminal.say(loss);
    }
    for file in &unwritten {
        terminal.say(format_args!("not written {file}: use --out or --output json"));
    }
    for note in &agent.notes {
        terminal.say(format_args!("note: {note}"));
    }
    if arguments.strict && !(agent.losses.is_empty() && unwritten.is_empty()) {
        terminal.say("error: --strict allows no loss, so nothing was written");
        return Ok(Status::Found);
    }
    if let Some(out) = &arguments.out {
        write(out).map_err(|failure| match failure {
            Failure::Problems(report) => Failure::Usage(format!("nothing was written: {report}")),
            usage => usage,
        })?;
    }
    if !is_text {
        let mut all = json!({ "value": null, "losses": agent.losses, "notes": agent.notes, "files": agent.files });
        // `json!` would copy it.
        all["value"] = document.parse().expect("the library writes JSON");
        terminal.print_json(&all, Output::Json);
    } else if arguments.out.is_none() {
        terminal.print_document(document);
    }
    Ok(Status::Fine)
}

fn vacant(path: &Path, force: bool) -> Result<&Path, Failure> {
    match path.symlink_metadata() {
        Ok(_) if !force => {
            Failure::usage(format!("{} exists; add --force to replace it", inert(path)))
        }
        _ => Ok(path),
    }
}
