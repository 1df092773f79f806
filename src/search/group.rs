//! Putting files together into what is checked as a whole.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::area::Area;
use super::candidate::CandidateFile;
use super::found::{Found, FoundDocument, HowToLoad};
use crate::adapter::{Candidate, ClaimedFolder};
use crate::bundle::stem;
use crate::format::Format;
use crate::fs::{Files, in_parallel};

/// The wholes of one area.
pub(super) struct AreaGroups<'a> {
    area: &'a Area,
    pub(super) found: Vec<Found>,
    /// Files that might have been taken for an agent's.
    pub(super) passed_over: Vec<PathBuf>,
}

impl<'a> AreaGroups<'a> {
    /// Each step takes its own from `candidates`, which are sorted, and leaves the rest.
    pub(super) fn of(
        area: &'a Area,
        candidates: Vec<CandidateFile>,
        collections: &[Found],
    ) -> Self {
        let mut groups = Self { area, found: Vec::new(), passed_over: Vec::new() };
        let mut rest = candidates;
        for &format in Format::ALL {
            rest = groups.take_claimed(format, rest);
        }
        let taken: HashSet<_> =
            collections.iter().flat_map(|it| &it.documents).map(|it| &it.real).collect();
        rest.retain(|candidate| !taken.contains(&candidate.real));
        let rest = groups.take_main_files(rest);
        groups.take_bundles(rest, !collections.is_empty());

        groups.passed_over.sort();
        groups
    }

    /// The folders that a format puts together by itself, such as a workspace with its skills.
    fn take_claimed(
        &mut self,
        format: Format,
        candidates: Vec<CandidateFile>,
    ) -> Vec<CandidateFile> {
        let all: Vec<_> = candidates
            .iter()
            .map(|it| Candidate { real: &it.real, format: it.format.map(Format::as_str) })
            .collect();
        let claims = format.adapter().claims(&self.area.files, &self.area.real, &all);
        if claims.is_empty() {
            return candidates;
        }
        let (mut folders, mut rest) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
        for (candidate, claim) in candidates.into_iter().zip(claims) {
            let Some(claim) = claim else {
                rest.push(candidate);
                continue;
            };
            let documents = folders.entry(claim.folder).or_default();
            if claim.is_read {
                documents.push(
                    self.document(candidate.real, Format::named(claim.format).unwrap_or(format)),
                );
            } else {
                self.passed_over.push(self.area.show(&candidate.real));
            }
        }
        for (folder, documents) in folders {
            let found = match folder {
                ClaimedFolder::OfMany(folder) => self.whole(&folder, format, HowToLoad::Selection),
                ClaimedFolder::OfOne(folder) => self.whole(&folder, format, HowToLoad::Folder),
            };
            self.found.push(Found { documents, ..found });
        }
        rest
    }

    /// Whatever has one main file, with the files that it leads to.
    fn take_main_files(&mut self, candidates: Vec<CandidateFile>) -> Vec<CandidateFile> {
        let files = &self.area.files;
        let size = |it: &&CandidateFile| match it.format {
            Some(format) if format.names_other_documents() => files.size_of(&it.real, None),
            _ => 0,
        };
        let parts = in_parallel(candidates.iter().collect(), size, |it| parts_of(files, it));
        let claimed: HashSet<_> = parts.iter().flatten().collect();
        let seen = candidates.iter().filter(|it| claimed.contains(&it.real));
        let seen_parts: HashSet<_> = seen.map(|it| it.real.clone()).collect();
        let mut rest = Vec::new();
        for (candidate, parts) in candidates.into_iter().zip(&parts) {
            if claimed.contains(&candidate.real) && !is_loaded_by_itself(&candidate.real) {
                continue;
            }
            let format = match candidate.format {
                Some(Format::Definition) if stem(&candidate.real).is_some() => None,
                format => format,
            };
            let Some(format) = format else {
                rest.push(candidate);
                continue;
            };
            let mut found = match self.folder_of(&candidate.real, format) {
                Some(folder) => self.whole(folder, format, HowToLoad::Folder),
                None => self.whole(&candidate.real, format, HowToLoad::File),
            };
            found.documents.push(self.document(candidate.real, format));
            if let Some(listed) = format.of_belongings() {
                let inside = parts.iter().filter(|part| seen_parts.contains(*part));
                found.documents.extend(inside.map(|it| self.document(it.clone(), listed)));
            }
            self.found.push(found);
        }
        rest
    }

