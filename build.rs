//! Converts the built-in looks to JSON, and gives the Windows executable its icon.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    convert_looks()?;
    #[cfg(feature = "gui")]
    add_icon();
    Ok(())
}

/// The web page reads JSON anyway, and so needs no TOML parser.
fn convert_looks() -> Result<(), Box<dyn Error>> {
    let mut profiles: Vec<toml::Table> = Vec::new();
    for file in ["calibration/arrows.toml", "calibration/numbers.toml"] {
        println!("cargo::rerun-if-changed={file}");
        profiles.push(toml::from_str(&fs::read_to_string(file)?)?);
    }
    let folder = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    fs::write(folder.join("profiles.json"), serde_json::to_string(&profiles)?)?;
    Ok(())
}

#[cfg(feature = "gui")]
fn add_icon() {
    println!("cargo::rerun-if-changed=assets/icon.ico");
    if env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "windows")
        && let Err(error) = winresource::WindowsResource::new().set_icon("assets/icon.ico").compile()
    {
        // The program works as well without one.
        println!("cargo::warning=arrowbot.exe gets no icon, for want of a resource compiler: {error}");
    }
}
