//! What would become of a harness's call. A harness asks nobody.

use std::collections::HashMap;

use crate::access::{Access, Answer, Call, Decision, Judge, Part, Place, PlacedValue};
use crate::value::Tree;

pub(in crate::agentcore) const BUILT_IN_TOOLS: [&str; 2] = ["shell", "file_operations"];

pub(super) struct HarnessJudge {
    /// The entries of `tools` by name, with the place of each that is a gateway.
    declared: HashMap<String, Option<Place>>,
}

impl HarnessJudge {
    pub(super) fn of(harness: &PlacedValue<'_>) -> Self {
        let mut declared = HashMap::new();
        for tool in harness.get("tools").iter().flat_map(PlacedValue::items) {
            let text = |key| tool.tree.get(key).and_then(Tree::as_str).unwrap_or_default();
            let gateway =
                if text("type") == "agentcore_gateway" { Some(tool.place.clone()) } else { None };
            declared.insert(text("name").to_owned(), gateway);
        }
        Self { declared }
    }
}

impl Judge for HarnessJudge {
    /// A bare name may stand for a whole server, of which a list has only some tools.
    fn allows(&self, access: &Access, part: Part, name: &str) -> Option<bool> {
        let is_declared = part == Part::Tools
            && self.declared.contains_key(name)
            && !BUILT_IN_TOOLS.contains(&name);
        access.lists_have(part, &if is_declared { format!("@{name}") } else { name.to_owned() })
    }

    fn decide(&self, access: &Access, call: Call<'_>) -> Decision {
        let Call::Tool { name, input } = call else { return access.by_lists(call) };
        if BUILT_IN_TOOLS.contains(&name.strip_prefix("@builtin/").unwrap_or(name)) {
            return access.by_lists(call);
        }
        let plain = name.strip_prefix('@').unwrap_or(name);
        let declared = self.declared.get(plain.split('/').next().unwrap_or(plain));
        // `@builtin` does not cover a declared tool, whether or not the call names it with an `@`.
        let name = if declared.is_some() { &format!("@{plain}") } else { name };
        let decision = access.by_lists(Call::tool(name, input));
        match declared {
            _ if !decision.is_allowed() => decision,
            Some(None) => decision,
            Some(Some(gateway)) => {
                decision.but(Answer::Unknown, "the gateway's policies decide too").at(gateway)
            }
            None => decision.but(Answer::Unknown, "the harness declares no such tool"),
        }
    }
}
