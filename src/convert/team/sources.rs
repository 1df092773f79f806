//! The formats that a team is read from.

use indexmap::IndexMap;

use super::TeamConverter;
use crate::bundle::Bundle;
use crate::convert::{Converter, Loss};
use crate::problem::{Code, Error, Limits, Problem, limits};

impl TeamConverter {
    /// Starts from a bundle. Each agent is converted with what it inherits.
    ///
    /// # Errors
    ///
    /// If the bundle is empty, or its [`check`](Bundle::check) has errors.
    pub fn from_bundle(bundle: &Bundle) -> Result<Self, Error> {
        bundle.check().ensure_valid()?;
        let members = bundle
            .resolve_all()?
            .map(|(key, resolved)| Ok((key.to_string(), Converter::from_resolved(key, resolved))));
        Self::new(members, Vec::new())
    }

    /// Starts from the harnesses of a project. Its runtimes are code, and are not carried.
    ///
    /// # Errors
    ///
    /// If the project has no harness, or its report has errors.
    #[cfg(feature = "agentcore")]
    pub fn from_agentcore(folder: &crate::agentcore::ProjectFolder) -> Result<Self, Error> {
        folder.report().clone().ensure_valid()?;
        let project = folder.project();
        let members = project.harnesses().iter().filter_map(|entry| {
            let converter = Converter::from_harness_file(folder.harness(&entry.name)?);
            Some(converter.map(|converter| (entry.name.to_string(), converter)))
        });
        let tree = project.tree()?;
        let sections =
            tree.entries().filter(|(key, value)| *key != "harnesses" && !value.items().is_empty());
        let loss = |(key, _)| Loss {
            pointer: crate::problem::Pointer::root().join(key),
            ..left_behind(None, "of a project, only the harnesses are carried")
        };
        Self::new(members, sections.map(loss).collect())
    }

    /// Starts from the agents of a config, and reads each one's prompt from its workspace. `roster`
    /// must have been resolved from `config`.
    ///
    /// # Errors
    ///
    /// If the roster's release would refuse the config, or a file that is there cannot be read.
    #[cfg(feature = "openclaw")]
    pub fn from_openclaw(
        config: &crate::openclaw::Config,
        roster: &crate::openclaw::Roster,
    ) -> Result<Self, Error> {
        use crate::convert::openclaw::{SourceConfig, read_workspace};

        let mut source = SourceConfig::new(config, roster.release())?;
        source.is_whole = true;
        let members = roster
            .agents()
            .iter()
            .map(|scope| Ok((scope.id().to_string(), read_workspace(&source, scope)?)));
        let loss = |pointer| Loss {
            pointer,
            ..left_behind(None, "OpenClaw passes over an entry whose id an earlier one has")
        };
        Self::new(members, source.shadowed(roster).into_iter().map(loss).collect())
    }

    /// What agents share is repeated for each, and so may be far more than was read.
    pub(in crate::convert) fn new(
        members: impl Iterator<Item = Result<(String, Converter), Error>>,
        losses: Vec<Loss>,
    ) -> Result<Self, Error> {
        let (mut all, mut bytes, limit) = (IndexMap::new(), 0, Limits::current().total_bytes);
        for member in members {
            let (key, converter) = member?;
            bytes += converter.weight();
            if bytes > limit {
                let message = format!(
                    "the agents, each with all that it inherits, take more than the limit of {}",
                    limits::size(limit)
                );
                return Err(limits::past_limit("total_bytes", message).into());
            }
            all.insert(key, converter);
        }
        if all.is_empty() {
            return Err(Problem::new(Code::MISSING_FILE, "there is no agent to convert").into());
        }
        Ok(Self { members: all, losses })
    }
}

pub(in crate::convert) fn left_behind(file: Option<String>, reason: &str) -> Loss {
    let (pointer, kind) = (Default::default(), crate::convert::LossKind::Dropped);
    Loss { pointer, file, kind, widens: false, reason: reason.to_owned() }
}
