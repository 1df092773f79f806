//! JSON5 and YAML configs: reading, checking, resolving and converting.
#![no_main]

use agent_definition::convert::{Converter, Options};
use agent_definition::openclaw::{Config, Environment, Release};
use serde_json::Value;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let release = Release::ALL[text.len() % Release::ALL.len()];
    let report = Config::check_text_for(text, release);
    assert!(
        report
            .problems()
            .iter()
            .filter_map(|p| p.location())
            .all(|at| text.get(at.span()).is_some())
    );
    let _ = Config::check_rewrite(text);
    let Ok(config) = text.parse::<Config>() else { return assert!(!report.is_valid()) };
    assert_eq!(Config::from_json(&config.to_json()).unwrap(), config);
    if let Ok(Value::Object(object)) = serde_json::from_str(text) {
        assert_eq!(object.len(), config.to_value().as_object().unwrap().len());
    }

    let roster = config.resolve_for(&Environment::new("/home", "/"), release);
    serde_json::to_string(&roster).unwrap();
    let Some(scope) = roster.agents().first().filter(|_| report.is_valid()) else { return };
    let converter = Converter::from_openclaw(&config, scope, []).unwrap();
    converter.to_openclaw(&Options::new().key("a").allow_wider(true)).unwrap();
});
