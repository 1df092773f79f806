//! Texts as people save them, and a file against its folder.

use std::fs;

use agent_definition::format::{Format, Options, Subject};
use agent_definition::openclaw::Config;
use agent_definition::zhin::Skill;
use agent_definition::{Code, Report, Source};

use crate::common::{as_people_save, is_refused_by_claude, write_files};
use crate::samples::{has, sample, samples};

fn places(report: &Report) -> Vec<String> {
    let place =
        |it: &agent_definition::Problem| format!("{} {}", it.pointer(), it.location().unwrap());
    report.errors().filter(|it| it.code() != Code::REFUSED_BY_ZHIN).map(place).collect()
}

#[test]
fn however_it_is_saved_a_file_gets_the_checks_of_its_folder_and_its_stream() {
    for (format, sample) in samples() {
        let disk = sample.on_disk();
        for (how, bytes) in as_people_save(sample.text) {
            if is_refused_by_claude(format, how) {
                continue;
            }
            fs::write(&disk.main, &bytes).unwrap();
            let report = format.check_path(&disk.main);
            assert_eq!(report, format.check_path(&disk.folder), "{format}, {how}");
            let has_mark = bytes[0] > 0x7f;
            let warnings = usize::from(has_mark && sample.minds_a_mark);
            let is_refused = has_mark && format == Format::Zhin;
            assert_eq!(report.is_valid(), !is_refused, "{format}, {how}: {report}");
            assert_eq!(report.problems().len(), warnings, "{format}, {how}: {report}");

            let stream = Subject::from_source("-", Source::from_reader(&bytes[..]).unwrap());
            let streamed = stream.check(format, &Options::new()).unwrap().remove(0).report;
            assert_eq!(streamed.in_file(&disk.main), report, "{format}, {how}");
        }
    }
}

#[test]
fn a_fault_has_one_place_however_it_is_saved_and_reached() {
    for (format, sample) in samples() {
        let (disk, faulty) = (sample.on_disk(), sample.faulty());
        let expected = [sample.fault[2..].join(" ")];
        for text in [faulty.clone(), format!("\u{feff}{faulty}")] {
            let report = format.check_text(&text);
            assert_eq!(places(&report), expected, "{format}");
            let span = report.errors().last().unwrap().location().unwrap().span();
            assert_eq!(&text[span], sample.fault[1].trim_end_matches(','), "{format}");
        }
        for (how, bytes) in as_people_save(&faulty) {
            if is_refused_by_claude(format, how) {
                continue;
            }
            fs::write(&disk.main, bytes).unwrap();
            let report = format.check_path(&disk.folder);
            assert_eq!(places(&report), expected, "{format}, {how}");
            assert_eq!(report, format.check_path(&disk.main), "{format}, {how}");
        }
    }
}

#[test]
fn bytes_that_are_no_text_are_refused_in_every_file_at_their_place() {
    let cases: [(&[u8], &str); 2] = [(b"a\ncaf\xe9\n", "2:4"), (b"a\0b\0", "1:2")];
    for (format, sample) in samples() {
        for (name, (bytes, place)) in sample.files().flat_map(|name| cases.map(|case| (name, case)))
        {
            let disk = sample.on_disk();
            fs::write(disk.folder.join(name), bytes).unwrap();
            for path in [&disk.folder, &disk.main] {
                let report = format.check_path(path);
                assert!(
                    has(&report, Code::ENCODING, &disk.folder.join(name)),
                    "{format}: {report}"
                );
                assert_eq!(places(&report), [format!(" {place}")], "{format}, {name}");
            }
        }
    }
}

#[test]
fn what_is_not_there_or_is_empty_never_passes() {
    for (format, sample) in samples() {
        let disk = sample.on_disk();
        assert!(!format.check_text("").is_valid(), "{format}");
        fs::remove_file(&disk.main).unwrap();
        assert!(has(&format.check_path(&disk.main), Code::IO, &disk.main), "{format}");
        assert!(!format.check_path(&disk.folder).is_valid(), "{format}");
    }
}

#[test]
fn a_file_of_another_name_is_checked_alone() {
    for format in [Format::AgentCore, Format::Zhin] {
        let (sample, folder) = (sample(format), tempfile::tempdir().unwrap());
        write_files(folder.path(), &[("draft.json", sample.text), (sample.main, sample.text)]);
        assert!(format.check_path(folder.path().join("draft.json")).is_empty(), "{format}");
        assert!(!format.check_path(folder.path().join(sample.main)).is_valid(), "{format}");
    }
}

#[test]
fn a_report_is_located_in_any_syntax() {
    let configs = [
        (r#"{"agents": {"entries": {"a": {"skills": 3, "nme": 1}}}}"#, ["1:41", "1:44"]),
        ("// 注释\n{agents: {entries: {a: {\n  skills: 3, 'nme': 1,\n}}}}", ["3:11", "3:14"]),
        ("# 注释\nagents:\n  entries:\n    a:\n      skills: 3\n      nme: 1\n", ["5:15", "6:7"]),
        ("---\nagents:\n  entries: {a: {skills: 3, nme: 1}}\n", ["3:25", "3:28"]),
    ];
    for (text, [value, key]) in configs {
        for text in [text.to_owned(), format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
            let report = Report::from(text.parse::<Config>().unwrap().validate().unwrap_err());
            let expected = [
                format!("/agents/entries/a/skills {value}"),
                format!("/agents/entries/a/nme {key}"),
            ];
            assert_eq!(places(&report.locate(&text)), expected, "{text}");
        }
    }

    let text = "---\nname: a\nkeywrds: [b]\n---\nkeywrds: not this one\n";
    let report = Skill::from_markdown(text).unwrap().warnings().locate(text);
    assert_eq!(report.problems()[0].location().unwrap().to_string(), "3:1");
}

#[test]
fn reformatting_keeps_the_value_and_the_line_ends_and_names_its_losses() {
    for (format, sample) in samples() {
        let source = Source::from_reader(sample.text.replace('\n', "\r\n").as_bytes()).unwrap();
        let new = match format.reformat(&source, &Options::new()) {
            Ok(new) => new,
            Err(error) => {
                assert!(format.is_markdown() && error.problems()[0].code() == Code::LOSSY);
                continue;
            }
        };
        assert!(new.source.text().ends_with("\r\n}\r\n"), "{format}");
        assert!(format.check_text(new.source.text()).is_empty(), "{format}");
        assert_eq!(new.losses.is_empty(), !sample.text.contains("//"), "{format}");
        assert_eq!(format.reformat(&new.source, &Options::new()).unwrap().source, new.source);
    }
}

#[test]
fn the_file_that_is_named_is_the_one_that_is_checked() {
    for (format, sample) in samples() {
        let disk = sample.on_disk();
        let name = disk.main.file_name().unwrap().to_str().unwrap();
        let other = disk.main.with_file_name(name.to_uppercase());
        fs::write(&other, sample.faulty()).unwrap();
        assert_eq!(places(&format.check_path(&other)), [sample.fault[2..].join(" ")], "{format}");
    }
}

#[test]
fn of_a_repeated_key_the_first_value_is_judged() {
    let text = sample(Format::Harness)
        .text
        .replace("100", r#"1, "memory": {"mode": "disabled", "mode": 5}"#);
    let codes: Vec<_> = Format::Harness.check_text(&text).errors().map(|it| it.code()).collect();
    assert_eq!(codes, [Code::DUPLICATE_KEY]);
}
