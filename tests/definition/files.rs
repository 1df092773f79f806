use std::fs;

use agent_definition::{AgentDefinition, Code, Source};

use crate::common::as_people_save;

const TEXT: &str = "{\n\t\"configName\": \"客服 😀\"\n}\n";

fn agent() -> AgentDefinition {
    AgentDefinition::builder("客服 😀").build().unwrap()
}

#[test]
fn reads_files_as_people_save_them_and_writes_them_back_alike() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("我的 agent.JSON");
    for (name, bytes) in as_people_save(TEXT) {
        fs::write(&path, &bytes).unwrap();
        assert_eq!(AgentDefinition::from_slice(&bytes).unwrap(), agent(), "{name}");
        assert_eq!(AgentDefinition::from_reader(&bytes[..]).unwrap(), agent(), "{name}");
        assert_eq!(AgentDefinition::from_path(&path).unwrap(), agent(), "{name}");
        Source::from_path(&path).unwrap().write_path(&path).unwrap();
        assert_eq!(fs::read(&path).unwrap(), bytes, "{name}");
    }
}

#[test]
fn positions_are_the_same_however_it_is_saved() {
    for (name, bytes) in
        as_people_save("{\"描述\": 1,\n \"configName\": \"客服😀\", \"skills\": 1}\n")
    {
        let error = AgentDefinition::from_slice(&bytes).unwrap_err();
        let places: Vec<_> =
            error.problems().iter().map(|p| p.location().unwrap().to_string()).collect();
        assert_eq!(places, ["1:2", "2:33"], "{name}");
    }
}

#[test]
fn every_kind_of_line_end_counts_once() {
    let error = AgentDefinition::from_json("{\r\n\"a\": 1,\r\"b\": 1,\n\r\n \"configName\": 1}")
        .unwrap_err();
    let places: Vec<_> =
        error.problems().iter().map(|p| p.location().unwrap().to_string()).collect();
    assert_eq!(places, ["2:1", "3:1", "5:16"]);
}

#[test]
fn says_where_the_bytes_stop_being_text() {
    let cases: [(Vec<u8>, &str); 9] = [
        ("\u{feff}{}".chars().flat_map(|c| u32::from(c).to_le_bytes()).collect(), "1:1"),
        ("{}".chars().flat_map(|c| u32::from(c).to_be_bytes()).collect(), "1:1"),
        (TEXT.encode_utf16().flat_map(u16::to_le_bytes).collect(), "1:2"),
        (b"{\n\"a\": \"\xbf\xcd\xb7\xfe\"}".into(), "2:7"),
        (b"{\"a\": \"caf\xe9\"}".into(), "1:11"),
        // A replacement character that was really written is not the fault.
        (b"\xef\xbb\xbf\"\xef\xbf\xbd\xe9".into(), "1:3"),
        (b"\x1f\x8b\x08".into(), "1:2"),
        (b"\xff\xfe{\0\0\xd8}\0".into(), "1:2"),
        (b"\xff\xfe{\0}".into(), "1:2"),
    ];
    let message = "the text is not UTF-8, nor UTF-16 with a byte order mark (save it as UTF-8)";
    for (bytes, place) in cases {
        let error = AgentDefinition::from_slice(&bytes).unwrap_err();
        assert_eq!(error.problems()[0].code(), Code::ENCODING);
        assert_eq!(error.to_string(), format!("{place}: {message}"));
    }
}

#[test]
fn problems_name_their_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.json");
    let missing = AgentDefinition::from_path(&path).unwrap_err();
    assert_eq!(missing.io_error().unwrap().kind(), std::io::ErrorKind::NotFound);
    assert_eq!(missing.problems()[0].file(), Some(&*path));

    fs::write(&path, "{}").unwrap();
    let invalid = AgentDefinition::from_path(&path).unwrap_err();
    assert!(invalid.io_error().is_none());
    assert_eq!(invalid.to_string(), format!("{}:1:1: missing key `configName`", path.display()));
}

#[test]
fn a_failed_write_leaves_the_old_file_and_no_litter() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.json");
    agent().write_path(&path).unwrap();

    let mut deep = agent();
    deep.container_ports =
        Some(vec![(0..130).fold(1.into(), |inner, _| serde_json::json!([inner]))]);
    assert_eq!(deep.write_path(&path).unwrap_err().problems()[0].code(), Code::TOO_DEEP);
    assert!(agent().write_path(folder.path()).unwrap_err().io_error().is_some());
    assert!(
        agent().write_path(folder.path().join("no/such.json")).unwrap_err().io_error().is_some()
    );

    assert_eq!(fs::read_to_string(&path).unwrap(), TEXT.replace('\t', "  "));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
#[cfg(unix)]
fn a_write_replaces_the_file_behind_a_link_and_keeps_its_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let (path, link) = (folder.path().join("a.json"), folder.path().join("link.json"));
    fs::write(&path, "old").unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    symlink("a.json", &link).unwrap();
    let opened_before = fs::File::open(&path).unwrap();

    agent().write_path(&link).unwrap();
    assert!(link.is_symlink());
    assert_eq!(AgentDefinition::from_path(&path).unwrap(), agent());
    assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(std::io::read_to_string(opened_before).unwrap(), "old");
}

#[test]
#[cfg(unix)]
fn a_file_with_another_hard_link_is_not_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.json");
    fs::write(&path, "old").unwrap();
    fs::hard_link(&path, folder.path().join("b.json")).unwrap();
    assert!(agent().write_path(&path).unwrap_err().to_string().contains("other hard links"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
}

#[test]
#[cfg(target_os = "linux")]
fn a_write_keeps_the_acl_and_the_owner() {
    use std::os::unix::fs::{MetadataExt, chown};

    const ACL: &str = "system.posix_acl_access";
    // Owner rw, user 4711 r, group none, mask r, others none, as the kernel encodes them.
    let entries =
        [(1, 6, u32::MAX), (2, 4, 4711), (4, 0, u32::MAX), (16, 4, u32::MAX), (32, 0, u32::MAX)];
    let mut acl = vec![2, 0, 0, 0];
    for (tag, permissions, id) in entries {
        acl.extend([tag, 0, permissions, 0]);
        acl.extend(id.to_le_bytes());
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.json");
    fs::write(&path, "old").unwrap();
    // Not every file system has ACLs, and only root may give a file away.
    let has_acl = xattr::set(&path, ACL, &acl).is_ok();
    let has_other_owner = chown(&path, Some(4712), Some(4713)).is_ok();
    println!("with an ACL: {has_acl}; with another owner: {has_other_owner}");
    let access = || {
        let metadata = path.metadata().unwrap();
        (metadata.uid(), metadata.gid(), metadata.mode(), xattr::get(&path, ACL).ok())
    };
    let before = access();

    agent().write_path(&path).unwrap();
    assert_eq!(access(), before);
}
