//! Checked strings that are neither names nor addresses.

use std::sync::LazyLock;

use regex::Regex;

use super::Map;
use super::form::{self, Pattern, must, patterns};
use crate::declare::text;
use crate::problem::{Code, Problem, words};
use crate::value::js;

/// A resource's tags.
pub type Tags = Map<TagKey, TagValue, 50>;

const TAG: &str = r"^[\p{L}\p{N}\s_.:/=+\-@]*$";
const INDEXED_KEY: &str = r"^[a-zA-Z0-9\s._:/=+@-]+$";

patterns! {
    /// An OAuth scope.
    pub struct OAuthScope up to 255 = r"^[\x21\x23-\x5B\x5D-\x7E]+$"
        else "be printable ASCII without spaces, double quotes or backslashes";
    /// A tool, or set of tools, that a harness may use.
    pub struct AllowedTool up to 64 = r"^(\*|@?[^/]+(/[^/]+)?)$"
        else "be `*` or a name with at most one `/` inside it, such as `@server/tool`";
}

text! {
    /// A tag's key: 1 to 128 letters, digits, whitespace and `_.:/=+-@`. It is not blank, and does
    /// not start with `aws:`.
    pub struct TagKey;
    check tag_key;
    schema { "type": "string", "minLength": 1, "maxLength": 128, "pattern": TAG }

    /// A tag's value: at most 256 letters, digits, whitespace and `_.:/=+-@`.
    pub struct TagValue;
    check |text| tag_text(text, 256);
    schema { "type": "string", "maxLength": 256, "pattern": TAG }

    /// A metadata key of a memory: 1 to 128 ASCII letters, digits, whitespace and `._:/=+@-`. It
    /// is not blank.
    pub struct IndexedKeyName;
    check indexed_key_name;
    schema { "type": "string", "maxLength": 128, "pattern": INDEXED_KEY }

    /// A Docker build argument's value: at most 4096 characters, with no ASCII control character.
    pub struct BuildArgValue;
    check build_arg_value;
    schema { "type": "string", "maxLength": 4096, "pattern": r"^[^\x00-\x1f\x7f]*$" }

    /// The id of an evaluator's model: 1 to 2048 printable ASCII characters other than the space.
    /// Whitespace around it is kept, though upstream trims it.
    pub struct JudgeModelId;
    check judge_model_id;
    schema { "type": "string", "pattern": r"^\s*[\x21-\x7e]{1,2048}\s*$" }

    /// A harness's inline prompt. It is not blank, and not a lone word that looks like a path.
    pub struct SystemPrompt;
    check system_prompt;
    schema { "type": "string", "pattern": r"\S" }
}

fn tag_key(text: &str) -> Result<(), Problem> {
    js::not_blank(text)?;
    if text.starts_with("aws:") {
        let message = "tag keys that start with `aws:` are reserved by AWS";
        return Err(Problem::new(Code::RESERVED_BY_AGENTCORE, message));
    }
    tag_text(text, 128)
}

fn tag_text(text: &str, max: usize) -> Result<(), Problem> {
    form::length(text, 0, max)?;
    let is_symbol = |c| js::is_whitespace(c) || "_.:/=+-@".contains(c);
    let Some(stray) = text.chars().find(|&c| !is_letter_or_number(c) && !is_symbol(c)) else {
        return Ok(());
    };
    let message = format!("must not contain {}", words::character(stray));
    Err(Problem::new(Code::INVALID_FORMAT, message)
        .with_help("use only letters, digits, spaces and `_.:/=+-@`"))
}

/// Narrower than `char::is_alphanumeric`, which lets in vowel signs and circled letters.
fn is_letter_or_number(c: char) -> bool {
    static CLASS: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"[\p{L}\p{N}]").expect("the pattern is a constant"));
    c.is_ascii_alphanumeric() || !c.is_ascii() && CLASS.is_match(c.encode_utf8(&mut [0; 4]))
}

fn indexed_key_name(text: &str) -> Result<(), Problem> {
    static PATTERN: Pattern = Pattern::new(INDEXED_KEY);
    js::not_blank(text)?;
    form::length(text, 1, 128)?;
    must(PATTERN.matches(text), "have only ASCII letters, digits, spaces and `._:/=+@-`")
}

fn build_arg_value(text: &str) -> Result<(), Problem> {
    form::length(text, 0, 4096)?;
    let is_plain = !text.contains(|c: char| c.is_ascii_control());
    must(is_plain, "not contain a line break, a tab or another control character")
}

fn judge_model_id(text: &str) -> Result<(), Problem> {
    let id = js::trim(text);
    form::length(id, 1, 2048)?;
    must(id.bytes().all(|byte| byte.is_ascii_graphic()), "be printable ASCII without spaces")
}

fn system_prompt(text: &str) -> Result<(), Problem> {
    js::not_blank(text)?;
    let word = js::trim(text);
    let is_document =
        |(_, end): (&str, &str)| ["md", "txt"].iter().any(|e| e.eq_ignore_ascii_case(end));
    let is_path = !word.contains(js::is_whitespace)
        && (word.starts_with("./")
            || word.starts_with("../")
            || word.rsplit_once('.').is_some_and(is_document));
    must(!is_path, "be the prompt itself, not the path of a file").map_err(|problem| {
        problem.with_help("remove the key, and put the prompt in system-prompt.md beside this file")
    })
}
