use std::fmt;
use std::path::Path;
use std::sync::Arc;

use super::difference::Difference;
use super::grant::place_text;
use super::{Part, Verdict, wording};
use crate::problem::Pointer;

/// Stands in a way for the agents that are left out.
pub(super) const GAP: &str = "…";

/// One thing that one agent has gained or lost, or that cannot be judged.
///
/// It displays as one line, and serializes as `agent`, `verdict`, `part`, `file`, `pointer`,
/// `reason`, `via` and, if it has been accepted, `accepted`.
#[derive(Clone)]
pub struct Finding {
    pub(super) agent: Arc<str>,
    /// The agent's own.
    pub(super) own_file: Option<Arc<Path>>,
    pub(super) difference: Arc<Difference>,
    pub(super) file: Option<Arc<Path>>,
    pub(super) way: Reach,
    pub(super) via: Vec<Arc<str>>,
    /// The folder of the agent's unit, which tells it from others of its name.
    pub(super) home: Option<Arc<Path>>,
    /// The name that the agent had on the old side, if that was another.
    pub(super) former_name: Option<Arc<str>>,
    pub(super) accepted: Option<Arc<str>>,
}

/// How a difference reaches an agent.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    Own,
    Inherited,
    /// It had inherited the setting, and does not now.
    Disinherited,
    SubAgent,
    /// It was read back, and the difference's text is the whole reason.
    Told,
}

impl Finding {
    pub(super) fn of_no_agent(difference: Arc<Difference>) -> Self {
        let file = difference.file.clone();
        Self {
            agent: "".into(),
            own_file: None,
            difference,
            file,
            way: Reach::Own,
            via: Vec::new(),
            home: None,
            former_name: None,
            accepted: None,
        }
    }

    /// The agent. It is empty if the finding is about which files were read.
    pub fn agent(&self) -> &str {
        &self.agent
    }

    /// `Wider`, `Unknown` or `Narrower`.
    pub fn verdict(&self) -> Verdict {
        self.difference.verdict
    }

    /// The kind of access.
    pub fn part(&self) -> Part {
        self.difference.part
    }

    /// The file that the cause is in, which may be a parent's, a sub-agent's or an included one.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// Where the cause stands in the new document or, if it was removed, where it stood in the old.
    pub fn pointer(&self) -> &Pointer {
        &self.difference.pointer
    }

    /// The parents or sub-agents through which the change reaches the agent, the nearest first.
    /// Of a long way, `…` stands for the middle.
    pub fn via(&self) -> impl Iterator<Item = &str> {
        self.via.iter().map(|name| &**name)
    }

    /// The reason for which it was accepted, if it was. It then does not fail the review.
    pub fn accepted(&self) -> Option<&str> {
        self.accepted.as_deref()
    }

    /// A sentence for people, which shows no secret. The words may change between releases.
    pub fn reason(&self) -> String {
        let (mut agent, text) = (wording::quote(&self.agent), &self.difference.text);
        if let Some(former) = &self.former_name {
            agent += &format!(", which was {},", wording::quote(former));
        }
        match self.way {
            Reach::Told => text.clone(),
            _ if self.agent.is_empty() => format!("the review {text}"),
            Reach::Own => format!("{agent} {text}"),
            Reach::Inherited => format!("{agent} {text}, as it inherits from {}", self.way_text()),
            Reach::Disinherited => {
                format!("{agent} {text}, as it no longer inherits from {}", self.former_parent())
            }
            Reach::SubAgent => format!("{agent} can act through {}, which {text}", self.way_text()),
        }
    }

    /// Whom it reaches, and the difference. `None` if it was read back, and so has only its words.
    #[cfg(feature = "search")]
    pub(crate) fn parts(&self) -> Option<(String, &Arc<Difference>)> {
        if self.way == Reach::Told {
            return None;
        }
        let home = self.home.iter().flat_map(|home| home.iter());
        Some((
            format!("{:?} {:?} {:?}", Vec::from_iter(home), self.agent, self.via.last()),
            &self.difference,
        ))
    }

    /// Whether it fails a gate that is set to fail on `least` and worse.
    pub(crate) fn fails_on(&self, least: Verdict) -> bool {
        self.accepted.is_none() && (self.verdict() >= least || self.difference.is_error)
    }

    /// Its verdict, with whether it has been accepted.
    pub(crate) fn label(&self) -> String {
        format!("{}{}", self.verdict(), if self.accepted.is_some() { ", accepted" } else { "" })
    }

    pub(super) fn way_text(&self) -> String {
        self.via().map(wording::quote).collect::<Vec<_>>().join(" -> ")
    }

    pub(super) fn former_parent(&self) -> String {
        wording::quote(self.difference.owners[0].as_deref().unwrap_or_default())
    }

    pub(super) fn place(&self) -> String {
        place_text(self.file(), self.pointer())
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.label(), self.reason())?;
        match self.place() {
            place if place.is_empty() => Ok(()),
            place => write!(f, " ({place})"),
        }
    }
}

impl fmt::Debug for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
