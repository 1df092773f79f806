//! Telling whether a file has changed, without holding it.

use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use sha2::{Digest, Sha256};

use crate::access::{Reading, matches};
use crate::format::Format;
use crate::fs::{FileKind, Files, NEVER_ENTERED, with_slashes};
use crate::problem::Limits;
use crate::read::json;
use crate::syntax::frontmatter::{Fences, fences};
use crate::value::Tree;

pub(super) fn of_text(text: &str) -> String {
    hex(Sha256::new_with_prefix(text))
}

fn hex(hash: Sha256) -> String {
    hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}

/// All of a file or a folder. A link to a folder of this machine's counts only by where it leads.
pub(super) fn of_path(files: &Files, top: &Path) -> io::Result<String> {
    let (mut hash, mut paths, mut count) = (Sha256::new(), vec![top.to_owned()], 0);
    while let Some(path) = paths.pop() {
        count += 1;
        if count > Limits::current().total_entries {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        hash.update(format!("{:?}", path.strip_prefix(top).map(with_slashes)));
        let link = files.read_link(&path).ok();
        let is_entered = link.as_ref().is_none_or(|link| path == top && link.is_relative());
        match files.target(&path).map(|it| it.kind) {
            Ok(FileKind::File) => add_file(files.open(&path)?, &mut hash)?,
            Ok(FileKind::Folder) if is_entered => {
                let names = files.list(&path).map_err(io::Error::other)?;
                paths.extend(
                    names
                        .iter()
                        .filter(|it| !NEVER_ENTERED.iter().any(|never| *it == never))
                        .map(|it| path.join(it)),
                );
            }
            _ => hash.update(format!("{:?}", link.as_deref().map(with_slashes))),
        }
    }
    Ok(hex(hash))
}

/// git may have changed the line ends of one side.
fn add_file(file: impl Read, hash: &mut Sha256) -> io::Result<()> {
    const MAX_PIECE_BYTES: u64 = 1 << 16;
    let (mut file, mut line) = (BufReader::new(file), Vec::new());
    while file.by_ref().take(MAX_PIECE_BYTES).read_until(b'\n', &mut line)? > 0 {
        if line.ends_with(b"\r\n") {
            line.remove(line.len() - 2);
        }
        hash.update(&line);
        line.clear();
    }
    hash.update([0]);
    Ok(())
}

/// A document that has errors, less its prose and its neutral keys. `None` if it cannot be parsed.
pub(super) fn of_document(format: Format, text: &str) -> Option<String> {
    let mut tree = format.adapter().grammar(text)?.parse(text).ok()?.to_tree();
    drop_neutral(&mut tree, format.adapter().classes_of(text));
    Some(of_text(&tree.spelling()))
}

fn drop_neutral(tree: &mut Tree, classes: &Reading) {
    match (tree, classes.bare()) {
        (Tree::Object(entries), Reading::Keys(_)) => {
            entries.retain(|key, value| match classes.child(key) {
                Some(Reading::Neutral) => false,
                Some(inner) => {
                    drop_neutral(value, inner);
                    true
                }
                None => true,
            })
        }
        (Tree::Array(items), Reading::Items { item, .. }) => {
            for value in items {
                drop_neutral(value, item);
            }
        }
        _ => {}
    }
}

/// Its layout does not count.
pub(super) fn of_json(text: &str) -> String {
    of_text(
        &json::from_str::<Tree>(text)
            .map_or_else(|_| text.replace("\r\n", "\n"), |tree| tree.spelling()),
    )
}

/// Another program's agent in Markdown, less its prompt and a description of one line.
pub(super) fn of_frontmatter(text: &str) -> String {
    let Fences::Both(open, close) = fences(text) else { return of_text("") };
    let lines =
        text[open.next..close.start].lines().filter(|line| !line.starts_with("description:"));
    of_text(&Vec::from_iter(lines).join("\n"))
}

/// A `.env` file, less its comments and the variables that bear on nothing. `None` if that leaves nothing.
pub(super) fn of_variables(text: &str, neutral: &[String]) -> Option<String> {
    // After a quote that stays open, the next lines are part of a value.
    let has_long_values = text.lines().any(|line| {
        !line.starts_with('#')
            && ['"', '\'', '`'].iter().any(|&it| line.matches(it).count() % 2 == 1)
    });
    let counts = |line: &&str| {
        let name = line.trim_start_matches("export ").split('=').next().unwrap_or(line).trim();
        has_long_values
            || !(name.is_empty()
                || name.starts_with('#')
                || neutral.iter().any(|it| matches(it, name)))
    };
    let lines: Vec<_> = text.lines().filter(counts).collect();
    if lines.is_empty() { None } else { Some(of_text(&lines.join("\n"))) }
}
