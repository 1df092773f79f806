//! Which Zhin workspace or package a file belongs to. All paths here are real.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::candidate::{CandidateFile, named_for};
use crate::format::Format;
use crate::zhin::Id;

const MANIFEST: &str = "agent.json";

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum ZhinWhole {
    Workspace(PathBuf),
    /// One that is in no workspace.
    Package(PathBuf),
}

/// A manifest or skill, as part of more.
pub(super) struct Part<'a> {
    pub(super) whole: &'a ZhinWhole,
    pub(super) format: Format,
    /// Whether Zhin reads it. It passes over what has the wrong name.
    pub(super) is_read: bool,
}

/// The workspaces and packages under one folder.
pub(super) struct ZhinLayout<'a> {
    top: &'a Path,
    wholes: BTreeSet<ZhinWhole>,
}

impl<'a> ZhinLayout<'a> {
    /// Skills alone make no workspace, as other programs keep theirs in the same way.
    pub(super) fn of(top: &'a Path, candidates: &[CandidateFile]) -> Self {
        let mut layout = Self { top, wholes: BTreeSet::new() };
        for CandidateFile { real, format, .. } in candidates {
            if *format == Some(Format::Zhin)
                && real.ends_with(MANIFEST)
                && let Some(package) = real.parent()
            {
                let workspace = layout.workspace_around(package, "agents");
                layout
                    .wholes
                    .insert(workspace.unwrap_or_else(|| ZhinWhole::Package(package.into())));
            }
        }
        layout
    }

    pub(super) fn part(&self, candidate: &CandidateFile) -> Option<Part<'_>> {
        if self.wholes.is_empty() {
            return None;
        }
        let format = named_for(&candidate.real)?;
        let folder = candidate.real.parent()?;
        let mut part = match format {
            Format::Zhin if candidate.format.is_none_or(|it| it == format) => {
                self.package(folder)?
            }
            Format::Skill => self.skill(folder)?,
            _ => return None,
        };
        part.is_read &= candidate.real.ends_with(format.main_files()[0]);
        Some(part)
    }

    fn package(&self, folder: &Path) -> Option<Part<'_>> {
        let format = Format::Zhin;
        if let Some(workspace) = self.workspace_around(folder, "agents") {
            return Some(Part {
                whole: self.wholes.get(&workspace)?,
                format,
                is_read: has_id(folder),
            });
        }
        Some(Part {
            whole: self.wholes.get(&ZhinWhole::Package(folder.into()))?,
            format,
            is_read: true,
        })
    }

    fn skill(&self, folder: &Path) -> Option<Part<'_>> {
        let (format, is_read) = (Format::Skill, has_id(folder));
        let owner = holder(folder, "skills")?;
        if let Some(package) = self.package(owner)
            && owner.join(MANIFEST).exists()
        {
            return Some(Part {
                whole: package.whole,
                format,
                is_read: is_read && package.is_read,
            });
        }
        let whole = self.wholes.get(&self.workspace_around(folder, "skills")?)?;
        Some(Part { whole, format, is_read })
    }

    /// The project that has `member` in its folder `kind`, or in that of its folder `data`.
    fn workspace_around(&self, member: &Path, kind: &str) -> Option<ZhinWhole> {
        let root = holder(member, kind).filter(|root| root.starts_with(self.top))?;
        let project =
            if root.ends_with("data") && root != self.top { root.parent()? } else { root };
        Some(ZhinWhole::Workspace(project.into()))
    }
}

/// The folder that has `member` in its folder `kind`.
fn holder<'a>(member: &'a Path, kind: &str) -> Option<&'a Path> {
    member.parent().filter(|folder| folder.ends_with(kind))?.parent()
}

fn has_id(folder: &Path) -> bool {
    folder.file_name().is_some_and(|name| Id::new(name.to_string_lossy()).is_ok())
}
