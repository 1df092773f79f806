//! A secret in each string and each key of each format, through every output.

use std::fmt::Write as _;

use agent_definition::agentcore::{Harness, Project};
use agent_definition::claude::Subagent;
use agent_definition::convert::{self, Converted, Converter};
use agent_definition::format::{Document, Format, Options, Redacted, Snapshot, Subject};
use agent_definition::openclaw::{Config, Environment};
use agent_definition::search::Search;
use agent_definition::zhin::{Manifest, Skill};
use agent_definition::{AgentDefinition, Error, Snippet, Source};
use serde_json::{Value, json};

use crate::common::write_files;
use crate::generate::pointers;
use crate::samples::{Sample, around, renamed, samples};

/// The first is also a valid name in most places, and so gets past the check.
const SECRETS: [&str; 4] = [
    "ghp_cnry0123456789abcdefghij",
    "postgres://me:cnry@db.example/x",
    "Bash(PGPASSWORD=cnry psql *)",
    "${A:-cnry}",
];

fn snapshot(sample: &Sample, text: &str) -> Result<Snapshot, Error> {
    let source = Source::from_reader(text.as_bytes())?;
    Subject::from_source(sample.path, source).snapshot(sample.format, &Options::new())
}

/// All that is shown of a text which was `clean` before, by the name of the output.
fn outputs(sample: &Sample, clean: &str, text: &str) -> Vec<(&'static str, String)> {
    let folder = tempfile::tempdir().unwrap();
    write_files(folder.path(), &[(sample.path, text)]);
    let options = Options::new().unsafe_fixes(true);
    let search = Search::new().path(folder.path().join(sample.path)).format(sample.format);
    let outcome = search.check();
    let report = outcome.report();
    let snippets = report.into_iter().map(|it| Snippet::new(it, text).to_string()).collect();
    let fixed = sample.format.fix_text(text, &options);
    // A trailing comma, so that the old text cannot be parsed and its diff has every line.
    let broken = sample.format.fix_text(&text.replace("\n}", ",\n}"), &options);
    let edits = fixed.edits().iter().chain(broken.edits());
    let mut outputs = vec![
        ("messages", format!("{report} {report:?} {}", json!(report))),
        ("snippets", snippets),
        ("SARIF", outcome.to_sarif().to_string()),
        ("GitHub", outcome.to_github()),
        ("fixes", format!("{fixed:?} {outcome:?} {}", json!(fixed.mended()))),
        ("fix --diff", edits.flat_map(|edit| edit.masked()).collect()),
        ("redaction", sample.format.redact(text).unwrap_or_default()),
        ("typed", typed(sample.format, text)),
    ];
    if let Ok(new) = snapshot(sample, text) {
        outputs.push(("access", format!("{} {new:?} {}", new.access(), json!(new.access()))));
        if let Ok(old) = snapshot(sample, clean) {
            for (old, new) in [(&old, &new), (&new, &old)] {
                let (review, diff) = (old.review(new), old.diff(new).unwrap());
                let markdown = review.to_markdown();
                outputs.push(("review", format!("{review} {markdown} {}", json!(review))));
                outputs.push(("diff", format!("{diff} {diff:?} {}", json!(diff))));
            }
        }
    }
    outputs
}

/// `Debug` of the typed value, and what its conversions say. Its redaction must also come back.
fn typed(format: Format, text: &str) -> String {
    fn of<T: Document>(text: &str, more: impl Fn(&T) -> String) -> String {
        let document: T = match text.parse() {
            Ok(document) => document,
            Err(error) => return error.to_string(),
        };
        let shown = document.redacted().unwrap().to_string();
        if document.validate().is_ok() {
            let restored = shown.parse::<Redacted<T>>().and_then(|it| it.restore(Some(&document)));
            assert_eq!(restored.unwrap_or_else(|error| panic!("{error}\n{shown}")), document);
        }
        format!("{document:?} {document:#?} {}", more(&document))
    }
    match format {
        Format::Definition => of::<AgentDefinition>(text, |it| {
            let views = format!("{:?} {:?}", it.mcp_servers(), it.claude_settings());
            views + &losses(Ok(Converter::from_definition(it)))
        }),
        Format::AgentCore => of::<Project>(text, |_| String::new()),
        Format::Harness => of::<Harness>(text, |it| losses(Converter::from_harness(it))),
        Format::OpenClaw => of::<Config>(text, |config| {
            let roster = config.resolve(&Environment::new("/home/u", "/srv"));
            let converted =
                roster.agents().first().map(|it| losses(Converter::from_openclaw(config, it, [])));
            format!("{roster:?} {converted:?}")
        }),
        Format::Zhin => of::<Manifest>(text, |_| String::new()),
        Format::Skill => of::<Skill>(text, |_| String::new()),
        _ => of::<Subagent>(text, |it| losses(Converter::from_claude(it))),
    }
}

