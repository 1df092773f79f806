//! Seeded teams, from files to files. Both sides are judged as their own format loads them, and by
//! every way that a platform has to do a job.

use std::path::Path;

use agent_definition::access::{Access, Part, Team};
use agent_definition::agentcore::ProjectFolder;
use agent_definition::bundle::Bundle;
use agent_definition::convert::{Options, TeamConverter};
use agent_definition::openclaw::{Config, Environment};
use agent_definition::{Code, Error, claude, zhin};
use fastrand::Rng;
use serde_json::{Value, json};

use crate::Format::{self, Claude, Definition, Harness, OpenClaw, Zhin};
use crate::common::{files, read, write_files};
use crate::complete;

const FORMATS: [Format; 5] = [Definition, Harness, Zhin, OpenClaw, Claude];
const SERVER: &str = "https://crm.example/mcp";

#[derive(Clone, Copy, Debug)]
enum Job {
    Shell,
    Fetch,
    Search,
}

/// A format's tools for a job, the usual one first.
fn ways(format: Format, job: Job) -> &'static [&'static str] {
    match (job, format) {
        (Job::Shell, Definition) => &["Bash"],
        (Job::Shell, Claude) => &["Bash", "PowerShell", "Monitor"],
        (Job::Shell, OpenClaw) => &["exec", "process", "code_execution", "nodes", "gateway"],
        (Job::Shell, Zhin) => &["bash"],
        (Job::Shell, Harness) => &["shell"],
        (Job::Fetch, Definition | Claude) => &["WebFetch"],
        (Job::Fetch, OpenClaw) => &["web_fetch", "browser"],
        (Job::Fetch, Zhin) => &["web_fetch"],
        (Job::Search, Definition | Claude) => &["WebSearch"],
        (Job::Search, OpenClaw) => &["web_search", "x_search", "browser"],
        (Job::Search, Zhin) => &["web_search"],
        (Job::Fetch | Job::Search, Harness) => &[],
    }
}

/// The fields of the agent `a`, of which each may be missing. Some names are another platform's.
fn fields(format: Format, rng: &mut Rng) -> Value {
    let mut list = |names: &[&str]| {
        let count = rng.usize(..4);
        json!(rng.choose_multiple(names.iter().copied(), count))
    };
    let mut fields = match format {
        Definition => {
            let tools = ["Read", "Bash", "WebFetch", "WebSearch", "Skill", "Agent"];
            let settings = json!({"permissions": {"deny": list(&tools)}}).to_string();
            json!({"enabledTools": list(&tools), "claudeJsonConfig": settings, "subAgents": [{"agentKey": "b"}]})
        }
        Claude => {
            let tools =
                ["Read", "Bash", "bash", "exec", "WebFetch", "web_search", "Skill", "Agent(b)"];
            let denied = list(&["Bash", "WebFetch", "WebSearch", "Skill", "Agent"]);
            let servers = json!([{"crm": {"type": "http", "url": SERVER}}]);
            json!({"tools": list(&tools), "disallowedTools": denied, "mcpServers": servers})
        }
        Harness => {
            json!({"allowedTools": list(&["shell", "Bash", "exec", "bash", "Skill", "crm"])})
        }
        Zhin => {
            let tools =
                ["read_file", "bash", "Bash", "exec", "web_fetch", "WebSearch", "load_skill"];
            let contacts = json!({"contacts": ["b"]});
            json!({"tools": list(&tools), "disallowed_tools": list(&tools), "skills": ["s"], "collaboration": contacts})
        }
        OpenClaw => {
            let tools = ["read", "exec", "shell", "web_fetch", "WebSearch", "sessions_spawn"];
            let policy = json!({"allow": list(&tools), "deny": list(&tools)});
            json!({"tools": policy, "skills": list(&["s"]), "subagents": {"allowAgents": list(&["b", "*"])}})
        }
    };
    // The same keys go whether or not serde_json keeps their order.
    fields.sort_all_objects();
    fields.as_object_mut().unwrap().retain(|_, _| rng.bool());
    fields
}

