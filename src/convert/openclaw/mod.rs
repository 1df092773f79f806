//! To and from an OpenClaw agent.

mod export;
mod import;
mod places;
mod shared;
mod source;
mod tools;

pub(super) use export::roster;
pub(super) use import::read_workspace;
pub(super) use shared::RosterDefaults;
pub(super) use source::SourceConfig;

const INSTRUCTIONS: &str = "AGENTS.md";

/// Where OpenClaw looks for an agent's prompt, from its state folder, if no workspace is named.
pub(super) fn prompt_path(id: &str, is_sole: bool) -> String {
    if is_sole {
        format!("workspace/{INSTRUCTIONS}")
    } else {
        format!("workspace-{id}/{INSTRUCTIONS}")
    }
}

/// Whether OpenClaw would substitute a variable at the start of `text`.
pub(super) fn starts_with_variable(text: &str) -> bool {
    let Some(rest) = text.strip_prefix("${") else { return false };
    let name = rest.bytes().take_while(|b| matches!(b, b'A'..=b'Z' | b'0'..=b'9' | b'_')).count();
    name > 0 && !rest.starts_with(|c: char| c.is_ascii_digit()) && rest[name..].starts_with('}')
}

/// `text` as a config must spell it for no variable to be substituted.
fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        if starts_with_variable(&text[at..]) {
            escaped.push('$');
        }
        escaped.push(c);
    }
    escaped
}

fn unescape(text: &str) -> String {
    let is_escape = |&(at, c): &(usize, char)| c == '$' && starts_with_variable(&text[at + 1..]);
    text.char_indices().filter(|item| !is_escape(item)).map(|(_, c)| c).collect()
}

/// Whether a name is that of one of OpenClaw's own tools, in any release that we know.
pub(super) fn has_tool(name: &str) -> bool {
    crate::openclaw::Release::ALL
        .iter()
        .any(|release| release.is_core_tool(&release.tool_name(name)))
}