fn losses(converter: Result<Converter, Error>) -> String {
    fn of<T: std::fmt::Debug>(converted: Result<Converted<T>, Error>) -> String {
        format!("{converted:?}")
    }
    let converter = match converter {
        Ok(converter) => converter,
        Err(error) => return error.to_string(),
    };
    let options = convert::Options::new().key("k").provider("bedrock").model("m").allow_wider(true);
    let options = options.description("d").package_version("1.0.0");
    format!("{converter:?}")
        + &of(converter.to_definition(&options))
        + &of(converter.to_harness(&options))
        + &of(converter.to_zhin(&options))
        + &of(converter.to_openclaw(&options))
        + &of(converter.to_claude(&options))
}

/// The platform turns the punctuation of such a key into `-` or `_`. After that, only a token can
/// still be told from a name.
fn is_id(pointer: &str) -> bool {
    let outer = pointer.rsplit_once('/').map(|(outer, _)| outer);
    matches!(outer, Some("/agents/entries" | "/mcpServers/1" | "/mcpServersConfig"))
}

/// The places of a large sample take the secrets in turn, and those of a small one take each.
fn assert_no_leak(format: Format) {
    let sample = samples().into_iter().find(|sample| sample.format == format).unwrap();
    let (all, mut leaks, mut count) = (pointers(&sample.value), String::new(), 0);
    for (number, pointer) in all.iter().enumerate() {
        let clean = around(&sample, pointer);
        let turn = number % SECRETS.len();
        for secret in if all.len() < 150 { &SECRETS[..] } else { &SECRETS[turn..=turn] } {
            let key = if is_id(pointer) { SECRETS[0] } else { secret };
            let mut planted = Vec::from_iter(renamed(&clean, pointer, |_| key.to_owned()));
            if clean.pointer(pointer).is_some_and(Value::is_string) {
                planted.push(clean.clone());
                *planted.last_mut().unwrap().pointer_mut(pointer).unwrap() = (*secret).into();
            }
            for value in planted {
                count += 1;
                for (name, shown) in outputs(&sample, &sample.text(&clean), &sample.text(&value)) {
                    if let Some(at) = shown.to_ascii_lowercase().find("cnry") {
                        let start = shown.char_indices().map(|it| it.0).find(|it| it + 90 >= at);
                        let _ = writeln!(
                            leaks,
                            "{pointer} in {name}: {:?}",
                            &shown[start.unwrap()..at + 4]
                        );
                    }
                }
            }
        }
    }
    assert!(count > 50, "{count}");
    assert!(leaks.is_empty(), "{leaks}");
}

macro_rules! tests {
    ($($name:ident: $format:ident),+) => {$(
        #[test]
        fn $name() {
            assert_no_leak(Format::$format);
        }
    )+};
}

tests!(definition: Definition, project: AgentCore, harness: Harness, openclaw: OpenClaw, zhin: Zhin, skill: Skill, subagent: Claude);

#[test]
fn the_prose_of_markdown() {
    for sample in samples().iter().filter(|sample| sample.format.is_markdown()) {
        let clean = sample.text(&sample.value).replace("\"Helps\"", "a: b");
        for secret in SECRETS {
            let text = clean.replace("Help.", &format!("Use {secret} here."));
            for (name, shown) in outputs(sample, &clean, &text) {
                assert!(!shown.contains("cnry"), "{name}: {shown}");
            }
        }
    }
}
