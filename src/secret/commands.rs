//! The passwords that commands take as the values of flags.

use std::ops::Range;

use super::names::is_secret_name;
use super::words::{has_letter_and_digit, is_ordinary, is_placeholder, runs, value_at};
use super::{Sensitivity, Spans};

/// A word of a command, and the short flag that takes a password after it.
#[rustfmt::skip]
const PASSWORD_FLAGS: [(&str, &str); 20] = [
    ("login", "-p"), ("sshpass", "-p"), ("mysql", "-p"), ("mysqldump", "-p"), ("mysqladmin", "-p"),
    ("mariadb", "-p"), ("mongo", "-p"), ("mongosh", "-p"), ("mongodump", "-p"), ("cqlsh", "-p"),
    ("cypher-shell", "-p"), ("7z", "-p"), ("twine", "-p"), ("redis-cli", "-a"), ("sqlcmd", "-P"),
    ("zip", "-P"), ("unzip", "-P"), ("mosquitto_pub", "-P"), ("ldapsearch", "-w"), ("openssl", "-k"),
];

/// The programs whose `-p` is often written, and takes no password.
const OTHER_MEANINGS: [&str; 9] =
    ["mkdir", "cp", "git", "cargo", "npx", "tsc", "pytest", "claude", "compose"];

const LOGIN_FLAGS: [&str; 4] = ["-u", "-U", "--user", "--proxy-user"];

pub(super) fn find(text: &str, content: Sensitivity, found: &mut Spans) {
    if !text.contains('-') {
        return;
    }
    for (offset, line) in command_lines(text) {
        // In a command that we do not know, `-p` may well take a password.
        let mut password_flag = if content == Sensitivity::Command { Some("-p") } else { None };
        let (mut has_user, mut done) = (false, 0);
        for (start, word) in runs(line, |c| !c.is_whitespace() && !"(`\"'".contains(c)) {
            let program = word.rsplit('/').next().unwrap_or(word);
            if let Some((_, flag)) = PASSWORD_FLAGS.iter().find(|(it, _)| *it == program) {
                password_flag = Some(flag);
            } else if OTHER_MEANINGS.contains(&program) {
                (password_flag, has_user) = (None, false);
            }
            has_user |= ["-u", "--user", "--username"].contains(&word);
            if !word.starts_with('-') || start < done {
                continue;
            }
            let password_flag = if has_user { password_flag.or(Some("-p")) } else { password_flag };
            if let Some(value) = secret_after(word, line, start, password_flag) {
                done = value.end;
                found.push(offset + value.start..offset + value.end);
            }
        }
    }
}

/// Each line with its offset. After a backslash, a command goes on in the next line.
fn command_lines(text: &str) -> Vec<(usize, &str)> {
    let (mut lines, mut start) = (Vec::new(), 0);
    for (end, _) in text.match_indices('\n').chain([(text.len(), "")]) {
        if end == text.len() || !text[start..end].trim_end_matches('\r').ends_with('\\') {
            if text[start..end].contains('-') {
                lines.push((start, &text[start..end]));
            }
            start = end + 1;
        }
    }
    lines
}

/// The secret that the flag at `start` takes, if it takes one.
fn secret_after(
    flag: &str,
    line: &str,
    start: usize,
    password_flag: Option<&str>,
) -> Option<Range<usize>> {
    let end = start + flag.len();
    let next = || {
        let rest = line[end..].trim_start();
        let continued = rest.strip_prefix('\\').filter(|it| it.starts_with(['\r', '\n']));
        value_at(line, line.len() - continued.map_or(rest, str::trim_start).len())
    };
    let secret = if let Some(name) = password_flag.filter(|it| flag.starts_with(it)) {
        let value = if flag == name { next() } else { value_at(line, start + name.len()) };
        if !may_be_password(&line[value.clone()]) {
            return None;
        }
        value
    } else if names_a_secret(flag) {
        let value = next();
        let word = &line[value.clone()];
        if is_prose_or_flag(word) || is_auth_method(flag, word) {
            return None;
        }
        value
    } else {
        let (name, attached) = flag.split_once('=').map_or((flag, false), |(name, _)| (name, true));
        if !LOGIN_FLAGS.contains(&name) {
            return None;
        }
        let login = if attached { value_at(line, start + name.len() + 1) } else { next() };
        login.start + password_in(&line[login.clone()])?..login.end
    };
    if is_placeholder(&line[secret.clone()]) { None } else { Some(secret) }
}

/// Whether an item of a list of arguments is a secret, given the item before it.
pub(crate) fn is_value_of_flag(flag: &str, value: &str, content: Sensitivity) -> bool {
    if !flag.starts_with('-') || is_placeholder(value) || value.starts_with('-') {
        return false;
    }
    let is_likely = match flag {
        "-p" => may_be_password(value),
        "-H" | "--header" => !value.contains('$'),
        // The list does not say which program it is for.
        _ => {
            PASSWORD_FLAGS.iter().any(|(_, it)| *it == flag)
                && may_be_password(value)
                && has_letter_and_digit(value)
        }
    };
    names_a_secret(flag) && !is_auth_method(flag, value)
        || LOGIN_FLAGS.contains(&flag) && password_in(value).is_some()
        || is_likely && content == Sensitivity::Command
}

fn names_a_secret(flag: &str) -> bool {
    let name = flag.trim_start_matches('-');
    let is_secret = is_secret_name(name) || ["key", "pass", "pwd", "auth"].contains(&name);
    let is_switch = name.starts_with("no-") || name.starts_with("use-");
    is_secret && !is_switch && !name.contains('=')
}

/// As in `--auth oauth`.
fn is_auth_method(flag: &str, value: &str) -> bool {
    flag == "--auth" && ["oauth", "oauth2", "basic", "bearer", "token", "none"].contains(&value)
}

/// Where the password of `user:password` starts. Docker's `1000:1000` has none.
fn password_in(login: &str) -> Option<usize> {
    let (user, password) = login.split_once(':')?;
    if user.parse::<u32>().is_err() && !password.starts_with("//") {
        Some(user.len() + 1)
    } else {
        None
    }
}

/// `-p` is also for ports, paths and packages.
fn may_be_password(value: &str) -> bool {
    let is_port = value.len() <= 5 || value.contains([':', '.']);
    let is_number = value.bytes().all(|byte| byte.is_ascii_digit() || b":.".contains(&byte));
    !(is_port && is_number || value.starts_with(['-', '/', '.', '~', '@']))
}

/// As in "pass --token to it", and "the --token option".
fn is_prose_or_flag(word: &str) -> bool {
    word.starts_with('-')
        || is_ordinary(word) && word.len() <= 4
        || ["option", "argument", "parameter"].contains(&word)
}
