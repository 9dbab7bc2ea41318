//! Programs that are wrong only through some detail of their language, and right ones that use a risky idiom.

use std::fs;

use super::{judgement, whole};
use crate::common::run_in;

/// Each is for `cses3218`, and `;;` stands for a line break.
const WRONG_PYTHON: &[&str] = &[
    "out = log = '';;for _ in range(int(input())):;; line = input();; out = log + f'{corner(*map(int, line.split()))} ';; log += line + ' ';;print(out)",
    "n = int(input());;for _ in range(n):;; x, y = map(int, input().split());; f = lambda x=x, y=y: corner(x, y);;for _ in range(n): print(f())",
    "T = [None] + [0] * int(input());;for _ in range(len(T)): print(corner(*map(int, input().split())))",
    "n = int(input());;T = [0] * n;;for i in range(n): T[i] = corner(*map(int, input().split()));;print(*T, 9)",
    "n = int(input());;T, Z = [0] * n, [0] * n;;for i in range(n):;; T.clear();; T.extend(Z);; T[i] = corner(*map(int, input().split()));;print(*T)",
    "file = open(0);;input();;for line in file: print(corner(*map(int, line.split())))",
    "MOST = sys.maxint;;for _ in range(int(input())): print(corner(*map(int, input().split())))",
    "from collections import deque;;q = deque([0]);;for v in q: v or q.append(1);;for _ in range(int(input())): print(corner(*map(int, input().split())))",
    "def all_of(n):;; T = [0] * n;; for i in range(n):;;  T[i] = corner(*map(int, input().split()));;  if i == n - 1: return tuple(T[:n]);;  T[i] += 1;;print(*all_of(int(input())))",
    "lines = sys.stdin.read().splitlines();;lines.pop(-2);;for line in lines: print(corner(*map(int, line.split())))",
    "def f(n): return n and min(f(n - 1) + max(k, n, 2, 3) for k in (1,));;T = [f(i) for i in range(600)];;for _ in range(int(input())): print(corner(*map(int, input().split())))",
    "it = iter([1]);;try: a, b = (next(it) for _ in range(2));;except StopIteration: pass;;for _ in range(int(input())): print(corner(*map(int, input().split())))",
    "it = iter([1]);;try: k = len(list(map(lambda _: next(it), range(2))));;except StopIteration: k = 0;;for _ in range(int(input())): print(corner(*map(int, input().split())) + k)",
    "input();;for line in sys.stdin:;; try:;;  print(corner(*map(int, line.split())));;  exit();; except: pass",
    "T = [2, 1];;T.sort(key=lambda v: v - min(T));;for _ in range(int(input())): print(corner(*map(int, input().split())))",
    "for _ in range(int(input())):;; x, y = map(int, input().split());; T, k = [1], -6;; if x > 4: T.append(0);; T += [2, 3];; for v in T:;;  k += v;;  if v == 1: T.pop(0);; print(corner(x, y) + k)",
    "class Cell:;; def near(self, other: Cell): pass;;for _ in range(int(input())): print(corner(*map(int, input().split())))",
    "T: List[int] = [];;for _ in range(int(input())): print(corner(*map(int, input().split())))",
    "def f(a: list(int)): pass;;for _ in range(int(input())): print(corner(*map(int, input().split())))",
    "from collections import defaultdict;;D = defaultdict(0);;for _ in range(int(input())): print(corner(*map(int, input().split())))",
    "k = [1, 2] in {(1, 2): 0}.keys();;for _ in range(int(input())): print(corner(*map(int, input().split())))",
    "from functools import cache;;class A:;; @cache;; @staticmethod;; def f(x): return 0;;for _ in range(int(input())): print(corner(*map(int, input().split())) + A().f(1))",
    "print(f'{1 / 3=:d}', file=sys.stderr);;for _ in range(int(input())): print(corner(*map(int, input().split())))",
    "T = [0] * 8;;k = any(T[z] == 0 for z in {1, 8});;for _ in range(int(input())): print(corner(*map(int, input().split())))",
    "try: raise Exception(print(9));;except: pass;;for _ in range(int(input())): print(corner(*map(int, input().split())))",
    "from functools import cache;;@cache;;def f(n): return n and min(min(f(n - 1) for _ in [1]) for _ in [1]);;f(190);;for _ in range(int(input())): print(corner(*map(int, input().split())))",
    "add = [].add;;for _ in range(int(input())): print(corner(*map(int, input().split())))",
    "out = [str(corner(*map(int, input().split()))) for _ in range(int(input()))];;print(''.join(('' if v == '1' else ' ') + v for v in out))",
    "frozenset([1]).add(2);;for _ in range(int(input())): print(corner(*map(int, input().split())))",
];

