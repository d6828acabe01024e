//! Splits a line of IR into tokens.

use anyhow::{Context, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// A keyword, a number, an attribute group (`#3`) or a metadata name (`!dbg`, `!12`).
    Word(&'a str),
    Local(&'a str),
    Global(&'a str),
    /// What stands between quotes, still escaped.
    Text(&'a str),
    Mark(char),
    End,
}

pub(super) fn tokens(line: &str) -> Result<Vec<Token<'_>>> {
    let mut tokens = Vec::new();
    let mut rest = line.trim_start();
    while let Some(first) = rest.chars().next() {
        let after = &rest[first.len_utf8()..];
        let (token, tail) = match first {
            ';' => break,
            '%' => name(after).map(|(name, tail)| (Token::Local(name), tail))?,
            '@' => name(after).map(|(name, tail)| (Token::Global(name), tail))?,
            '"' => name(rest).map(|(text, tail)| (Token::Text(text), tail))?,
            _ if is_word_part(first) => name(rest).map(|(word, tail)| (Token::Word(word), tail))?,
            _ => (Token::Mark(first), after),
        };
        tokens.push(token);
        rest = tail.trim_start();
    }
    Ok(tokens)
}

fn is_word_part(c: char) -> bool {
    c.is_ascii_alphanumeric() || "-$._#!".contains(c)
}

fn name(text: &str) -> Result<(&str, &str)> {
    match text.strip_prefix('"') {
        Some(quoted) => quoted.split_once('"').context("a string has no end"),
        None => Ok(text.split_at(text.find(|c| !is_word_part(c)).unwrap_or(text.len()))),
    }
}

/// Undoes the escapes `\\` and `\XX`.
pub(super) fn unescape(text: &str) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut rest = text;
    while let Some((plain, escape)) = rest.split_once('\\') {
        bytes.extend(plain.bytes());
        if let Some(tail) = escape.strip_prefix('\\') {
            bytes.push(b'\\');
            rest = tail;
        } else {
            let (digits, tail) = escape.split_at_checked(2).context("an escape is cut short")?;
            bytes.push(u8::from_str_radix(digits, 16)?);
            rest = tail;
        }
    }
    bytes.extend(rest.bytes());
    Ok(bytes)
}
