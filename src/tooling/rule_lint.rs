//! Permission rules that load, or are skipped, and do not do what was meant.

use std::collections::HashSet;

use super::rule::{CommandPattern, Invalid, ParsedRule, RuleList, RuleScope};
use super::split_rule;
use super::tools::{is_known, is_retired, meant_by};
use crate::problem::fix::Action;
use crate::problem::{Code, Context, Fix, Problem, words};
use crate::value::Tree;

/// Folders at the top of a machine that hardly any project has at its own.
const SYSTEM_FOLDERS: [&str; 12] = [
    "Users", "home", "etc", "root", "var", "usr", "opt", "mnt", "private", "Volumes", "tmp", "proc",
];

/// Why a rule does not work, and what to write.
struct Flaw {
    cause: String,
    help: &'static str,
    /// The rule that was surely meant.
    meant: Option<String>,
}

fn flaw(cause: impl Into<String>, help: &'static str) -> Flaw {
    Flaw { cause: cause.into(), help, meant: None }
}

impl Flaw {
    fn meaning(self, rule: String) -> Self {
        Self { meant: Some(rule), ..self }
    }
}

/// The context is at `permissions`.
pub(crate) fn check_lists(permissions: &Tree, cx: &mut Context) {
    for list in RuleList::ALL {
        let items = permissions.get(list.key()).map_or(&[][..], Tree::items);
        let written: HashSet<_> = items.iter().filter_map(Tree::as_str).collect();
        let mut has_path = false;
        for (index, rule) in items.iter().enumerate() {
            let Some(rule) = rule.as_str() else { continue };
            let scope = ParsedRule::of(rule, list).map(|parsed| parsed.scope);
            let problem = match scope {
                Ok(RuleScope::Path(path)) if path.starts_with('!') && !has_path => Some(problem(
                    rule,
                    flaw(
                        "`!` only takes a path out of the rules above it in this list",
                        "move it below them",
                    ),
                )),
                Ok(RuleScope::Command(CommandPattern::Wildcard(command)))
                    if list != RuleList::Allow && needs_last_word(command, &written) =>
                {
                    let cause = "after another `*`, a final ` *` needs a further word, so this misses the command without one";
                    Some(problem(rule, flaw(cause, "add the same rule without the final ` *`")))
                }
                _ => check(rule, list),
            };
            has_path |= matches!(scope, Ok(RuleScope::Path(_)));
            if let Some(problem) = problem {
                cx.warn(|| problem.at(list.key()).at(index));
            }
        }
    }
}

fn needs_last_word(command: &str, written: &HashSet<&str>) -> bool {
    let Some(start) = command.strip_suffix(" *") else { return false };
    // After an option or a pipe, a further word is mostly needed anyway.
    let ends_in_subcommand = start.starts_with("git *")
        && start.rsplit(' ').next().is_some_and(|it| it.chars().all(char::is_alphabetic));
    ends_in_subcommand && !written.contains(&*format!("Bash({start})"))
}

/// What is wrong with one rule. A fix is for a string that holds just that rule.
pub(crate) fn check(rule: &str, list: RuleList) -> Option<Problem> {
    let flaw = match ParsedRule::of(rule, list) {
        Ok(parsed) => of_tool(rule, parsed.tool).or_else(|| of_scope(parsed, list))?,
        Err(invalid) => skipped(rule, invalid),
    };
    Some(problem(rule, flaw))
}

fn problem(rule: &str, Flaw { cause, help, meant }: Flaw) -> Problem {
    // To bring a `!` to life takes a path out of the denials above it.
    let meant = if rule.contains("(!") { None } else { meant };
    let fix = meant.map(|to| Fix::here(help, Action::Respell { from: rule.to_owned(), to }));
    Problem::new(Code::IGNORED_BY_CLAUDE, cause).with_help(help).with_optional_fix(fix)
}

