//! What changed between two definitions.

use super::AgentDefinition;
use super::access::CLASSES;
use super::mcp::UntypedServers;
use crate::access::Team;
use crate::diff::{
    ChangeKind, Compared, Diff, Recorder, Sides, Spot, changed_entries, is_unchanged,
};
use crate::problem::{Error, Limits, limits};
use crate::read::json;
use crate::syntax::json::count_values;
use crate::value::Tree;

impl AgentDefinition {
    /// The changes from this definition to `new`, after defaults.
    ///
    /// List items are matched by what they are, so reordering them is no change. What either
    /// would inherit from a parent is unknown, so a change that brings it in counts as widening.
    ///
    /// # Errors
    ///
    /// Only if [`validate`](Self::validate) fails for either.
    ///
    /// ```
    /// use agent_definition::AgentDefinition;
    ///
    /// let old = AgentDefinition::from_json(r#"{"configName": "a", "runtimeMethods": {"mode": "none"}}"#)?;
    /// let new = AgentDefinition::from_json(r#"{"configName": "a"}"#)?;
    /// assert_eq!(
    ///     old.diff(&new)?.to_string(),
    ///     r#"~ /runtimeMethods: {"mode":"none"} -> {"mode":"all"} (widens access)"#
    /// );
    /// # Ok::<(), agent_definition::Error>(())
    /// ```
    pub fn diff(&self, new: &Self) -> Result<Diff, Error> {
        let mut recorder = Recorder::default();
        record(self, new, &mut recorder)?;
        recorder.finish(&self.access()?.into(), &new.access()?.into(), Compared::Document)
    }
}

/// Every field of a definition as added, or as removed. No change is marked.
pub(crate) fn whole(agent: &AgentDefinition, kind: ChangeKind) -> Result<Diff, Error> {
    let mut recorder = Recorder::default();
    for (key, value) in &json::entries_of(agent)? {
        let sides =
            if kind == ChangeKind::Removed { (Some(value), None) } else { (None, Some(value)) };
        recorder.push(Spot::top(&CLASSES).at(key), sides);
    }
    recorder.finish(&Team::default(), &Team::default(), Compared::Document)
}

pub(crate) fn record(
    old: &AgentDefinition,
    new: &AgentDefinition,
    recorder: &mut Recorder,
) -> Result<(), Error> {
    // Both sides are held at once, with their changes.
    let limit = Limits::current().values;
    if count_values(&old.to_json()) + count_values(&new.to_json()) > limit {
        let message = format!("the two definitions have more than the limit of {limit} values");
        return Err(limits::past_limit("values", message).into());
    }
    let before = json::entries_of(&old.with_defaults())?;
    let after = json::entries_of(&new.with_defaults())?;
    for &key in AgentDefinition::LAYOUT.keys {
        let (spot, sides) = (Spot::top(&CLASSES).at(key), (before.get(key), after.get(key)));
        let has_methods = |side: Option<&Tree>| side.is_some_and(|it| it.get("methods").is_some());
        match key {
            _ if is_unchanged(sides) => {}
            "runtimeMethods" if !has_methods(sides.0) || !has_methods(sides.1) => {
                recorder.push(spot, sides)
            }
            "mcpServersConfig" => servers(spot, sides, [old, new], recorder),
            _ => recorder.value(spot, sides),
        }
    }
    Ok(())
}

/// A change for each server, whatever the form that they are written in.
fn servers(spot: Spot, sides: Sides<'_>, agents: [&AgentDefinition; 2], recorder: &mut Recorder) {
    let [Ok(old), Ok(new)] = agents.map(UntypedServers::of) else {
        return recorder.push(spot, sides);
    };
    if old.servers == new.servers && old.beside == new.beside {
        return recorder.push(spot, sides);
    }
    let inside = spot.wrapped([old.wrapper, new.wrapper]);
    for (spot, old, new) in [(&inside, old.servers, new.servers), (&spot, old.beside, new.beside)] {
        for (key, sides) in changed_entries(&Tree::Object(old), &Tree::Object(new)) {
            recorder.push(spot.at(key), sides);
        }
    }
}
