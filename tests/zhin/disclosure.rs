use agent_definition::zhin::{Package, Spawn, Workspace};
use serde_json::{Value, json};

use crate::common::repository;
use crate::support::{Root, package};

const MAIN_ONLY: [&str; 5] =
    ["discover", "install_skill", "spawn_task", "tool_search", "run_deferred_task"];

/// Two agents, with a tool in each of the four places. `changes` go into the manifest of `a`.
fn root(changes: Value) -> Root {
    Root::new()
        .agent("a", changes)
        .agent("b", json!({}))
        .tool("tools/p")
        .tool("agents/a/tools/own")
        .tool("agents/b/tools/theirs")
        .skill("skills/s", "tools: [t, bash, agent__b__theirs]")
        .tool("skills/s/tools/t")
        .skill("agents/a/skills/mine", "tags: []")
        .tool("agents/a/skills/mine/tools/u")
}

/// The visible tools, and then after a `|` the withheld ones.
fn tools(workspace: &Workspace, agent: Option<&str>, active: &[&str]) -> String {
    let agent = agent.map(|id| workspace.agent(id).unwrap());
    let disclosure = workspace.disclose(agent, active).unwrap();
    let seen = disclosure.tools.iter().map(|tool| format!("{}={:?}", tool.name, tool.reason));
    let withheld = disclosure.withheld_tools.iter().map(|t| format!("{}={:?}", t.name, t.cause));
    seen.chain(["|".into()]).chain(withheld).collect::<Vec<_>>().join(" ").replace('"', "")
}

#[test]
fn tools_are_disclosed_by_place() {
    let workspace = root(json!({})).discover();
    assert_eq!(
        tools(&workspace, Some("a"), &[]),
        "agent__a__own=Private p=Public \
         | agent__a__skill__mine__u=SkillInactive skill__s__t=SkillInactive"
    );
    assert_eq!(
        tools(&workspace, Some("a"), &["mine", "s"]),
        "agent__a__own=Private p=Public agent__a__skill__mine__u=Skill(agent__a__mine) \
         skill__s__t=Skill(s) bash=Skill(s) | agent__b__theirs=OutOfReach"
    );
    assert_eq!(tools(&workspace, None, &[]), "p=Public | skill__s__t=SkillInactive");
}

#[test]
fn a_list_limits_public_tools_unless_it_is_empty() {
    let listed = ["grep", "own", "skill__s__t", "agent__b__theirs"];
    let workspace = root(json!({"tools": listed})).discover();
    assert_eq!(
        tools(&workspace, Some("a"), &[]),
        "agent__a__own=Private grep=Public | p=NotListed agent__a__skill__mine__u=SkillInactive \
         skill__s__t=SkillInactive agent__b__theirs=OutOfReach"
    );
    assert!(tools(&workspace, Some("a"), &["s"]).contains("bash=NotListed"));
    assert!(tools(&root(json!({"tools": []})).discover(), Some("a"), &[]).contains("p=Public"));
}

#[test]
fn disallowed_tools_are_removed_by_exact_name() {
    let root = root(json!({"disallowed_tools": ["P", "bash", "skill__s__t", "own"]}));
    let workspace = root.discover();
    assert_eq!(
        tools(&workspace, Some("a"), &["s"]),
        "agent__a__own=Private p=Public | agent__a__skill__mine__u=SkillInactive \
         skill__s__t=Disallowed bash=Disallowed agent__b__theirs=OutOfReach"
    );
    let warnings = workspace.report().problems().iter();
    let helps: Vec<_> =
        warnings.map(|it| format!("{} {}", it.pointer(), it.help().unwrap())).collect();
    assert_eq!(
        helps,
        ["/disallowed_tools/3 write `agent__a__own`", "/disallowed_tools/0 did you mean `p`?"]
    );
}

#[test]
fn nothing_gives_a_sub_agent_the_tools_of_the_main_agent() {
    for name in MAIN_ONLY {
        let root = Root::new().agent("a", json!({"tools": [name]})).tool(&format!("tools/{name}"));
        let workspace = root.skill("skills/s", &format!("tools: [{name}]")).discover();
        assert_eq!(tools(&workspace, Some("a"), &["s"]), format!("| {name}=MainAgentOnly"));
        assert_eq!(tools(&workspace, None, &[]), format!("{name}=Public |"));
    }
}

#[test]
fn only_a_visible_skill_can_be_active() {
    let root = root(json!({"skills": ["on"]})).skill("skills/on", "always: true\ntools: [x]");
    let workspace = root.discover();
    let disclosure = workspace.disclose(workspace.agent("a"), &["agent__a__mine"]).unwrap();
    assert_eq!(disclosure.active_skills, ["agent__a__mine", "on"]);
    assert_eq!(
        workspace.disclose(workspace.agent("a"), &["s", "Mine"]).unwrap_err().to_string(),
        "the agent sees no skill `s`\nthe agent sees no skill `Mine` (did you mean `mine`?)"
    );
    assert!(workspace.disclose(workspace.agent("b"), &["agent__a__mine"]).is_err());
}

