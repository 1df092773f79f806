//! One small agent in each format.

use std::path::{Path, PathBuf};

use agent_definition::format::Format;
use agent_definition::{Code, Report};
use tempfile::TempDir;

use crate::common::write_files;

#[derive(Clone, Copy)]
pub(crate) struct Sample {
    /// Where the main document is in the agent's folder.
    pub(crate) main: &'static str,
    pub(crate) text: &'static str,
    /// A piece of the text, what makes it faulty, and that fault's pointer and place.
    pub(crate) fault: [&'static str; 4],
    /// A piece of the text, what adds a free-form `VALUE` there, and how many levels enclose it.
    pub(crate) free_form: Option<(&'static str, &'static str, usize)>,
    /// The other files, each of which the check must read.
    pub(crate) others: &'static [(&'static str, &'static str)],
    /// Whether the format's own program cannot read past a byte order mark.
    pub(crate) minds_a_mark: bool,
}

const HARNESS: &str = r#"{
  "name": "Helper",
  "model": {"provider": "bedrock", "modelId": "模型"}, "maxTokens": 100
}
"#;

pub(crate) fn sample(format: Format) -> Sample {
    match format {
        Format::Definition => Sample {
            main: "helper.json",
            text: "{\n  \"configName\": \"客服\", \"timeoutSeconds\": 60\n}\n",
            fault: ["60", "true", "/timeoutSeconds", "2:41"],
            free_form: Some(("60", r#"60, "containerPorts": VALUE"#, 1)),
            others: &[],
            minds_a_mark: false,
        },
        Format::AgentCore => Sample {
            main: "agentcore/agentcore.json",
            text: "{\n  \"name\": \"Shop\", \"version\": 1,\n  \"harnesses\": [{\"name\": \"Helper\", \"path\": \"app/Helper\"}]\n}\n",
            fault: ["1,", "true,", "/version", "2:30"],
            free_form: Some((r#""app/Helper""#, r#""app/Helper", "x": VALUE"#, 3)),
            others: &[
                ("app/Helper/harness.json", HARNESS),
                ("app/Helper/system-prompt.md", "Help.\n"),
                ("agentcore/aws-targets.json", "[]\n"),
            ],
            minds_a_mark: true,
        },
        Format::Harness => Sample {
            main: "harness.json",
            text: HARNESS,
            fault: ["100", "true", "/maxTokens", "3:67"],
            free_form: Some(("100", r#"100, "x": VALUE"#, 1)),
            others: &[("system-prompt.md", "Help.\n")],
            minds_a_mark: true,
        },
        Format::OpenClaw => Sample {
            main: "openclaw.json",
            text: "// 客服\n{\n  agents: {entries: {main: {name: '客服', skills: []}}},\n}\n",
            fault: ["[]", "true", "/agents/entries/main/skills", "3:49"],
            free_form: Some(("[]}", "[], params: {x: VALUE}}", 5)),
            others: &[],
            minds_a_mark: false,
        },
        Format::Zhin => Sample {
            main: "agent.json",
            text: r#"{
  "name": "客服", "version": "1.0.0", "description": "Helps", "trigger_rules": {},
  "entry_points": ["system.md", "boundaries.md", "conventions.md"]
}
"#,
            fault: ["\"1.0.0\"", "true", "/version", "2:28"],
            free_form: None,
            others: &[
                ("system.md", "Help.\n"),
                ("boundaries.md", "Be kind.\n"),
                ("conventions.md", "Be brief.\n"),
            ],
            minds_a_mark: true,
        },
        Format::Skill => Sample {
            main: "SKILL.md",
            text: "---\nname: helper\ndescription: 客服\nalways: false\n---\nHelp.\n",
            fault: ["false", "3", "/always", "4:9"],
            free_form: Some(("false", "false\nx: VALUE", 1)),
            others: &[],
            minds_a_mark: true,
        },
        Format::Claude => Sample {
            main: ".claude/agents/helper.md",
            text: "---\nname: helper\ndescription: 客服\nmodel: opus\n---\nHelp.\n",
            fault: ["客服", "3", "/description", "3:14"],
            free_form: Some(("客服", "客服\nx: VALUE", 1)),
            others: &[],
            minds_a_mark: false,
        },
        other => panic!("{other} has no sample"),
    }
}

pub(crate) fn samples() -> impl Iterator<Item = (Format, Sample)> {
    Format::ALL.iter().map(|&format| (format, sample(format)))
}

/// A sample on disk, in a folder that is alone in its parent.
pub(crate) struct OnDisk {
    pub(crate) parent: TempDir,
    pub(crate) folder: PathBuf,
    pub(crate) main: PathBuf,
}

impl Sample {
    pub(crate) fn faulty(&self) -> String {
        self.text.replace(self.fault[0], self.fault[1])
    }

    pub(crate) fn on_disk(&self) -> OnDisk {
        let parent = tempfile::tempdir().unwrap();
        let folder = parent.path().join("helper");
        write_files(&folder, &[(self.main, self.text)]);
        write_files(&folder, self.others);
        OnDisk { main: folder.join(self.main), folder, parent }
    }

    pub(crate) fn files(&self) -> impl Iterator<Item = &'static str> {
        self.others.iter().map(|(name, _)| *name).chain([self.main])
    }
}

pub(crate) fn has(report: &Report, code: Code, file: &Path) -> bool {
    report.problems().iter().any(|problem| problem.code() == code && problem.file() == Some(file))
}
