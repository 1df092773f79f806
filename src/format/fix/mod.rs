//! Applying the fixes of a document's problems.

mod apply;
mod fixed;
mod fixer;
mod own;

use std::path::PathBuf;

pub use fixed::Fixed;
use fixer::Fixer;

use super::{Format, Options, Subject};
use crate::fs::{FileEdit, Source, Sources};
use crate::problem::{Error, Problem, Report};

impl Format {
    /// Applies the safe [fixes](crate::Fix) to a text or, if the options say so, all. It checks the
    /// text again after each pass, until no fix is left.
    ///
    /// - No fix overwrites a value or changes a prompt's prose. None takes out a key that sounds
    ///   like a restriction or a limit, such as `rateLimits`, that has one inside it, that is set
    ///   to `false` or that stands in a sandbox or a policy; nor, in JSON, a key that sounds like a
    ///   prompt; nor a faulty value of a policy, a sandbox or a switch. An unknown key that was
    ///   meant to restrict, by a name that does not say so, may go.
    ///
    /// - A fix applies whole or not at all. One that overlaps another waits for the next pass, of
    ///   which there are at most 64. A pass takes every problem, not only the 100 that a report
    ///   lists. Fixing twice changes nothing more.
    /// - Slips of JSON or JSON5 syntax are mended together, and only if the text then parses.
    /// - No fix reaches into JSON that is held in a string, moves a value in YAML or out of an
    ///   included file, or applies where its new key is taken.
    pub fn fix_text(self, text: &str, options: &Options) -> Fixed {
        let subject = &Subject::from_source("", Source::of_text(text));
        Fixer { format: self, options, subject, skips: &|_| false }.run(&[])
    }

    /// [`fix_text`](Self::fix_text), after the fixes that you gave to your `own` problems with this
    /// text. One that does not fit the text is passed over, and so is not among the
    /// [`mended`](Fixed::mended).
    pub fn fix_text_with(self, text: &str, own: &Report, options: &Options) -> Fixed {
        let wanted = own.problems().iter().filter(|problem| options.wants_fix_of(problem));
        let Some((new, mut mended)) = own::apply(self, text, wanted) else {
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
        self.fix_with(format, options, &[], &|_| false)
    }

    /// `known` are problems that only its surroundings show.
    pub(crate) fn fix_with(
        &self,
        format: Format,
        options: &Options,
        known: &[Problem],
        skips: &dyn Fn(&Problem) -> bool,
    ) -> Result<Fixed, Error> {
        if self.source().is_none() {
            return self.main_file(format)?.0.fix_with(format, options, known, skips);
        }
        Ok(Fixer { format, options, subject: self, skips }.run(known))
    }
}
