//! Splits source text into tokens.

use super::error::{Position, Result};

const LONGEST_WORD: usize = 100;

/// Longer symbols come before their prefixes.
const SYMBOLS: &[&str] = &[
    ">>>=", ">>>", "<<=", ">>=", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "+=", "-=", "&=",
    "|=", "^=", "=>", "+", "-", "*", "/", "%", "&", "|", "^", "~", "!", "<", ">", "=", "(", ")",
    "[", "]", "{", "}", ",", ";", ":",
];

const KEYWORDS: &[&str] = &[
    "break", "const", "continue", "else", "fn", "if", "import", "inline", "let", "loop", "match",
    "reg", "repeat", "return", "table", "var", "while",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Name,
    Number(i32),
    /// Its text is what stood between the quotes.
    Quoted,
    /// A keyword or a symbol.
    Fixed,
    End,
}

#[derive(Clone, Copy)]
pub(super) struct Token<'s> {
    pub(super) kind: Kind,
    pub(super) text: &'s str,
    pub(super) at: Position<'s>,
}

/// The tokens of a file, ending with [`Kind::End`].
pub(super) fn tokens<'s>(file: &'s str, source: &'s str) -> Result<Vec<Token<'s>>> {
    let mut tokens = Vec::new();
    let mut at = Position { file, line: 1 };
    for (line, text) in (1..).zip(source.trim_start_matches('\u{feff}').lines()) {
        at.line = line;
        let mut rest = text.trim_start();
        while !rest.is_empty() && !rest.starts_with("//") {
            let (token, after) = first_token(rest, at)?;
            tokens.push(token);
            rest = after.trim_start();
        }
    }
    tokens.push(Token { kind: Kind::End, text: "", at });
    Ok(tokens)
}

fn first_token<'s>(text: &'s str, at: Position<'s>) -> Result<(Token<'s>, &'s str)> {
    if let Some(quoted) = text.strip_prefix('"') {
        let (text, rest) =
            quoted.split_once('"').ok_or_else(|| at.error("this quote is not closed"))?;
        return Ok((Token { kind: Kind::Quoted, text, at }, rest));
    }
    let rest = text.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
    let word = &text[..text.len() - rest.len()];
    let kind = if word.is_empty() {
        let Some(symbol) = SYMBOLS.iter().find(|&symbol| text.starts_with(symbol)) else {
            let stray = text.chars().next().unwrap_or_default();
            return at.fail(format!("{stray:?} has no meaning in microcode"));
        };
        return Ok((Token { kind: Kind::Fixed, text: symbol, at }, &text[symbol.len()..]));
    } else if word.len() > LONGEST_WORD {
        return at.fail(format!("a name or number may have at most {LONGEST_WORD} characters"));
    } else if word.starts_with(|c: char| c.is_ascii_digit()) {
        Kind::Number(number(word, at)?)
    } else if KEYWORDS.contains(&word) {
        Kind::Fixed
    } else {
        Kind::Name
    };
    Ok((Token { kind, text: word, at }, rest))
}

fn number(word: &str, at: Position) -> Result<i32> {
    let digits = word.replace('_', "");
    let parsed = match digits.strip_prefix("0x") {
        Some(hexadecimal) => i32::from_str_radix(hexadecimal, 16),
        None => digits.parse(),
    };
    parsed.map_err(|_| at.error(format!("`{word}` is not a decimal or 0x number below 2^31")))
}
