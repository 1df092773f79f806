use std::path::Path;

use schemars::Schema;
use serde::ser::{Serialize, Serializer};

use super::text::{self, Syntax};
use super::{Agent, AgentId, Agents, Defaults, Release, Tools, check};
use crate::declare::{self, document, json_writers, named_schema};
use crate::fs::{self, Files, Source, Sources};
use crate::problem::{Code, Context, Error, Expected, Problem, Report};
use crate::read::{Checked, Incoming, Read, json};
use crate::syntax::edit::unfaithful;
use crate::syntax::is_yaml;
use crate::value::{Extra, Tree};

/// An agent takes kilobytes of memory, however few bytes it is written in.
const MAX_AGENTS: usize = 10_000;

/// An `openclaw.json`: its agents and tool policy typed, and everything else kept as it is.
///
/// Loading does not check, so that a config which OpenClaw refuses can be mended. A key that has
/// no field, or whose value does not fit its field, is in the `extra` of its record, and is
/// written back from there unless the field is set. A check that names no release is for the
/// newest, and `FromStr`, `from_slice` and `from_reader` take JSON5 or YAML.
///
/// ```
/// use agent_definition::openclaw::{Agent, Config};
///
/// let mut agent = Agent::new();
/// agent.model = Some("anthropic/claude-opus-4-6".into());
/// let config = Config::with_agent("support".parse()?, agent);
/// config.validate()?;
/// assert_eq!(
///     config.to_json(),
///     r#"{"agents":{"entries":{"support":{"model":"anthropic/claude-opus-4-6"}}}}"#
/// );
/// # Ok::<(), agent_definition::Error>(())
/// ```
///
/// # Differences from OpenClaw
///
/// This crate refuses a repeated key, of which OpenClaw takes the last, and `NaN`, `Infinity` and
/// lone surrogates, which could not be written back. It refuses a `//` comment that holds U+2028 or
/// U+2029, after which OpenClaw reads on, and needs quotes around a key with an escape, a combining
/// mark or a joiner. An agent keyed `__proto__` is refused too.
///
/// No message quotes what a variable filled in, nor a string outside `agents`, `tools`, `bindings`
/// and `broadcast`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Config {
    /// The roster, and what its agents share.
    ///
    /// JSON: `agents`.
    pub agents: Option<Agents>,
    /// The tool policy of all agents.
    ///
    /// JSON: `tools`.
    pub tools: Option<Tools>,
    /// The keys that have no field here, as they were written.
    pub extra: Extra,
    merged: Merged,
}

/// Whether a config was read from several files. That is no part of its value.
#[derive(Clone, Copy, Debug, Default, Eq)]
struct Merged(bool);

impl PartialEq for Merged {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Config {
    /// An empty config, under which OpenClaw runs one agent, `main`.
    pub fn new() -> Self {
        Self::default()
    }

    /// A config whose `agents.entries` holds one agent. The agent's `id` field is cleared.
    pub fn with_agent(id: AgentId, agent: Agent) -> Self {
        let entries = [(id.into(), Agent { id: None, ..agent })].into();
        Self { agents: Some(Agents { entries: Some(entries), ..Agents::new() }), ..Self::new() }
    }

    /// `agents.defaults`, to edit. It is added if it is absent.
    pub fn defaults_mut(&mut self) -> &mut Defaults {
        self.agents.get_or_insert_default().defaults.get_or_insert_default()
    }

    /// Reads JSON5, and so JSON too. `$include` and `${VAR}` stay as they are written.
    ///
    /// # Errors
    ///
    /// If the text is not a JSON5 object, repeats a key, or is past a limit.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        text::load_text(text, Syntax::Json5, Context::default(), &load).into_result()
    }

    /// Reads YAML, which some guides show and OpenClaw itself does not read.
    ///
    /// # Errors
    ///
    /// If the text is not a YAML mapping, repeats a key, or is past a limit.
    pub fn from_yaml(text: &str) -> Result<Self, Error> {
        text::load_text(text, Syntax::Yaml, Context::default(), &load).into_result()
    }