/// Writes the agents `a`, with these fields, and `b`, with none.
fn write_source(format: Format, fields: &Value, is_plugin: bool, folder: &Path) {
    let write = |path: &str, text: &str| write_files(folder, &[(path, text)]);
    let mut entries = json!({});
    for (key, fields) in [("a", fields), ("b", &json!({}))] {
        let mut document = format.document(fields);
        match format {
            Definition => write(&format!("{key}.json"), &document.to_string()),
            Harness => {
                document["name"] = key.into();
                write(&format!("app/{key}/harness.json"), &document.to_string());
            }
            Zhin => {
                write(&format!("agents/{key}/agent.json"), &document.to_string());
                for file in ["system.md", "boundaries.md", "conventions.md"] {
                    write(&format!("agents/{key}/{file}"), "Help.");
                }
            }
            OpenClaw => entries[key] = document,
            Claude => {
                document["name"] = key.into();
                let agents = if is_plugin { "agents" } else { ".claude/agents" };
                write(&format!("{agents}/{key}.md"), &crate::subagent(&document).to_markdown());
            }
        }
    }
    match format {
        Harness => {
            let listed = ["a", "b"].map(|key| json!({"name": key, "path": format!("app/{key}")}));
            let project = json!({"name": "p", "version": 1, "harnesses": listed});
            write("agentcore/agentcore.json", &project.to_string());
            write("agentcore/aws-targets.json", "[]");
        }
        OpenClaw => {
            let config = json!({"agents": {"ownership": "explicit", "entries": entries}});
            write("openclaw.json", &config.to_string());
        }
        Claude if is_plugin => write(".claude-plugin/plugin.json", r#"{"name": "p"}"#),
        _ => {}
    }
}

fn load(format: Format, folder: &Path) -> Result<(Team, TeamConverter), Error> {
    Ok(match format {
        Definition => {
            let bundle = Bundle::from_path(folder)?;
            (bundle.access()?, TeamConverter::from_bundle(&bundle)?)
        }
        Harness => {
            let project = ProjectFolder::from_path(folder)?;
            (project.access()?, TeamConverter::from_agentcore(&project)?)
        }
        Zhin => {
            let workspace = zhin::Workspace::discover([folder])?;
            (workspace.access()?, TeamConverter::from_zhin(&workspace)?)
        }
        OpenClaw => {
            let config = Config::from_path(folder.join("openclaw.json"))?;
            let roster = config.resolve(&Environment::new(folder, folder));
            (config.access()?, TeamConverter::from_openclaw(&config, &roster)?)
        }
        Claude => {
            let in_project = folder.join(".claude/agents");
            let agents = if in_project.is_dir() { in_project } else { folder.join("agents") };
            let workspace = claude::Workspace::discover([agents])?;
            (workspace.access()?, TeamConverter::from_claude(&workspace)?)
        }
    })
}

fn convert(
    team: &TeamConverter,
    to: Format,
    options: &Options,
    folder: &Path,
) -> Result<(), Error> {
    match to {
        Definition => team.to_bundle(options)?.write_path(folder).map(drop),
        Harness => team.to_agentcore(options)?.write_path(folder).map(drop),
        Zhin => team.to_zhin(options)?.write_path(folder).map(drop),
        OpenClaw => team.to_openclaw(options)?.write_path(folder).map(drop),
        Claude => team.to_claude(options)?.write_path(folder).map(drop),
    }
}

fn agent_a(team: &Team) -> &Access {
    team.agents().find(|it| it.agent().rsplit([':', '/']).next() == Some("a")).unwrap()
}

fn may_use(agent: &Access, tool: &str) -> bool {
    agent.allows(Part::Tools, tool) != Some(false)
}

fn may_load_any_skill(format: Format, agent: &Access) -> bool {
    match format {
        Claude => may_use(agent, "Skill"),
        _ => agent.allows(Part::Skills, "unlisted") == Some(true),
    }
}

fn may_start_b(format: Format, agent: &Access) -> bool {
    let is_listed = agent.allows(Part::SubAgents, "b") == Some(true);
    match format {
        Claude => is_listed && may_use(agent, "Agent"),
        OpenClaw => is_listed && may_use(agent, "sessions_spawn"),
        _ => is_listed,
    }
}

/// What the result may do, and the source may not.
fn gains((from, had): (Format, &Access), (to, has): (Format, &Access)) -> Vec<&'static str> {
    let mut gains = Vec::new();
    for job in [Job::Shell, Job::Fetch, Job::Search] {
        for way in ways(to, job).iter().filter(|way| may_use(has, way)) {
            let counterpart = if from == to { Some(way) } else { ways(from, job).first() };
            if counterpart.is_some_and(|tool| !may_use(had, tool)) {
                gains.push(*way);
            }
        }
    }
    if may_load_any_skill(to, has) && !may_load_any_skill(from, had) {
        gains.push("any skill");
    }
    let may_message_b = to == OpenClaw && from != OpenClaw && may_use(has, "sessions_send");
    if (may_start_b(to, has) || may_message_b) && !may_start_b(from, had) {
        gains.push("the agent b");
    }
    gains
}

