//! What Claude Code knows of particular programs, as far as that was observed.

use super::script::Word;

/// Variables that a rule need not name.
#[rustfmt::skip]
pub(super) const HARMLESS_VARIABLES: &[&str] = &[
    "NODE_ENV", "GOOS", "GOARCH", "CGO_ENABLED", "RUST_BACKTRACE", "RUST_LOG", "PYTHONUNBUFFERED",
    "TZ", "TERM", "NO_COLOR", "FORCE_COLOR", "CI",
];

/// Programs that run the rest of their words. Claude Code sees through some of them, some of the time.
#[rustfmt::skip]
pub(super) const WRAPPERS: &[&str] = &[
    "timeout", "time", "nice", "nohup", "stdbuf", "command", "builtin", "noglob", "xargs", "env",
    "sudo", "doas", "exec", "watch", "setsid", "ionice", "flock",
];

/// These run unasked, and name no file.
#[rustfmt::skip]
const HARMLESS: &[&str] = &[
    "echo", "pwd", "whoami", "true", "false", "sleep", "which", "basename", "dirname", "seq", "id",
    "uname", "uptime", "nproc",
];

/// These run unasked if each of their operands may be read.
#[rustfmt::skip]
const READERS: &[&str] = &[
    "cat", "head", "tail", "wc", "ls", "stat", "nl", "diff",
];

/// These run unasked with some options and operands.
#[rustfmt::skip]
const SOMETIMES_READ_ONLY: &[&str] = &[
    "cal", "strings", "hexdump", "od", "free", "df", "du", "locale", "groups", "realpath", "cut",
    "paste", "tr", "column", "tac", "rev", "fold", "expand", "unexpand", "fmt", "comm", "cmp",
    "numfmt", "readlink", "type", "expr", "test", "[", "tsort", "pr", "printf", "date", "hostname",
    "tree", "file", "sort", "uniq", "grep", "egrep", "fgrep", "rg", "sed", "awk", "jq", "find",
    "fd", "fdfind", "ps", "history", "alias", "arch", "man", "help", "info", "base64", "sha1sum",
    "sha256sum", "md5sum", "tput", "lsof", "netstat", "ss", "pgrep", "ip", "ifconfig", "getconf",
    "claude", "pyright",
];

#[rustfmt::skip]
const READ_ONLY_GIT: &[&str] = &[
    "status", "log", "diff", "show", "branch", "tag", "remote", "rev-parse", "rev-list", "ls-files",
    "ls-tree", "ls-remote", "blame", "stash", "config", "describe", "reflog", "grep", "worktree",
    "shortlog", "merge-base", "cat-file", "for-each-ref",
];

#[rustfmt::skip]
const PLAIN_GIT_OPTIONS: &[&str] = &[
    "--short", "-s", "--porcelain", "--oneline", "--stat", "--name-only", "--name-status",
    "--cached", "--staged", "--graph",
];

/// What a program does with its words, to Claude Code.
pub(super) enum Kind<'a> {
    /// It runs unasked if it may read these.
    Reads(&'a [Word]),
    /// It changes these, and the mode `acceptEdits` covers it.
    Writes(&'a [Word]),
    /// It moves on to this folder.
    ChangesFolder(&'a Word),
    /// It may run unasked, by its options, and Claude Code looks at its paths.
    MayRead,
    /// Claude Code looks at the paths that it writes, and at its options.
    MayWrite,
    /// Only a rule allows it.
    Other,
}

pub(super) fn kind(words: &[Word]) -> Kind<'_> {
    let Some((name, arguments)) = words.split_first() else { return Kind::MayRead };
    let is_literal = arguments.iter().all(|word| word.value.is_some());
    let options = || arguments.iter().map(Word::text).filter(|word| word.starts_with('-'));
    let has_short_options = |letters: &str| {
        options().all(|option| {
            option.len() > 1
                && option[1..].chars().all(|c| letters.contains(c) || c.is_ascii_digit())
        })
    };
    let first = arguments.first().map_or("", Word::text);
    match name.text() {
        "pwd" | "whoami" | "uptime" | "nproc" if !arguments.is_empty() => Kind::MayRead,
        name if HARMLESS.contains(&name) && is_literal && has_short_options("an") => {
            Kind::Reads(&[])
        }
        name if READERS.contains(&name) && has_short_options("abcdhlnrtuwAFRS") => {
            Kind::Reads(arguments)
        }
        "grep" if is_literal && has_short_options("cilnorvwxEFHI") => {
            let pattern = arguments.iter().position(|word| !word.text().starts_with('-'));
            pattern.map_or(Kind::MayRead, |index| Kind::Reads(&arguments[index + 1..]))
        }
        "touch" | "mkdir" | "rm" | "rmdir" if has_short_options("fprv") => Kind::Writes(arguments),
        "touch" | "mkdir" | "rm" | "rmdir" | "cp" | "mv" | "tee" | "sed" => Kind::MayWrite,
        "cd" if arguments.len() == 1 && !first.starts_with('-') => {
            Kind::ChangesFolder(&arguments[0])
        }
        "git"
            if matches!(first, "status" | "log" | "diff")
                && arguments[1..].iter().all(is_plain_for_git) =>
        {
            Kind::Reads(&[])
        }
        "git" if READ_ONLY_GIT.contains(&first) => Kind::MayRead,
        "docker" if matches!(first, "ps" | "images" | "logs" | "inspect") => Kind::MayRead,
        "gh" if arguments
            .iter()
            .any(|it| matches!(it.text(), "view" | "list" | "status" | "diff" | "checks")) =>
        {
            Kind::MayRead
        }
        "node" | "python" | "python3" if matches!(first, "-v" | "--version") => Kind::MayRead,
        name if name == "cd"
            || [HARMLESS, READERS, SOMETIMES_READ_ONLY].iter().any(|all| all.contains(&name)) =>
        {
            Kind::MayRead
        }
        _ => Kind::Other,
    }
}

fn is_plain_for_git(word: &Word) -> bool {
    PLAIN_GIT_OPTIONS.contains(&word.text()) || word.text() == "HEAD"
}

/// Whether a pattern does not allow it, as it can run or delete anything.
pub(super) fn is_beyond_patterns(words: &[Word]) -> bool {
    let Some((name, arguments)) = words.split_first() else { return false };
    match name.text() {
        "find" => arguments.iter().any(|it| {
            ["-exec", "-ok", "-delete", "-f"].iter().any(|start| it.text().starts_with(start))
        }),
        "sed" | "awk" | "jq" | "eval" | "source" | "." | "trap" | "alias" | "export" | "cd"
        | "pushd" => true,
        "cp" | "mv" => arguments.iter().any(|it| it.text().starts_with('-')),
        name => WRAPPERS.contains(&name),
    }
}

/// The words of the command that a plain `timeout 5`, `time`, `nice` or `nohup` runs.
pub(super) fn unwrapped(mut words: &[Word]) -> &[Word] {
    loop {
        let skipped = match words {
            [name, seconds, ..]
                if name.text() == "timeout" && seconds.text().parse::<u32>().is_ok() =>
            {
                2
            }
            [name, ..] if matches!(name.text(), "time" | "nice" | "nohup") => 1,
            _ => return words,
        };
        match words.get(skipped) {
            Some(next) if !next.text().starts_with('-') => words = &words[skipped..],
            _ => return words,
        }
    }
}
