use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use globset::{GlobBuilder, GlobSet};

use super::{fixed_start, not_a_glob};
use crate::definition::NonBlank;
use crate::problem::{Code, Context, Pointer, Problem, words};
use crate::read::record::Layout;
use crate::read::{Incoming, Read};
use crate::search::codes;

/// An `[[allow]]`: a warning that is accepted.
#[derive(Debug)]
pub(super) struct Allowance {
    /// `None` for one that this release does not have.
    code: Option<Code>,
    pattern: String,
    glob: GlobSet,
    pointer: Pointer,
    met_its_warning: AtomicBool,
    met_its_code_as_error: AtomicBool,
    /// An error may keep a file's warnings from being found.
    met_any_error: AtomicBool,
}

impl Allowance {
    pub(super) fn accepts(&self, inside: &Path, problem: &Problem) -> bool {
        let has_code = self.code == Some(problem.code());
        if !(has_code || problem.is_error()) || !self.covers(inside) {
            return false;
        }
        let rest = problem.pointer().as_str().strip_prefix(self.pointer.as_str());
        let is_meant = has_code && rest.is_some_and(|it| it.is_empty() || it.starts_with('/'));
        if problem.is_error() {
            self.met_any_error.store(true, Relaxed);
            self.met_its_code_as_error.fetch_or(is_meant, Relaxed);
            return false;
        }
        self.met_its_warning.fetch_or(is_meant, Relaxed);
        is_meant
    }

    /// A pattern that ends in a plain name may be a folder's, and then covers all that is in it.
    fn covers(&self, inside: &Path) -> bool {
        let last = self.pattern.rsplit('/').next().unwrap_or_default();
        if fixed_start(last) != Path::new(last) {
            return self.glob.is_match(inside);
        }
        inside.ancestors().any(|place| self.glob.is_match(place))
    }

    pub(super) fn complaint(
        &self,
        was_searched: &dyn Fn(&Path) -> bool,
        gives_advice: bool,
    ) -> Option<Problem> {
        if self.met_its_warning.load(Relaxed) {
            return None;
        }
        let code = self.code?;
        if self.met_its_code_as_error.load(Relaxed) {
            let message = format!("`{code}` is an error there, and errors cannot be accepted");
            let problem = Problem::new(Code::UNUSED_SETTING, message);
            return Some(problem.with_help("mend the error, or exclude the file"));
        }
        // The `skill-without-` warnings are advice, which a check looks for only when it is asked to.
        let was_looked_for = gives_advice || !code.as_str().starts_with("skill-without-");
        if !was_looked_for
            || self.met_any_error.load(Relaxed)
            || !was_searched(&fixed_start(&self.pattern))
        {
            return None;
        }
        let message =
            format!("this matches no `{code}` warning in {}", words::quote(&self.pattern));
        Some(Problem::new(Code::UNUSED_SETTING, message).with_help("correct or remove it"))
    }
}

impl Read for Allowance {
    fn read(value: Incoming<'_>, cx: &mut Context) -> Option<Self> {
        const LAYOUT: Layout =
            Layout::closed(&["code", "path", "reason", "pointer"], &["code", "path", "reason"]);
        let (mut code, mut path, mut reason) =
            (None::<NonBlank>, None::<NonBlank>, None::<NonBlank>);
        let mut pointer = None::<String>;
        LAYOUT.read(value, &mut [&mut code, &mut path, &mut reason, &mut pointer], &mut None, cx);
        let code = code.and_then(|code| cx.within("code", |cx| known_code(&code, cx)));
        let pointer = cx.within("pointer", |cx| cx.take(pointer.unwrap_or_default().parse()));
        let path = path?;
        let pattern = path.trim_start_matches("./").trim_matches('/');
        let pattern = if pattern == "." { "" } else { pattern };
        let glob = GlobBuilder::new(pattern).literal_separator(true).build();
        let glob = glob.and_then(|glob| GlobSet::new([glob]));
        let glob = glob.map_err(|error| not_a_glob(pattern, &error.kind().to_string()).at("path"));
        Some(Self {
            code,
            pattern: pattern.to_owned(),
            glob: cx.accept(glob)?,
            pointer: pointer?,
            met_its_warning: AtomicBool::new(false),
            met_its_code_as_error: AtomicBool::new(false),
            met_any_error: AtomicBool::new(false),
        })
    }
}

/// An unknown code is no error, so that one file serves two releases of this crate.
fn known_code(text: &str, cx: &mut Context) -> Option<Code> {
    let all = || codes::all().map(|(code, _)| code);
    let code = all().find(|code| *code == text);
    if code.is_none() {
        cx.warn(|| {
            Problem::new(Code::UNUSED_SETTING, format!("there is no code {}", words::quote(text)))
                .with_optional_help(words::did_you_mean(text, all().map(Code::as_str)))
        });
    }
    code
}
