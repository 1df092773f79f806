//! Contacts that name no agent. Zhin drops those in silence.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::{Collaboration, Id};
use crate::problem::{Code, Context, Problem, Report, words};
use crate::syntax::json;

/// The agent that takes people's messages unless the host chooses another. It needs no folder.
pub(crate) const ENTRY_AGENT: &str = "zhin";

/// Among more agents than this, none is suggested for a misspelt one.
const MAX_SUGGESTED_FROM: usize = 200;

/// The contacts of one manifest, kept until the workspace's agents are known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Contacts {
    file: PathBuf,
    text: String,
    /// Each id, with its index.
    ids: Vec<(usize, String)>,
}

impl Contacts {
    pub(super) fn of(collaboration: &Collaboration, file: &Path, text: &str) -> Option<Self> {
        let contacts = collaboration.contacts.as_ref()?.iter().enumerate();
        let ids: Vec<_> =
            contacts.filter_map(|(index, it)| Some((index, it.agent()?.to_owned()))).collect();
        if ids.is_empty() {
            return None;
        }
        Some(Self { file: file.to_owned(), text: text.to_owned(), ids })
    }
}

/// `agents` are all that have a folder, whether or not they load.
pub(super) fn judge(all: &[Contacts], agents: &[Id]) -> Report {
    let known: HashSet<_> = agents.iter().map(Id::as_str).chain([ENTRY_AGENT]).collect();
    let candidates = if agents.len() <= MAX_SUGGESTED_FROM { agents } else { &[] };
    let mut report = Report::new();
    for Contacts { file, text, ids } in all {
        let mut cx = Context::with_warnings();
        for (index, id) in ids.iter().filter(|(_, id)| !known.contains(id.as_str())) {
            cx.warn(|| {
                let message = format!(
                    "there is no agent {}, and Zhin drops such a contact",
                    words::quote(id)
                );
                let help = words::did_you_mean(id, candidates.iter().map(Id::as_str));
                Problem::new(Code::UNKNOWN_REFERENCE, message)
                    .with_help(
                        help.unwrap_or_else(|| "add that agent, or remove the contact".to_owned()),
                    )
                    .at("collaboration")
                    .at("contacts")
                    .at(index)
            });
        }
        report.merge(json::locate(cx.finish(), text).in_file(file));
    }
    report
}
