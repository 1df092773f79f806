//! Numbers with bounds.

use crate::declare::{decimal, integer};
use crate::value::js::MAX_SAFE_INTEGER;

integer! {
    /// A whole number from 1 to 2<sup>53</sup> − 1.
    pub struct PositiveInteger(u64) in 1, MAX_SAFE_INTEGER;
    /// A whole number from 0 to 2<sup>53</sup> − 1.
    pub struct Count(u64) in 0, MAX_SAFE_INTEGER;
    /// A rating's score: a whole number within ±(2<sup>53</sup> − 1).
    pub struct Score(i64) in -(MAX_SAFE_INTEGER as i64), MAX_SAFE_INTEGER as i64;
    /// How long a memory keeps events: 3 to 365 days.
    pub struct ExpiryDays(u32) in 3, 365;
    /// A time limit of a session: 60 to 28,800 seconds.
    pub struct SessionSeconds(u32) in 60, 28_800;
    /// A time limit of an instance: 60 to 1,209,600 seconds.
    pub struct InstanceSeconds(u32) in 60, 1_209_600;
    /// A Lambda tool's time limit: 1 to 900 seconds.
    pub struct LambdaSeconds(u32) in 1, 900;
    /// An evaluator's time limit: 1 to 300 seconds.
    pub struct EvaluatorSeconds(u32) in 1, 300;
    /// How long a session sticks to its backend: 1 to 86,400 seconds.
    pub struct StickinessSeconds(u32) in 1, 86_400;
    /// A Lambda tool's memory: 128 to 10,240 MB.
    pub struct LambdaMegabytes(u32) in 128, 10_240;
    /// A volume's size: 1 to 65,536 GiB.
    pub struct VolumeGibibytes(u32) in 1, 65_536;
    /// A variant's share of the traffic: 1 to 100 percent.
    pub struct Weight(u32) in 1, 100;
    /// How many of the likeliest tokens a model samples from: 0 to 500.
    pub struct TopK(u32) in 0, 500;
}

decimal! {
    /// A number from 0 to 1.
    pub struct Ratio;
    check "from 0 to 1", |value| (0.0..=1.0).contains(&value);
    schema { "type": "number", "minimum": 0, "maximum": 1 }
}

decimal! {
    /// A model's temperature: 0 to 2.
    pub struct Temperature;
    check "from 0 to 2", |value| (0.0..=2.0).contains(&value);
    schema { "type": "number", "minimum": 0, "maximum": 2 }
}

decimal! {
    /// The share of sessions that are evaluated: 0.01 to 100 percent.
    pub struct SamplingRate;
    check "from 0.01 to 100", |value| (0.01..=100.0).contains(&value);
    schema { "type": "number", "minimum": 0.01, "maximum": 100 }
}