#[test]
fn a_skill_unlocks_only_what_its_list_names() {
    let root = Root::new()
        .agent("a", json!({}))
        .tool("agents/a/tools/diff")
        .skill("agents/a/skills/s", "tools: [diff, s__by_hand]")
        .tool("agents/a/skills/s/tools/by_hand")
        .tool("agents/a/skills/s/tools/for_got")
        .skill("skills/public", "tools: [diff, grep]");
    assert_eq!(
        tools(&root.discover(), Some("a"), &["s", "public"]),
        "agent__a__diff=Private agent__a__skill__s__by_hand=Skill(agent__a__s) grep=Skill(public) \
         | agent__a__skill__s__for_got=NotUnlocked diff=OutOfReach"
    );
}

#[test]
fn always_unlocks_no_tool() {
    let root = Root::new().skill("skills/s", "always: true\ntools: [x]").tool("skills/s/tools/t");
    let workspace = root.discover();
    assert_eq!(workspace.disclose(None, &[]).unwrap().active_skills, ["s"]);
    assert_eq!(tools(&workspace, None, &[]), "| skill__s__t=SkillInactive");
    assert_eq!(tools(&workspace, None, &["s"]), "skill__s__t=Skill(s) x=Skill(s) |");
}

#[test]
fn a_skill_that_can_unlock_none_of_its_tools_is_not_offered() {
    let root = Root::new()
        .skill("skills/empty", "tags: []")
        .file("skills/empty/tools/t/main.ts", "")
        .skill("skills/foreign", "always: true\ntools: [skill__other__t]")
        .skill("skills/other", "tags: []")
        .tool("skills/other/tools/t");
    let workspace = root.discover();
    assert_eq!(workspace.skill("empty").unwrap().tool_list().unwrap(), ["skill__empty__t"]);
    let disclosure = workspace.disclose(None, &[]).unwrap();
    assert_eq!(json!(disclosure.skills), json!([{"name": "other", "reason": "public"}]));
    assert!(disclosure.active_skills.is_empty());
    assert_eq!(
        workspace.disclose(None, &["empty"]).unwrap_err().to_string(),
        "the agent sees no skill `empty` \
         (Zhin does not offer it, as it can unlock none of the tools on its list)"
    );
}

#[test]
fn a_name_that_two_skills_share_loads_neither() {
    let workspace = root(json!({})).skill("agents/a/skills/s", "tags: []").discover();
    let disclose = |name| workspace.disclose(workspace.agent("a"), &[name]);
    assert_eq!(
        disclose("s").unwrap_err().to_string(),
        "two skills are named `s`, so Zhin loads neither \
         (write `agent__a__s` for the private one, or rename one)"
    );
    assert_eq!(disclose("agent__a__s").unwrap().active_skills, ["agent__a__s"]);
}

#[test]
fn a_tool_folder_without_code_still_limits_its_agent() {
    let workspace = Root::new().agent("a", json!({})).file("agents/a/tools/t/x", "").discover();
    let agent = workspace.agent("a").unwrap();
    assert_eq!(agent.tool_list().unwrap(), ["agent__a__t"]);
    assert!(agent.tools().is_empty() && agent.spawn_tools(&Spawn::new(["bash"])).is_empty());
}

#[test]
fn a_resolved_agent_serializes() {
    let agent =
        Package::from_path(repository("tests/data/zhin/workspace/agents/reviewer")).unwrap();
    let skill = "agent__reviewer__audit";
    assert_eq!(
        serde_json::to_value(agent.resolve(&["audit"]).unwrap()).unwrap(),
        json!({
            "id": "reviewer",
            "prompt": agent.prompt(),
            "budget": {"iterations": 10, "source": "effort"},
            "tools": [
                {"name": "agent__reviewer__diff", "reason": "private"},
                {"name": "agent__reviewer__skill__audit__licences", "reason": "skill", "skill": skill},
            ],
            "skills": [{"name": skill, "reason": "private"}],
            "activeSkills": [skill],
            "withheldTools": [],
        })
    );
}

#[test]
fn spawning_keeps_the_standard_tools_and_those_configured() {
    let standard = "read_file write_file edit_file list_dir glob grep bash web_search web_fetch \
                    generate_image knowledge_search load_tool load_skill";
    let mut spawn =
        Spawn::new(standard.split(' ').chain(MAIN_ONLY).chain(["todo_write", "analyze_media"]));
    assert_eq!(package(json!({"tools": []})).spawn_tools(&spawn).join(" "), standard);

    let agent = package(json!({
        "tools": ["bash", "grep", "glob", "todo_write", "spawn_task"],
        "disallowed_tools": ["grep", "BASH"],
    }));
    assert_eq!(agent.spawn_tools(&spawn), ["glob", "bash"]);
    spawn.subagent_tools = vec!["todo_write".into(), "spawn_task".into()];
    assert_eq!(agent.spawn_tools(&spawn), ["glob", "bash", "todo_write"]);
}

#[test]
fn a_call_that_names_tools_gets_those_that_the_parent_has_loaded() {
    let mut spawn = Spawn::new(["bash", "grep", "glob", "other", "load_tool", "load_skill"]);
    spawn.requested = ["grep", "bash", "other"].map(Into::into).into();
    spawn.parent_loaded = ["grep", "glob", "other"].map(Into::into).into();
    let agent = package(json!({"disallowed_tools": ["load_tool"]}));
    assert_eq!(agent.spawn_tools(&spawn), ["load_skill", "grep"]);
}
