//! Every way to ask for a verdict gives the same one, and a hint names only a call that does better.

use superpiece::{Board, Formula, Options, Piece, Report, Scope, Solver, Syntax, Verdict, View, check};

use crate::common::{run, run_with};

const RIGHT: i32 = 0;
const WRONG: i32 = 1;
const UNDECIDED: i32 = 3;

/// The radius of each comparison with the search.
const RADIUS: u64 = 60;

/// A piece, a formula, and the statuses of its proof and of its comparison with the search.
const CASES: [(&str, Syntax, &str, i32, i32); 15] = [
    ("K", Syntax::Python, "max(abs(x), abs(y))", RIGHT, RIGHT),
    ("K", Syntax::Python, "max(abs(x2 - x1), abs(y2 - y1))", RIGHT, RIGHT),
    ("K", Syntax::Python, "max(abs(x), y)", WRONG, WRONG),
    ("K", Syntax::Python, "max(abs(x2 - x1), y2 - y1)", WRONG, WRONG),
    ("K", Syntax::Python, "min(max(abs(x), abs(y)), 10 ** 9)", WRONG, RIGHT),
    ("K", Syntax::Python, "max(abs(x), abs(y)) + 0 // (x - 7)", WRONG, WRONG),
    ("K", Syntax::Python, "max(abs(x), abs(y)) + (x * x + y * y < x * y)", UNDECIDED, RIGHT),
    ("R", Syntax::Python, "def f(x, y):\n    return (x != 0) + (y != 0)", RIGHT, RIGHT),
    ("B", Syntax::Python, "(x != y) + (x != -y)", WRONG, WRONG),
    ("W", Syntax::Cpp, "int f(int x, int y) { return abs(x) + abs(y); }", RIGHT, RIGHT),
    ("W", Syntax::Cpp, "int f(int x, int y) { return (abs(x) + abs(y)) * 100 / 100; }", WRONG, RIGHT),
    ("K", Syntax::Python, "floor(max(abs(x), abs(y)) / 49 * 49)", RIGHT, RIGHT),
    ("K", Syntax::Python, "def f(x, y):\n    return int(max(abs(x), abs(y)) / 49 * 49)", UNDECIDED, UNDECIDED),
    ("K", Syntax::Cpp, "int f(int x, int y) { return std::max(abs(x), abs(y)) / 49.0 * 49; }", UNDECIDED, UNDECIDED),
    ("K", Syntax::Python, "def f(x, y):\n    return int(max(abs(x), abs(y)) * 3 / 3)", RIGHT, RIGHT),
];

fn proof_status(verdict: &Verdict) -> i32 {
    match verdict {
        Verdict::Proved => RIGHT,
        Verdict::Refuted(_) => WRONG,
        _ => UNDECIDED,
    }
}

fn report_status(report: &Report) -> i32 {
    match report.mismatches {
        _ if report.ok() => RIGHT,
        0 => UNDECIDED,
        _ => WRONG,
    }
}

#[test]
fn the_command_and_every_function_agree() {
    let options = Options::default();
    let plane = Scope::new(Board::plane());
    for (name, syntax, source, proved, compared) in CASES {
        let pieces: [Piece; 1] = [name.parse().unwrap()];
        let formula = Formula::read(source, syntax, None, &options).unwrap();
        let language = if syntax == Syntax::Cpp { "cpp" } else { "python" };
        let given = format!("{name} --syntax {language} --formula-file - --json");

        let verdict = superpiece::prove(&pieces[0], &formula, &options).unwrap();
        let proofs = check::proof(&pieces, Some(&formula), &plane, Solver::Builtin, &options).unwrap();
        assert_eq!([proof_status(&verdict), proof_status(&proofs[0].verdict)], [proved; 2], "{source}");
        let printed = run_with(&format!("prove {given}"), source).json(proved);
        if let Verdict::Refuted(wrong) = &verdict {
            assert_eq!(verdict, proofs[0].verdict, "{source}");
            assert_eq!(printed["results"][0]["counterexample"], serde_json::to_value(wrong).unwrap(), "{source}");
        }

        let table = superpiece::table(&pieces[0], &View::radius(RADIUS).unwrap(), &options).unwrap();
        let report = superpiece::verify(&table, &formula);
        let checked = check::formula(&pieces, Some(&formula), &plane.clone().radius(RADIUS), &options).unwrap();
        assert_eq!([report_status(&report), report_status(&checked.reports[0])], [compared; 2], "{source}");
        let printed = run_with(&format!("verify {given} --radius {RADIUS}"), source).json(compared);
        assert_eq!(printed["results"][0]["mismatches"], checked.reports[0].mismatches, "{source}");
    }
}

#[test]
fn a_wrong_pair_is_named_alike_by_verify_and_prove() {
    for (scope, place) in [("--board 8x8", "at b1 to a1 on 8x8"), ("--board 8x8 --from b1", "at (0,0)")] {
        for command in ["verify", "prove"] {
            let said = run(&format!("{command} K --formula 'max(x2 - x1, abs(y2 - y1))' {scope}")).exits(WRONG);
            assert!(said.lines().next().unwrap().contains(place), "{said}");
        }
    }
}

