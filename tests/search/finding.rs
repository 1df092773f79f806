use std::fs;

use agent_definition::format::{Format, Options};

use crate::common::{as_people_save, files, read};
use crate::{BAD, GOOD, Tree};

const CHILD: &str = r#"{"configName": "c", "parentAgentKey": "base"}"#;
const NONE: [&str; 0] = [];

fn start(tree: &Tree, format: Format, folder: &str) {
    format.init(tree.path(folder), "desk", &Options::new()).unwrap();
}

fn counts(tree: &Tree) -> Vec<String> {
    tree.check().counts().map(|(format, count)| format!("{format} {count}")).collect()
}

#[test]
fn every_format_in_one_folder_is_found_once() {
    for folder in ["", ".hidden/deep/我的 文件"] {
        let tree = Tree::with(&[]);
        for &format in Format::ALL {
            start(&tree, format, folder);
        }
        assert_eq!(tree.problems(), NONE);
        assert_eq!(
            counts(&tree),
            [
                "definition 1",
                "agentcore 1",
                "harness 2",
                "openclaw 1",
                "zhin 1",
                "skill 1",
                "claude 1"
            ]
        );
        assert_eq!(tree.check().path_reports().len(), 6);
    }
}

#[test]
fn a_fault_in_any_document_is_reported_once() {
    let tree = Tree::with(&[("agents/desk/skills/own/SKILL.md", "# Own\nText.\n")]);
    for &format in Format::ALL {
        start(&tree, format, "");
    }
    let inventory = tree.search(&[""]).find();
    let documents: Vec<_> = inventory.found().iter().flat_map(|it| it.documents()).collect();
    assert_eq!(documents.len(), 9);
    for (path, format) in documents {
        let text = read(path);
        let broken = match format {
            Format::Skill => "---\nname: [\n---\nText.\n",
            Format::Claude => "---\n",
            _ => &text[..text.len() - 3],
        };
        fs::write(path, broken).unwrap();
        assert_eq!(tree.problems(), [format!("{} syntax", tree.name(path))]);
        fs::write(path, text).unwrap();
    }
}

#[test]
fn each_format_is_found_however_it_is_saved() {
    for &format in Format::ALL {
        let tree = Tree::with(&[]);
        let main = format.init(tree.path("a"), "desk", &Options::new()).unwrap().remove(0);
        let expected = counts(&tree);
        for (how, bytes) in as_people_save(&read(&main)) {
            let is_refused = format == Format::Zhin && bytes[0] > 0x7f
                || crate::common::is_refused_by_claude(format, how);
            fs::write(&main, bytes).unwrap();
            assert_eq!(counts(&tree), expected, "{format} {how}");
            assert_eq!(tree.check().report().is_valid(), !is_refused, "{format} {how}");
        }
    }
}

