//! All that some rules say, as one text. It holds secrets, and is only ever hashed or measured.

use std::collections::HashSet;
use std::fmt::Write as _;
use std::sync::Arc;

use super::Rule;
use super::rule::Value;

/// The same text for the same rules, wherever they are written.
pub(crate) fn of(rules: &[Arc<Rule>]) -> String {
    let mut text = String::new();
    write(rules, &mut text);
    text
}

fn write(rules: &[Arc<Rule>], text: &mut String) {
    for rule in rules {
        let _ = write!(text, "{:?}(", rule.key.expose());
        match &rule.value {
            Value::Level(level) => text.push_str(level.word.unwrap_or_default()),
            Value::Opaque(opaque) => drop(write!(text, "{:?}", opaque.spelling.expose())),
            Value::Group(_, inner) => write(inner, text),
            Value::Names(names) => {
                for case in &names.cases {
                    let _ = write!(text, "{:?}", case.path);
                    for (sign, lists) in [('+', &case.set.allow), ('-', &case.set.deny)] {
                        for list in lists {
                            let meanings = list
                                .entries
                                .iter()
                                .map(|it| (&it.meaning.pattern, it.meaning.token()));
                            let _ = write!(text, "{sign}{:?}", Vec::from_iter(meanings));
                        }
                    }
                }
            }
        }
        text.push(')');
    }
}

/// About how much memory rules take. What they share counts once.
#[derive(Default)]
pub(super) struct Scales {
    seen: HashSet<usize>,
}

impl Scales {
    const RULE_BYTES: usize = 200;
    const ENTRY_BYTES: usize = 120;

    pub(super) fn weigh(&mut self, rules: &[Arc<Rule>]) -> usize {
        let mut bytes = 0;
        for rule in rules {
            if !self.is_new(rule) {
                continue;
            }
            bytes += Self::RULE_BYTES + rule.key.expose().len();
            match &rule.value {
                Value::Level(_) => {}
                Value::Opaque(opaque) => bytes += opaque.spelling.expose().len(),
                Value::Group(_, inner) => bytes += self.weigh(inner),
                Value::Names(names) => {
                    let lists =
                        names.cases.iter().flat_map(|it| it.set.allow.iter().chain(&it.set.deny));
                    for list in lists.filter(|list| self.is_new(list)) {
                        bytes += list
                            .entries
                            .iter()
                            .map(|it| Self::ENTRY_BYTES + 2 * it.shown.len())
                            .sum::<usize>();
                    }
                }
            }
        }
        bytes
    }

    fn is_new<T>(&mut self, shared: &Arc<T>) -> bool {
        Arc::strong_count(shared) == 1 || self.seen.insert(Arc::as_ptr(shared).addr())
    }
}