#[test]
fn a_team_is_refused_or_its_written_files_gain_nothing() {
    const ROUNDS: usize = 40;
    let mut rng = Rng::with_seed(26);
    for from in FORMATS {
        let mut written = [0; 5];
        for _ in 0..ROUNDS {
            let (root, fields) = (tempfile::tempdir().unwrap(), fields(from, &mut rng));
            let (source, is_plugin) = (root.path().join("source"), rng.bool());
            write_source(from, &fields, is_plugin, &source);
            let (had, team) = load(from, &source).unwrap();
            let options = complete().map_tools(rng.bool());
            for (to, count) in FORMATS.into_iter().zip(&mut written) {
                let folder = root.path().join(format!("{to:?}"));
                if let Err(error) = convert(&team, to, &options, &folder) {
                    assert!(
                        error.problems().iter().all(|it| it.code() == Code::WIDENS_ACCESS),
                        "{error}"
                    );
                    continue;
                }
                *count += 1;
                let (has, _) = load(to, &folder).unwrap();
                let text: String = files(&folder).iter().map(read).collect();
                let gains = gains((from, agent_a(&had)), (to, agent_a(&has)));
                assert!(gains.is_empty(), "{gains:?} from {from:?} {fields} to {text}");
                assert!(!(is_plugin && text.contains(SERVER)), "{fields} to {text}");
            }
        }
        assert!(written.iter().all(|&count| count > ROUNDS / 10), "{from:?}: {written:?}");
    }
}

#[test]
fn a_listed_skill_or_sub_agent_that_the_settings_deny_does_not_come_alive() {
    for (tool, part, name) in [
        ("Agent", Part::SubAgents, "b"),
        ("Task", Part::SubAgents, "b"),
        ("Skill", Part::Skills, "s"),
    ] {
        let root = tempfile::tempdir().unwrap();
        let fields = json!({
            "claudeJsonConfig": json!({"permissions": {"deny": [tool]}}).to_string(),
            "subAgents": [{"agentKey": "b"}], "skills": [{"skillKey": "s", "semanticVersion": "1.0.0"}],
        });
        write_source(Definition, &fields, false, root.path());
        let (_, team) = load(Definition, root.path()).unwrap();
        for to in [Zhin, OpenClaw] {
            let folder = root.path().join(format!("{to:?}"));
            convert(&team, to, &complete(), &folder).unwrap();
            let (has, _) = load(to, &folder).unwrap();
            assert_ne!(agent_a(&has).allows(part, name), Some(true), "{tool} to {to:?}");
        }
    }
}
