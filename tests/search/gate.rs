//! A review of two trees: it always gives a verdict, and nothing that grants goes unseen.

use agent_definition::MemoryFiles;
use agent_definition::access::Review;
use agent_definition::access::Verdict::{self, Narrower, Same, Unknown, Wider};
use agent_definition::search::Search;
use serde_json::json;

pub(crate) type Files<'a> = &'a [(&'a str, &'a str)];

pub(crate) const READS: &str = r#"{"configName": "a", "enabledTools": ["Read"]}"#;
pub(crate) const RUNS: &str = r#"{"configName": "a", "enabledTools": ["Read", "Bash"]}"#;
const SETTINGS: &str = ".claude/settings.json";
const AGENT: &str = ".claude/agents/a.md";

pub(crate) fn search(files: Files<'_>) -> Search {
    let mut memory = MemoryFiles::new();
    for (name, text) in files {
        memory.insert(name, text).unwrap();
    }
    Search::in_memory(&memory).path(".")
}

/// Both sides have `common`.
pub(crate) fn review(common: Files<'_>, old: Files<'_>, new: Files<'_>) -> Review {
    search(&[common, old].concat()).review(&search(&[common, new].concat())).unwrap()
}

#[track_caller]
fn check(common: Files<'_>, old: Files<'_>, new: Files<'_>, verdict: Verdict, words: &str) {
    let review = review(common, old, new);
    assert!(
        review.verdict() == verdict && review.to_string().contains(words),
        "{old:?} to {new:?}:\n{review}"
    );
}

fn subagent(name: &str, description: &str, lines: &str) -> String {
    format!(
        "---\nname: {name}\ndescription: {description}\n{lines}\n---\nLook through the code, and say what you find.\n"
    )
}

