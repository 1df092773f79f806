//! Links and pipes in the place of each file that a folder stands for.

use std::fs;
use std::os::unix::fs::symlink;
use std::process::Command;

use agent_definition::Code;
use agent_definition::bundle::{Bundle, Folder};
use agent_definition::format::{Format, Subject};

use crate::common::write_files;
use crate::samples::{sample, samples};

#[test]
fn a_link_inside_the_folder_is_followed_and_one_that_leaves_it_is_announced() {
    for (format, sample) in samples() {
        for name in sample.files() {
            let disk = sample.on_disk();
            let path = disk.folder.join(name);
            let (inside, outside) = (disk.folder.join(".kept"), disk.parent.path().join("kept"));
            fs::rename(&path, &inside).unwrap();
            symlink(&inside, &path).unwrap();
            let report = format.check_path(&disk.folder);
            // Zhin follows no link, so that is reported.
            let is_for_zhin = matches!(format, Format::Zhin | Format::Skill);
            assert_eq!(report.problems().len(), usize::from(is_for_zhin), "{format}: {report}");

            // Through a second link, which is inside.
            fs::rename(&inside, &outside).unwrap();
            symlink(&outside, &inside).unwrap();
            let report = format.check_path(&disk.folder);
            let is_announced = report.problems().iter().any(|it| it.code() == Code::OUTSIDE_ROOT);
            assert!(is_announced, "{format}, {name}: {report}");
        }
    }
}

#[test]
fn a_link_to_nothing_or_to_itself_is_an_error() {
    for (format, sample) in samples() {
        for name in sample.files() {
            let disk = sample.on_disk();
            let path = disk.folder.join(name);
            for target in [&disk.folder.join("nothing"), &path] {
                fs::remove_file(&path).unwrap();
                symlink(target, &path).unwrap();
                assert!(!format.check_path(&disk.folder).is_valid(), "{format}, {name}");
            }
        }
    }
}

/// Opening the pipe would never return, as nothing writes to it.
#[test]
fn a_pipe_is_reported_and_never_opened() {
    for (format, sample) in samples() {
        for name in sample.files() {
            let disk = sample.on_disk();
            let path = disk.folder.join(name);
            fs::remove_file(&path).unwrap();
            assert!(Command::new("mkfifo").arg(&path).status().unwrap().success());
            assert_eq!(Subject::from_path(&disk.folder).unwrap().guess(), format, "{name}");
            let report = format.check_path(&disk.folder).to_string();
            assert!(report.contains("is not a regular file"), "{format}, {name}: {report}");
        }
    }
}

#[test]
fn an_include_is_held_to_the_same_rules() {
    let disk = sample(Format::OpenClaw).on_disk();
    write_files(disk.parent.path(), &[("outside.json", "{}"), ("helper/in/side.json", "{}")]);
    symlink("../outside.json", disk.folder.join("out.json")).unwrap();
    symlink("in", disk.folder.join("linked")).unwrap();
    assert!(Command::new("mkfifo").arg(disk.folder.join("pipe")).status().unwrap().success());
    let absolute = disk.folder.join("in/side.json");
    for (path, expected) in [
        ("linked/side.json", None),
        ("./in/../../helper/in/side.json", None),
        (absolute.to_str().unwrap(), None),
        ("../outside.json", Some(Code::OUTSIDE_ROOT)),
        ("out.json", Some(Code::OUTSIDE_ROOT)),
        ("pipe", Some(Code::IO)),
        ("in/side.json/x", Some(Code::IO)),
        ("nothing.json", Some(Code::MISSING_FILE)),
    ] {
        fs::write(&disk.main, format!("{{$include: {path:?}}}")).unwrap();
        let report = Format::OpenClaw.check_path(&disk.folder);
        assert_eq!(report.problems().first().map(|it| it.code()), expected, "{path}");
    }
}

#[test]
fn a_bundle_that_cannot_warn_of_a_link_refuses_it() {
    let disk = sample(Format::Definition).on_disk();
    write_files(disk.parent.path(), &[("other.json", r#"{"configName": "b"}"#)]);
    symlink("../other.json", disk.folder.join("other.json")).unwrap();
    let folder = Folder::from_path(&disk.folder).unwrap();
    assert_eq!((folder.bundle().len(), folder.faults().warnings().count()), (2, 1));
    let error = Bundle::from_path(&disk.folder).unwrap_err();
    assert_eq!(error.problems()[0].code(), Code::OUTSIDE_ROOT);
}

#[test]
fn a_stray_pipe_does_not_hide_a_bundle() {
    let disk = sample(Format::Definition).on_disk();
    assert!(Command::new("mkfifo").arg(disk.folder.join("SKILL.md")).status().unwrap().success());
    assert_eq!(Subject::from_path(&disk.folder).unwrap().guess(), Format::Definition);
}
