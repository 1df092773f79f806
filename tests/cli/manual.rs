//! The shell examples of the README and the docs.
#![cfg(unix)]

use std::path::Path;
use std::process::Command;

use crate::Sandbox;
use crate::common::{files, read, repository};

/// Makes the folder a repository. A machine without git passes over the script.
const TWO_COMMITS: &str = "command -v git || exit 0; git init -q; git add .; for n in 1 2; do \
    git -c user.name=test -c user.email=test@example.com commit -qm $n --allow-empty; done; ";

/// Makes a branch on which an agent has gained a tool.
const A_GAIN: &str = "git branch -M main; git checkout -qb gain; \
    sed -i.old 's/\"WebSearch\"/\"Bash\"/' examples/agents/base.json; ";

/// Each fenced block of the pages, as its language and its text.
fn blocks() -> Vec<(String, String)> {
    let pages = files(&repository("docs")).into_iter().chain([repository("README.md")]);
    let text: String =
        pages.filter(|it| it.extension().is_some_and(|end| end == "md")).map(read).collect();
    let fenced = text.split("\n```").skip(1).step_by(2).filter_map(|it| it.split_once('\n'));
    fenced.map(|(language, text)| (language.to_owned(), format!("{text}\n"))).collect()
}

/// Runs a script beside a copy of examples/agents. It gives the exit status and all output.
fn shell(script: &str) -> (Option<i32>, String) {
    let sandbox = Sandbox::with(&[]);
    std::fs::create_dir_all(sandbox.path("examples/agents")).unwrap();
    for file in files(&repository("examples/agents")) {
        std::fs::copy(&file, sandbox.path("examples/agents").join(file.file_name().unwrap()))
            .unwrap();
    }
    let programs = Path::new(env!("CARGO_BIN_EXE_agentdef")).parent().unwrap();
    let output = Command::new("/bin/sh")
        .args(["-ec", &format!("exec 2>&1\n{script}")])
        .current_dir(sandbox.path(""))
        .env_clear()
        .env("HOME", sandbox.path(""))
        .env("PATH", format!("{}:/usr/bin:/bin", programs.display()))
        .output()
        .unwrap();
    (output.status.code(), String::from_utf8(output.stdout).unwrap())
}

#[test]
fn every_shell_example_runs() {
    // The published package has no .ci.
    let folder = Some(repository(".ci")).filter(|folder| folder.exists());
    let ci: String = folder.iter().flat_map(|folder| files(folder)).map(read).collect();
    let mut run = 0;
    for (language, text) in blocks() {
        match language.as_str() {
            // Cargo cannot run inside its own test, so CI runs these lines.
            "sh" if text.contains("cargo ") => {
                for line in text.lines().map(|line| line.split(" #").next().unwrap().trim()) {
                    assert!(ci.is_empty() || ci.contains(line), "CI does not run `{line}`");
                }
            }
            "sh" if text.contains("--accept ") => {
                let again = "agentdef review --base main --accepted .agentdef/accepted . | grep 'wider, accepted'";
                let (status, output) = shell(&format!("{TWO_COMMITS}{A_GAIN}{text}{again}"));
                assert_eq!(status, Some(0), "{text}{output}");
            }
            "sh" => {
                let (status, output) = shell(&text);
                assert_eq!(status, Some(0), "{text}{output}");
            }
            "console" => {
                let (commands, shown): (Vec<_>, Vec<_>) =
                    text.split_inclusive('\n').partition(|line| line.starts_with("$ "));
                let script: String = commands.iter().map(|line| &line[2..]).collect();
                assert_eq!(shell(&script).1, shown.concat());
            }
            "yaml" => {
                for command in text.lines().filter_map(|line| line.split_once("run: agentdef ")) {
                    let history = if command.1.contains("--base") { TWO_COMMITS } else { "" };
                    let (status, output) = shell(&format!("{history}agentdef {}", command.1));
                    assert_eq!(status, Some(0), "{command:?}: {output}");
                }
            }
            "mermaid" => {
                assert_eq!(shell("agentdef access --output mermaid examples/agents").1, text)
            }
            "rust" | "rust,standalone_crate" | "json" | "toml" => continue,
            other => panic!("no test runs a block of `{other}`: {text}"),
        }
        run += 1;
    }
    assert!(run >= 8, "{run}");
}
