use super::Bundle;
use crate::definition::Launch;
use crate::problem::{Error, Pointer, Report};

impl Bundle {
    /// What a runner needs to start the agent `key`, once it has [inherited](Self::resolve). See
    /// [`AgentDefinition::launch`](crate::AgentDefinition::launch) for `lookup`.
    ///
    /// # Errors
    ///
    /// As those two. Each pointer starts with the key of the agent that has the setting.
    pub fn launch(
        &self,
        key: &str,
        lookup: impl FnMut(&str) -> Option<String>,
    ) -> Result<Launch, Error> {
        let resolved = self.resolve(key)?;
        Launch::of(resolved.definition(), lookup).map_err(|error| {
            let placed = error.problems().iter().map(|problem| {
                let field = problem.pointer().segments().next().unwrap_or_default();
                let source = resolved.sources(&field).first().map_or(key, |source| source.as_str());
                problem.clone().prefixed(&Pointer::root().join(Pointer::bounded_segment(source)))
            });
            Error::new(Report::from_iter(placed))
        })
    }
}
