//! Writes sys.rs: the functions of core.h, and the structs and constants that they reach.

use std::collections::BTreeSet;
use std::fmt::Write;

use crate::Result;
use crate::declarations::Declarations;
use crate::headers::{Body, Headers, Token, is_word, last_position, position, split};

/// The core's functions in the other headers.
const OTHERS: [&str; 4] = ["pfx_free", "pfx_layout_elements", "pfx_layout_map", "pfx_type_name"];

struct Writer<'a> {
    headers: &'a Headers,
    written: BTreeSet<String>,
    text: String,
}

fn spell(tokens: &[Token]) -> String {
    tokens.iter().map(|token| &*token.text).collect()
}

fn without_separator(tokens: &[Token]) -> &[Token] {
    match tokens {
        [rest @ .., last] if last.text == "," || last.text == ";" => rest,
        _ => tokens,
    }
}

/// Parts `const char *a, *b;` into `const char` and the rest.
pub fn part_declaration(tokens: &[Token]) -> (&[Token], &[Token]) {
    let is_qualifier = |token: &&Token| token.text == "const" || token.text == "struct";
    let base = last_position(tokens, "}").unwrap_or(tokens.iter().take_while(is_qualifier).count());
    tokens.split_at(base + 1)
}

impl Writer<'_> {
    fn constants(&mut self, body: &Body) -> Result<()> {
        let mut next = "0".to_owned();
        for enumerator in split(&body.tokens, ",") {
            let name = &enumerator[0].text;
            if let [_, _equals, value @ ..] = without_separator(enumerator) {
                next = spell(value);
            }
            writeln!(self.text, "pub const {name}: u32 = {next};")?;
            next = format!("{name} + 1");
        }
        Ok(())
    }

    fn structure(&mut self, name: &str, body: &[Token]) -> Result<String> {
        if self.written.insert(name.into()) {
            let mut members = String::new();
            for declaration in split(body, ";") {
                for (member, rust_type) in self.declaration(name, declaration)? {
                    writeln!(members, "    pub {member}: {rust_type},")?;
                }
            }
            writeln!(self.text, "plain_struct!({name} {{\n{members}}});")?;
        }
        Ok(name.into())
    }

    /// `owner` helps to name a struct that has no name.
    fn base_type(&mut self, owner: &str, base: &[Token]) -> Result<String> {
        if let Some(open) = position(base, "{") {
            let name = format!("{owner}_{}", self.written.len());
            return self.structure(&name, &base[open + 1..base.len() - 1]);
        }
        let headers = self.headers;
        Ok(match &*base[base.len() - 1].text {
            "uint8_t" => "u8".into(),
            "uint32_t" => "u32".into(),
            "uint64_t" => "u64".into(),
            "size_t" => "usize".into(),
            "double" => "f64".into(),
            "bool" => "bool".into(),
            "char" => "c_char".into(),
            name if headers.enums.contains_key(name) => name.into(),
            name => match headers.structs.get(name) {
                Some(body) => self.structure(name, &body.tokens)?,
                None if name == "void" || name.starts_with("pfx_") => "c_void".into(),
                None => return Err(format!("{owner} has the type {name}: add it here").into()),
            },
        })
    }

    /// From the tokens between a function's brackets.
    fn signature(&mut self, owner: &str, parameters: &[Token], result: &str) -> Result<String> {
        let mut list = Vec::new();
        for parameter in split(parameters, ",") {
            for (name, rust_type) in self.declaration(owner, parameter)? {
                // C passes an array as a pointer.
                let mutability = if parameter[0].text == "const" { "const" } else { "mut" };
                list.push(match rust_type.starts_with('[') {
                    true => format!("{name}: *{mutability} {rust_type}"),
                    false => format!("{name}: {rust_type}"),
                });
            }
        }
        let result = if result == "c_void" { "()" } else { result };
        Ok(format!("({}) -> {result}", list.join(", ")))
    }

    /// The name and the type of each thing declared. A prototype's type is its signature.
    fn declaration(&mut self, owner: &str, tokens: &[Token]) -> Result<Vec<(String, String)>> {
        let (base, declarators) = part_declaration(without_separator(tokens));
        let base_type = self.base_type(owner, base)?;
        let mut declared = Vec::new();
        for declarator in split(declarators, ",").into_iter().map(without_separator) {
            let (mut rust_type, mut is_const) = (base_type.clone(), base[0].text == "const");
            let stars = declarator.iter().take_while(|token| token.text == "*").count();
            for _ in 0..stars {
                rust_type = format!("*{} {rust_type}", if is_const { "const" } else { "mut" });
                is_const = false;
            }
            let name = declarator.iter().find(|token| is_word(&token.text));
            let name = name.ok_or(format!("something in {owner} has no name"))?;
            let inside = |open: usize| &declarator[open + 1..declarator.len() - 1];
            if let Some(open) = last_position(declarator, "(") {
                rust_type = self.signature(owner, inside(open), &rust_type)?;
                if declarator[stars].text == "(" {
                    rust_type = format!("Option<unsafe extern \"C\" fn{rust_type}>");
                }
            } else if let Some(open) = position(declarator, "[") {
                rust_type = format!("[{rust_type}; ({}) as usize]", spell(inside(open)));
            }
            declared.push((format!("r#{}", name.text), rust_type));
        }
        Ok(declared)
    }
}

pub fn write(headers: &Headers, declarations: &Declarations) -> Result<String> {
    let text = format!("pub const PFX_ANY_SIZE: u64 = {};\n", declarations.any_size);
    let mut writer = Writer { headers, written: BTreeSet::new(), text };
    for name in headers.enums.keys() {
        writeln!(writer.text, "pub type {name} = u32;")?;
    }
    for body in headers.enums.values().chain(&headers.constants) {
        writer.constants(body)?;
    }
    for (name, function) in &headers.functions {
        if function.header.ends_with("/core.h") || OTHERS.contains(&&**name) {
            for (_, signature) in writer.declaration(name, &function.tokens)? {
                writeln!(writer.text, "unsafe extern \"C\" {{ pub fn {name}{signature}; }}")?;
            }
        }
    }
    Ok(writer.text)
}
