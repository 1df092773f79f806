//! The row of OpenClaw's configs.

use super::{Clue, Format, Row, Sketch};
use crate::openclaw::Config;

const SECTIONS: &[&str] = &["agents", "tools", "gateway", "channels", "$include"];
const OWN_KEYS: &[&str] = &[
    "agents/list",
    "agents/entries",
    "agents/defaults",
    "tools/profile",
    "tools/alsoAllow",
    "tools/byProvider",
];

pub(super) const ROW: Row = Row {
    name: "openclaw",
    description: "An OpenClaw config",
    main_files: &["openclaw.json"],
    clue,
    is_sure: |sketch| {
        sketch.has(OWN_KEYS) || matches!(&*sketch.name, "openclaw.json" | "openclaw.json5")
    },
    holds_agents: |_| false,
    check_source: |source, options| Config::check_text_for(source.text(), options.release),
    check_file: |path, source, options| Config::check_file(path, source, options.release),
    check_folder: |subject, options| subject.check_main_file(Format::OpenClaw, options),
    schema: |options| Config::schema_for(options.release),
    reformat: |source, _| {
        let config: Config = source.text().parse()?;
        Ok((config.to_json_pretty(), Config::check_rewrite(source.text())))
    },
};

fn clue(sketch: &Sketch<'_>) -> Option<Clue> {
    if sketch.has(SECTIONS) {
        return Some(Clue::UsualKeys);
    }
    [".json5", ".yaml", ".yml"]
        .iter()
        .any(|end| sketch.name.ends_with(end))
        .then_some(Clue::Extension)
}
