//! Frontmatter as people write it and mistype it, from a seed.

use fastrand::Rng;

const KEYS: &[&str] = &[
    "description",
    "keywords",
    "tags",
    "tools",
    "always",
    "license",
    "metadata",
    "version",
    "argument-hint",
    "allowed-tools",
    "author",
    "model",
    "commit",
    "作者",
    "see also",
    "url",
];

const ODD_KEYS: &[&str] = &[
    "<<",
    "1",
    "01",
    "1.0",
    "0x1",
    "true",
    "True",
    "null",
    "~",
    "'a'",
    "\"a\"",
    "a",
    "&a k",
    "*a ",
    "!!str 1",
    "[a]",
    "{a: b}",
    "? a\n",
    "",
    "-a",
    ".inf",
    "1e21",
    "__proto__",
];

const TEXTS: &[&str] = &[
    "Sorts notes",
    "Use when asked",
    "整理笔记，按日期",
    "a",
    "read_file",
    "it's fine",
    "C# and F#",
    "https://example.com/a?b=c#d",
    "say \"hi\"",
    "1.2.3",
    "a - b",
    "emoji 🙂",
    "a:b",
    "50% off",
];

const ODD_TEXTS: &[&str] = &[
    "Use when: asked",
    "用法：整理",
    "[file] [mode]",
    "<file>",
    "`code` first",
    "@name",
    "*bold*",
    "**Bold** text",
    "&more",
    "!important",
    "%d",
    "#1",
    "a # b",
    "- a",
    "-",
    "?",
    "? a",
    "a:",
    ":a",
    "{{name}}",
    "${HOME}",
    "a, b",
    ",a",
    "]",
    "a]",
    "|a",
    ">50",
    "=",
    "---",
    "...",
    "C:\\new\\x",
    "a\tb",
    "a\u{a0}b",
    "\u{3000}a",
    "a\u{1b}[0m",
    "a\u{7f}",
    "a\u{85}b",
    "a\u{92}s",
    "a\u{2028}b",
    "\u{feff}a",
    "a\u{ffff}",
    "a\u{c}",
    "a\0",
    "\\u00e9",
    "\\ud83d\\ude42",
    "\\x41\\/",
    "\\d+",
    "",
];

const NUMBERS: &[&str] = &[
    "true",
    "False",
    "yes",
    "on",
    "null",
    "~",
    "0",
    "-0",
    "010",
    "+1",
    "1.10",
    "1.",
    ".5",
    "1e3",
    "12e3456",
    "1e-400",
    "0x1F",
    "-0x1F",
    "0o17",
    "0b11",
    "1_000",
    "12:30",
    "2026-01-02",
    ".inf",
    "-.Inf",
    ".nan",
    "NaN",
    "123456789012345678901234567890",
    "0xFFFFFFFFFFFFFFFFFF",
    "1e",
    ".",
];

const PROPERTIES: &[&str] = &[
    "&a",
    "&b",
    "&a",
    "!",
    "!!str",
    "!!int",
    "!!float",
    "!!bool",
    "!!null",
    "!!seq",
    "!!map",
    "!!set",
    "!!binary",
    "!!timestamp",
    "!include",
    "&b !!str",
    "!<tag:yaml.org,2002:str>",
];

const ODD_LINES: &[&str] = &[
    "",
    " ",
    "\t",
    "# a comment",
    "  # a comment",
    "\t# a comment",
    "# a \u{7} bell",
    "...",
    "--- ",
    "%YAML 1.2",
    "stray words",
    "  stray words",
    "- item",
    "<<: *a",
];

const SLIPS: &[&str] = &[
    " ", "  ", "\t", "\n", "\n ", "\r", ":", ": ", "-", "- ", "#", " #", ",", "'", "\"", "[", "]",
    "{", "}", "\\", "|", ">", "&", "*", "!", "?", "：", "\u{a0}",
];

pub(crate) struct Writer(pub(crate) Rng);

impl Writer {
    /// YAML without its last line end, and with no line that would close the frontmatter.
    pub(crate) fn frontmatter(&mut self) -> String {
        let mut yaml = if self.one_in(40) { self.deep() } else { self.mapping(0) };
        while self.one_in(4) {
            self.mistype(&mut yaml);
        }
        if self.one_in(8) {
            yaml = yaml.replace('\n', "\r\n");
        }
        if yaml.ends_with('\r') || yaml.lines().any(|line| line == "---") {
            return self.frontmatter();
        }
        yaml
    }

    fn one_in(&mut self, times: usize) -> bool {
        self.0.usize(..times) == 0
    }

