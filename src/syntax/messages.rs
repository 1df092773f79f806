//! The syntax errors that JSON and JSON5 share.

use crate::problem::{Code, Problem};

pub(super) fn syntax(message: impl Into<String>, help: impl Into<String>) -> Problem {
    Problem::new(Code::SYNTAX, message).with_help(help)
}

pub(super) fn lone_surrogate() -> Problem {
    Problem::new(Code::LONE_SURROGATE, "a `\\u` escape is a lone surrogate: half a character")
        .with_help("write both halves of the pair, or the character itself")
}

/// A character that came from a word processor, an input method or a chat.
pub(super) fn pasted(found: char, grammar: &str) -> Option<Problem> {
    Some(match found {
        '“' | '”' | '‘' | '’' | '＂' => {
            syntax(format!("curly quotes are not {grammar}"), "use straight `\"`")
        }
        '，' | '：' | '｛' | '｝' | '［' | '］' => {
            let ascii = char::from_u32(u32::from(found) - 0xfee0)?;
            syntax(format!("the full-width `{found}` is not {grammar}"), format!("use `{ascii}`"))
        }
        '`' => {
            syntax(format!("a Markdown code fence is not {grammar}"), "keep only what is inside it")
        }
        _ => return None,
    })
}
