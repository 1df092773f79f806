//! A prompt, as the files of a Zhin package.

use indexmap::IndexMap;

use super::ENTRY_FILES;
use crate::convert::export::Export;
use crate::convert::ledger::at;
use crate::value::js;
use crate::zhin::{EntryPoint, EntryPoints, check_resource};

/// Fills the export's files, and gives those of them that are entry points.
pub(super) fn files(export: &mut Export<'_>) -> EntryPoints {
    let prompt = export.agent.system_prompt.as_deref();
    if let Some((files, entry_points)) = prompt.and_then(taken_apart) {
        export.files = files;
        export.ledger.carried(at!("systemPrompt"));
        return entry_points;
    }
    export.files.extend(ENTRY_FILES.map(|(name, heading)| (name.to_owned(), heading.to_owned())));
    export.note("Zhin requires three entry files; those with nothing to carry hold only a heading");
    let Some(prompt) = prompt else { return EntryPoints::default() };
    let text = prompt.trim_start_matches('\u{feff}');
    if js::is_blank(text) || text == ENTRY_FILES[0].1 {
        export.ledger.dropped(at!("systemPrompt"), "it says nothing");
        return EntryPoints::default();
    }
    export.files[0] = text.to_owned();
    if text.len() == prompt.len() {
        export.ledger.carried(at!("systemPrompt"));
    } else {
        export.ledger.changed(at!("systemPrompt"), "its byte order mark is removed");
    }
    EntryPoints::default()
}

/// The files of a prompt that Zhin has joined, which in one file would get a second heading.
fn taken_apart(prompt: &str) -> Option<(IndexMap<String, String>, EntryPoints)> {
    let is_resource = |path: &str| {
        let name = path.strip_prefix("workflows/").or(path.strip_prefix("knowledge/"));
        name.is_some_and(|name| check_resource(name).is_ok())
    };
    let mut files = IndexMap::<String, String>::new();
    for piece in prompt.strip_prefix("## ")?.split("\n\n## ") {
        let (path, text) = piece.split_once("\n\n").unwrap_or((piece, ""));
        let is_file = is_resource(path)
            || EntryPoint::new(path).is_ok() && js::trim(path) == path && !js::is_blank(text);
        if is_file && !files.contains_key(path) {
            files.insert(path.to_owned(), text.to_owned());
        } else {
            files.last_mut()?.1.extend(["\n\n## ", piece]);
        }
    }
    let entry_points = EntryPoints::new(files.keys().filter(|path| !is_resource(path))).ok()?;
    for text in files.values_mut() {
        text.push('\n');
    }
    Some((files, entry_points))
}
