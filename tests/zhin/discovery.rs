use agent_definition::zhin::{Tool, Workspace};
use serde_json::json;

use crate::common::repository;
use crate::support::Root;

fn ids(workspace: &Workspace) -> Vec<&str> {
    workspace.agents().iter().map(|agent| agent.id().as_str()).collect()
}

#[test]
fn tools_are_found_in_all_four_places() {
    let workspace = Workspace::discover([repository("tests/data/zhin/workspace")]).unwrap();
    let (agent, skill) = (&workspace.agents()[0], workspace.skill("changelog").unwrap());
    let names = |tools: &[Tool]| format!("{} {}", tools[0].local_name(), tools[0].listed_name());
    assert_eq!(names(workspace.tools()), "publish publish");
    assert_eq!(names(agent.tools()), "agent/reviewer/diff agent__reviewer__diff");
    assert_eq!(names(skill.tools()), "skill/changelog/git-log skill__changelog__git-log");
    assert_eq!(
        names(agent.skills()[0].tools()),
        "agent/reviewer/skill/audit/licences agent__reviewer__skill__audit__licences"
    );
    assert_eq!(agent.skills()[0].listed_name(), "agent__reviewer__audit");
}

#[test]
fn typescript_is_preferred_except_under_node_modules() {
    let mut root = Root::new().file("tools/c/index.cjs", "").file("tools/m/index.mjs", "");
    for folder in ["tools/t", "node_modules/p/tools/t"] {
        root = root.tool(folder).file(&format!("{folder}/index.js"), "");
    }
    let modules = |folder: &str| -> Vec<_> {
        let workspace = Workspace::discover([root.path().join(folder)]).unwrap();
        workspace.tools().iter().map(|tool| tool.module().file_name().unwrap().to_owned()).collect()
    };
    assert_eq!(modules(""), ["index.cjs", "index.mjs", "index.ts"]);
    assert_eq!(modules("node_modules/p"), ["index.js"]);
}

#[test]
fn an_owner_lists_what_it_declares_and_then_what_it_has() {
    let root = Root::new()
        .agent("a", json!({"tools": [" bash", "agent__a__y"], "skills": ["public"]}))
        .agent("b", json!({"tools": [], "skills": []}))
        .tool("agents/a/tools/x")
        .tool("agents/a/tools/y")
        .skill("agents/a/skills/s", "tools: [by_hand, by_hand]")
        .tool("agents/a/skills/s/tools/by_hand")
        .tool("agents/a/skills/s/tools/for_got")
        .tool("agents/a/skills/s/tools/z");
    let workspace = root.discover();
    let [a, b] = workspace.agents() else { panic!("{}", workspace.report()) };
    assert_eq!(a.tool_list().unwrap(), ["bash", "agent__a__y", "agent__a__x"]);
    assert_eq!(a.skill_list().unwrap(), ["public", "agent__a__s"]);
    assert_eq!(a.skills()[0].tool_list().unwrap(), ["by_hand", "agent__a__skill__s__z"]);
    assert_eq!((b.tool_list(), b.skill_list()), (None, None));
    assert_eq!(
        root.places(workspace.report())[0],
        "unlisted-private-tool agents/a/skills/s/tools/for_got/index.ts"
    );
}

#[test]
fn the_first_root_wins_even_with_errors() {
    let first = Root::new().agent("b", json!({"name": "First"})).agent("c", json!({"name": 1}));
    let first = first.skill("skills/s", "tags: []").tool("tools/t").file("agents/a/x", "");
    let second = Root::new().agent("a", json!({})).agent("b", json!({})).agent("c", json!({}));
    let second = second.skill("skills/s", "always: true").tool("tools/t");
    let workspace = Workspace::discover([first.path(), first.path(), second.path()]).unwrap();
    assert_eq!(ids(&workspace), ["a", "b"]);
    assert_eq!(workspace.agent("b").unwrap().manifest().name, "First");
    assert!(!workspace.skill("s").unwrap().skill().always());
    assert!(workspace.tools()[0].module().starts_with(first.path()));

    let problems = workspace.report().problems();
    let codes: Vec<_> = problems.iter().map(|problem| problem.code().as_str()).collect();
    assert_eq!(codes[..2], ["skipped", "wrong-type"]);
    assert_eq!(codes[2..], ["shadowed-by-root"; 4]);
    let winner = first.path().join("agents").join("b");
    assert_eq!(problems[2].message(), format!("the agent `b` is hidden by {}", winner.display()));
}

#[test]
fn the_roots_are_the_project_then_home_then_data() {
    let (project, home) = (Root::new(), Root::new());
    assert_eq!(Workspace::roots(project.path(), Some(home.path())), [project.path()]);
    let (project, home) = (project.tool("data/tools/t"), home.file(".zhin/x", ""));
    assert_eq!(
        Workspace::roots(project.path(), Some(home.path())),
        [project.path().to_owned(), home.path().join(".zhin"), project.path().join("data")]
    );
    assert!(Workspace::check_path(project.path()).is_empty());
    assert_eq!(home.places(&Workspace::check_path(home.path())), ["missing-file "]);
    assert!(Workspace::discover([home.path().join("none")]).unwrap_err().io_error().is_some());
}

