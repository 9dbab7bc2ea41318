//! `problems`, `solve` and `generate` for problems that are built in or read from a file.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use serde_json::json;

use crate::common::{naive, run, run_in, run_with};

/// Each judge's own sample. For a function, the arguments are the input.
const SAMPLES: [(&str, &str, &str); 26] = [
    ("abc184c", "1 1\n5 6\n", "2\n"),
    ("abc184c", "2 3\n998244353 998244853\n", "3\n"),
    ("abc246e", "5\n1 3\n3 5\n....#\n...#.\n.....\n.#...\n#....\n", "3\n"),
    ("abc246e", "4\n3 2\n4 2\n....\n....\n....\n....\n", "-1\n"),
    ("cf370a", "4 3 1 6\n", "2 1 3\n"),
    ("cf370a", "5 5 5 6\n", "1 0 1\n"),
    ("cf3a", "a8\nh1\n", "7\nRD\nRD\nRD\nRD\nRD\nRD\nRD\n"),
    ("codewars-knight", "a3 b5\n", "1\n"),
    ("cses3218", "4\n1 1\n2 3\n4 1\n42 1337\n", "0\n1\n3\n669\n"),
    ("csu1224", "8 8 5 1 4 5\n", "3\n"),
    ("egoi", "2\nB\n2 8 3 6\nB\n2 8 5 5\n", "-1\n1\n"),
    ("foobar-knight", "19 36\n0 1\n", "1\n3\n"),
    ("kattis-knightjump", "4\n....\n....\n....\n...K\n", "2\n"),
    ("kattis-knightjump", "3\n..K\n...\n###\n", "-1\n"),
    ("kattis-knightstrip", "1 2\n2 4\nEND\n", "1\n2\n"),
    ("leetcode1197", "2 1\n5 5\n", "1\n4\n"),
    ("lightoj1202", "3\n1 1 10 10\n1 1 10 11\n1 1 5 3\n", "Case 1: 1\nCase 2: impossible\nCase 3: 2\n"),
    ("luogu1443", "3 3 1 1\n", "0 3 2\n3 -1 1\n2 1 4\n"),
    ("luogu1747", "12 16\n18 10\n", "8\n9\n"),
    ("luogu2060", "1 2 7 9\n", "5\n"),
    ("poj1915", "3\n8\n0 0\n7 0\n100\n0 0\n30 50\n10\n1 1\n1 1\n", "5\n28\n0\n"),
    ("spoj-nakanj", "3\na1 h8\na1 c2\nh8 c3\n", "6\n1\n4\n"),
    // The sample has these two cases in one input.
    ("uva10849", "1\n\n3\n8\n3 6 6 3\n4 2 2 3\n7 2 1 4\n", "1\nno move\n2\n"),
    ("uva10849", "1\n\n2\n6\n1 2 6 5\n2 3 5 1\n", "2\nno move\n"),
    ("uva11494", "4 4 6 2\n3 5 3 5\n5 5 4 3\n0 0 0 0\n", "1\n0\n2\n"),
    (
        "uva439",
        "e2 e4\na1 b2\n",
        "To get from e2 to e4 takes 2 knight moves.\nTo get from a1 to b2 takes 4 knight moves.\n",
    ),
];

