//! Patterns in which `*` is any text.
//!
//! No pattern has a literal `*`. So a pattern, read as a name, is matched only by the patterns that
//! match all that it does, and [`matches`] also says whether one pattern covers another.

/// The steps that a comparison may still take. Patterns can meet in very many ways.
pub(crate) struct StepBudget(pub(super) usize);

/// The budget is spent.
pub(crate) struct TooIntricate;

impl StepBudget {
    pub(super) fn spend(&mut self, steps: usize) -> Result<(), TooIntricate> {
        self.0 = self.0.checked_sub(steps).ok_or(TooIntricate)?;
        Ok(())
    }
}

/// Whether `name` fits `pattern`.
pub(crate) fn matches(pattern: &str, name: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else { return pattern == name };
    let (middle, end) = rest.rsplit_once('*').unwrap_or(("", rest));
    let between = name.strip_prefix(start).and_then(|name| name.strip_suffix(end));
    let Some(between) = between else { return false };
    middle.split('*').try_fold(between, |rest, part| Some(rest.split_once(part)?.1)).is_some()
}

/// The text before the first `*`.
pub(super) fn fixed_start(pattern: &str) -> &str {
    pattern.split_once('*').map_or(pattern, |(start, _)| start)
}

/// Patterns that together match exactly the names that both of these do.
pub(super) fn intersect(
    a: &str,
    b: &str,
    budget: &mut StepBudget,
) -> Result<Vec<String>, TooIntricate> {
    budget.spend(1 + a.len().min(b.len()) / 64)?;
    if matches(a, b) {
        return Ok(vec![b.to_owned()]);
    }
    if matches(b, a) {
        return Ok(vec![a.to_owned()]);
    }
    let mut found = Vec::new();
    let (start_a, start_b) = (fixed_start(a), fixed_start(b));
    let may_meet = start_a.starts_with(start_b) || start_b.starts_with(start_a);
    if !may_meet || start_a == a || start_b == b {
        return Ok(found);
    }
    let mut open = vec![(String::new(), a, b)];
    while let Some((done, a, b)) = open.pop() {
        budget.spend(1 + done.len() / 64)?;
        let (next_a, next_b) = (split_first(a), split_first(b));
        let longer = |c: char| {
            if c == '*' && done.ends_with('*') { done.clone() } else { format!("{done}{c}") }
        };
        match (next_a, next_b) {
            (None, None) => found.push(done),
            (Some(('*', rest_a)), Some(('*', rest_b))) => {
                open.extend([(longer('*'), rest_a, b), (longer('*'), a, rest_b)]);
            }
            // The `*` ends here, or takes the other's next character.
            (Some(('*', rest_a)), _) => {
                open.extend(next_b.map(|(c, rest_b)| (longer(c), a, rest_b)));
                open.push((done, rest_a, b));
            }
            (_, Some(('*', rest_b))) => {
                open.extend(next_a.map(|(c, rest_a)| (longer(c), rest_a, b)));
                open.push((done, a, rest_b));
            }
            (Some((c, rest_a)), Some((d, rest_b))) if c == d => {
                open.push((longer(c), rest_a, rest_b))
            }
            _ => {}
        }
    }
    found.sort();
    found.dedup();
    Ok(found)
}

fn split_first(text: &str) -> Option<(char, &str)> {
    let mut chars = text.chars();
    Some((chars.next()?, chars.as_str()))
}