#[test]
fn a_call_that_is_nearly_right_is_suggested() {
    let slip = "def king(a, b):\n    return max(abs(a % 8 - b % 8), abs(a // 8 - b // 8)) + (a == 9 and b > 61)";
    for command in ["verify", "prove"] {
        let said = run_with(&format!("{command} K --board 8x8 --formula-file -"), slip).exits(WRONG);
        assert!(said.contains("wrong on only 2 of 4,096 pairs with --call 'king(s1, s2)'"), "{said}");
    }
    let said = run_with("verify K --board 8x8 --formula-file - --call 'king(s1, s2)'", slip).exits(WRONG);
    assert!(said.contains("wrong on 2 of 4,096 pairs") && !said.contains("hint"), "{said}");
}

#[test]
fn a_call_that_would_not_pass_is_not_suggested() {
    let wrong = "def distance(x, y):\n    return 0\n";
    let needs_size = "def other(w, h, x1, y1, x2, y2):\n    return max(abs(x2 - x1), abs(y2 - y1))";
    let rounds = "def other(x, y):\n    return int(max(abs(x), abs(y)) / 49 * 49)";
    for other in [needs_size, rounds] {
        let said = run_with("verify K --radius 60 --formula-file -", format!("{wrong}{other}")).exits(WRONG);
        assert!(!said.contains("would match"), "{said}");
    }
}

/// The king's distance, written alike in Python and in C++, and the status of its proof.
const TWINS: [(&str, &str, i32); 8] = [
    (
        "n = 0\n  for i in range(100): n += i % 2\n  return max(abs(x), abs(y)) + n - 50",
        "int n = 0; for (int i = 0; i < 100; i++) n += i % 2; return max(abs(x), abs(y)) + n - 50;",
        RIGHT,
    ),
    (
        "if x < 0: return f(-x, y)\n  if x < abs(y): return f(abs(y), x)\n  return x",
        "if (x < 0) return f(-x, y); if (x < abs(y)) return f(abs(y), x); return x;",
        RIGHT,
    ),
    (
        "if x < 0: return f(-x, y)\n  if x < y: return f(y, x)\n  return x",
        "if (x < 0) return f(-x, y); if (x < y) return f(y, x); return x;",
        WRONG,
    ),
    (
        "a = [0, 0]\n  a[abs(x) < abs(y)] = abs(x)\n  a[abs(x) >= abs(y)] = abs(y)\n  return a[0]",
        "int a[2] = {}; a[abs(x) < abs(y)] = abs(x); a[abs(x) >= abs(y)] = abs(y); return a[0];",
        RIGHT,
    ),
    (
        "a = [0, 1, 2]\n  n = max(abs(x), abs(y))\n  return a[n] if n <= 3 else n",
        "int a[] = {0, 1, 2}; int n = max(abs(x), abs(y)); return n <= 3 ? a[n] : n;",
        WRONG,
    ),
    (
        "x, y = abs(x), abs(y)\n  while x < y: x, y = y, x\n  return x",
        "x = abs(x), y = abs(y); while (x < y) swap(x, y); return x;",
        RIGHT,
    ),
    (
        "n = 0\n  while n < abs(x) or n < abs(y): n += 1\n  return n",
        "int n = 0; while (n < abs(x) || n < abs(y)) n++; return n;",
        UNDECIDED,
    ),
    (
        "n = max(abs(x), abs(y))\n  return n and 1 + f(n - 1, 0)",
        "int n = max(abs(x), abs(y)); return n ? 1 + f(n - 1, 0) : 0;",
        UNDECIDED,
    ),
];

#[test]
fn loops_recursion_and_arrays_get_one_verdict_in_both_languages() {
    for (python, cpp, status) in TWINS {
        let python = format!("def f(x, y):\n  {python}");
        let cpp = format!("using namespace std;\nint f(int x, int y) {{ {cpp} }}");
        for (syntax, source) in [("python", python), ("cpp", cpp)] {
            let run = run_with(&format!("prove K --range -1e8..1e8 --syntax {syntax} --formula-file -"), &source);
            assert_eq!(run.status, Some(status), "{source}\n{run:?}");
        }
    }
}

#[test]
fn a_file_in_the_place_of_a_piece_is_told_its_flag() {
    for command in ["verify", "prove"] {
        let run = run_with(&format!("{command} knight mine.py"), "");
        assert!(run.stderr.contains("write --formula-file before it"), "{run:?}");
    }
}

#[test]
fn code_that_cannot_be_followed_is_sent_to_a_command_that_can_run_it() {
    let run = run_with("prove K --formula-file -", "def distance(x, y):\n    return hash((x, y))");
    assert!(run.stderr.contains("`verify --program`"), "{run:?}");
}
