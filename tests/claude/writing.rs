use agent_definition::claude::{NameList, Subagent};
use agent_definition::format::{Document, Format, MergePatch, OpenFile};

use crate::common::{files, json_lines, read, repository, shared};
use crate::{agent, text};

#[test]
fn any_text_is_written_so_that_it_reads_back() {
    let pieces = [
        "---", "-", ": ", " #", "\n", "\r", "\"", "'", "\\", "*", "[", "客", " ", "a", "\u{85}",
        "<<",
    ];
    let originals = json_lines(repository("tests/data/claude/cases.jsonl"));
    let mut rng = fastrand::Rng::with_seed(18);
    for _ in 0..1_000 {
        let mut words =
            || (0..rng.usize(1..6)).map(|_| rng.choice(pieces).unwrap()).collect::<String>();
        let (description, key, value, body) = (words(), words(), words(), words());
        let original = rng.choice(&originals).unwrap()["text"].as_str().unwrap();
        let mut agent = original.parse().unwrap_or_else(|_| Subagent::new("a", "d", "").unwrap());
        agent.frontmatter.description = description.parse().unwrap();
        agent.frontmatter.extra.insert(key.clone(), serde_json::json!([{key: value}]));
        agent.frontmatter.tools = Some(NameList::from_iter(["Read"]));
        agent.body = body;
        let text = agent.to_markdown();
        assert_eq!(text.parse::<Subagent>().ok(), Some(agent), "{original:?} {text:?}");
    }
}

#[test]
fn an_edit_keeps_comments_and_a_colon_that_yaml_refuses() {
    let original = "---\r\nname: a # ours\r\n# why\r\ndescription: d\r\n---\r\nBody.";
    let mut agent: Subagent = original.parse().unwrap();
    agent.frontmatter.description = "a --- b".parse().unwrap();
    assert_eq!(
        agent.to_markdown(),
        original.replace("description: d", r#"description: "a --\x2d b""#)
    );

    let folder = tempfile::tempdir().unwrap();
    let (path, original) =
        (folder.path().join("a.md"), "\u{feff}---\nname: a\ndescription: Use: it\n---\n");
    std::fs::write(&path, original).unwrap();
    assert_eq!(Subagent::from_path(&path).unwrap().to_markdown(), original);
    let mut file = OpenFile::<Subagent>::from_path(&path).unwrap();
    file.frontmatter.tools = Some(NameList::default());
    file.save().unwrap();
    assert_eq!(read(&path), original.replace("it\n", "it\ntools: []\n"));
}

#[test]
fn secrets_are_masked_and_restored() {
    let lines = "mcpServers:\n  - a: {command: b, env: {K: hunter2}}\nhooks:\n  Stop: [{hooks: [{type: command, command: run --token hunter2}]}]";
    let (stored, shown) = (agent(lines), Format::Claude.redact(&text(lines)).unwrap());
    assert!(shown.contains("name: a") && !shown.contains("hunter2"), "{shown}");
    assert_eq!(stored.redacted().unwrap().restore(Some(&stored)).unwrap(), stored);
    assert!(Format::Claude.redact(&text(&format!("# ---\n{lines}"))).is_err());
    let patch: MergePatch = r#"{"frontmatter": {"model": "opus"}}"#.parse().unwrap();
    assert_eq!(patch.apply(&stored).unwrap().frontmatter.model(), "opus");
}

#[test]
#[ignore = "needs AGENT_DEFINITION_SHARED"]
fn public_files_load_come_back_and_convert() {
    use agent_definition::convert::{Converter, Options};

    let mut paths = files(&shared("claude/real"));
    paths.retain(|path| path.extension().is_some_and(|end| end == "md"));
    assert!(paths.len() > 10);
    for path in paths {
        let agent = Subagent::from_path(&path).unwrap();
        assert_eq!(agent.to_markdown(), read(&path));
        assert!(agent.warnings().is_empty(), "{path:?}");
        let definition =
            Converter::from_claude(&agent).unwrap().to_definition(&Options::new()).unwrap();
        assert_eq!(definition.losses, []);
        let back =
            Converter::from_definition(&definition.value).to_claude(&Options::new()).unwrap().value;
        assert_eq!((back.prompt(), back.description()), (agent.prompt(), agent.description()));
        assert_eq!(back.effective_tools().unwrap(), agent.effective_tools().unwrap());
    }
}
