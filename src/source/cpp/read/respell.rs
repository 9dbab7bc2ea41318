//! Writes tokens out as the text that tree-sitter parses.
//!
//! Tree-sitter does not know which names are types, so it may read `(a) - b` as a cast, `(ll) - b` as a difference and
//! `a < b || c > (d)` as a template. The text is spelt to leave it no choice. Meanings are always taken from the
//! tokens, and a name's use is checked against its declaration, so a wrong guess here can only cause a refusal.

use std::collections::HashSet;

use super::preprocess::Doubt;
use super::token::{Lexeme, Token, outermost};

pub const TYPE_KEYWORDS: [&str; 10] =
    ["int", "long", "short", "char", "bool", "signed", "unsigned", "float", "double", "void"];

/// No template's arguments are expected to be longer.
const MAX_TEMPLATE_TOKENS: usize = 200;

/// The text, and where each token starts in it.
pub fn respell(tokens: &[Token], partners: &[usize]) -> (String, Vec<usize>) {
    let types = type_names(tokens);
    let is_type = |token: &Token| {
        token.is_any(&TYPE_KEYWORDS) || token.text.ends_with("_t") || types.contains(&*token.text) && token.is_word()
    };
    let mut spellings: Vec<&str> = tokens.iter().map(plain).collect();
    for (at, token) in tokens.iter().enumerate().skip(1) {
        let follows_name = tokens[at - 1].is_word() && !tokens[at - 1].is_any(&["return", "else", "case", "do"]);
        if token.is("<") && follows_name && !opens_template(tokens, partners, at) {
            // It binds as tightly, and cannot open a template.
            spellings[at] = "<=";
        } else if token.is_any(&["++", "--"]) && is_postfix(&tokens[at - 1], tokens.get(at + 1)) {
            // The grammar reads `!a--` as `(!a)--`. A member binds as tightly as it should.
            spellings[at] = ".step";
        } else if token.is("(") && follows_name && may_initialise(tokens, partners, at, &is_type) {
            // The grammar reads `int a(x);` as a function's declaration.
            let inside = &tokens[at + 1..partners[at]];
            let comma = outermost(inside).find(|one| one.1.is(","));
            let (end, spelling) = comma.map_or((partners[at], "))"), |comma| (at + 1 + comma.0, "),"));
            spellings[at] = "((";
            spellings[end] = spelling;
        } else if token.is("(") && tokens[at - 1].is_any(&["unsigned", "signed", "long", "short"]) {
            // The grammar knows `int(x)`, but not `long(x)`.
            spellings[at - 1] = "int";
        } else if token.is("[") && tokens[at - 1].is("[") {
            // The double brackets of an attribute are one token to the grammar.
            for (place, spelling) in [(at - 1, "[["), (at, ""), (partners[at], "]]"), (partners[at - 1], "")] {
                spellings[place] = spelling;
            }
        } else if token.is("(") && !follows_name && !tokens[at - 1].is("]") {
            let end = partners[at];
            let inside = &tokens[at + 1..end];
            if inside.iter().all(|token| token.is_word() || token.is("::")) && inside.iter().any(is_type) {
                spellings[at] = "( const";
            } else if could_pass_for_a_cast(inside, tokens.get(end + 1)) {
                spellings[at] = "((";
                spellings[end] = "))";
            }
        }
    }
    let mut text = String::new();
    let mut starts = Vec::with_capacity(tokens.len());
    for spelling in spellings {
        starts.push(text.len());
        text += spelling;
        text.push('\n');
    }
    (text, starts)
}

/// In C, `bool`, `true` and `false` are plain names if the file declares them. They then get a spelling that is no keyword.
pub fn free_own_booleans(tokens: &mut Vec<Token>, doubts: &mut [Doubt]) {
    const WORDS: [&str; 3] = ["bool", "true", "false"];
    let declares = |run: &[Token]| {
        let lists = |at: usize| run[0].is("enum") && run[at].is("{") && run[at + 1].is_any(&WORDS);
        run[0].is("bool") && run[1].is(";")
            || run[0].is_any(&TYPE_KEYWORDS) && run[1].is("bool")
            || run[0].is_any(&WORDS) && run[1].is("=")
            || lists(1)
            || lists(2)
    };
    if tokens.windows(4).any(declares) {
        // The usual `typedef enum { false, true } bool` is an enum, and a name for the type that GCC gives it.
        let is_usual =
            |run: &[Token]| run.iter().map(|token| &*token.text).eq("typedef enum { false , true } bool".split(' '));
        if let Some(at) = tokens.windows(8).position(is_usual) {
            let keyword = tokens.remove(at);
            let end = Token { text: ";".into(), ..tokens[at + 5].clone() };
            let kind = Token { text: "unsigned".into(), ..keyword.clone() };
            tokens.splice(at + 6..at + 6, [end, keyword, kind]);
            // A doubt's place counts the tokens before it.
            doubts.iter_mut().filter(|doubt| doubt.at > at + 7).for_each(|doubt| doubt.at += 2);
        }
        for token in tokens.iter_mut().filter(|token| token.is_any(&WORDS)) {
            token.text = format!("own_{}", token.text).into();
        }
    }
}

