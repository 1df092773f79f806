//! Which agent of the old side is which of the new.

use std::collections::HashMap;

use super::renames::{self, Leftover};
use super::{Member, Unit};

pub(super) struct Pairing<'a> {
    /// One for each new unit.
    pub(super) units: Vec<PairedUnit<'a>>,
    /// The agents that have gone with their units.
    pub(super) gone: Vec<&'a Member>,
}

pub(super) struct PairedUnit<'a> {
    pub(super) old: Option<&'a Unit>,
    /// For each new member, what it was.
    pub(super) earlier: Vec<Option<Earlier<'a>>>,
    pub(super) gone: Vec<&'a Member>,
}

#[derive(Clone, Copy)]
pub(super) struct Earlier<'a> {
    pub(super) member: &'a Member,
    pub(super) unit: &'a Unit,
}

impl<'a> Pairing<'a> {
    pub(super) fn of(old: &'a [Unit], new: &'a [Unit]) -> Self {
        let (pairs, gone_units) = units(old, new);
        let (mut paired, mut gone, mut added) = (Vec::new(), Vec::new(), Vec::new());
        for (index, (old, new)) in pairs.into_iter().zip(new).enumerate() {
            let mut earlier = vec![None; new.members.len()];
            if let Some(unit) = old {
                let (pairs, left) = members(unit, new);
                earlier = pairs.into_iter().map(|it| Some(Earlier { member: it?, unit })).collect();
                gone.extend(
                    left.into_iter().map(|member| (Leftover { member, unit: Some(index) }, unit)),
                );
            }
            for (position, member) in new.members.iter().enumerate() {
                if earlier[position].is_none() && member.may_be_renamed() {
                    added.push((Leftover { member, unit: Some(index) }, (index, position)));
                }
            }
            paired.push(PairedUnit { old, earlier, gone: Vec::new() });
        }
        for unit in gone_units {
            gone.extend(unit.members.iter().map(|member| (Leftover { member, unit: None }, unit)));
        }

        let mut pairing = Self { units: paired, gone: Vec::new() };
        let (movable, fixed): (Vec<_>, Vec<_>) =
            gone.into_iter().partition(|(it, _)| it.member.may_be_renamed());
        let found = renames::find(
            &Vec::from_iter(movable.iter().map(|(it, _)| *it)),
            &Vec::from_iter(added.iter().map(|(it, _)| *it)),
        );
        let mut movable: Vec<_> = movable.into_iter().map(Some).collect();
        for (was, (_, (index, position))) in found.into_iter().zip(added) {
            let stays_in_force = |(_, unit): &mut (_, &Unit)| !unit.is_stray || new[index].is_stray;
            if let Some((Leftover { member, .. }, unit)) =
                was.and_then(|it| movable[it].take_if(stays_in_force))
            {
                pairing.units[index].earlier[position] = Some(Earlier { member, unit });
            }
        }
        for (Leftover { member, unit }, _) in fixed.into_iter().chain(movable.into_iter().flatten())
        {
            match unit {
                Some(index) => pairing.units[index].gone.push(member),
                None => pairing.gone.push(member),
            }
        }
        pairing
    }
}

/// For each new unit, the old one that it is. Then the old ones that are left.
fn units<'a>(old: &'a [Unit], new: &[Unit]) -> (Vec<Option<&'a Unit>>, Vec<&'a Unit>) {
    if let ([old], [new]) = (old, new)
        && old.has_lead
        && new.has_lead
    {
        return (vec![Some(old)], Vec::new());
    }
    let mut left: Vec<_> = old.iter().map(Some).collect();
    let mut pairs = vec![None; new.len()];
    // Units are paired by their folder and format. Where several share those, their agents decide.
    pair_by(&mut left, new, &mut pairs, &|unit| format!("{} {:?}", format_of(unit), unit.home));
    pair_by(&mut left, new, &mut pairs, &|unit| format!("{} {:?}", agents_of(unit), unit.home));
    // A folder that has moved has the same agents. If several have, we cannot tell which is which.
    pair_by(&mut left, new, &mut pairs, &agents_of);
    (pairs, left.into_iter().flatten().collect())
}

fn agents_of(unit: &Unit) -> String {
    let keys: Vec<_> = unit.members.iter().map(|member| &*member.key).collect();
    format!("{} {} {keys:?}", format_of(unit), unit.is_stray)
}

fn format_of(unit: &Unit) -> &str {
    unit.members.first().map_or("", |member| member.access.format)
}

fn pair_by<'a>(
    left: &mut [Option<&'a Unit>],
    new: &[Unit],
    pairs: &mut [Option<&'a Unit>],
    identity: &dyn Fn(&Unit) -> String,
) {
    let mut free = HashMap::<_, Vec<_>>::new();
    for (index, unit) in left.iter().enumerate() {
        if let Some(unit) = unit {
            free.entry(identity(unit)).or_default().push(index);
        }
    }
    for (unit, pair) in new.iter().zip(pairs).filter(|(_, pair)| pair.is_none()) {
        if let Some(&[index]) = free.get(&identity(unit)).map(Vec::as_slice) {
            *pair = left[index].take();
        }
    }
}

/// The same for the members of two units.
fn members<'a>(old: &'a Unit, new: &Unit) -> (Vec<Option<&'a Member>>, Vec<&'a Member>) {
    let is_same = |(old, new): &(&Member, &Member)| identity(old) == identity(new);
    // Two agents that were each asked for alone are a pair, whatever their names.
    let leads = if old.has_lead && new.has_lead { 1 } else { 0 };
    let aligned =
        leads + old.members.iter().zip(&new.members).skip(leads).take_while(is_same).count();
    let (start, rest) = old.members.split_at(aligned);
    let mut free: HashMap<_, _> = rest.iter().map(|member| (identity(member), member)).collect();
    let others = new.members[aligned..].iter().map(|member| free.remove(&identity(member)));
    let pairs = start.iter().map(Some).chain(others).collect();
    (pairs, rest.iter().filter(|member| free.contains_key(&identity(member))).collect())
}

fn identity(member: &Member) -> (&str, &str) {
    (member.access.format, &member.key)
}