pub fn names() -> Vec<String> {
    let list = run("problems --json").json(0);
    list["problems"].as_array().unwrap().iter().map(|entry| entry["name"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn every_problem_answers_its_published_sample_however_it_is_saved() {
    assert_eq!(BTreeSet::from_iter(SAMPLES.map(|(name, ..)| name.to_owned())), BTreeSet::from_iter(names()));
    for (name, input, output) in SAMPLES {
        let windows = format!("\u{feff}{}\r\n", input.replace('\n', " \r\n"));
        for saved in [input.trim_end(), &windows] {
            let solved = run_with(&format!("solve {name}"), saved);
            assert_eq!(solved.stderr, "", "{name}");
            assert_eq!(solved.exits(0), output, "{name}");
        }
    }
    assert_eq!(run_with("solve cf370a --json", "5 5 5 6").json(0), json!({"answers": [[1, -1, 1]]}));
}

#[test]
fn bad_input_gets_its_line_and_a_broken_limit_a_warning() {
    for (name, input, words) in [
        ("uva439", "e2 e4\ne2 i4\n", "line 2: the target is off the 8x8"),
        ("uva439", "e2 e4\n\n22 e4\n", "line 3: `22` is not a square"),
        ("uva11494", "1 1 2 2\n", "line 1: `0 0 0 0` must follow"),
        ("uva11494", "1 1 2 2\n0 0 0 0\n1 1 2 2\n", "line 3"),
        ("uva10849", "2\n\n1\n8\n1 1 2 2\n", "line 1: `2` is not `1`"),
        ("kattis-knightjump", "2\nK.\n...\n", "line 3: this row of the map has 3 cells"),
        ("kattis-knightjump", "2\nK.\n.x\n", "line 3: `x` is no mark"),
        ("kattis-knightjump", "2\nK.\n.K\n", "line 3: the map has a second `K`"),
        ("kattis-knightjump", "2\n..\n..\n", "no `K`"),
        ("kattis-knightjump", "2\n#.\n.K\n", "the target is blocked"),
        ("kattis-knightjump", "999999999999\nK\n", "line 2"),
        ("abc184c", "", "empty"),
        ("abc184", "", "did you mean `abc184c`"),
    ] {
        run_with(&format!("solve {name}"), input).refused(words);
    }
    for (name, input, words) in [
        ("leetcode1197", "1 1\n200 200\n", "line 2: the problem does not allow"),
        ("lightoj1202", "1\n5 5 5 5\n", "line 2: the problem does not allow"),
        ("abc184c", "1 1\n2 2\n1 1\n2 2\n", "at most 1"),
    ] {
        let solved = run_with(&format!("solve {name}"), input);
        assert!(solved.status == Some(0) && solved.stderr.contains(words), "{solved:?}");
    }
}

#[test]
fn a_bad_file_is_refused_with_its_key_and_line_before_anything_runs() {
    let folder = tempfile::tempdir().unwrap();
    let pairs = "board = '8x8'\nquery = '{from} {to}'";
    for (rest, words) in [
        ("querry = '{x} {y}'".to_owned(), "line 2: `querry` is not a key"),
        ("query = {x} {y}".to_owned(), "line 2"),
        (String::new(), "`query` is missing"),
        ("query = '{x} {z}'".to_owned(), "line 2: `query`: the query, column 6"),
        ("query = '{x/2} {y}'".to_owned(), "line 2: `query`"),
        ("query = '{x} {y}'\nbatch = '5'".to_owned(), "line 3: `batch`: it must be a whole number"),
        ("query = '{x} {y}'\nbatch = 0".to_owned(), "`batch = 1`"),
        ("query = '{x} {y}'\nrange = '9..1'".to_owned(), "line 3: `range`"),
        ("query = '{x} {y}'\nwhere = 'x >'".to_owned(), "line 3: `where`"),
        ("query = '{x} {y}'\nwhere = 'x != x'".to_owned(), "line 3: `where`: no query"),
        ("query = '{x} {y}'\nwhere = 'x < w'".to_owned(), "line 3: `where`: this needs a rectangle"),
        ("query = '{x} {y}'\ntarget = 'enemy'".to_owned(), "line 3: `target`: a map, a table"),
        ("query = '{x} {y}'\nsizes = '1..5'".to_owned(), "line 3: `sizes`"),
        ("query = '{x} {y}'\nboard = '8x8'\nfrom = 'all'".to_owned(), "does not tell the start"),
        ("query = '{x1} {y1} {x2} {y2}'\nboard = 'any'".to_owned(), "does not tell the board's size"),
        ("query = '{from}'\nboard = '8x8'".to_owned(), "line 2: `query`: it does not show the target"),
        ("query = '{from} {to}'".to_owned(), "`board = \"8x8\"`"),
        ("query = '{from} {to}\\n{map}'\nboard = '8x8'".to_owned(), "line 2: `query`: a map needs"),
        ("function = 'f(); rm({x}, {y})'".to_owned(), "line 2: `function`"),
        ("query = '{x} {y}'\nimports = true".to_owned(), "line 3: `imports`: a whole program"),
        (format!("{pairs}\noutput = 'yes'"), "line 4: `output`: it does not show the answer"),
        (format!("{pairs}\noutput = '{{d2}}'"), "line 4: `output`: there is no piece 2"),
        (format!("{pairs}\noutput = '{{table}}'"), "a table has no target"),
        (format!("{pairs}\noutput = '{{route}}'"), "`cell` or `moves`"),
        (format!("{pairs}\noutput = '{{route}}'\ncell = '{{x2}}'"), "line 5: `cell`"),
        (format!("{pairs}\noutput = '{{route}}'\nmoves = {{ A = '1,2' }}"), "line 5: `moves`: the move"),
        (format!("{pairs}\nto = 'x1, 3'"), "line 4: `to`"),
    ] {
        fs::write(folder.path().join("bad.toml"), format!("piece = 'N'\n{rest}\n")).unwrap();
        run_in(folder.path(), "judge bad.toml --program 'touch ran'").refused(words);
    }
    assert!(!folder.path().join("ran").exists());
}

#[test]
fn a_printed_file_is_the_same_problem() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["kattis-knightjump", "uva10849", "leetcode1197"] {
        run_in(folder.path(), &format!("problems {name} -o own.toml")).exits(0);
        let own = run_in(folder.path(), "generate own.toml --seed 3").exits(0);
        assert_eq!(own, run(&format!("generate {name} --seed 3")).exits(0));
        assert_ne!(own, run(&format!("generate {name} --seed 4")).exits(0));
        run_in(folder.path(), "generate own.toml -o own.toml").refused("also an input");
    }
}

#[test]
fn outputs_may_compute_and_routes_be_cells() {
    let folder = tempfile::tempdir().unwrap();
    let file = "piece = 'R'\nboard = 'any'\nsizes = '1..9'\nquery = '{h} {w}\\n{map}'\nunreachable = 'no way'\n\
                marks = { empty = '0 ', blocked = '1 ', start = 'S', target = 'T' }\n\
                output = '#{i - 1}: {10 * d + w} {route}'\ncell = '({r2},{c2})'";
    fs::write(folder.path().join("rook.toml"), file).unwrap();
    fs::write(folder.path().join("1.in"), "2\n2 3\nS 1 T\n0 0 0\n1 3\nS1T\n").unwrap();
    let output = run_in(folder.path(), "solve rook.toml 1.in").exits(0);
    assert_eq!(output, "#0: 33 (1,1)\n(2,1)\n(2,3)\n(1,3)\n#1: no way \n");
    assert!(run_in(folder.path(), "generate rook.toml --queries 50").exits(0).contains("0 0"));
}

/// Each input in `folder` with its answers.
pub fn tests_in(folder: &Path) -> Vec<(String, String)> {
    let read = |number: usize, end: &str| fs::read_to_string(folder.join(format!("{number:02}.{end}"))).ok();
    (1..).map_while(|number| Some((read(number, "in")?, read(number, "ans")?))).collect()
}

fn set(arguments: &str) -> Vec<(String, String)> {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), &format!("generate {arguments} -o set")).exits(0);
    tests_in(&folder.path().join("set"))
}

