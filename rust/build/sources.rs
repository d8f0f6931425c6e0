//! Finds the core's C files, and writes the lists that they include. cmake/gather.cmake and
//! cmake/embed.cmake do that for the other builds.

use std::collections::HashMap;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use crate::Result;

pub struct Core {
    pub files: Vec<PathBuf>,
    /// The name of each primitive's descriptor, by the primitive's.
    pub descriptors: HashMap<String, String>,
}

/// In order, with `/` on every system. Cases and benchmark rows are no part of the library.
pub fn find(folder: &str, ending: &str) -> Result<Vec<String>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        let path = format!("{folder}/{name}");
        if name.ends_with(ending) {
            paths.push(path);
        } else if Path::new(&path).is_dir() && name != "check" && name != "bench" {
            paths.extend(find(&path, ending)?);
        }
    }
    paths.sort();
    Ok(paths)
}

fn find_in_core(ending: &str) -> Result<Vec<String>> {
    let folders = ["src/blocks", "src/core", "src/primitives"].map(|folder| find(folder, ending));
    Ok(folders.into_iter().collect::<Result<Vec<_>>>()?.concat())
}

fn embed_kernels() -> Result<String> {
    let (mut arrays, mut entries) = (String::new(), String::new());
    for (index, path) in find_in_core(".wgsl")?.iter().enumerate() {
        // Numbers, since MSVC limits the length of a string.
        write!(arrays, "static const unsigned char file_{index}[] = {{")?;
        for byte in fs::read(path)?.iter().filter(|&&byte| byte != b'\r') {
            write!(arrays, "{byte},")?;
        }
        writeln!(arrays, "0}};")?;
        let parts: Vec<_> = path.trim_end_matches(".wgsl").split('/').collect();
        let (path, name) = (&path["src/".len()..], parts[parts.len() - 2..].join("::"));
        writeln!(entries, "{{{path:?}, {name:?}, (const char *)file_{index}}},")?;
    }
    Ok(format!(
        "#include \"core/composer/files.h\"\n{arrays}const pfx_file pfx_files[] = {{\n{entries}{{0}}}};\n"
    ))
}

pub fn gather(out: &Path) -> Result<Core> {
    let (mut primitives, mut descriptors) = (String::new(), HashMap::new());
    for path in find("src/primitives", ".c")? {
        for declaration in fs::read_to_string(path)?.split("\nPFX_PRIMITIVE(").skip(1) {
            let mut arguments = declaration.split(',').map(str::trim);
            if let (Some(name), Some(descriptor)) = (arguments.next(), arguments.next()) {
                writeln!(primitives, "X({name}, {descriptor})")?;
                descriptors.insert(name.to_owned(), descriptor.to_owned());
            }
        }
    }
    fs::write(out.join("primitives.inc"), primitives)?;

    let mut settings = String::new();
    for path in find_in_core("tuning.inc")? {
        writeln!(settings, "#include {:?}", &path["src/".len()..])?;
    }
    fs::write(out.join("settings.inc"), settings)?;
    fs::write(out.join("files.c"), embed_kernels()?)?;

    let mut files: Vec<_> = find_in_core(".c")?.into_iter().map(PathBuf::from).collect();
    files.push(out.join("files.c"));
    Ok(Core { files, descriptors })
}
