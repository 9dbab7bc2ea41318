//! Whole files: what may be skipped, what may not, and calls into them.

use super::*;

const ENTRY: &str = "K = 1\nT = [5, 6]\ndef distance(x, y):\n    return abs(x) * K + T[y]\n";

fn called(source: &str, call: &str) -> Result<Formula> {
    Formula::read(source, Syntax::Python, Some(call), &Options::default())
}

#[test]
fn code_that_the_entry_does_not_reach_is_skipped() {
    for other in [
        "import numpy as np, os.path\nfrom math import *\nfrom . import board",
        "TITLE = 'knight' f'{K!r:>{K}}'\nHUGE = 1e400, 2j, b'', ...",
        "class Memo(dict):\n    K = 2\n    def __init__(self): self.seen = {}",
        "def main():\n    K = int(input())\n    for v in T: print(len(T), T[0], f'{T}')\nmain()",
        "if __name__ == '__main__':\n    x, y = map(int, input().split())\n    n = eval(input())",
        "async def ask(*a, b=0, **c):\n    async with a as (p, q): await p\n    return [v async for v in q]",
        "try:\n    import z3\nexcept ImportError as e:\n    pass\nelse: del z3\nfinally: ...",
        "match K:\n    case [1, *r] | {'a': r} if r: pass\n    case int(real=-1) as n: pass",
        "x, y = 3, 4\ndistance(x, y)",
        "distance(10 ** 9, 3) == 5",
    ] {
        assert_eq!(value(&format!("{ENTRY}{other}"), -2, 1), Ok(8), "{other}");
    }
}

#[test]
fn the_entry_sees_what_the_top_level_has_done() {
    for (other, expected) in [
        ("for K in range(3): pass", 10),
        ("K += 1", 10),
        ("print(K := 2)", 10),
        ("def reset(): global K; K = 0", 8),
        ("def reset(): global K; K = 0\nreset()\nn = int(input())", 6),
        ("T[1] = 1", 3),
        ("U = T\nU.reverse()", 7),
        ("def fill():\n    for i in range(2): T[i] = 10 * i\nfill()\nprint(distance(*map(int, input().split())))", 12),
    ] {
        assert_eq!(value(&format!("{ENTRY}{other}"), -2, 1), Ok(expected), "{other}");
    }
    let decorated = "def twice(f): return lambda x, y: 2 * f(x, y)\n@twice\ndef distance(x, y): return x";
    let with_init = "class S:\n    K = 1\n    def __init__(self): self.K = 2\n    def f(self, x, y): return self.K";
    assert_eq!([value(decorated, 3, 0), value(with_init, 0, 0)], [Ok(6), Ok(2)]);
}

