//! One pass of fixes over one text.

use crate::format::Format;
use crate::fs::Source;
use crate::problem::fix::TextChange;
use crate::problem::{Fix, Problem};
use crate::syntax::edit::{Grammar, PlannedFix, spliced};
use crate::syntax::slips::mended;
use crate::syntax::without_bom;

impl Format {
    /// Gives back the problems whose fixes it applied.
    pub(crate) fn apply(self, source: &mut Source, problems: Vec<Problem>) -> Vec<Problem> {
        let encoding =
            problems.iter().find(|it| change_of(it) == Some(&TextChange::Encoding)).cloned();
        let mut applied = Vec::new();
        if let Some((text, fixed)) = self.edited_text(source.text(), problems)
            && !fixed.is_empty()
            && text != source.text()
        {
            source.set_text(text);
            applied = fixed;
        }
        if let Some(problem) = encoding {
            *source = Source::of_text(without_bom(source.text()));
            applied.push(problem);
        }
        applied
    }

    /// The new text, and the problems whose fixes made it.
    fn edited_text(self, text: &str, problems: Vec<Problem>) -> Option<(String, Vec<Problem>)> {
        let grammar = self.adapter().grammar(text);
        let is_json = grammar.as_ref().is_some_and(Grammar::is_json);
        // A fix of syntax moves the bytes that other problems point at, so it has a pass to itself.
        for problem in &problems {
            let new = match change_of(problem) {
                Some(TextChange::Splice(range, new)) => {
                    spliced(text, vec![(range.clone(), new.clone())])
                }
                Some(TextChange::Slips) => mended(text, !is_json).text,
                _ => continue,
            };
            return Some((new, vec![problem.clone()]));
        }
        self.apply_steps(&grammar?, text, problems)
    }

    fn apply_steps(
        self,
        grammar: &Grammar,
        text: &str,
        problems: Vec<Problem>,
    ) -> Option<(String, Vec<Problem>)> {
        let root = grammar.parse(text).ok()?;
        let planned = problems.iter().filter_map(|problem| match problem.fix() {
            Some(Fix { change: TextChange::Steps(steps), .. }) => Some((
                problem,
                PlannedFix { start: root.path_to(&problem.location()?.span())?, steps },
            )),
            _ => None,
        });
        let (planned, plans): (Vec<_>, Vec<_>) = planned.unzip();
        let (new, is_applied) = grammar.apply(text, &root, &plans);
        // If the edited text no longer parses, none of the fixes is applied.
        self.adapter().grammar(&new)?.parse(&new).ok()?;
        let applied = planned.into_iter().zip(is_applied).filter(|(_, is_applied)| *is_applied);
        Some((new, applied.map(|(problem, _)| problem.clone()).collect()))
    }
}

fn change_of(problem: &Problem) -> Option<&TextChange> {
    problem.fix().map(|fix| &fix.change)
}
