//! Fetching an address.

use super::matchers::host_of;
use super::{ToolCall, missing};
use crate::access::{Answer, Decision, matches};
use crate::tooling::rule::{RuleList, RuleScope};

/// The sites that were seen to be fetched unasked.
#[rustfmt::skip]
const DOCUMENTATION: &[&str] = &[
    "platform.claude.com", "code.claude.com", "modelcontextprotocol.io", "agentskills.io",
    "docs.python.org", "en.cppreference.com", "docs.oracle.com", "learn.microsoft.com",
    "developer.mozilla.org", "www.php.net", "docs.swift.org", "kotlinlang.org", "ruby-doc.org",
    "doc.rust-lang.org", "www.typescriptlang.org", "react.dev", "angular.io", "vuejs.org",
    "nextjs.org", "expressjs.com", "nodejs.org", "bun.sh", "jquery.com", "getbootstrap.com",
    "tailwindcss.com", "d3js.org", "threejs.org", "redux.js.org", "webpack.js.org", "jestjs.io",
    "reactrouter.com", "docs.djangoproject.com", "flask.palletsprojects.com",
    "fastapi.tiangolo.com", "pandas.pydata.org", "numpy.org", "www.tensorflow.org", "pytorch.org",
    "scikit-learn.org", "matplotlib.org", "requests.readthedocs.io", "jupyter.org", "laravel.com",
    "symfony.com", "docs.spring.io", "hibernate.org", "tomcat.apache.org", "gradle.org",
    "maven.apache.org", "asp.net", "dotnet.microsoft.com", "blazor.net", "reactnative.dev",
    "docs.flutter.dev", "developer.apple.com", "developer.android.com", "keras.io",
    "spark.apache.org", "www.mongodb.com", "redis.io", "www.postgresql.org", "dev.mysql.com",
    "www.sqlite.org", "graphql.org", "prisma.io", "docs.getdbt.com", "docs.aws.amazon.com",
    "cloud.google.com", "kubernetes.io", "www.docker.com", "www.terraform.io", "www.ansible.com",
    "docs.netlify.com", "devcenter.heroku.com", "docs.stripe.com", "cypress.io", "selenium.dev",
    "docs.unity.com", "docs.unrealengine.com", "git-scm.com", "nginx.org", "httpd.apache.org",
];

/// Some of the pages of these are.
const PARTLY_DOCUMENTATION: [&str; 7] = [
    "claude.com",
    "github.com",
    "go.dev",
    "wordpress.org",
    "huggingface.co",
    "www.kaggle.com",
    "vercel.com",
];

impl ToolCall<'_> {
    pub(super) fn web_fetch(&self) -> Decision {
        let Some(address) = self.text("url") else { return missing("url") };
        let host = match host_of(address) {
            Ok(host) => host,
            Err(reason) => return Decision::new(Answer::Unknown, reason),
        };
        let host = host.as_str();
        let covers = |scope: RuleScope<'_>| matches!(scope, RuleScope::Domain(domain) if is_host_of(domain, host));
        if let Some(held) =
            self.rule(RuleList::Deny, &covers).or_else(|| self.rule(RuleList::Ask, &covers))
        {
            return held;
        }
        let decision = self.unless_allowed(self.rule(RuleList::Allow, &covers));
        if decision.answer() != Answer::Ask {
            return decision;
        }
        if DOCUMENTATION.contains(&host) {
            return Decision::new(Answer::Allow, "Claude Code fetches from this site unasked");
        }
        if PARTLY_DOCUMENTATION.contains(&host) {
            return decision
                .but(Answer::Unknown, "Claude Code fetches some of this site's pages unasked");
        }
        decision
    }
}

/// A leading `*.` is any subdomain, and any other `*` stays within a label.
fn is_host_of(domain: &str, host: &str) -> bool {
    let domain = domain.trim_end_matches('.').to_lowercase();
    let rest = domain.strip_prefix("*.");
    let (patterns, labels): (Vec<_>, Vec<_>) =
        (rest.unwrap_or(&domain).split('.').collect(), host.split('.').collect());
    let has_length =
        if rest.is_some() { labels.len() > patterns.len() } else { labels.len() == patterns.len() };
    has_length
        && patterns
            .iter()
            .rev()
            .zip(labels.iter().rev())
            .all(|(pattern, label)| matches(pattern, label))
}
