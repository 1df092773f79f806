//! A whole project: its check, its fixes and its review.

use agent_definition::MemoryFiles;
use agent_definition::access::Verdict::{self, Narrower, Same, Unknown, Wider};
use agent_definition::claude::{
    Hook, HookGroup, HooksFile, Marketplace, McpConfig, PluginManifest, Project, Settings, Skill,
};
use agent_definition::convert::{self, TeamConverter};
use agent_definition::format::{Document, Format, Loaded, Options, Redacted, Subject};
use serde_json::{Value, json};

use crate::common::{summary, write_files};
use crate::text;

const SETTINGS: &str = ".claude/settings.json";
const SKILL: &str = ".claude/skills/s/SKILL.md";
const MANIFEST: &str = ".claude-plugin/plugin.json";

fn load(files: &[(&str, &str)]) -> Loaded {
    let mut memory = MemoryFiles::new();
    for (name, text) in files {
        memory.insert(name, text).unwrap();
    }
    Subject::from_memory(&memory, ".").unwrap().load(Format::Claude, &Options::new())
}

fn verdict(old: &[(&str, &str)], new: &[(&str, &str)]) -> Verdict {
    load(old).into_snapshot().unwrap().review(&load(new).into_snapshot().unwrap()).verdict()
}

fn hooks(event: &str, matcher: &str, command: &str) -> Value {
    json!({"hooks": {event: [{"matcher": matcher, "hooks": [{"type": "command", "command": command}]}]}})
}

fn rules(list: &str, rules: &[&str]) -> Value {
    json!({"permissions": {list: rules}})
}

#[test]
fn what_drops_a_file_is_an_error_that_says_what_is_lost() {
    for text in [
        r#"{"permissions": {"deny": ["Bash"],}}"#,
        "// Ours.\n{}",
        r#"{"cleanupPeriodDays": "30"}"#,
        r#"{"permissions": {"deny": "Bash"}}"#,
        r#"{"permissions": {"defaultMode": "acceptedits"}}"#,
        r#"{"hooks": {"PreToolUse": [{"hooks": [{"type": "command"}]}]}}"#,
        r#"{"PreToolUse": [{"hooks": []}]}"#,
        r#"{"hooks": {"PreToolUse": [{"hooks": [{"type": "http", "url": "localhost/x"}]}]}}"#,
        r#"{"spinnerVerbs": {"verbs": ["a"]}}"#,
    ] {
        let report = Settings::check_json(text);
        let error = report.errors().next().unwrap_or_else(|| panic!("{text}"));
        assert!(error.message().ends_with("drops the whole file, with its denials and hooks"));
        assert!(error.location().is_some() && Settings::from_json(text).is_err(), "{text}");
    }
}

#[test]
fn what_loads_and_does_not_work_is_a_warning() {
    for (settings, pointer) in [
        (rules("deny", &["Read(/etc/passwd)"]), "/permissions/deny/0"),
        (rules("deny", &["Write(dist/**)"]), "/permissions/deny/0"),
        (rules("deny", &["bash(ls)"]), "/permissions/deny/0"),
        (rules("allow", &["Bash(git * main:*)"]), "/permissions/allow/0"),
        (json!({"deny": ["Bash"]}), "/deny"),
        (json!({"mcpServers": {}}), "/mcpServers"),
        (json!({"permissions": {"defaultMode": "bypassPermissions"}}), "/permissions/defaultMode"),
        (hooks("PreToolUse", "Bash(git *)", "x"), "/hooks/PreToolUse/0/matcher"),
        (hooks("PreToolUse", "Bash", "exit 1"), "/hooks/PreToolUse/0/hooks/0/command"),
    ] {
        let report = Settings::check_json(&settings.to_string());
        assert!(report.is_valid());
        assert_eq!(summary(report.problems()), [format!("ignored-by-claude {pointer}")]);
    }
    let sound =
        rules("deny", &["Read(//etc/passwd)", "Edit(/dist/**)", "Bash(git push:*)", "mcp__*"]);
    assert!(Settings::check_json(&sound.to_string()).is_empty());
}