fn skipped(rule: &str, invalid: Invalid) -> Flaw {
    let skips = |cause: &str, help| flaw(format!("Claude Code skips this rule, as {cause}"), help);
    let (tool, specifier) = split_rule(rule);
    match invalid {
        Invalid::Blank => skips("it is blank", "remove it"),
        Invalid::Unclosed => {
            skips("it does not end in the `)` of its `(`", "write `Tool(specifier)`")
        }
        Invalid::EmptyParentheses => {
            skips("its parentheses are empty", "for every call, write the tool's name alone")
        }
        Invalid::EmptyPrefix => {
            skips("nothing is before its `:*`", "for every command, write `Bash`")
        }
        Invalid::PrefixOfPath => {
            skips("`:*` is only for commands", "for all in a folder, write `folder/**`")
        }
        Invalid::SearchPattern => skips("`WebSearch` takes no pattern", "write `WebSearch` alone"),
        Invalid::ServerSpecifier => {
            skips("a server's tool takes no pattern", "write the tool's name alone")
        }
        Invalid::AllowedGlob => skips(
            "`allow` takes a `*` in a name only after `mcp__SERVER__`",
            "name each tool or server",
        ),
        Invalid::LowerCase => match meant_by(tool) {
            Some(meant) if words::is_respelling(tool, meant) => {
                skips("a tool's name starts with a capital", "write the name as Claude Code does")
                    .meaning(format!("{meant}{}", &rule[tool.len()..]))
            }
            _ => skips(
                "it does not start with a tool's name",
                "for a command, write `Bash(COMMAND)`",
            ),
        },
        Invalid::NoDomain => {
            let flaw =
                skips("`WebFetch` takes only a host's name", "write `WebFetch(domain:HOST)`");
            match specifier {
                Some(host) if is_host(host) => flaw.meaning(format!("WebFetch(domain:{host})")),
                _ => flaw,
            }
        }
    }
}

fn is_host(text: &str) -> bool {
    text.contains('.') && text.chars().all(|c| c.is_ascii_alphanumeric() || "-.".contains(c))
}

fn of_tool(rule: &str, tool: &str) -> Option<Flaw> {
    let (written, _) = split_rule(rule);
    if let Some(server) = tool.strip_prefix("mcp__") {
        if server.ends_with(".*") {
            return Some(flaw(
                "a rule is no regular expression, so this matches nothing",
                "for `.*` write `*`",
            ));
        }
        if server.contains(['.', ' ', ':']) {
            let cause = "Claude Code has `_` for such a character in a server's name, so this matches nothing";
            let meant = written.replace(['.', ' ', ':'], "_") + &rule[written.len()..];
            return Some(flaw(cause, "write `_` in its place").meaning(meant));
        }
        return None;
    }
    // Rules for the tools of earlier releases are kept by people who still run those.
    if tool.contains('*') || is_known(tool) || is_retired(tool) && !rule.contains('(') {
        return None;
    }
    if is_known(tool.trim()) {
        let meant = format!("{}{}", written.trim(), &rule[written.len()..]);
        return Some(
            flaw("with a space beside its name, this names no tool", "remove the space")
                .meaning(meant),
        );
    }
    if tool == "SlashCommand" {
        return Some(flaw(
            "commands are skills now, so this matches nothing",
            "write `Skill(NAME)`",
        ));
    }
    if matches!(tool, "MultiEdit" | "NotebookRead") {
        return None;
    }
    let cause = format!(
        "{} is no tool of Claude Code 2.1.358, so this may match nothing",
        words::quote(tool)
    );
    Some(match meant_by(tool) {
        Some(meant) if words::is_respelling(tool, meant) => {
            flaw(cause, "write the name as Claude Code does")
                .meaning(format!("{meant}{}", &rule[written.len()..]))
        }
        _ => flaw(
            cause,
            "write `Tool` or `Tool(specifier)`, such as `Bash(git status)` or `Read(./.env)`",
        ),
    })
}