#[test]
fn a_lone_definition_is_found_whatever_is_wrong_with_it() {
    let wide: Vec<_> = GOOD.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let huge = format!(r#"{{"configName": "{}"}}"#, "a".repeat(17 << 20));
    for (bytes, code) in [
        (&br#"{"confgName": "a", "tools": {}}"#[..], "missing-key"),
        (br#"{"parentAgentKey": "a"}"#, "missing-key"),
        (br#"{"systemPrompt": "p", "modelName": "m"}"#, "missing-key"),
        (br#"{"description": "a", "configName": "a",}"#, "syntax"),
        (b"{\"description\": \"caf\xe9\", \"configName\": \"a\"}", "encoding"),
        (&wide, "encoding"),
        (huge.as_bytes(), "too-large"),
    ] {
        let tree = Tree::with(&[("good/a.json", GOOD), ("lone/b.JSON", "")]);
        fs::write(tree.path("lone/b.JSON"), bytes).unwrap();
        assert_eq!(tree.problems()[0], format!("lone/b.JSON {code}"));
    }
}

#[test]
fn other_programs_files_are_passed_over() {
    let tree = Tree::with(&[
        ("a.json", GOOD),
        ("package.json", r#"{"name": "x", "description": "y"}"#),
        ("tsconfig.json", "{// c\n}"),
        ("rows.json", "[1]"),
        ("agents/empty.json", ""),
        ("plugin.json", r#"{"name": "x", "description": "y", "skills": []}"#),
        (".a.json", BAD),
        ("card/agent.json", r#"{"name": "A card", "url": "https://example.com"}"#),
        ("data/broken.json", "{"),
        ("docs/skill.md", "---\nname: [\n---\n"),
        ("tools/build.sh", ""),
        ("agents/notes.md", ""),
        ("skills/x/SKILL.md", "# X\nText.\n"),
        ("node_modules/p/a.json", BAD),
        ("deep/.git/a.json", BAD),
    ]);
    let outcome = tree.check();
    assert_eq!(tree.list(outcome.report()), NONE);
    assert_eq!(tree.inputs(&outcome), ["definition a.json", "skill skills/x"]);
    let passed: Vec<_> = outcome.inventory().passed_over().iter().map(|it| tree.name(it)).collect();
    assert_eq!(
        passed,
        ["agents/empty.json", "card/agent.json", "docs/skill.md", "plugin.json", "rows.json"]
    );
}

#[test]
fn in_a_bundle_what_may_be_a_definition_is_one() {
    for text in [
        "",
        "{",
        "{}",
        "null",
        "{a: 1}",
        r#"{"description": "d"}"#,
        r#"{"name": "n", "system_prompt": "p"}"#,
        &format!("[{GOOD}]"),
    ] {
        let tree = Tree::with(&[("team/a.json", GOOD), ("team/b.json", text)]);
        assert!(tree.problems()[0].starts_with("team/b.json "), "{text}");
        assert!(!tree.search(&["team"]).check().report().is_valid());
    }
    let tree = Tree::with(&[("c.json", CHILD), ("base.json", r#"{"name": "b"}"#)]);
    assert_eq!(tree.problems(), ["base.json missing-key", "base.json unknown-key /name"]);
    assert!(tree.check().inventory().passed_over().is_empty());
}

#[test]
fn a_searched_bundle_has_the_problems_of_a_named_one() {
    let mut noisy: serde_json::Value =
        include_str!("../../benches/data/typical.json").parse().unwrap();
    noisy["enabledTools"] = serde_json::json!(["a", "a"]);
    noisy["claudeJsonConfig"] = "{".into();
    noisy["environmentVariables"]["TOKEN"] = "x".into();
    noisy["skills"][1] = noisy["skills"][0].clone();
    let tree = Tree::with(&[
        ("noisy.json", &noisy.to_string()),
        (
            "a.json",
            r#"{"configName": "a", "parentAgentKey": "A", "runtimeMethods": {"mode": "none"}}"#,
        ),
        ("A.json", r#"{"configName": "a", "parentAgentKey": "a"}"#),
        ("orphan.json", r#"{"configName": "a", "inheritSystemPrompt": true}"#),
        ("bad name.json", GOOD),
    ]);
    let named = tree.search(&[""]).format(Format::Definition).check().report().clone();
    assert!(named.problems().len() > 10);
    assert_eq!(tree.check().report(), &named);
}

#[test]
fn gitignore_is_honoured_up_to_the_top_of_the_repository() {
    let tree = Tree::with(&[
        (".gitignore", "*\n"),
        ("inner/.git", "gitdir: elsewhere"),
        ("inner/.gitignore", "/sub/dist/\n*.local.json\nwip/\n"),
        ("inner/.ignore", "*\n"),
        ("inner/sub/a.json", GOOD),
        ("inner/sub/b.local.json", BAD),
        ("inner/sub/dist/a.json", BAD),
        ("inner/sub/agents/wip/agent.json", "{"),
    ]);
    start(&tree, Format::Zhin, "inner/sub");
    for folder in ["inner", "inner/sub"] {
        assert_eq!(tree.list(tree.search(&[folder]).check().report()), NONE);
    }
    for named in ["inner/sub/b.local.json", "inner/sub/dist"] {
        assert!(tree.list(tree.search(&[named]).check().report())[0].contains("out-of-range"));
    }
    fs::remove_dir_all(tree.path(".git")).unwrap();
    assert_eq!(tree.problems(), ["nothing-found"]);
}

#[test]
fn a_folder_with_no_agent_fails() {
    let tree = Tree::with(&[("a/package.json", "{}"), ("b/x.json", "{"), ("c/a.json", GOOD)]);
    let report = tree.search(&["a", "b", "c"]).check().report().clone();
    assert_eq!(tree.list(&report), ["a nothing-found", "b/x.json syntax"]);
}

#[test]
fn a_search_of_no_path_fails() {
    let outcome = agent_definition::search::Search::new().check();
    assert_eq!(outcome.report().to_string(), "no path was given to search");
}

#[test]
#[cfg(unix)]
fn a_workspace_that_is_its_own_data_folder_is_read_once() {
    let tree = Tree::with(&[]);
    start(&tree, Format::Zhin, "");
    std::os::unix::fs::symlink(".", tree.path("data")).unwrap();
    assert_eq!(tree.problems(), NONE);
}

#[test]
fn parts_are_checked_with_their_whole() {
    let tree = Tree::with(&[
        ("a.json", GOOD),
        ("openclaw.json", "{$include: ['roster.json5', 'tools.json']}"),
        ("roster.json5", "{agents: {entries: {a: {model: 3}}}}"),
        ("tools.json", "{tools: {}, /* a comment */}"),
        ("agents/b.json", GOOD),
        ("data/skills/x/SKILL.md", "---\nname: y\n---\nText.\n"),
    ]);
    start(&tree, Format::Zhin, "data");
    start(&tree, Format::AgentCore, "shop");
    tree.add(&[
        ("shop/agentcore.json", r#"{"name": "Other"}"#),
        ("shop/app/Main/harness.json", "{}"),
    ]);
    let mut problems = tree.problems();
    problems.dedup();
    assert_eq!(
        problems,
        [
            "roster.json5 wrong-type /agents/entries/a/model",
            "data/skills/x/SKILL.md skill-name-mismatch /name",
            "shop/app/Main/harness.json missing-key",
            "shop/agentcore.json missing-key",
        ]
    );
}

#[test]
fn what_zhin_would_not_see_is_said() {
    let tree = Tree::with(&[
        ("skills/x/skill.md", "# X\nText.\n"),
        ("zhin.config.yml", ""),
        ("p/agent.json", r#"{"name": "p"}"#),
        ("p/boundaries.md", "B"),
    ]);
    let problems = tree.problems();
    assert!(problems.contains(&"p/agent.json missing-key".to_owned()));
    assert_eq!(problems.last().unwrap(), "skills/x/skill.md unseen-by-zhin");
}

#[test]
fn paths_that_overlap_are_checked_once() {
    let tree = Tree::with(&[("team/a.json", BAD)]);
    start(&tree, Format::Zhin, "");
    let outcome = tree.search(&["team/a.json", "agents/desk", "", "team/../team"]).check();
    assert_eq!(tree.inputs(&outcome), ["zhin ", "definition team/a.json"]);
}

#[test]
fn a_file_that_two_things_lead_to_is_blamed_once() {
    let config = "{agents: {defaults: {$include: 'part.json5'}}}";
    let tree =
        Tree::with(&[("a.json5", config), ("b.json5", config), ("part.json5", "{model: 3}")]);
    start(&tree, Format::AgentCore, "");
    tree.add(&[("app/Main/harness.json", "{")]);
    let outcome = tree.search(&["agentcore", "app", "a.json5", "b.json5"]).check();
    assert_eq!(
        tree.list(outcome.report()),
        ["app/Main/harness.json syntax", "part.json5 wrong-type /agents/defaults/model"]
    );
    assert!(outcome.path_reports().iter().all(|checked| !checked.report.is_valid()));
}

#[test]
fn references_are_followed_where_asked() {
    let tree = Tree::with(&[
        ("team/c.json", CHILD),
        ("team/d.json", CHILD),
        ("team/base.json", r#"{"configName": "b", "parentAgentKey": "gone"}"#),
        ("team/stranger.json", BAD),
    ]);
    let named = || tree.search(&["team/c.json", "team/d.json"]);
    assert_eq!(tree.list(named().check().report()), NONE);
    let report = named().references(true).check().report().clone();
    assert_eq!(tree.list(&report), ["team/base.json unknown-reference /parentAgentKey"]);

    start(&tree, Format::AgentCore, "");
    let harness = "app/Main/harness.json";
    let memory = r#"{"memory": {"mode": "existing", "name": "Gone"},"#;
    tree.add(&[(harness, &read(tree.path(harness)).replacen('{', memory, 1))]);
    assert_eq!(tree.list(tree.search(&[harness]).check().report()), NONE);
    let report = tree
        .search(&[harness, "agentcore/agentcore.json"])
        .references(true)
        .check()
        .report()
        .clone();
    assert_eq!(tree.list(&report), ["app/Main/harness.json unknown-reference /memory/name"]);
}

#[test]
fn the_order_is_stable_and_progress_adds_up() {
    let tree = Tree::with(&[]);
    for index in 0..300 {
        tree.add(&[(&format!("t{}/a{index}.json", index % 30), BAD)]);
    }
    let search = tree.search(&[""]);
    let paths: Vec<_> = search.check().path_reports().iter().map(|it| it.path.clone()).collect();
    let mut sorted = files(&tree.path(""));
    sorted.sort();
    assert_eq!(paths, sorted[1..]);
    let progress = search.progress();
    assert_eq!((progress.seen, progress.found, progress.checked), (332, 300, 300));
}

#[test]
#[cfg(unix)]
fn links_and_pipes_neither_trap_nor_pass_unseen() {
    use std::os::unix::fs::symlink;

    let outside = Tree::with(&[("a.json", BAD)]);
    let tree = Tree::with(&[("team/a.json", GOOD), ("pipes/x", ""), ("trap/a.json", GOOD)]);
    symlink(".", tree.path("loop")).unwrap();
    symlink(outside.path(""), tree.path("shared")).unwrap();
    symlink(outside.path("a.json"), tree.path("team/b.json")).unwrap();
    symlink("gone", tree.path("team/c.json")).unwrap();
    let pipes = ["pipes/openclaw.json", "pipes/other.json", "team/d.json", "trap/.gitignore"];
    let made = std::process::Command::new("mkfifo").args(pipes.map(|it| tree.path(it))).status();
    assert!(made.unwrap().success());
    let outcome = tree.check();
    let codes: Vec<_> = outcome.report().problems().iter().map(|it| it.code().as_str()).collect();
    assert_eq!(codes, ["io", "missing-file", "outside-root", "out-of-range", "io", "skipped"]);
    assert_eq!(outcome.inventory().passed_over(), [tree.path("shared")]);
}
