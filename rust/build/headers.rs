//! Reads the public headers, so that building needs no libclang. It knows only the little C that
//! they are written in: typedefs of structs and enums, constants and prototypes.

use std::collections::BTreeMap;
use std::fs;

use crate::{Result, sources};

#[derive(Clone, Default)]
pub struct Token {
    pub text: String,
    /// Those on the lines above it, and any that follows it on its line. Each ends a paragraph.
    pub comments: String,
}

pub struct Function {
    pub header: String,
    pub tokens: Vec<Token>,
}

pub struct Body {
    pub comments: String,
    /// Those between the braces.
    pub tokens: Vec<Token>,
}

#[derive(Default)]
pub struct Headers {
    pub structs: BTreeMap<String, Body>,
    pub enums: BTreeMap<String, Body>,
    /// Enums without a name.
    pub constants: Vec<Body>,
    pub functions: BTreeMap<String, Function>,
}

pub fn is_word(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '_')
}

fn without_directives(source: &str) -> String {
    let joined = source.replace("\r\n", "\n").replace("\\\n", " ");
    let lines = joined.lines().filter(|line| !line.starts_with('#'));
    lines.collect::<Vec<_>>().join("\n")
}

fn tokenize(mut rest: &str) -> Vec<Token> {
    let (mut tokens, mut comments) = (Vec::<Token>::new(), String::new());
    loop {
        let text = rest.trim_start();
        let starts_line = rest[..rest.len() - text.len()].contains('\n');
        if let Some((comment, after)) = text.strip_prefix("/*").and_then(|c| c.split_once("*/")) {
            let to = match tokens.last_mut() {
                Some(last) if !starts_line => &mut last.comments,
                _ => &mut comments,
            };
            for line in comment.lines().map(|line| line.trim_start_matches([' ', '*']).trim_end()) {
                to.extend(if line.is_empty() { ["\n", "\n"] } else { [line, " "] });
            }
            to.push_str("\n\n");
            rest = after;
            continue;
        }
        let Some(first) = text.chars().next() else {
            return tokens;
        };
        let word = text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        let length = word.unwrap_or(text.len()).max(first.len_utf8());
        tokens.push(Token { text: text[..length].into(), comments: std::mem::take(&mut comments) });
        rest = &text[length..];
    }
}

/// Cuts after each `separator` outside brackets, and after the body of a function.
pub fn split<'a>(tokens: &'a [Token], separator: &str) -> Vec<&'a [Token]> {
    let mut depth = 0;
    let is_last = |token: &Token, first: &Token, depth: i32| {
        depth == 0 && (token.text == separator || (token.text == "}" && first.text == "static"))
    };
    let (mut parts, mut start) = (Vec::new(), 0);
    for (index, token) in tokens.iter().enumerate() {
        depth += i32::from("{([".contains(&token.text)) - i32::from("])}".contains(&token.text));
        if is_last(token, &tokens[start], depth) || index + 1 == tokens.len() {
            parts.push(&tokens[start..=index]);
            start = index + 1;
        }
    }
    parts
}

pub fn position(tokens: &[Token], text: &str) -> Option<usize> {
    tokens.iter().position(|token| token.text == text)
}

pub fn last_position(tokens: &[Token], text: &str) -> Option<usize> {
    tokens.iter().rposition(|token| token.text == text)
}

/// Those of a member or an enumerator.
pub fn comments_on(tokens: &[Token]) -> String {
    tokens.iter().map(|token| &*token.comments).collect()
}

impl Headers {
    pub fn read(role_enumerators: &str) -> Result<Self> {
        let mut headers = Self::default();
        for path in sources::find("include/prefixa", ".h")? {
            let source = without_directives(&fs::read_to_string(&path)?);
            let source = source.replace("PFX_ROLES(PFX_ROLE_ENUMERATOR)", role_enumerators);
            for item in split(&tokenize(&source), ";") {
                headers.add(&path, item);
            }
        }
        Ok(headers)
    }

    fn add(&mut self, header: &str, item: &[Token]) {
        let text = |index: usize| item.get(index).map_or("", |token| &token.text);
        if let ("PFX_API", Some(open)) = (text(0), position(item, "(")) {
            let (header, tokens) = (header.into(), item[1..].to_vec());
            self.functions.insert(text(open - 1).into(), Function { header, tokens });
        } else if let (Some(open), Some(close)) = (position(item, "{"), last_position(item, "}")) {
            let body =
                Body { comments: item[0].comments.clone(), tokens: item[open + 1..close].to_vec() };
            match (text(0), text(1)) {
                ("enum", _) => self.constants.push(body),
                ("typedef", "enum") => drop(self.enums.insert(text(close + 1).into(), body)),
                ("typedef", "struct") => drop(self.structs.insert(text(close + 1).into(), body)),
                _ => {}
            }
        }
    }
}
