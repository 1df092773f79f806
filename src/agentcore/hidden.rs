//! The problems that a faulty item would hide.
//!
//! A rule about a list runs only if all its items could be read. So a faulty document is read once
//! more without those items, for what is wrong among the others.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::access::Classed;
use crate::problem::{Code, Context, Examined, Pointer, Problem, Report};
use crate::read::{Read, json};
use crate::syntax::json::locate;

/// The problems that stay true when the faulty items are put back.
const LASTING: [Code; 3] = [Code::DUPLICATE_ITEM, Code::CONFLICT, Code::DEPLOYED_NAME_TOO_LONG];
/// With more names than this left out, no reference is judged.
const MAX_NAMES: usize = 200;

/// The indexes that are left out, by the pointer of their list.
type Gaps = BTreeMap<Pointer, BTreeSet<usize>>;

/// [`json::load`], with the problems that its errors hid.
pub(super) fn load<T: Read + Classed>(
    text: &str,
    finally: impl FnOnce(&T, &mut Context),
) -> Examined<T> {
    let Examined { value, report } = json::load(text, finally);
    let check = |text: &str| json::load::<T>(text, |_, _| {}).report;
    Examined { value, report: T::judge_fixes(with_hidden(report, text, &check), text) }
}

fn with_hidden(report: Report, text: &str, check: &dyn Fn(&str) -> Report) -> Report {
    if report.is_valid() || report.omitted() > 0 {
        return report;
    }
    let Ok(mut rest) = json::from_str::<Value>(text) else { return report };
    let gaps = faulty_items(&report, &rest);
    if gaps.is_empty() {
        return report;
    }
    let names = take_out(&gaps, &mut rest);
    // If a name is missing or faulty, any reference that names nothing may be meant for it.
    let has_lost_name = report.errors().any(|error| match error.code() {
        Code::MISSING_KEY => error.key() == Some("name"),
        code => code != Code::DUPLICATE_ITEM && error.pointer().as_str().ends_with("/name"),
    });
    let mut cx = Context::with_warnings();
    for problem in check(&rest.to_string()).without_locations() {
        let holds_in_whole = match problem.code() {
            Code::UNKNOWN_REFERENCE => !has_lost_name && !may_mean_any(&problem, &names, &rest),
            code => LASTING.contains(&code),
        };
        let pointer = pointer_in_whole(problem.pointer(), &gaps);
        let is_same = |it: &Problem| it.code() == problem.code() && *it.pointer() == pointer;
        if holds_in_whole && !report.problems().iter().any(is_same) {
            cx.absorb(problem.with_pointer(pointer).into());
        }
    }
    cx.absorb(report);
    locate(cx.finish(), text)
}

/// For each error, the innermost object around it that is an item of a list.
fn faulty_items(report: &Report, document: &Value) -> Gaps {
    let mut gaps = Gaps::new();
    // A rule's own error leaves its item readable.
    let is_fault =
        |it: &&Problem| !LASTING.contains(&it.code()) && it.code() != Code::UNKNOWN_REFERENCE;
    for error in report.errors().filter(is_fault) {
        let (mut place, mut innermost) = (Pointer::root(), None);
        for segment in error.pointer().segments() {
            let list = document.pointer(place.as_str()).and_then(Value::as_array);
            if let (Some(list), Ok(index)) = (list, segment.parse::<usize>())
                && list.get(index).is_some_and(Value::is_object)
            {
                innermost = Some((place.clone(), index));
            }
            place = place.join(segment);
        }
        if let Some((list, index)) = innermost {
            gaps.entry(list).or_default().insert(index);
        }
    }
    gaps
}

/// Removes the faulty items from the document, and returns every `name` within them.
fn take_out(gaps: &Gaps, document: &mut Value) -> Vec<String> {
    let mut names = Vec::new();
    // Inner lists go first, as removing an outer item would shift the pointers that lead to them.
    for (list, indexes) in gaps.iter().rev() {
        let Some(Value::Array(items)) = document.pointer_mut(list.as_str()) else { continue };
        for &index in indexes.iter().rev() {
            add_names(&items.remove(index), &mut names);
        }
    }
    names
}

fn add_names(value: &Value, names: &mut Vec<String>) {
    names.extend(value["name"].as_str().map(str::to_owned));
    let items = value.as_array().into_iter().flatten();
    for inner in items.chain(value.as_object().into_iter().flat_map(|it| it.values())) {
        add_names(inner, names);
    }
}

/// Whether a reference may be to something that was taken out. A name may be part of a longer
/// text, or of a key.
fn may_mean_any(problem: &Problem, names: &[String], document: &Value) -> bool {
    let pointer = problem.pointer();
    let value = document.pointer(pointer.as_str()).map(Value::to_string).unwrap_or_default();
    let key = pointer.segments().last().filter(|key| key.contains('{')).unwrap_or_default();
    names.len() > MAX_NAMES || names.iter().any(|it| value.contains(it) || key.contains(it))
}

/// Turns a pointer into the document without its faulty items into one into the whole document.
fn pointer_in_whole(pointer: &Pointer, gaps: &Gaps) -> Pointer {
    let mut whole = Pointer::root();
    for segment in pointer.segments() {
        let (Some(removed), Ok(mut index)) = (gaps.get(&whole), segment.parse::<usize>()) else {
            whole = whole.join(segment);
            continue;
        };
        for &gap in removed {
            if gap <= index {
                index += 1;
            }
        }
        whole = whole.join(index);
    }
    whole
}
