//! Gives the Windows executable its icon.

fn main() {
    println!("cargo::rerun-if-changed=assets/icon.ico");
    #[cfg(feature = "gui")]
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "windows")
        && let Err(error) = winresource::WindowsResource::new().set_icon("assets/icon.ico").compile()
    {
        // The program works as well without one.
        println!("cargo::warning=arrowbot.exe gets no icon, for want of a resource compiler: {error}");
    }
}
