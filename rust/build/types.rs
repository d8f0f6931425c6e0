//! Writes types.rs: for each primitive a struct of its options, and for each role a trait that the
//! primitives with such a port have. The macros that it calls are in rust/src/declared.rs. Their
//! documentation is the comments of the public headers.

use std::collections::BTreeSet;
use std::fmt::Write;

use crate::Result;
use crate::bindings::part_declaration;
use crate::declarations::{Declarations, Primitive};
use crate::headers::{Body, Headers, Token, comments_on, position, split};

fn camel_case(name: &str) -> String {
    let words = name.split('_').filter(|word| !word.eq_ignore_ascii_case("pfx"));
    words.map(|word| word[..1].to_uppercase() + &word[1..].to_lowercase()).collect()
}

/// Rust keeps `type` and `in` for itself.
fn member_name(name: &str) -> &str {
    match name {
        "type" => "ty",
        "in" => "input",
        "out" => "output",
        name => name,
    }
}

fn variant_name(enumeration: &str, enumerator: &str) -> String {
    let name = camel_case(enumerator);
    name.strip_suffix(&camel_case(enumeration)).unwrap_or(&name).into()
}

struct Writer<'a> {
    headers: &'a Headers,
    /// Those that options have.
    enums: BTreeSet<&'a str>,
    text: String,
}

/// The declaration of a member of a struct.
fn find_member<'a>(body: &'a Body, name: &str) -> Result<&'a [Token]> {
    let declares = |tokens: &&[Token]| position(part_declaration(tokens).1, name).is_some();
    let member = split(&body.tokens, ";").into_iter().find(declares);
    Ok(member.ok_or(format!("no header declares the member {name}"))?)
}

impl<'a> Writer<'a> {
    /// Rust's word for one of C's.
    fn translate(&self, word: &str) -> String {
        let has_word = |(_, body): &(_, &Body)| position(&body.tokens, word).is_some();
        let variant = self.headers.enums.iter().find(has_word);
        match (word, word.strip_prefix("PFX_STATUS_"), variant) {
            ("NULL", ..) => "`None`".into(),
            ("PFX_NO_EVENT", ..) => "`event::NONE`".into(),
            ("pfx_buffers", ..) => "[`Buffers`]".into(),
            ("pfx_op", ..) => "[`Op`]".into(),
            (_, Some(bit), _) => format!("`status::{bit}`"),
            (.., Some((name, _))) if word.starts_with("PFX_") => {
                format!("`{}`", variant_name(name, word))
            }
            _ if word.to_lowercase().starts_with("pfx_") => format!("C's `{word}`"),
            _ => word.into(),
        }
    }

    /// An attribute, which leaves out the headings that group things in a header.
    fn documentation(&self, comments: &str, otherwise: &str) -> String {
        let is_heading = |text: &str| {
            text.starts_with("For plans") || (text.starts_with("----") && !text.contains(':'))
        };
        let paragraphs = comments.split("\n\n").map(str::trim).filter(|text| !is_heading(text));
        let mut text = paragraphs.collect::<Vec<_>>().join("\n\n");
        text = text.replace("---- ", "").replace(" ----", "").replace("host arrays", "slices");
        for name in ["type", "in", "out"] {
            text = text.replace(&format!("`{name}`"), &format!("`{}`", member_name(name)));
        }
        let is_letter = |c: char| c.is_ascii_alphanumeric() || c == '_';
        let translate_part = |part: &str| {
            let word = part.trim_end_matches(|c| !is_letter(c));
            self.translate(word) + &part[word.len()..]
        };
        let text: String =
            text.trim().split_inclusive(|c| !is_letter(c)).map(translate_part).collect();
        format!("#[doc = {:?}]", if text.is_empty() { otherwise } else { &text })
    }

    fn option_type(&mut self, declaration: &[Token]) -> Result<String> {
        let base = part_declaration(declaration).0;
        let name = &*base[base.len() - 1].text;
        Ok(match (name, self.headers.enums.get_key_value(name)) {
            ("bool", _) => "bool".into(),
            ("uint32_t", _) => "u32".into(),
            ("uint64_t", _) => "u64".into(),
            ("double", _) => "f64".into(),
            ("char", _) => "Text".into(),
            ("void", _) => "Value".into(),
            (_, Some((name, _))) => {
                self.enums.insert(name);
                camel_case(name)
            }
            _ => return Err(format!("an option has the type {name}: add it here").into()),
        })
    }

