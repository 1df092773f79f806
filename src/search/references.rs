//! From named files to the neighbours that they refer to.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::found::{Found, FoundDocument, Plan};
use super::places;
use crate::agentcore::ProjectFolder;
use crate::format::Format;
use crate::fs::Source;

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
    let Plan::Named(file) = &found.plan else { return None };
    if !file.is_file() {
        return None;
    }
    let folder = found.path.parent()?;
    match found.format {
        Format::Definition => {
            Some(Found::new(folder.into(), found.real.parent()?.into(), found.format, Plan::Bundle))
        }
        Format::Harness => {
            let real = project_of(&found.real)?;
            let (path, format) = (places::from_current(&real), Format::AgentCore);
            let mut project = Found::new(path.clone(), real.clone(), format, Plan::File);
            project.documents.push(FoundDocument::new(path, real, format));
            Some(project)
        }
        Format::AgentCore => {
            Some(Found::new(found.path.clone(), found.real.clone(), found.format, Plan::File))
        }
        _ => None,
    }
}

/// The nearest agentcore.json that lists a harness.
fn project_of(harness: &Path) -> Option<PathBuf> {
    let names = Format::AgentCore.main_files();
    let mut files = harness.ancestors().flat_map(|it| names.iter().map(|name| it.join(name)));
    files.find(|file| {
        file.is_file()
            && Source::from_path(file)
                .and_then(|source| ProjectFolder::harness_paths(file, &source))
                .is_ok_and(|listed| listed.iter().any(|it| it == harness))
    })
}