#[test]
fn a_fix_is_safe_if_it_brings_only_a_denial_to_life() {
    let fixed = |text: &str| Format::Claude.fix_text(text, &Options::new()).text().to_owned();
    let denial = rules("deny", &["Write(a)"]).to_string();
    assert_eq!(fixed(&denial), denial.replace("Write", "Edit"));
    assert_eq!(
        fixed(r#"{"permissions": {"deny": ["Bash"],}}"#),
        r#"{"permissions": {"deny": ["Bash"]}}"#
    );
    for grant in
        [&rules("allow", &["Write(a)"]).to_string(), r#"{"permissions": {"allow": ["Bash"],}}"#]
    {
        assert_eq!(fixed(grant), grant);
        assert_ne!(
            Format::Claude.fix_text(grant, &Options::new().unsafe_fixes(true)).text(),
            grant
        );
    }
}

#[test]
fn settings_are_reviewed_by_what_they_do() {
    let none = json!({});
    for (old, new, forth, back) in [
        (&none, rules("allow", &["Bash(git push *)"]), Wider, Narrower),
        (&none, rules("deny", &["Read(.env)"]), Narrower, Wider),
        (&none, rules("deny", &["Write(a)"]), Narrower, Wider),
        (&rules("deny", &["Bash(rm *)"]), rules("ask", &["Bash(rm *)"]), Wider, Narrower),
        (
            &rules("allow", &["Bash(git:*)"]),
            rules("allow", &["Bash(git *)", "Bash(git log)"]),
            Same,
            Same,
        ),
        (&rules("deny", &["Read(./.env)"]), rules("deny", &["Read(.ENV)"]), Same, Same),
        (&none, json!({"permissions": {"defaultMode": "acceptEdits"}}), Wider, Narrower),
        (&none, json!({"permissions": {"additionalDirectories": ["../x"]}}), Wider, Narrower),
        (&none, json!({"model": "opus", "_comment": "x"}), Same, Same),
        (
            &rules("allow", &["Bash(find *)"]),
            rules("allow", &["Bash(find . -delete)"]),
            Wider,
            Wider,
        ),
        (&none, json!({"enabledPlugins": {"p@skills-dir": false}}), Narrower, Wider),
        (&none, json!({"keyOfTomorrow": true}), Unknown, Unknown),
        (&none, hooks("PreToolUse", "Bash", "x"), Unknown, Unknown),
        (
            &hooks("PreToolUse", "Edit|Write", "x"),
            hooks("PreToolUse", "Write|Edit", "x"),
            Same,
            Same,
        ),
    ] {
        let (old, new) = (old.to_string(), new.to_string());
        let (old, new) = ([(SETTINGS, &*old)], [(SETTINGS, &*new)]);
        assert_eq!((verdict(&old, &new), verdict(&new, &old)), (forth, back), "{old:?} {new:?}");
    }
}

#[test]
fn a_rule_reaches_only_the_subagents_that_have_its_tool() {
    let (reader, runner) = (text("tools: Read"), text("tools: Bash").replace("name: a", "name: b"));
    let side = |settings: Value| {
        let settings = settings.to_string();
        let files = [
            (SETTINGS, &*settings),
            (".claude/agents/a.md", &reader),
            (".claude/agents/b.md", &runner),
        ];
        load(&files).into_snapshot().unwrap()
    };
    let review = side(json!({})).review(&side(rules("allow", &["Bash(make)"])));
    assert_eq!(Vec::from_iter(review.findings().iter().map(|it| it.agent())), ["(main)", "b"]);
}

#[test]
fn a_skill_counts_for_what_it_grants() {
    let base = (SETTINGS, "{}");
    for (skill, expected) in [
        ("Say hello.", Same),
        ("---\ndescription: d\nmodel: opus\n---\nNot a command: a!`x`", Same),
        ("---\nallowed-tools: Bash(make *)\n---\n", Wider),
        ("Today is !`date`.", Wider),
        ("---\ndescription: a\u{1}b\nallowed-tools: Bash\n---\n", Unknown),
        ("---\ndescription: a\u{1}b\n---\n", Same),
        ("---\nhooks: {Stop: [{hooks: [{type: command, command: x}]}]}\n---\n", Wider),
    ] {
        for path in [SKILL, ".claude/commands/sub/c.md"] {
            assert_eq!(verdict(&[base], &[base, (path, skill)]), expected, "{skill}");
        }
    }
}

#[test]
fn a_skills_other_name_counts_where_a_rule_has_it() {
    let (plain, named) =
        ("---\nallowed-tools: Bash\n---\n", "---\nname: safe\nallowed-tools: Bash\n---\n");
    for (settings, expected) in [(json!({}), Same), (rules("allow", &["Skill(safe)"]), Unknown)] {
        let base = (SETTINGS, &*settings.to_string());
        assert_eq!(verdict(&[base, (SKILL, plain)], &[base, (SKILL, named)]), expected);
    }
}

#[test]
fn a_plugins_agents_are_those_that_it_names() {
    let agent = |name: &str| text("").replace("name: a", &format!("name: {name}"));
    let (usual, named) = (agent("usual"), agent("named"));
    let names = |manifest: (&str, &str)| {
        let files = [manifest, ("agents/usual.md", &usual), ("more/named.md", &named)];
        let snapshot = load(&files).into_snapshot().unwrap();
        Vec::from_iter(snapshot.access().agents().map(|it| it.agent().to_owned()))
    };
    assert_eq!(names((MANIFEST, r#"{"name": "p"}"#)), ["usual"]);
    assert_eq!(names((MANIFEST, r#"{"name": "p", "agents": "./more/named.md"}"#)), ["named"]);
    let entry = json!({"name": "p", "source": "./", "agents": ["./more/named.md"]});
    let marketplace = json!({"name": "m", "owner": {"name": "o"}, "plugins": [entry]}).to_string();
    assert_eq!(names((".claude-plugin/marketplace.json", &marketplace)), ["usual", "named"]);

    let report = PluginManifest::check_json(r#"{"name": "p", "agents": ["./agents"]}"#);
    assert_eq!(summary(report.problems()), ["invalid-format /agents/0"]);
}

#[test]
fn a_path_out_of_a_plugin_is_not_taken_for_one_inside() {
    let manifest = r#"{"name": "p", "agents": ["./../a.md"]}"#;
    let loaded =
        load(&[(MANIFEST, manifest), ("a.md", "---\nname: a\ndescription: d\n---\nHelp.\n")]);
    let report = loaded.report().to_string();
    assert!(report.contains("does not follow a path out of the plugin"), "{report}");
}

#[test]
fn a_packed_server_is_the_same_wherever_its_plugin_lies() {
    let snapshot = |folder: &str| {
        let mut memory = MemoryFiles::new();
        memory.insert(format!("{folder}/a.mcpb"), "").unwrap();
        memory
            .insert(format!("{folder}/{MANIFEST}"), r#"{"name": "p", "mcpServers": "./a.mcpb"}"#)
            .unwrap();
        let market = json!({"name": "m", "owner": {"name": "o"}, "plugins": [{"name": "p", "source": format!("./{folder}")}]});
        memory.insert(".claude-plugin/marketplace.json", market.to_string()).unwrap();
        Subject::from_memory(&memory, ".")
            .unwrap()
            .load(Format::Claude, &Options::new())
            .into_snapshot()
            .unwrap()
    };
    let review = snapshot("p").review(&snapshot("plugins/p"));
    assert_eq!(review.verdict(), Verdict::Same, "{review}");
}

#[test]
fn each_file_comes_back_whole_and_shows_no_secret() {
    fn check<T: Document>(text: &str) {
        let document: T = text.parse().unwrap();
        assert_eq!(document.to_text_like(text).unwrap(), text);
        assert_eq!(T::from_value(document.to_value()).unwrap(), document);
        let shown = document.redacted().unwrap().to_string();
        let all = format!("{document:?} {shown} {}", Format::Claude.redact(text).unwrap());
        assert!(!all.contains("cnry"), "{all}");
        assert_eq!(
            shown.parse::<Redacted<T>>().unwrap().restore(Some(&document)).unwrap(),
            document
        );
    }
    let (command, server) =
        ("psql postgres://me:cnry@db/x", json!({"s": {"command": "c", "env": {"A": "cnry"}}}));
    let mut settings = hooks("Stop", "", command);
    check::<HooksFile>(&settings.to_string());
    settings["env"] = json!({"A": "cnry"});
    settings["apiKeyHelper"] = command.into();
    settings["permissions"] = json!({"allow": [format!("Bash({command})")], "later": 1});
    check::<Settings>(&settings.to_string());
    check::<McpConfig>(&json!({"mcpServers": server}).to_string());
    check::<PluginManifest>(
        &json!({"name": "p", "mcpServers": server, "license": "MIT"}).to_string(),
    );
    let entry = json!({"name": "p", "source": "./p", "mcpServers": server});
    check::<Marketplace>(
        &json!({"name": "m", "owner": {"name": "o"}, "plugins": [entry]}).to_string(),
    );
    check::<Skill>(&format!("---\n# Ours.\nallowed-tools: Bash({command})\n---\nGo.\n"));
}

#[test]
fn what_is_built_is_what_claude_code_reads() {
    let mut settings = Settings::new();
    settings.deny("Bash(rm *)").deny("Bash(rm *)").ask("WebFetch");
    let groups = vec![HookGroup::new(vec![Hook::command("make")])];
    settings.hooks = Some([("Stop".parse().unwrap(), groups)].into());
    let expected = json!({
        "permissions": {"ask": ["WebFetch"], "deny": ["Bash(rm *)"]},
        "hooks": {"Stop": [{"hooks": [{"type": "command", "command": "make"}]}]},
    });
    assert_eq!(settings.to_value(), expected);
    assert!(jsonschema::is_valid(Settings::schema().as_value(), &expected));
    assert!(!jsonschema::is_valid(
        Settings::schema().as_value(),
        &json!({"permissions": {"deny": "Bash"}})
    ));

    let mut skill = Skill::new("Ships it", "Run !`git status` first.\n");
    skill.frontmatter.disable_model_invocation = Some(true);
    let text = "---\ndescription: Ships it\ndisable-model-invocation: true\n---\nRun !`git status` first.\n";
    assert_eq!((&*skill.to_markdown(), skill.inline_commands()), (text, vec!["git status"]));
}

#[test]
fn a_conversion_does_not_shed_the_settings_in_silence() {
    for (settings, widens) in [
        (rules("deny", &["Bash(rm *)"]), true),
        (hooks("PreToolUse", "Bash", "guard"), true),
        (rules("deny", &["WebFetch"]), false),
        (rules("allow", &["Bash(make)"]), false),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let files =
            [(SETTINGS, &*settings.to_string()), (".claude/agents/a.md", &text("tools: Bash"))];
        write_files(folder.path(), &files);
        let team =
            TeamConverter::from_claude_project(&Project::from_path(&folder).unwrap()).unwrap();
        assert_eq!(team.to_claude(&convert::Options::new()).is_err(), widens, "{settings}");
    }
}
