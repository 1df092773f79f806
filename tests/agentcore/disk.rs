//! Project folders and harness files.

use std::fs;
use std::path::Path;

use agent_definition::Code;
use agent_definition::agentcore::{HarnessFile, ProjectFolder};
use serde_json::{Value, json};

use crate::common::{as_people_save, read, write_files};
use crate::shop::{HARNESS, PROJECT, PROMPT, Shop, TARGETS};

#[test]
fn a_project_loads_from_its_root_its_folder_or_its_file() {
    let shop = Shop::new();
    for start in ["", "agentcore", "agentcore/", "agentcore/.", "app/../agentcore", PROJECT] {
        let folder = ProjectFolder::from_path(shop.root.join(start)).unwrap();
        assert!(folder.report().is_empty(), "{start}: {}", folder.report());
        assert_eq!(folder.root().canonicalize().unwrap(), shop.root.canonicalize().unwrap());
        assert!(folder.path().ends_with(PROJECT));
        let harness = folder.harness("Concierge").unwrap();
        assert!(harness.path().ends_with(HARNESS));
        assert_eq!(harness.prompt_file_text().unwrap(), read(shop.root.join(PROMPT)));
    }
}

#[test]
fn a_folder_without_a_project_says_what_is_missing() {
    let shop = Shop::new();
    shop.remove(PROJECT);
    assert_eq!(
        shop.problems(),
        ["agentcore.json error missing-file : `agentcore/agentcore.json` does not exist"]
    );
    let error = ProjectFolder::from_path(shop.root.join("nowhere")).unwrap_err();
    assert_eq!(error.problems()[0].code(), Code::IO);
}

#[test]
#[rustfmt::skip]
fn missing_code_and_policies_are_warnings_with_places() {
    let shop = Shop::new();
    shop.remove("app/Orders/main.py");
    shop.remove("policies/small-refunds.cedar");
    shop.edit(PROJECT, "/runtimes/0/build", json!("Container"));
    shop.edit(PROJECT, "/runtimes/1", json!({"name": "B", "build": "Container", "entrypoint": "a.py", "codeLocation": "app\\Orders"}));
    let mut problems = shop.problems();
    problems.sort();
    assert_eq!(problems, [
        "agentcore.json warning missing-file /policyEngines/0/policies/0/sourceFile: `policies/small-refunds.cedar` does not exist",
        "agentcore.json warning missing-file /runtimes/0/build: `app/Orders/Dockerfile` does not exist",
        "agentcore.json warning missing-file /runtimes/1/codeLocation: `app\\Orders` does not exist",
    ]);
    assert!(shop.load().report().problems().iter().all(|problem| problem.location().is_some()));
}

#[test]
fn a_dockerfile_is_in_the_build_context() {
    let shop = Shop::new();
    write_files(&shop.root, &[("docker/Agent", "")]);
    shop.edit(PROJECT, "/runtimes/0/build", json!("Container"));
    shop.edit(PROJECT, "/runtimes/0/dockerfile", json!("docker/Agent"));
    assert_eq!(
        shop.problems(),
        [
            "agentcore.json warning missing-file /runtimes/0/dockerfile: `app/Orders/docker/Agent` does not exist"
        ]
    );
    shop.edit(PROJECT, "/runtimes/0/buildContextPath", json!("."));
    assert_eq!(shop.problems(), [""; 0]);
}

#[test]
#[rustfmt::skip]
fn a_harness_is_checked_against_its_project() {
    let shop = Shop::new();
    shop.edit(HARNESS, "/memory/name", json!("Diary"));
    shop.edit(HARNESS, "/skills", json!([{"gitUrl": "https://a", "auth": {"credentialName": "git"}}]));
    assert_eq!(shop.problems(), [
        "harness.json warning unknown-reference /memory/name: `Diary` names nothing in `memories`",
        "harness.json warning unknown-reference /skills/0/auth/credentialName: `git` names nothing in `credentials`",
    ]);
    shop.edit(HARNESS, "/model", Value::Null);
    assert_eq!(shop.problems(), ["harness.json error missing-key : missing key `model`"]);
    assert!(shop.load().harnesses().is_empty());
    shop.remove(HARNESS);
    assert_eq!(shop.problems(), ["agentcore.json error missing-file /harnesses/0/path: `app/Concierge/harness.json` does not exist"]);
}

#[test]
fn a_harness_that_is_listed_twice_is_read_once() {
    let shop = Shop::new();
    shop.edit(
        PROJECT,
        "/harnesses/1",
        json!({"name": "Twin", "path": "./app/Orders/../Concierge"}),
    );
    let folder = shop.load();
    assert_eq!(folder.harnesses().len(), 1);
    assert_eq!(folder.harness("Twin"), Some(&folder.harnesses()[0]));
}