fn numbers(text: &str) -> Vec<i64> {
    text.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

#[test]
fn a_set_of_single_queries_has_the_exceptions_the_near_misses_and_the_ends() {
    for seed in 0..3 {
        let tests = set(&format!("abc184c --tests 60 --seed {seed}"));
        assert!(tests.len() == 60 && tests.is_sorted_by_key(|(input, _)| input.len()));
        let shape = |(input, _): &(String, String)| {
            let [a, b, c, d] = numbers(input)[..] else { panic!("{input}") };
            ((a - c).abs().max((b - d).abs()), (a - c).abs().min((b - d).abs()))
        };
        let shapes: BTreeSet<(i64, i64)> = tests.iter().map(shape).collect();
        for wanted in [(0, 0), (5, 0), (3, 0), (2, 1), (999_999_999, 999_999_999)] {
            assert!(shapes.contains(&wanted), "{wanted:?} in {shapes:?}");
        }
        for aside in [1, 3, 5] {
            assert!(shapes.iter().any(|&(long, short)| long > 1000 && long - short == aside), "{aside}");
        }
    }
    let poj: String = set("poj1915 --tests 8").into_iter().map(|(input, _)| input).collect();
    assert!(poj.contains("\n4\n0 0\n3 0\n") && poj.contains("\n300\n") && poj.contains("\n1000\n"));
    let bishop = set("B --board 8x8 --query '{from} {to}' --header '' --batch 1 --tests 12");
    assert_eq!(BTreeSet::from_iter(bishop.iter().map(|(_, answer)| answer.trim())), ["-1", "0", "1", "2"].into());
}

#[test]
fn every_set_keeps_to_its_problem_and_agrees_with_solve() {
    for name in names().into_iter().filter(|name| !["abc246e", "cses3218"].contains(&name.as_str())) {
        let tests = set(&format!("{name} --tests 3"));
        assert_eq!(tests.len(), 3, "{name}");
        for (input, answers) in tests {
            let solved = run_with(&format!("solve {name}"), input);
            assert_eq!(solved.stderr, "", "{name}");
            assert_eq!(solved.exits(0), answers, "{name}");
        }
    }
}

#[test]
fn maps_are_open_dense_and_winding_and_agree_with_a_plain_search() {
    let mut longest = 0;
    let mut kinds = BTreeSet::new();
    for (input, answer) in set("kattis-knightjump --tests 80") {
        let rows: Vec<&[u8]> = input.lines().skip(1).map(str::as_bytes).collect();
        let mark = |(x, y): (i64, i64)| rows.get(y as usize).and_then(|row| row.get(x as usize)).copied();
        let distances =
            naive::search(&naive::all_ways((1, 2), false), (0, 0), |cell| matches!(mark(cell), Some(b'.' | b'K')));
        let expected = distances.iter().find(|(cell, _)| mark(**cell) == Some(b'K')).map_or(-1, |(_, &moves)| moves);
        assert_eq!(numbers(&answer), [expected], "{input}");
        longest = longest.max(expected);
        kinds.insert((rows.len() == 100, input.contains('#')));
    }
    assert!(longest > 500 && kinds.len() == 4, "{longest} {kinds:?}");
}

#[test]
fn a_set_replaces_only_what_it_wrote() {
    let folder = tempfile::tempdir().unwrap();
    let own = folder.path().join("set");
    let generate = |count: usize| run_in(folder.path(), &format!("generate uva439 --tests {count} -o set"));
    generate(5).exits(0);
    fs::write(own.join("notes.txt"), "mine").unwrap();
    generate(3).exits(0);
    let before = tests_in(&own);
    assert!(before.len() == 3 && !own.join("05.ans").exists() && own.join("notes.txt").exists());
    fs::write(own.join("04.in"), "mine").unwrap();
    generate(4).refused("04.in was not written by generate");
    assert_eq!((tests_in(&own), fs::read_to_string(own.join("04.in")).unwrap()), (before, "mine".to_owned()));
    run("generate uva439 --tests 3").refused("-o DIR");
    run("generate uva439 --range 1..5").refused("has its own format");
}

/// Version 0.2 wrote these.
#[test]
fn a_seed_keeps_its_bytes() {
    for (arguments, input) in [
        (
            "N --queries 4 --seed 1",
            "4\nN\n61550536 100000000 61550532 99999994\nN\n-99999999 76504948 100000000 76504948\nN\n83222783 -75491685 100000000 -75682032\nN\n100000000 100000000 -99999999 -100000000\n",
        ),
        (
            "N --board any --sizes 2..300 --query '{w} {h} {s1} {s2}' --queries 4 --seed 2",
            "4\n5 12 35 39\n300 5 299 897\n2 300 0 0\n300 3 600 899\n",
        ),
        (
            "camel --board quadrant --range 0..1e9 --footer '0 0' --queries 4 --seed 3",
            "4\n999999999 999999999\n8 1\n0 4356\n1000000000 1\n0 0\n",
        ),
    ] {
        assert_eq!(run(&format!("generate {arguments}")).exits(0), input);
    }
}
