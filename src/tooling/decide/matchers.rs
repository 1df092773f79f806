//! What deciding takes from other crates: matching a path as git does, and reading an address.

pub(super) use imp::{PathMatcher, host_of};

#[cfg(feature = "_matchers")]
mod imp {
    use std::path::Path;

    use ignore::gitignore::{Gitignore, GitignoreBuilder};

    pub(crate) struct PathMatcher(Gitignore);

    impl PathMatcher {
        pub(crate) const FAILURE: &str = "a rule has a path that we cannot read";

        /// The error is the index of a line that cannot be read.
        pub(crate) fn new(lines: &[&str]) -> Result<Self, usize> {
            let mut builder = GitignoreBuilder::new("");
            for (index, line) in lines.iter().enumerate() {
                builder.add_line(None, line).map_err(|_| index)?;
            }
            builder.build().map(Self).map_err(|_| 0)
        }

        /// The line that takes this very path.
        pub(crate) fn line_for(&self, path: &Path, is_folder: bool) -> Option<&str> {
            match self.0.matched(path, is_folder) {
                ignore::Match::Ignore(glob) => Some(glob.original()),
                _ => None,
            }
        }
    }

    /// The error is a reason for a decision.
    pub(crate) fn host_of(address: &str) -> Result<String, &'static str> {
        let url =
            url::Url::parse(address).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let host = url
            .as_ref()
            .and_then(url::Url::host_str)
            .ok_or("the `url` names no host on the web")?;
        Ok(host.trim_end_matches('.').to_lowercase())
    }
}

#[cfg(not(feature = "_matchers"))]
mod imp {
    pub(crate) enum PathMatcher {}

    impl PathMatcher {
        pub(crate) const FAILURE: &str =
            "a rule has a path, and matching that takes the feature `calls`";

        pub(crate) fn new(_: &[&str]) -> Result<Self, usize> {
            Err(0)
        }

        pub(crate) fn line_for(&self, _: &std::path::Path, _: bool) -> Option<&str> {
            match *self {}
        }
    }

    pub(crate) fn host_of(_: &str) -> Result<String, &'static str> {
        Err("reading an address takes the feature `calls`")
    }
}
