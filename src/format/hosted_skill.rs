//! A SKILL.md whose format nobody has named. Many programs have skills, each with its own rules.

use super::Format;
use crate::access::{Access, Member, Place, Rules, Team, judge_fixes};
use crate::adapter::{Contents, DiffInput, Load, Options, SkillHost, Snapshot, Subject};
use crate::fs::Source;
use crate::problem::{Code, Context, Error, Fix, Problem, Report};
use crate::syntax::frontmatter::{Fences, fences};
use crate::syntax::{Node, yaml};
use crate::value::{Tree, js};

/// The Agent Skills specification allows no more, and several programs drop a skill with more.
const MAX_DESCRIPTION: usize = 1024;

struct HostedSkill {
    format: Format,
    rules: Rules,
    diff_inputs: Vec<DiffInput>,
}

/// `format` is the one whose name such a file goes under.
pub(super) fn load(format: Format, subject: &Subject, options: &Options) -> Result<Load, Error> {
    let hosts =
        || Format::ALL.iter().filter_map(|&format| Some((format, format.adapter().skill_host()?)));
    let host =
        hosts().find(|(_, host)| subject.is_file() && host.hosts(&subject.files, &subject.path));
    let (source, path) = (subject.source_or_empty(), subject.path());
    let (root, body) = frontmatter(&source);
    let (mut report, hosts): (_, Vec<&dyn SkillHost>) = match host {
        Some((own, _)) if own == format => return format.adapter().load(subject, options),
        Some((_, host)) => (host.check(subject, &source), vec![host]),
        // Any of them may load it, so what it would grant in each counts.
        None => {
            (check_for_any_host(format, &root, &source), hosts().map(|(_, host)| host).collect())
        }
    };
    if options.gives_advice {
        let mut as_named = options.clone();
        as_named.finds_hosts = false;
        let mut advice = subject.load(format, &as_named).report();
        advice.retain(|problem| problem.code().as_str().starts_with("skill-without-"));
        report.merge(advice);
    }
    let rules = hosts.into_iter().flat_map(|host| host.rules(path, &source)).collect();
    let tree = root.as_ref().ok().and_then(Option::as_ref).map_or(Tree::Null, Node::to_tree);
    let diff_inputs = vec![
        DiffInput::new(path, tree, format.adapter().classes()),
        DiffInput::body(path, body, root.err()),
    ];
    Ok(Load::new(HostedSkill { format, rules, diff_inputs }, report))
}

/// The frontmatter as strict YAML, if there is any, and the text that is not in it.
fn frontmatter(source: &Source) -> (Result<Option<Node>, Problem>, &str) {
    let text = source.text();
    let Fences::Both(open, close) = fences(text) else { return (Ok(None), text) };
    match yaml::parse_within(text, open.next..close.start) {
        Ok(root) => (Ok(Some(root)), &text[close.next..]),
        Err(problem) => (Err(problem), text),
    }
}

/// Claude Code loads any text, so only a limit of ours is an error.
fn check_for_any_host(
    format: Format,
    root: &Result<Option<Node>, Problem>,
    source: &Source,
) -> Report {
    let (text, mut cx) = (source.text(), Context::with_warnings());
    if source.is_utf16() {
        let problem = Problem::new(
            Code::ENCODING,
            "programs that load skills read only UTF-8, and this is UTF-16",
        );
        cx.warn(|| {
            problem.with_help("save it as UTF-8").with_fix(Fix::encoding()).located(text, 0..0)
        });
    }
    let report = match root {
        Err(problem) if problem.code() == Code::TOO_LARGE || problem.code() == Code::TOO_DEEP => {
            return problem.clone().into();
        }
        Err(problem) => {
            let message = format!("{}; not every program loads such a skill", problem.message());
            cx.warn(|| problem.clone().reworded(problem.code(), message));
            cx.finish()
        }
        Ok(None) => cx.finish(),
        Ok(Some(root)) => {
            if root
                .to_tree()
                .get("description")
                .and_then(Tree::as_str)
                .is_some_and(|it| js::length(it) > MAX_DESCRIPTION)
            {
                let message = "the description has more than 1,024 characters, and some programs drop such a skill";
                cx.warn(|| {
                    Problem::new(Code::WRONG_LENGTH, message)
                        .with_help("move the details into the body")
                        .at("description")
                });
            }
            root.locate(cx.finish(), text)
        }
    };
    judge_fixes(report, format.adapter().classes(), &Tree::Null)
}

impl Contents for HostedSkill {
    fn into_snapshot(self: Box<Self>, subject: &Subject, _: &Report) -> Result<Snapshot, Error> {
        let name = subject.folder().and_then(|folder| subject.files.folder_name(folder));
        let (name, top) =
            (name.unwrap_or_else(|| "skill".to_owned()), Place::of_file(Some(subject.path())));
        let access = |rules| Access::new(self.format.as_str(), &*name, top.clone(), rules);
        let mut member = Member::new(access(self.rules.clone()));
        // To add a skill of prose alone gives nobody anything.
        member.built_in = Some(access(Rules::new()));
        let mut team = Team::of(vec![member]);
        team.units[0].has_lead = true;
        Ok(Snapshot::new(team, self.diff_inputs, subject.extent()))
    }
}
