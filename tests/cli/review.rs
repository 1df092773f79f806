//! `access`, `review`, and `diff` of folders.

use std::process::Command;

use serde_json::json;

use crate::Sandbox;
use crate::common::{files, write_files};

const NARROW: &str =
    r#"{"configName": "a", "enabledTools": ["Read"], "runtimeMethods": {"mode": "none"}}"#;
const WIDE: &str = "{\"configName\": \"a\", \"runtimeMethods\": {\"mode\": \"none\"},\n \"enabledTools\": [\"Read\", \"Bash\"]}";
const OPAQUE: &str = r#"{"configName": "a", "enabledTools": ["Read"], "runtimeMethods": {"mode": "none"}, "environmentVariables": {"K": "hunter"}}"#;
const OUTPUTS: [&str; 4] = ["text", "json", "github", "markdown"];

#[test]
fn the_status_is_the_same_under_every_output() {
    let sandbox = Sandbox::with(&[
        ("old/a.json", NARROW),
        ("wide/a.json", WIDE),
        ("opaque/a.json", OPAQUE),
        ("broken/a.json", "{\"configName\":"),
        ("empty/x", ""),
    ]);
    for (arguments, status, verdict) in [
        ("old old", 0, "same"),
        ("wide old", 0, "narrower"),
        ("old wide", 1, "wider"),
        ("old opaque", 1, "unknown"),
        ("--fail-on wider old opaque", 0, "unknown"),
        ("--fail-on wider old broken", 1, "unknown"),
        ("--fail-on wider broken old", 1, "wider"),
        ("old empty", 0, "narrower"),
        ("empty old", 1, "wider"),
        ("empty empty", 2, "unknown"),
        ("broken broken", 0, "same"),
        ("missing old", 2, "unknown"),
        ("--ceiling wide/a.json old", 0, "narrower"),
        ("--ceiling old/a.json wide", 1, "wider"),
        ("--base HEAD old", 2, "unknown"),
    ] {
        for output in OUTPUTS {
            let run = sandbox.run(&format!("review --output {output} {arguments}")).exits(status);
            assert!(!format!("{run:?}").contains("hunter"));
            if output == "json" {
                assert_eq!(run.json()["verdict"], verdict, "{arguments}");
            }
        }
    }
    for arguments in ["old", "--base HEAD old old", "--base HEAD --ceiling old/a.json old"] {
        sandbox.run(&format!("review {arguments}")).exits(2);
    }
}

#[test]
fn an_agent_cannot_hide_behind_a_move_or_an_exclusion() {
    let sandbox = Sandbox::with(&[
        ("old/dev/a.json", WIDE),
        ("old/prod/a.json", NARROW),
        ("new/live/a.json", WIDE),
        ("plain/a.json", NARROW),
        ("ignoring/a.json", NARROW),
        ("ignoring/b.json", WIDE),
        ("ignoring/.gitignore", "b.json"),
        ("excluding/a.json", NARROW),
        ("excluding/b.json", WIDE),
        ("excluding/agentdef.toml", "exclude = ['b.json']"),
    ]);
    sandbox.run("review old new").exits(1);
    for hiding in ["ignoring", "excluding"] {
        sandbox.run(&format!("review plain {hiding}")).exits(1);
        sandbox.run(&format!("review --ceiling plain/a.json {hiding}")).exits(1);
        sandbox.run(&format!("review {hiding} {hiding}")).exits(0);
    }
}

#[test]
fn annotations_have_the_line() {
    let run = Sandbox::with(&[("old/a.json", NARROW), ("new/a.json", WIDE)])
        .run("review --output github old new");
    assert_eq!(
        run.stdout,
        "::error file=new/a.json,line=2,col=27,title=wider::new/a.json:2:27: `a` may now use `Bash`\n"
    );
}

#[test]
fn a_tree_is_reviewed_in_every_format() {
    let sandbox = Sandbox::with(&[
        ("old/x/a.json", NARROW),
        ("old/y/a.json", WIDE),
        ("old/claw/openclaw.json", "{tools: {deny: ['exec']}}"),
        ("new/x/a.json", WIDE),
        ("new/y/a.json", WIDE),
        ("new/moved/openclaw.json", "{tools: {deny: ['bash']}}"),
    ]);
    let review = sandbox.run("review --output json old new").exits(1).json();
    assert_eq!(review["findings"].as_array().unwrap().len(), 1);
    assert_eq!(review["findings"][0]["file"], "new/x/a.json");

    let diff = sandbox.run("diff --output json old/x new/x").exits(1).json();
    let change = json!({"file": "new/x/a.json", "pointer": "/enabledTools/1", "kind": "added", "widens": true, "secret": false, "new": "Bash"});
    assert_eq!(diff, json!({"changes": [change]}));
    let run = sandbox.run("review --ceiling old/x/a.json old/claw").exits(1);
    assert!(run.stdout.contains("do not compare"), "{run:?}");
}

