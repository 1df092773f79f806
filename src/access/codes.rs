use crate::problem::code::codes;

codes! {
    /// an agent may do more than its ceiling allows, or than it could before.
    ACCESS_WIDER = "access-wider";
    /// it cannot be told whether an agent may do more.
    ACCESS_UNKNOWN = "access-unknown";
}
