//! Takes one definition to each of the other formats, and prints what is lost on the way.

use agent_definition::bundle::Bundle;
use agent_definition::convert::{Converted, Converter, Options};

fn show<T>(target: &str, converted: &Converted<T>, document: &str) {
    println!("# {target}\n{document}");
    converted.files.keys().for_each(|file| println!("with {file}"));
    converted.losses.iter().for_each(|loss| println!("{loss}"));
    println!();
}

fn main() -> Result<(), agent_definition::Error> {
    let bundle = Bundle::from_path(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/agents"))?;
    let converter = Converter::from_definition(bundle.resolve("support")?.definition());
    // This agent has a selection of runtime methods, which no target can express.
    let options = Options::new().key("support").allow_wider(true);

    let harness = converter.to_harness(&options.clone().provider("bedrock"))?;
    show("AgentCore", &harness, &harness.value.to_json_pretty());

    let package =
        converter.to_zhin(&options.clone().package_version("1.0.0").description("Support"))?;
    show("Zhin", &package, &package.value.manifest().to_json_pretty());

    let config = converter.to_openclaw(&options)?;
    show("OpenClaw", &config, &config.value.to_json_pretty());
    Ok(())
}
