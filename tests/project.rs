//! The manual and the layout agree with the code.

mod common;

use std::path::{Path, PathBuf};

use common::{read, repository};

fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

#[test]
fn the_field_table_is_the_schemas() {
    let page = read(repository("docs/definitions.md"));
    let schema = agent_definition::schema();
    for (key, property) in schema.get("properties").unwrap().as_object().unwrap() {
        let row = page.lines().find(|line| line.starts_with(&format!("| `{key}` |"))).expect(key);
        let cells: Vec<_> = row.split('|').map(str::trim).collect();
        let default = property.get("default").map(|default| format!("`{default}`"));
        assert_eq!(cells[3].replace("required", ""), default.unwrap_or_default(), "{key}");
        let mut document = serde_json::json!({"configName": "a"});
        document[key] = serde_json::Value::Null;
        assert_eq!(
            cells[4] == "refused",
            agent_definition::AgentDefinition::from_value(document).is_err(),
            "{key}"
        );
    }
}

#[test]
fn every_code_is_in_the_manual_and_declared_once() {
    let manual: String = files(&repository("docs")).iter().map(read).collect();
    let sources = files(&repository("src"))
        .into_iter()
        .filter(|path| path.ends_with("codes.rs") || path.ends_with("code.rs"));
    let text: String = sources.map(read).collect();
    let codes: Vec<_> =
        text.lines().filter_map(|line| line.strip_suffix("\";")?.split_once(" = \"")).collect();
    assert!(codes.len() > 50);
    for (name, code) in &codes {
        assert!(manual.contains(&format!("`{code}`")), "{code}");
        assert_eq!(name.trim(), code.to_uppercase().replace('-', "_"));
    }
}

#[test]
fn imports_run_one_way() {
    let layers: [&[&str]; 5] = [
        &["problem"],
        &["read"],
        &["definition", "agentcore", "zhin", "openclaw"],
        &["bundle", "snippet"],
        &["convert"],
    ];
    for (depth, modules) in layers.iter().enumerate() {
        for module in *modules {
            for path in files(&repository("src").join(module)) {
                let forbidden =
                    layers[depth..].concat().into_iter().filter(|other| other != module);
                let text = read(&path);
                let code: Vec<_> =
                    text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
                for other in forbidden {
                    assert!(
                        !code.concat().contains(&format!("crate::{other}")),
                        "{} uses {other}",
                        path.display()
                    );
                }
            }
        }
    }
}
