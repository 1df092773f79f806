//! What would become of a Zhin agent's call, as far as its lists say.

use crate::access::{Access, Answer, Call, Decision, Judge, Listing, Part, Rule};
use crate::zhin::LOAD_SKILL;

pub(super) struct ZhinJudge;

impl Judge for ZhinJudge {
    fn allows(&self, access: &Access, part: Part, name: &str) -> Option<bool> {
        access.has_unless_denied(part, name)
    }

    fn decide(&self, access: &Access, call: Call<'_>) -> Decision {
        if let Call::Tool { name, .. } | Call::Skill(name) = call
            && let Some((owner, _)) =
                name.strip_prefix("agent__").and_then(|rest| rest.split_once("__"))
            && owner != access.agent()
        {
            return Decision::new(Answer::Deny, "it is private to another agent");
        }
        let decision = access.by_lists(call);
        if !decision.is_allowed() {
            let is_unlisted = decision.answer() == Answer::Deny && decision.rule().is_none();
            return match call {
                Call::Tool { name, .. } if is_unlisted => {
                    unlocked_by_skill(access, name).unwrap_or(decision)
                }
                _ => decision,
            };
        }
        if let Some(unseen) = access.rule("unseen").and_then(|rules| rules.children().next()) {
            return decision
                .but(Answer::Unknown, "Zhin may read one of the files otherwise")
                .at(unseen.place());
        }
        match call {
            Call::Tool { name: "bash", .. } => {
                decision.but(Answer::Unknown, "Zhin's own settings decide which commands run")
            }
            Call::Tool { name: LOAD_SKILL, input } => match input["name"].as_str() {
                Some(skill) => decision.or_worse(Some(access.decide(Call::Skill(skill)))),
                None => decision.but(Answer::Unknown, "the input has no string `name`"),
            },
            _ => decision,
        }
    }
}

fn unlocked_by_skill(access: &Access, tool: &str) -> Option<Decision> {
    let groups = ["own skills", "public skills"].into_iter().filter_map(|key| access.rule(key));
    let last_name = tool.rsplit("__").next().unwrap_or(tool);
    for skill in groups.flat_map(Rule::children) {
        let Some(names) = skill.child("tools").and_then(Rule::as_names) else { continue };
        for name in [tool, last_name] {
            if let Some(listing @ Listing::Listed(Some(_))) =
                names.usual().map(|set| set.listing(&names.read(name)))
            {
                return Some(
                    listing
                        .decision()
                        .reworded(Answer::Unknown, "a skill may unlock it, once that is loaded"),
                );
            }
        }
    }
    None
}
