//! A team's word that a gain was meant.

mod folder;

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(super) use folder::unspent;

use super::fingerprint;
use crate::access::{Difference, Finding, Review};
use crate::definition::NonBlank;
use crate::fs::Transaction;
use crate::problem::{Code, Context, Error, Problem, Report};
use crate::read::record::Layout;
use crate::read::{Incoming, Read, json};
use crate::secret;
use crate::value::Tree;

const VERSION: u32 = 1;
const MAX_NAME_CHARS: usize = 40;

/// The findings of one review that were meant, and why. It covers exactly those gains, of exactly
/// those agents, and holds no secret.
///
/// ```
/// use agent_definition::{AgentDefinition, search::Acceptance};
///
/// let access = |tools: &str| AgentDefinition::from_json(&format!(r#"{{"configName": "a", "enabledTools": {tools}}}"#))?.access();
/// let (old, new, further) = (access("[]")?, access(r#"["Bash"]"#)?, access(r#"["Bash", "Write"]"#)?);
///
/// let stored = Acceptance::of(&old.review(&new), "It runs the tests.")?.unwrap().to_json();
/// let acceptance = Acceptance::from_json(&stored)?;
/// assert!(old.review(&new).accepting(&acceptance).passes());
/// assert!(!old.review(&further).accepting(&acceptance).passes());
/// # Ok::<(), agent_definition::Error>(())
/// ```
///
/// # The file
///
/// It is JSON, with `version` (1), a random `id`, the `reason`, and `findings`. Each finding has
/// the `agent`, the words that the review showed, and a SHA-256 `fingerprint` of the id and the
/// gain. It holds no secret. A release refuses a file of a later version. Acceptances are read
/// through no link, as code owners guard only paths.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Acceptance {
    version: u32,
    /// Tells it from every other. It is hashed with each gain, so no fingerprint can be looked up.
    id: String,
    reason: String,
    findings: Vec<AcceptedFinding>,
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
struct AcceptedFinding {
    agent: String,
    /// The words that the review showed. They are for people, and are not compared.
    finding: String,
    fingerprint: String,
}

impl Acceptance {
    /// Accepts all that fails in `review`. `None` if nothing does.
    ///
    /// # Errors
    ///
    /// If the reason is blank, or the review was deserialized, and so no longer has what was gained.
    pub fn of(review: &Review, reason: &str) -> Result<Option<Self>, Error> {
        let reason =
            secret::masked(NonBlank::new(reason).map_err(|_| blank_reason())?.trim()).into_owned();
        if review.passes() {
            return Ok(None);
        }
        let id = format!("{:016x}", RandomState::new().hash_one(std::time::SystemTime::now()));
        let (mut findings, mut fingerprints) = (Vec::new(), Fingerprints::new(&id));
        for finding in
            review.findings().iter().filter(|it| !it.verdict().passes() && it.accepted().is_none())
        {
            findings.push(AcceptedFinding {
                agent: secret::masked(finding.agent()).into_owned(),
                finding: format!("{}: {}", finding.verdict(), finding.reason()),
                fingerprint: fingerprints.of_finding(finding).ok_or_else(read_back)?,
            });
        }
        if review.has_failing_unlisted() && review.omitted() > 0 {
            let finding = format!("{} more findings, which are not listed", review.omitted());
            findings.push(AcceptedFinding {
                agent: String::new(),
                finding,
                fingerprint: fingerprints.of_unlisted(review),
            });
        }
        Ok(Some(Self { version: VERSION, id, reason, findings }))
    }

    /// Why the gains were meant.
    pub fn reason(&self) -> &str {
        &self.reason
    }

    /// Reads one back.
    ///
    /// # Errors
    ///
    /// If it is no acceptance, or is of a later version than this release reads.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        let tree: Tree = json::from_str(text)?;
        let version = tree.get("version").and_then(Tree::scalar_text);
        if let Some(later) =
            version.and_then(|it| it.parse::<u64>().ok()).filter(|&it| it > VERSION.into())
        {
            let message = format!(
                "this acceptance has version {later}, and this release reads only version {VERSION}"
            );
            let problem = Problem::new(Code::OUT_OF_RANGE, message)
                .with_help("upgrade agentdef")
                .at("version");
            return Err(Error::new(Report::from(problem).locate(text)));
        }
        json::from_str(text)
    }

    /// The text of its file.
    pub fn to_json(&self) -> String {
        crate::syntax::json::to_string_pretty(self) + "\n"
    }

    /// Writes it into `folder`, which is made if need be, and gives its path. The file is new, and has
    /// a name that no other branch will choose.
    ///
    /// # Errors
    ///
    /// If the file cannot be written.
    pub fn write_into(&self, folder: impl AsRef<Path>) -> Result<PathBuf, Error> {
        let start: String = self.reason.to_lowercase().chars().take(MAX_NAME_CHARS).collect();
        let words = [&start, &self.id]
            .into_iter()
            .flat_map(|it| it.split(|c: char| !c.is_ascii_alphanumeric()));
        let name = Vec::from_iter(words.filter(|word| !word.is_empty())).join("-");
        let (path, mut transaction) =
            (folder.as_ref().join(format!("{name}.json")), Transaction::default());
        transaction.make_parents(&path)?;
        transaction.new_file(&path, self.to_json().as_bytes())?;
        transaction.commit()?;
        Ok(path)
    }
}

