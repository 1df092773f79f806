//! All that a search finds, as one side of a review or a diff.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use super::request::SearchInput;
use super::{Found, Inventory, Search, collections};
use crate::access::{Opacity, Part, Place, Rule, Rules, Team};
use crate::adapter::{Extent, Snapshot};
use crate::fs::{Files, in_parallel};
use crate::problem::work::{self, PROBLEM_BYTES, Run};
use crate::problem::{Error, Report};

impl Search {
    /// Finds the agents and reads them, to be reviewed or compared. An agent is known by its name
    /// and by its folder within the path that was given.
    ///
    /// # Errors
    ///
    /// Every error that [`check`](Self::check) would report, and if nothing is found.
    pub fn snapshot(&self) -> Result<Snapshot, Error> {
        Run::current().apply(|| self.snapshot_of(self.find()))
    }

    pub(super) fn snapshot_of(&self, inventory: Inventory) -> Result<Snapshot, Error> {
        Run::current().apply(|| self.read_all(inventory))
    }

    fn read_all(&self, mut inventory: Inventory) -> Result<Snapshot, Error> {
        let read = |found: &mut Found| {
            work::check()?;
            let options = inventory.settings.options_at(&found.real, &self.options);
            let snapshot = found.snapshot(&options).map_err(|error| error.in_file(&found.path));
            if let Err(error) = &snapshot {
                work::spend(error.problems().len() * PROBLEM_BYTES)?;
            }
            snapshot
        };
        let all = match inventory.found.as_mut_slice() {
            [only] => vec![read(only)],
            all => in_parallel(all.iter_mut().collect(), |found| found.bytes(), read),
        };
        work::check()?;
        let (mut parts, mut report) = (Vec::new(), inventory.report.clone());
        for part in all {
            match part {
                Ok(part) => parts.push(part),
                Err(error) => report.merge(Report::from(error)),
            }
        }
        report.ensure_valid()?;
        collections::mark_overrides(&inventory.found, &mut parts);

        let extent = match &self.inputs[..] {
            [SearchInput::Path(folder)] if !inventory.areas.is_empty() => {
                Extent::Tree(folder.clone(), self.files.clone())
            }
            [_] if parts.len() == 1 => return Ok(parts.remove(0)),
            _ => Extent::Folder(PathBuf::new()),
        };
        let (unread, exclusions) = (unread(&inventory, &extent), exclusions(&inventory));
        let mut whole = Snapshot {
            team: Team { units: Vec::new(), unread, exclusions },
            documents: Vec::new(),
            extent,
        };
        for (found, Snapshot { team, documents, .. }) in inventory.found.iter().zip(parts) {
            whole.team.add(team, &whole.extent.inside(&found.path));
            whole.documents.extend(documents);
        }
        Ok(whole)
    }
}

/// What was passed over or may hide an agent, by its content.
fn unread(inventory: &Inventory, extent: &Extent) -> Rules {
    let files = &inventory.files;
    let rule = |path: &PathBuf| {
        let content = if files.is_file(path) {
            fingerprint(files, path)
        } else {
            files.read_link(path).unwrap_or_default().to_string_lossy().into_owned()
        };
        let (name, place) = (extent.inside(path), Place::of_file(Some(path)));
        Rule::opaque(&name.to_string_lossy(), Part::Other, place, Opacity::Unread, content).shared()
    };
    inventory.passed_over.iter().chain(&inventory.signposts).map(rule).collect()
}

/// These files may be many and large, so only a hash is kept. Its key is not known in advance.
fn fingerprint(files: &Files, file: &Path) -> String {
    static KEY: LazyLock<RandomState> = LazyLock::new(Default::default);
    match files.read(file) {
        Ok(source) => format!("{:x}", KEY.hash_one(source.text())),
        Err(_) => format!("{} bytes", files.size_of(file, None)),
    }
}

fn exclusions(inventory: &Inventory) -> Rules {
    let Some(area) = inventory.areas.first() else { return Rules::new() };
    let rule = |(pattern, index, file, folder): (&str, usize, &Path, &Path)| {
        // A file above the search is known by how far above it is.
        let above = area.real.ancestors().position(|it| it == folder);
        let key = format!("{:?} {above:?} {pattern}", folder.strip_prefix(&area.real).ok());
        let place = Place::of_file(Some(file)).at("exclude").at(index);
        Rule::opaque(&key, Part::Other, place, Opacity::Unread, String::new())
            .titled(pattern)
            .shared()
    };
    inventory.settings.exclusions().map(rule).collect()
}