fn is_postfix(before: &Token, after: Option<&Token>) -> bool {
    let starts_operand = after.is_some_and(|next| next.is_word() || next.is_any(&["(", "*", "::", "++", "--"]));
    before.is_word() && !before.is_any(&["return", "else", "case", "do", "operator"])
        || before.is("]")
        || before.is(")") && !starts_operand
}

/// Whether the bracket at `at` may follow a variable that is being declared, and hold its initialiser.
fn may_initialise(tokens: &[Token], partners: &[usize], at: usize, is_type: &dyn Fn(&Token) -> bool) -> bool {
    let Some([before, name, _, first, second]) = tokens.get(at.saturating_sub(2)..at + 3) else { return false };
    let inside = &tokens[at + 1..partners[at]];
    let first_argument = outermost(inside).take(MAX_TEMPLATE_TOKENS).take_while(|one| !one.1.is(","));
    (before.is_word() || before.is_any(&[">", ">>", ",", "}"]))
        && !name.is_any(&["sizeof", "decltype", "if", "while", "for", "switch", "operator"])
        && first.is_word()
        && !is_type(first)
        && !first.is_any(&["auto", "string", "FILE", "istream", "ostream", "stringstream"])
        && second.is_any(&[")", ",", "(", "[", "*", "&"])
        && tokens.get(partners[at] + 1).is_some_and(|next| next.is_any(&[";", ","]))
        && first_argument.into_iter().all(|one| !one.1.is("<"))
}

fn plain(token: &Token) -> &str {
    match token.lexeme {
        Lexeme::Number | Lexeme::Character => "0",
        Lexeme::Text => "\"\"",
        Lexeme::Symbol if token.text.contains(['"', '\'', '#', '\\']) => "@",
        // Tree-sitter takes these for keywords.
        Lexeme::Word if token.is_any(&["TRUE", "FALSE"]) => "name",
        Lexeme::Word | Lexeme::Symbol => &token.text,
    }
}

/// The names that `typedef`, `using` and template parameters introduce, in any scope.
fn type_names(tokens: &[Token]) -> HashSet<&str> {
    let mut names = HashSet::new();
    // How deep in brackets the present token lies within a `typedef`.
    let mut depth: Option<isize> = None;
    for run in tokens.windows(3) {
        let [before, name, after] = run else { continue };
        depth = match depth {
            _ if before.is("typedef") => Some(0),
            Some(0) if before.is(";") => None,
            _ => depth.map(|depth| depth + before.nesting()),
        };
        let is_alias = before.is("using") && after.is("=") || depth == Some(0) && after.is(";");
        if is_alias || before.is_any(&["class", "struct", "enum", "typename"]) {
            names.insert(&*name.text);
        }
    }
    names
}

fn opens_template(tokens: &[Token], partners: &[usize], start: usize) -> bool {
    if tokens[start - 1].is_any(&["template", "operator"]) {
        return true;
    }
    let mut depth = 0;
    let mut at = start;
    while let Some(token) = tokens.get(at).filter(|_| at - start < MAX_TEMPLATE_TOKENS) {
        match &*token.text {
            "<" => depth += 1,
            ">" => depth -= 1,
            ">>" => depth -= 2,
            "(" | "[" => at = partners[at],
            "::" | "," | "*" | "&" | "+" | "-" | "..." => {}
            _ if token.lexeme == Lexeme::Symbol => return false,
            _ => {}
        }
        if depth <= 0 {
            // `a < b >> 1` is a comparison, but the inner `>>` of `vector<vector<int>> v` closes two.
            let is_inner = tokens[..start].iter().rev().take(MAX_TEMPLATE_TOKENS).take_while(is_in_type).any(opens);
            return depth == 0 || is_inner;
        }
        at += 1;
    }
    false
}

fn is_in_type(token: &&Token) -> bool {
    token.lexeme != Lexeme::Symbol || token.is_any(&["::", ",", "<", ">", ">>", "*"])
}

fn opens(token: &Token) -> bool {
    token.is("<")
}

/// Whether an expression in brackets, followed by `next`, also fits the grammar of a cast.
fn could_pass_for_a_cast(inside: &[Token], next: Option<&Token>) -> bool {
    let [first, ..] = inside else { return false };
    next.is_some_and(|next| next.is_any(&["+", "-", "*", "&", "&&", "(", "++", "--"]))
        && first.is_word()
        && !inside[inside.len() - 1].is_any(&["*", "&", ">", ">>"])
        && !outermost(inside).take(MAX_TEMPLATE_TOKENS).any(|(_, token)| token.is(","))
}
