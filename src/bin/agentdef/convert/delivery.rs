//! Printing or writing a result, with its losses.

use std::path::Path;

use agent_definition::convert::{Converted, ConvertedTeam};
use agent_definition::{Code, Error};
use serde_json::{Value, json};

use super::Arguments;
use crate::terminal::{Failure, Output, Room, Status, Terminal, inert};

/// How many of the files that are not written are named.
const MAX_NAMED: usize = 5;

/// The way to write new files, and the way to replace them.
type Writers<'a> = [&'a dyn Fn(&Path) -> Result<(), Error>; 2];

pub(super) struct Delivery<'a> {
    /// The main document.
    document: String,
    /// The JSON output, but for its `value`.
    json: Value,
    losses: Vec<String>,
    notes: &'a [String],
    files: Vec<&'a String>,
}

pub(super) fn of_team<T>(
    team: &ConvertedTeam<T>,
    document: Value,
    arguments: &Arguments,
    terminal: &mut Terminal,
) -> Result<Status, Failure> {
    Room::new().take(&document, Output::Text)?;
    let delivery = Delivery {
        document: format!("{document:#}\n"),
        json: json!({"value": null, "keys": team.keys, "losses": team.losses, "notes": team.notes, "files": team.files}),
        losses: team.losses.iter().map(ToString::to_string).collect(),
        notes: &team.notes,
        files: team.files.keys().collect(),
    };
    delivery.make([&|out| team.write_path(out), &|out| team.replace_path(out)], arguments, terminal)
}

impl<'a> Delivery<'a> {
    pub(super) fn of<T>(agent: &'a Converted<T>, document: String) -> Self {
        Self {
            document,
            json: json!({"value": null, "losses": agent.losses, "notes": agent.notes, "files": agent.files}),
            losses: agent.losses.iter().map(ToString::to_string).collect(),
            notes: &agent.notes,
            files: agent.files.keys().collect(),
        }
    }

    /// For a document that is not JSON.
    pub(super) fn with_value(mut self, value: Value) -> Self {
        self.json["value"] = value;
        self
    }

    pub(super) fn make(
        mut self,
        [write_new, replace]: Writers<'_>,
        arguments: &Arguments,
        terminal: &mut Terminal,
    ) -> Result<Status, Failure> {
        let out = arguments.out.as_deref().filter(|out| *out != Path::new("-"));
        let is_text = arguments.output == Output::Text;
        // Only text on standard output leaves out the files beside the main document. They are then
        // named as not written, and count as a loss for `--strict`.
        if !is_text || out.is_some() {
            self.files.clear();
        }
        self.tell(terminal);
        if arguments.strict && !(self.losses.is_empty() && self.files.is_empty()) {
            terminal.say("error: --strict allows no loss, so nothing was written");
            return Ok(Status::Found);
        }
        if let Some(out) = out {
            let write = if arguments.force { replace } else { write_new };
            write(out).or_else(|error| {
                let is_taken = error.problems().iter().any(|it| it.code() == Code::CONFLICT);
                let advice =
                    if is_taken && !arguments.force { "; add --force to replace it" } else { "" };
                Failure::usage(format!("nothing was written: {error}{advice}"))
            })?;
        }
        if !is_text {
            if self.json["value"].is_null() {
                self.json["value"] = self.document.parse().expect("the library writes JSON");
            }
            terminal.print_json(&self.json, Output::Json);
        } else if out.is_none() {
            terminal.print_document(&self.document);
        }
        Ok(Status::Fine)
    }

    fn tell(&self, terminal: &Terminal) {
        for loss in &self.losses {
            terminal.say(loss);
        }
        for file in self.files.iter().take(MAX_NAMED) {
            terminal.say(format_args!("not written {}: use --out or --output json", inert(file)));
        }
        if self.files.len() > MAX_NAMED {
            terminal.say(format_args!("not written: {} more files", self.files.len() - MAX_NAMED));
        }
        for note in self.notes {
            terminal.say(format_args!("note: {note}"));
        }
    }
}
