//! The edited text reads as the edited value, and keeps every comment outside a removed value.

use agent_definition::Source;
use agent_definition::format::{Document, Format, Options, Subject};
use agent_definition::openclaw::Config;
use agent_definition::zhin::Skill;
use fastrand::Rng;
use serde_json::{Value, json};

use crate::fixed;

fn value(rng: &mut Rng, depth: u8) -> Value {
    let texts = ["a", "it's", "\"q\"", "// no", "*/", "x: #y", "两\n行", "", "true", "\\"];
    match rng.u8(..if depth == 0 { 4 } else { 7 }) {
        0 => json!(rng.u8(..9)),
        1 => json!(rng.choice([Some(true), None]).unwrap()),
        2 | 3 => json!(rng.choice(texts)),
        4 => (0..rng.u8(..4)).map(|_| value(rng, depth - 1)).collect(),
        _ => object(rng, depth - 1),
    }
}

fn object(rng: &mut Rng, depth: u8) -> Value {
    let keys = ["a", "b", "c", "d-e", "f g"];
    (0..rng.u8(..5)).map(|_| (rng.choice(keys).unwrap(), value(rng, depth))).collect()
}

fn edited(old: &Value, rng: &mut Rng) -> Value {
    match old {
        _ if rng.u8(..8) == 0 => value(rng, 2),
        Value::Array(items) => {
            let mut items: Vec<_> = items.iter().map(|it| edited(it, rng)).collect();
            match rng.u8(..5) {
                0 => items.insert(rng.usize(..=items.len()), value(rng, 1)),
                1 => items.retain(|_| rng.bool()),
                2 => rng.shuffle(&mut items),
                _ => {}
            }
            items.into()
        }
        Value::Object(entries) => {
            let mut entries: Vec<_> =
                entries.iter().map(|(key, it)| (key.as_str(), edited(it, rng))).collect();
            entries.retain(|_| rng.u8(..6) > 0);
            entries.extend(rng.bool().then(|| ("new", value(rng, 2))));
            entries.into_iter().collect()
        }
        _ => old.clone(),
    }
}

/// Writes a value with numbered comments, and notes the pointer of the value that each is in.
struct Writer<'a> {
    rng: &'a mut Rng,
    out: String,
    comments: Vec<String>,
}

impl Writer<'_> {
    fn comment(&mut self, inside: &str) -> String {
        self.comments.push(inside.to_owned());
        format!("c{}.", self.comments.len() - 1)
    }

    fn gap(&mut self, inside: &str) {
        let gap = match self.rng.u8(..8) {
            0 => format!(" // {}, 'x\n  ", self.comment(inside)),
            1 => format!("/* {} ] */", self.comment(inside)),
            n => ["", " ", "\n  "][usize::from(n) % 3].to_owned(),
        };
        self.out += &gap;
    }

    fn json5(&mut self, value: &Value, at: &str) {
        let (brackets, children): (_, Vec<_>) = match value {
            Value::Array(items) => (["[", "]"], items.iter().map(|it| (None, it)).collect()),
            Value::Object(entries) => {
                (["{", "}"], entries.iter().map(|(key, it)| (Some(key), it)).collect())
            }
            _ => return self.out += &value.to_string(),
        };
        self.out += brackets[0];
        for (index, (key, child)) in children.iter().enumerate() {
            self.gap(at);
            if let Some(key) = key {
                self.out += &if key.len() == 1 { format!("{key}:") } else { format!("'{key}':") };
                self.gap(at);
            }
            self.json5(child, &format!("{at}/{}", key.cloned().unwrap_or(index.to_string())));
            self.gap(at);
            if index + 1 < children.len() || self.rng.bool() {
                self.out.push(',');
            }
        }
        self.gap(at);
        self.out += brackets[1];
    }

    /// After a key's colon or a dash.
    fn yaml(&mut self, value: &Value, at: &str, indent: &str) {
        let children: Vec<_> = match value {
            _ if !indent.is_empty() && self.rng.u8(..4) == 0 => Vec::new(),
            Value::Array(items) => items
                .iter()
                .enumerate()
                .map(|(n, it)| ("-".to_owned(), n.to_string(), it))
                .collect(),
            Value::Object(entries) => {
                entries.iter().map(|(key, it)| (format!("{key}:"), key.clone(), it)).collect()
            }
            _ => Vec::new(),
        };
        if value == "两\n行" && self.rng.bool() {
            let comment = self.comment(at);
            return self.out += &format!(" |- # {comment}\n{indent}两\n{indent}行\n");
        }
        if children.is_empty() && !(value.is_null() && at.ends_with('a')) {
            self.out += &format!(" {value}");
        }
        let end =
            if self.rng.bool() { format!(" # {}\n", self.comment(at)) } else { "\n".to_owned() };
        self.out += &end;
        for (label, step, child) in children {
            if self.rng.u8(..4) == 0 {
                let line = format!("{indent}# {}\n", self.comment(at));
                self.out += &line;
            }
            self.out += &format!("{indent}{label}");
            self.yaml(child, &format!("{at}/{step}"), &format!("{indent}  "));
        }
    }
}