    /// Reads a file, and merges in what it includes.
    ///
    /// [`write_path`](Self::write_path) refuses a config that had includes, which may hold secrets,
    /// unless it is [`inlined`](Self::inlined). To edit each file in place, use
    /// [`OpenFile`](crate::format::OpenFile).
    ///
    /// # Errors
    ///
    /// As [`from_reader`](Self::from_reader), or if an include is missing, circular, outside the
    /// config's folder or past a limit. Each problem names its file.
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self::from_file(&Files::Disk, path.as_ref(), &Source::from_path(&path)?)?.0)
    }

    /// The config, with its own text and those that it includes.
    pub(super) fn from_file(
        files: &Files,
        path: &Path,
        source: &Source,
    ) -> Result<(Self, Sources), Error> {
        let (examined, texts) = text::load_file(files, path, source, Context::default(), &load)?;
        Ok((Self { merged: Merged(texts.len() > 1), ..examined.into_result()? }, texts))
    }

    /// The same config, which may be written as one file with all that it included.
    #[must_use]
    pub fn inlined(self) -> Self {
        Self { merged: Merged(false), ..self }
    }

    /// Writes this config as a minimal edit of `original`, which is JSON5 or YAML. Its comments,
    /// quotes and layout stay.
    ///
    /// # Errors
    ///
    /// If `original` cannot be read, YAML cannot take the change, or the config was merged from
    /// several files and is not [`inlined`](Self::inlined).
    pub fn to_json_like(&self, original: &str) -> Result<String, Error> {
        self.check_not_merged()?;
        let (old, new) = (original.parse::<Self>()?.to_tree()?, self.to_tree()?);
        let text = text::grammar_of(original).rewrite(original, &old, &new)?;
        if is_yaml(original)
            && !text.parse::<Self>().and_then(|it| it.to_tree()).is_ok_and(|it| it == new)
        {
            return Err(unfaithful().into());
        }
        Ok(text)
    }

    fn check_not_merged(&self) -> Result<(), Problem> {
        if !self.merged.0 {
            return Ok(());
        }
        Err(Problem::new(
            Code::LOSSY,
            "this would copy the included files, and any secret in them, into one",
        )
        .with_help("edit the files in place with `OpenFile`, or call `inlined` first"))
    }

    pub(crate) fn merged_like(self, other: Option<&Self>) -> Self {
        Self { merged: other.map(|it| it.merged).unwrap_or_default(), ..self }
    }

    /// An edit may keep the errors that a config had, so that it can be mended step by step. It is
    /// held to the releases that `saved` fits best.
    pub(crate) fn check_no_worse_than(&self, saved: Option<&Self>) -> Result<(), Error> {
        let Some(saved) = saved else { return self.validate() };
        let errors =
            |config: &Self, release| check::check_value(config, release, Context::default());
        let had: Vec<_> = Release::ALL.iter().map(|&it| (errors(saved, it), it)).collect();
        let fewest = had.iter().map(|(report, _)| report.error_count()).min();
        let mut added = Report::new();
        for (old, release) in had.iter().filter(|(report, _)| Some(report.error_count()) == fewest)
        {
            added = new_errors(old, errors(self, *release));
            if added.is_valid() {
                break;
            }
        }
        added.ensure_valid()
    }

    fn check_writable(&self) -> Result<(), Error> {
        self.check_not_merged()?;
        self.validate()
    }

    /// The errors and warnings under `release`, without locations.
    ///
    /// The check takes `bindings: null`, which the schema refuses, where 2026.9.6 does: with an
    /// enabled channel and several agents, of which one has `default: true`.
    ///
    /// `perChannelPrefix`, `respondToMentions`, `respondToBotCommands` and `threadMode` come from a
    /// tutorial, and OpenClaw never had them. They are errors that say so, and are kept in `extra`.
    ///
    /// Nothing is said of what depends on the machine: two spellings of one `agentDir` through a
    /// link or the home folder pass, as does an absolute avatar path that some home folder would
    /// put inside the workspace. Nor are the arguments of a CSS colour function looked at.
    ///
    /// # Warnings
    ///
    /// OpenClaw takes any text in a list of tools, so `exce`, `group:runtim` and `"exec, write"`
    /// deny nothing. Each is an `unknown-reference` warning. As plugins add tools of any name, an
    /// entry counts as a mistake, by this crate's convention, only if it is one slip from a
    /// built-in name, another product's name for a built-in tool, several names in one string, an
    /// unknown group, or a variable that OpenClaw does not fill in, such as `$TOOL`. The name of a
    /// plugin, MCP server or channel that the config has never does. A key of `byProvider` gets the
    /// same warning if it has a `*`, or is written like an agent's model but does not match it.
    ///
    /// The warnings of a config that loads and does not work are given only where the config itself
    /// shows the fault: not where a variable without a value decides, nor a plugin's tool or a
    /// pattern that may match one. Accounts are known for Telegram, Discord, Slack, Signal,
    /// WhatsApp and iMessage. DM policies are known for those and for Feishu, IRC, LINE,
    /// Mattermost, Teams, Nextcloud Talk, Nostr, SMS and Zalo. Of the lists and mounts that all
    /// agents share, the first 100 are looked at.
    pub fn check_for(&self, release: Release) -> Report {
        check::check_value(self, release, Context::with_warnings())
    }

    /// The errors and warnings of JSON5 text under the newest release, with locations.
    pub fn check_json(text: &str) -> Report {
        Self::check_as(text, Syntax::Json5, Release::NEWEST)
    }

    /// The errors and warnings of JSON5 or YAML text under `release`, with locations.
    pub fn check_text_for(text: &str, release: Release) -> Report {
        Self::check_as(text, Syntax::of(text), release)
    }

    /// [`check_path_for`](Self::check_path_for) the newest release.
    pub fn check_path(path: impl AsRef<Path>) -> Report {
        Self::check_path_for(path, Release::NEWEST)
    }

    /// The errors and warnings of a file and what it includes, under `release`. Each problem has
    /// the file and location where its value is written, and a pointer into the merged config.
    pub fn check_path_for(path: impl AsRef<Path>, release: Release) -> Report {
        let check = |source| {
            Self::check_file(
                &Files::Disk,
                path.as_ref(),
                &source,
                release,
                Context::with_warnings(),
            )
        };
        Source::from_path(&path).and_then(check).map_or_else(Report::from, |(report, _)| report)
    }

    /// What reading `text` and writing it out would lose: comments, a lone backslash, the digits
    /// of a hexadecimal or very long number, or YAML. Each is an error with [`Code::LOSSY`]. A text that cannot be parsed gives that
    /// error in their place.
    pub fn check_rewrite(text: &str) -> Report {
        text::losses(text)
    }

    /// [`write_path`](Self::write_path), for a config that is meant for `release`.
    ///
    /// # Errors
    ///
    /// If that release would refuse the config, or the file cannot be written.
    pub fn write_path_for(&self, path: impl AsRef<Path>, release: Release) -> Result<(), Error> {
        self.check_not_merged()?;
        self.validate_for(release)?;
        fs::write(path.as_ref(), (self.to_json_pretty() + "\n").as_bytes())
    }

    /// The JSON Schema (draft 2020-12) of what the newest release takes.
    pub fn schema() -> Schema {
        Self::schema_for(Release::NEWEST)
    }

    /// The JSON Schema of what `release` takes, once includes are merged and variables filled in.
    /// It has the keys, types and bounds, but not the rules across fields.
    pub fn schema_for(release: Release) -> Schema {
        check::root_schema(release)
    }

    pub(super) fn validate_for(&self, release: Release) -> Result<(), Error> {
        check::check_value(self, release, Context::default()).into_result().map(drop)
    }

    fn check_as(text: &str, syntax: Syntax, release: Release) -> Report {
        text::load_text(text, syntax, Context::with_warnings(), &checker(release)).report
    }

    pub(crate) fn check_text_in(text: &str, release: Release, cx: Context) -> Report {
        text::load_text(text, Syntax::of(text), cx, &checker(release)).report
    }

    /// The problems of a file, with its own text and those that it includes.
    pub(super) fn check_file(
        files: &Files,
        path: &Path,
        source: &Source,
        release: Release,
        cx: Context,
    ) -> Result<(Report, Sources), Error> {
        let (examined, texts) = text::load_file(files, path, source, cx, &checker(release))?;
        Ok((examined.report, texts))
    }

    /// Refuses only what is no object or too large. What the records salvage is for the check.
    pub(super) fn from_tree(tree: &Tree, cx: &mut Context) -> Option<Self> {
        let Tree::Object(entries) = tree else { return tree.refuse_as(Expected::OBJECT, cx) };
        cx.accept(check_roster_size(tree))?;
        let ignored = &mut Context::default();
        let agents: Option<Agents> = tree.get("agents").and_then(|it| it.read_as(ignored));
        let tools: Option<Tools> = tree.get("tools").and_then(|it| it.read_as(ignored));
        let mut config = Self { agents, tools, ..Self::default() };
        for (key, value) in entries {
            if !config.has_field(key) {
                config.extra.insert(key.clone(), value.clone().into());
            }
        }
        Some(config)
    }

    pub(crate) fn to_tree(&self) -> Result<Tree, Error> {
        json::entries_of(self).map(Tree::Object)
    }

    fn has_field(&self, key: &str) -> bool {
        key == "agents" && self.agents.is_some() || key == "tools" && self.tools.is_some()
    }
}

