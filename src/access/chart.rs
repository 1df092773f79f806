//! A team as a Mermaid flowchart of parents and sub-agents.

use indexmap::IndexMap;

use super::table::may_start_any;
use super::{Team, Unit};
use crate::problem::words;
use crate::secret;

/// By default Mermaid refuses a chart with more than 500 edges or 50,000 characters.
const MAX_EDGES: usize = 500;
const MAX_BYTES: usize = 49_000;
/// This many agents with one parent, or one list of sub-agents, are drawn together.
const MIN_GROUP: usize = 4;
/// With more agents than this that have no line, they share one box.
const MAX_LONE: usize = 12;
const MAX_NAME_CHARS: usize = 60;

impl Team {
    /// A Mermaid flowchart. A dotted arrow leads to a parent. A solid one leads to what an agent lists to act through:
    /// a sub-agent, a Zhin contact or its AgentCore project.
    ///
    /// To stay readable, many children of one parent lie in one frame, an agent that may start all the others says so in words,
    /// and many agents without any arrow share a box. What is past Mermaid's limits is left out, and the chart says so.
    pub fn to_mermaid(&self) -> String {
        let mut chart = Chart { text: "flowchart LR\n".to_owned(), ..Chart::default() };
        for (number, unit) in self.units.iter().enumerate() {
            let (id, is_framed) = (format!("u{number}"), self.units.len() > 1);
            let title = crate::fs::or_current(&unit.home).to_string_lossy();
            if is_framed && !chart.open_frame(&id, &label(&title)) {
                continue;
            }
            UnitChart::of(unit, &id).draw(&mut chart);
            if is_framed {
                chart.close_frame();
            }
        }
        if chart.is_cut {
            chart.text += "  cut[\"This team is too large to draw whole\"]\n";
        }
        chart.text
    }
}

#[derive(Default)]
struct Chart {
    text: String,
    edges: usize,
    /// Once there is no room for text, nothing more is drawn, so no arrow leads to a missing box.
    is_full: bool,
    is_cut: bool,
}

impl Chart {
    fn line(&mut self, line: &str) -> bool {
        self.is_full |= self.text.len() + line.len() > MAX_BYTES;
        self.is_cut |= self.is_full;
        if !self.is_full {
            self.text += &format!("  {line}\n");
        }
        !self.is_full
    }

    fn edge(&mut self, from: &str, arrow: &str, to: &str) {
        self.edges += 1;
        self.is_cut |= self.edges > MAX_EDGES;
        if self.edges <= MAX_EDGES {
            self.line(&format!("{from} {arrow} {to}"));
        }
    }

    fn open_frame(&mut self, id: &str, title: &str) -> bool {
        self.line(&format!("subgraph {id} [\"{title}\"]"))
    }

    fn close_frame(&mut self) {
        self.text += "  end\n";
    }
}

struct UnitChart<'a> {
    unit: &'a Unit,
    prefix: &'a str,
    /// The children of each parent.
    families: IndexMap<usize, Vec<usize>>,
    /// The agents that have each list of sub-agents, but for those that may start all.
    callers: IndexMap<Vec<usize>, Vec<usize>>,
    starts_all: Vec<bool>,
    is_linked: Vec<bool>,
}

impl<'a> UnitChart<'a> {
    fn of(unit: &'a Unit, prefix: &'a str) -> Self {
        let len = unit.members.len();
        let (families, callers) = Default::default();
        let mut chart = Self {
            unit,
            prefix,
            families,
            callers,
            starts_all: vec![false; len],
            is_linked: vec![false; len],
        };
        // A list that many agents share is looked at once.
        let mut lists = IndexMap::<_, (&[usize], Vec<usize>)>::new();
        for (index, member) in unit.members.iter().enumerate() {
            if let Some(parent) = member.parent {
                chart.families.entry(parent).or_default().push(index);
                (chart.is_linked[index], chart.is_linked[parent]) = (true, true);
            }
            chart.is_linked[index] |= !member.out_of_reach.is_empty();
            match member.calls.as_deref() {
                // To start only a copy of itself is OpenClaw's default, and gives an agent nothing.
                Some([only]) if *only == index => {}
                Some(calls) => {
                    lists.entry(calls.as_ptr()).or_insert((calls, Vec::new())).1.push(index)
                }
                None => chart.starts_all[index] = len > 1 && may_start_any(&member.access),
            }
        }
        for (calls, callers) in lists.into_values() {
            chart.add_calls(calls, callers);
        }
        chart
    }

