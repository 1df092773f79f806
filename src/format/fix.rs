//! Applying the fixes of a document's problems, pass after pass.

use std::path::{Path, PathBuf};

use indexmap::IndexMap;

use super::{Format, Options, Subject, own_fix};
use crate::fs::{self, FileEdit, Source, Sources};
use crate::problem::fix::Change;
use crate::problem::{Code, Error, Fix, Problem, Report, listing_all};
use crate::syntax::edit::{Grammar, Plan, spliced};
use crate::syntax::slips::mended;
use crate::syntax::without_bom;

/// A fix may bare another problem, or have to wait for one that overlaps it.
const MAX_PASSES: usize = 64;

/// A document with its problems fixed, in memory. `Debug` shows no text.
///
/// ```
/// use agent_definition::format::{Format, Options};
///
/// let fixed = Format::Definition.fix_text(r#"{"config_name": "a", "timeoutSeconds": "60",}"#, &Options::new());
/// assert_eq!(fixed.text(), r#"{"configName": "a", "timeoutSeconds": 60}"#);
/// assert_eq!(fixed.mended().len(), 3);
/// assert!(fixed.report().is_empty());
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Fixed {
    path: PathBuf,
    source: Source,
    is_file: bool,
    edits: Vec<FileEdit>,
    mended: Vec<Problem>,
    report: Report,
}

impl Fixed {
    /// The document's new text.
    pub fn text(&self) -> &str {
        self.source.text()
    }

    /// The files that change: the document's own, and those that it includes.
    pub fn edits(&self) -> &[FileEdit] {
        &self.edits
    }

    /// The problems whose fixes were applied. Each has its place in the text of its own pass.
    pub fn mended(&self) -> &[Problem] {
        &self.mended
    }

    /// The problems that the new text has by itself.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// Writes the [`edits`](Self::edits), all or none.
    ///
    /// # Errors
    ///
    /// If the document is no file, or one of the files has changed since it was read or cannot be
    /// written.
    pub fn save(&self) -> Result<(), Error> {
        if !self.is_file {
            return Err(Problem::new(Code::MISSING_FILE, "this text is from no file").into());
        }
        fs::save(self.path.parent().unwrap_or(&self.path), &self.edits)
    }
}

impl Format {
    /// Applies the safe [fixes](Fix) to a text or, if the options say so, all. It checks the text
    /// again after each pass, until no fix is left.
    pub fn fix_text(self, text: &str, options: &Options) -> Fixed {
        let fixer =
            Fixer { format: self, options, path: Path::new(""), is_file: false, skips: &|_| false };
        fixer.run(&Source::of_text(text), Vec::new())
    }

    /// [`fix_text`](Self::fix_text), after the fixes that you gave to your `own` problems with this
    /// text. One that does not fit the text is passed over, and so is not among the
    /// [`mended`](Fixed::mended).
    pub fn fix_text_with(self, text: &str, own: &Report, options: &Options) -> Fixed {
        let wanted = own.problems().iter().filter(|problem| options.wants_fix_of(problem));
        let grammar = (self.row().grammar)(text);
        let Some((new, mut mended)) = grammar.and_then(|it| own_fix::apply(&it, text, wanted))
        else {
            return self.fix_text(text, options);
        };
        let mut fixed = self.fix_text(&new, options);
        let sources = |source| Sources::from([(PathBuf::new(), source)]);
        fixed.edits =
            FileEdit::between(&sources(Source::of_text(text)), &sources(fixed.source.clone()));
        mended.append(&mut fixed.mended);
        Fixed { mended, ..fixed }
    }
}

impl Subject {
    /// [`Format::fix_text`] for a file and what it includes, a folder's
    /// main document, or a stream. Nothing is written before [`Fixed::save`].
    ///
    /// # Errors
    ///
    /// If a folder has no main file.
    pub fn fix(&self, format: Format, options: &Options) -> Result<Fixed, Error> {
        self.fix_with(format, options, Vec::new(), &|_| false)
    }

    /// `known` are problems that only its surroundings show.
    pub(crate) fn fix_with(
        &self,
        format: Format,
        options: &Options,
        known: Vec<Problem>,
        skips: &dyn Fn(&Problem) -> bool,
    ) -> Result<Fixed, Error> {
        let Some(source) = self.source() else {
            return self.main_file(format)?.0.fix_with(format, options, known, skips);
        };
        Ok(Fixer { format, options, path: self.path(), is_file: self.is_file(), skips }
            .run(source, known))
    }
}

struct Fixer<'a> {
    format: Format,
    options: &'a Options,
    path: &'a Path,
    is_file: bool,
    skips: &'a dyn Fn(&Problem) -> bool,
}

