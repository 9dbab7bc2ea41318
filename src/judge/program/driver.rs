//! The files that a submission is built from: its copy and, for a function, a driver that calls it once a line.
//!
//! A driver brings the imports that the sites supply. Only a function's name goes into it from the problem, and the
//! problem's reader has checked that it is an identifier.

use super::outline::Outline;
use super::submission::{Source, SourceLanguage};
use crate::error::{Error, Result};
use crate::judge::problem::Problem;
use crate::judge::problem::field::Field;
use crate::judge::problem::template::lone_field;
use crate::text;

/// Begins each line that holds a result, which sets those apart from what the function prints.
pub const MARK: &str = "superpiece-result ";

/// What a driver says on standard error if it finds no function.
pub const MISSING: &str = "superpiece: no such function";

const JAVA_IMPORTS: &str = "import java.util.*; import java.util.function.*; import java.util.stream.*; \
                            import java.math.*; import java.io.*; ";

pub struct Files {
    /// Each name with its text. The first is the submission, on its own line numbers.
    pub texts: Vec<(String, String)>,
    /// The file that is compiled or run; for Java, the class that is run.
    pub entry: String,
}

pub fn files(problem: &Problem, source: &Source) -> Result<Files> {
    let Source { text, language } = source;
    let outline = Outline::of(if *language == SourceLanguage::Python { "" } else { text });
    let is_module = text.lines().any(|line| line.starts_with("import ")) && problem.protocol.functions.is_empty();
    let own = match language {
        SourceLanguage::C => "submission.c".to_owned(),
        SourceLanguage::Cpp => "submission.cpp".to_owned(),
        SourceLanguage::Python => "submission.py".to_owned(),
        SourceLanguage::Java => format!("{}.java", outline.public_class().unwrap_or("Submission")),
        SourceLanguage::JavaScript if is_module => "submission.mjs".to_owned(),
        SourceLanguage::JavaScript => "submission.cjs".to_owned(),
        SourceLanguage::Rust => "submission.rs".to_owned(),
    };
    if !problem.protocol.functions.is_empty() {
        return driven(problem, source, &outline, own);
    }
    let mut entry = own.clone();
    if *language == SourceLanguage::Java {
        let mut owners = outline.owners(&["void", "main", "("]);
        owners.sort_by_key(|owner| (owner.first().map(String::as_str) != outline.public_class(), owner.len()));
        let missing = || Error::input("it has no `main`").help("write `public static void main(String[] args)`");
        entry = java_class(&outline, owners.first().ok_or_else(missing)?);
    }
    Ok(Files { texts: vec![(own, text.clone())], entry })
}

fn java_class(outline: &Outline, owner: &[String]) -> String {
    outline.package().map(|package| package + ".").unwrap_or_default() + &owner.join("$")
}

pub fn missing(problem: &Problem) -> Error {
    let protocol = &problem.protocol;
    let names = text::joined(protocol.functions.iter().map(|name| format!("`{name}`")), " or ");
    let arguments = text::counted(protocol.query.words().count() as u64, "argument");
    Error::input(format!("it has no function {names}")).help(format!("the problem calls it with {arguments}"))
}

