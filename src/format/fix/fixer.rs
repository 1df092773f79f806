//! Checking and fixing a document, pass after pass.

use std::collections::HashSet;
use std::path::PathBuf;

use indexmap::IndexMap;

use super::Fixed;
use crate::adapter::{Options, Subject, SubjectKind};
use crate::format::{Format, Loaded};
use crate::fs::{FileEdit, Files, Sources};
use crate::problem::{Code, Fix, Limits, Pointer, Problem, Report, limits, listing_up_to};

/// A fix may bare another problem, or have to wait for one that overlaps it.
const MAX_PASSES: usize = 64;
/// A problem takes many times the memory of a value.
const VALUES_FOR_A_PROBLEM: usize = 10;
/// Of safe fixes that together fail a review, this many are tried one by one.
const MAX_TRIED_ALONE: usize = 32;

pub(super) struct Fixer<'a> {
    pub(super) format: Format,
    pub(super) options: &'a Options,
    /// A file or a stream.
    pub(super) subject: &'a Subject,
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
    pub(super) fn run(&self, known: &[Problem]) -> Fixed {
        let (attempt, mut report) = match self.reviewed(known) {
            Ok(attempt) => (attempt, Report::new()),
            Err(refusal) if self.subject.path.as_os_str().is_empty() => {
                (self.untouched(), refusal.into())
            }
            Err(refusal) => (self.untouched(), refusal.in_file(&self.subject.path).into()),
        };
        let is_refused = !report.is_empty();
        report.merge(self.load(&attempt.sources, self.options).report());
        Fixed {
            is_refused,
            format: self.format,
            path: self.subject.path.clone(),
            source: attempt.sources[0].clone(),
            is_on_disk: self.subject.is_file() && self.subject.files == Files::Disk,
            edits: FileEdit::between(&attempt.original, &attempt.sources),
            mended: attempt.mended,
            report,
        }
    }

    /// A fix is marked safe by the class of its own place, but values bear on one another. So where
    /// the old text loads, a review has the last word, and the fixes that fail it are left out.
    fn reviewed(&self, known: &[Problem]) -> Result<Attempt, Problem> {
        let all = self.attempt(known, &HashSet::new())?;
        if self.options.fixes_unsafely || all.mended.is_empty() {
            return Ok(all);
        }
        let mut alone = self.options.clone();
        alone.wants_file_alone = true;
        let snapshot = |texts: &Sources| self.load(texts, &alone).into_snapshot();
        let Ok(old) = snapshot(&all.original) else { return Ok(all) };
        let passes = |attempt: &Attempt| {
            snapshot(&attempt.sources).is_ok_and(|new| old.review(&new).passes())
        };
        if passes(&all) {
            return Ok(all);
        }
        let mut left_out: HashSet<_> = all.mended.iter().map(identity).collect();
        let mut best = self.untouched();
        for candidate in all.mended.iter().take(MAX_TRIED_ALONE).map(identity) {
            left_out.remove(&candidate);
            let attempt = self.attempt(known, &left_out)?;
            if passes(&attempt) {
                best = attempt;
            } else {
                left_out.insert(candidate);
            }
        }
        Ok(best)
    }

    fn untouched(&self) -> Attempt {
        let original = Sources::from([(self.subject.path.clone(), self.subject.source_or_empty())]);
        Attempt { sources: original.clone(), original, mended: Vec::new() }
    }

    fn attempt(
        &self,
        mut known: &[Problem],
        left_out: &HashSet<ProblemIdentity>,
    ) -> Result<Attempt, Problem> {
        let mut attempt = self.untouched();
        let most = Limits::current().values / VALUES_FOR_A_PROBLEM;
        let mut options = self.options.clone();
        options.is_for_fixing = true;
        for _ in 0..MAX_PASSES {
            let earlier = attempt.mended.len();
            let found = listing_up_to(most, || self.load(&attempt.sources, &options).report());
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
                    let Ok(included) = self.subject.files.read(&file) else { continue };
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

    /// Loads the document with these texts, the first of which is its own. The other documents of its
    /// folder are left out: each has its own turn, and they would be read again in every pass.
    fn load(&self, texts: &Sources, options: &Options) -> Loaded {
        let (path, own) = (self.subject.path.clone(), texts[0].clone());
        let edited = if self.subject.is_file() && self.format.adapter().depends_on_its_place() {
            Subject {
                files: self.subject.files.with_texts(texts),
                path,
                kind: SubjectKind::File(own),
            }
        } else {
            Subject::from_source(path, own)
        };
        edited.load(self.format, options)
    }

    /// The problems of each file, each once.
    fn by_file(&self, problems: impl Iterator<Item = Problem>) -> IndexMap<PathBuf, Vec<Problem>> {
        let (mut seen, mut files) = (HashSet::new(), IndexMap::<_, Vec<_>>::new());
        for problem in problems {
            let file = problem.file().unwrap_or(&self.subject.path).to_owned();
            if seen.insert((file.clone(), problem.location(), problem.fix().cloned())) {
                files.entry(file).or_default().push(problem);
            }
        }
        files
    }
}
