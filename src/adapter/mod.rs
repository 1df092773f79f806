//! What the code that all formats share needs of each of them.
//!
//! A format implements these traits in its own folder `adapter`, and is named once, in
//! `format/list.rs`. Code above the formats asks an adapter, and never which format it has.

mod detection;
mod diff_input;
mod editable;
mod layout;
mod load;
mod options;
mod query;
#[cfg(feature = "search")]
mod skill_host;
mod snapshot;
mod starter;
mod subject;

use schemars::Schema;

pub use options::Options;
pub use query::{Query, Resolution};
pub use snapshot::Snapshot;
pub use subject::Subject;

pub(crate) use detection::{Clue, Detection, Sketch, is_well_known, with_sketch};
pub(crate) use diff_input::{Comparable, DiffInput};
pub(crate) use editable::{Editable, OwnClasses, in_one_file};
pub(crate) use layout::{
    Belongings, Candidate, Claim, ClaimedFolder, Collection, FolderLayout, ProblemOwner,
};
pub(crate) use load::{Contents, Lazy, Load, Problems};
pub(crate) use query::{QuerySupport, ToolView, invalid_query};
#[cfg(feature = "search")]
pub(crate) use skill_host::SkillHost;
pub(crate) use snapshot::{Extent, SideFile, SideRole};
pub(crate) use starter::{NewFile, PROMPT};
pub(crate) use subject::{SelectedFile, SubjectKind};

use crate::access::Reading;
use crate::fs::Source;
use crate::problem::{Code, Error, Report};
use crate::problem::{Fix, Problem, words};
use crate::syntax::edit::Grammar;

/// One format. [`Detection`] tells its files from others, and [`FolderLayout`] says how they lie.
pub(crate) trait Adapter: Detection + FolderLayout + Sync {
    /// What `--format` takes.
    fn name(&self) -> &'static str;

    fn description(&self) -> &'static str;

    /// The codes that only this format reports, each with its meaning.
    fn codes(&self) -> Vec<(Code, &'static str)>;

    /// The class of each key of the main document.
    fn classes(&self) -> &'static Reading;

    /// The classes of a text that may be any of its documents.
    fn classes_of(&self, _text: &str) -> &'static Reading {
        self.classes()
    }

    /// Whether a warning says that a limit does not work as it seems to.
    fn is_dead_limit(&self, warning: &Problem) -> bool {
        self.is_misspelt_limit(warning)
    }

    /// Whether it is about an unknown key that sounds like a limit, or is a slip for one that bears on access.
    fn is_misspelt_limit(&self, warning: &Problem) -> bool {
        let key = warning.pointer().segments().last().unwrap_or_default();
        let meant = warning.fix().and_then(Fix::new_key);
        let bears_on_access = |key| !matches!(self.classes().child(key), Some(Reading::Neutral));
        warning.code() == Code::UNKNOWN_KEY
            && (words::may_restrict(&key) || meant.is_some_and(bears_on_access))
    }

    /// For a format whose program loads a SKILL.md.
    #[cfg(feature = "search")]
    fn skill_host(&self) -> Option<&dyn SkillHost> {
        None
    }

    /// Whether its document is a SKILL.md, which a search judges by the program that loads it.
    #[cfg(feature = "search")]
    fn has_many_hosts(&self) -> bool {
        false
    }

    /// Reads and checks a folder, a file or a text. Every command starts from the result.
    ///
    /// An error holds all the problems of something that has no value at all.
    fn load(&self, subject: &Subject, options: &Options) -> Result<Load, Error>;

    fn query_support(&self) -> QuerySupport {
        QuerySupport::None
    }

    /// How a text's values are written, if it has any.
    fn grammar(&self, _text: &str) -> Option<Grammar> {
        Some(Grammar::Json)
    }

    /// Where a text's values end and its prose begins, in a format that has prose.
    fn prose_start(&self, _text: &str) -> Option<usize> {
        None
    }

    fn schema(&self, options: &Options) -> Schema;

    /// The document in the standard layout, and what that layout loses of it.
    fn reformat(&self, source: &Source, options: &Options) -> Result<(String, Report), Error>;

    /// The files of a new agent with this name.
    fn starter(&self, name: &str, options: &Options) -> Result<Vec<NewFile>, Error>;
}
