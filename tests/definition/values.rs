use std::collections::HashSet;
use std::time::Duration;

use agent_definition::{
    NonBlank, Pointer, PricingCoefficient, ResourceKey, RuntimeKey, TimeoutSeconds,
};

#[test]
fn blank_is_ecma_262s_whitespace() {
    let blank: Vec<u32> =
        ('\0'..='\u{ffff}').filter(|&c| NonBlank::new(c).is_err()).map(u32::from).collect();
    let expected = (9..=13).chain([0x20, 0xa0, 0x1680]).chain(0x2000..=0x200a);
    assert_eq!(
        blank,
        expected.chain([0x2028, 0x2029, 0x202f, 0x205f, 0x3000, 0xfeff]).collect::<Vec<_>>()
    );
}

#[test]
fn one_check_serves_every_way_in() {
    for (text, valid) in [("a.b", true), ("A", false), ("a:b", false), ("", false)] {
        assert_eq!(RuntimeKey::new(text).is_ok(), valid);
        assert_eq!(text.parse::<RuntimeKey>().is_ok(), valid);
        assert_eq!(RuntimeKey::try_from(text.to_owned()).is_ok(), valid);
        assert_eq!(serde_json::from_value::<RuntimeKey>(text.into()).is_ok(), valid);
    }
}

#[test]
fn numbers_convert_without_wrapping() {
    assert_eq!(
        Duration::from(TimeoutSeconds::try_from(600_i128).unwrap()),
        Duration::from_secs(600)
    );
    assert_eq!("30".parse::<TimeoutSeconds>().unwrap().get(), 30);
    assert!(TimeoutSeconds::try_from((1_u64 << 32) + 1).is_err());
    assert!(TimeoutSeconds::try_from(u128::MAX).is_err());
    assert!("soon".parse::<TimeoutSeconds>().is_err());
    assert_eq!(PricingCoefficient::try_from(1).unwrap().to_string(), "1");
    assert_eq!(PricingCoefficient::new(1.0).unwrap().to_string(), "1.0");
    for bad in [0.0, -0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert!(PricingCoefficient::new(bad).is_err(), "{bad}");
    }
}

#[test]
fn keys_are_looked_up_by_str() {
    let keys = HashSet::from([ResourceKey::new("a:b").unwrap()]);
    assert!(keys.contains("a:b"));
}

#[test]
fn text_of_any_length_is_kept_and_ordered_as_str_is() {
    let texts: Vec<String> = (1..40)
        .flat_map(|n| ["ab\0客", "ab\0"].map(|s| s.chars().cycle().take(n).collect()))
        .collect();
    for a in &texts {
        assert_eq!(NonBlank::new(a).unwrap().as_str(), a);
        for b in &texts {
            let (left, right) = (NonBlank::new(a).unwrap(), NonBlank::new(b).unwrap());
            assert_eq!((left == right, left.cmp(&right)), (a == b, a.cmp(b)));
        }
    }
}

#[test]
fn pointers_parse() {
    let pointer: Pointer = "/a~1b/~01".parse().unwrap();
    assert_eq!(pointer.segments().collect::<Vec<_>>(), ["a/b", "~1"]);
    assert!("a".parse::<Pointer>().is_err() && "/~2".parse::<Pointer>().is_err());
}
