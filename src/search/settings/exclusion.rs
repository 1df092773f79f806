use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::fixed_start;
use crate::fs::Files;
use crate::problem::{Code, Context, Problem, words};
use crate::read::{Incoming, Read};

/// An item of `exclude`: one line of a .gitignore.
#[derive(Debug)]
pub(super) struct Exclusion {
    pub(super) pattern: String,
    matcher: Gitignore,
    has_matched: AtomicBool,
}

impl Exclusion {
    /// `Some(false)` where a pattern that starts with `!` takes a path back in.
    pub(super) fn judge(&self, inside: &Path, is_folder: bool) -> Option<bool> {
        let matched = self.matcher.matched(inside, is_folder);
        if matched.is_none() {
            return None;
        }
        self.has_matched.store(true, Relaxed);
        Some(matched.is_ignore())
    }

    pub(super) fn complaint(
        &self,
        files: &Files,
        folder: &Path,
        was_searched: &dyn Fn(&Path) -> bool,
    ) -> Option<Problem> {
        let pattern = self.pattern.trim_end_matches('/');
        let start = fixed_start(pattern.trim_start_matches('/'));
        // Without a slash, a pattern matches at any depth.
        let reach = if pattern.contains('/') { &*start } else { Path::new("") };
        // What is there may have been left out already, by a .gitignore or another pattern.
        let whole = pattern.trim_start_matches('/').trim_end_matches("/**");
        let is_there =
            !whole.is_empty() && start == Path::new(whole) && files.exists(&folder.join(&start));
        if self.has_matched.load(Relaxed) || is_there || !was_searched(reach) {
            return None;
        }
        let message = format!("{} matches nothing", words::quote(&self.pattern));
        Some(Problem::new(Code::UNUSED_SETTING, message).with_help("correct or remove it"))
    }
}

impl Read for Exclusion {
    fn read(value: Incoming<'_>, cx: &mut Context) -> Option<Self> {
        let written = String::read(value, cx)?;
        // git would take `./a` to match nothing, and nobody means that.
        let pattern = match written.strip_prefix("./") {
            Some(rest) => format!("/{rest}"),
            None => written,
        };
        let mut builder = GitignoreBuilder::new("");
        let built = builder.allow_unclosed_class(false).add_line(None, &pattern);
        let matcher = cx.accept(built.and_then(|it| it.build()).map_err(|error| {
            let cause = match error {
                ignore::Error::Glob { err, .. } => err,
                other => other.to_string(),
            };
            super::not_a_glob(&pattern, &cause)
        }))?;
        Some(Self { pattern, matcher, has_matched: AtomicBool::new(false) })
    }
}