fn blank_reason() -> Problem {
    Problem::new(Code::BLANK, "an acceptance needs a reason")
}

fn read_back() -> Problem {
    Problem::new(
        Code::INVALID_QUERY,
        "a review that was deserialized has only the words of its findings",
    )
    .with_help("review the files again")
}

impl Review {
    /// This review, with the findings that `acceptance` covers [accepted](Finding::accepted).
    pub fn accepting(mut self, acceptance: &Acceptance) -> Self {
        let covered: std::collections::HashSet<_> =
            acceptance.findings.iter().map(|it| &it.fingerprint).collect();
        let reason: Arc<str> = secret::masked(&acceptance.reason).into();
        let mut fingerprints = Fingerprints::new(&acceptance.id);
        self.accept_findings(|finding| {
            if covered.contains(&fingerprints.of_finding(finding)?) {
                Some(reason.clone())
            } else {
                None
            }
        });
        if self.has_failing_unlisted() && covered.contains(&fingerprints.of_unlisted(&self)) {
            self.accept_unlisted();
        }
        self
    }
}

struct Fingerprints<'a> {
    id: &'a str,
    /// By the address of the difference, which may reach many agents.
    known: HashMap<usize, String>,
}

impl<'a> Fingerprints<'a> {
    fn new(id: &'a str) -> Self {
        Self { id, known: HashMap::new() }
    }

    fn of_finding(&mut self, finding: &Finding) -> Option<String> {
        let (whose, difference) = finding.parts()?;
        let gain = self.of_difference(difference);
        Some(fingerprint::of_text(&format!("{} {whose} {gain}", self.id)))
    }

    /// Every failing change counts, and how many findings there are.
    fn of_unlisted(&mut self, review: &Review) -> String {
        let mut all: Vec<_> = review.all_failing.iter().map(|it| self.of_difference(it)).collect();
        all.sort_unstable();
        fingerprint::of_text(&format!("{} {} {all:?}", self.id, review.omitted()))
    }

    fn of_difference(&mut self, difference: &Arc<Difference>) -> String {
        let address = Arc::as_ptr(difference).addr();
        self.known
            .entry(address)
            .or_insert_with(|| fingerprint::of_text(&difference.spelling()))
            .clone()
    }
}

impl Read for Acceptance {
    fn read(value: Incoming<'_>, cx: &mut Context) -> Option<Self> {
        const KEYS: &[&str] = &["version", "id", "reason", "findings"];
        let (mut version, mut id, mut reason, mut findings) =
            (None::<serde_json::Number>, None, None::<NonBlank>, None);
        Layout::closed(KEYS, KEYS).read(
            value,
            &mut [&mut version, &mut id, &mut reason, &mut findings],
            &mut None,
            cx,
        );
        if version?.as_u64() != Some(VERSION.into()) {
            cx.error(|| {
                Problem::new(Code::OUT_OF_RANGE, format!("must be {VERSION}")).at("version")
            });
            return None;
        }
        Some(Self { version: VERSION, id: id?, reason: reason?.to_string(), findings: findings? })
    }
}

impl Read for AcceptedFinding {
    fn read(value: Incoming<'_>, cx: &mut Context) -> Option<Self> {
        const KEYS: &[&str] = &["agent", "finding", "fingerprint"];
        let (mut agent, mut finding, mut fingerprint) = (None, None, None);
        Layout::closed(KEYS, KEYS).read(
            value,
            &mut [&mut agent, &mut finding, &mut fingerprint],
            &mut None,
            cx,
        );
        Some(Self { agent: agent?, finding: finding?, fingerprint: fingerprint? })
    }
}

crate::declare::deserialize!(Acceptance);
