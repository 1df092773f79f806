use agent_definition::access::Part;
use agent_definition::access::Verdict::{Narrower, Same, Unknown, Wider};
use agent_definition::format::{Format, Options, Snapshot, Subject};
use agent_definition::zhin::Workspace;
use serde_json::{Value, json};

use crate::common::{repository, write_files};
use crate::{assert_verdicts, patched};

pub(crate) fn manifest() -> Value {
    json!({
        "name": "A", "version": "1.0.0", "description": "d", "trigger_rules": {},
        "entry_points": ["system.md", "boundaries.md", "conventions.md"],
    })
}

#[test]
fn manifests() {
    assert_verdicts(
        Format::Zhin,
        &manifest(),
        &[
            (
                json!({}),
                json!({"tools": [], "skills": [], "scopes": [], "effort": "max", "model": "m"}),
                Same,
            ),
            (json!({"tools": ["grep"]}), json!({"tools": [" grep ", "spawn_task"]}), Same),
            (json!({"tools": ["*"]}), json!({"tools": ["bash"]}), Wider),
            (json!({}), json!({"disallowed_tools": ["bash"]}), Narrower),
            (
                json!({"tools": ["grep"], "disallowed_tools": ["bash"]}),
                json!({"tools": ["grep"]}),
                Same,
            ),
            (json!({}), json!({"skills": ["a"]}), Narrower),
            (json!({}), json!({"platforms": ["qq"]}), Narrower),
            (json!({}), json!({"permissions": ["admin"]}), Narrower),
            (json!({"permissions": ["admin"]}), json!({"permissions": ["admin", "x"]}), Narrower),
            (json!({"permissions": ["admin"]}), json!({"permissions": ["x"]}), Wider),
            (json!({"role": "reviewer"}), json!({"role": "worker"}), Wider),
            (json!({"role": "reviewer"}), json!({"role": "planner"}), Same),
            (json!({"role": "reviewer"}), json!({"role": "absent"}), Wider),
            (
                json!({"role": "reviewer", "context_mode": "fresh"}),
                json!({"role": "worker", "context_mode": "fresh"}),
                Same,
            ),
            (json!({"context_mode": "fork"}), json!({"context_mode": "fresh"}), Narrower),
            (json!({"memory": "user"}), json!({"memory": "agent"}), Unknown),
        ],
    );
}

#[test]
fn collaboration() {
    let with = |key: &str, value: Value| json!({"collaboration": {key: value}});
    let (contacts, callers) = (|it| with("contacts", it), |it| with("accepts_from", it));
    assert_verdicts(
        Format::Zhin,
        &manifest(),
        &[
            (json!({}), json!({"collaboration": {}}), Same),
            (json!({}), contacts(json!([])), Same),
            (json!({}), contacts(json!(["b"])), Wider),
            (json!({}), contacts(json!(["self"])), Wider),
            (contacts(json!(["b", "c"])), contacts(json!(["c"])), Narrower),
            (json!({}), callers(json!(["human"])), Narrower),
            (json!({}), callers(json!([])), Narrower),
            (callers(json!(["human"])), callers(json!(["human", "b"])), Wider),
            (json!({}), with("budget", json!({"tokens": 9})), Same),
        ],
    );
}

#[test]
fn a_gain_reaches_those_that_have_the_agent_as_a_contact() {
    let tight = json!({"tools": ["grep"], "collaboration": {"contacts": ["open"]}});
    let tight = patched(&manifest(), &tight).to_string();
    let open = patched(&manifest(), &json!({"disallowed_tools": ["bash"]})).to_string();
    let old = workspace(&[("agents/tight/agent.json", &tight), ("agents/open/agent.json", &open)]);
    let review = old.review(&workspace(&[("agents/tight/agent.json", &tight)]));
    let found: Vec<_> = review.findings().iter().map(|it| (it.agent(), it.verdict())).collect();
    assert_eq!(found, [("open", Wider), ("tight", Wider)]);
}

