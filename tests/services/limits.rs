//! Limits in async code. `set_for_process` would reach every other test, so its own docs test it.

use agent_definition::{AgentDefinition, Limits};

#[tokio::test]
async fn limits_hold_across_an_await_and_for_no_other_task() {
    let read = async || {
        tokio::task::yield_now().await;
        AgentDefinition::from_json(r#"{"configName": "a", "enabledTools": ["Read"]}"#).is_ok()
    };
    let mut limits = Limits::default();
    limits.values = 3;
    assert_eq!(tokio::join!(limits.apply_async(read()), read()), (false, true));
}