impl Fixer<'_> {
    fn run(&self, source: &Source, mut known: Vec<Problem>) -> Fixed {
        let mut original = Sources::from([(self.path.to_owned(), source.clone())]);
        let (mut sources, mut mended) = (original.clone(), Vec::new());
        for _ in 0..MAX_PASSES {
            let found = listing_all(|| self.check(&sources));
            let earlier = mended.len();
            for (file, problems) in self.by_file(found, std::mem::take(&mut known)) {
                if !sources.contains_key(&file) {
                    let Ok(included) = Source::from_path(&file) else { continue };
                    original.insert(file.clone(), included.clone());
                    sources.insert(file.clone(), included);
                }
                mended.extend(self.format.apply(&mut sources[&file], problems));
            }
            if mended.len() == earlier {
                break;
            }
        }
        let (report, edits) = (self.check(&sources), FileEdit::between(&original, &sources));
        Fixed {
            path: self.path.to_owned(),
            source: sources[0].clone(),
            is_file: self.is_file,
            edits,
            mended,
            report,
        }
    }

    fn check(&self, sources: &Sources) -> Report {
        let report = match self.format {
            #[cfg(feature = "openclaw")]
            Format::OpenClaw if self.is_file => crate::openclaw::Config::check_files(
                self.path,
                sources,
                self.options.release_or_newest(),
            ),
            _ if self.is_file && self.format.collection().is_some() => {
                (self.format.row().check_file)(self.path, &sources[0], self.options)
            }
            _ => (self.format.row().check_source)(&sources[0], self.options),
        };
        if self.path == Path::new("") { report } else { report.in_file(self.path) }
    }

    /// The problems to fix, each once.
    fn by_file(&self, found: Report, known: Vec<Problem>) -> IndexMap<PathBuf, Vec<Problem>> {
        let is_wanted =
            |problem: &Problem| self.options.wants_fix_of(problem) && !(self.skips)(problem);
        let (mut seen, mut files) =
            (std::collections::HashSet::new(), IndexMap::<_, Vec<_>>::new());
        for problem in found.into_iter().chain(known).filter(is_wanted) {
            let file = problem.file().unwrap_or(self.path).to_owned();
            if seen.insert((file.clone(), problem.location(), problem.fix().cloned())) {
                files.entry(file).or_default().push(problem);
            }
        }
        files
    }
}

impl Format {
    /// One pass over one text. It gives back the problems whose fixes it applied.
    pub(crate) fn apply(self, source: &mut Source, mut problems: Vec<Problem>) -> Vec<Problem> {
        let change = |problem: &Problem| problem.fix().map(|fix| fix.change.clone());
        let grammar = (self.row().grammar)(source.text());
        let of_text = problems
            .iter()
            .position(|it| matches!(change(it), Some(Change::Slips | Change::Splice(..))));
        let encoding = problems.iter().find(|it| change(it) == Some(Change::Encoding)).cloned();
        let (text, mut applied) = match of_text.map(|index| problems.swap_remove(index)) {
            Some(problem) => match change(&problem) {
                Some(Change::Splice(range, new)) => {
                    (spliced(source.text(), vec![(range, new)]), vec![problem])
                }
                _ => (
                    mended(source.text(), !grammar.is_some_and(|it| it.is_json())).text,
                    vec![problem],
                ),
            },
            None => grammar
                .and_then(|it| self.apply_steps(&it, source.text(), problems))
                .unwrap_or_default(),
        };
        if applied.is_empty() || text == source.text() {
            applied.clear();
        } else {
            source.set_text(text);
        }
        if let Some(problem) = encoding {
            *source = Source::of_text(without_bom(source.text()));
            applied.push(problem);
        }
        applied
    }

    fn apply_steps(
        self,
        grammar: &Grammar,
        text: &str,
        problems: Vec<Problem>,
    ) -> Option<(String, Vec<Problem>)> {
        let root = grammar.parse(text).ok()?;
        let planned = problems.iter().filter_map(|problem| match problem.fix() {
            Some(Fix { change: Change::Steps(steps), .. }) => {
                Some((problem, Plan { start: root.path_to(&problem.location()?.span())?, steps }))
            }
            _ => None,
        });
        let (planned, plans): (Vec<_>, Vec<_>) = planned.unzip();
        let (new, is_applied) = grammar.apply(text, &root, &plans);
        (self.row().grammar)(&new)?.parse(&new).ok()?;
        let applied = planned.into_iter().zip(is_applied).filter(|(_, is_applied)| *is_applied);
        Some((new, applied.map(|(problem, _)| problem.clone()).collect()))
    }
}
