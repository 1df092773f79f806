//! The manual and the layout agree with the code.

mod common;

use std::path::{Path, PathBuf};

use common::{files, read, repository};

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
fn every_code_is_on_the_page_of_codes_and_declared_once() {
    let manual = read(repository("docs/codes.md"));
    let sources = files(&repository("src"))
        .into_iter()
        .filter(|path| path.ends_with("codes.rs") || path.ends_with("code.rs"));
    let text: String = sources.map(read).collect();
    let codes: Vec<_> =
        text.lines().filter_map(|line| line.strip_suffix("\";")?.split_once(" = \"")).collect();
    assert_eq!(manual.matches("\n| `").count(), codes.len());
    for (name, code) in &codes {
        assert!(manual.contains(&format!("\n| `{code}` |")), "{code}");
        assert_eq!(name.trim(), code.to_uppercase().replace('-', "_"));
    }
}

/// The folders under `src`, from the bottom up. Those in one row may not use one another.
const LAYERS: [&[&str]; 16] = [
    &["secret"],
    &["problem"],
    &["value"],
    &["syntax"],
    &["fs"],
    &["read"],
    &["declare"],
    &["access"],
    &["diff", "tooling"],
    &["adapter"],
    &["definition", "agentcore", "zhin", "openclaw", "claude"],
    &["bundle"],
    &["convert"],
    &["format"],
    &["search", "snippet"],
    &["bin"],
];

/// The first step of each path that starts with `prefix`, also where they are grouped in braces.
fn names_after(prefix: &str, source: &str) -> Vec<String> {
    let lines = source.lines().filter(|line| !line.trim_start().starts_with("//"));
    let code = lines.collect::<Vec<_>>().join("\n");
    let word = |text: &str| -> String {
        text.trim_start().chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect()
    };
    let mut names = Vec::new();
    for (start, _) in code.match_indices(prefix) {
        let rest = &code[start + prefix.len()..];
        if !rest.starts_with('{') {
            names.push(word(rest));
            continue;
        }
        let mut depth = 0;
        for (at, c) in rest.char_indices() {
            depth += i32::from(c == '{') - i32::from(c == '}');
            match (depth, c) {
                (0, _) => break,
                (1, '{' | ',') => names.push(word(&rest[at + 1..])),
                _ => {}
            }
        }
    }
    names.retain(|name| !name.is_empty());
    names
}

#[test]
fn grouped_imports_are_seen() {
    let source = "use crate::{\n    a::{x, y},\n    b,\n};\n// crate::d\n$crate::c::f(crate::E);";
    assert_eq!(names_after("crate::", source), ["a", "b", "c", "E"]);
}

#[test]
fn imports_run_one_way() {
    let src = repository("src");
    let layer = |name: &str| LAYERS.iter().position(|row| row.contains(&name));
    for path in files(&src).into_iter().filter(|path| !path.ends_with("src/lib.rs")) {
        let parts: Vec<_> = path.strip_prefix(&src).unwrap().iter().collect();
        let (own, source) = (parts[0].to_str().unwrap(), read(&path));
        let own_layer = layer(own).unwrap_or_else(|| panic!("{own} is in no layer"));
        let to_root = "super::".repeat(parts.len() - usize::from(path.ends_with("mod.rs")));
        assert_eq!(names_after(&to_root, &source), [""; 0], "{}", path.display());
        if own == "bin" {
            continue;
        }
        for used in names_after("crate::", &source) {
            // A name from the crate's root would hide which layer it is in.
            let is_below = layer(&used).is_some_and(|layer| layer < own_layer);
            assert!(is_below || used == own, "{} uses {used}", path.display());
        }
    }
}

#[test]
fn no_two_files_import_each_other() {
    let siblings = |path: &Path| -> Vec<PathBuf> {
        let source = read(path);
        let folder = path.parent().unwrap().strip_prefix(repository("src")).unwrap();
        let whole = format!("crate::{}::", folder.to_str().unwrap().replace(['/', '\\'], "::"));
        let names = [names_after("super::", &source), names_after(&whole, &source)].concat();
        let paths = names.iter().map(|name| path.with_file_name(format!("{name}.rs")));
        paths.filter(|sibling| files(path.parent().unwrap()).contains(sibling)).collect()
    };
    for path in files(&repository("src")).into_iter().filter(|path| !path.ends_with("mod.rs")) {
        for other in siblings(&path).into_iter().filter(|other| *other != path) {
            assert!(!siblings(&other).contains(&path), "{path:?} and {other:?}");
        }
    }
}

/// A file in memory would otherwise be looked for on the disk.
#[test]
fn only_one_folder_of_the_library_calls_the_file_system() {
    let calls = [
        "std::fs",
        "File::open",
        "path::absolute",
        ".exists()",
        ".is_dir()",
        "path.is_file()",
        ".is_symlink()",
        ".metadata()",
        ".symlink_metadata()",
        ".canonicalize()",
        ".read_dir()",
        ".read_link()",
    ];
    // The `git` program copies a revision to the disk.
    let exempt = ["fs", "bin", "search/git.rs", "search/revision.rs"];
    let src = repository("src");
    for path in files(&src) {
        if exempt.iter().any(|it| path.starts_with(src.join(it))) {
            continue;
        }
        for line in read(&path).lines().filter(|line| !line.trim_start().starts_with("//")) {
            assert!(!calls.iter().any(|call| line.contains(call)), "{path:?}: {line}");
        }
    }
}
