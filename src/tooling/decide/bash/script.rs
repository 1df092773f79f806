//! A command line, taken apart.

/// Claude Code takes no longer line apart.
const MAX_LINE_BYTES: usize = 10_000;
/// Nor one with more commands.
const MAX_COMMANDS: usize = 50;

/// Every command that a line runs, at any depth.
#[derive(Default)]
pub(in crate::tooling::decide) struct Script {
    pub(in crate::tooling::decide) commands: Vec<Command>,
    pub(in crate::tooling::decide) redirections: Vec<Redirection>,
    /// Whether it has more than commands joined by `&&`, `||`, `;`, `|` and line breaks.
    pub(in crate::tooling::decide) is_intricate: bool,
    pub(in crate::tooling::decide) has_background: bool,
}

#[derive(Default)]
pub(in crate::tooling::decide) struct Command {
    /// Each `NAME=value` before it.
    pub(in crate::tooling::decide) assignments: Vec<Word>,
    pub(in crate::tooling::decide) words: Vec<Word>,
}

#[derive(Clone)]
pub(in crate::tooling::decide) struct Word {
    pub(in crate::tooling::decide) written: String,
    /// Without its quotes. `None` if the shell expands it.
    pub(in crate::tooling::decide) value: Option<String>,
}

pub(in crate::tooling::decide) struct Redirection {
    pub(in crate::tooling::decide) is_write: bool,
    pub(in crate::tooling::decide) target: Word,
}

impl Word {
    /// For a word without quotes.
    pub(in crate::tooling::decide) fn bare(written: &str) -> Self {
        let is_expanded = written.contains(['*', '?', '[', '{', '\\', '$', '`']);
        Self {
            written: written.to_owned(),
            value: if is_expanded { None } else { Some(written.to_owned()) },
        }
    }

    /// Whether Claude Code may ask about a word without quotes, as some shell gives it a meaning.
    pub(in crate::tooling::decide) fn is_suspect(written: &str) -> bool {
        written.starts_with('=')
            || written.contains(['!', '#'])
            || written.contains("/proc/")
            || !written.is_ascii()
    }

    pub(in crate::tooling::decide) fn text(&self) -> &str {
        self.value.as_deref().unwrap_or(&self.written)
    }
}

impl Script {
    pub(in crate::tooling::decide) const FAILURE: &str = if cfg!(feature = "calls") {
        "the command cannot be taken apart"
    } else {
        "taking this command apart takes the feature `calls`"
    };

    pub(in crate::tooling::decide) fn within_limits(line: &str) -> Option<Self> {
        if line.len() > MAX_LINE_BYTES {
            return None;
        }
        Self::of(line).filter(|script| (1..=MAX_COMMANDS).contains(&script.commands.len()))
    }

    /// Without a parser, only words with spaces between them can be read.
    #[cfg(not(feature = "calls"))]
    pub(in crate::tooling::decide) fn of(line: &str) -> Option<Self> {
        const KEYWORDS: [&str; 9] =
            ["if", "for", "while", "until", "case", "select", "function", "coproc", "export"];
        let is_plain = |c: char| c.is_alphanumeric() || " _-./:=@,+".contains(c);
        let words: Vec<_> = line.split(' ').filter(|it| !it.is_empty()).map(Word::bare).collect();
        let name = words.first()?.text();
        if !line.chars().all(is_plain)
            || line.split(' ').any(Word::is_suspect)
            || name.contains('=')
            || KEYWORDS.contains(&name)
        {
            return None;
        }
        Some(Self { commands: vec![Command { assignments: Vec::new(), words }], ..Self::default() })
    }
}
