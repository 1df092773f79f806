//! All that a search finds, as one side of a review or a diff.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::request::SearchInput;
use super::unread::UnreadList;
use super::{Found, Inventory, Search, collections};
use crate::access::Team;
use crate::adapter::{Extent, Snapshot};
use crate::fs::in_parallel;
use crate::problem::work::{self, PROBLEM_BYTES, Run};
use crate::problem::{Code, Error, Report};

/// What a snapshot is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// Any error refuses it, and it holds its documents for a diff.
    Anything,
    /// These go on past errors.
    OldSide,
    NewSide,
}

/// What has come of loading one thing. `None` if there is nothing.
type Part = Option<Result<Snapshot, Error>>;

impl Search {
    /// Finds the agents and reads them, to be reviewed or compared. An agent is known by its name
    /// and by its folder within the path that was given. For a review that goes on past errors, see
    /// [`review`](Self::review).
    ///
    /// # Errors
    ///
    /// Every error that [`check`](Self::check) would report, and if nothing is found.
    pub fn snapshot(&self) -> Result<Snapshot, Error> {
        Run::current().apply(|| self.snapshot_of(&mut self.find(), Purpose::Anything))
    }

    pub(super) fn snapshot_of(
        &self,
        inventory: &mut Inventory,
        purpose: Purpose,
    ) -> Result<Snapshot, Error> {
        let mut parts = self.read_all(inventory, purpose);
        work::check()?;
        if purpose == Purpose::Anything {
            let mut report = inventory.report.clone();
            for error in parts.iter().flatten().filter_map(|part| part.as_ref().err()) {
                report.merge(Report::from(error.clone()));
            }
            report.ensure_valid()?;
        }
        inventory.report.retain(|problem| problem.code() != Code::NOTHING_FOUND);
        collections::mark_overrides(&inventory.found, &mut parts);

        let extent = self.extent(inventory, &parts);
        let side = if purpose == Purpose::OldSide { "old" } else { "new" };
        let mut unread = UnreadList::new(inventory, &extent, side);
        let accepted = self.accepted.as_ref().map(|folder| inventory.files.place_of(folder));
        unread.add_search(&|real| accepted.as_ref().is_some_and(|folder| real.starts_with(folder)));

        let mut whole = Snapshot::new(Team::default(), Vec::new(), extent.clone());
        for (found, part) in inventory.found.iter().zip(parts) {
            whole.read_files.extend(found.documents().map(|(path, _)| path.into()));
            let mut part = match part {
                Some(Ok(part)) => part,
                Some(Err(error)) => {
                    unread.add_failed(found, &error.into());
                    continue;
                }
                None => continue,
            };
            let neutral_variables = inventory.settings.neutral_variables_at(&found.real);
            for unit in part.team.units.iter_mut().chain(part.team.as_written.iter_mut().flatten())
            {
                unit.neutral_variables = neutral_variables.clone();
                unit.is_stray = found.is_stray;
                unit.has_lead &= !found.is_stray;
            }
            if !part.faults.is_empty() {
                let loaded: HashSet<&Path> = part.read_files.iter().map(|file| &**file).collect();
                unread.add_faults(Some(found), &part.faults, &loaded);
            }
            unread.add_judged(found, &part.judged_errors);
            unread.add_side_files(found, &part.side_files, &neutral_variables);

            let is_alone = extent == part.extent;
            whole.team.add(
                part.team,
                &if is_alone { PathBuf::new() } else { extent.inside(&found.path) },
            );
            whole.documents.extend(part.documents);
            whole.read_files.extend(part.read_files);
            whole.dead_limits.merge(part.dead_limits);
        }
        whole.team.unread.extend(unread.all);
        Ok(whole)
    }

    fn read_all(&self, inventory: &mut Inventory, purpose: Purpose) -> Vec<Part> {
        let is_one = inventory.found.len() == 1;
        let read = |found: &mut Found| {
            if let Err(limit) = work::check() {
                return Some(Err(limit.into()));
            }
            let options = inventory.settings.options_at(&found.real, &self.options);
            let part = match purpose {
                Purpose::Anything => found.snapshot(&options),
                _ => found.partial_snapshot(&options)?,
            };
            let mut part = part.map_err(|error| error.in_file(&found.path));
            // All parts are held at once, so they share one budget. Once that is spent, the run fails.
            let held = match &mut part {
                Ok(snapshot) => {
                    snapshot.read_files =
                        snapshot.documents.iter().map(|it| it.file.clone()).collect();
                    if purpose != Purpose::Anything {
                        snapshot.documents = Vec::new();
                    }
                    let texts =
                        if purpose == Purpose::Anything { found.bytes() as usize } else { 0 };
                    let problems =
                        [&snapshot.faults, &snapshot.judged_errors, &snapshot.dead_limits]
                            .map(|it| it.problems().len());
                    snapshot.team.bytes() + texts + problems.iter().sum::<usize>() * PROBLEM_BYTES
                }
                Err(error) => error.problems().len() * PROBLEM_BYTES,
            };
            // One part alone has been held to the limits of its own folder.
            let _ = work::spend(if is_one { 0 } else { held });
            Some(part)
        };
        match inventory.found.as_mut_slice() {
            [only] => vec![read(only)],
            all => in_parallel(all.iter_mut().collect(), |found| found.bytes(), read),
        }
    }

    fn extent(&self, inventory: &Inventory, parts: &[Part]) -> Extent {
        match (&self.inputs[..], parts) {
            ([SearchInput::Path(folder)], _) if !inventory.areas.is_empty() => {
                Extent::Tree(folder.clone(), inventory.files.clone())
            }
            ([_], [Some(Ok(only))]) => only.extent.clone(),
            ([_], [_]) => {
                inventory.found[0].subject().map_or(Extent::File(PathBuf::new()), |it| it.extent())
            }
            _ => Extent::Folder(PathBuf::new()),
        }
    }
}