    fn primitive(&mut self, primitive: &Primitive) -> Result<()> {
        let Primitive { name, descriptor, .. } = primitive;
        let body = &self.headers.structs[descriptor];
        let about = self.documentation(&body.comments, "");
        let title = format!("The options of the primitive `{name}`.\n\n");
        let rust_name = camel_case(name);
        writeln!(self.text, "primitive!(#[doc = {title:?}] {about} {rust_name} = c{name:?} {{")?;
        let mut comments = String::new();
        for (option, is_for_plans) in &primitive.options {
            let declaration = find_member(body, option)?;
            let (member, rust_type) = (member_name(option), self.option_type(declaration)?);
            // A sentence may run on from one member to the next.
            let own = comments_on(declaration);
            comments =
                if own.starts_with("or ") { format!("{} {own}", comments.trim()) } else { own };
            let mut about = self.documentation(&comments, &format!("Sets `{member}`."));
            if *is_for_plans {
                about += r#" #[doc = "\n\nIt is for plans. Calls on slices ignore it."]"#;
            }
            writeln!(self.text, "    {about} {member}: {rust_type},")?;
        }
        writeln!(self.text, "}});")?;
        if primitive.options.iter().any(|(option, _)| option == "wgsl") {
            writeln!(self.text, "impl ports::Resources for {rust_name} {{}}")?;
        }
        for port in &primitive.ports {
            let port = camel_case(member_name(port));
            writeln!(self.text, "impl ports::{port} for {rust_name} {{}}")?;
        }
        Ok(())
    }

    fn enumeration(&mut self, name: &str) -> Result<()> {
        let body = &self.headers.enums[name];
        let about = self.documentation(&body.comments, "The choices of an option.");
        writeln!(self.text, "enumeration!({about} {} {{", camel_case(name))?;
        for enumerator in split(&body.tokens, ",") {
            let constant = &enumerator[0].text;
            let variant = variant_name(name, constant);
            let about = self.documentation(&comments_on(enumerator), &format!("`{variant}`."));
            writeln!(self.text, "    {about} {variant} = {constant},")?;
        }
        Ok(writeln!(self.text, "}});")?)
    }

    fn ports(&mut self, declarations: &Declarations) -> Result<()> {
        let is_declared =
            |name: &str| declarations.primitives.iter().any(|p| p.ports.contains(name));
        writeln!(self.text, "ports! {{")?;
        for role in declarations.roles.iter().filter(|role| is_declared(&role.name)) {
            let method = member_name(&role.name);
            let comments =
                comments_on(find_member(&self.headers.structs["pfx_buffers"], &role.name)?);
            let about = self.documentation(&comments, &format!("The array `{method}`."));
            let on_host = match (role.is_on_host, role.is_read) {
                (false, _) => "absent",
                (true, true) => "read",
                (true, false) => "written",
            };
            let (marker, constant) = (camel_case(method), &role.enumerator);
            writeln!(self.text, "    {about} {marker} {method} = {constant} {on_host},")?;
        }
        Ok(writeln!(self.text, "}}")?)
    }
}

pub fn write(headers: &Headers, declarations: &Declarations) -> Result<String> {
    let mut writer = Writer { headers, enums: BTreeSet::new(), text: String::new() };
    for primitive in &declarations.primitives {
        writer.primitive(primitive)?;
    }
    for name in writer.enums.clone() {
        writer.enumeration(name)?;
    }
    writer.ports(declarations)?;

    let options = declarations.primitives.iter().flat_map(|primitive| &primitive.options);
    writeln!(writer.text, "option_names! {{")?;
    for name in options.map(|(name, _)| name).collect::<BTreeSet<_>>() {
        writeln!(writer.text, "    {} = c{name:?},", name.to_uppercase())?;
    }
    Ok(writer.text + "}\n")
}