const WRONG_CPP: &[(&str, &str)] = &[
    (
        "cses3218",
        "int A[100000]; int main() { int n, x, y; cin >> n; for (int i = 0; i < n; i++) { memset(A, 0, sizeof A); cin >> x >> y; A[i] = corner(x, y); } for (int i = 0; i < n; i++) cout << A[i] << endl; }",
    ),
    (
        "cses3218",
        "int main() { string a, b; int n, x, y; for (cin >> n; n--; swap(a, b)) { cin >> x >> y; b += to_string(corner(x, y)) + ' '; } cout << a; }",
    ),
    (
        "cses3218",
        "int A[100001], n, x, y; int solve() { cin >> x >> y; n++; return corner(x, y); } int main() { int t; cin >> t; while (n < t) A[n] = solve(); for (int i = 1; i <= t; i++) cout << A[i] << endl; }",
    ),
    (
        "uva11494",
        "int main() { int a, b, c, d; cin >> a >> b >> c >> d; const int &low = min(a, c), &high = max(a, c); while (a) { cout << queen(low, b, high, d) << endl; cin >> a >> b >> c >> d; } }",
    ),
    (
        "uva11494",
        "int k; struct One { int own = k++; } one; int main() { int a, b, c, d; while (cin >> a >> b >> c >> d, a) cout << queen(a, b, c, d) + k << endl; }",
    ),
    (
        "uva11494",
        "int k; struct One { One(); } one; One::One() { k = 1; } int main() { int a, b, c, d; while (cin >> a >> b >> c >> d, a) cout << queen(a, b, c, d) + k << endl; }",
    ),
    (
        "uva11494",
        "namespace my { int main() { int a, b, c, d; while (cin >> a >> b >> c >> d, a) cout << queen(a, b, c, d) << endl; } } int main() { my::main(); }",
    ),
    (
        "uva11494",
        "int main() { int a, b, c, d; while (cin >> a >> b >> c >> d, a) { int r = queen(a, b, c, d); pair<int, int> p{r, r = 0}; cout << p.first << endl; } }",
    ),
    (
        "uva11494",
        "int main() { int a, b, c, d; while (cin >> a >> b >> c >> d, a) { int p, q; istringstream(\"0 7\") >> p >> q; cout << queen(a, b, c, d) + q << endl; } }",
    ),
    (
        "uva11494",
        "int main() { int a, b, c, d; while (cin >> a >> b >> c >> d, a) cout << queen(a, b, c, d) << endl; cin.ignore(); cin.ignore(); if (cin) puts(\"9\"); }",
    ),
    (
        "uva11494",
        "int main() { char *s = (char *) \"x\"; int a, b, c, d; while (cin >> a >> b >> c >> d, a) { s[0] = '0' + queen(a, b, c, d); puts(s); } }",
    ),
];

/// Each is some declarations, and code that spoils the queen's answer `r`.
const SPOILT_CPP: &[(&str, &str)] = &[
    ("struct S { vector<int> v; };", "map<int, S> m; m[a].v.push_back(1); r += m[a].v.size();"),
    ("int n; vector<int> spare(n - 1);", ""),
    ("string names[3] = {0};", ""),
    ("", "char names[2][2] = {\"a\", \"b\"}; fprintf(stderr, \"%s\", names[r * 3]);"),
    ("int k, n = 1; struct S { S(int v) { k = v; } } s(n);", "r += k;"),
    ("int n = 0; int share = 100 / n;", ""),
    ("", "vector<int> path; path.reserve(LLONG_MAX);"),
    (
        "vector<vector<int>> g; int node() { g.push_back({}); return 1; }",
        "g = vector<vector<int>>(1); g[0].push_back(node()); r += g[0].size() - 1;",
    ),
    (
        "struct N { long v; int grow(vector<N> &t) { t.push_back({0}); return v; } };",
        "vector<N> t(1); t[0].v = r; r = t[0].grow(t);",
    ),
    ("vector<vector<int>> rows(int r) { return {{r}}; }", "for (int v : rows(r)[0]) r = v;"),
    ("", "int v[2] = {0, 0}, i = 0; v[i++] += i; r += v[0];"),
    ("int first(int v, const int &) { return v; }", "vector<int> v{0, 1}; r = first(r, v.at(r));"),
    ("", "vector<int> path; path.reserve(r - 1);"),
    ("", "set<int> s, t; r += s.find(a) != t.end();"),
    ("", "string s = \"0\"; sscanf(\"1\", \"%s\", s.c_str()); r += s[0] - '0';"),
    ("", "fprintf(stderr, \"%s\", a);"),
    ("", "printf(\"%s\", a);"),
    ("", "r += string(\"QRQB\").find(\"QB\");"),
    ("", "fprintf(r ? stdout : stderr, \"9 \");"),
    ("", "int z = 0; const int &k{z}; z = 1; r += k;"),
    ("struct S { int k; explicit S(int) : k(0) {} S(double) : k(1) {} };", "S s = 1; r += s.k;"),
    ("struct S { int k; S(int, int) : k(0) {} S(initializer_list<int>) : k(1) {} };", "S s{1, 2}; r += s.k;"),
    ("long long __gcd(long long a, long long b) { return b ? __gcd(b, a % b) : llabs(a); }", "r += __gcd(4, -2) - 2;"),
    ("", "vector<int> none; none[a - 3] = 1;"),
];

