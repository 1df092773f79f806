//! A review, agent by agent.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use super::compare::Comparison;
use super::difference::{Difference, Differences};
use super::finding::Reach;
use super::pairing::{Earlier, PairedUnit, Pairing};
use super::wording::Baseline;
use super::{
    Access, Ceiling, Finding, Member, Review, Rule, Team, Unit, Unread, Verdict, reach, summary,
    unread,
};

impl Access {
    /// What `new` gains and loses against this. Their names need not be the same.
    pub fn review(&self, new: &Self) -> Review {
        Team::from(self.clone()).review(&new.clone().into())
    }

    /// What this agent has beyond `ceiling`. The review passes if it stays within it. To leave parts
    /// open or to bound its cost, use a [`Ceiling`].
    pub fn review_against(&self, ceiling: &Self) -> Review {
        Ceiling::new(ceiling.clone()).review(self)
    }
}

impl Team {
    /// What each agent of `new` gains and loses against what it was here, under its name or under a
    /// former one. A new agent is `Wider`. A change is also found for the agents that inherit it, or can
    /// start one that has it.
    pub fn review(&self, new: &Self) -> Review {
        self.reviewer(new).finish().led_by(new)
    }

    /// What each agent has beyond `ceiling`. The review passes if all stay within it.
    pub fn review_against(&self, ceiling: &Access) -> Review {
        self.held_to(&Ceiling::new(ceiling.clone()))
    }

    pub(super) fn held_to(&self, ceiling: &Ceiling) -> Review {
        let mut reviewer = Reviewer::of_ceiling(&self.units, ceiling);
        if let Some(units) = &self.as_written {
            reviewer.add_as_written(Reviewer::of_ceiling(units, ceiling));
        }
        reviewer.add_unread(&[], &self.unread);
        reviewer.finish().led_by(self)
    }

    /// Every difference, once and none left out, and the review.
    pub(crate) fn differences(&self, new: &Self) -> (Vec<Arc<Difference>>, Review) {
        let reviewer = self.reviewer(new);
        (reviewer.comparison.all.values().cloned().collect(), reviewer.finish())
    }

    fn reviewer<'a>(&'a self, new: &'a Self) -> Reviewer<'a> {
        let mut reviewer = Reviewer::of_change(&self.units, &new.units);
        if self.as_written.is_some() || new.as_written.is_some() {
            let [old, new] =
                [self, new].map(|team| team.as_written.as_ref().unwrap_or(&team.units));
            reviewer.add_as_written(Reviewer::of_change(old, new));
        }
        reviewer.add_unread(&self.unread, &new.unread);
        reviewer
    }
}

struct Reviewer<'a> {
    comparison: Comparison<'a>,
    findings: Vec<Finding>,
    omitted: usize,
    /// That of the unit whose turn it is.
    home: Option<Arc<Path>>,
}

impl<'a> Reviewer<'a> {
    fn new(baseline: Baseline) -> Self {
        Self { comparison: Comparison::new(baseline), findings: Vec::new(), omitted: 0, home: None }
    }

    fn of_change(old: &'a [Unit], new: &'a [Unit]) -> Self {
        let (mut reviewer, pairing) = (Self::new(Baseline::Past), Pairing::of(old, new));
        for (paired, new) in pairing.units.into_iter().zip(new) {
            reviewer.unit(paired, new);
        }
        reviewer.home = None;
        for member in pairing.gone {
            reviewer.removed_with_its_unit(member);
        }
        reviewer
    }

    fn of_ceiling(units: &'a [Unit], ceiling: &'a Ceiling) -> Self {
        let mut reviewer = Self::new(Baseline::Ceiling);
        reviewer.comparison.open_parts = &ceiling.open_parts;
        for unit in units {
            reviewer.home = Some(unit.home.as_path().into());
            let own = unit.members.iter().map(|member| reviewer.beyond(ceiling, member)).collect();
            reviewer.report(unit, &[], own);
        }
        reviewer
    }

    fn beyond(&mut self, ceiling: &'a Ceiling, member: &'a Member) -> Differences {
        // What a program gives its own agent is no doing of the files, unless the ceiling is for that agent.
        let limit = match &member.built_in {
            Some(built_in) if built_in.name != ceiling.access.name => built_in,
            _ => &ceiling.access,
        };
        let mut found = self.compare(limit, &member.access);
        for excess in ceiling.excesses(&member.access) {
            found.listed.push(self.comparison.record(excess));
        }
        found.trimmed()
    }

    /// A program's releases differ in which files they refuse, so a gain in a faulty one may be real.
    fn add_as_written(&mut self, other: Self) {
        let identity =
            |it: &Finding| (it.file.clone(), it.pointer().clone(), it.difference.text.clone());
        let known: HashSet<_> = self.findings.iter().map(identity).collect();
        for finding in other.findings {
            if finding.verdict().passes()
                || finding.way == Reach::SubAgent
                || known.contains(&identity(&finding))
            {
                continue;
            }
            let mut difference = Difference::clone(&finding.difference);
            difference.verdict = Verdict::Unknown;
            difference.text += "; that is, if its file is loaded despite the errors";
            self.findings
                .push(Finding { difference: self.comparison.record(difference), ..finding });
        }
    }