#[test]
fn what_zhin_skips_in_silence_is_a_warning() {
    let root = Root::new()
        .agent("Bad_Name", json!({}))
        .file("agents/cased/Agent.JSON", "{}")
        .file("agents/loose.md", "x")
        .file("agents/README.md", "x")
        .file("agents/.DS_Store", "x")
        .file("skills/s/skill.md", "x")
        .file("tools/t/main.ts", "");
    let workspace = root.discover();
    assert_eq!(
        root.lines(workspace.report()),
        [
            "./agents/Bad_Name: warning: passed over: the name `Bad_Name` cannot start with `B` \
             (use lower-case ASCII letters and digits, and after the first also `-`)",
            "./agents/loose.md: warning: passed over: this is not a folder",
            "./agents/cased: warning: passed over: the folder has no `agent.json` (rename `Agent.JSON`)",
            "./skills/s: warning: passed over: the folder has no `SKILL.md` (rename `skill.md`)",
            "./tools/t: warning: passed over: the folder has no `index.ts`, `index.js`, \
             `index.mjs` or `index.cjs`",
        ]
    );
}

#[test]
fn one_bad_package_or_skill_does_not_hide_the_rest() {
    let root = Root::new()
        .file("agents/a/agent.json", "{")
        .agent("b", json!({}))
        .skill("agents/b/skills/bad", "a: b: c")
        .skill("agents/b/skills/good", "name: good")
        .skill("skills/misnamed", "name: other");
    let workspace = root.discover();
    assert_eq!(ids(&workspace), ["b"]);
    assert_eq!(workspace.agents()[0].skill_list().unwrap(), ["agent__b__good"]);
    assert_eq!(
        root.places(workspace.report()),
        [
            "syntax agents/a/agent.json",
            "missing-file agents/a/agent.json",
            "missing-file agents/a/agent.json",
            "missing-file agents/a/agent.json",
            "syntax agents/b/skills/bad/SKILL.md",
            "skill-name-mismatch skills/misnamed/SKILL.md",
        ]
    );
}

#[test]
fn results_can_cross_threads() {
    fn assert_shareable<T: Send + Sync + Clone + 'static>() {}
    assert_shareable::<(Workspace, agent_definition::zhin::Triggers)>();
}

#[cfg(unix)]
mod unix {
    use super::*;

    #[test]
    fn links_neither_loop_nor_lead_outside() {
        let outside = Root::new().agent("x", json!({})).file("secret.md", "SECRET");
        let secret = outside.path().join("secret.md");
        let root = Root::new()
            .agent("a", json!({}))
            .agent("b", json!({}))
            .file("shared.md", "Shared")
            .link("agents/a/system.md", "../../shared.md")
            .link("agents/a/knowledge/secret.md", &secret)
            .link("agents/a/skills/up", "..")
            .link("agents/b/system.md", &secret)
            .link("agents/loop", "loop")
            .link("agents/x", outside.path().join("agents/x"))
            .link("skills", outside.path())
            .link("data", outside.path());
        let workspace = Workspace::discover(Workspace::roots(root.path(), None)).unwrap();
        assert_eq!(ids(&workspace), ["a"]);
        assert!(workspace.agents()[0].prompt().starts_with("## system.md\n\nShared"));
        assert!(!format!("{workspace:?}").contains("SECRET"));
        assert_eq!(
            root.places(workspace.report()),
            [
                "skipped agents/loop",
                "outside-root agents/x",
                "refused-by-zhin agents/a/system.md",
                "outside-root agents/a/knowledge/secret.md",
                "unseen-by-zhin agents/a/skills/up",
                "skipped agents/a/skills/up",
                "outside-root agents/b/system.md",
                "outside-root skills",
            ]
        );
    }

    #[test]
    fn a_pipe_is_never_opened() {
        let root = Root::new().agent("a", json!({})).file("agents/a/knowledge/a.md", "");
        let root = root.file("agents/b/system.md", "S").file("skills/s/x", "");
        let pipes = ["agents/a/knowledge/p.md", "agents/b/agent.json", "skills/s/SKILL.md"];
        let mut mkfifo = std::process::Command::new("mkfifo");
        assert!(mkfifo.current_dir(root.path()).args(pipes).status().unwrap().success());
        let workspace = root.discover();
        assert_eq!(ids(&workspace), ["a"]);
        let lines = root.lines(workspace.report());
        assert_eq!(lines.iter().filter(|line| line.ends_with("not a regular file")).count(), 3);
    }

    #[test]
    fn links_cannot_multiply_a_folder_past_the_limits() {
        let large = Root::new().agent("a", json!({})).file("big", &"x".repeat(15 << 20));
        let large = (0..9).fold(large, |root, n| {
            root.link(&format!("agents/a/knowledge/{n}.md"), "../../../big")
        });
        assert_eq!(
            large.lines(&Workspace::check_path(large.path())),
            [".: the folder's files take more than the limit of 128 MiB in all \
              (`--max-total-bytes` or `Limits::total_bytes` raises it)"]
        );
        let many = (0..330).fold(Root::new(), |root, n| {
            root.file(&format!("one/{n}"), "").link(&format!("tools/t{n}"), "../one")
        });
        assert_eq!(
            many.lines(&Workspace::check_path(many.path())),
            [".: the folder has more than the limit of 100000 entries \
              (`--max-total-entries` or `Limits::total_entries` raises it)"]
        );
    }
}

#[test]
fn a_folder_named_in_the_singular_is_warned_of() {
    let root = Root::new().agent("a", json!({})).tool("agents/a/tool/t");
    assert_eq!(root.places(root.discover().report()), ["skipped agents/a/tool"]);
}
