//! The mention patterns of an agent that has none written: its name as a word, and its emoji.

use crate::openclaw::model::filled;
use crate::openclaw::{Identity, Release};
use crate::value::js;

const WORD: &str = r"[\p{L}\p{N}\p{Pc}\p{M}\u200C\u200D]";
const JOINERS: &str = r"[\u200C\u200D]*";
const GAP: &str = r"[\u200C\u200D\s]*";

pub(super) fn derive(identity: &Identity, release: Release) -> Vec<String> {
    let name = filled(identity.name.as_deref());
    let emoji = filled(identity.emoji.as_deref());
    let patterns = if release.has_unicode_mentions() {
        [name.map(whole_name), emoji.map(literal)]
    } else {
        [name.map(|name| format!(r"\b@?{}\b", spaced(name))), emoji.map(escape)]
    };
    patterns.into_iter().flatten().collect()
}

/// The name between word boundaries of any script. Emoji beside its words may be left out.
fn whole_name(name: &str) -> String {
    let runs = runs(name);
    if !runs.iter().any(|run| run.starts_with(is_word)) {
        return format!("(?:@|(?<!{WORD})){}(?!{WORD})", literal(name));
    }
    let (leading, runs) = match &runs[..] {
        [first, rest @ ..] if is_decoration(first) => {
            (format!("(?:{}{GAP}|)", ornaments(first, JOINERS)), rest)
        }
        all => (String::new(), all),
    };
    let (trailing, runs) = match runs {
        [rest @ .., last] if is_decoration(last) => {
            let last = ornaments(last, JOINERS);
            (format!("(?:{GAP}{last}(?!{WORD})|(?!{WORD})(?!{GAP}{last}{WORD}))"), rest)
        }
        all => (format!("(?!{WORD})"), all),
    };
    let core: String = runs.iter().map(|run| inner_run(run)).collect();
    format!("(?:@|(?<!{WORD}{leading})){leading}{core}{trailing}")
}

fn inner_run(run: &str) -> String {
    if !is_decoration(run) {
        spaced(run)
    } else if js::is_blank(run) {
        format!(r"\s{GAP}")
    } else {
        let spaces = if run.contains(js::is_whitespace) { '+' } else { '*' };
        format!(r"(?:{GAP}{}{GAP}|\s{spaces})", ornaments(run, GAP))
    }
}

/// The words of a name, and what lies between them.
fn runs(mut name: &str) -> Vec<&str> {
    let mut runs = Vec::new();
    while let Some(first) = name.chars().next() {
        let end = name.find(|c| is_word(c) != is_word(first)).unwrap_or(name.len());
        runs.push(&name[..end]);
        name = &name[end..];
    }
    runs
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '\u{300}'..='\u{36f}')
}

/// Whether a run is spaces and emoji alone, going by the blocks that emoji lie in.
fn is_decoration(run: &str) -> bool {
    run.chars().all(|c| {
        js::is_whitespace(c)
            || matches!(c, '©' | '®' | '™' | '\u{200d}' | '\u{fe0f}' | '\u{2600}'..='\u{27bf}')
            || matches!(c, '\u{2b00}'..='\u{2b2f}' | '\u{2b50}' | '\u{1f000}'..='\u{1faff}')
    })
}

/// The emoji of a run, with `between` after each but the last.
fn ornaments(run: &str, between: &str) -> String {
    let mut emoji: Vec<String> = Vec::new();
    for c in run.chars().filter(|&c| !js::is_whitespace(c)) {
        let modifies = matches!(c, '\u{200d}' | '\u{fe0f}' | '\u{1f3fb}'..='\u{1f3ff}');
        let is_flag_half = |c| matches!(c, '\u{1f1e6}'..='\u{1f1ff}');
        let continues = |last: &&mut String| {
            let ends_flag =
                is_flag_half(c) && last.len() == c.len_utf8() && last.starts_with(is_flag_half);
            modifies || ends_flag || last.ends_with('\u{200d}')
        };
        match emoji.last_mut().filter(continues) {
            Some(last) => last.push(c),
            None => emoji.push(c.into()),
        }
    }
    emoji.iter().map(|emoji| literal(emoji)).collect::<Vec<_>>().join(between)
}

/// Text in which each run of spaces matches any other.
fn spaced(text: &str) -> String {
    let mut pattern = String::new();
    for (index, word) in text.split(js::is_whitespace).enumerate() {
        if index > 0 && !pattern.ends_with(r"\s+") {
            pattern.push_str(r"\s+");
        }
        pattern.push_str(&escape(word));
    }
    pattern
}

/// Text whose zero-width joiners may be missing, as some channels strip them.
fn literal(text: &str) -> String {
    escape(text).replace('\u{200d}', "(?:\u{200d}|)")
}

fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        if r".*+?^${}()|[]\".contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}
