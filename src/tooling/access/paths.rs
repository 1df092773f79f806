//! The paths of `Read` and `Edit` rules.

use crate::access::literal;
use crate::tooling::rule::RuleList;

/// Where a rule's path starts.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Anchor {
    Machine,
    Home,
    /// The project of the settings file.
    Project,
    /// The folder that the session has started in.
    Start,
}

/// A rule's path as the line of a .gitignore in its anchor.
pub(crate) fn anchored(path: &str, list: RuleList) -> (Anchor, String) {
    let (anchor, line) = if path.starts_with("//") {
        (Anchor::Machine, &path[1..])
    } else if path.starts_with("~/") {
        (Anchor::Home, &path[1..])
    } else if path.starts_with('/') {
        (Anchor::Project, path)
    } else {
        (Anchor::Start, path.strip_prefix("./").unwrap_or(path))
    };
    // Claude Code cuts off a final `/**`, after which a single name matches at any depth. Only in
    // `allow` does it tie that name to the top again.
    let line = match line.strip_suffix("/**") {
        Some("") => "**".to_owned(),
        Some(folder) if list == RuleList::Allow && !folder.contains('/') => format!("/{folder}"),
        Some(folder) => folder.to_owned(),
        None => line.to_owned(),
    };
    (anchor, line)
}

/// A pattern for a rule's paths, each written with a final `/`, so that a folder covers all in it.
pub(super) struct PathPattern {
    pub(super) pattern: String,
    /// Whether the rule matches all that the pattern does, whose `*` also crosses folders.
    pub(super) is_exact: bool,
    /// The same for any two spellings of the rule.
    pub(super) spelling: String,
}

impl PathPattern {
    pub(super) fn of(path: &str, list: RuleList) -> Self {
        let (anchor, line) = anchored(path, list);
        // The project and the home are somewhere on the machine, under names that no rule can spell.
        let root = match anchor {
            Anchor::Machine => "",
            Anchor::Home => "/%home",
            Anchor::Project | Anchor::Start => "/%project",
        };
        let is_for_folders = line.ends_with('/');
        let line = line.trim_end_matches('/');
        let mut segments: Vec<_> = line.strip_prefix('/').unwrap_or(line).split('/').collect();
        if !line.contains('/') && line != "**" {
            segments.insert(0, "**");
        }
        let spelling =
            format!("{root}/{}{}", segments.join("/"), if is_for_folders { "/" } else { "" });

        let (mut pattern, mut is_exact) = (root.to_owned(), true);
        for (index, segment) in segments.iter().enumerate() {
            let is_last = index + 1 == segments.len();
            if *segment == "**" {
                // After a name, `*` would also go on with that name.
                is_exact &= index == 0 || is_last || segments[index + 1].starts_with('*');
                pattern += if index == 0 && !is_last && !segments[1].starts_with('*') {
                    "*"
                } else {
                    "/*"
                };
                continue;
            }
            let follows_any = index > 0 && segments[index - 1] == "**";
            let mut name = *segment;
            match name.strip_prefix('*') {
                Some(rest) if follows_any => name = rest,
                _ if follows_any && index > 1 => {}
                _ => pattern.push('/'),
            }
            let (name, is_open) = match name.strip_suffix('*') {
                Some(start) if is_last => (start, true),
                _ => (name, false),
            };
            if name.contains(['*', '?', '[', '\\']) {
                let start = name.split(['*', '?', '[', '\\']).next().unwrap_or_default();
                pattern += &format!("{}*", literal(start));
                is_exact = false;
            } else {
                pattern += &literal(name);
                pattern += if is_open { "*" } else { "" };
            }
        }
        if !pattern.ends_with('*') {
            pattern += "/*";
        }
        Self { pattern, is_exact: is_exact && !is_for_folders, spelling }
    }
}
