//! A loaded config, for a review and for `resolve`.

use std::any::{Any, TypeId};

use crate::access::{Answer, Decision, Origin, Team};
use crate::adapter::{
    Contents, DiffInput, Lazy, Query, Resolution, Snapshot, Subject, invalid_query,
};
use crate::adapter::{SideFile, SideRole};
use crate::fs::Sources;
use crate::openclaw::access::{CONFIG, refuse_includes};
use crate::openclaw::text::included_values;
use crate::openclaw::{Config, Environment, Release, Roster, Session, ToolAccess};
use crate::problem::{Code, Error, Pointer, Report, words};
use crate::value::Tree;

/// How many agents a message names.
const MAX_NAMED: usize = 20;
pub(super) const VARIABLES_FILE: &str = ".env";
pub(super) const APPROVALS_FILE: &str = "exec-approvals.json";

/// The texts that were checked. The typed config takes many times their memory, and a check has no
/// use for it.
pub(super) struct ConfigTexts {
    /// A file's own, and then those that it includes. A stream has none here.
    texts: Sources,
    release: Release,
    uses_this_machine: bool,
    config: Lazy<Config>,
    roster: Lazy<Roster>,
}

impl ConfigTexts {
    pub(super) fn new(texts: Sources, release: Release, uses_this_machine: bool) -> Self {
        Self { texts, release, uses_this_machine, config: Lazy::new(), roster: Lazy::new() }
    }

    fn config(&self, subject: &Subject) -> Result<&Config, Error> {
        self.config.get(|| match self.texts.first() {
            Some((path, own)) => {
                Ok(Config::from_file(&subject.files.with_texts(&self.texts), path, own)?.0)
            }
            None => subject.source_or_empty().text().parse(),
        })
    }

    fn team(&self, subject: &Subject, tree: &Tree) -> Result<Team, Error> {
        refuse_includes(tree)?;
        let mut origin = Origin { file: Some(subject.path().into()), ..Origin::default() };
        if self.texts.len() > 1 {
            let files = subject.files.with_texts(&self.texts);
            origin.included = Some(included_values(&files, subject.path(), &self.texts[0])?);
        }
        self.config(subject)?.team(tree, self.release, origin)
    }

    fn roster(&self, subject: &Subject) -> Result<&Roster, Error> {
        self.roster.get(|| {
            let environment = if self.uses_this_machine {
                Environment::from_process()?
            } else {
                Environment::new("/home/user", "/")
            };
            Ok(self.config(subject)?.resolve_for(&environment, self.release))
        })
    }
}

impl Contents for ConfigTexts {
    fn inner(&self, subject: &Subject, _: TypeId) -> Result<Option<&dyn Any>, Error> {
        Ok(Some(self.config(subject)?))
    }

    fn into_snapshot(self: Box<Self>, subject: &Subject, _: &Report) -> Result<Snapshot, Error> {
        let (path, tree) = (subject.path(), self.config(subject)?.to_tree()?);
        let team = self.team(subject, &tree)?;
        let snapshot =
            Snapshot::new(team, vec![DiffInput::new(path, tree, &CONFIG)], subject.extent());
        if !subject.is_file() {
            return Ok(snapshot);
        }
        let beside = |name, role| SideFile { path: path.with_file_name(name), role };
        let approvals = SideRole::Other("which says what commands run unasked");
        Ok(snapshot.with_side_files(vec![
            beside(VARIABLES_FILE, SideRole::Environment),
            beside(APPROVALS_FILE, approvals),
        ]))
    }

    /// A config with errors is resolved all the same, as OpenClaw would once they were mended.
    fn resolve(
        &self,
        subject: &Subject,
        report: &Report,
        query: &Query,
    ) -> Result<Resolution<'_>, Error> {
        if report.errors().any(|problem| problem.code() == Code::TOO_LARGE) {
            return Err(Error::new(report.clone()));
        }
        let (roster, report) = (self.roster(subject)?, report.clone());
        let scope = match (&query.agent, &query.tool) {
            (None, None) => return Ok(Resolution::new(roster, report)),
            (Some(id), _) => roster.agent(id),
            (None, Some(_)) => roster.default_agent(),
        };
        let Some(scope) = scope else {
            let ids = roster.agents().iter().take(MAX_NAMED).map(|it| words::escape(it.id()));
            let ids = ids.collect::<Vec<_>>().join(", ");
            return Err(invalid_query(format!("name one of the config's agents: {ids}")));
        };
        let Some(tool) = &query.tool else { return Ok(Resolution::new(scope, report)) };
        let access = scope.tool_access(tool, &Session::main());
        let Some(call) = query.call() else { return Ok(Resolution::new(access, report)) };
        report.clone().ensure_valid()?;
        let team = self.team(subject, &self.config(subject)?.to_tree()?)?;
        let decision = query.clone().agent(scope.id().as_str()).agent_of(&team)?.decide(call);
        Ok(Resolution::new(CallView::of(access, &decision), report))
    }
}

/// The answer about the tool, and what would become of the call. `rule` stays that of the tool.
#[derive(serde::Serialize)]
struct CallView {
    #[serde(flatten)]
    access: ToolAccess,
    decision: Answer,
    reason: String,
    file: Option<String>,
    pointer: Pointer,
}

impl CallView {
    fn of(access: ToolAccess, decision: &Decision) -> Self {
        Self {
            access,
            decision: decision.answer(),
            reason: decision.reason().to_owned(),
            file: decision.file().map(|file| file.to_string_lossy().into_owned()),
            pointer: decision.pointer().clone(),
        }
    }
}