fn driven(problem: &Problem, source: &Source, outline: &Outline, own: String) -> Result<Files> {
    let names = &problem.protocol.functions;
    let is_text = |word| matches!(lone_field(word), Some(Field::From | Field::To | Field::Piece));
    let texts: Vec<bool> = problem.protocol.query.words().map(is_text).collect();
    let filled = |driver: &str, more: &[(&str, &str)]| {
        let flags = text::joined(texts.iter().map(|&is_text| u8::from(is_text)), ", ");
        let count = texts.len().to_string();
        let common =
            [("@FILE@", &*own), ("@MARK@", MARK), ("@MISSING@", MISSING), ("@TEXTS@", &flags), ("@COUNT@", &count)];
        common.iter().chain(more).fold(driver.to_owned(), |driver, (blank, value)| driver.replace(blank, value))
    };
    let arguments = |text: &str, number: &str| {
        let argument = |(&is_text, at): (&bool, usize)| {
            (if is_text { text } else { number }).replace('#', &format!("superpiece_words[{at}]"))
        };
        text::joined(texts.iter().zip(0..).map(argument), ", ")
    };
    // Where there are several, the sites call the one in `Solution`.
    let found = || {
        let mut found = Vec::new();
        for name in names {
            let keyword = (source.language == SourceLanguage::Rust).then_some("fn");
            let words: Vec<&str> = keyword.into_iter().chain([name.as_str(), "("]).collect();
            found.extend(outline.owners(&words).into_iter().map(|owner| (name, owner)));
        }
        found.into_iter().min_by_key(|(_, owner)| (*owner != ["Solution"], owner.len())).ok_or_else(|| missing(problem))
    };

    let mut copy = source.text.clone();
    let (entry, driver) = match source.language {
        SourceLanguage::Python => {
            let names = text::joined(names.iter().map(|name| format!("\"{name}\"")), ", ");
            let imports = if problem.protocol.has_imports { "True" } else { "False" };
            ("driver.py", filled(include_str!("drivers/python.in"), &[("@NAMES@", &names), ("@IMPORTS@", imports)]))
        }
        SourceLanguage::JavaScript => {
            let candidate = |name: &String| {
                format!(
                    "typeof {name} === 'function' && {name}, typeof Solution === 'function' && \
                     Solution.prototype.{name} && ((...values) => new Solution().{name}(...values))"
                )
            };
            let candidates = text::joined(names.iter().map(candidate), ", ");
            copy += &filled(include_str!("drivers/javascript.in"), &[("@CANDIDATES@", &candidates)]);
            return Ok(Files { texts: vec![(own.clone(), copy)], entry: own });
        }
        SourceLanguage::C => {
            let call = format!("{}({})", found()?.0, arguments("#", "atoll(#)"));
            ("driver.c", filled(include_str!("drivers/c.in"), &[("@CALL@", &call)]))
        }
        SourceLanguage::Cpp => {
            let (name, owner) = found()?;
            let path = owner.join("::");
            let callee = match owner.last() {
                None => format!("::{name}"),
                Some(last) if outline.has(&["namespace", last]) => format!("{path}::{name}"),
                Some(_) => format!("std::unique_ptr<{path}>(new {path}())->{name}"),
            };
            let call = format!("{callee}({})", arguments("#", "std::stoll(#)"));
            ("driver.cpp", filled(include_str!("drivers/cpp.in"), &[("@CALL@", &call)]))
        }
        SourceLanguage::Java => {
            let (name, owner) = found()?;
            copy.insert_str(outline.after_package(), JAVA_IMPORTS);
            let driver =
                filled(include_str!("drivers/java.in"), &[("@OWNER@", &java_class(outline, &owner)), ("@NAME@", name)]);
            let texts = vec![(own, copy), ("SuperpieceDriver.java".to_owned(), driver)];
            return Ok(Files { texts, entry: "SuperpieceDriver".to_owned() });
        }
        SourceLanguage::Rust => {
            let (name, owner) = found()?;
            let undeclared = owner.first().filter(|owner| !outline.has(&["struct", owner]));
            let declaration = undeclared.map(|owner| format!("pub struct {owner};")).unwrap_or_default();
            let path = text::joined(owner.iter().chain([name]), "::");
            let call = format!("{path}({})", arguments("SuperpieceArgument::of(#)", "SuperpieceArgument::of(#)"));
            copy += &filled(include_str!("drivers/rust.in"), &[("@OWNER@", &declaration), ("@CALL@", &call)]);
            ("driver.rs", "mod submission;\nfn main() {\n    submission::superpiece_main();\n}\n".to_owned())
        }
    };
    Ok(Files { texts: vec![(own, copy), (entry.to_owned(), driver)], entry: entry.to_owned() })
}