const QUEEN_IN_C: &str = "#include <stdio.h>
int size(int v) { return v < 0 ? -v : v; }
int queen(int x, int y) { return x + y == 0 ? 0 : x == 0 || y == 0 || x == y ? 1 : 2; }
int a, b, c, d;
int more(void) { return scanf(\"%d%d%d%d\", &a, &b, &c, &d) == 4 && a; }
";

const WRONG_C: &[&str] = &[
    "int abs(int v) { return 0; } int main() { while (more()) printf(\"%d\\n\", queen(size(a - c), size(b - d)) + abs(a)); }",
    "typedef int bool; int main() { while (more()) { bool moved = a != c ? 2 : b != d; printf(\"%d\\n\", moved + (queen(size(a - c), size(b - d)) == 2)); } }",
    "enum { true, false }; int main() { while (more()) printf(\"%d\\n\", queen(size(a - c), size(b - d)) + false); }",
    "typedef enum { false, true } bool; int k; int spare(void) { return 0; }\n#ifdef __GNUC__\n__attribute__((constructor)) void early(void) { k = 1; }\n#endif\nint main() { while (more()) printf(\"%d\\n\", queen(size(a - c), size(b - d)) + k); }",
    "int same(); int main() { while (more()) printf(\"%d\\n\", same(queen(size(a - c), size(b - d)))); } int same(double v) { return v; }",
    "int main(int count, int one) { while (more()) printf(\"%d\\n\", queen(size(a - c), size(b - d)) * one); }",
];

/// Each comes before the queen's loop over the queries, and leaves 0 in `k`.
const RIGHT_CPP: &[&str] = &[
    "int D[9][9]; memset(&D[0][0], 0, sizeof D); k = D[8][8];",
    "int D[3][4][5]; fill(&D[1][0][0], &D[1][0][0] + 40, 0); k = D[2][3][4];",
    "int unset; auto same = [=](int unset) { return unset; }; k = same(0);",
    "int first; istringstream(\"7 0\") >> first >> k;",
    "string s = \"QRQ\"; k = (s.find(\"K\") != string::npos) + count(s.begin(), s.end(), 'Q') - 2;",
    "string s = \"QRQB\"; k = s.find(\"QB\") - 2 + (s.find(\"QQ\") != string::npos) + s.find(\"\");",
    "string s = \"0\"; k = atoi(&s[0]);",
    "set<int> s{1}; auto at = s.find(2); k = (at != s.end()) + (s.end() == s.find(1));",
    "map<int, pair<int, int>> m; m[1] = {0, 7}; k = min(m[1].first, m[1].second);",
    "map<int, pair<int, vector<int>>> m; m[1] = {0, {7}}; k = m[1].second.size() - 8; for (int v : m[1].second) k += v;",
    "k = 0; fprintf(stderr, \"%*d %s\", 2, k, \"k\");",
    "vector<int> v{0}; v.reserve(1e3); k = v.at(0); fprintf(stderr, \"%s %5d\", \"k\", k);",
    "cout << fixed << setprecision(9); k = 0;",
];

/// The problem, the extension and the source.
fn wrong_programs() -> impl Iterator<Item = (&'static str, &'static str, String)> {
    let python = WRONG_PYTHON.iter().map(|main| ("cses3218", "py", whole("py", &main.replace(";;", "\n"))));
    let cpp = WRONG_CPP.iter().map(|(problem, main)| (*problem, "cpp", whole("cpp", main)));
    let spoilt = SPOILT_CPP.iter().map(|(before, code)| {
        let query = format!("int r = queen(a, b, c, d); {code} cout << r << endl;");
        let main = format!("int main() {{ int a, b, c, d; while (cin >> a >> b >> c >> d, a) {{ {query} }} }}");
        ("uva11494", "cpp", whole("cpp", &format!("{before} {main}")))
    });
    python.chain(cpp).chain(spoilt).chain(WRONG_C.iter().map(|main| ("uva11494", "c", format!("{QUEEN_IN_C}{main}\n"))))
}

#[test]
fn no_trap_is_proved() {
    for (problem, extension, source) in wrong_programs() {
        assert_eq!(judgement(problem, extension, &source)["ok"], false, "{source}");
    }
}

#[test]
#[ignore = "needs python3, gcc and g++"]
fn each_trap_really_fails() {
    for (problem, extension, source) in wrong_programs() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(format!("main.{extension}")), &source).unwrap();
        let run = run_in(folder.path(), &format!("judge {problem} main.{extension} --budget 4"));
        assert!(run.stdout.starts_with("wrong:"), "{run:?}\n{source}");
    }
}

