//! Builds and runs declare.c, and reads what it prints.

use std::collections::{BTreeSet, HashMap};
use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::Result;

pub struct Role {
    /// As the member of `pfx_buffers` is spelled.
    pub name: String,
    pub enumerator: String,
    pub is_on_host: bool,
    /// Some primitive takes it as an input.
    pub is_read: bool,
}

#[derive(Default)]
pub struct Primitive {
    pub name: String,
    pub descriptor: String,
    /// Each name, and whether the option is for plans.
    pub options: Vec<(String, bool)>,
    pub ports: BTreeSet<String>,
}

#[derive(Default)]
pub struct Declarations {
    pub any_size: u64,
    pub roles: Vec<Role>,
    pub primitives: Vec<Primitive>,
}

fn run(command: &mut Command) -> Result<String> {
    let output = command.output()?;
    if !output.status.success() {
        let complaint = String::from_utf8_lossy(&output.stderr);
        return Err(format!("{:?} failed: {complaint}", command.get_program()).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

fn link(build: &cc::Build, objects: &[PathBuf], program: &Path) -> Result<()> {
    let mut main = build.clone();
    let main = main.file("rust/build/declare.c").try_compile_intermediates()?;
    let compiler = build.try_get_compiler()?;
    let mut command = compiler.to_command();
    command.args(main).args(objects);
    if compiler.is_like_msvc() {
        command.arg(format!("-Fe{}", program.display()));
    } else {
        command.arg("-lm").arg("-o").arg(program);
    }
    run(&mut command).map(drop)
}

impl Declarations {
    /// `objects` are the core, as `build` compiled it.
    pub fn read(
        build: &cc::Build,
        objects: &[PathBuf],
        out: &Path,
        descriptors: &HashMap<String, String>,
    ) -> Result<Self> {
        let program = out.join(format!("declare{EXE_SUFFIX}"));
        link(build, objects, &program)?;
        let mut all = Self::default();
        for line in run(&mut Command::new(program))?.lines() {
            let words: Vec<_> = line.split(' ').collect();
            match (&words[..], all.primitives.last_mut()) {
                (["any_size", size], _) => all.any_size = size.parse()?,
                (&["role", name, enumerator, place], _) => all.roles.push(Role {
                    name: name.into(),
                    enumerator: enumerator.into(),
                    is_on_host: place == "anywhere",
                    is_read: false,
                }),
                (&["primitive", name], _) => all.primitives.push(Primitive {
                    name: name.into(),
                    descriptor: descriptors[name].clone(),
                    ..Primitive::default()
                }),
                (&["option", name, purpose], Some(primitive)) => {
                    primitive.options.push((name.into(), purpose == "plans"))
                }
                (&["port", name, access], Some(primitive)) => {
                    primitive.ports.insert(name.into());
                    for role in all.roles.iter_mut().filter(|role| role.name == name) {
                        role.is_read |= access == "read";
                    }
                }
                _ => return Err(format!("declare.c printed {line:?}").into()),
            }
        }
        Ok(all)
    }

    /// What the macro in `pfx_role` stands for.
    pub fn role_enumerators(&self) -> String {
        let enumerators = self.roles.iter().map(|role| role.enumerator.clone() + ",");
        enumerators.collect()
    }
}
