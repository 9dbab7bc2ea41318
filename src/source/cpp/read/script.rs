//! Wraps a formula that is only an expression, or only statements, in a function.

use super::token::{self, Lexeme, Token};
use super::tree::Node;
use crate::formula::Signature;

/// Whether `tokens` hold statements or end in an expression, which no file of declarations does.
pub fn is_script(tokens: &[Token]) -> bool {
    let outer: Vec<&Token> = token::outermost(tokens).map(|(_, token)| token).collect();
    let has_statement = outer.iter().any(|token| token.is_any(&["return", "if", "for", "while", "switch", "do"]));
    let has_block = outer.iter().any(|token| token.is("{"));
    let has_function = outer.windows(4).any(|run| is_declared(run[0], run[1]) && run[2].is("(") && run[3].is(")"));
    let ends_open = tokens.last().is_some_and(|last| !last.is_any(&[";", "}"]));
    let starts_with_block = tokens.first().is_some_and(|first| first.is("{"));
    let is_one_expression = !has_block
        && outer.iter().filter(|token| token.is(";")).count() == 1
        && !outer.windows(2).any(|pair| is_declared(pair[0], pair[1]) || pair[1].is("="));
    (has_statement || ends_open || starts_with_block || is_one_expression) && !(has_block && has_function)
}

/// Whether the wrapped `function` uses its parameter `name`, and not just a variable of its own that hides it.
pub fn uses(function: Node, name: &str) -> bool {
    let mut hidden_until = 0;
    let body = function.field("body").unwrap_or(function);
    for mention in body.descendants().filter(|node| node.kind() == "identifier" && node.word() == name) {
        let is_block = |node: &Node| {
            matches!(node.kind(), "for_range_loop" | "lambda_expression")
                || node.kind().ends_with("_statement") && node.kind() != "init_statement"
        };
        if mention.is_declared() {
            hidden_until = mention.ancestors().find(is_block).map_or(0, |block| block.places().end).max(hidden_until);
        } else if mention.places().start >= hidden_until {
            return true;
        }
    }
    false
}

fn is_declared(kind: &Token, name: &Token) -> bool {
    kind.is_word() && name.is_word() && !kind.is_any(&["return", "else", "do", "if", "case"])
}

/// The function's tokens, and its parameters: the names that it mentions, each an `int`. `tokens` must not be empty.
pub fn wrapped(mut tokens: Vec<Token>) -> (Vec<Token>, Vec<&'static str>) {
    let names: Vec<&str> =
        Signature::NAMES.into_iter().filter(|name| tokens.iter().any(|token| token.is(name))).collect();
    let made = |text: &str, near: &Token| -> Vec<Token> {
        let lexeme =
            |word: &str| if word.starts_with(['(', ')', '{', '}', ',', ';']) { Lexeme::Symbol } else { Lexeme::Word };
        text.split_whitespace().map(|word| Token { text: word.into(), lexeme: lexeme(word), ..near.clone() }).collect()
    };
    let is_returned = tokens.iter().any(|token| token.is("return"));
    if !is_returned && tokens.len() > 1 {
        tokens.pop_if(|last| last.is(";"));
    }
    let last = tokens[tokens.len() - 1].clone();
    if !last.is_any(&[";", "}"]) {
        let ends = token::outermost(&tokens).filter(|(_, token)| token.is_any(&[";", "}"]));
        let start = ends.last().map_or(0, |(at, _)| at + 1);
        if !tokens[start..].iter().any(|token| token.is_any(&["return", "if", "for", "while"])) {
            tokens.splice(start..start, made("return", &tokens[start]));
        }
        tokens.extend(made(";", &last));
    }
    let parameters: Vec<String> = names.iter().map(|name| format!("int {name}")).collect();
    // The inner block lets the formula's own variables hide the names.
    let mut all = made(&format!("auto formula ( {} ) {{ {{", parameters.join(" , ")), &tokens[0]);
    all.extend(tokens);
    all.extend(made("} }", &last));
    (all, names)
}
