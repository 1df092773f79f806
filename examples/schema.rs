//! Prints the schema that is generated from the types.

fn main() {
    let mut schema = agent_definition::schema().to_value();
    // The same text whether or not serde_json keeps the order of keys.
    schema.sort_all_objects();
    println!("{schema:#}");
}