/// Whether the container at `pointer` is surely still there. An item may have gone anywhere.
fn stays(pointer: &str, old: &Value, new: &Value) -> bool {
    let (mut old, mut new) = (old, new);
    for step in pointer.split('/').skip(1) {
        match old.get(step).zip(new.get(step)) {
            Some(inner) => (old, new) = inner,
            None => return old == new,
        }
    }
    std::mem::discriminant(old) == std::mem::discriminant(new)
}

fn assert_edits<T: Document>(seed: u64, write: fn(&mut Writer<'_>, &Value), read: fn(&Value) -> T) {
    let (mut rng, mut kept) = (Rng::with_seed(seed), 0);
    for _ in 0..1_500 {
        let old = json!({"x": object(&mut rng, 3), "y": value(&mut rng, 2)});
        let new = json!({"x": edited(&old["x"], &mut rng), "y": edited(&old["y"], &mut rng)});
        let mut writer = Writer { rng: &mut rng, out: String::new(), comments: Vec::new() };
        write(&mut writer, &old);
        let Writer { mut out, comments, .. } = writer;
        if rng.bool() {
            out = out.replace('\n', "\r\n").replace("body\r\n", "body\n");
        }
        assert_eq!(read(&old).to_text_like(&out).unwrap(), out);
        let text =
            read(&new).to_text_like(&out).unwrap_or_else(|error| panic!("{error}\n{out}\n{new}"));
        assert!(text.parse::<T>().is_ok_and(|it| it == read(&new)), "{out}\n{new}\n{text}");
        for (number, _) in comments.iter().enumerate().filter(|(_, at)| stays(at, &old, &new)) {
            assert_eq!(text.matches(&format!("c{number}.")).count(), 1, "c{number}\n{out}\n{text}");
            kept += 1;
        }
    }
    assert!(kept > 3_000, "{kept}");
}

#[test]
fn edits_of_json5() {
    assert_edits(
        1,
        |writer, value| writer.json5(value, ""),
        |value| Config::from_value(value).unwrap(),
    );
}

#[test]
fn edits_of_frontmatter() {
    let write = |writer: &mut Writer<'_>, value: &Value| {
        writer.out += "---\n";
        writer.yaml(value, "", "");
        writer.out += "---\nbody\n";
    };
    assert_edits(2, write, |value| {
        Skill::from_markdown(&format!("---\n{value}\n---\nbody\n")).unwrap()
    });
}

/// Configs with every kind of fault, each among comments.
fn faulty(rng: &mut Rng) -> Value {
    let mut some = |value: Value| -> Value {
        value.as_object().unwrap().clone().into_iter().filter(|_| rng.bool()).collect()
    };
    let agent = some(json!({
        "thinking": "High", "memorySearch": {"enabled": "true", "chunking": {}}, "odd": [1],
        "tools": {"Deny": "exec", "denny": ["write"], "exec": {"timeoutSec": 5}}, "skills": "s",
    }));
    let mut config = some(json!({
        "audit": {"enabled": true}, "logging": {"audit": {}, "redactSensitive": "off"}, "_note": "*/",
        "tools": {"deny": ["exce"], "allow": ["raed", "web_*"], "media": {"audio": {"models": [{"provider": "p"}]}}},
        "messages": {"tts": {"edge": {}}}, "gateway": {"port": "80", "token": "t"},
    }));
    let mut second = if rng.bool() { agent } else { json!({}) };
    second["id"] = rng.choice(["b", "B b"]).into();
    config["agents"]["list"] = json!([{"id": "a", "default": rng.bool()}, second]);
    config
}

#[test]
fn fixes_keep_every_comment_settle_and_widen_nothing_safely() {
    let (mut rng, mut reviewed) = (Rng::with_seed(3), 0);
    let snapshot = |text: &str| {
        let source = Source::from_reader(text.as_bytes()).unwrap();
        Subject::from_source("openclaw.json", source).snapshot(Format::OpenClaw, &Options::new())
    };
    for _ in 0..400 {
        let config = faulty(&mut rng);
        let mut writer = Writer { rng: &mut rng, out: String::new(), comments: Vec::new() };
        writer.json5(&config, "");
        let [safe, all] =
            [false, true].map(|is_unsafe| fixed(Format::OpenClaw, &writer.out, is_unsafe));
        assert!(Format::OpenClaw.check_text(&all).is_valid(), "{}\n{all}", writer.out);
        for text in [&safe, &all] {
            let lost =
                (0..writer.comments.len()).find(|number| !text.contains(&format!("c{number}.")));
            assert_eq!(lost, None, "{}\n{text}", writer.out);
        }
        if let Ok(old) = snapshot(&writer.out) {
            assert!(old.review(&snapshot(&safe).unwrap()).passes(), "{safe}");
            reviewed += 1;
        }
    }
    assert!(reviewed > 0);
}