    fn add_unread(&mut self, old: &[Unread], new: &[Unread]) {
        for difference in unread::differences(old, new, self.comparison.baseline) {
            self.findings.push(Finding::of_no_agent(self.comparison.record(difference)));
        }
    }

    fn finish(self) -> Review {
        let mut review = Review::new(self.findings, self.omitted);
        if review.omitted() > 0 {
            review.all_failing =
                self.comparison.all.into_values().filter(|it| !it.verdict.passes()).collect();
        }
        review
    }

    fn unit(&mut self, PairedUnit { old, earlier, gone }: PairedUnit<'a>, new: &'a Unit) {
        self.home = Some(new.home.as_path().into());
        self.comparison.former_names.clear();
        for (was, member) in earlier.iter().zip(&new.members) {
            if let Some(was) = was.filter(|it| it.member.key != member.key) {
                self.comparison.former_names.insert(&member.access.name, &was.member.access.name);
            }
        }
        let own = earlier
            .iter()
            .zip(&new.members)
            .map(|(was, member)| self.change(*was, old, member))
            .collect();
        self.report(new, &earlier, own);

        for (was, member) in earlier.iter().zip(&new.members) {
            let is_of_other_unit =
                |it: &Earlier<'_>| old.is_none_or(|old| !std::ptr::eq(old, it.unit));
            if was.is_some_and(|it| {
                new.serves_others_than(it.unit) && (new.is_bound || is_of_other_unit(&it))
            }) {
                let text = "has moved to another folder, so other sessions have it";
                let differences = self.whole(&member.access, Verdict::Unknown, text);
                self.add_own(&member.access, differences);
            }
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

    fn change(
        &mut self,
        was: Option<Earlier<'a>>,
        old_unit: Option<&'a Unit>,
        new: &'a Member,
    ) -> Differences {
        self.comparison.neutral_variables =
            was.map(|it| it.unit).or(old_unit).map_or(&[], |it| &it.neutral_variables);
        match was.map(|it| &it.member.access).or(new.built_in.as_ref()) {
            Some(old) => self.compare(old, &new.access),
            None => self.whole(&new.access, Verdict::Wider, &summary::of_new(&new.access)),
        }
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
            self.add_own(&member.access, differences);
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
        // What a project's settings give to every agent is reviewed where it changes.
        let is_own =
            |rule: &&Arc<Rule>| rule.place.origin().file.is_some() || access.file().is_none();
        difference.gained = access.rules.iter().filter(is_own).cloned().collect();
        Differences { listed: vec![self.comparison.record(difference)], omitted: 0 }
    }

    fn gone(&mut self, access: &Access, verdict: Verdict, text: &str) {
        let mut difference = Difference::about(verdict, text, &access.place);
        difference.owners = [Some(access.name.clone()), None];
        difference.old.push(access.place.clone());
        let listed = vec![self.comparison.record(difference)];
        self.add_own(access, Differences { listed, omitted: 0 });
    }

    fn add_own(&mut self, access: &Access, differences: Differences) {
        self.omitted += differences.omitted;
        for difference in &differences.listed {
            self.findings.push(self.finding(access, difference, access));
        }
    }

    /// `earlier` has what each member was, if there is a past.
    fn report(&mut self, unit: &Unit, earlier: &[Option<Earlier<'_>>], own: Vec<Differences>) {
        let (members, carried) = (&unit.members[..], reach::carry(&unit.members, &own));
        for (index, Member { access, .. }) in members.iter().enumerate() {
            let was = earlier.get(index).copied().flatten().map(|it| &it.member.access.name);
            // Two agents that were each asked for alone need not have one name.
            let is_lead = index == 0 && unit.has_lead;
            let former_name = was.filter(|&name| *name != access.name && !is_lead);
            self.omitted += own[index].omitted;
            for difference in &own[index].listed {
                let (way, via) = match (&difference.owners, was) {
                    ([_, Some(owner)], _) if *owner != access.name => {
                        (Reach::Inherited, reach::ancestry(members, index, owner))
                    }
                    ([Some(owner), _], Some(was)) if owner != was => {
                        (Reach::Disinherited, Vec::new())
                    }
                    _ => (Reach::Own, Vec::new()),
                };
                let finding = self.finding(access, difference, access);
                self.findings.push(Finding {
                    way,
                    via,
                    former_name: former_name.cloned(),
                    ..finding
                });
            }
            // A new agent's own finding says whom it may start.
            if earlier.get(index).is_some_and(Option::is_none) && members[index].built_in.is_none()
            {
                continue;
            }
            for reached in &carried[index] {
                let finding =
                    self.finding(access, reached.difference, &members[reached.source].access);
                let via = reach::calls(members, &carried, reached);
                self.findings.push(Finding { way: Reach::SubAgent, via, ..finding });
            }
        }
    }

    /// `source` is the agent that has the difference itself.
    fn finding(&self, agent: &Access, difference: &Arc<Difference>, source: &Access) -> Finding {
        Finding {
            agent: agent.name.clone(),
            own_file: agent.place.origin().file.clone(),
            file: difference
                .file
                .clone()
                .or_else(|| source.place.origin().file_of(&difference.pointer)),
            home: self.home.clone(),
            ..Finding::of_no_agent(difference.clone())
        }
    }
}