#[test]
fn a_path_that_leaves_the_project_is_not_read() {
    let shop = Shop::new();
    write_files(shop.around.path(), &[("other/harness.json", "not JSON")]);
    for path in
        [Path::new("../other"), Path::new("app/../../absent"), &shop.around.path().join("other")]
    {
        shop.edit(PROJECT, "/harnesses/0/path", json!(path));
        shop.edit(PROJECT, "/runtimes/0/codeLocation", json!(path));
        let codes: Vec<_> = shop.load().report().problems().iter().map(|it| it.code()).collect();
        assert_eq!(codes, [Code::OUTSIDE_ROOT; 2], "{path:?}");
    }
    shop.edit(PROJECT, "/harnesses/0/path", json!(shop.root.join("app/Concierge")));
    shop.edit(PROJECT, "/runtimes/0/codeLocation", json!("../我的 shop/app/Orders"));
    assert_eq!(shop.problems(), [""; 0]);
}

#[cfg(unix)]
#[test]
#[rustfmt::skip]
fn links_out_and_pipes_are_not_opened() {
    let shop = Shop::new();
    write_files(shop.around.path(), &[("private.md", "private")]);
    shop.remove(PROMPT);
    std::os::unix::fs::symlink(shop.around.path().join("private.md"), shop.root.join(PROMPT)).unwrap();
    assert_eq!(shop.problems(), ["system-prompt.md error outside-root : `app/Concierge/system-prompt.md` is outside the project, and was not read"]);
    let error = HarnessFile::from_path(shop.root.join(HARNESS)).unwrap_err();
    assert_eq!(error.problems()[0].code(), Code::OUTSIDE_ROOT);

    for file in [PROMPT, HARNESS, PROJECT] {
        shop.remove(file);
        assert!(std::process::Command::new("mkfifo").arg(shop.root.join(file)).status().unwrap().success());
        assert!(shop.problems()[0].ends_with(&format!("`{file}` is not a regular file")));
    }
}

#[test]
fn the_inline_prompt_counts_before_the_file() {
    let shop = Shop::new();
    let load = || HarnessFile::from_path(shop.root.join(HARNESS)).unwrap();
    assert_eq!(load(), HarnessFile::from_path(shop.root.join("app/Concierge")).unwrap());
    write_files(&shop.root, &[(PROMPT, " \n")]);
    assert_eq!(load().system_prompt(), None);
    write_files(&shop.root, &[(PROMPT, "From the file\n")]);
    assert_eq!(load().system_prompt(), Some("From the file"));

    shop.edit(HARNESS, "/systemPrompt", json!("Inline text"));
    assert_eq!(load().system_prompt(), Some("Inline text"));
    assert_eq!(
        shop.problems(),
        [
            "harness.json warning conflict /systemPrompt: `systemPrompt` differs from system-prompt.md"
        ]
    );
    shop.remove(PROMPT);
    assert_eq!((load().prompt_file_text(), load().report().is_empty()), (None, true));
}

#[test]
fn files_load_as_people_save_them() {
    for file in [PROJECT, HARNESS, PROMPT] {
        let shop = Shop::new();
        let clean = shop.load();
        for (how, bytes) in as_people_save(&read(shop.root.join(file))) {
            // A deploy passes over a prompt's mark, but reads no UTF-16.
            let has_mark = if file == PROMPT { bytes[0] >= 0xfe } else { bytes[0] != b'{' };
            fs::write(shop.root.join(file), bytes).unwrap();
            let folder = shop.load();
            assert_eq!(folder.project(), clean.project(), "{how}");
            let (harness, expected) = (&folder.harnesses()[0], &clean.harnesses()[0]);
            assert_eq!(harness.harness(), expected.harness(), "{how}");
            assert_eq!(harness.system_prompt(), expected.system_prompt(), "{how}");
            let codes: Vec<_> = folder.report().problems().iter().map(|it| it.code()).collect();
            assert_eq!(codes, Vec::from_iter(has_mark.then_some(Code::ENCODING)), "{how}");
        }
    }
}

#[test]
fn a_file_name_in_another_case_is_read_with_a_warning() {
    let shop = Shop::new();
    for (file, ending) in [(PROJECT, "JSON"), (HARNESS, "JSON"), (PROMPT, "MD"), (TARGETS, "JSON")]
    {
        fs::rename(shop.root.join(file), shop.root.join(file).with_extension(ending)).unwrap();
    }
    assert!(shop.load().harnesses()[0].system_prompt().is_some());
    assert!(shop.load().aws_targets().is_some());
    let warning = |(stem, ending): (&str, &str)| {
        let message =
            format!("on Linux the AgentCore CLI finds this file only as `{stem}.{ending}`");
        format!("{stem}.{} warning missing-file : {message}", ending.to_uppercase())
    };
    let files = [
        ("agentcore", "json"),
        ("harness", "json"),
        ("system-prompt", "md"),
        ("aws-targets", "json"),
    ];
    // Where the file system ignores case, so does the CLI.
    if !shop.root.join(PROJECT).exists() {
        assert_eq!(shop.problems(), files.map(warning));
    }
}