/// A config loads whatever OpenClaw would make of it, so [`into_result`](Checked::into_result)
/// refuses only what is no object or is past a limit. These calls give the check's problems.
impl Checked<Config> {
    /// The config, if the newest release takes it.
    ///
    /// ```
    /// use agent_definition::{Checked, openclaw::Config};
    ///
    /// let config: Checked<Config> = serde_json::from_str(r#"{"gateway": {"port": 0}}"#)?;
    /// assert!(config.clone().into_result().is_ok());
    /// assert_eq!(config.into_valid().unwrap_err().problems()[0].pointer(), "/gateway/port");
    /// # Ok::<(), serde_json::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Every error of [`Config::validate`]. For the warnings, ask the config.
    pub fn into_valid(self) -> Result<Config, Error> {
        self.into_valid_for(Release::NEWEST)
    }

    /// The config, if `release` takes it.
    ///
    /// # Errors
    ///
    /// Every error of [`Config::check_for`].
    pub fn into_valid_for(self, release: Release) -> Result<Config, Error> {
        let config = self.into_result()?;
        config.validate_for(release)?;
        Ok(config)
    }
}

document!(Config, |config, cx| check::check_value(config, Release::NEWEST, cx));
json_writers!(Config, checked by Self::check_writable);

/// An error may move with its item. Of more errors than are listed, only the counts are compared.
fn new_errors(old: &Report, mut new: Report) -> Report {
    if old.omitted() + new.omitted() > 0 {
        return if new.error_count() > old.error_count() { new } else { Report::new() };
    }
    let mut had: Vec<_> = old.errors().map(Problem::message).collect();
    new.retain(|error| {
        let Some(index) = had.iter().position(|old| *old == error.message()) else { return true };
        had.swap_remove(index);
        false
    });
    new
}

