//! Mistakes in Cedar policies that AgentCore finds only at deploy.
//!
//! This is no parser: it picks out scopes and action names, and passes over the rest.

use super::split_tool_name;
use crate::problem::{Code, Context, Problem};

/// A text that two policies share if they differ only in layout and comments.
pub(in crate::agentcore) fn fingerprint(policy: &str) -> String {
    let mut text = String::new();
    for token in CedarTokens(policy) {
        match token {
            CedarToken::Word(word) => text.extend([word, " "]),
            CedarToken::Text(inside) => text.extend(["\"", inside, "\""]),
            CedarToken::Mark(mark) => text.push(mark.into()),
        }
    }
    text
}

/// Whether a policy has statements, and each starts with this effect.
pub(in crate::agentcore) fn has_only(effect: &str, policy: &str) -> bool {
    let (mut tokens, mut is_empty) = (CedarTokens(policy), true);
    while let Some(first) = tokens.next() {
        match first {
            // An annotation: `@id("a")`.
            CedarToken::Mark(b'@') if tokens.nth(3) == Some(CedarToken::Mark(b')')) => continue,
            CedarToken::Word(word) if word == effect => is_empty = false,
            _ => return false,
        }
        tokens.find(|token| *token == CedarToken::Mark(b';'));
    }
    !is_empty
}

/// The `Target` of each `Action::"Target___tool"`.
pub(super) fn action_targets(statement: &str) -> impl Iterator<Item = &str> {
    let worth_reading = if statement.contains("___") { statement } else { "" };
    // Whether the last token, other than the colons of `::`, was the word `Action`.
    let mut is_after_action = false;
    CedarTokens(worth_reading).filter_map(move |token| {
        let names_an_action = is_after_action;
        if token != CedarToken::Mark(b':') {
            is_after_action = token == CedarToken::Word("Action");
        }
        match token {
            CedarToken::Text(action) if names_an_action => {
                split_tool_name(action).map(|(target, _)| target)
            }
            _ => None,
        }
    })
}

/// One of the three parts of a scope: the principal, the action or the resource.
#[derive(Clone, Copy, Default)]
struct Clause {
    tokens: usize,
    /// Whether it names an entity, or has a template's slot for one.
    is_specific: bool,
}

/// AWS takes one Cedar statement in a policy, and refuses more only at deploy.
pub(super) fn warn_of_several_statements(statement: &str, cx: &mut Context) {
    if !cx.wants_warnings() {
        return;
    }
    let mut tokens = CedarTokens(statement);
    // A `;` outside a string or a comment ends a statement.
    if tokens.any(|token| token == CedarToken::Mark(b';'))
        && tokens.any(|token| matches!(token, CedarToken::Word("permit" | "forbid")))
    {
        cx.warn(|| {
            Problem::new(
                Code::CONFLICT,
                "this has more than one Cedar statement, and AgentCore refuses it at deploy",
            )
            .with_help("give each statement a policy of its own")
            .at("statement")
        });
    }
}

pub(super) fn warn_of_scopes(statement: &str, cx: &mut Context) {
    if !cx.wants_warnings() {
        return;
    }
    let mut tokens = CedarTokens(statement);
    while tokens.any(|token| matches!(token, CedarToken::Word("permit" | "forbid"))) {
        let Some([_, action, resource]) = scope(&mut tokens) else { continue };
        if resource.is_specific || resource.tokens == 0 {
            continue;
        }
        // A clause of one token is just the word `resource`.
        let is_bare = resource.tokens == 1;
        let message = if is_bare {
            "AgentCore refuses a policy whose `resource` has no constraint"
        } else if action.is_specific {
            "a policy for specific actions must name a specific gateway"
        } else {
            continue;
        };
        let help = if action.is_specific {
            "write `resource == AgentCore::Gateway::\"ARN\"`"
        } else {
            "write `resource is AgentCore::Gateway`"
        };
        cx.warn(|| {
            Problem::new(Code::CEDAR_RESOURCE_SCOPE, message).with_help(help).at("statement")
        });
    }
}

/// Ends the action of the guardrails that the CLI writes, which name no gateway until one is deployed.
const GUARDRAIL_ACTION: &str = "___POST:/invocations";

/// Reads `(principal, action, resource)`.
fn scope(tokens: &mut CedarTokens<'_>) -> Option<[Clause; 3]> {
    if tokens.next()? != CedarToken::Mark(b'(') {
        return None;
    }
    let mut clauses = [Clause::default(); 3];
    let (mut index, mut in_list) = (0, false);
    loop {
        match tokens.next()? {
            CedarToken::Mark(b')') => return Some(clauses),
            CedarToken::Mark(b',') if !in_list => index += 1,
            CedarToken::Mark(bracket @ (b'[' | b']')) => in_list = bracket == b'[',
            token => {
                let clause = clauses.get_mut(index)?;
                clause.tokens += 1;
                clause.is_specific |= match token {
                    CedarToken::Text(entity) => !entity.ends_with(GUARDRAIL_ACTION),
                    other => other == CedarToken::Mark(b'?'),
                };
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum CedarToken<'a> {
    Word(&'a str),
    /// The inside of a string, with its escapes as written.
    Text(&'a str),
    Mark(u8),
}

/// The rest of a statement, less whitespace and comments.
struct CedarTokens<'a>(&'a str);

impl<'a> Iterator for CedarTokens<'a> {
    type Item = CedarToken<'a>;

    fn next(&mut self) -> Option<CedarToken<'a>> {
        let mut rest = self.0.trim_start();
        while rest.starts_with("//") {
            rest = rest.trim_start_matches(|c| c != '\n' && c != '\r').trim_start();
        }
        // Every cut is next to an ASCII byte, and so between characters.
        let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_' || !byte.is_ascii();
        let (token, end) = match rest.as_bytes() {
            [] => (None, 0),
            [b'"', inside @ ..] => {
                let mut escaped = false;
                let closes = |&byte: &u8| {
                    let closes = byte == b'"' && !escaped;
                    escaped = byte == b'\\' && !escaped;
                    closes
                };
                match inside.iter().position(closes) {
                    Some(length) => (Some(CedarToken::Text(&rest[1..][..length])), length + 2),
                    None => (None, rest.len()),
                }
            }
            [first, ..] if !is_word(first) => (Some(CedarToken::Mark(*first)), 1),
            bytes => {
                let end = bytes.iter().take_while(|byte| is_word(byte)).count();
                (Some(CedarToken::Word(&rest[..end])), end)
            }
        };
        self.0 = &rest[end..];
        token
    }
}
