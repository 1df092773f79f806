use agent_definition::format::{Format, Options};
use agent_definition::openclaw::Release;
use agent_definition::search::configured_release;

use crate::common::{as_people_save, read, repository};
use crate::{BAD, GOOD, Tree, WARNED};

const NONE: [&str; 0] = [];
const OLD_CONFIG: &str = "{agents: {defaults: {contextTokens: 1}}}";

fn allow(code: &str, path: &str) -> String {
    format!("[[allow]]\ncode = '{code}'\npath = '{path}'\nreason = 'r'\n")
}

#[test]
fn a_warning_is_accepted_by_code_path_and_pointer() {
    let accepted = |settings: &str| {
        let tree = Tree::with(&[("team/deep/a.json", WARNED), ("agentdef.toml", settings)]);
        let outcome = tree.check();
        let is_unused = !outcome.inventory().report().is_empty();
        assert_eq!(is_unused, outcome.accepted() == 0, "{settings}");
        assert_eq!(outcome.path_reports()[0].report.problems().len(), 2 - outcome.accepted());
        outcome.accepted()
    };
    for path in
        ["team/deep/a.json", "./team/*/a.json", "**/a.json", "**", "team", "team/", "*/deep", "."]
    {
        assert_eq!(accepted(&allow("literal-secret", path)), 2, "{path}");
    }
    for path in ["a.json", "*.json", "team/*", "tea", "other/**"] {
        assert_eq!(accepted(&allow("literal-secret", path)), 0, "{path}");
    }
    assert_eq!(accepted(&allow("duplicate-item", "**")), 0);
    assert_eq!(accepted(&allow("literal-secrets", "**")), 0);
    for (pointer, count) in
        [("/environmentVariables", 2), ("/environmentVariables/TOKEN", 1), ("/environment", 0)]
    {
        let settings = allow("literal-secret", "**") + &format!("pointer = '{pointer}'");
        assert_eq!(accepted(&settings), count, "{pointer}");
    }
}

#[test]
fn an_error_cannot_be_accepted() {
    let settings = allow("out-of-range", "a.json") + &allow("literal-secret", "a.json");
    let tree = Tree::with(&[("a.json", BAD), ("agentdef.toml", &settings)]);
    let report = tree.check().report().clone();
    assert_eq!(
        tree.list(&report),
        ["agentdef.toml unused-setting /allow/0", "a.json out-of-range /timeoutSeconds"]
    );
    assert!(report.problems()[0].message().ends_with("errors cannot be accepted"));
}

#[test]
fn an_entry_is_called_unused_only_by_a_run_that_could_have_used_it() {
    let settings = "exclude = ['b/gone', 'gone']\n".to_owned()
        + &allow("literal-secret", "b/*.json")
        + &allow("skill-without-steps", "**");
    let tree = Tree::with(&[("a/a.json", GOOD), ("b/b.json", GOOD), ("agentdef.toml", &settings)]);
    let unused = |path: &str| {
        let report = tree.search(&[path]).check().report().clone();
        report.problems().iter().map(|it| it.pointer().to_string()).collect::<Vec<_>>()
    };
    assert_eq!(unused(""), ["/exclude/0", "/exclude/1", "/allow/0"]);
    assert_eq!(unused("b"), ["/exclude/0", "/allow/0"]);
    assert_eq!(unused("a"), NONE);
    assert_eq!(unused("b/b.json"), NONE);
}

#[test]
fn exclusions_are_lines_of_a_gitignore() {
    for pattern in
        ["fixtures", "fixtures/", "./tests/fixtures", "tests/**", "**/fixtures/*.json", "b*.json"]
    {
        let settings = format!("exclude = ['{pattern}']");
        let tree = Tree::with(&[
            ("a.json", GOOD),
            ("tests/fixtures/b.json", BAD),
            ("agentdef.toml", &settings),
        ]);
        assert_eq!(tree.problems(), NONE, "{pattern}");
        assert!(!tree.search(&["tests/fixtures/b.json"]).check().report().is_valid());
    }
    let tree = Tree::with(&[
        ("a.json", BAD),
        ("b.json", BAD),
        ("agentdef.toml", "exclude = ['*.json', '!b.json']"),
    ]);
    assert_eq!(tree.problems(), ["b.json out-of-range /timeoutSeconds"]);
}

