//! The formats that a team is written in.

use indexmap::IndexMap;

use super::keys::{KeyRule, MAX_KEY_BYTES};
use super::{ConvertedTeam, TeamConverter};
use crate::bundle::Bundle;
use crate::convert::Options;
use crate::convert::output::Output;
use crate::convert::write;
use crate::definition::ResourceKey;
use crate::problem::Error;

impl TeamConverter {
    /// Converts to a bundle, with a `KEY.json` for each agent.
    ///
    /// # Errors
    ///
    /// Those of [`Converter::to_definition`](crate::convert::Converter::to_definition), for any agent.
    pub fn to_bundle(&self, options: &Options) -> Result<ConvertedTeam<Bundle>, Error> {
        let rule = KeyRule {
            is_valid: |key| ResourceKey::new(key).is_ok(),
            is_lower_case: false,
            separator: '-',
            max_len: MAX_KEY_BYTES,
        };
        let mut parts =
            self.each(&rule, |member, position| member.definition(options, Some(position)))?;
        let (mut bundle, mut files, mut output) =
            (Bundle::new(), IndexMap::new(), Output::default());
        for (key, agent) in parts.agents.drain(..) {
            output.has_secrets |= write::definition_has_secrets(&agent);
            files.insert(format!("{key}.json"), agent.to_json_pretty() + "\n");
            bundle.insert(key.parse()?, agent);
        }
        Ok(parts.finish(bundle, files, output, options))
    }

    /// Converts to an AgentCore project, with a harness in `app/KEY` for each agent. It needs the
    /// option `key`, which is the project's name, and `provider`.
    ///
    /// # Errors
    ///
    /// Those of [`Converter::to_harness`](crate::convert::Converter::to_harness), for any agent.
    #[cfg(feature = "agentcore")]
    pub fn to_agentcore(
        &self,
        options: &Options,
    ) -> Result<ConvertedTeam<crate::agentcore::Project>, Error> {
        use crate::agentcore::{HarnessName, Project, ProjectName};
        use crate::convert::export::required;
        use crate::convert::options::UsedOption;

        const TARGETS: &str = "agentcore/aws-targets.json";
        // At deploy, the two names and a `_` share 40 characters.
        let name = required::<ProjectName>("key", options.key.as_deref(), "a name for the project");
        let max_len = 39 - name.as_ref().map_or(0, |name| name.len());
        let rule = KeyRule {
            is_valid: |key| HarnessName::new(key).is_ok(),
            is_lower_case: false,
            separator: '_',
            max_len,
        };
        // The agents are converted even without a name, so that one error lists all that is missing.
        let parts = self.each(&rule, |member, position| member.harness(options, Some(position)));
        let name = match name {
            Ok(name) => name,
            Err(problem) => {
                let of_agents = parts.err().map(Into::into).unwrap_or_default();
                return Err(Error::from(problem).followed_by(of_agents));
            }
        };
        let mut parts = parts?;
        parts.used.insert(UsedOption::Named("key"));
        let listed = parts
            .agents
            .iter()
            .map(|(key, _)| serde_json::json!({"name": key, "path": format!("app/{key}")}));
        let project = Project::from_value(
            serde_json::json!({"name": name, "version": 1, "harnesses": listed.collect::<Vec<_>>()}),
        )?;
        let mut files = IndexMap::from([
            ("agentcore/agentcore.json".to_owned(), project.to_json_pretty() + "\n"),
            (TARGETS.to_owned(), "[]\n".to_owned()),
        ]);
        let mut output = Output { stand_ins: vec![TARGETS.to_owned()], ..Output::default() };
        for (key, harness) in &parts.agents {
            output.has_secrets |= write::harness::has_secrets(harness);
            output.foreign.push(format!("app/{key}/{}", write::harness::PROMPT_FILE));
            files.insert(format!("app/{key}/harness.json"), harness.to_json_pretty() + "\n");
        }
        Ok(parts.finish(project, files, output, options))
    }

    /// Converts to a Zhin workspace, with a package in `agents/KEY` for each agent. It needs the
    /// option `package_version`.
    ///
    /// # Errors
    ///
    /// Those of [`Converter::to_zhin`](crate::convert::Converter::to_zhin), for any agent.
    #[cfg(feature = "zhin")]
    pub fn to_zhin(
        &self,
        options: &Options,
    ) -> Result<ConvertedTeam<Vec<crate::zhin::Package>>, Error> {
        let rule = KeyRule {
            is_valid: |key| crate::zhin::Id::new(key).is_ok(),
            is_lower_case: true,
            separator: '-',
            max_len: MAX_KEY_BYTES,
        };
        let mut parts =
            self.each(&rule, |member, position| member.zhin(options, Some(position)))?;
        let (mut packages, mut files, mut output) =
            (Vec::new(), IndexMap::new(), Output::default());
        for (key, package) in parts.agents.drain(..) {
            write::zhin::add(&package, &format!("agents/{key}"), &mut output, &mut files);
            packages.push(package);
        }
        Ok(parts.finish(packages, files, output, options))
    }

    /// Converts to one OpenClaw config of the newest release, with a workspace for each agent, as
    /// in a state folder. Of several agents, none is the default one.
    ///
    /// # Errors
    ///
    /// Those of [`Converter::to_openclaw`](crate::convert::Converter::to_openclaw), for any agent.
    #[cfg(feature = "openclaw")]
    pub fn to_openclaw(
        &self,
        options: &Options,
    ) -> Result<ConvertedTeam<crate::openclaw::Config>, Error> {
        use crate::convert::openclaw::{RosterDefaults, roster};

        let rule = KeyRule {
            is_valid: |key| crate::openclaw::AgentId::new(key).is_ok(),
            is_lower_case: true,
            separator: '-',
            max_len: 64,
        };
        let shared = RosterDefaults::of(self.members.values());
        let mut parts =
            self.each(&rule, |member, position| member.openclaw(options, Some(position), &shared))?;
        let (config, mut files) = roster(parts.agents.drain(..).map(|(_, entry)| entry).collect())?;
        if self.members.len() > 1 {
            parts.notes.insert(
                "no agent is the default one; add `bindings` to send messages to them".to_owned(),
            );
        }
        let output = write::openclaw::output(&config, &files);
        files.shift_insert(0, write::openclaw::CONFIG.to_owned(), config.to_json_pretty() + "\n");
        Ok(parts.finish(config, files, output, options))
    }
}
