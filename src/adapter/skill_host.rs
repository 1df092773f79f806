//! A program that loads skills.

use std::path::Path;

use super::subject::Subject;
use crate::access::Rules;
use crate::fs::{Files, Source};
use crate::problem::Report;

pub(crate) trait SkillHost {
    /// Whether a SKILL.md at this path is meant for this program.
    fn hosts(&self, files: &Files, path: &Path) -> bool;

    /// The problems of a skill that it hosts.
    fn check(&self, subject: &Subject, source: &Source) -> Report;

    /// What a skill grants, if this program is the one that loads it.
    fn rules(&self, path: &Path, source: &Source) -> Rules;
}
