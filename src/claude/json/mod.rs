//! Claude Code's JSON files. It drops a whole file for some faults, which are errors, and passes over
//! just the faulty part for others, which are warnings.

mod document;
pub(super) mod shape;

use serde::Serialize;

pub(super) use document::json_document;

use self::shape::with_loss;
use super::{hooks, mcp, plugin, settings};
use crate::access::{Part, Reading, judge_json_fixes};
use crate::fs::Source;
use crate::problem::{Code, Context, Examined, Expected, Fix, Problem, Report};
use crate::read::json;
use crate::syntax::json::{locate, to_tree};
use crate::syntax::{TopKey, parse_data, top_keys, without_bom};
use crate::tooling::access::SETTINGS;
use crate::tooling::secrets;
use crate::value::{Tree, js};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum JsonFile {
    Settings,
    /// Those of the home folder, where every key counts.
    UserSettings,
    /// A plugin's, of which hardly any key counts.
    PluginSettings,
    Servers,
    /// A plugin's, which need no wrapper.
    PluginServers,
    Hooks,
    Manifest,
    Marketplace,
    /// A plugin's language servers or monitors, which we only tell from others.
    Commands,
}

pub(super) struct ExaminedFile {
    /// Its value, if it is JSON.
    pub(super) written: Option<Tree>,
    /// What Claude Code takes of that, unless it drops the file.
    pub(super) taken: Option<Tree>,
    /// What a release would take that passed over the errors.
    pub(super) despite_errors: Option<Tree>,
    pub(super) report: Report,
}

static SETTINGS_CLASSES: Reading = SETTINGS;
static COMMANDS: Reading = Reading::Command(Part::Sandbox);

