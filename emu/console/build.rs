//! Says which system packages the window needs, if any is missing.

use std::env;
use std::process::Command;

const ADVICE: &str = "install them with `apt install pkg-config libsdl2-dev libasound2-dev` (Debian, \
    Ubuntu), `dnf install SDL2-devel alsa-lib-devel` (Fedora) or `pacman -S pkgconf sdl2 alsa-lib` (Arch)";

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-env-changed=PKG_CONFIG_PATH");
    let is_native = env::var("HOST") == env::var("TARGET");
    if !(cfg!(feature = "window") && cfg!(target_os = "linux") && is_native) {
        return;
    }
    let is_missing = |library: &&str| {
        let status = Command::new("pkg-config").args(["--exists", library]).status();
        !status.is_ok_and(|status| status.success())
    };
    let missing = Vec::from_iter(["sdl2", "alsa"].into_iter().filter(is_missing)).join(" and ");
    if !missing.is_empty() {
        println!("cargo::error=the window needs the development files of {missing}: {ADVICE}");
    }
}
