//! Checking and fixing a document, pass after pass.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use indexmap::IndexMap;

use super::Fixed;
use crate::format::{Format, Options, Snapshot, Subject};
use crate::fs::{FileEdit, Source, Sources};
use crate::problem::{Code, Context, Fix, Limits, Pointer, Problem, Report, limits, listing_up_to};

/// A fix may bare another problem, or have to wait for one that overlaps it.
const MAX_PASSES: usize = 64;
/// A problem takes many times the memory of a value.
const VALUES_FOR_A_PROBLEM: usize = 10;
/// Of safe fixes that together fail a review, this many are tried one by one.
const MAX_TRIED_ALONE: usize = 32;

pub(super) struct Fixer<'a> {
    pub(super) format: Format,
    pub(super) options: &'a Options,
    pub(super) path: &'a Path,
    pub(super) is_file: bool,
    pub(super) skips: &'a dyn Fn(&Problem) -> bool,
}

/// A document's files before and after some passes.
struct Attempt {
    original: Sources,
    sources: Sources,
    mended: Vec<Problem>,
}

/// What tells a problem from others, from one attempt to the next.
type ProblemIdentity = (Code, Pointer, Option<Fix>);

fn identity(problem: &Problem) -> ProblemIdentity {
    (problem.code(), problem.pointer().clone(), problem.fix().cloned())
}

impl Fixer<'_> {
    pub(super) fn run(&self, source: &Source, known: &[Problem]) -> Fixed {
        let (attempt, mut report) = match self.reviewed(source, known) {
            Ok(attempt) => (attempt, Report::new()),
            Err(refusal) => (self.untouched(source), self.in_own_file(refusal.into())),
        };
        let is_refused = !report.is_empty();
        report.merge(self.check(&attempt.sources, Context::with_warnings()));
        Fixed {
            is_refused,
            format: self.format,
            path: self.path.to_owned(),
            source: attempt.sources[0].clone(),
            is_file: self.is_file,
            edits: FileEdit::between(&attempt.original, &attempt.sources),
            mended: attempt.mended,
            report,
        }
    }

    /// A fix is marked safe by the class of its own place, but values bear on one another. So where
    /// the old text loads, a review has the last word, and the fixes that fail it are left out.
    fn reviewed(&self, source: &Source, known: &[Problem]) -> Result<Attempt, Problem> {
        let all = self.attempt(source, known, &HashSet::new())?;
        if self.options.fixes_unsafely || all.mended.is_empty() {
            return Ok(all);
        }
        let Some(old) = self.snapshot(&all.original) else { return Ok(all) };
        let passes = |attempt: &Attempt| {
            self.snapshot(&attempt.sources).is_some_and(|new| old.review(&new).passes())
        };
        if passes(&all) {
            return Ok(all);
        }
        let mut left_out: HashSet<_> = all.mended.iter().map(identity).collect();
        let mut best = self.untouched(source);
        for candidate in all.mended.iter().take(MAX_TRIED_ALONE).map(identity) {
            left_out.remove(&candidate);
            let attempt = self.attempt(source, known, &left_out)?;
            if passes(&attempt) {
                best = attempt;
            } else {
                left_out.insert(candidate);
            }
        }
        Ok(best)
    }

    fn untouched(&self, source: &Source) -> Attempt {
        let original = Sources::from([(self.path.to_owned(), source.clone())]);
        Attempt { sources: original.clone(), original, mended: Vec::new() }
    }

    fn attempt(
        &self,
        source: &Source,
        mut known: &[Problem],
        left_out: &HashSet<ProblemIdentity>,
    ) -> Result<Attempt, Problem> {
        let mut attempt = self.untouched(source);
        let most = Limits::current().values / VALUES_FOR_A_PROBLEM;
        for _ in 0..MAX_PASSES {
            let earlier = attempt.mended.len();
            let found = listing_up_to(most, || self.check(&attempt.sources, Context::for_fixing()));
            if found.omitted() > 0 || earlier > most {
                let message =
                    format!("the document has more than the limit of {most} problems to fix");
                return Err(limits::past_limit("values", message));
            }
            let problems = found.into_iter().chain(std::mem::take(&mut known).iter().cloned());
            let wanted = problems.filter(|problem| {
                self.options.wants_fix_of(problem)
                    && !(self.skips)(problem)
                    && !left_out.contains(&identity(problem))
            });
            for (file, problems) in self.by_file(wanted) {
                if !attempt.sources.contains_key(&file) {
                    let Ok(included) = Source::from_path(&file) else { continue };
                    attempt.original.insert(file.clone(), included.clone());
                    attempt.sources.insert(file.clone(), included);
                }
                attempt.mended.extend(self.format.apply(&mut attempt.sources[&file], problems));
            }
            if attempt.mended.len() == earlier {
                break;
            }
        }
        Ok(attempt)
    }

    #[cfg_attr(not(feature = "openclaw"), expect(unused_variables))]
    fn check(&self, sources: &Sources, cx: Context) -> Report {
        self.in_own_file(match self.format {
            #[cfg(feature = "openclaw")]
            Format::OpenClaw => {
                use crate::openclaw::Config;

                let release = self.options.release_or_newest();
                if self.is_file {
                    Config::check_files(self.path, sources, release, cx)
                } else {
                    Config::check_text_in(sources[0].text(), release, cx)
                }
            }
            _ if self.is_file && self.format.collection().is_some() => {
                (self.format.row().check_file)(self.path, &sources[0], self.options)
            }
            _ => (self.format.row().check_source)(&sources[0], self.options),
        })
    }

    /// The agents of these texts, if they load.
    fn snapshot(&self, sources: &Sources) -> Option<Snapshot> {
        #[cfg(feature = "openclaw")]
        if self.format == Format::OpenClaw && self.is_file {
            return crate::format::openclaw::snapshot_of_files(self.path, sources, self.options)
                .ok();
        }
        Subject::from_source(self.path, sources[0].clone()).snapshot(self.format, self.options).ok()
    }

    fn in_own_file(&self, report: Report) -> Report {
        if self.path == Path::new("") { report } else { report.in_file(self.path) }
    }

    /// The problems of each file, each once.
    fn by_file(&self, problems: impl Iterator<Item = Problem>) -> IndexMap<PathBuf, Vec<Problem>> {
        let (mut seen, mut files) = (HashSet::new(), IndexMap::<_, Vec<_>>::new());
        for problem in problems {
            let file = problem.file().unwrap_or(self.path).to_owned();
            if seen.insert((file.clone(), problem.location(), problem.fix().cloned())) {
                files.entry(file).or_default().push(problem);
            }
        }
        files
    }
}