#[test]
fn skipped_code_that_could_change_the_result_is_refused_at_its_place() {
    for (other, words) in [
        ("if __name__ == '__main__': K = 2", "`K`"),
        ("for K in range(int(input())): pass", "`K`"),
        ("K += int(input())", "`K`"),
        ("K = int(input())", "reads no input"),
        ("del K", "`K`"),
        ("def reset(): global K; K = int(input())\nreset()", "`K`"),
        ("with open('f') as abs: pass", "`abs`"),
        ("from numpy import *", "may change"),
        ("from cmath import phase as abs", ""),
        ("T[0] = int(input())", "`T`"),
        ("for v in reversed(T): T[0] = v", "`T`"),
        ("def main(): input(); T.reverse()\nmain()", "`T`"),
        ("def main(): t = T; t[0] = input()\nmain()", "`T`"),
        ("import random; random.shuffle(T)", "`T`"),
        ("globals()['K'] = 2", "`globals`"),
        ("distance.__code__ = print", "`__code__`"),
        ("import builtins", "`builtins`"),
        ("Z = 1 // (K - 1)", "raises"),
        ("print(distanse(1, 2))", "not defined"),
        ("raise SystemExit", "raises"),
        ("from math import ciel", "no such name"),
    ] {
        let error = format!("{ENTRY}{other}").parse::<Formula>().expect_err(other);
        let is_placed = words.is_empty() || error.excerpt().unwrap().contains(other.lines().next().unwrap());
        assert!(error.message().contains(words) && is_placed, "{other}: {error}");
    }
    for (source, words) in [
        ("T = [1]\ndef t(): return T\ndef distance(x, y): return t()[x]\nt().append(input())", "may change"),
        ("T = U = [1]\ndef distance(x, y): return T[x]\nif input(): U.clear()", "`U`"),
        ("def distance(x, y, t=[1], new=False):\n    if new: t[0] = 2\n    return t[x]\ninput()", "may change a list"),
        (
            "def make():\n k = 1\n def get(): return k\n def put():\n  nonlocal k\n  k = 2\n return get, put\n\
          get, put = make()\ndef distance(x, y): return get()\nif input(): put()",
            "may change",
        ),
        ("T = [1]\ndef add(t=T): t.pop()\ndef distance(x, y): return T[x]\nif input(): add()", "`add`"),
        ("T = [1]\ndrop = T.pop\ndef distance(x, y): return T[x]\nif input(): drop()", "`drop`"),
        ("T = [1]\ng = (T.pop() for _ in 'a')\ndef distance(x, y): return T[x]\nif input(): sum(g)", "`g`"),
        ("from collections import *\nT = defaultdict(int)\ndef f(x, y): return len(T)\nif input(): T[1] + 1", "`T`"),
        (
            "from functools import cache\n@cache\ndef t(): return [[0]]\nt()[0][0] = 1\ndef f(x, y): return t()[0][0]",
            "`t`",
        ),
        (
            "def g(n): return n and g(n - 1) + max(1, -n) + abs(n) - n\nT = [g(n) for n in range(1200)]\ndef f(x, y): return T[x]",
            "too long",
        ),
        ("class S:\n    K = 1\n    def f(self, x, y): return self.K\nS.K = int(input())", "`K`"),
        ("import math\nmath.ceil = math.floor\ndef f(x, y): return math.ceil(x / 2)", "`ceil`"),
        ("import numba\n@numba.jit\ndef distance(x, y): return x", "`numba.jit`"),
        (
            "from functools import cache\nK = 1\n@cache\ndef g(): return K\ng()\nK = 2\ndef f(x, y): return g()",
            "cached",
        ),
        ("def f(): return K\nZ = f()\nK = 1\ndef distance(x, y): return Z", "raises"),
        ("def distance(x, y):\n    return x\n    yield", "`yield`"),
        ("import heapq\ndef distance(x, y): return ceil(x / 2)", "unknown name `ceil`"),
    ] {
        let error = source.parse::<Formula>().expect_err(source);
        assert!(error.message().contains(words), "{source}: {error}");
    }
}

#[test]
fn iterators_and_closures_keep_their_own_state() {
    for (body, expected) in [
        ("T = [1]\n T.extend(T[-1] + k for k in (1, 2))\n return T[2]", [4, 4]),
        ("return sum(range(0, 3) if x > 0 else range(0, -4, -1))", [3, -6]),
        ("D = {1: 5}\n return sum(D.keys() if x > 0 else D.values())", [1, 5]),
        ("A, B = [1, 2], [3]\n return sum(v for v in (A if x > 0 else B))", [3, 3]),
        ("T = [1]\n i = iter(T)\n sum(i)\n T.append(2)\n return sum(i)", [0, 0]),
        (
            "def make(n):\n  T = [0 for _ in range(n)]\n  return lambda: T.append(1) or len(T)\n a, b = make(20), make(20)\n return a() - b()",
            [0, 0],
        ),
    ] {
        let source = format!("def distance(x, y):\n {body}");
        assert_eq!([value(&source, 1, 0), value(&source, -1, 0)], expected.map(Ok), "{source}");
    }
}

#[test]
fn what_python_cannot_compile_is_refused_even_where_it_is_not_reached() {
    let lines = "f(a=1, 0)|f(a=1, a=2)|f(v for v in T, 1)|1 = a|a + 1 += 1|*a = T|*a, *b = T|break|del 1|a = 1__0|a = 09|\
        a = '\\x1'|a = b'é'|a = f'{'|a = f'{1 +}'|a = f'}'|a = 'a' b'b'|print 'a'|def g(a=1, b): pass|def g(a, a): pass|\
        def g(*): pass|try: pass|else: pass|await a|nonlocal q|q = 1; global q|global q; q = 1; global q|from math import *|import a,|a: int b|\
        lambda: return|class A: return|if a:|if a:\n\t    b\n     \tc|a = (1]|a = $|[v for v in (w := T)]";
    for line in lines.split('|') {
        assert!(format!("{ENTRY}def other():\n    {line}\n").parse::<Formula>().is_err(), "{line}");
    }
}

#[test]
fn a_sketch_needs_no_import_of_math_but_is_told() {
    let formula: Formula = "def f(x, y): return ceil(x / 2)".parse().unwrap();
    assert!(formula.warnings()[0].to_string().contains("from math import ceil"));
    assert!("ceil(x / 2)".parse::<Formula>().unwrap().warnings().is_empty());
}

