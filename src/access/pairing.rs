//! Which agent of the old side is which of the new.

use std::collections::HashMap;

use super::{Member, Unit};

/// For each new unit, the old one that it is. Then the old ones that are left.
pub(super) fn units<'a>(old: &'a [Unit], new: &[Unit]) -> (Vec<Option<&'a Unit>>, Vec<&'a Unit>) {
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
    format!("{} {keys:?}", format_of(unit))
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
pub(super) fn members<'a>(old: &'a Unit, new: &Unit) -> (Vec<Option<&'a Member>>, Vec<&'a Member>) {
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
