//! Links the cases, and the bridge that stands in for the C runtime, as CMake built them.

fn main() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../build/check");
    println!("cargo::rustc-link-search={folder}");
    for library in ["prefixa-bridge", "prefixa-check"] {
        println!("cargo::rustc-link-lib=static={library}");
        println!("cargo::rerun-if-changed={folder}/lib{library}.a");
    }
}
