//! A cursor over one line's tokens, which reads types, attributes and values.

use std::collections::HashMap;

use anyhow::{Result, anyhow, bail};

use super::lexer::{self, Token};
use super::{Type, Value, ValueKind};

/// The text of each named type's definition.
pub(super) type NamedTypes<'a> = HashMap<&'a str, &'a str>;

/// Promises about a parameter or a result, which a translation is free to ignore.
const HINTS: &str = "allocalign allocptr captures dead_on_return dead_on_unwind dereferenceable \
    dereferenceable_or_null elementtype immarg initializes noalias nocapture noext nofree nonnull \
    noundef range readnone readonly returned sret writable writeonly zeroext";

pub(super) struct Attributes {
    pub(super) align: u32,
    pub(super) is_sign_extended: bool,
}

pub(super) struct Parser<'a> {
    tokens: Vec<Token<'a>>,
    position: usize,
    named_types: &'a NamedTypes<'a>,
}

impl<'a> Parser<'a> {
    pub(super) fn new(line: &'a str, named_types: &'a NamedTypes<'a>) -> Result<Self> {
        Ok(Self { tokens: lexer::tokens(line)?, position: 0, named_types })
    }

    pub(super) fn look(&self, ahead: usize) -> Token<'a> {
        self.tokens.get(self.position + ahead).copied().unwrap_or(Token::End)
    }

    pub(super) fn take(&mut self) -> Token<'a> {
        let token = self.look(0);
        self.position += 1;
        token
    }

    pub(super) fn eat(&mut self, token: Token) -> bool {
        let found = self.look(0) == token;
        self.position += usize::from(found);
        found
    }

    pub(super) fn eat_word(&mut self, word: &str) -> bool {
        self.eat(Token::Word(word))
    }

    /// Passes over any run of `words`, which spaces separate, and returns those that it met.
    pub(super) fn eat_any(&mut self, words: &str) -> Vec<&'a str> {
        let mut met = Vec::new();
        while let Token::Word(word) = self.look(0)
            && words.split(' ').any(|known| known == word)
        {
            met.push(word);
            self.take();
        }
        met
    }

    pub(super) fn expect(&mut self, token: Token) -> Result<()> {
        if !self.eat(token) {
            bail!("expected {token:?}, found {:?}", self.look(0));
        }
        Ok(())
    }

    pub(super) fn mark(&mut self, mark: char) -> Result<()> {
        self.expect(Token::Mark(mark))
    }

    pub(super) fn word(&mut self) -> Result<&'a str> {
        match self.take() {
            Token::Word(word) => Ok(word),
            other => bail!("expected a word, found {other:?}"),
        }
    }

    pub(super) fn text(&mut self) -> Result<&'a str> {
        match self.take() {
            Token::Text(text) => Ok(text),
            other => bail!("expected a string, found {other:?}"),
        }
    }

    pub(super) fn local(&mut self) -> Result<String> {
        match self.take() {
            Token::Local(name) => Ok(name.to_owned()),
            other => bail!("expected a local name, found {other:?}"),
        }
    }

    pub(super) fn global(&mut self) -> Result<String> {
        match self.take() {
            Token::Global(name) => Ok(name.to_owned()),
            other => bail!("expected a global name, found {other:?}"),
        }
    }

    pub(super) fn number(&mut self) -> Result<u32> {
        let word = self.word()?;
        word.parse().map_err(|_| anyhow!("expected a 32-bit number, found `{word}`"))
    }

    /// Takes a comma that leads to another operand, rather than to metadata or an alignment.
    pub(super) fn another_operand(&mut self) -> bool {
        let is_trailer =
            matches!(self.look(1), Token::Word(word) if word == "align" || word.starts_with('!'));
        !is_trailer && self.eat(Token::Mark(','))
    }

    /// Reads items between commas, up to and including `close`.
    pub(super) fn list<T>(
        &mut self,
        close: char,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(Token::Mark(close)) {
            if !items.is_empty() {
                self.mark(',')?;
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn skip_parentheses(&mut self) -> Result<()> {
        let mut depth = usize::from(self.eat(Token::Mark('(')));
        while depth > 0 {
            match self.take() {
                Token::Mark('(') => depth += 1,
                Token::Mark(')') => depth -= 1,
                Token::End => bail!("a parenthesis is not closed"),
                _ => {}
            }
        }
        Ok(())
    }

    pub(super) fn attributes(&mut self) -> Result<Attributes> {
        let mut attributes = Attributes { align: 1, is_sign_extended: false };
        loop {
            if self.eat_word("align") {
                // The null pointer is aligned to 2^32.
                attributes.align = self.number().unwrap_or(1 << 31);
            } else if self.eat_word("signext") {
                attributes.is_sign_extended = true;
            } else if self.eat_word("byval") {
                bail!("an `extern \"C\"` function cannot take a struct by value; pass a reference");
            } else if self.eat_any(HINTS).is_empty() {
                return Ok(attributes);
            } else {
                self.skip_parentheses()?;
            }
        }
    }

    pub(super) fn ty(&mut self) -> Result<Type> {
        Ok(match self.take() {
            Token::Word("void") => Type::Void,
            Token::Word("ptr") => Type::Pointer,
            Token::Word("half" | "float" | "double" | "fp128") => {
                bail!("floating point is not supported; use fixed point")
            }
            Token::Word(word) => match word.strip_prefix('i').map(str::parse) {
                Some(Ok(bits @ 1..=128)) => Type::Integer(bits),
                _ => bail!("unknown type `{word}`"),
            },
            Token::Local(name) => {
                let text = self.named_types.get(name).ok_or_else(|| anyhow!("no type `{name}`"))?;
                Parser::new(text, self.named_types)?.ty()?
            }
            Token::Mark('[') => {
                let count = self.number()?;
                self.expect(Token::Word("x"))?;
                let element = self.ty()?;
                self.mark(']')?;
                Type::Array(count, Box::new(element))
            }
            Token::Mark('{') => {
                Type::Struct { fields: self.list('}', Self::ty)?, is_packed: false }
            }
            Token::Mark('<') if self.eat(Token::Mark('{')) => {
                let fields = self.list('}', Self::ty)?;
                self.mark('>')?;
                Type::Struct { fields, is_packed: true }
            }
            Token::Mark('<') => bail!("vector types are not supported"),
            other => bail!("expected a type, found {other:?}"),
        })
    }

    pub(super) fn typed_value(&mut self) -> Result<Value> {
        let ty = self.ty()?;
        self.value(ty)
    }

    pub(super) fn value(&mut self, ty: Type) -> Result<Value> {
        let kind = match self.take() {
            Token::Local(name) => ValueKind::Local(name.to_owned()),
            Token::Global(name) => ValueKind::Global(name.to_owned()),
            Token::Word("true") => ValueKind::Integer(1),
            Token::Word("false" | "null" | "zeroinitializer" | "undef" | "poison") => {
                if ty.is_aggregate() { ValueKind::Zero } else { ValueKind::Integer(0) }
            }
            Token::Word("c") => ValueKind::Bytes(lexer::unescape(self.text()?)?),
            Token::Word(word) => match word.parse::<i128>() {
                Ok(number) => Value::integer(ty.bits(), number as u128).kind,
                Err(_) => ValueKind::Expression(Box::new(self.constant_expression(word)?)),
            },
            Token::Mark('[') => ValueKind::Aggregate(self.list(']', Self::typed_value)?),
            Token::Mark('{') => ValueKind::Aggregate(self.list('}', Self::typed_value)?),
            Token::Mark('<') => {
                self.mark('{')?;
                let fields = self.list('}', Self::typed_value)?;
                self.mark('>')?;
                ValueKind::Aggregate(fields)
            }
            other => bail!("expected a value, found {other:?}"),
        };
        Ok(Value { ty, kind })
    }
}
