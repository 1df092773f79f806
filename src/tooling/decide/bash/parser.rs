//! From tree-sitter's tree of a command line to a [`Script`].

use tree_sitter::{Node, Parser};

use super::script::{Command, Redirection, Script, Word};

/// The nodes of a line that only joins simple commands.
#[rustfmt::skip]
const PLAIN_KINDS: [&str; 18] = [
    "program", "list", "pipeline", "command", "command_name", "redirected_statement", "file_redirect",
    "file_descriptor", "variable_assignment", "variable_name", "word", "number", "string", "string_content",
    "raw_string", "concatenation", "simple_expansion", "expansion",
];

impl Script {
    /// `None` if it is not a line that Bash takes.
    pub(super) fn of(line: &str) -> Option<Self> {
        // The grammar and Bash do not agree on which of these part words.
        if line.contains("\\\n")
            || line.chars().any(|c| (c.is_whitespace() || c.is_control()) && !" \t\n".contains(c))
        {
            return None;
        }
        let mut parser = Parser::new();
        parser.set_language(&tree_sitter_bash::LANGUAGE.into()).ok()?;
        let tree = parser.parse(line, None)?;
        if tree.root_node().has_error() {
            return None;
        }
        let (mut script, mut open) = (Self::default(), vec![tree.root_node()]);
        // Claude Code looks for a comment even inside quotes.
        script.is_intricate = line.lines().any(|it| it.trim_start().starts_with('#'));
        while let Some(node) = open.pop() {
            script.add(node, line)?;
            open.extend(children(node).into_iter().rev());
        }
        Some(script)
    }

    fn add(&mut self, node: Node<'_>, line: &str) -> Option<()> {
        let kind = node.kind();
        self.has_background |= kind == "&";
        self.is_intricate |= kind == "&" || node.is_named() && !PLAIN_KINDS.contains(&kind);
        match kind {
            "word" => self.is_intricate |= Word::is_suspect(line.get(node.byte_range())?),
            "command" | "declaration_command" | "unset_command" => {
                self.commands.push(command(node, line)?)
            }
            "file_redirect" => self.redirections.extend(redirection(node, line)?),
            // One that stands alone changes what later commands do.
            "variable_assignment" => self.is_intricate |= node.parent()?.kind() != "command",
            _ => {}
        }
        Some(())
    }
}

fn children(node: Node<'_>) -> Vec<Node<'_>> {
    node.children(&mut node.walk()).collect()
}

fn command(node: Node<'_>, line: &str) -> Option<Command> {
    let mut command = Command::default();
    for child in children(node) {
        match child.kind() {
            "variable_assignment" if command.words.is_empty() => {
                command.assignments.push(word(child, line)?)
            }
            "file_redirect" | "herestring_redirect" => {}
            _ => command.words.push(word(child, line)?),
        }
    }
    Some(command)
}

/// The outer `None` is for one that we cannot read, and the inner for one that names no file.
fn redirection(node: Node<'_>, line: &str) -> Option<Option<Redirection>> {
    let mut parts = children(node);
    parts.retain(|part| part.kind() != "file_descriptor");
    // The grammar takes the words after a redirection for its own, though they are the command's.
    let [operator, target] = parts[..] else { return None };
    let (operator, target) = (operator.kind(), word(target, line)?);
    let is_descriptor =
        operator.ends_with('&') && target.text().chars().all(|c| c.is_ascii_digit());
    if is_descriptor || target.text() == "/dev/null" {
        return Some(None);
    }
    Some(Some(Redirection { is_write: operator.contains('>'), target }))
}

fn word(node: Node<'_>, line: &str) -> Option<Word> {
    let written = line.get(node.byte_range())?;
    let node = if node.kind() == "command_name" { node.child(0)? } else { node };
    let pieces = if node.kind() == "concatenation" { children(node) } else { vec![node] };
    let value = pieces.into_iter().map(|piece| literal(piece, line)).collect();
    Some(Word { written: written.to_owned(), value })
}

/// What a piece of a word stands for, unless the shell expands it.
fn literal(piece: Node<'_>, line: &str) -> Option<String> {
    let written = line.get(piece.byte_range())?;
    let inside = || Some(written.get(1..written.len().checked_sub(1)?)?.to_owned());
    match piece.kind() {
        "raw_string" => inside(),
        "string" if written.contains(['$', '`', '\\']) => None,
        "string" => inside(),
        _ if written.contains(['"', '\'', '(']) => None,
        _ => Word::bare(written).value,
    }
}
