//! GitHub Actions' workflow commands.

use std::collections::HashMap;
use std::fmt::{Display, Write as _};
use std::path::Path;

use indexmap::IndexMap;

use super::Outcome;
use super::checkout::Checkout;
use crate::access::{Review, Verdict, code};
use crate::fs::Files;
use crate::problem::{Code, Location, Pointer, Problem, Report, words};

impl Outcome {
    /// A line for each problem, which GitHub Actions shows as an annotation when a step prints it.
    /// Paths are from the top of the repository.
    pub fn to_github(&self) -> String {
        let (report, checkout) = (self.report(), Checkout::new(&self.inventory().files));
        let mut lines = String::new();
        for (file, problems) in checkout.by_file(report) {
            for problem in problems {
                let place = (&*file, problem.location());
                lines +=
                    &annotation(&problem.severity(), &problem.code(), place, &problem.sentence());
            }
        }
        if report.omitted() > 0 {
            let _ = writeln!(lines, "::warning::{} more problems are not listed", report.omitted());
        }
        for path in self.inventory().passed_over() {
            let name = escape(&words::path(&checkout.path_of(path)));
            let _ = writeln!(lines, "::notice::passed over: {name}");
        }
        for path in self.inventory().not_read() {
            let name = escape(&words::path(&checkout.path_of(path)));
            let _ = writeln!(lines, "::notice::not read: {name}");
        }
        lines
    }
}

impl Review {
    /// A line for each change, which GitHub Actions shows as an annotation when a step prints it: an
    /// error where the verdict is `fail_on` or worse, and else a warning or a notice. The files are
    /// read from the disk, for their lines.
    pub fn to_github(&self, fail_on: Verdict) -> String {
        let mut by_file = IndexMap::<_, Vec<_>>::new();
        for (finding, reached) in self.by_change() {
            by_file.entry(finding.file()).or_default().push((finding, reached));
        }
        let (checkout, mut lines) = (Checkout::new(&Files::Disk), String::new());
        for (file, changes) in by_file {
            let locations = locations(file, changes.iter().map(|(finding, _)| finding.pointer()));
            let file = checkout.path_of(file.unwrap_or(Path::new("")));
            for (finding, reached) in changes {
                let level = match finding.verdict() {
                    verdict if verdict.passes() || finding.accepted().is_some() => "notice",
                    _ if finding.fails_on(fail_on) => "error",
                    _ => "warning",
                };
                let mut sentence = finding.reason();
                sentence.extend(reached.map(|it| format!("; it also {it}")));
                sentence.extend(finding.accepted().map(|it| format!("; accepted: {}", code(it))));
                let at = locations.get(finding.pointer()).copied();
                lines += &annotation(&level, &finding.verdict(), (&file, at), &sentence);
            }
        }
        if self.omitted() > 0 {
            let _ = writeln!(lines, "::warning::{} more findings are not listed", self.omitted());
        }
        lines
    }
}

fn locations<'a>(
    file: Option<&Path>,
    pointers: impl Iterator<Item = &'a Pointer>,
) -> HashMap<Pointer, Location> {
    let Some(file) = file.filter(|file| Files::Disk.is_file(file)) else { return HashMap::new() };
    let Ok(source) = Files::Disk.read(file) else { return HashMap::new() };
    // Only a report can be located in a text, so each pointer is given a problem without a message.
    let mut report = Report::default();
    for pointer in pointers {
        report.merge(Problem::new(Code::WIDENS_ACCESS, "").prefixed(pointer).into());
    }
    let located = report.locate(source.text());
    located
        .problems()
        .iter()
        .filter_map(|it| Some((it.pointer().clone(), it.location()?)))
        .collect()
}

/// The log shows only the message, so that names the place too.
fn annotation(
    level: &dyn Display,
    title: &dyn Display,
    (file, at): (&Path, Option<Location>),
    sentence: &str,
) -> String {
    let name = words::path(file).replace(std::path::MAIN_SEPARATOR, "/");
    let mut properties = format!("file={}", escape(&name).replace(':', "%3A").replace(',', "%2C"));
    let mut place = name;
    if let Some(at) = at {
        let _ = write!(properties, ",line={},col={}", at.line(), at.column());
        let _ = write!(place, ":{at}");
    }
    let message = escape(&format!("{place}: {sentence}"));
    format!("::{level} {properties},title={title}::{message}\n")
}

/// Line breaks have been spelled out already.
fn escape(text: &str) -> String {
    text.replace('%', "%25")
}
