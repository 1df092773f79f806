//! agentdef.toml.

mod allowance;
mod exclusion;
mod review;
mod set;

use std::path::{Path, PathBuf};

use self::allowance::Allowance;
use self::exclusion::Exclusion;
use self::review::ReviewSettings;
pub(super) use self::set::SettingsSet;

use crate::format::Subject;
use crate::fs::{Files, or_current};
use crate::openclaw::Release;
use crate::problem::{Code, Context, Error, Expected, Problem, Report, words};
use crate::read::record::Layout;
use crate::read::{Incoming, Read};
use crate::syntax::toml;
use crate::value::Secret;

pub(super) const FILE_NAME: &str = "agentdef.toml";

/// The OpenClaw release that the nearest agentdef.toml names: the one in or above the folder of `path`, up to the top
/// of its repository. A [`Search`](super::Search) finds and applies that by itself.
///
/// # Errors
///
/// Every fault of the file, with its place.
pub fn configured_release(path: impl AsRef<Path>) -> Result<Option<Release>, Error> {
    let files = &Files::Disk;
    let Some(folder) = nearest_folder(files, &files.place_of(path.as_ref())) else {
        return Ok(None);
    };
    let (settings, report) = Settings::load(files, folder);
    report.into_result().map(|_| settings.release)
}

/// An agentdef.toml.
#[derive(Debug, Default)]
pub(super) struct Settings {
    /// The real folder of the file, where its patterns start.
    folder: PathBuf,
    path: PathBuf,
    text: Secret,
    release: Option<Release>,
    exclusions: Vec<Exclusion>,
    allowances: Vec<Allowance>,
    review: ReviewSettings,
}

impl Settings {
    /// Reads the file of a real folder. One that has errors sets nothing.
    fn load(files: &Files, folder: PathBuf) -> (Self, Report) {
        let path = files.way_to(&folder.join(FILE_NAME));
        let (settings, report) = match Self::read_file(files, &path) {
            Ok(loaded) => loaded,
            Err(error) => (Self::default(), error.into()),
        };
        let report = report.in_file(&path);
        (Self { folder, path, ..settings }, report)
    }

    fn read_file(files: &Files, path: &Path) -> Result<(Self, Report), Error> {
        let folder = or_current(path.parent().unwrap_or(path));
        let (file, mut report) = Subject::found_in(files, folder, FILE_NAME.as_ref())?;
        let text = file.source().map_or("", |source| source.text());
        let (root, mut cx) = (toml::parse(text)?, Context::with_warnings());
        let read = root.to_tree().read_as::<Self>(&mut cx);
        let settings = if cx.errors() == 0 { read } else { None };
        report.merge(root.locate(cx.finish(), text));
        Ok((Self { text: text.into(), ..settings.unwrap_or_default() }, report))
    }

    /// Whether the patterns leave out a real path itself, whatever they say of its folders.
    pub(super) fn excludes(&self, real: &Path, is_folder: bool) -> bool {
        if self.exclusions.is_empty() {
            return false;
        }
        let Ok(inside) = real.strip_prefix(&self.folder) else { return false };
        // As in a .gitignore, the last pattern that matches decides.
        let mut is_excluded = false;
        for exclusion in &self.exclusions {
            is_excluded = exclusion.judge(inside, is_folder).unwrap_or(is_excluded);
        }
        is_excluded
    }

    /// Whether an entry accepts a problem in the file at a real path.
    fn accepts(&self, real: &Path, problem: &Problem) -> bool {
        let Ok(inside) = real.strip_prefix(&self.folder) else { return false };
        // Every entry is asked, even after one has accepted it, as each notes whether it was of use.
        let mut is_accepted = false;
        for allowance in &self.allowances {
            is_accepted |= allowance.accepts(inside, problem);
        }
        is_accepted
    }

    /// A warning for each entry that had no effect, where the `searched` folders could show that.
    fn unused(&self, files: &Files, searched: &[&Path], gives_advice: bool) -> Report {
        let was_searched = |start: &Path| {
            let start = self.folder.join(start);
            searched.iter().any(|folder| start.starts_with(folder))
        };
        let mut cx = Context::with_warnings();
        for (index, exclusion) in self.exclusions.iter().enumerate() {
            if let Some(problem) = exclusion.complaint(files, &self.folder, &was_searched) {
                cx.warn(|| problem.at("exclude").at(index));
            }
        }
        for (index, allowance) in self.allowances.iter().enumerate() {
            if let Some(problem) = allowance.complaint(&was_searched, gives_advice) {
                cx.warn(|| problem.at("allow").at(index));
            }
        }
        let (report, text) = (cx.finish(), self.text.expose());
        if report.is_empty() {
            return report;
        }
        let located = toml::parse(text).map(|root| root.locate(report, text));
        located.unwrap_or_else(Report::from).in_file(&self.path)
    }
}

impl Read for Settings {
    fn read(value: Incoming<'_>, cx: &mut Context) -> Option<Self> {
        const LAYOUT: Layout = Layout::closed(&["exclude", "release", "allow", "review"], &[]);
        let (mut exclusions, mut release, mut allowances, mut review) = (None, None, None, None);
        LAYOUT.read(
            value,
            &mut [&mut exclusions, &mut release, &mut allowances, &mut review],
            &mut None,
            cx,
        );
        Some(Self {
            release,
            review: review.unwrap_or_default(),
            exclusions: exclusions.unwrap_or_default(),
            allowances: allowances.map(|Allowances(all)| all).unwrap_or_default(),
            ..Self::default()
        })
    }
}

/// A list, with the remedy that fits TOML.
struct Allowances(Vec<Allowance>);

impl Read for Allowances {
    fn read(value: Incoming<'_>, cx: &mut Context) -> Option<Self> {
        let remedy = |_: &Incoming<'_>| Some("write `[[allow]]` above each entry".to_owned());
        match value {
            Incoming::Array(_) => Vec::read(value, cx).map(Self),
            _ => value.refuse(Expected::ARRAY, &remedy, cx),
        }
    }
}

/// The nearest folder of a real path that has the file.
fn nearest_folder(files: &Files, real: &Path) -> Option<PathBuf> {
    for folder in real.ancestors() {
        if files.has_entry(&folder.join(FILE_NAME)) {
            return Some(folder.to_owned());
        }
        if files.is_repository(folder) {
            break;
        }
    }
    None
}

/// The folders that a pattern starts with, up to its first wildcard.
fn fixed_start(pattern: &str) -> PathBuf {
    pattern.split('/').take_while(|part| !part.contains(['*', '?', '[', '{', '\\'])).collect()
}

fn not_a_glob(pattern: &str, cause: &str) -> Problem {
    let cause = words::escape(&words::clip(cause, 100)).into_owned();
    Problem::new(Code::INVALID_FORMAT, format!("{} is not a glob: {cause}", words::quote(pattern)))
}