#[test]
fn a_call_may_use_the_names_and_anything_in_the_file() {
    let file = "x = 100\nK = 2\ndef h(p, q): return q[0] - p[0]\nclass S:\n    def f(self, a): return a * K";
    let pair = Pair { from: Cell::new(1, 2), to: Cell::new(7, 0), board: Some([10, 8]) };
    for (call, expected) in [("h((x1, y1), (x2, y2)) + K", 8), ("f(abs(y))", 4), ("S().f(x)", 12), (" f(s1 + w) ", 62)]
    {
        let formula = called(file, call).unwrap();
        assert_eq!((formula.evaluate_at(pair).unwrap(), formula.entry()), (expected, Some(call.trim())));
    }
    assert!(!called(file, "h((0, 0), (x, y))").unwrap().takes_size());
    for (call, words) in
        [("g(x)", "unknown name `g`"), ("f(x", "never closed"), ("a = 1", "one expression"), ("", "one")]
    {
        let message = called(file, call).unwrap_err().to_string();
        assert!(message.starts_with("in the call") && message.contains(words), "{message}");
    }
    assert_eq!(
        called(file, "f(1 // x)").unwrap().evaluate(Step::ZERO).unwrap_err().message(),
        "division by zero in the call"
    );
}

#[test]
fn other_calls_are_the_usual_ones_and_the_other_functions() {
    let formula: Formula = "def steps(a, b, c, d): return c - a\ndef dark(a, b): return (a + b) % 2".parse().unwrap();
    let calls: Vec<String> = formula.other_calls(&Options::default()).into_iter().map(|other| other.0).collect();
    for (call, is_there) in [("dark(s1, s2)", true), ("steps(x1, y1, x2, y2)", true), ("dark(x, y)", false)] {
        assert_eq!(calls.iter().any(|other| other == call), is_there, "{call}");
    }
    assert!("x".parse::<Formula>().unwrap().other_calls(&Options::default()).is_empty());
}

#[test]
fn skipped_code_cannot_change_the_result_through_a_cache_an_alias_a_closure_or_a_generator() {
    for (before, term) in [
        ("from functools import cache\nK = 1\n@cache\ndef k(): return K\nif __name__ == '__main__': k()\nK = 0", "k()"),
        ("from functools import cache\n@cache\ndef k(): return K\nif __name__ == '__main__': K = 1; k()\nK = 0", "k()"),
        (
            "from functools import cache\nK = 1\nF = [lambda: K]\n@cache\ndef k(): return F[0]()\nif __name__ == '__main__': k()\nK = 0",
            "k()",
        ),
        ("T = [0]\ndef g():\n t = T\n t[0] = 1\nif __name__ == '__main__': g()\nU = T\nT = None", "U[0]"),
        (
            "def pair():\n n = [0]\n return (lambda: n), lambda: n[-1]\nall, last = pair()\n\
             if __name__ == '__main__': all().append(1)",
            "last()",
        ),
        ("def g():\n global K\n K = 1\n yield\nG = g()\nK = 0\nnext(G)", "K"),
    ] {
        let error = format!("{before}\ndef distance(x, y): return x + {term}").parse::<Formula>().expect_err(before);
        assert!(error.message().contains("change"), "{before}: {error}");
    }
}

#[test]
fn skipped_code_that_fills_no_cache_and_takes_nothing_from_a_closure_does_no_harm() {
    for before in [
        "from functools import cache\nT = [0]\n@cache\ndef k(): return T[0]\nn = input()\nT[0] = 7",
        "def make(t): return lambda: t[0] + len(t)\nk = make([6])\nif __name__ == '__main__': r = k()",
    ] {
        let formula: Formula = format!("{before}\ndef distance(x, y): return x + k()").parse().unwrap();
        assert_eq!(formula.evaluate(Cell::new(1, 0).offset()).ok(), Some(8), "{before}");
    }
}

#[test]
fn a_hint_is_one_that_can_be_followed() {
    for (source, syntax, words) in [
        ("def f(x, y): return x\ndef f(a, b, c, d): return f(c - a, d - b)", Syntax::Python, "a name of its own"),
        (
            "class A:\n def __init__(self, k): self.k = k\n def f(self, x, y): return self.k",
            Syntax::Python,
            "make the object",
        ),
        ("template <class T> T f(T x, T y) { return x; }", Syntax::Cpp, "add one that does"),
        ("struct A { int k; A(int v) : k(v) {} int f(int x, int y) { return k; } };", Syntax::Cpp, "makes the object"),
    ] {
        let error = Formula::read(source, syntax, None, &Options::default()).expect_err(source);
        assert!(error.to_string().contains(words), "{source}: {error}");
    }
}
