use std::path::Path;

use agent_definition::Report;
use agent_definition::access::Verdict;
use agent_definition::claude::Workspace;
use agent_definition::format::Format;
use tempfile::TempDir;

use crate::common::write_files;
use crate::text;

fn tree(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    write_files(folder.path(), files);
    folder
}

fn named(name: &str, lines: &str) -> String {
    text(lines).replace("name: a", &format!("name: {name}"))
}

fn by_file(report: &Report, top: &Path) -> Vec<String> {
    let file =
        |it: &agent_definition::Problem| it.file().unwrap().strip_prefix(top).unwrap().to_owned();
    report.problems().iter().map(|it| format!("{} {}", it.code(), file(it).display())).collect()
}

#[test]
fn the_nearest_wins_and_a_clash_is_said() {
    let folder = tree(&[
        (".claude/agents/above.md", &named("above", "")),
        ("repo/.git/HEAD", ""),
        ("repo/.claude/agents/a.md", &named("a", "model: far")),
        ("repo/.claude/agents/b.md", &named("b", "")),
        ("repo/.claude/agents/deep/b.md", &named("b", "")),
        ("repo/.claude/agents/c.MD", &named("c", "")),
        ("repo/.claude/agents/README.md", "# Ours\n```\ndescription: d\n```"),
        ("repo/.claude/agents/notes.md", "---\ntitle: Later\n---\n"),
        ("repo/.claude/agents/node_modules/x.md", "---"),
        ("repo/app/.claude/agents/z.agent.md", &named("a", "model: near")),
        ("home/.claude/agents/d.md", &named("d", "")),
    ]);
    let top = folder.path();
    let workspace =
        Workspace::discover(Workspace::roots(top.join("repo/app"), Some(&top.join("home"))))
            .unwrap();
    assert!(workspace.agents().iter().map(|it| it.name().as_str()).eq(["a", "b", "b", "d"]));
    assert_eq!(workspace.agent("a").unwrap().frontmatter.model(), "near");
    assert_eq!(
        by_file(workspace.report(), &top.join("repo/.claude/agents")),
        ["skipped a.md", "skipped c.MD", "duplicate-item deep/b.md", "skipped notes.md"]
    );
    assert!(agent_definition::convert::TeamConverter::from_claude(&workspace).is_err());
}

#[test]
fn a_gain_reaches_whoever_may_start_others() {
    let team = |tools| {
        let files =
            [named("lead", "tools: Agent"), named("loner", "tools: Read"), named("worker", tools)];
        let folder = tree(&[("a.md", &files[0]), ("b.md", &files[1]), ("c.md", &files[2])]);
        Workspace::discover([&folder]).unwrap().access().unwrap()
    };
    let review = team("tools: Read").review(&team("tools: Read, Bash"));
    let mut reached: Vec<_> = review.findings().iter().map(|it| it.agent()).collect();
    reached.sort_unstable();
    assert_eq!(reached, ["lead", "worker"]);
}

