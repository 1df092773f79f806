use agent_definition::format::{Format, Subject};

use crate::common::{as_people_save, write_files};
use crate::samples::samples;

#[test]
fn each_format_is_told_by_its_text_its_file_and_its_folder() {
    for (format, sample) in samples() {
        assert_eq!(Format::detect("", sample.text), Some(format));
        assert_eq!(Format::detect(sample.main, &sample.faulty()), Some(format));
        assert_eq!(Format::detect("", &format!("\u{feff}{}", sample.text)), Some(format));
        let disk = sample.on_disk();
        let cut_short = sample.text.chars().take(18).collect::<String>().into_bytes();
        for (how, bytes) in
            as_people_save(sample.text).into_iter().chain([("cut short", cut_short)])
        {
            std::fs::write(&disk.main, bytes).unwrap();
            for path in [&disk.main, &disk.folder] {
                let subject = Subject::from_path(path).unwrap();
                assert_eq!((subject.detect(), subject.guess()), (Some(format), format), "{how}");
            }
        }
    }
}

#[test]
fn other_programs_files_are_none_of_ours() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("package.json", r#"{"name": "shop", "version": "1.0.0", "scripts": {}}"#),
        ("tsconfig.json", "{\n// strict\n\"compilerOptions\": {},\n}"),
        ("agent.json", r#"{"name": "A card", "url": "https://example.com", "skills": []}"#),
        ("harness.json", r#"{"suites": []}"#),
        ("metadata.json", r#"{"name": "wheel", "entry_points": {}}"#),
        ("request.json", r#"{"name": "a", "model": "m", "tools": []}"#),
        ("dataset.json", r#"{"config_name": "a", "splits": {}, "citation": ""}"#),
        ("openclaw.plugin.json", r#"{"id": "a", "channels": ["b"], "configSchema": {}}"#),
        ("compose.yaml", "services:\n  gateway:\n    image: a\n"),
        ("environment.yml", "name: a\nchannels:\n  - b\n"),
        ("README.md", "# Shop\n"),
        ("post.md", "---\nname: a\ndescription: b\n---\nText.\n"),
        ("list.json", r#"["configName"]"#),
        ("notes.txt", "Write \"configName\" first.\n"),
        ("empty.json", ""),
        ("values.yaml", "configName: a\n"),
        ("rules.yaml", "trigger_rules:\n  - a\n"),
        ("model.yaml", "name: a\nmodel:\n  modelId: b\n"),
        ("lists/agent.json", "[1, 2]"),
    ];
    write_files(folder.path(), &files);
    for (name, text) in files {
        assert_eq!(Format::detect(name, text), None, "{name}");
    }
    assert_eq!(Subject::from_path(folder.path()).unwrap().detect(), None);

    write_files(folder.path(), &[("z.json", r#"{"configName": "z"}"#)]);
    assert_eq!(Subject::from_path(folder.path()).unwrap().detect(), Some(Format::Definition));
}

#[test]
fn a_format_is_its_name_in_text_and_in_serde() {
    for &format in Format::ALL {
        assert_eq!(format.to_string().parse::<Format>().unwrap(), format);
        assert_eq!(serde_json::to_value(format).unwrap(), format.as_str());
        assert_eq!(serde_json::from_value::<Format>(format.as_str().into()).unwrap(), format);
    }
    assert_eq!(
        "OpenClaw".parse::<Format>().unwrap_err().problems()[0].help(),
        Some("did you mean `openclaw`?")
    );
}

#[test]
fn a_sure_sign_counts_beside_faults_and_weak_signs_of_other_formats() {
    for (name, text, format) in [
        ("openclaw.json5", "{name: 'a', version: 1}", Format::OpenClaw),
        ("a.json", r#"{"name": "a", "version": 1, "agents": {"list": []}}"#, Format::OpenClaw),
        ("", "---\nname: a\ndescription: b: c\nkeywords: 5\n---\n", Format::Skill),
        ("agent.json", r#"{"configName": "a"}"#, Format::Definition),
        ("slip.json", r#"{"confgName": "a", "tools": {}}"#, Format::Definition),
        (
            "slip.json",
            r#"{"config_name": "a", "model_name": "m", "agents": 1}"#,
            Format::Definition,
        ),
        ("nameless.json", r#"{"parentAgentKey": "a", "tools": {}}"#, Format::Definition),
        ("openclaw.example.json", "{gateway: {}}", Format::OpenClaw),
        ("broken.json5", "{agents: {", Format::OpenClaw),
    ] {
        assert_eq!(Format::detect(name, text), Some(format), "{text}");
    }
}
