//! A review, agent by agent.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::compare::Comparison;
use super::difference::{Difference, Differences};
use super::finding::{GAP, Reach};
use super::reach::{self, Carried};
use super::wording::Baseline;
use super::{Access, Finding, Member, Review, Rule, Team, Unit, Verdict, pairing, wording};

/// How many agents of a way are named before its last.
const MAX_STEPS: usize = 6;

impl Access {
    /// What `new` gains and loses against this. Their names need not be the same.
    pub fn review(&self, new: &Self) -> Review {
        Team::from(self.clone()).review(&new.clone().into())
    }

    /// What this agent has beyond `ceiling`. The review passes if it stays within it.
    pub fn review_against(&self, ceiling: &Self) -> Review {
        Team::from(self.clone()).review_against(ceiling)
    }
}

impl Team {
    /// What each agent of `new` gains and loses against the one of its name here. A new agent is
    /// `Wider`. A change is also found for the agents that inherit it, or can start one that has it.
    pub fn review(&self, new: &Self) -> Review {
        Reviewer::of_change(self, new).finish()
    }

    /// What each agent has beyond `ceiling`. The review passes if all stay within it.
    pub fn review_against<'a>(&'a self, ceiling: &'a Access) -> Review {
        let mut reviewer = Reviewer::new(Baseline::Ceiling);
        for unit in &self.units {
            // What a program gives its own agent is no doing of the files, unless the ceiling is for that agent.
            let limit = |member: &'a Member| match &member.built_in {
                Some(built_in) if built_in.name != ceiling.name => built_in,
                _ => ceiling,
            };
            let own =
                unit.members.iter().map(|it| reviewer.compare(limit(it), &it.access)).collect();
            reviewer.report(unit, &[], own);
        }
        reviewer.coverage(&[], &self.unread);
        reviewer.coverage(&[], &self.exclusions);
        reviewer.finish()
    }

    /// Every difference, once and none left out, and the review.
    pub(crate) fn differences(&self, new: &Self) -> (Vec<Arc<Difference>>, Review) {
        let reviewer = Reviewer::of_change(self, new);
        (reviewer.comparison.all.values().cloned().collect(), reviewer.finish())
    }
}

struct Reviewer<'a> {
    comparison: Comparison<'a>,
    findings: Vec<Finding>,
    omitted: usize,
}

impl<'a> Reviewer<'a> {
    fn new(baseline: Baseline) -> Self {
        Self { comparison: Comparison::new(baseline), findings: Vec::new(), omitted: 0 }
    }

    fn of_change(old: &'a Team, new: &'a Team) -> Self {
        let mut reviewer = Self::new(Baseline::Past);
        let (pairs, gone) = pairing::units(&old.units, &new.units);
        for (old, new) in pairs.into_iter().zip(&new.units) {
            reviewer.unit(old, new);
        }
        for member in gone.into_iter().flat_map(|unit| &unit.members) {
            reviewer.removed_with_its_unit(member);
        }
        reviewer.coverage(&old.unread, &new.unread);
        reviewer.coverage(&old.exclusions, &new.exclusions);
        reviewer
    }

    /// An agent that goes with all its files gains nothing, though those held it back.
    fn removed_with_its_unit(&mut self, member: &'a Member) {
        let (Some(built_in), false) = (&member.built_in, member.overrides) else {
            return self.removed(member);
        };
        if !Comparison::new(Baseline::Past)
            .of(&member.access.rules, &built_in.rules)
            .listed
            .is_empty()
        {
            self.gone(&member.access, Verdict::Narrower, "is gone");
        }
    }

    fn removed(&mut self, member: &'a Member) {
        if let Some(built_in) = &member.built_in {
            let differences = self.compare(&member.access, built_in);
            self.omitted += differences.omitted;
            for difference in differences.listed {
                self.findings.push(finding(
                    &member.access,
                    &difference,
                    &member.access,
                    Reach::Own,
                    Vec::new(),
                ));
            }
        } else if member.overrides {
            self.gone(
                &member.access,
                Verdict::Unknown,
                "is gone, and another agent of its name takes its place",
            );
        } else {
            self.gone(&member.access, Verdict::Narrower, "is gone");
        }
    }

    /// Only what is new or changed counts: to read more is no risk.
    fn coverage(&mut self, old: &[Arc<Rule>], new: &[Arc<Rule>]) {
        let before: HashMap<_, _> = old.iter().map(|rule| (&rule.key, rule.spelling())).collect();
        for rule in new.iter().filter(|rule| before.get(&rule.key) != Some(&rule.spelling())) {
            let name = wording::quote(&rule.title);
            let text = if rule.title.ends_with(".gitignore") {
                format!("did not read what {name} leaves out, which may hold an agent")
            } else {
                format!("did not read {name}, which may hold an agent")
            };
            let mut difference = Difference::about(Verdict::Unknown, text, &rule.place);
            difference.new.push(rule.place.clone());
            self.findings.push(Finding::of_no_agent(self.comparison.record(difference)));
        }
    }

    fn finish(self) -> Review {
        Review::new(self.findings, self.omitted)
    }

