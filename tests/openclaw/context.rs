use agent_definition::Code;
use agent_definition::openclaw::{Config, ContextUsage, Environment, Session, claude_files};

use crate::common::write_files;
use crate::{NEW, OLD, resolve};

#[test]
fn claude_files_come_closest_first_and_stop_at_the_root() {
    let folder = tempfile::tempdir().unwrap();
    let files = ["CLAUDE.md", "r/CLAUDE.md", "r/a/CLAUDE.md/x", "r/a/b/CLAUDE.md"];
    write_files(folder.path(), &files.map(|name| (name, "")));
    let root = folder.path().join("r");
    assert_eq!(
        claude_files(root.join("a/b/c"), &root).unwrap(),
        [root.join("a/b/CLAUDE.md"), root.join("CLAUDE.md")]
    );
    let error = claude_files(root.join("a/../.."), &root).unwrap_err();
    assert_eq!(error.problems()[0].code(), Code::OUTSIDE_ROOT);
}

#[test]
fn bootstrap_files_follow_the_release_and_session() {
    let files = |defaults: &str, release, session| {
        let roster = resolve(&format!("{{agents: {{defaults: {{{defaults}}}}}}}"), release);
        let files = roster.agents()[0].bootstrap_files(&session);
        files.iter().map(|it| format!("{}:{}", it.name, it.max_chars)).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(
        files("", NEW, Session::main()),
        "AGENTS.md:20000 SOUL.md:20000 IDENTITY.md:20000 USER.md:4000 BOOTSTRAP.md:20000 MEMORY.md:20000"
    );
    assert_eq!(files("bootstrapMaxChars: 9", NEW, Session::subagent(1)), "AGENTS.md:9");
    assert_eq!(files("", OLD, Session::subagent(1)), "AGENTS.md:20000 TOOLS.md:20000");
    assert_eq!(files("contextInjection: 'never'", NEW, Session::main()), "");
    assert_eq!(resolve("{}", NEW).agents()[0].bootstrap_total_max_chars(), 60_000);
}

#[test]
fn bootstrap_files_are_read_from_the_workspace_alone() {
    let home = tempfile::tempdir().unwrap();
    write_files(home.path(), &[(".openclaw/workspace/AGENTS.md", "\u{feff}Be brief."), ("x", "")]);
    let roster = Config::new().resolve(&Environment::new(home.path(), "/"));
    let files = roster.agents()[0].bootstrap_files(&Session::main());
    assert_eq!(files[0].read().unwrap().as_deref(), Some("Be brief."));
    assert_eq!(files[1].read().unwrap(), None);
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(home.path().join("x"), &files[1].path).unwrap();
        assert_eq!(files[1].read().unwrap_err().problems()[0].code(), Code::OUTSIDE_ROOT);
    }
}

#[test]
fn the_identity_line_is_one_line() {
    let roster =
        resolve("{agents: {list: [{id: 'a', identity: {name: ' Ada\\n L. '}}, {id: 'b'}]}}", OLD);
    assert_eq!(
        roster.agents()[0].identity_line().unwrap(),
        "You are Ada L., a helpful AI assistant."
    );
    assert_eq!(roster.agents()[1].identity_line(), None);
}

#[test]
fn compaction_is_due_at_the_reserve() {
    let mut usage = ContextUsage::new();
    assert_eq!((usage.remaining("s"), usage.is_compaction_due("s")), (None, false));
    usage.record("s", "m", 159_999);
    assert_eq!((usage.remaining("s"), usage.is_compaction_due("s")), (Some(40_001), false));
    usage.record("s", "m", 160_000);
    assert!(usage.is_compaction_due("s"));
    usage.set_reserve(1_000);
    assert!(!usage.is_compaction_due("s"));
    usage.set_window("m", 8_000);
    assert_eq!((usage.used("s"), usage.remaining("s")), (Some(160_000), Some(0)));
    usage.forget("s");
    assert_eq!(usage.used("s"), None);
}