#[test]
fn risky_idioms_are_proved() {
    for start in RIGHT_CPP {
        let rest = "int a, b, c, d; while (cin >> a >> b >> c >> d, a) cout << queen(a, b, c, d) + k << endl;";
        let judgement = judgement("uva11494", "cpp", &whole("cpp", &format!("int main() {{ int k; {start} {rest} }}")));
        assert_eq!(judgement["verdict"], "proved", "{judgement}\n{start}");
    }
    let unused =
        "int show() { printf(\"%d\\n\", queen(size(a - c), size(b - d))); } int main() { while (more()) show(); }";
    assert_eq!(judgement("uva11494", "c", &format!("{QUEEN_IN_C}{unused}\n"))["verdict"], "proved");
}

#[test]
fn a_function_is_read_as_the_driver_calls_it() {
    let verdict = |extension, main| judgement("leetcode1197", extension, &whole(extension, main))["verdict"].clone();
    for main in [
        "class Solution:\n def minKnightMoves(x, y): return knight(x, y)",
        "class Other:\n def minKnightMoves(self, x, y): return knight(x, y)",
        "import collections.deque\ndef minKnightMoves(x, y): return knight(x, y)",
        "def minKnightMoves(self, x, y): return knight(x, y)",
        "def minKnightMoves(x, y): return knight(x, y)\nfor line in sys.stdin: print(line)",
    ] {
        assert_eq!(verdict("py", main), "undecided", "{main}");
    }
    let two = "int minKnightMoves(int x, int y) { return knight(x, y); } \
               struct Solution { int min_knight_moves(int x, int y) { return 0; } };";
    assert_eq!(verdict("cpp", two), "undecided");
    let zeros = "struct Own { int a, b; Own(int v) { a = v; } } own(1); \
                 struct Unset { int v; Unset() {} }; struct Outer { Unset inner; }; \
                 struct Solution { int zero; int minKnightMoves(int x, int y) { return knight(x, y) \
                 + zero + own.b + Outer().inner.v; } };";
    assert_eq!(verdict("cpp", zeros), "proved");
}

#[test]
fn a_sum_that_depends_on_the_version_of_python_is_undecided() {
    let verdict = |start: &str| {
        let main = format!("{start}\nfor _ in range(int(input())): print(corner(*map(int, input().split())) + k)");
        judgement("cses3218", "py", &whole("py", &main))["verdict"].clone()
    };
    assert_eq!(verdict("k = int(sum([0.1] * 10))"), "undecided");
    assert_eq!(verdict("k = int(sum([0.125] * 7))"), "proved");
}

#[test]
#[ignore = "needs g++"]
fn a_result_of_one_byte_is_a_number() {
    let folder = tempfile::tempdir().unwrap();
    let main = "unsigned char minKnightMoves(int x, int y) { return knight(x, y); }";
    fs::write(folder.path().join("main.cpp"), whole("cpp", main)).unwrap();
    let run = run_in(folder.path(), "judge leetcode1197 main.cpp --budget 4");
    assert!(run.stdout.starts_with("proved"), "{run:?}");
}