    fn pick(&mut self, from: &[&'static str]) -> &'static str {
        from[self.0.usize(..from.len())]
    }

    /// The start of a line that belongs at `column`, and is now and then elsewhere.
    fn line(&mut self, column: usize) -> String {
        let indent = match self.0.usize(..50) {
            0 => String::new(),
            1 => "\t".to_owned(),
            2 => " ".repeat(column) + "\t",
            3 => " ".repeat(column + 1),
            4 => " ".repeat(column.saturating_sub(1)),
            _ => " ".repeat(column),
        };
        let before =
            if self.one_in(25) { format!("\n{}", self.pick(ODD_LINES)) } else { String::new() };
        format!("{before}\n{indent}")
    }

    fn mapping(&mut self, column: usize) -> String {
        let mut yaml = String::new();
        for index in 0..self.0.usize(1..4) {
            if index > 0 {
                yaml += &self.line(column);
            }
            let key = if self.one_in(10) { self.pick(ODD_KEYS) } else { self.pick(KEYS) };
            yaml += &format!("{key}:{}", self.value(column));
        }
        yaml
    }

    /// What follows a `:` or a `-` at `column`.
    fn value(&mut self, column: usize) -> String {
        let mut yaml = if self.one_in(30) { "\t" } else { " " }.to_owned();
        if self.one_in(10) {
            yaml += &format!("{} ", self.pick(PROPERTIES));
        }
        let inner = column + 2;
        match self.0.usize(..if column < 6 { 14 } else { 10 }) {
            0..5 => yaml += &self.scalar(inner),
            5 => yaml += &(self.line(inner) + &self.scalar(inner)),
            6..8 => yaml += &self.flow(column, 2),
            8..10 => {
                yaml += self.pick(&["|", ">", "|-", ">-", "|+", ">+", "|2", ">1-", "| # why"]);
                for _ in 0..self.0.usize(..4) {
                    yaml += &(self.line(inner) + self.text());
                }
            }
            10..12 => yaml += &(self.line(inner) + &self.mapping(inner)),
            _ => {
                let column = if self.0.bool() { column } else { inner };
                for _ in 0..self.0.usize(1..3) {
                    yaml += &format!("{}-{}", self.line(column), self.value(column));
                }
            }
        }
        if self.one_in(15) {
            yaml += self.pick(&[" ", "\t", " # why", "# why"]);
        }
        yaml
    }

    fn text(&mut self) -> &'static str {
        if self.one_in(5) { self.pick(ODD_TEXTS) } else { self.pick(TEXTS) }
    }

    fn scalar(&mut self, column: usize) -> String {
        let mut text = self.text().to_owned();
        if self.one_in(6) {
            text += &(self.line(column) + self.text());
        }
        match self.0.usize(..20) {
            0..3 => format!("\"{}\"", text.replace('"', "\\\"")),
            3..5 => format!("'{}'", text.replace('\'', "''")),
            5..9 => self.pick(NUMBERS).to_owned(),
            9 if self.0.bool() => "*a".to_owned(),
            _ => text,
        }
    }

    fn flow(&mut self, column: usize, levels: usize) -> String {
        let (is_mapping, has_lines) = (self.one_in(3), self.one_in(3));
        let mut yaml = if is_mapping { "{" } else { "[" }.to_owned();
        for index in 0..self.0.usize(..4) {
            if index > 0 {
                yaml += ", ";
            }
            if has_lines {
                yaml += &self.line(column + 2);
            }
            if is_mapping != self.one_in(15) {
                yaml += &format!("{}: ", self.pick(KEYS));
            }
            let nests = levels > 0 && self.one_in(8);
            yaml +=
                &if nests { self.flow(column + 2, levels - 1) } else { self.scalar(column + 2) };
        }
        if self.one_in(10) {
            yaml += ",";
        }
        if has_lines {
            let column = column + self.0.usize(..3);
            yaml += &self.line(column);
        }
        yaml + if is_mapping { "}" } else { "]" }
    }

    /// About as deep as js-yaml goes.
    fn deep(&mut self) -> String {
        let (depth, leaf) = (self.0.usize(96..103), self.pick(&["a", "[]", "[a: b]", "'a'"]));
        let keys: String = (1..depth).map(|level| format!("\n{}k:", " ".repeat(level))).collect();
        match self.0.usize(..6) {
            0 => format!("x: {}{leaf}{}", "[".repeat(depth), "]".repeat(depth)),
            1 => format!("x:\n  {}{leaf}{}", "{k: ".repeat(depth), "}".repeat(depth)),
            2 => format!("x:\n{}{leaf}", "- ".repeat(depth)),
            3 => format!("x:{keys}\n{}{leaf}", " ".repeat(depth)),
            _ => format!("x:{keys} {leaf}"),
        }
    }

    /// Adds or drops a character.
    fn mistype(&mut self, yaml: &mut String) {
        let Some((at, _)) = self.0.choice(yaml.char_indices().collect::<Vec<_>>()) else { return };
        if self.one_in(3) {
            yaml.remove(at);
        } else {
            yaml.insert_str(at, self.pick(SLIPS));
        }
    }
}
