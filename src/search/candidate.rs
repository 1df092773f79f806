//! Telling whose file it is.

use std::path::{Path, PathBuf};

use super::area::Area;
use crate::format::{Format, may_be_definition};
use crate::fs::{FilePreview, Source};
use crate::problem::Report;

/// How the names of other programs' files start, where those may have comments, or no keys but
/// such as a definition has too.
const WELL_KNOWN: &[&str] = &[
    "api-extractor.",
    "appsettings.",
    "biome.",
    "composer.",
    "cspell.",
    "cypress.",
    "deno.",
    "devcontainer.",
    "jsconfig.",
    "nx.",
    "package-lock.",
    "package.",
    "pyrightconfig.",
    "renovate.",
    "tsconfig.",
    "tslint.",
    "turbo.",
    "typedoc.",
    "vercel.",
];

/// A file that may be an agent's.
pub(super) struct CandidateFile {
    pub(super) real: PathBuf,
    /// `None` unless it is surely ours.
    pub(super) format: Option<Format>,
    /// The text of a definition. There are so many that a second read would show.
    pub(super) source: Option<Source>,
}

impl CandidateFile {
    /// What is no regular file is never opened, so only its name can tell.
    pub(super) fn of_special(real: PathBuf) -> Self {
        Self { format: named_for(&real), real, source: None }
    }

    pub(super) fn of_file(real: PathBuf, area: &Area) -> Result<Self, Report> {
        let named = named_for(&real);
        if named == Some(Format::Skill) {
            // A page of a manual may be a `skill.md`.
            let is_in_skills = real.ancestors().nth(2).is_some_and(|it| it.ends_with("skills"));
            let is_skill = real.ends_with("SKILL.md") || is_in_skills;
            return Ok(Self { format: if is_skill { named } else { None }, real, source: None });
        }
        let has_companion = |format: &Format| {
            format.companions().iter().any(|name| real.with_file_name(name).is_file())
        };
        let preview =
            FilePreview::at(&real).map_err(|it| Report::from(it).in_file(area.show(&real)))?;
        let format = match detect(&real, preview.text()) {
            // Editors leave hidden copies, and a bundle has no hidden files.
            Some(Format::Definition) if is_hidden(&real) => None,
            Some(format) => Some(format),
            None => named.filter(has_companion),
        };
        let source = match preview {
            FilePreview::Whole(source) if format == Some(Format::Definition) => Some(source),
            _ => None,
        };
        Ok(Self { real, format, source })
    }

    pub(super) fn is_well_known(&self) -> bool {
        let name = self.real.file_name().unwrap_or_default().to_string_lossy();
        WELL_KNOWN.iter().any(|start| name.starts_with(start))
    }

    /// Whether its name or folder may lead someone to think that it is checked.
    pub(super) fn is_where_agents_are(&self) -> bool {
        named_for(&self.real).is_some()
            || self.real.parent().is_some_and(|it| it.ends_with("agents"))
    }

    /// Whether a file that is not surely ours counts as a definition, given that it is in a bundle.
    pub(super) fn joins_bundle(&self) -> bool {
        if self.is_well_known() {
            return false;
        }
        // The bundle's check says what is wrong with one that cannot be read.
        !self.real.is_file()
            || FilePreview::at(&self.real).map_or(true, |it| may_be_definition(it.text()))
    }
}

pub(super) fn named_for(path: &Path) -> Option<Format> {
    let name = path.file_name()?;
    Format::ALL.iter().copied().find(|format| format.has_own_name(name))
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

fn detect(path: &Path, text: &str) -> Option<Format> {
    // Most definitions start so, and nothing after that could outweigh it.
    if text.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with("\"configName\"")) {
        return Some(Format::Definition);
    }
    Format::detect(path, text)
}
