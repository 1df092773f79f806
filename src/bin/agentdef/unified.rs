//! A fix as a unified diff, for a person to read.

use std::fmt::Write as _;
use std::time::Duration;

use agent_definition::format::FileEdit;
use agent_definition::{Limits, Source};
use similar::udiff::UnifiedHunkHeader;
use similar::{ChangeTag, TextDiff};

use crate::terminal::{inert, inert_lines};

const CONTEXT_LINES: usize = 3;
/// After this, the diff is still right but may not be the shortest.
const TIMEOUT: Duration = Duration::from_secs(2);

pub(crate) fn diff(edit: &FileEdit) -> String {
    let name = inert(edit.path());
    let mut out = format!("--- {name}\n+++ {name}\n");
    let [old, new] = [edit.before(), edit.after()].map(|source| source.map_or("", Source::text));
    let limit = Limits::current().values;
    if old == new {
        return out + "the encoding changes\n";
    }
    if [old, new].iter().any(|text| lines(text).nth(limit).is_some()) {
        return format!(
            "{out}the changes are not shown, as the file has more than the limit of {limit} lines; --max-values raises it\n"
        );
    }

    // The real lines are compared, so that a mask neither hides a change nor makes one up.
    let [old, new] = [old, new].map(|text| lines(text).collect::<Vec<_>>());
    let diff = TextDiff::configure().timeout(TIMEOUT).diff_slices(&old, &new);
    let masked = edit.masked();
    let [old, new] = masked.each_ref().map(|text| lines(text).collect::<Vec<_>>());
    for hunk in diff.grouped_ops(CONTEXT_LINES) {
        let _ = writeln!(out, "{}", UnifiedHunkHeader::new(&hunk));
        for change in hunk.iter().flat_map(|operation| diff.iter_changes(operation)) {
            let line = match change.tag() {
                ChangeTag::Delete => change.old_index().and_then(|index| old.get(index)),
                _ => change.new_index().and_then(|index| new.get(index)),
            };
            let line = line.map_or("", |line| line.trim_end_matches(['\r', '\n']));
            let _ = writeln!(out, "{}{}", change.tag(), inert_lines(line));
        }
    }
    out
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive('\n')
}
