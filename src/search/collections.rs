//! The folders whose files a format finds by itself.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::area::Area;
use super::found::{Found, FoundDocument, HowToLoad};
use super::settings::SettingsSet;
use super::walk::{EntryKind, WalkEntry};
use crate::format::{Format, Snapshot};
use crate::problem::Error;

/// `walked` is sorted, so a folder comes before those inside it.
pub(super) fn among(walked: &[WalkEntry], area: &Area, settings: &SettingsSet) -> Vec<Found> {
    let (mut all, mut folders, mut taken) = (Vec::new(), HashSet::new(), HashSet::new());
    for WalkEntry { real, kind } in walked {
        let EntryKind::Collection(format) = kind else { continue };
        if !folders.insert(real) {
            continue;
        }
        // A marketplace has read the plugins that it lists.
        if let Some(found) = collection(real, *format, area, settings)
            && !found.documents.iter().all(|it| taken.contains(&it.path))
        {
            taken.extend(found.documents.iter().map(|it| it.path.clone()));
            all.push(found);
        }
    }
    all
}

/// For a folder that has nothing else: its own files, if they look like a collection's.
pub(super) fn whole_area(area: &Area, settings: &SettingsSet) -> Option<Found> {
    let is_its = |format: &&Format| {
        format.adapter().collection().is_some_and(|it| it.looks_like(&area.files, &area.real))
    };
    collection(&area.real, *Format::ALL.iter().find(is_its)?, area, settings)
}

fn collection(real: &Path, format: Format, area: &Area, settings: &SettingsSet) -> Option<Found> {
    let mut found =
        Found::new(&area.files, area.show(real), real.to_owned(), format, HowToLoad::Folder);
    let parts = format.adapter().collection()?.parts().iter().map(|way| real.join(way));
    let is_left_out = |part: &PathBuf| {
        area.files.has_entry(part) && (settings.excludes(part, &area.real) || area.ignores(part))
    };
    found.left_out = parts.filter(is_left_out).collect();
    found.documents = documents(&found);
    found.documents.retain(|document| !settings.excludes(&document.real, &area.real));
    if found.documents.is_empty() { None } else { Some(found) }
}

pub(super) fn documents(found: &Found) -> Vec<FoundDocument> {
    let (files, format) = (&found.files, found.format);
    let Some(collection) = format.adapter().collection() else { return Vec::new() };
    let paths = collection.documents(files, &found.path, &found.left_out).into_iter();
    paths.map(|path| FoundDocument::new(path.clone(), files.place_of(&path), format)).collect()
}

/// Marks the agents whose names a collection further up has too. `parts` run parallel to `found`.
pub(super) fn mark_overrides(found: &[Found], parts: &mut [Option<Result<Snapshot, Error>>]) {
    let scopes = || found.iter().map(|it| it.format.adapter().collection()?.scope(&it.real));
    let mut known = HashSet::new();
    for (scope, part) in scopes().zip(&*parts) {
        let (Some(scope), Some(Ok(part))) = (scope, part) else { continue };
        known.extend(part.team.agents().map(|it| (scope, it.agent().to_owned())));
    }
    // The search may have started below a collection, so the folders above are read too, each once.
    let mut read: HashSet<_> = scopes().flatten().collect();
    for found in found {
        let Some(collection) = found.format.adapter().collection() else { continue };
        let Some(scope) = collection.scope(&found.real) else { continue };
        let top = found.files.repository_of(scope).unwrap_or(scope);
        for outer in scope.ancestors() {
            if outer.starts_with(top) && read.insert(outer) {
                let names = collection.names_in(&found.files, outer);
                known.extend(names.into_iter().map(|name| (outer, name)));
            }
        }
    }
    for (scope, part) in scopes().zip(parts) {
        let (Some(scope), Some(Ok(part))) = (scope, part) else { continue };
        for member in part
            .team
            .units
            .iter_mut()
            .filter(|unit| unit.is_bound)
            .flat_map(|unit| &mut unit.members)
        {
            let mut outer = scope.ancestors().skip(1);
            member.overrides |=
                outer.any(|it| known.contains(&(it, member.access.agent().to_owned())));
        }
    }
}
