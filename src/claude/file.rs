//! A subagent's file, with what its path says of it.

use std::path::Path;

use super::json::shape::with_loss;
use super::{Subagent, places, text};
use crate::fs::{Files, Source};
use crate::problem::{Code, Error, Examined, Fix, Problem, Report};

impl Subagent {
    /// Reads a file. One that lies in a plugin has the access of a plugin's subagent.
    ///
    /// # Errors
    ///
    /// As [`from_reader`](Self::from_reader). Each problem names the file.
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let source = Source::from_path(path)?;
        let mut agent = Self::from_markdown(source.text()).map_err(|error| error.in_file(path))?;
        if source.has_byte_order_mark()
            && !source.is_utf16()
            && let Some(head) = &mut agent.head
        {
            head.expose_mut().insert(0, '\u{feff}');
        }
        agent.is_in_plugin = places::is_in_plugin(&Files::Disk, path);
        Ok(agent)
    }

    /// The errors and warnings of a file, knowing its encoding and its folder. A file that cannot be
    /// read gives [`Code::IO`](crate::Code::IO).
    pub fn check_path(path: impl AsRef<Path>) -> Report {
        match Source::from_path(&path) {
            Ok(source) => SubagentFile::new(&Files::Disk, path.as_ref(), false)
                .examine(&source)
                .report
                .in_file(path),
            Err(error) => error.into(),
        }
    }
}

pub(super) struct SubagentFile<'a> {
    pub(super) path: &'a Path,
    /// Whether Claude Code looks for subagents where it lies.
    is_in_root: bool,
    pub(super) is_in_plugin: bool,
}

impl<'a> SubagentFile<'a> {
    pub(super) fn new(files: &Files, path: &'a Path, is_named_by_plugin: bool) -> Self {
        let root = places::root_around(files, path);
        let is_in_plugin =
            is_named_by_plugin || root.as_ref().is_some_and(|it| places::is_plugin_root(files, it));
        Self { path, is_in_root: root.is_some(), is_in_plugin }
    }

    pub(super) fn examine(&self, source: &Source) -> Examined<Subagent> {
        if source.has_byte_order_mark() && source.text().starts_with('\u{feff}') {
            let problem = Problem::new(
                Code::ENCODING,
                "Claude Code sees no frontmatter after a second byte order mark",
            );
            return Examined::failed(
                problem.with_fix(Fix::encoding()).located(source.text(), 0..0),
            );
        }
        let mut examined = text::examine(source);
        if self.is_in_plugin {
            const LOSS: &str =
                "in a plugin, Claude Code loads it without any of its keys, and so with every tool";
            let explained =
                |it: Problem| if it.code() == Code::SYNTAX { with_loss(it, LOSS) } else { it };
            examined.report = examined.report.map(explained);
        }
        let Some(agent) = &mut examined.value else { return examined };
        if self.is_in_root && self.path.extension().is_none_or(|end| end != "md") {
            examined
                .report
                .push(skipped("Claude Code reads only the files that end in `.md`, in lower case"));
        }
        if self.is_in_plugin {
            agent.is_in_plugin = true;
            examined.report.merge(ignored_in_plugin(agent, source));
        }
        examined
    }
}

/// A warning for each setting that a plugin's subagent has to no effect.
fn ignored_in_plugin(agent: &Subagent, source: &Source) -> Report {
    let front = &agent.frontmatter;
    let settings = [
        ("hooks", front.hooks.is_some()),
        ("mcpServers", front.mcp_servers.is_some()),
        ("permissionMode", front.permission_mode.is_some()),
    ];
    let mut report = Report::new();
    for (key, is_set) in settings {
        if is_set {
            let message = format!("Claude Code ignores `{key}` in a plugin's subagent");
            let problem = Problem::new(Code::IGNORED_BY_CLAUDE, message).into_warning().at(key);
            report.merge(text::locate(problem.into(), source.text()));
        }
    }
    report
}

pub(super) fn skipped(message: &str) -> Problem {
    Problem::new(Code::SKIPPED, message).into_warning()
}
