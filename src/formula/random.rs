//! Seeded random formulas that use the whole language, faulty branches included.

use fastrand::Rng;

/// A file whose last function is `f(x, y)`.
pub fn formula(random: &mut Rng) -> String {
    let mut writer = Writer { random, can_call: false };
    let mut text = "T = [3, -1, 4, 1, -5]\nG = ((1, 2, 3), (4, 5, 6))\n".to_owned();
    text += "D = {(0, 0): 7, (1, -1): 2, (2, 1): -3, (1, 1): 0, (-2, 0): 5, (0, 1): 9}\n";
    text += &format!("def pair(x, y):\n    a, b = y, x\n    return {}, {}\n", writer.whole(1), writer.number(1));
    text += &format!("def g(x, y, b=2):\n    a = x - y\n    return {}\n", writer.number(2));
    writer.can_call = true;
    format!("{text}def f(x, y):\n    a, b = x + 1, y\n{}    return {}\n", writer.block(1), writer.result())
}

/// `x`, `y` and `a` always hold integers; `b` may hold a fraction.
struct Writer<'a> {
    random: &'a mut Rng,
    can_call: bool,
}

impl Writer<'_> {
    fn pick(&mut self, options: &[&'static str]) -> &'static str {
        options[self.random.usize(..options.len())]
    }

    /// Fills a template: `I` is an integer, `N` any number, `C` a condition and `K` a small constant.
    fn fill(&mut self, templates: &[&'static str], depth: u32) -> String {
        let template = self.pick(templates);
        let part = |c| match c {
            'I' => self.whole(depth),
            'N' => self.number(depth),
            'C' => self.test(depth),
            'K' => self.pick(&["2", "3", "4", "7", "-2", "-3", "1", "100"]).to_owned(),
            _ => c.to_string(),
        };
        template.chars().map(part).collect()
    }

    fn whole(&mut self, depth: u32) -> String {
        if depth == 0 {
            return self.fill(&["x", "y", "x", "y", "a", "K", "0"], 0);
        }
        const FORMS: [&str; 32] = [
            "(I + I)",
            "(I - I * K)",
            "I * I",
            "(I // K)",
            "(I % K)",
            "(I // I)",
            "(I % I)",
            "-I",
            "(~I)",
            "abs(I)",
            "min(I, I)",
            "max(I, I, I)",
            "floor(N)",
            "ceil(N)",
            "int(N)",
            "(I & I)",
            "(I | K)",
            "(I ^ I ^ K)",
            "((I ^ I) & 1)",
            "(I & K)",
            "(I >> I % 5 - 1)",
            "(I << 2)",
            "(I) ** 2",
            "(I if C else I)",
            "(C)",
            "(I or I)",
            "(I and I)",
            "T[I]",
            "G[I % 2][I]",
            "D.get((I, I), I)",
            "sorted((I, I, I))[I % 4]",
            "divmod(I, I)[1]",
        ];
        self.fill(&FORMS, depth - 1)
    }

    fn number(&mut self, depth: u32) -> String {
        const FORMS: [&str; 18] = [
            "I",
            "I",
            "I",
            "b",
            "(N / K)",
            "(N / N)",
            "(N + N)",
            "(N - 1.5)",
            "(N * N)",
            "(N % N)",
            "(N // 0.25)",
            "abs(N)",
            "max(N, N)",
            "(N if C else N)",
            "(N) ** -1",
            "(N / (3 if C else 4))",
            "g(I, I, b=N)",
            "pair(I, I)[1]",
        ];
        if depth == 0 {
            return self.fill(&["I", "I", "b", "I / K"], 0);
        }
        self.fill(&FORMS[..if self.can_call { 18 } else { 16 }], depth - 1)
    }

    fn test(&mut self, depth: u32) -> String {
        const FORMS: [&str; 11] = [
            "N < N",
            "I >= I",
            "N == N",
            "I != K",
            "I <= I < I",
            "(I, I) == (I, K)",
            "I in (1, 2, K)",
            "(I, I) not in D",
            "(C and C)",
            "(C or not C)",
            "bool(N)",
        ];
        self.fill(&FORMS[..if depth == 0 { 8 } else { 11 }], depth.saturating_sub(1))
    }

    fn result(&mut self) -> String {
        self.fill(&["I", "I", "floor(N)", "N"], 3)
    }

    fn block(&mut self, depth: usize) -> String {
        let indent = "    ".repeat(depth);
        let statement = |_| match self.random.u8(0..if depth < 3 { 8 } else { 5 }) {
            0..4 => {
                let forms = ["a = I", "b = N", "x, y = y, I", "a += I", "b /= K", "a, b = pair(I, I)", "y, b = I, N"];
                format!("{indent}{}\n", self.fill(&forms, 2))
            }
            4 => format!("{indent}if {}: return {}\n", self.test(1), self.result()),
            5 => format!("{indent}if {}:\n{}", self.test(2), self.block(depth + 1)),
            6 => format!(
                "{indent}if {}: late = 1 * {}\n{indent}if {}: a = late\n",
                self.test(0),
                self.whole(1),
                self.test(0)
            ),
            _ => {
                let (first, second) = (self.test(1), self.test(1));
                let [a, b, c] = [(); 3].map(|()| self.block(depth + 1));
                format!("{indent}if {first}:\n{a}{indent}elif {second}:\n{b}{indent}else:\n{c}")
            }
        };
        (0..if depth == 1 { 3 } else { 1 }).map(statement).collect()
    }
}
