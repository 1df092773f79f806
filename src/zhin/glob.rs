//! The dialect of `file_patterns`, which is this crate's convention.

use globset::{Glob, GlobBuilder};

use crate::problem::{Code, Problem, words};

const MAX_BYTES: usize = 1024;
/// globset recurses into nested braces.
const MAX_BRACES: usize = 32;

pub(super) fn compile(pattern: &str) -> Result<Glob, Problem> {
    let refuse = |cause: &str| {
        let message =
            format!("{} matches no file: {}", words::quote(pattern), words::escape(cause));
        Problem::new(Code::BAD_FILE_PATTERN, message)
    };
    if pattern.len() > MAX_BYTES || pattern.matches('{').count() > MAX_BRACES {
        return Err(refuse(&format!("the limit is {MAX_BYTES} bytes and {MAX_BRACES} braces")));
    }
    // globset would take each byte of such a character as a member of the class.
    let is_wide = |class: &str| class.split(']').next().is_some_and(|class| !class.is_ascii());
    if pattern.replace("\\[", "").split('[').skip(1).any(is_wide) {
        return Err(refuse("only ASCII can stand between `[` and `]`").with_help("write `{甲,乙}`"));
    }
    // As in .gitignore, a `/` before the end ties the pattern to the root.
    let start = if pattern.trim_end_matches('/').contains('/') { "" } else { "**/" };
    let end = if pattern.ends_with('/') { "**" } else { "" };
    GlobBuilder::new(&format!("{start}{}{end}", without_root(pattern)))
        .literal_separator(true)
        .backslash_escape(true)
        .empty_alternates(true)
        .build()
        .map_err(|error| refuse(&error.kind().to_string()))
}

pub(super) fn without_root(path: &str) -> &str {
    path.trim_start_matches("./").trim_start_matches('/')
}