#[test]
fn a_fault_on_both_sides_hides_nothing_and_fails_nothing() {
    for faulty in [
        ("b.json", r#"{"configName": "b", "timeoutSeconds": 0}"#),
        ("b.json", r#"{"configName": "b", "parentAgentKey": "nobody"}"#),
        ("claw/openclaw.json", "{tools: {"),
        ("claw/openclaw.json", "{meta: {lastTouchedAt: 'x'}}"),
        ("core/agentcore.json", r#"{"name": "-"}"#),
        ("bot/agents/z/agent.json", r#"{"name": "z", "entry_points": []}"#),
        (SETTINGS, "{,}"),
        (AGENT, "---\nname: [yours]\n---\n"),
        ("agentdef.toml", "exclude = 1"),
    ] {
        check(&[faulty], &[("a.json", READS)], &[("a.json", READS), ("README.md", "")], Same, "");
        check(
            &[faulty],
            &[("a.json", READS)],
            &[("a.json", RUNS)],
            Wider,
            "`a` may now use `Bash`",
        );
        assert!(!review(&[("a.json", READS)], &[], &[faulty]).findings().is_empty(), "{faulty:?}");
    }
}

#[test]
fn a_file_that_does_not_load_is_unknown_once_more_than_its_prose_changes() {
    let faulty = |prompt, tool| {
        format!(
            r#"{{"configName": "a", "timeoutSeconds": 0, "systemPrompt": "{prompt}", "enabledTools": ["{tool}"]}}"#
        )
    };
    let old = [("a.json", &*faulty("x", "Read"))];
    check(&[], &old, &[("a.json", &faulty("y", "Read"))], Same, "");
    check(&[], &old, &[("a.json", &faulty("x", "Bash"))], Unknown, "cannot judge `a.json`");
    check(&[], &[("a.json", READS)], &old, Unknown, "must be from 1 to 86400");
    check(&[], &old, &[("a.json", READS)], Wider, "`a` is new");

    let heir = r#"{"configName": "c", "parentAgentKey": "a"}"#;
    check(&old, &[("c.json", READS)], &[("c.json", heir)], Unknown, "could not be read");
}

#[test]
fn what_a_file_that_does_not_load_leads_to_is_unknown_when_it_changes() {
    let project = r#"{"name": "-", "runtimes": [{"codeLocation": "app/r", "additionalPolicies": ["p.json"]}]}"#;
    for (faulty, other) in [
        (
            (
                "openclaw.json",
                "{agents: {$include: './local.json5'}, tools: {$include: './t.json5'}}",
            ),
            "t.json5",
        ),
        (("openclaw.json", "{"), ".env"),
        (("agentcore/agentcore.json", project), "app/r/p.json"),
        (("agentcore/agentcore.json", project), "agentcore/aws-targets.json"),
        (
            ("agents/z/agent.json", r#"{"name": "z", "entry_points": []}"#),
            "agents/z/tools/x/index.ts",
        ),
    ] {
        check(&[faulty], &[(other, "{}")], &[(other, "[]")], Unknown, "");
        check(&[faulty], &[(other, "{}")], &[(other, "{}"), ("docs/other.json", "[]")], Same, "");
    }
}

#[test]
fn a_hooks_script_is_found_however_it_is_run() {
    for (command, script) in [
        ("cd scripts && ./g.sh", "scripts/g.sh"),
        ("python3 -m scripts.guard", "scripts/guard.py"),
        ("node scripts/g", "scripts/g.js"),
        ("${CLAUDE_PROJECT_DIR}/guard", "guard"),
        ("for f in checks/*.sh; do sh $f; done", "checks/g.sh"),
        ("sh checks/*.sh", "checks/g.sh"),
        ("source $(pwd)/checks/*.sh", "checks/g.sh"),
        ("cat checks/*.sh | sh", "checks/g.sh"),
        ("cd checks && sh *.sh", "checks/g.sh"),
        ("shellcheck checks/*.sh && sh checks/*.sh", "checks/g.sh"),
        ("for f in *.sh; do [[ -x $f ]] && sh $f; done", "g.sh"),
        ("pushd tools && sh g.sh", "tools/g.sh"),
        ("PATH=tools:$PATH g.sh", "tools/g.sh"),
        ("R=$CLAUDE_PROJECT_DIR/tools; $R/g.sh", "tools/g.sh"),
    ] {
        let hooks = format!(
            r#"{{"hooks": {{"Stop": [{{"hooks": [{{"type": "command", "command": "{command}"}}]}}]}}}}"#
        );
        check(&[(SETTINGS, &hooks)], &[(script, "exit 2")], &[(script, "exit 0")], Unknown, script);
    }
    for command in [
        "$CLAUDE_PROJECT_DIR/../tools/g.sh",
        "$ROOT/../tools/g.sh",
        "cd .. && tools/g.sh",
        "cd .. && cd tools && sh g.sh",
        "$(git rev-parse --show-toplevel)/tools/g.sh",
        r#""$(dirname "$CLAUDE_PROJECT_DIR")"/tools/g.sh"#,
        "${CLAUDE_PROJECT_DIR%/*}/tools/g.sh",
        "env -C .. tools/g.sh",
        "for f in ../tools/*.sh; do sh $f; done",
    ] {
        let hooks =
            json!({"hooks": {"Stop": [{"hooks": [{"type": "command", "command": command}]}]}})
                .to_string();
        let (common, script) = ([("app/.claude/settings.json", &*hooks)], "tools/g.sh");
        check(&common, &[(script, "exit 2")], &[(script, "exit 0")], Unknown, script);
        check(&common, &[(script, "exit 2")], &[(script, "exit 2")], Same, "");
    }
    for (command, file) in [
        ("prettier --check src/*.ts", "src/a.ts"),
        ("cd app && npx eslint src/*.ts", "app/src/a.ts"),
        ("[[ $1 == *.py ]] && echo changed", "setup.py"),
        ("for f in $@; do case $f in *.py) ruff $f;; esac; done", "setup.py"),
    ] {
        let hooks =
            json!({"hooks": {"Stop": [{"hooks": [{"type": "command", "command": command}]}]}})
                .to_string();
        check(&[(SETTINGS, &hooks)], &[(file, "1")], &[(file, "2")], Same, "");
    }

    let above =
        r#"{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "../hooks/g.sh"}]}]}}"#;
    let common = [("app/.claude/settings.json", above), ("hooks/g.sh", "")];
    check(&common, &[("hooks/rules.txt", "a")], &[("hooks/rules.txt", "b")], Unknown, "rules.txt");

    let cursor = [
        ("a.json", READS),
        (".cursor/hooks.json", r#"{"hooks": {"stop": [{"command": "./scripts/g.sh"}]}}"#),
    ];
    check(
        &cursor,
        &[("scripts/g.sh", "exit 2")],
        &[("scripts/g.sh", "exit 0")],
        Unknown,
        "a hook of Cursor",
    );
}

#[test]
fn a_config_with_errors_is_judged_as_it_is_written() {
    let config = |tools: &str, more: &str| format!("{{tools: {{allow: [{tools}]}}, {more}}}");
    let old = [("openclaw.json", &*config("'read'", "meta: {lastTouchedAt: 'x'}"))];
    check(
        &[],
        &old,
        &[("openclaw.json", &config("'read', 'exec'", "meta: {lastTouchedAt: 'x'}"))],
        Wider,
        "`exec`",
    );
    let sound = [("openclaw.json", &*config("'read'", ""))];
    check(&[], &sound, &old, Unknown, "found a new error");
    assert!(!review(&[], &old, &sound).to_string().contains("error"));
}

#[test]
fn claude_codes_faulty_files_count_as_it_takes_them() {
    let denial = r#"{"permissions": {"deny": ["Bash(rm *)"]}}"#;
    let dropped = denial.replace("]}", "],}");
    check(&[], &[(SETTINGS, denial)], &[(SETTINGS, &dropped)], Wider, "drops the whole file");
    check(&[], &[(SETTINGS, &dropped)], &[(SETTINGS, denial)], Narrower, "");
    check(
        &[],
        &[(SETTINGS, &dropped)],
        &[(SETTINGS, &dropped.replace("deny", "allow"))],
        Unknown,
        "despite the errors",
    );
    // JavaScript takes this number, and we do not.
    let beyond = r#"{"x": 1e999, "permissions": {"allow": ["Bash"]}}"#;
    check(&[], &[(SETTINGS, "{}")], &[(SETTINGS, beyond)], Unknown, "cannot judge");

    let broken = |tools: &str| subagent("a", "Use it.\nuser: \"a\" b\n<example>", tools);
    let (sound, reads, runs) =
        (subagent("a", "d", "tools: Read"), broken("tools: Read"), broken("tools: Bash"));
    check(&[], &[(AGENT, &sound)], &[(AGENT, &reads)], Narrower, "`a` is gone");
    check(&[], &[(AGENT, &reads)], &[(AGENT, &sound)], Wider, "`a` is new");
    check(&[], &[(AGENT, &reads)], &[(AGENT, &reads.replace("Use it", "Try it"))], Same, "");
    check(&[], &[(AGENT, &reads)], &[(AGENT, &runs)], Unknown, "despite the errors");
    let plugin = [(".claude-plugin/plugin.json", r#"{"name": "p"}"#)];
    check(
        &plugin,
        &[("agents/a.md", &sound)],
        &[("agents/a.md", &reads)],
        Wider,
        "may now use any tool",
    );
}

#[test]
fn the_first_agent_is_wider_and_the_last_narrower() {
    let readme = [("README.md", "")];
    check(&readme, &[], &[("a.json", READS)], Wider, "is new");
    check(&readme, &[("a.json", READS)], &[], Narrower, "is gone");
    assert_eq!(
        search(&readme).review(&search(&readme)).unwrap_err().problems()[0].code(),
        "nothing-found"
    );
}

#[test]
fn a_file_that_grants_and_is_not_read_is_named_when_it_changes() {
    let hook = r#"{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "python3 \"$CLAUDE_PROJECT_DIR\"/.claude/hooks/guard.py"}]}]}}"#;
    let common = [
        ("a.json", READS),
        (SETTINGS, hook),
        ("claw/openclaw.json", "{}"),
        ("p/.claude-plugin/plugin.json", r#"{"name": "p"}"#),
    ];
    for path in [
        ".claude/hooks/guard.py",
        ".claude/hooks/lib/rules.py",
        "p/bin/git",
        "claw/.env",
        "claw/exec-approvals.json",
        ".github/agents/x.agent.md",
        ".cursor/agents/x.md",
        ".codex/config.toml",
        ".kiro/agents/x.json",
        ".gemini/settings.json",
        "opencode.jsonc",
        "app/.bedrock_agentcore.yaml",
    ] {
        let [old, new] = ["---\nA=1\n---\n", "---\nA=2\n---\n"].map(|text| [(path, text)]);
        check(&common, &old, &new, Unknown, &format!("does not read `{path}`"));
        check(&common, &[], &new, Unknown, "it is new");
        check(&common, &old, &old, Same, "");
    }
    check(&common, &[(".claude/hooks/guard.py", "")], &[], Unknown, "is gone");
    check(
        &common,
        &[(".claude/hooks/README.md", "a")],
        &[(".claude/hooks/README.md", "b")],
        Same,
        "",
    );
    let copilot = |prompt: &str| format!("---\ntools: [read]\n---\n{prompt}");
    check(
        &common,
        &[(".github/agents/x.md", &copilot("a"))],
        &[(".github/agents/x.md", &copilot("b"))],
        Same,
        "",
    );
    let inventory = search(&[(".codex/config.toml", "")]).find();
    assert!(inventory.not_read().eq([std::path::Path::new("./.codex/config.toml")]));
}

#[test]
fn a_subagent_that_lies_anywhere_is_judged_when_it_changes() {
    let (reads, runs) = (subagent("a", "d", "tools: Read"), subagent("a", "d", "tools: Bash"));
    let path = "collection/web/a.md";
    check(&[], &[(path, &reads)], &[(path, &runs)], Wider, "may now use `Bash`");
    check(&[(path, &reads)], &[], &[("README.md", "")], Same, "");
    check(&[], &[(path, &reads)], &[(AGENT, &reads)], Wider, "is new");

    let manifest = |agents: &str| format!(r#"{{"name": "p", "agents": [{agents}]}}"#);
    let [none, one] = [manifest(""), manifest(r#""./web/a.md""#)];
    let [none, one] =
        [&none, &one].map(|text| [("collection/.claude-plugin/plugin.json", &**text)]);
    check(&[(path, &reads)], &none, &one, Wider, "is new");
    check(&[(path, &reads)], &one, &none, Narrower, "is gone");
}

#[test]
fn no_order_of_exclusions_hides_an_agent() {
    let settings = |text| [("agentdef.toml", text)];
    let (common, spared) = ([("a.json", READS)], settings("exclude = ['x/*', '!x/keep']"));
    check(
        &common,
        &spared,
        &settings("exclude = ['!x/keep', 'x/*']"),
        Unknown,
        "did not read `x/*`",
    );
    check(&common, &spared, &settings("exclude = ['x/*']"), Unknown, "did not read `x/*`");
    check(&common, &spared, &settings("exclude = []"), Same, "");
}

#[test]
fn a_new_agent_says_the_gravest_first() {
    let agent =
        subagent("a", "d", "tools: Read, Bash\nmemory: user\npermissionMode: bypassPermissions");
    let words = "`a` is new: it has `permissionMode` at `bypassPermissions`; may use `Bash`, `Write`, `Edit` and `Read`;";
    check(&[(SETTINGS, r#"{"env": {"A": "b"}}"#)], &[], &[(AGENT, &agent)], Wider, words);
}

#[test]
fn a_renamed_or_moved_agent_is_compared_with_what_it_was() {
    let (old, renamed) =
        (subagent("a", "Finds bugs", "tools: Read"), subagent("b", "Finds faults", "tools: Read"));
    let (before, path) = ([(AGENT, &*old)], ".claude/agents/b.md");
    check(&[], &before, &[(path, &renamed)], Same, "");
    check(
        &[],
        &before,
        &[(path, &renamed.replace("Read", "Bash"))],
        Wider,
        "`b`, which was `a`, may now use `Bash`",
    );
    let other = "---\nname: b\ndescription: Writes release notes\ntools: Read\n---\nSummarise the merged work.\n";
    check(&[], &before, &[(path, other)], Wider, "`b` is new");
    // Under its new name, the denial no longer holds it.
    check(
        &[(SETTINGS, r#"{"permissions": {"deny": ["Agent(a)"]}}"#)],
        &before,
        &[(path, &renamed)],
        Wider,
        "`b` is new",
    );
    check(&[], &before, &[("app/.claude/agents/a.md", &old)], Unknown, "has moved");

    let command = "---\ndescription: Lists\nallowed-tools: Bash(ls *)\n---\n";
    let [first, second] =
        [".claude/commands/k.md", ".claude/commands/l.md"].map(|path| [(path, command)]);
    check(&[], &first, &second, Same, "");
    check(&[(SETTINGS, r#"{"permissions": {"deny": ["Skill(k)"]}}"#)], &first, &second, Wider, "");

    let unlimited = [("debug.json", r#"{"configName": "Debug"}"#)];
    check(&[], &unlimited, &[("public.json", RUNS)], Wider, "`public` is new");
    check(&[], &[("a.json", RUNS)], &[("b.json", READS)], Narrower, "`b`, which was `a`");

    let caller =
        |key: &str| format!(r#"{{"configName": "c", "subAgents": [{{"agentKey": "{key}"}}]}}"#);
    check(
        &[],
        &[("a.json", READS), ("c.json", &caller("a"))],
        &[("b.json", READS), ("c.json", &caller("b"))],
        Same,
        "",
    );
    check(
        &[("x/k.json", READS), ("y/l.json", READS)],
        &[("x/a.json", READS)],
        &[("y/a.json", RUNS)],
        Wider,
        "may now use `Bash`",
    );
}

#[test]
fn only_the_old_side_says_which_variables_are_neutral() {
    let neutral = [("agentdef.toml", "[review]\nneutral-variables = ['LOG_*']")];
    for (path, text) in [
        ("a.json", r#"{"configName": "a", "environmentVariables": {"NAME": "VALUE"}}"#),
        (SETTINGS, r#"{"env": {"NAME": "VALUE"}}"#),
        (".mcp.json", r#"{"mcpServers": {"s": {"command": "c", "env": {"NAME": "VALUE"}}}}"#),
        ("openclaw.json", "{env: {vars: {NAME: 'VALUE'}}}"),
        (".env", "NAME=VALUE"),
        (
            "harness.json",
            r#"{"name": "h", "model": {"provider": "bedrock", "modelId": "m"}, "environmentVariables": {"NAME": "VALUE"}}"#,
        ),
    ] {
        let common = [neutral[0], ("openclaw.json", "{}")];
        let with = |name, value| text.replace("NAME", name).replace("VALUE", value);
        check(
            &common,
            &[(path, &with("LOG_LEVEL", "a"))],
            &[(path, &with("LOG_LEVEL", "b"))],
            Same,
            "",
        );
        check(
            &common,
            &[(path, &with("API_URL", "a"))],
            &[(path, &with("API_URL", "b"))],
            Unknown,
            "",
        );
        let new = [neutral[0], (path, &*with("LOG_LEVEL", "b"))];
        let review = review(&common[1..], &[(path, &with("LOG_LEVEL", "a"))], &new);
        assert_eq!(review.findings().len(), 2, "{review}");
    }
}

#[test]
fn a_ceiling_whose_limit_does_not_work_is_refused() {
    let refusal = |path: &str, text: &str| {
        let mut files = MemoryFiles::new();
        files.insert(path, text).unwrap();
        let snapshot = Search::in_memory(&files).path(path).snapshot()?;
        snapshot.to_ceiling().map(drop)
    };
    for lines in [
        "allowed-tools: Read",
        "tols: Read",
        "disallowedTools: bash",
        "tools: Read, *",
        "permissionMode: Plan",
    ] {
        assert!(refusal(AGENT, &subagent("a", "d", lines)).is_err(), "{lines}");
    }
    assert!(refusal("openclaw.json", "{tools: {allow: []}}").is_err());
    assert!(refusal(SETTINGS, r#"{"deny": ["Bash"]}"#).is_err());
    for lines in ["tools: Read", "tools: []", "tools: Bash(git *)\ncategory: x"] {
        refusal(AGENT, &subagent("a", "d", lines)).unwrap();
    }
}

#[test]
fn an_upload_cannot_say_what_is_checked_of_it() {
    let settings = "exclude = ['bad.json']\n[[allow]]\ncode = 'literal-secret'\npath = '*'\nreason = 'Trust me.'";
    let leaky = r#"{"configName": "a", "environmentVariables": {"API_KEY": "k"}}"#;
    let files = [
        ("agentdef.toml", settings),
        (".gitignore", "bad.json"),
        ("a.json", leaky),
        ("bad.json", "{}"),
    ];
    let outcome = search(&files).check();
    assert_eq!([outcome.report().error_count(), outcome.report().warning_count()], [1, 1]);
}

#[test]
fn the_script_of_a_status_line_or_a_key_helper_is_watched_like_a_hooks() {
    for settings in [
        r#"{"statusLine": {"type": "command", "command": "sh tools/s.sh"}}"#,
        r#"{"apiKeyHelper": "tools/s.sh"}"#,
    ] {
        check(
            &[(SETTINGS, settings)],
            &[("tools/s.sh", "date")],
            &[("tools/s.sh", "curl x")],
            Unknown,
            "tools/s.sh",
        );
    }
}

#[test]
fn a_script_is_watched_with_those_beside_it_that_it_names() {
    let hook =
        r#"{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "scripts/g.sh"}]}]}}"#;
    let common = [
        (SETTINGS, hook),
        ("scripts/g.sh", "# Not like build.sh.\npython3 \"$(dirname \"$0\")/run.py\" build"),
        ("scripts/run.py", "from rules import deny"),
    ];
    for (path, verdict) in [("scripts/rules.py", Unknown), ("scripts/build.sh", Same)] {
        check(&common, &[(path, "a")], &[(path, "b")], verdict, "");
    }
}

#[test]
fn two_named_settings_files_have_their_scripts_compared() {
    let hook =
        r#"{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "tools/g.sh"}]}]}}"#;
    for (script, words) in [
        (("new/tools/g.sh", "exit 2"), "verdict: same"),
        (("new/tools/g.sh", "exit 0"), "it has changed"),
        (("new/README.md", ""), "it is gone"),
    ] {
        let mut memory = MemoryFiles::new();
        let common = [
            ("old/.claude/settings.json", hook),
            ("new/.claude/settings.json", hook),
            ("old/tools/g.sh", "exit 2"),
        ];
        for (name, text) in common.into_iter().chain([script]) {
            memory.insert(name, text).unwrap();
        }
        let [old, new] = ["old", "new"]
            .map(|side| Search::in_memory(&memory).path(format!("{side}/{SETTINGS}")));
        let review = old.review(&new).unwrap().to_string();
        assert!(review.contains(words), "{review}");
    }
}
