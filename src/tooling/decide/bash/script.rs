//! A command line, taken apart.

/// Every command that a line runs, at any depth.
#[derive(Default)]
pub(super) struct Script {
    pub(super) commands: Vec<Command>,
    pub(super) redirections: Vec<Redirection>,
    /// Whether it has more than commands joined by `&&`, `||`, `;`, `|` and line breaks.
    pub(super) is_intricate: bool,
    pub(super) has_background: bool,
}

#[derive(Default)]
pub(super) struct Command {
    /// Each `NAME=value` before it.
    pub(super) assignments: Vec<Word>,
    pub(super) words: Vec<Word>,
}

#[derive(Clone)]
pub(super) struct Word {
    pub(super) written: String,
    /// Without its quotes. `None` if the shell expands it.
    pub(super) value: Option<String>,
}

pub(super) struct Redirection {
    pub(super) is_write: bool,
    pub(super) target: Word,
}

impl Word {
    /// For a word without quotes.
    pub(super) fn bare(written: &str) -> Self {
        let is_expanded = written.contains(['*', '?', '[', '{', '\\', '$', '`']);
        Self {
            written: written.to_owned(),
            value: if is_expanded { None } else { Some(written.to_owned()) },
        }
    }

    /// Whether Claude Code may ask about a word without quotes, as some shell gives it a meaning.
    pub(super) fn is_suspect(written: &str) -> bool {
        written.starts_with('=')
            || written.contains(['!', '#'])
            || written.contains("/proc/")
            || !written.is_ascii()
    }

    pub(super) fn text(&self) -> &str {
        self.value.as_deref().unwrap_or(&self.written)
    }
}

impl Script {
    /// Without a parser, only words with spaces between them can be read.
    #[cfg(not(feature = "shell"))]
    pub(super) fn of(line: &str) -> Option<Self> {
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
