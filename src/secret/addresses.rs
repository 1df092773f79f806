//! The passwords and tokens in addresses.

use super::names::{ends_with, is_secret_name};
use super::words::{is_placeholder, is_random, runs, value_at};
use super::{Sensitivity, Spans};

/// Short names that mean a credential only in a query.
const PARAMETERS: [&str; 7] = ["key", "sig", "code", "auth", "pass", "pwd", "pw"];

pub(super) fn find(text: &str, content: Sensitivity, found: &mut Spans) {
    if !text.contains('@') && !text.contains("://") {
        return;
    }
    for (start, word) in runs(text, |c| !c.is_whitespace() && c != '"') {
        let mut in_word = Spans::new();
        let mut pieces = word.split("://");
        let mut before = pieces.next().unwrap_or_default();
        without_scheme(before, content, &mut in_word);
        let mut offset = before.len();
        for address in pieces {
            offset += "://".len();
            let is_web = before.ends_with("http") || before.ends_with("https");
            let secrets = in_address(address, is_web, content);
            in_word.extend(secrets.into_iter().map(|it| offset + it.start..offset + it.end));
            (before, offset) = (address, offset + address.len());
        }
        found.extend(in_word.into_iter().map(|it| start + it.start..start + it.end));
    }
}

/// `address` is what follows the `://`.
fn in_address(address: &str, is_web: bool, content: Sensitivity) -> Spans {
    let mut found = Spans::new();
    if let Some(login) = login_of(address) {
        match login.split_once(':') {
            Some((user, password)) => {
                if is_random(user) || password.is_empty() || password == "x-oauth-basic" {
                    found.push(0..user.len());
                }
                if !is_placeholder(password) {
                    found.push(user.len() + 1..login.len());
                }
            }
            // A token may stand in the place of the user.
            None if is_web && !is_placeholder(login) => found.push(0..login.len()),
            None => {}
        }
    }
    // Whoever knows the path of a webhook can post to it.
    if address.contains("hook") {
        let parts = runs(address, |c| c.is_ascii_alphanumeric() || "-_".contains(c));
        found.extend(parts.filter(|(_, part)| is_random(part)).map(|(at, it)| at..at + it.len()));
    }
    in_query(address, content, &mut found);
    found
}

/// What stands before the host. People write `/`, `#` and `@` in a password without escaping them.
fn login_of(address: &str) -> Option<&str> {
    let authority = address.split(['/', '?', '#']).next()?;
    if let Some((login, _)) = authority.rsplit_once('@') {
        return Some(login);
    }
    let (_, port) = authority.rsplit_once(':')?;
    if port.bytes().all(|byte| byte.is_ascii_digit()) && !port.is_empty() || port.starts_with('$') {
        return None;
    }
    Some(address.rsplit_once('@')?.0)
}

fn in_query(address: &str, content: Sensitivity, found: &mut Spans) {
    let Some(query) = address.find(['?', '#', ';']) else { return };
    for (start, parameter) in runs(&address[query..], |c| !"?&#;".contains(c)) {
        let Some((name, _)) = parameter.split_once('=') else { continue };
        let is_secret = content == Sensitivity::Command
            || is_secret_name(name)
            || ends_with(name, "SIGNATURE")
            || PARAMETERS.iter().any(|known| known.eq_ignore_ascii_case(name));
        let value = value_at(parameter, name.len() + 1);
        if is_secret && !is_placeholder(&parameter[value.clone()]) {
            found.push(query + start + value.start..query + start + value.end);
        }
    }
}

/// `user:password@host`, which `npm:package@1` and `image:tag@sha256:…` are not.
fn without_scheme(word: &str, content: Sensitivity, found: &mut Spans) {
    let Some((login, host)) = word.rsplit_once('@') else { return };
    let Some((user, password)) = login.split_once(':') else { return };
    let has_port = host.split_once(':').is_some_and(|(name, port)| {
        name != "sha256" && port.starts_with(|c: char| c.is_ascii_digit())
    });
    let has_domain = host.starts_with(char::is_alphabetic) && host.contains('.');
    let is_host =
        has_port || host.starts_with("tcp(") || has_domain && content == Sensitivity::Command;
    if is_host && user != "mailto" && !is_placeholder(password) {
        found.push(user.len() + 1..login.len());
    }
}
