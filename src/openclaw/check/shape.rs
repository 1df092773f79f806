//! What each release takes, as data. `.ci/openclaw/derive` writes it from the release's own schema.

use std::sync::{LazyLock, OnceLock};

use indexmap::IndexMap;
use regex::Regex;
use serde::Deserialize;

use super::notation::Notation;
use super::rules::CrossKeyRule;
use crate::openclaw::Release;
use crate::value::js::MAX_SAFE_INTEGER;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Shapes {
    pub(super) root: Shape,
    /// The model providers that are built in.
    pub(super) providers: Vec<String>,
    /// The path of a key that is refused, and its new place.
    pub(super) moves: Vec<(String, String)>,
    pub(super) named: IndexMap<String, Shape>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Shape {
    Any,
    Null,
    Flag,
    Only(bool),
    Text,
    Form(Box<Form>),
    Words(Vec<String>),
    Whole(Whole),
    Number(Bounds),
    List(Box<ListShape>),
    Object(Box<ObjectShape>),
    Either(Vec<Shape>),
    Named(String),
    Ruled(CrossKeyRule, Box<Shape>),
}

/// What a string must be. Lengths are in UTF-16 units.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Form {
    /// Whether it is trimmed before it is judged.
    pub(super) trims: bool,
    pub(super) min: usize,
    pub(super) max: Option<usize>,
    /// The patterns in words, which complete "must be".
    pub(super) is: String,
    pub(super) matches: Option<String>,
    pub(super) avoids: Option<String>,
    pub(super) notation: Option<Notation>,
    #[serde(skip)]
    compiled: OnceLock<[Option<Regex>; 2]>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Whole {
    pub(super) min: i64,
    #[serde(default = "largest_whole")]
    pub(super) max: u64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Bounds {
    pub(super) min: Option<f64>,
    pub(super) above: Option<f64>,
    pub(super) max: Option<f64>,
    pub(super) notation: Option<Notation>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ListShape {
    pub(super) of: Shape,
    #[serde(default)]
    pub(super) min: usize,
    pub(super) max: Option<usize>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct ObjectShape {
    pub(super) keys: IndexMap<String, Shape>,
    pub(super) required: Vec<String>,
    /// The shape under any other key. Without one, other keys are refused.
    pub(super) others: Option<Shape>,
    /// The shape of those other keys themselves.
    pub(super) names: Option<Shape>,
    /// Other keys that are refused all the same.
    pub(super) refused: Vec<String>,
}

fn largest_whole() -> u64 {
    MAX_SAFE_INTEGER
}

impl Shapes {
    pub(super) fn of(release: Release) -> &'static Self {
        macro_rules! data {
            ($file:literal) => {{
                static SHAPES: LazyLock<Shapes> = LazyLock::new(|| {
                    serde_json::from_str(include_str!($file)).expect("the tests read this data")
                });
                &SHAPES
            }};
        }
        match release {
            Release::V2026_7_1 => data!("releases/2026.7.1.json"),
            Release::V2026_9_6 => data!("releases/2026.9.6.json"),
        }
    }

    /// The shapes that a value may have: past names, rules and unions.
    pub(super) fn forms<'a>(&'a self, shape: &'a Shape) -> Vec<&'a Shape> {
        match shape {
            Shape::Named(name) => self.forms(&self.named[name]),
            Shape::Ruled(_, shape) => self.forms(shape),
            Shape::Either(shapes) => shapes.iter().flat_map(|shape| self.forms(shape)).collect(),
            _ => vec![shape],
        }
    }
}

impl Form {
    pub(super) fn fits_patterns(&self, text: &str) -> bool {
        let compile = |pattern: &Option<String>| {
            Some(Regex::new(pattern.as_ref()?).expect("the tests compile every pattern"))
        };
        let [matches, avoids] =
            self.compiled.get_or_init(|| [compile(&self.matches), compile(&self.avoids)]);
        matches.as_ref().is_none_or(|pattern| pattern.is_match(text))
            && !avoids.as_ref().is_some_and(|pattern| pattern.is_match(text))
    }
}

impl ObjectShape {
    /// The shape under `key`, unless the key is refused.
    pub(super) fn get(&self, key: &str) -> Option<&Shape> {
        let is_refused = self.refused.iter().any(|refused| refused == key);
        let others = if is_refused { None } else { self.others.as_ref() };
        self.keys.get(key).or(others)
    }
}