#[test]
fn an_excluded_part_is_reported_only_if_a_checked_agent_needs_it() {
    let tree = Tree::with(&[
        ("agentdef.toml", "exclude = ['base.json', 'wip', 'app', 'part.json5', '*.md']"),
        ("child.json", r#"{"configName": "c", "parentAgentKey": "base"}"#),
        ("base.json", BAD),
        ("agents/wip/agent.json", "{"),
        ("openclaw.json", "{$include: 'part.json5'}"),
        ("part.json5", "{"),
    ]);
    for format in [Format::Zhin, Format::AgentCore] {
        format.init(tree.path(""), "desk", &Options::new()).unwrap();
    }
    tree.add(&[("app/Main/harness.json", "{"), ("agents/desk/system.md", "")]);
    assert_eq!(
        tree.problems(),
        [
            "base.json out-of-range /timeoutSeconds",
            "part.json5 syntax",
            "agents/desk/system.md blank"
        ]
    );
    let inventory = tree.search(&[""]).find();
    let mut documents = inventory.found().iter().flat_map(|found| found.documents());
    assert!(documents.all(|(_, format)| format != Format::Harness));
}

#[test]
fn the_nearest_file_applies_and_none_above_the_repository() {
    let tree = Tree::with(&[
        ("agentdef.toml", "release = '2026.7.1'\nexclude = ['vendor']"),
        ("vendor/agentdef.toml", "broken"),
        ("a/deep/openclaw.json", OLD_CONFIG),
        ("b/agentdef.toml", "exclude = ['x.json']"),
        ("b/x.json", BAD),
        ("b/openclaw.json", OLD_CONFIG),
    ]);
    assert_eq!(tree.problems(), ["b/openclaw.json unknown-key /agents/defaults/contextTokens"]);
    let file = tree.search(&["a/deep/openclaw.json"]);
    assert!(file.check().report().is_empty());
    assert!(!file.options(Options::new().release(Release::NEWEST)).check().report().is_valid());

    let release = || configured_release(tree.path("a/deep")).unwrap();
    assert_eq!(release(), Some(Release::V2026_7_1));
    tree.add(&[("a/.git/HEAD", "")]);
    assert_eq!(release(), None);
}

#[test]
fn faults_are_located_and_set_nothing() {
    for (text, expected) in [
        ("exclude = [", "1:12: unclosed array, expected `]`"),
        ("release = “2026.7.1”", "1:11: curly quotes are not TOML (use straight `\"`)"),
        (
            "# 客服\nexcludes = []",
            "2:1: /excludes: unknown key `excludes` (did you mean `exclude`?)",
        ),
        (
            "exclude = ['a[']",
            "1:12: /exclude/0: `a[` is not a glob: unclosed character class; missing ']'",
        ),
        ("[[allow]]\ncode = 'lossy'\npath = 'a'", "1:1: /allow/0: missing key `reason`"),
        (
            "[allow]",
            "1:1: /allow: expected an array, found an object (write `[[allow]]` above each entry)",
        ),
        (
            &(allow("lossy", "a") + "pointer = 'x'"),
            "5:11: /allow/0/pointer: a JSON Pointer is empty or starts with `/`",
        ),
    ] {
        let tree = Tree::with(&[("a.json", WARNED), ("agentdef.toml", text)]);
        let error = configured_release(tree.path("")).unwrap_err().to_string();
        assert_eq!(error.split_once("agentdef.toml:").unwrap().1, expected);
    }
    let tree =
        Tree::with(&[("a.json", BAD), ("agentdef.toml", "exclude = ['a.json']\nrelease = 7")]);
    assert_eq!(
        tree.problems(),
        ["agentdef.toml wrong-type /release", "a.json out-of-range /timeoutSeconds"]
    );
}

#[test]
fn the_manuals_file_is_read_however_it_is_saved() {
    let page = read(repository("docs/repository.md"));
    let text = page.split("```toml\n").nth(1).unwrap().split("```").next().unwrap();
    let warned = r#"{"configName": "a", "environmentVariables": {"API_KEY": "x"}}"#;
    let tree = Tree::with(&[
        ("tests/fixtures/a.json", BAD),
        ("agents/a.draft.json", BAD),
        ("agents/demo.json", warned),
        ("openclaw.json", OLD_CONFIG),
    ]);
    for (how, bytes) in as_people_save(text) {
        std::fs::write(tree.path("agentdef.toml"), bytes).unwrap();
        assert_eq!(tree.problems(), NONE, "{how}");
    }
}