impl JsonFile {
    pub(super) fn classes(self) -> &'static Reading {
        match self {
            Self::Settings | Self::UserSettings | Self::PluginSettings | Self::Hooks => {
                &SETTINGS_CLASSES
            }
            Self::Servers | Self::PluginServers => &mcp::CLASSES,
            Self::Manifest => &plugin::MANIFEST_CLASSES,
            Self::Marketplace => &plugin::MARKETPLACE_CLASSES,
            Self::Commands => &COMMANDS,
        }
    }

    /// What goes with the file.
    fn loss(self) -> &'static str {
        match self {
            Self::Settings | Self::UserSettings => {
                "Claude Code drops the whole file, with its denials and hooks"
            }
            Self::Servers | Self::PluginServers => "Claude Code starts none of the file's servers",
            Self::Hooks => "Claude Code runs none of the file's hooks",
            Self::Manifest => "Claude Code loads nothing of the plugin",
            Self::Marketplace => "Claude Code offers none of its plugins",
            Self::PluginSettings | Self::Commands => "Claude Code drops the whole file",
        }
    }

    pub(super) fn examine(self, source: &Source) -> ExaminedFile {
        let (text, mut cx) = (source.text(), Context::with_warnings());
        let Examined { value: written, mut report } = self.parse(source);
        let mut taken = written.clone();
        if let Some(tree) = &mut taken {
            self.check(tree, &mut cx);
        }
        report.merge(locate(cx.finish(), text));
        let report = report.map(|it| {
            if it.is_error() && !is_own_limit(&it) { with_loss(it, self.loss()) } else { it }
        });
        let mut report = judge_json_fixes(report.in_order_of_text(), self.classes(), text);
        // To mend any error may bring the whole file into force.
        if !report.is_valid() && self.may_grant(text) {
            report = report.map(|problem| {
                let fix = problem.fix().cloned().map(Fix::guess);
                problem.with_optional_fix(fix)
            });
        }
        // The plugins of a faulty marketplace can still be loaded by their folders.
        let is_taken = report.is_valid() || self == Self::Marketplace;
        let (taken, despite_errors) = if is_taken { (taken, None) } else { (None, taken) };
        ExaminedFile { written, taken, despite_errors, report }
    }

    /// Whether a text, which need not be JSON, has more than denials and keys that bear on nothing.
    fn may_grant(self, text: &str) -> bool {
        let is_harmless = |key: &TopKey<'_>| match &*key.outer {
            // An `ask` rule for one command outranks another file's denial.
            "permissions" => key.inner.iter().all(|it| it == "deny"),
            "deny" => true,
            other => matches!(self.classes().child(other), Some(Reading::Neutral)),
        };
        self == Self::Manifest || !top_keys(text).iter().all(is_harmless)
    }

    /// What a text that is not quite JSON would come to, once its comments and commas were mended.
    pub(super) fn despite_slips(self, text: &str) -> Option<Tree> {
        let mut tree = parse_data(without_bom(text))?.to_tree();
        self.check(&mut tree, &mut Context::default());
        Some(tree)
    }

    /// The problems of a typed value.
    pub(super) fn review(self, value: &impl Serialize, mut cx: Context) -> Report {
        match json::tree_of(value) {
            Ok(mut tree) => self.check(&mut tree, &mut cx),
            Err(error) => cx.absorb(Report::from(error).without_locations()),
        }
        cx.finish()
    }

    fn parse(self, source: &Source) -> Examined<Tree> {
        let (text, is_settings) =
            (source.text(), matches!(self, Self::Settings | Self::UserSettings));
        // Only settings may be in UTF-16, and only with the mark that Windows writes.
        if source.is_utf16() && !(is_settings && source.to_bytes().starts_with(&[0xFF, 0xFE])) {
            let problem =
                Problem::new(Code::ENCODING, "this is in UTF-16").with_help("save it as UTF-8");
            return Examined::failed(problem.with_fix(Fix::encoding()).located(text, 0..0));
        }
        if is_settings && js::is_blank(text) {
            return Examined {
                value: Some(Tree::Object(Default::default())),
                report: Report::new(),
            };
        }
        let report = match json::from_str(text) {
            Ok(tree) => return Examined { value: Some(tree), report: Report::new() },
            Err(error) => Report::from(error),
        };
        if report.problems().iter().any(|it| it.code() != Code::DUPLICATE_KEY) {
            return Examined::failed(report);
        }
        let repeated = |it| {
            with_loss(it, "only this last one counts").with_help("join the two").into_warning()
        };
        let report = Report::from_iter(report.into_iter().map(repeated));
        Examined { value: to_tree(without_bom(text)), report }
    }

    fn check(self, tree: &mut Tree, cx: &mut Context) {
        if self == Self::Commands {
            return;
        }
        if !matches!(tree, Tree::Object(_)) {
            tree.refuse_as::<()>(Expected::OBJECT, cx);
            return;
        }
        if cx.wants_warnings() {
            for (key, value) in tree.entries() {
                if matches!(self, Self::PluginServers)
                    || matches!(key, "env" | "hooks" | "mcpServers" | "permissions")
                {
                    cx.within(key, |cx| secrets::inside(value, cx));
                }
            }
        }
        match self {
            Self::Settings => settings::check_of_project(tree, cx),
            Self::UserSettings => settings::check(tree, cx),
            Self::PluginSettings => settings::check_of_plugin(tree, cx),
            Self::Servers => mcp::check_of_project(tree, cx),
            Self::PluginServers => mcp::check_of_plugin(tree, cx),
            Self::Hooks => hooks::check_file(tree, cx),
            Self::Manifest => plugin::check_manifest(tree, cx),
            Self::Marketplace => plugin::check_marketplace(tree, cx),
            Self::Commands => {}
        }
    }
}

/// A warning of something that loads and has no effect.
pub(super) fn ignored(cause: impl Into<String>) -> Problem {
    Problem::new(Code::IGNORED_BY_CLAUDE, cause).into_warning()
}

/// Whether we refuse a text that Claude Code may well load.
pub(super) fn is_own_limit(error: &Problem) -> bool {
    [Code::TOO_LARGE, Code::TOO_DEEP, Code::LONE_SURROGATE, Code::NUMBER_LIMIT]
        .contains(&error.code())
}
