//! Changes that reach across a bundle.

use semver::Version;

use super::Bundle;
use super::check::no_such_agent;
use crate::definition::ResourceKey;
use crate::problem::{Code, Error, Problem, words};

impl Bundle {
    /// Gives an agent another key, and has its children and those who call it follow.
    ///
    /// ```
    /// use agent_definition::bundle::Bundle;
    ///
    /// let mut bundle = Bundle::from_path("examples/agents")?;
    /// bundle.rename("base", "common".parse()?)?;
    /// assert_eq!(bundle.ancestors("support"), ["common"]);
    /// # Ok::<(), agent_definition::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no such agent, or another has the new key. Nothing is then changed.
    pub fn rename(&mut self, key: &str, new: ResourceKey) -> Result<(), Error> {
        if new != key && self.get(&new).is_some() {
            let message = format!("the bundle already has an agent {}", words::quote(&new));
            return Err(Problem::new(Code::CONFLICT, message).into());
        }
        let agent = self.remove(key).ok_or_else(|| no_such_agent(key, self))?;
        self.insert(new.clone(), agent);
        for (_, agent) in self.iter_mut() {
            let called = agent.sub_agents.iter_mut().flatten().map(|it| &mut it.agent_key);
            for reference in
                called.chain(agent.parent_agent_key.value_mut()).filter(|it| **it == key)
            {
                *reference = new.clone();
            }
        }
        Ok(())
    }

    /// Sets the version of a skill wherever it is used, and says how many uses changed.
    pub fn set_skill_version(&mut self, skill: &str, version: &Version) -> usize {
        let mut changed = 0;
        for used in self.iter_mut().flat_map(|(_, agent)| agent.skills.iter_mut().flatten()) {
            if used.skill_key == skill && used.semantic_version != *version {
                used.semantic_version = version.clone();
                changed += 1;
            }
        }
        changed
    }
}