fn of_scope(ParsedRule { tool, scope }: ParsedRule<'_>, list: RuleList) -> Option<Flaw> {
    match scope {
        RuleScope::Command(pattern) => of_command(pattern, list),
        RuleScope::Path(path) => of_path(path, list),
        RuleScope::UnheededPath(path) => {
            let cause =
                format!("Claude Code looks at no path in a `{tool}` rule, so this matches nothing");
            Some(match tool {
                "Glob" | "Grep" | "NotebookRead" => {
                    flaw(cause, "write `Read(PATH)`, which covers every way to read")
                        .meaning(format!("Read({path})"))
                }
                _ => flaw(cause, "write `Edit(PATH)`, which covers every way to write")
                    .meaning(format!("Edit({path})")),
            })
        }
        RuleScope::Domain(domain) if domain.contains(['/', ':']) => Some(flaw(
            "a domain with a path or a port matches nothing",
            "write the host's name alone",
        )),
        RuleScope::Name(_) | RuleScope::NameStart(_) if list == RuleList::Ask => Some(flaw(
            format!("`ask` has no effect on one {}", tool.to_lowercase()),
            "deny it, or ask about the whole tool",
        )),
        RuleScope::Name(name) if name.contains(['*', ',']) => Some(flaw(
            "this is taken for one name, with its `*` or `,`",
            "write a rule for each name",
        )),
        RuleScope::Other(_) if tool != "WebSearch" && tool != "Monitor" => Some(flaw(
            format!("`{tool}` takes no specifier, so this matches nothing"),
            "write the tool's name alone",
        )),
        _ => None,
    }
}

fn of_command(pattern: CommandPattern<'_>, list: RuleList) -> Option<Flaw> {
    let (CommandPattern::Exact(text)
    | CommandPattern::Prefix(text)
    | CommandPattern::Wildcard(text)) = pattern;
    if text.contains("), Bash(")
        || text.contains("),Bash(")
        || text.contains("*, ") && !text.contains(['"', '\''])
    {
        return Some(flaw(
            "this is one rule, whose comma is part of the command",
            "write a rule for each command",
        ));
    }
    if text.starts_with("command:") {
        return Some(flaw("`command:` is taken for part of the command", "remove it"));
    }
    match pattern {
        CommandPattern::Prefix(start) if start.contains('*') && !start.contains(['"', '\'']) => {
            Some(flaw(
                "before a final `:*` a `*` is no wildcard, so this matches only a command that has one",
                "for the final `:*` write `*`",
            ))
        }
        CommandPattern::Prefix(start) if start.ends_with(' ') => Some(
            flaw("with a space before its `:*`, this matches nothing", "remove the space")
                .meaning(format!("Bash({}:*)", start.trim_end())),
        ),
        CommandPattern::Wildcard(text) if text.contains(":* ") => Some(flaw(
            "`:*` is special only at the end, so this matches only a command with a colon there",
            "for `:*` write a space and `*`",
        )),
        CommandPattern::Wildcard(text)
            if text.ends_with(" .*") && !text.starts_with("rm ") && list == RuleList::Allow =>
        {
            Some(flaw(
                "a rule is no regular expression, so this needs a `.` there",
                "for `.*` write `*`",
            ))
        }
        _ => None,
    }
}

fn of_path(path: &str, list: RuleList) -> Option<Flaw> {
    let top_folder = path.strip_prefix('/').and_then(|rest| rest.split('/').next());
    let is_windows =
        path.as_bytes().get(1) == Some(&b':') || path.contains('\\') && !path.contains('/');
    let (cause, help) = if top_folder.is_some_and(|folder| SYSTEM_FOLDERS.contains(&folder)) {
        (
            "one leading `/` is the project's root, and not that of the machine",
            "for the machine's folder start with `//`, and for the project's with `./`",
        )
    } else if path.starts_with("../") {
        (
            "a path cannot lead out of the project, so this matches nothing",
            "start an absolute path with `//`",
        )
    } else if path.starts_with('$') {
        (
            "no variable is filled in, so this matches nothing",
            "write `~/` for the home folder, and `/` for the project",
        )
    } else if is_windows {
        ("a path is written with `/`, also on Windows", "write `//c/folder` for `C:\\folder`")
    } else if path.contains(", ") || path.contains('{') && path.contains(',') {
        ("this is one path, with its comma", "write a rule for each path")
    } else if path.starts_with('!') && list == RuleList::Allow {
        ("`!` takes nothing out of what is allowed", "add the path to `ask` or `deny`")
    } else {
        return None;
    };
    Some(flaw(cause, help))
}
