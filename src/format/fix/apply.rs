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
    pub(crate) fn apply(self, source: &mut Source, mut problems: Vec<Problem>) -> Vec<Problem> {
        let change = |problem: &Problem| problem.fix().map(|fix| fix.change.clone());
        let grammar = self.adapter().grammar(source.text());
        let of_text = problems
            .iter()
            .position(|it| matches!(change(it), Some(TextChange::Slips | TextChange::Splice(..))));
        let encoding = problems.iter().find(|it| change(it) == Some(TextChange::Encoding)).cloned();
        let (text, mut applied) = match of_text.map(|index| problems.swap_remove(index)) {
            Some(problem) => match change(&problem) {
                Some(TextChange::Splice(range, new)) => {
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
            Some(Fix { change: TextChange::Steps(steps), .. }) => Some((
                problem,
                PlannedFix { start: root.path_to(&problem.location()?.span())?, steps },
            )),
            _ => None,
        });
        let (planned, plans): (Vec<_>, Vec<_>) = planned.unzip();
        let (new, is_applied) = grammar.apply(text, &root, &plans);
        self.adapter().grammar(&new)?.parse(&new).ok()?;
        let applied = planned.into_iter().zip(is_applied).filter(|(_, is_applied)| *is_applied);
        Some((new, applied.map(|(problem, _)| problem.clone()).collect()))
    }
}