fn check_roster_size(config: &Tree) -> Result<(), Problem> {
    let size = |key| match config.get("agents").and_then(|agents| agents.get(key)) {
        Some(Tree::Array(items)) => items.len(),
        Some(Tree::Object(entries)) => entries.len(),
        _ => 0,
    };
    if size("list") + size("entries") <= MAX_AGENTS {
        return Ok(());
    }
    let message = format!("the roster has more than the limit of {MAX_AGENTS} agents");
    Err(Problem::new(Code::TOO_LARGE, message).at("agents"))
}

fn load(tree: Tree, cx: &mut Context) -> Option<Config> {
    Config::from_tree(&tree, cx)
}

fn checker(release: Release) -> impl Fn(Tree, &mut Context) -> Option<()> {
    move |tree, cx| {
        check::check(tree, release, cx);
        None
    }
}

/// Reads JSON5 or YAML.
impl std::str::FromStr for Config {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text::load_text(text, Syntax::of(text), Context::default(), &load).into_result()
    }
}

impl Read for Config {
    fn read(value: Incoming<'_>, cx: &mut Context) -> Option<Self> {
        Self::from_tree(&Tree::read(value, cx)?, cx)
    }
}

declare::deserialize!(Config);

impl Serialize for Config {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (agents, tools) = (self.agents.as_ref(), self.tools.as_ref());
        declare::write_record(
            &["agents", "tools"],
            &[&agents, &tools],
            Some(&self.extra),
            serializer,
        )
    }
}

named_schema!(Config as "OpenClawConfig", |generator| check::config_schema(Release::NEWEST, generator));
