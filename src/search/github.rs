//! GitHub Actions' workflow commands.

use std::fmt::Write as _;
use std::path::Path;

use super::Outcome;
use super::places::Checkout;
use crate::problem::{Problem, words};

impl Outcome {
    /// A line for each problem, which GitHub Actions shows as an annotation when a step prints it.
    /// Paths are from the top of the repository.
    pub fn to_github(&self) -> String {
        let (report, checkout) = (self.report(), Checkout::new());
        let mut lines = String::new();
        for (file, problems) in checkout.by_file(report) {
            for problem in problems {
                lines += &annotation(problem, &file);
            }
        }
        if report.omitted() > 0 {
            let _ = writeln!(lines, "::warning::{} more problems are not listed", report.omitted());
        }
        for path in self.inventory().passed_over() {
            let name = escape(&words::path(&checkout.path_of(path)));
            let _ = writeln!(lines, "::notice::passed over: {name}");
        }
        lines
    }
}

/// The log shows only the message, so that names the place too.
fn annotation(problem: &Problem, file: &Path) -> String {
    let name = words::path(file).replace(std::path::MAIN_SEPARATOR, "/");
    let mut properties = format!("file={}", escape(&name).replace(':', "%3A").replace(',', "%2C"));
    let mut place = name;
    if let Some(at) = problem.location() {
        let _ = write!(properties, ",line={},col={}", at.line(), at.column());
        let _ = write!(place, ":{at}");
    }
    let message = escape(&format!("{place}: {}", problem.sentence()));
    format!("::{} {properties},title={}::{message}\n", problem.severity(), problem.code())
}

/// Line breaks have been spelled out already.
fn escape(text: &str) -> String {
    text.replace('%', "%25")
}
