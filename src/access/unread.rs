//! What may bear on access and was not read. A review can only see whether it has changed.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::difference::Difference;
use super::wording::Baseline;
use super::{Place, Verdict};
use crate::fs::with_slashes;
use crate::value::Secret;

#[derive(Clone)]
pub(crate) struct Unread {
    /// Its way from the folder that is reviewed.
    pub(crate) path: PathBuf,
    /// Tells it from others at that path.
    pub(crate) key: String,
    /// The same text for the same content. `None` if it is looked for and is not there.
    pub(crate) content: Option<Secret>,
    /// Whether it is a script that may be executed. On Windows none is.
    pub(crate) is_executable: bool,
    pub(crate) kind: UnreadKind,
    /// Completes "the review …".
    pub(crate) words: String,
    pub(crate) place: Place,
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum UnreadKind {
    /// An entry of the settings. Only a new or changed one counts.
    Entry,
    /// An error in a file that has been judged as it is written. The same holds.
    Error,
    /// A file with an error whose effect has been judged. A new one is only said, as the cause of other findings.
    Judged,
    /// A file that may hold an agent. To remove it is no risk.
    Agent,
    /// A file that does not load. Neither is it a risk to move it.
    Faulty,
    /// A file that may hold agents back, so that to remove it counts too.
    Settings,
    /// A file that the hooks of this folder run. To remove it counts while they run anything.
    Script(PathBuf),
}

impl Unread {
    /// `file` is the path as the caller would write it.
    pub(crate) fn new(kind: UnreadKind, path: PathBuf, file: &Path, words: String) -> Self {
        let (content, place) = (Some(Secret::default()), Place::of_file(Some(file)));
        Self { path, key: String::new(), content, is_executable: false, kind, words, place }
    }

    pub(crate) fn with_content(self, content: Option<String>) -> Self {
        Self { content: content.map(Secret::new), ..self }
    }

    fn identity(&self) -> (&Path, &str) {
        (&self.path, &self.key)
    }

    /// What a file that has moved is known by.
    fn likeness(&self) -> Option<(&std::ffi::OsStr, &Secret, bool)> {
        if !matches!(self.kind, UnreadKind::Faulty | UnreadKind::Script(_)) {
            return None;
        }
        Some((self.path.file_name()?, self.content.as_ref()?, self.is_executable))
    }

    fn difference(&self, baseline: Baseline, edit: &str, content: Option<&Secret>) -> Difference {
        let text = match (baseline, &self.kind) {
            (Baseline::Ceiling, _)
            | (_, UnreadKind::Entry | UnreadKind::Error | UnreadKind::Judged) => self.words.clone(),
            _ => format!("{}; it {edit}", self.words),
        };
        let verdict =
            if self.kind == UnreadKind::Judged { Verdict::Narrower } else { Verdict::Unknown };
        let mut difference = Difference::about(verdict, text, &self.place);
        difference.detail = format!(
            "{:?} {:?}  {:?}",
            with_slashes(&self.path),
            self.key,
            content.map(Secret::expose)
        )
        .into();
        difference.new.push(self.place.clone());
        difference.is_error = matches!(self.kind, UnreadKind::Error | UnreadKind::Faulty);
        difference
    }
}

/// One for each thing that is new, has changed, or is gone and may have been a limit.
pub(super) fn differences(old: &[Unread], new: &[Unread], baseline: Baseline) -> Vec<Difference> {
    let before: HashMap<_, _> = old.iter().map(|it| (it.identity(), it)).collect();
    let mut after = HashSet::new();
    let new: Vec<_> = new.iter().filter(|it| after.insert(it.identity())).collect();
    let gone: Vec<_> = old.iter().filter(|it| !after.contains(&it.identity())).collect();
    let moved: HashSet<_> = gone.iter().filter_map(|it| it.likeness()).collect();

    let mut found = Vec::new();
    for unread in &new {
        let old = before.get(&unread.identity());
        let edit = match (old, &unread.content) {
            (None, None) => continue,
            (None, _) if unread.likeness().is_some_and(|it| moved.contains(&it)) => continue,
            (Some(old), new)
                if old.content == *new && old.is_executable == unread.is_executable =>
            {
                continue;
            }
            (None | Some(Unread { content: None, .. }), _) => "is new",
            (_, None) => "is gone",

            _ => "has changed",
        };
        let mut difference = unread.difference(baseline, edit, unread.content.as_ref());
        // Only the loss is part of the change, so that an acceptance from Windows holds elsewhere too.
        if old.is_some_and(|old| old.is_executable && !unread.is_executable) {
            difference.detail = format!("{} not executable", difference.detail.expose()).into();
        }
        found.push(difference);
    }

    let scripts = new.iter().map(|it| &it.kind);
    let with_hooks: HashSet<_> = scripts
        .filter_map(|kind| if let UnreadKind::Script(folder) = kind { Some(folder) } else { None })
        .collect();
    for unread in gone.into_iter().filter(|it| it.content.is_some()) {
        let counts = match &unread.kind {
            UnreadKind::Settings => true,
            UnreadKind::Script(folder) => with_hooks.contains(folder),
            _ => false,
        };
        if counts {
            found.push(unread.difference(baseline, "has changed or is gone", None));
        }
    }
    found
}