#[test]
fn an_agent_cannot_be_hidden_from_a_review() {
    let old = [("old/a.json", NARROW), ("old/sub/b.json", NARROW), ("new/a.json", NARROW)];
    for hiding in [
        &[("new/sub/b.json", WIDE), ("new/.gitignore", "sub")][..],
        &[
            ("new/sub/b.json", NARROW),
            ("new/c/c.json", WIDE),
            ("new/agentdef.toml", "exclude = [\"c\"]"),
        ],
        &[("new/sub/b.json", r#"{"title": "b"}"#)],
        &[("new/sub/b.json", NARROW), ("new/c.json", r#"{"title": "c", "tools": ["Bash"]}"#)],
    ] {
        let sandbox = Sandbox::with(&[&old[..], hiding].concat());
        let said = sandbox.run("review old new").exits(1).stdout;
        assert!(
            said.contains("did not read") || said.contains("`b` may now use `Bash`"),
            "{hiding:?}"
        );
        assert!(
            sandbox.run("diff old new").exits(1).stdout.contains("(widens access)"),
            "{hiding:?}"
        );
        sandbox.run("review new new").exits(0);
    }
}

#[test]
fn access_prints_an_agent_and_those_that_it_starts() {
    let sandbox = Sandbox::with(&[]);
    let team = sandbox.run("access --output json @examples/agents support").exits(0).json();
    let names: Vec<_> = team["agents"].as_array().unwrap().iter().map(|it| &it["agent"]).collect();
    assert_eq!(names, ["support", "refund-reviewer"]);
    assert!(team["agents"][0]["grants"][0]["file"].as_str().unwrap().ends_with("base.json"));
    sandbox.run("access @examples/agents suport").exits(1).says("did you mean `support`?");
    assert!(sandbox.pipe(NARROW, "access -").exits(0).stdout.contains("may use `Read`"));
    sandbox
        .run("review --ceiling @examples/agents @examples/agents")
        .exits(2)
        .says("a ceiling is one agent");
}

#[test]
fn a_diff_of_two_files_outlives_a_broken_parent() {
    let child = |prompt| {
        format!(r#"{{"configName": "a", "parentAgentKey": "p", "systemPrompt": "{prompt}"}}"#)
    };
    let sandbox =
        Sandbox::with(&[("a.json", &child("x")), ("b.json", &child("y")), ("p.json", "{")]);
    assert_eq!(
        sandbox.run("diff a.json b.json").exits(1).stdout,
        "~ /systemPrompt: \"x\" -> \"y\"\n"
    );
    sandbox.run("review a.json b.json").exits(0);
}

/// A repository with one commit of these files. `None` on a machine without git.
fn committed(files: &[(&str, &str)]) -> Option<Sandbox> {
    let sandbox = Sandbox::with(files);
    let identity = "-c user.name=test -c user.email=test@example.com";
    for arguments in ["init -q", "add -Af", &format!("{identity} commit -qm one")] {
        let mut git = Command::new("git");
        git.args(arguments.split(' ')).current_dir(sandbox.path("")).env_clear();
        assert!(git.status().ok()?.success());
    }
    Some(sandbox)
}

#[test]
fn the_old_side_comes_from_git_and_the_repository_stays_as_it_is() {
    let Some(sandbox) = committed(&[
        ("team/客服/a.json", NARROW),
        ("team/客服/b.json", NARROW),
        (".gitignore", "b.json\nbuild/"),
    ]) else {
        return;
    };
    write_files(&sandbox.path(""), &[("team/build/a.json", WIDE)]);
    sandbox.run("review --base HEAD .").exits(0);

    write_files(&sandbox.path(""), &[("team/客服/b.json", WIDE)]);
    let state = || {
        files(&sandbox.path(""))
            .into_iter()
            .map(|it| (std::fs::read(&it).unwrap(), it))
            .collect::<Vec<_>>()
    };
    let before = state();
    for path in ["team", "team/客服/b.json", "team/../team/客服"] {
        assert!(
            sandbox
                .run(&format!("review --base HEAD {path}"))
                .exits(1)
                .stdout
                .contains("`b` may now use `Bash`")
        );
    }
    assert!(before == state());

    std::fs::remove_file(sandbox.path("team/客服/b.json")).unwrap();
    assert_eq!(
        sandbox.run("review --base HEAD team").exits(0).stdout,
        "narrower: `b` is gone (team/客服/b.json)\nverdict: narrower\n"
    );
    sandbox.run("review --base nothing team").exits(2).says("cannot read the revision `nothing`");
    sandbox.run("review --base=--all team").exits(2);
    sandbox.run("review --base HEAD team/build").exits(1);
    sandbox.run("review --base HEAD team/neither").exits(2);
}

#[test]
#[cfg(unix)]
fn a_link_is_followed_as_it_was_on_each_side() {
    use std::os::unix::fs::symlink;

    let files = [("prod/a.json", NARROW), ("strict/a.json", NARROW), ("loose/a.json", WIDE)];
    let Some(sandbox) = committed(&files) else { return };
    std::fs::remove_dir_all(sandbox.path("prod")).unwrap();
    symlink("loose", sandbox.path("prod")).unwrap();
    for path in ["prod", "prod/a.json", "."] {
        sandbox.run(&format!("review --base HEAD {path}")).exits(1);
    }
    std::fs::remove_file(sandbox.path("prod")).unwrap();
    symlink("strict", sandbox.path("prod")).unwrap();
    sandbox.run("review --base HEAD prod").exits(0);
}

#[test]
fn the_past_of_a_folder_of_subagents_has_its_surroundings() {
    let agent = |name, lines| format!("---\nname: {name}\ndescription: d\n{lines}\n---\n");
    let Some(sandbox) = committed(&[
        (".claude/agents/a.md", &agent("a", "")),
        ("app/.claude/agents/a.md", &agent("a", "tools: Read")),
        ("app/.claude/agents/b.md", &agent("b", "tools: Read")),
        ("plugin/.claude-plugin/plugin.json", r#"{"name": "p"}"#),
        ("plugin/agents/c.md", &agent("c", "tools: Read\npermissionMode: plan")),
        ("plugin/agents/README.md", "# Ours"),
    ]) else {
        return;
    };
    sandbox.run("review --base HEAD plugin/agents").exits(0);
    std::fs::remove_file(sandbox.path("app/.claude/agents/a.md")).unwrap();
    for path in [".", "app", "app/.claude/agents"] {
        let output = sandbox.run(&format!("review --base HEAD {path}")).exits(1).stdout;
        assert!(output.contains("takes its place"), "{path}: {output}");
    }
}
