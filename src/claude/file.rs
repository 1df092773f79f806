//! A subagent's file, with what its path says of it.

use std::path::Path;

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
            Ok(source) => examine_file(&Files::Disk, path.as_ref(), &source).report.in_file(path),
            Err(error) => error.into(),
        }
    }
}

pub(super) fn examine_file(files: &Files, path: &Path, source: &Source) -> Examined<Subagent> {
    if source.has_byte_order_mark() && source.text().starts_with('\u{feff}') {
        let problem = Problem::new(
            Code::ENCODING,
            "Claude Code sees no frontmatter after a second byte order mark",
        );
        return Examined::failed(problem.with_fix(Fix::encoding()).located(source.text(), 0..0));
    }
    let mut examined = text::examine(source);
    let (Some(agent), Some(root)) = (&mut examined.value, places::root_around(files, path)) else {
        return examined;
    };
    if path.extension().is_none_or(|end| end != "md") {
        let problem = skipped("Claude Code reads only the files that end in `.md`, in lower case");
        examined.report.push(problem);
    }
    if places::is_plugin_root(files, &root) {
        agent.is_in_plugin = true;
        examined.report.merge(ignored_in_plugin(agent, source));
    }
    examined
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
