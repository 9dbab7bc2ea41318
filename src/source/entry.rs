//! Which function of a file is checked, and how else it might be called. The rule is the same in every language.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::text::{Source, Span};
use crate::error::{Advice, Error, Setting, advice};
use crate::formula::Signature;
use crate::text;

/// The arguments that people's functions usually take, by their number. The signature's own come first.
const USUAL_ARGUMENTS: [&[&str]; 6] = [
    &["(x, y)"],
    &[
        "x, y",
        "abs(x), abs(y)",
        "(x1, y1), (x2, y2)",
        "s1, s2",
        "y, x",
        "max(abs(x), abs(y)), min(abs(x), abs(y))",
        "s1 + 1, s2 + 1",
        "x2 + 1, y2 + 1",
        "(x1 + 1, y1 + 1), (x2 + 1, y2 + 1)",
        "(y1, x1), (y2, x2)",
        "(r1, c1), (r2, c2)",
    ],
    &["w, (x1, y1), (x2, y2)", "(x1, y1), (x2, y2), w", "w, s1, s2", "s1, s2, w"],
    &[
        "x1, y1, x2, y2",
        "x1 + 1, y1 + 1, x2 + 1, y2 + 1",
        "y1, x1, y2, x2",
        "x1, x2, y1, y2",
        "r1, c1, r2, c2",
        "r1 - 1, c1 - 1, r2 - 1, c2 - 1",
    ],
    &["w, x1, y1, x2, y2", "x1, y1, x2, y2, w", "w, c1, y1 + 1, c2, y2 + 1"],
    &[
        "w, h, x1, y1, x2, y2",
        "w, h, x1 + 1, y1 + 1, x2 + 1, y2 + 1",
        "x1, y1, x2, y2, w, h",
        "h, w, y1, x1, y2, x2",
        "h, w, r1, c1, r2, c2",
    ],
];

/// A function of a file.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub name: String,
    /// The namespaces and classes around it, outermost first.
    pub owners: Vec<String>,
    /// Its name's.
    pub span: Span,
    /// From those that it needs to all that it takes.
    pub parameters: RangeInclusive<usize>,
    /// The names that it mentions. Those that are not functions do no harm.
    pub calls: Vec<String>,
}

/// The function to check.
pub struct Choice {
    pub index: usize,
    pub signature: Signature,
    /// The other functions that might have been meant, and the warning that lists them.
    pub others: Vec<usize>,
    pub warning: Option<Advice>,
}

impl Candidate {
    pub fn signature(&self) -> Option<Signature> {
        Signature::ALL.into_iter().find(|signature| self.parameters.contains(&signature.names().len()))
    }

    fn whole_name(&self) -> String {
        text::joined(self.owners.iter().chain([&self.name]), ".")
    }

    /// Calls of this function, likeliest first.
    pub fn usual_calls(&self) -> Vec<String> {
        let count = self.signature().map_or(*self.parameters.start(), |signature| signature.names().len());
        let usual = USUAL_ARGUMENTS.get(count.wrapping_sub(1)).copied().unwrap_or_default();
        usual.iter().map(|arguments| format!("{}({arguments})", self.whole_name())).collect()
    }
}

/// The entry: `distance`, else the last with the fewest parameters among those that no other candidate calls.
pub fn choose(functions: &[Candidate]) -> Option<Choice> {
    if functions.iter().any(|function| function.name == "distance") {
        let named = functions.iter().enumerate().filter(|(_, function)| function.name == "distance");
        let fitting = named.filter_map(|(index, function)| Some((index, function.signature()?)));
        let (index, signature) = fitting.rev().min_by_key(|&(_, signature)| signature)?;
        return Some(Choice { index, signature, others: Vec::new(), warning: None });
    }
    let roots = uncalled(functions);
    let index = roots.iter().copied().rev().min_by_key(|&index| functions[index].signature())?;
    let others = roots.into_iter().filter(|&root| root != index).collect();
    Some(Choice { index, signature: functions[index].signature()?, others, warning: None })
}

/// The warning that other functions might have been meant. `call` is one of the last of them that works.
pub fn passed_over(functions: &[Candidate], choice: &Choice, call: Option<String>) -> Advice {
    let others = &choice.others;
    let names =
        text::joined(others.iter().rev().take(8).rev().map(|&other| text::quoted(&functions[other].name)), ", ");
    let more = if others.len() > 8 { format!(" and {} more", others.len() - 8) } else { String::new() };
    let words = format!(
        "using {}, not {names}{more}; to choose, name one `distance` or give ",
        text::quoted(&functions[choice.index].name)
    );
    match call {
        Some(call) => advice![words, Setting::Call.to(call)],
        None => advice![words, Setting::Call],
    }
}