/// A workspace with an agent `open` that has no lists, and one `tight` that has.
fn workspace(more: &[(&str, &str)]) -> Snapshot {
    let folder = tempfile::tempdir().unwrap();
    for (id, fields) in
        [("open", json!({})), ("tight", json!({"tools": ["grep"], "skills": ["notes"]}))]
    {
        let manifest = patched(&manifest(), &fields).to_string();
        let files = [
            ("agent.json", &*manifest),
            ("system.md", "a"),
            ("boundaries.md", "b"),
            ("conventions.md", "c"),
        ];
        write_files(&folder.path().join("agents").join(id), &files);
    }
    write_files(
        folder.path(),
        &[("skills/notes/SKILL.md", "---\npermissions: [admin]\n---\nTake notes.")],
    );
    write_files(folder.path(), more);
    Subject::from_path(folder.path()).unwrap().snapshot(Format::Zhin, &Options::new()).unwrap()
}

#[test]
fn what_is_on_disk_reaches_those_that_may_use_it() {
    let (old, notes) = (workspace(&[]), "skills/notes/SKILL.md");
    let all = &["(main)", "open", "tight"][..];
    for (file, text, verdict, agents) in [
        ("tools/deploy/index.ts", "", Wider, &["(main)", "open"][..]),
        ("agents/open/tools/deploy/index.ts", "", Wider, &["open"]),
        ("agents/tight/skills/own/SKILL.md", "Do.", Wider, &["tight"]),
        ("skills/other/SKILL.md", "Do.", Wider, &["(main)", "open"]),
        ("skills/notes/tools/save/index.ts", "", Wider, all),
        (notes, "---\npermissions: [admin]\ntools: [bash]\n---\nTake notes.", Wider, all),
        (notes, "Take notes.", Wider, all),
        // Zhin sees no frontmatter after a byte order mark.
        (notes, "\u{feff}---\npermissions: [admin]\n---\nTake notes.", Unknown, all),
        (notes, "---\npermissions: [admin]\nkeywords: [a]\n---\nTake more notes.", Same, &[]),
    ] {
        let new = workspace(&[(file, text)]);
        let review = old.review(&new);
        let failing = review.findings().iter().filter(|it| !it.verdict().passes());
        let reached: Vec<_> = failing.map(|it| it.agent()).collect();
        assert_eq!((review.verdict(), &reached[..]), (verdict, agents), "{file}: {review}");
        assert_eq!(old.diff(&new).unwrap().widens(), !verdict.passes(), "{file}");
    }
}

#[test]
fn to_lose_the_only_private_tool_is_to_lose_the_list() {
    let review = workspace(&[("agents/open/tools/deploy/index.ts", "")]).review(&workspace(&[]));
    assert_eq!(review.findings()[0].reason(), "`open` may now use any tool as Zhin starts it");
}

#[test]
fn an_agent_may_use_all_that_is_disclosed_to_it() {
    let workspace = Workspace::discover([repository("tests/data/zhin/workspace")]).unwrap();
    let (team, mut asked) = (workspace.access().unwrap(), 0);
    for package in workspace.agents() {
        let (access, disclosure) =
            (team.agent(package.id()).unwrap(), workspace.disclose(Some(package), &[]).unwrap());
        for (part, visible) in [(Part::Tools, disclosure.tools), (Part::Skills, disclosure.skills)]
        {
            for visible in visible {
                assert_eq!(access.allows(part, &visible.name), Some(true), "{}", visible.name);
                asked += 1;
            }
        }
        assert_eq!(access.allows(Part::Tools, "spawn_task"), Some(false));
    }
    assert!(asked > 3);
}

#[test]
fn the_entry_agent_has_no_remote_peer_until_it_lists_one() {
    let entry = |collaboration: Value| {
        let manifest = patched(&manifest(), &json!({"collaboration": collaboration})).to_string();
        let prompts =
            ["system", "boundaries", "conventions"].map(|it| format!("agents/zhin/{it}.md"));
        let mut files = vec![("agents/zhin/agent.json", &*manifest)];
        files.extend(prompts.iter().map(|path| (&**path, "a")));
        workspace(&files)
    };
    for key in ["contacts", "accepts_from"] {
        let verdict = |name: &str| entry(json!({})).review(&entry(json!({key: [name]}))).verdict();
        assert_eq!([verdict("open"), verdict("remote://p/a")], [Narrower, Wider]);
    }
}
