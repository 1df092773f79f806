//! The limits of one file, and of one folder.

use std::fs::{self, File};
use std::path::Path;

use agent_definition::format::Format;
use agent_definition::{Code, Limits, Report};

use crate::common::write_files;
use crate::samples::{has, sample, samples};

const MIB: u64 = 1 << 20;

fn codes(report: &Report) -> Vec<Code> {
    report.errors().map(|problem| problem.code()).collect()
}

/// The file takes no room on disk.
fn grow(path: &Path, bytes: u64) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    File::create(path).unwrap().set_len(bytes).unwrap();
}

#[test]
fn no_file_or_text_is_read_past_16_mib() {
    let text = " ".repeat(16 * MIB as usize + 1);
    for (format, sample) in samples() {
        assert_eq!(codes(&format.check_text(&text)), [Code::TOO_LARGE], "{format}");
        for name in sample.files() {
            let disk = sample.on_disk();
            grow(&disk.folder.join(name), 4096 * MIB);
            for path in [&disk.folder, &disk.main] {
                let report = format.check_path(path);
                assert!(
                    has(&report, Code::TOO_LARGE, &disk.folder.join(name)),
                    "{format}: {report}"
                );
            }
        }
    }
}

#[test]
fn values_nest_120_deep_and_no_further() {
    for (format, sample) in samples() {
        let Some((piece, with_value, levels)) = sample.free_form else { continue };
        // A skill that deep is read, though js-yaml stops at 100.
        let deepest = if format == Format::Skill { &[Code::REFUSED_BY_ZHIN][..] } else { &[] };
        for (depth, expected) in
            [(120, deepest), (121, &[Code::TOO_DEEP]), (200, &[Code::TOO_DEEP])]
        {
            let value = format!("{}1{}", "[".repeat(depth - levels), "]".repeat(depth - levels));
            let text = sample.text.replace(piece, &with_value.replace("VALUE", &value));
            assert_eq!(codes(&format.check_text(&text)), expected, "{format}, {depth}");
        }
    }
}

#[test]
fn one_budget_bounds_all_that_a_folder_leads_to() {
    let entry = |n| format!(r#"{{"name": "H{n}", "path": "{n}"}}"#);
    let harnesses: Vec<_> = (0..9).map(entry).collect();
    let project =
        format!(r#"{{"name": "A", "version": 1, "harnesses": [{}]}}"#, harnesses.join(","));
    for (format, pattern) in [
        (Format::Definition, "aN.json"),
        (Format::AgentCore, "N/harness.json"),
        (Format::Zhin, "knowledge/N.md"),
    ] {
        let disk = sample(format).on_disk();
        if format == Format::AgentCore {
            write_files(&disk.folder, &[("agentcore/agentcore.json", &project)]);
        }
        for n in 0..9 {
            grow(&disk.folder.join(pattern.replace('N', &n.to_string())), 15 * MIB);
        }
        let report = format.check_path(&disk.folder);
        let message = "the folder's files take more than the limit of 128 MiB in all \
                       (`--max-total-bytes` or `Limits::total_bytes` raises it)";
        assert_eq!(report.to_string(), format!("{}: {message}", disk.folder.display()), "{format}");
    }
}

#[test]
fn every_format_obeys_the_callers_limits() {
    let (mut bytes, mut values) = (Limits::default(), Limits::default());
    (bytes.bytes, values.values) = (20, 2);
    for (format, sample) in samples() {
        let disk = sample.on_disk();
        for (limits, flag) in [(bytes, "--max-bytes"), (values, "--max-values")] {
            let check = || [format.check_text(sample.text), format.check_path(&disk.folder)];
            for report in limits.apply(check) {
                assert!(codes(&report).contains(&Code::TOO_LARGE), "{format}: {report}");
                assert!(report.to_string().contains(flag), "{format}: {report}");
            }
        }
    }
}