/// The functions with a signature that no other such function calls, directly or through helpers. Functions that
/// call each other in a circle all stay.
fn uncalled(functions: &[Candidate]) -> Vec<usize> {
    let mut fitting: Vec<usize> = (0..functions.len()).filter(|&at| functions[at].signature().is_some()).collect();
    // `pattern` has its own meaning.
    if fitting.iter().any(|&at| functions[at].name != "pattern") {
        fitting.retain(|&at| functions[at].name != "pattern");
    }
    let places: HashMap<&str, usize> = functions.iter().enumerate().map(|(at, one)| (one.name.as_str(), at)).collect();
    let (mut callees, mut callers) = (vec![Vec::new(); functions.len()], vec![Vec::new(); functions.len()]);
    for (caller, function) in functions.iter().enumerate() {
        for &callee in function.calls.iter().filter_map(|name| places.get(name.as_str())) {
            callees[caller].push(callee);
            callers[callee].push(caller);
        }
    }
    // Whatever a search reaches is called. A later search that reaches its start shows that to be called too.
    let mut is_reached = vec![false; functions.len()];
    let mut starts = Vec::new();
    for &start in &fitting {
        if !is_reached[start] {
            starts.push(start);
            spread(start, &callees, &mut is_reached);
        }
    }
    is_reached.fill(false);
    let mut is_root = vec![false; functions.len()];
    for &start in starts.iter().rev() {
        if !is_reached[start] {
            spread(start, &callees, &mut is_reached);
            // No candidate outside its own circle calls it.
            spread(start, &callers, &mut is_root);
        }
    }
    fitting.retain(|&at| is_root[at]);
    fitting
}

/// Marks `start` and all that `edges` lead to from it.
fn spread(start: usize, edges: &[Vec<usize>], is_marked: &mut [bool]) {
    let mut pending = vec![start];
    while let Some(at) = pending.pop() {
        if !std::mem::replace(&mut is_marked[at], true) {
            pending.extend(&edges[at]);
        }
    }
}

/// The one function that `names` lead to and that takes `count` arguments. Owners may be left out from the front.
pub fn called(functions: &[Candidate], names: &[&str], count: usize) -> Result<usize, Error> {
    let (name, owners) = names.split_last().expect("there is a name");
    let is_named = |function: &Candidate| {
        function.name == *name
            && function.owners.iter().rev().zip(owners.iter().rev()).filter(|(own, given)| own == given).count()
                == owners.len()
    };
    let named: Vec<usize> = (0..functions.len()).filter(|&at| is_named(&functions[at])).collect();
    let mut fitting: Vec<usize> =
        named.iter().copied().filter(|&at| functions[at].parameters.contains(&count)).collect();
    if fitting.iter().any(|&at| functions[at].owners.len() == owners.len()) {
        fitting.retain(|&at| functions[at].owners.len() == owners.len());
    }
    match (&named[..], &fitting[..]) {
        ([], _) => Err(Error::input(format!("there is no function `{}`", names.join("."))).help("check the spelling")),
        (_, &[only]) | (&[only], []) if !fitting.is_empty() || functions[only].parameters == (0..=0) => Ok(only),
        (_, []) => Err(Error::input(format!("`{name}` does not take {}", text::counted(count as u64, "argument")))
            .help("give one for each of its parameters")),
        _ => Err(several(functions, &fitting, None, &|calls| calls.into_iter().next())),
    }
}

/// The error for functions of one name, among which nothing chooses. `source` gives their lines, and `pick`
/// the call to suggest.
pub fn several(
    functions: &[Candidate],
    rivals: &[usize],
    source: Option<&Source>,
    pick: &dyn Fn(Vec<String>) -> Option<String>,
) -> Error {
    let shown = |&at: &usize| {
        let line = source.map(|source| format!(" on line {}", source.line(&functions[at].span))).unwrap_or_default();
        format!("`{}`{line}", functions[at].whole_name())
    };
    let name = &functions[rivals[0]].name;
    let error = Error::input(format!(
        "several functions are called `{name}`: {}",
        text::joined(rivals.iter().take(4).map(shown), " and ")
    ));
    let can_be_named = |at: &&usize| {
        let function = &functions[**at];
        let is_twin = |other: &&usize| {
            functions[**other].owners == function.owners && functions[**other].signature() == function.signature()
        };
        function.signature().is_some() && rivals.iter().filter(is_twin).count() == 1
    };
    match rivals.iter().rfind(can_be_named).and_then(|&at| pick(functions[at].usual_calls())) {
        Some(call) => error.help(advice!["choose one, as in ", Setting::Call.to(call)]),
        None => error.help("keep one, or give each a name of its own"),
    }
}