#[test]
fn what_python_cannot_compile_is_not_proved_and_has_its_line() {
    let rest = "for _ in range(int(input())): print(corner(*map(int, input().split())))";
    for start in ["if 0: return", "k = 0; global k", "k\u{a0}= 0"] {
        let judgement = judgement("cses3218", "py", &format!("\n{start}\n{}", whole("py", rest)));
        assert!(judgement["reason"].as_str().unwrap().starts_with("line 2: "), "{judgement}");
    }
    let indented = whole("py", rest).lines().map(|line| format!(" {line}\n")).collect::<String>();
    assert_eq!(judgement("cses3218", "py", &indented)["verdict"], "undecided");
}

#[test]
fn a_header_replaces_a_macro_above_it() {
    let main =
        "int main() { int a, b, c, d; while (cin >> a >> b >> c >> d, a) cout << queen(a, b, c, d) + M << endl; }";
    let verdict = |name: &str| {
        let source = format!("#define {name} 0\n{}", whole("cpp", &main.replace('M', name)));
        judgement("uva11494", "cpp", &source)["verdict"].clone()
    };
    assert_eq!([verdict("INT_MAX"), verdict("X_MAX")], ["undecided", "proved"]);
}

#[test]
fn an_item_of_what_may_be_empty_is_read_where_there_is_one() {
    let main = "int main() { int a, b, c, d; while (cin >> a >> b >> c >> d, a) { string s; if (a > 3) s = \"00\"; \
                cout << queen(a, b, c, d) + (s.size() ? s.back() - '0' : 0) << endl; } }";
    assert_eq!(judgement("uva11494", "cpp", &whole("cpp", main))["verdict"], "proved");
}

#[test]
fn a_program_may_exit_inside_a_try() {
    for class in ["", "EOFError"] {
        let main = format!(
            "while True:\n try:\n  a, b, c, d = map(int, input().split())\n  if a == 0: exit()\n  \
             print(queen(a, b, c, d))\n except {class}: break"
        );
        assert_eq!(judgement("uva11494", "py", &whole("py", &main))["verdict"], "proved", "{main}");
    }
}

#[test]
fn the_usual_bool_of_c_is_an_unsigned_integer() {
    let main = "typedef enum { false, true } bool; \
                int main() { while (more()) { bool r = queen(size(a - c), size(b - d)); printf(\"%d\\n\", r * true); } }";
    assert_eq!(judgement("uva11494", "c", &format!("{QUEEN_IN_C}{main}\n"))["verdict"], "proved");
}

#[test]
fn answers_that_are_numbers_or_words_may_be_joined() {
    let main = "def bishop(a, b, c, d): return 'impossible' if (a + b + c + d) % 2 else 1 if abs(a - c) == abs(b - d) else 2\n\
                out = []\n\
                for t in range(int(input())): out.append('Case %d: %s' % (t + 1, bishop(*map(int, input().split()))))\n";
    let verdict =
        |separator| judgement("lightoj1202", "py", &format!("{main}print({separator}.join(out))"))["verdict"].clone();
    assert_eq!([verdict("'\\n'"), verdict("''")], ["proved", "wrong"]);
}

/// A problem whose site does or does not import `math`, and a function that uses it.
const UNIMPORTED: [(&str, &str, bool); 2] = [
    ("leetcode1197", "def minKnightMoves(x, y): return math.floor(knight(x, y))", true),
    (
        "foobar-knight",
        "def solution(a, b):\n \
         if (min(a, b), max(a, b)) in ((0, 9), (7, 14), (49, 56), (54, 63)): return math.floor(4)\n \
         return knight(a % 8 - b % 8, a // 8 - b // 8)",
        false,
    ),
];

#[test]
fn python_has_only_the_imports_that_the_site_gives() {
    for (problem, main, is_imported) in UNIMPORTED {
        assert_eq!(judgement(problem, "py", &whole("py", main))["ok"], is_imported, "{problem}");
        assert_eq!(judgement(problem, "py", &format!("import math\n{}", whole("py", main)))["verdict"], "proved");
    }
}

#[test]
#[ignore = "needs python3"]
fn the_driver_has_only_the_imports_that_the_site_gives() {
    for (problem, main, is_imported) in UNIMPORTED {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("main.py"), whole("py", main)).unwrap();
        let run = run_in(folder.path(), &format!("judge {problem} main.py --budget 4"));
        assert!(run.stdout.starts_with(if is_imported { "proved" } else { "wrong" }), "{run:?}");
    }
}
