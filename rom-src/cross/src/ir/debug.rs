//! The line tables in a module's metadata.

use std::collections::HashMap;

use anyhow::Result;

use super::lexer::{self, Token};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct MetadataId(u32);

impl MetadataId {
    pub(super) fn parse(word: &str) -> Option<Self> {
        word.strip_prefix('!')?.parse().ok().map(Self)
    }
}

/// The fields that matter of a location, a scope, a function or a file.
#[derive(Default)]
struct Node {
    line: u32,
    scope: Option<MetadataId>,
    inlined_at: Option<MetadataId>,
    file: Option<MetadataId>,
    filename: Option<String>,
    function: Option<String>,
}

/// A line of Rust.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Place<'a> {
    pub(crate) file: &'a str,
    pub(crate) line: u32,
    /// The mangled name of the function in which the line was written.
    pub(crate) function: &'a str,
}

#[derive(Default)]
pub(crate) struct DebugInfo {
    nodes: HashMap<MetadataId, Node>,
}

impl DebugInfo {
    pub(super) fn read(&mut self, line: &str) -> Result<()> {
        let is_wanted = ["!DILocation(", "!DISubprogram(", "!DILexicalBlock", "!DIFile("];
        if !is_wanted.iter().any(|kind| line.contains(kind)) {
            return Ok(());
        }
        let tokens = lexer::tokens(line)?;
        let mut node = Node::default();
        let text = |text| lexer::unescape(text).map(|b| String::from_utf8_lossy(&b).into_owned());
        for field in tokens.windows(3) {
            let &[Token::Word(key), Token::Mark(':'), value] = field else { continue };
            match (key, value) {
                ("line", Token::Word(number)) => node.line = number.parse()?,
                ("scope", Token::Word(id)) => node.scope = MetadataId::parse(id),
                ("inlinedAt", Token::Word(id)) => node.inlined_at = MetadataId::parse(id),
                ("file", Token::Word(id)) => node.file = MetadataId::parse(id),
                ("filename", Token::Text(name)) => node.filename = Some(text(name)?),
                ("name" | "linkageName", Token::Text(name)) => node.function = Some(text(name)?),
                _ => {}
            }
        }
        if let Token::Word(word) = tokens[0] {
            self.nodes.extend(MetadataId::parse(word).map(|id| (id, node)));
        }
        Ok(())
    }

    /// The innermost line outside `core` among those inlined at `id`, or else the outermost.
    pub(crate) fn place(&self, id: Option<MetadataId>) -> Option<Place<'_>> {
        let frames = self.chain(id, |node| node.inlined_at);
        let places: Vec<_> = frames.filter_map(|node| self.own_place(node)).collect();
        let outside_core = places.iter().find(|place| !place.file.contains("library/core/"));
        outside_core.or(places.last()).copied()
    }

    /// `file:line: ` to open an error with, or nothing.
    pub(crate) fn describe(&self, id: Option<MetadataId>) -> String {
        self.place(id).map(|place| format!("{}:{}: ", place.file, place.line)).unwrap_or_default()
    }

    fn own_place<'a>(&'a self, node: &'a Node) -> Option<Place<'a>> {
        let scopes = || std::iter::once(node).chain(self.chain(node.scope, |scope| scope.scope));
        let file = self.nodes.get(&scopes().find_map(|scope| scope.file)?)?.filename.as_deref()?;
        let function = scopes().find_map(|scope| scope.function.as_deref())?;
        (node.line != 0).then_some(Place { file, line: node.line, function })
    }

    fn chain(
        &self,
        first: Option<MetadataId>,
        next: fn(&Node) -> Option<MetadataId>,
    ) -> impl Iterator<Item = &Node> {
        let node = |id: Option<MetadataId>| self.nodes.get(&id?);
        std::iter::successors(node(first), move |current| node(next(current)))
    }
}