/// A warning, if a function that takes other arguments calls the entry, and so may be the one that was meant.
pub fn wrapper(functions: &[Candidate], entry: usize) -> Option<Advice> {
    let name = &functions[entry].name;
    let is_wrapper =
        |other: &&Candidate| other.name != *name && *other.parameters.end() > 0 && other.calls.contains(name);
    let wrapper = functions.iter().rfind(is_wrapper).filter(|wrapper| wrapper.name != "pattern")?;
    Some(advice![
        format!("`{}` calls `{name}` and was not checked; to check it, say what its arguments are with ", wrapper.name),
        Setting::Call
    ])
}

/// The function that [`none_fits`] speaks of.
pub fn likeliest(functions: &[Candidate]) -> Option<usize> {
    let named = functions.iter().position(|function| function.name == "distance");
    let callable = functions.iter().rposition(|function| !function.usual_calls().is_empty());
    named.or(callable).or(functions.len().checked_sub(1))
}

/// The error for a file in which [`choose`] finds nothing. `call` is one that has been found to work.
pub fn none_fits(function: &Candidate, call: Option<String>) -> Error {
    let signatures = "take (x, y), (x1, y1, x2, y2) or (w, h, x1, y1, x2, y2)";
    if function.parameters == (0..=0) {
        let error = Error::input("no function takes plain numbers and returns one");
        return error.help(format!("add one that does, with a name of its own; it may {signatures}"));
    }
    let is_named = function.name == "distance";
    let message =
        if is_named { "`distance` does not have 2, 4 or 6 parameters" } else { "no function has 2, 4 or 6 parameters" };
    Error::input(message).help(match call {
        Some(call) => advice![signatures, ", or say how to call it, as in ", Setting::Call.to(call)],
        None => advice![signatures, ", or give ", Setting::Call],
    })
}

/// The calls to try when the entry is wrong: its own usual ones, each other function as it is, then their usual ones.
pub fn other_calls(functions: &[Candidate]) -> Vec<String> {
    let chosen = choose(functions).map(|choice| choice.index);
    let others = (0..functions.len()).rev().filter(|&at| Some(at) != chosen && functions[at].name != "pattern");
    let others: Vec<Vec<String>> = others.take(8).map(|at| functions[at].usual_calls()).collect();
    let mut calls = chosen.map(|at| functions[at].usual_calls()).unwrap_or_default();
    calls.extend(others.iter().flat_map(|calls| calls.first()).cloned());
    calls.extend(others.iter().flat_map(|calls| calls.iter().skip(1)).cloned());
    calls
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each function is written `name/parameters>callee>callee`.
    fn chosen(file: &str) -> Option<(String, bool)> {
        let candidate = |text: &str| {
            let mut parts = text.split(['/', '>']).map(str::to_owned);
            let name = parts.next().unwrap();
            let count = parts.next().unwrap().parse().unwrap();
            Candidate { name, owners: Vec::new(), span: 0..0, parameters: count..=count, calls: parts.collect() }
        };
        let functions: Vec<Candidate> = file.split(' ').map(candidate).collect();
        choose(&functions).map(|choice| (functions[choice.index].name.clone(), !choice.others.is_empty()))
    }

    #[test]
    fn the_entry_is_the_last_uncalled_function_with_the_fewest_parameters() {
        for (file, name, warns) in [
            ("distance/4 f/2>distance", "distance", false),
            ("king/2>larger larger/2", "king", false),
            ("king/4>between between/3>larger larger/2", "king", false),
            ("f/2>f main/0>f", "f", false),
            ("dark/2 steps/4", "dark", true),
            ("a/2 b/2 c/6", "b", true),
            ("a/2>b b/2>a>c c/2", "b", true),
            ("a/2>b b/2>a top/6>a", "top", false),
            ("f/2 pattern/2", "f", false),
        ] {
            assert_eq!(chosen(file), Some((name.to_owned(), warns)), "{file}");
        }
        assert_eq!((chosen("f/3 g/0"), chosen("distance/3 f/2")), (None, None));
    }
}
