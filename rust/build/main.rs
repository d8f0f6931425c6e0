//! Compiles the C core, and writes the Rust that must agree with it: bindings from the public
//! headers, and types of options and ports from the primitives' declarations.

mod bindings;
mod declarations;
mod headers;
mod sources;
mod types;

use std::path::{Path, PathBuf};
use std::{env, fs};

use declarations::Declarations;
use headers::Headers;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// A compiler with the core's flags.
fn compiler(out: &Path) -> cc::Build {
    let mut build = cc::Build::new();
    build.std("c11").warnings(false);
    build.include("include").include("src").include(out);
    build
}

/// Nothing provides a C library on this target, so rust/libc has what little the core needs.
fn add_web_libc(build: &mut cc::Build, out: &Path) -> Result<()> {
    let headers = out.join("libc");
    fs::create_dir_all(&headers)?;
    for name in ["inttypes.h", "math.h", "stdio.h", "stdlib.h", "string.h"] {
        fs::write(headers.join(name), "#include <libc.h>\n")?;
    }
    build.include(headers).include("rust/libc").include("js/wasm/libc");
    build.file("rust/libc/libc.c");
    // The compiler must not turn one of those functions into a call of itself, nor of another.
    build.flags(["-fno-builtin", "-Werror=implicit-function-declaration"]);
    // The translator leaves by longjmp, which becomes a WebAssembly exception.
    build.file("js/wasm/libc/setjmp.c");
    build.flags(["-mexception-handling", "-mllvm", "-wasm-enable-sjlj"]);
    Ok(())
}

fn main() -> Result<()> {
    for input in ["include", "src", "js/wasm/libc", "rust/build", "rust/libc"] {
        println!("cargo::rerun-if-changed={input}");
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let (host, target) = (env::var("HOST")?, env::var("TARGET")?);
    let core = sources::gather(&out)?;

    let mut build = compiler(&out);
    build.files(&core.files);
    if target == "wasm32-unknown-unknown" {
        add_web_libc(&mut build, &out)?;
    }
    let mut objects = build.try_compile_intermediates()?;
    compiler(&out).objects(&objects).try_compile("prefixa")?;

    // The declarations are C data, so reading them takes a core that runs on this machine.
    let mut native = compiler(&out);
    if host != target {
        native.target(&host).opt_level(0).out_dir(out.join("host"));
        objects = native.clone().files(&core.files).try_compile_intermediates()?;
    }
    let declarations = Declarations::read(&native, &objects, &out, &core.descriptors)?;

    let headers = Headers::read(&declarations.role_enumerators())?;
    fs::write(out.join("sys.rs"), bindings::write(&headers, &declarations)?)?;
    fs::write(out.join("types.rs"), types::write(&headers, &declarations)?)?;
    Ok(())
}