#[test]
fn a_plugins_subagent_has_no_mode() {
    let folder = tree(&[
        (".claude-plugin/plugin.json", r#"{"name": "p"}"#),
        ("agents/a.md", &text("permissionMode: plan")),
    ]);
    assert_eq!(
        by_file(&Format::Claude.check_path(&folder), folder.path()),
        ["ignored-by-claude agents/a.md"]
    );
}

#[test]
fn markdown_is_told_by_its_folder_or_its_keys() {
    let detect = |name, lines| Format::detect(name, &text(lines)) == Some(Format::Claude);
    assert!(
        detect("x/.claude/agents/y/a.md", "")
            && detect("a.md", "tools: Read")
            && detect("", "model: opus")
    );
    assert!(!detect("a.md", "tools: [a]") && !detect("SKILL.md", "model: opus"));
}

#[cfg(unix)]
#[test]
fn a_linked_folder_that_was_not_read_fails_a_review() {
    let folder = tree(&[("own/a.md", &text("")), ("other/b.md", &named("b", ""))]);
    std::os::unix::fs::symlink(".", folder.path().join("own/loop")).unwrap();
    std::os::unix::fs::symlink("../other", folder.path().join("own/out")).unwrap();
    let workspace = Workspace::discover([folder.path().join("own")]).unwrap();
    assert_eq!(by_file(workspace.report(), folder.path()), ["outside-root own/out"]);
    assert!(workspace.report().is_valid() && workspace.access().is_err());
}

#[cfg(feature = "search")]
#[test]
fn a_search_finds_each_folder_and_obeys_exclusions() {
    use agent_definition::search::Search;

    let folder = tree(&[
        ("agentdef.toml", "exclude = ['draft.md']"),
        (".claude/agents/a.md", &text("Tools: Read")),
        (".claude/agents/draft.md", "---\n"),
        ("plugin/.claude-plugin/plugin.json", r#"{"name": "p"}"#),
        ("plugin/agents/b.md", "---\nname: b\n---\n"),
        ("docs/agents/c.md", "---\n"),
    ]);
    let search = Search::new().path(&folder);
    let outcome = search.check();
    assert_eq!(outcome.counts().collect::<Vec<_>>(), [(Format::Claude, 2)]);
    assert_eq!(
        by_file(outcome.report(), folder.path()),
        ["unknown-key .claude/agents/a.md", "missing-key plugin/agents/b.md"]
    );
    assert_eq!(search.fix().unwrap()[0].text(), text("tools: Read"));

    let plain = tree(&[("a.md", &text("tools: []"))]);
    assert_eq!(Search::new().path(&plain).snapshot().unwrap().access().agents().count(), 1);
}

#[cfg(feature = "search")]
#[test]
fn to_delete_an_override_does_not_pass() {
    let side = |inner: &str| {
        let folder = tree(&[
            (".claude/agents/a.md", &text("")),
            ("app/.claude/agents/x.md", &named(inner, "tools: []")),
        ]);
        if inner.is_empty() {
            std::fs::remove_dir_all(folder.path().join("app")).unwrap();
        }
        agent_definition::search::Search::new().path(&folder).snapshot().unwrap()
    };
    assert_eq!(
        ["a", "Explore", "b"].map(|name| side(name).review(&side("")).passes()),
        [false, false, true]
    );
}

#[test]
fn a_file_too_large_for_claude_code_hides_no_other() {
    let large = named("a", "model: near") + &"x".repeat(1 << 20);
    let folder = tree(&[("near/a.md", &large), ("far/a.md", &named("a", "model: far"))]);
    let workspace = Workspace::discover(["near", "far"].map(|it| folder.path().join(it))).unwrap();
    assert_eq!(workspace.agent("a").unwrap().frontmatter.model(), "far");
    assert_eq!(by_file(workspace.report(), folder.path()), ["skipped near/a.md"]);
}

#[test]
fn a_plugins_prose_is_a_subagent_with_every_tool() {
    let plugin = |extra: &str, content: &str| {
        let folder = tree(&[
            (".claude-plugin/x", ""),
            ("agents/a.md", &text("tools: []")),
            (extra, content),
        ]);
        let workspace = Workspace::discover([&folder]).unwrap();
        (by_file(workspace.report(), folder.path()), workspace.access().unwrap())
    };
    let (_, old) = plugin("README.md", "# Ours");
    for file in ["agents/README.md", "agents/notes/a.md", "agents/b:c.md"] {
        let (problems, new) = plugin(file, "# Ours");
        assert_eq!(problems, [format!("misread-by-claude {file}")]);
        assert_eq!(old.review(&new).verdict(), Verdict::Wider, "{file}");
    }
}

#[test]
fn a_mode_meets_a_ceiling_only_outside_a_plugin() {
    let ceiling = crate::agent("permissionMode: plan").access().unwrap();
    let passes = |mark, file| {
        let folder = tree(&[(mark, "{}"), (file, &text("permissionMode: plan"))]);
        Workspace::discover([&folder]).unwrap().access().unwrap().review_against(&ceiling).passes()
    };
    assert!(!passes(".claude-plugin/plugin.json", "agents/a.md"));
    assert!(passes(".claude/.claude-plugin/plugin.json", ".claude/agents/a.md"));
}

#[test]
fn faulty_frontmatter_is_not_taken_for_prose() {
    for lines in ["name = \"a\"", "name：a", "title: [\n- ]: {"] {
        let folder = tree(&[("a.md", &format!("---\n{lines}\n---\n"))]);
        assert!(!Workspace::check_path(&folder).is_valid(), "{lines}");
    }
}

#[cfg(feature = "search")]
#[test]
fn a_folder_that_moves_serves_other_sessions() {
    let snapshot = |file: &str, start: &str| {
        let folder = tree(&[(file, &text(""))]);
        agent_definition::search::Search::new().path(folder.path().join(start)).snapshot().unwrap()
    };
    let old = snapshot("app/.claude/agents/a.md", "");
    assert_eq!(old.review(&snapshot(".claude/agents/a.md", "")).verdict(), Verdict::Unknown);
    assert!(old.review(&snapshot(".claude/agents/a.md", ".claude/agents")).passes());
}
