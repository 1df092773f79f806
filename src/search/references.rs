//! From named files to the neighbours that they refer to.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::found::{Found, FoundDocument, HowToLoad};
use crate::adapter::Belongings;
use crate::format::Format;
use crate::fs::Files;

/// Has each named definition checked in its bundle, and each named harness in its project.
pub(super) fn widen(all: Vec<Found>) -> Vec<Found> {
    let mut widened: Vec<Found> = Vec::new();
    let mut indices = HashMap::new();
    for found in all {
        let Some(whole) = whole_around(&found) else {
            widened.push(found);
            continue;
        };
        let index = *indices.entry((whole.real.clone(), whole.format)).or_insert(widened.len());
        if index == widened.len() {
            widened.push(whole);
        }
        widened[index].documents.extend(found.documents);
    }
    for found in &mut widened {
        let mut seen = HashSet::new();
        found.documents.retain(|document| seen.insert(document.real.clone()));
    }
    widened
}

/// The bundle or project of a named file, as yet without that file.
fn whole_around(found: &Found) -> Option<Found> {
    let Found { files, path, real, format, plan, .. } = found;
    if !matches!(plan, HowToLoad::Named(subject) if subject.is_file()) {
        return None;
    }
    if *format == Format::Definition {
        let (path, real) = (path.parent()?.into(), real.parent()?.into());
        return Some(Found::new(files, path, real, *format, HowToLoad::Selection));
    }
    if matches!(format.adapter().belongings(), Belongings::Listed(_)) {
        return Some(Found::new(files, path.clone(), real.clone(), *format, HowToLoad::File));
    }
    let lists_it =
        |other: &&Format| other.adapter().belongings() == Belongings::Listed(format.as_str());
    let lister = *Format::ALL.iter().find(lists_it)?;
    let real = nearest_listing(files, lister, real)?;
    let path = files.way_to(&real);
    let mut project = Found::new(files, path.clone(), real.clone(), lister, HowToLoad::File);
    project.documents.push(FoundDocument::new(path, real, lister));
    Some(project)
}

/// The nearest main document of `format` that lists `document`.
fn nearest_listing(files: &Files, format: Format, document: &Path) -> Option<PathBuf> {
    let adapter = format.adapter();
    for folder in document.ancestors() {
        for name in adapter.main_files() {
            let main = folder.join(name);
            if files.is_file(&main)
                && adapter.parts_of(files, &main).iter().any(|it| it == document)
            {
                return Some(main);
            }
        }
    }
    None
}