    /// The outermost folder of the area whose main file is `file`.
    fn folder_of<'p>(&self, file: &'p Path, format: Format) -> Option<&'p Path> {
        let ways = format.adapter().main_files();
        for (index, way) in ways.iter().enumerate().rev() {
            let folder = file.ancestors().nth(Path::new(way).iter().count()).unwrap_or(file);
            if file.ends_with(way) && folder.starts_with(&self.area.real) {
                // Of two in one folder, the one further in counts.
                let is_outranked =
                    ways[index + 1..].iter().any(|way| self.area.files.exists(&folder.join(way)));
                return if is_outranked { None } else { Some(folder) };
            }
        }
        None
    }

    /// Each folder that has a definition is a bundle. So is the area, if it has nothing else.
    fn take_bundles(&mut self, candidates: Vec<CandidateFile>, has_collections: bool) {
        let definitions = candidates.iter().filter(|it| it.format.is_some());
        let mut folders: Vec<_> = definitions.map(|it| folder_key(&it.real)).collect();
        folders.dedup();
        if folders.is_empty() && self.found.is_empty() && !has_collections {
            folders.push(self.area.real.as_os_str());
        }
        let mut bundles: HashMap<_, _> =
            folders.into_iter().map(|folder| (folder.to_owned(), Vec::new())).collect();
        for candidate in candidates {
            let has_key = stem(&candidate.real).is_some();
            let bundle = if has_key { bundles.get_mut(folder_key(&candidate.real)) } else { None };
            match bundle {
                Some(members)
                    if candidate.format.is_some() || candidate.joins_bundle(&self.area.files) =>
                {
                    let document = self.document(candidate.real, Format::Definition);
                    members.push(FoundDocument { source: candidate.source, ..document });
                }
                _ if candidate.is_well_known() => {}
                None if !candidate.is_where_agents_are() => {}
                _ => self.passed_over.push(self.area.show(&candidate.real)),
            }
        }
        for (folder, documents) in bundles.into_iter().filter(|(_, members)| !members.is_empty()) {
            let bundle = self.whole(folder.as_ref(), Format::Definition, HowToLoad::Selection);
            self.found.push(Found { documents, ..bundle });
        }
    }

    fn whole(&self, real: &Path, format: Format, plan: HowToLoad) -> Found {
        Found::new(&self.area.files, self.area.show(real), real.to_owned(), format, plan)
    }

    fn document(&self, real: PathBuf, format: Format) -> FoundDocument {
        FoundDocument::new(self.area.show(&real), real, format)
    }
}

/// The folder of a real path, as text, which hashes faster than a path.
fn folder_key(file: &Path) -> &OsStr {
    file.parent().unwrap_or(file).as_os_str()
}

/// The real paths of the other documents that the check of this one reads.
fn parts_of(files: &Files, candidate: &CandidateFile) -> Vec<PathBuf> {
    match candidate.format {
        Some(format) if format.names_other_documents() && files.is_file(&candidate.real) => {
            format.adapter().parts_of(files, &candidate.real)
        }
        _ => Vec::new(),
    }
}

/// A program loads the config of its own name, whichever other config includes that too.
fn is_loaded_by_itself(file: &Path) -> bool {
    let mut configs = Format::ALL.iter().filter(|format| format.has_includes());
    configs.any(|format| format.own_name().is_some_and(|name| file.ends_with(name)))
}