    fn unit(&mut self, old: Option<&'a Unit>, new: &'a Unit) {
        let (pairs, gone) = match old {
            Some(old) => pairing::members(old, new),
            None => (vec![None; new.members.len()], Vec::new()),
        };
        let compare = |(old, new): (Option<&'a Member>, &'a Member)| match old
            .map(|it| &it.access)
            .or(new.built_in.as_ref())
        {
            Some(old) => self.compare(old, &new.access),
            None => self.whole(&new.access, Verdict::Wider, "is new"),
        };
        let own = pairs.iter().copied().zip(&new.members).map(compare).collect();
        self.report(new, &pairs, own);
        if old.is_some_and(|old| new.serves_others_than(old)) {
            new.members.iter().for_each(|member| self.moved(&member.access));
        }

        let still_named: HashSet<_> = new.members.iter().flat_map(|it| &it.out_of_reach).collect();
        for member in gone {
            if still_named.contains(&member.key) {
                self.gone(
                    &member.access,
                    Verdict::Unknown,
                    "is still a sub-agent, and is now out of reach",
                );
            } else {
                self.removed(member);
            }
        }
    }

    fn compare(&mut self, old: &'a Access, new: &'a Access) -> Differences {
        if old.format != new.format {
            let text = format!(
                "has the format `{}`, whose names do not compare with those of `{}`",
                new.format, old.format
            );
            return self.whole(new, Verdict::Unknown, &text);
        }
        self.comparison.of(&old.rules, &new.rules)
    }

    fn whole(&mut self, access: &Access, verdict: Verdict, text: &str) -> Differences {
        let mut difference = Difference::about(verdict, text, &access.place);
        difference.owners = [None, Some(access.name.clone())];
        difference.new.push(access.place.clone());
        Differences { listed: vec![self.comparison.record(difference)], omitted: 0 }
    }

    fn moved(&mut self, access: &Access) {
        let text = "has moved with its folder, so other sessions have it";
        for difference in self.whole(access, Verdict::Unknown, text).listed {
            self.findings.push(finding(access, &difference, access, Reach::Own, Vec::new()));
        }
    }

    fn gone(&mut self, access: &Access, verdict: Verdict, text: &str) {
        let mut difference = Difference::about(verdict, text, &access.place);
        difference.owners = [Some(access.name.clone()), None];
        difference.old.push(access.place.clone());
        let difference = self.comparison.record(difference);
        self.findings.push(finding(access, &difference, access, Reach::Own, Vec::new()));
    }

    /// `earlier` has what each member was, if there is a past.
    fn report(&mut self, unit: &Unit, earlier: &[Option<&Member>], own: Vec<Differences>) {
        let (members, carried) = (&unit.members[..], reach::carry(&unit.members, &own));
        for (index, Member { access, .. }) in members.iter().enumerate() {
            self.omitted += own[index].omitted;
            for difference in &own[index].listed {
                let (way, via) = match (&difference.owners, earlier.get(index)) {
                    ([_, Some(owner)], _) if *owner != access.name => {
                        (Reach::Inherited, ancestry(members, index, owner))
                    }
                    ([Some(owner), _], Some(Some(was))) if *owner != was.access.name => {
                        (Reach::Disinherited, Vec::new())
                    }
                    _ => (Reach::Own, Vec::new()),
                };
                self.findings.push(finding(access, difference, access, way, via));
            }
            for reached in &carried[index] {
                let (source, via) =
                    (&members[reached.source].access, calls(members, &carried, reached));
                self.findings.push(finding(
                    access,
                    reached.difference,
                    source,
                    Reach::SubAgent,
                    via,
                ));
            }
        }
    }
}

/// `source` is the agent that has the difference itself.
fn finding(
    agent: &Access,
    difference: &Arc<Difference>,
    source: &Access,
    way: Reach,
    via: Vec<Arc<str>>,
) -> Finding {
    let file =
        difference.file.clone().or_else(|| source.place.origin().file_of(&difference.pointer));
    let own_file = agent.place.origin().file.clone();
    Finding { agent: agent.name.clone(), own_file, difference: difference.clone(), file, way, via }
}

/// The parents of a member, up to `owner`.
fn ancestry(members: &[Member], heir: usize, owner: &Arc<str>) -> Vec<Arc<str>> {
    let parents = std::iter::successors(members[heir].parent, |&parent| members[parent].parent);
    way(parents.map(|parent| &members[parent].access.name), owner)
}

/// The sub-agents on the way to the one that has a difference.
fn calls(members: &[Member], carried: &[Vec<Carried<'_>>], start: &Carried<'_>) -> Vec<Arc<str>> {
    let onward = |&member: &usize| {
        Some(carried[member].iter().find(|it| Arc::ptr_eq(it.difference, start.difference))?.next)
    };
    let steps = std::iter::successors(Some(start.next), onward);
    way(steps.map(|member| &members[member].access.name), &members[start.source].access.name)
}

fn way<'a>(steps: impl Iterator<Item = &'a Arc<str>>, last: &Arc<str>) -> Vec<Arc<str>> {
    let mut way: Vec<_> =
        steps.take_while(|step| *step != last).take(MAX_STEPS + 1).cloned().collect();
    if way.len() > MAX_STEPS {
        way[MAX_STEPS] = GAP.into();
    }
    way.push(last.clone());
    way
}
