use crate::{Sandbox, VALID};

#[test]
fn each_limit_names_the_flag_that_raises_it() {
    let sandbox = Sandbox::with(&[("b/a.json", VALID), ("b/c.json", VALID)]);
    for (flag, commands) in [
        ("--max-bytes", &["check b/a.json", "check --format definition b", "fmt b/a.json"][..]),
        ("--max-values", &["check b/a.json", "check b", "diff b/a.json b/c.json"]),
        ("--max-total-bytes", &["check b", "resolve b"]),
        ("--max-total-values", &["check --format definition b", "resolve b"]),
        ("--max-total-entries", &["check --format definition b", "resolve b"]),
    ] {
        for command in commands {
            sandbox.run(&format!("{command} {flag} 1")).exits(1).says(flag);
            sandbox.run(&format!("{command} {flag} 100000")).exits(0);
        }
    }
}

#[test]
fn a_result_past_the_limit_is_not_printed_in_part() {
    let config = "{agents: {entries: {a: {}}}}";
    let run = Sandbox::with(&[]).pipe(config, "resolve - --max-total-bytes 100");
    assert_eq!(run.exits(2).says("--max-total-bytes").stdout, "");
}

#[test]
fn a_config_with_too_many_keys_is_neither_checked_nor_resolved() {
    let sandbox = Sandbox::with(&[("openclaw.json", "{agents: {entries: {a: {name: 'A'}}}}")]);
    for command in ["check", "resolve", "convert --allow-wider --to definition"] {
        let run =
            |limit| sandbox.run(&format!("{command} openclaw.json --max-total-values {limit}"));
        run(39).exits(1).says("limit of 3 keys").says("--max-total-values");
        run(40).exits(0);
    }
}

#[test]
fn a_conversion_that_could_not_be_read_back_is_not_printed() {
    let sandbox = Sandbox::with(&[("a.json", r#"{"configName":"a","containerPorts":[[[[0]]]]}"#)]);
    let run = sandbox.run("convert a.json --to definition --max-bytes 60");
    assert_eq!(run.exits(2).says("--max-bytes").stdout, "");
    sandbox.run("convert a.json --to definition --max-bytes 200").exits(0);
}