    fn add_calls(&mut self, calls: &[usize], callers: Vec<usize>) {
        let mut calls = calls.to_vec();
        calls.sort_unstable();
        calls.dedup();
        for caller in callers {
            let others = calls.len() - usize::from(calls.binary_search(&caller).is_ok());
            if others >= MIN_GROUP && others + 1 == self.unit.members.len() {
                self.starts_all[caller] = true;
            } else if !calls.is_empty() {
                self.is_linked[caller] = true;
                match self.callers.get_mut(&calls) {
                    Some(known) => known.push(caller),
                    None => {
                        calls.iter().for_each(|&called| self.is_linked[called] = true);
                        self.callers.insert(calls.clone(), vec![caller]);
                    }
                }
            }
        }
    }

    fn id(&self, member: usize) -> String {
        format!("{}a{member}", self.prefix)
    }

    fn name(&self, member: usize) -> String {
        label(self.unit.members[member].access.agent())
    }

    fn node(&self, member: usize, chart: &mut Chart) {
        let note = if self.starts_all[member] { "<br>(may start any)" } else { "" };
        chart.line(&format!("{}[\"{}{note}\"]", self.id(member), self.name(member)));
    }

    fn draw(&self, chart: &mut Chart) {
        let is_framed = |member: &usize| {
            self.unit.members[*member]
                .parent
                .is_some_and(|it| self.families[&it].len() >= MIN_GROUP)
        };
        let (linked, lone): (Vec<_>, Vec<_>) =
            (0..self.unit.members.len()).partition(|&it| self.is_linked[it]);
        linked.iter().filter(|it| !is_framed(it)).for_each(|&member| self.node(member, chart));
        self.draw_lone(lone, chart);
        // Mermaid puts a box into the first frame that names it, so all frames come before any arrow.
        for (&parent, children) in self.families.iter().filter(|(_, it)| it.len() >= MIN_GROUP) {
            if chart.open_frame(
                &format!("{}f", self.id(parent)),
                &format!("children of {}", self.name(parent)),
            ) {
                children.iter().for_each(|&child| self.node(child, chart));
                chart.close_frame();
            }
        }
        for (&parent, children) in &self.families {
            let heirs = if children.len() >= MIN_GROUP {
                vec![format!("{}f", self.id(parent))]
            } else {
                children.iter().map(|&it| self.id(it)).collect()
            };
            heirs.iter().for_each(|heir| chart.edge(heir, "-. inherits .->", &self.id(parent)));
        }
        self.draw_calls(chart);
    }

    fn draw_lone(&self, lone: Vec<usize>, chart: &mut Chart) {
        const MAX_IN_A_BOX: usize = 200;
        let (starting, others): (Vec<_>, Vec<_>) =
            lone.into_iter().partition(|&it| self.starts_all[it]);
        for (members, heading) in
            [(starting, "may start any"), (others, "have no parent or sub-agent")]
        {
            if members.len() <= MAX_LONE {
                members.iter().for_each(|&member| self.node(member, chart));
                continue;
            }
            let names: Vec<_> =
                members.iter().take(MAX_IN_A_BOX).map(|&it| self.name(it)).collect();
            let ending = if members.len() > MAX_IN_A_BOX { ", …" } else { "" };
            chart.line(&format!(
                "{}[\"{} agents {heading}:<br>{}{ending}\"]",
                self.id(members[0]),
                members.len(),
                names.join(", ")
            ));
        }
    }

    fn draw_calls(&self, chart: &mut Chart) {
        for (number, (calls, callers)) in self.callers.iter().enumerate() {
            let mut sources: Vec<_> = callers.iter().map(|&it| self.id(it)).collect();
            if callers.len() >= MIN_GROUP && calls.len() > 1 {
                let hub = format!("{}h{number}", self.prefix);
                chart.line(&format!("{hub}((\"each of\"))"));
                sources.iter().for_each(|source| chart.edge(source, "-->", &hub));
                sources = vec![hub];
            }
            for source in &sources {
                calls.iter().for_each(|&called| chart.edge(source, "-->", &self.id(called)));
            }
        }
        for (index, member) in self.unit.members.iter().enumerate() {
            for (number, name) in member.out_of_reach.iter().enumerate() {
                chart.edge(
                    &self.id(index),
                    "-->",
                    &format!("{}x{number}[\"{}<br>(not read)\"]", self.id(index), label(name)),
                );
            }
        }
    }
}

/// Mermaid reads HTML, Markdown, entities and its own keywords in a label. A character's number is none of those.
fn label(name: &str) -> String {
    let mut label = String::new();
    let name = words::escape(&words::clip(&secret::masked(name), MAX_NAME_CHARS)).into_owned();
    for c in name.chars() {
        if c.is_alphanumeric() || c == '-' && !label.is_empty() {
            label.push(c);
        } else {
            label += &format!("#{};", u32::from(c));
        }
    }
    if label.is_empty() { "#32;".to_owned() } else { label }
}
