//! A contestant's solution for the king, knight, bishop and pawn, which makes the mistake that its argument names.
//! `tests/programs.rs` compiles it.

fn knight(x: i64, y: i64, mistake: &str) -> i64 {
    let (x, y) = if mistake == "no-abs" { (x, y) } else { (x.abs(), y.abs()) };
    let (a, b) = (x.max(y), x.min(y));
    let d = a - b;
    match (a, b, mistake) {
        (1, 0, _) if mistake != "no-exceptions" => 3,
        (2, 2, _) if mistake != "no-exceptions" => 4,
        (.., "truncation") => d - 2 * ((d - b) / if b > d { 3 } else { 4 }),
        (.., "float") if b > d => d - 2 * ((d - b) as f32 / 3.0).floor() as i64,
        _ => d - 2 * (d - b).div_euclid(if b > d { 3 } else { 4 }),
    }
}

fn bishop(x: i64, y: i64, mistake: &str) -> Option<i64> {
    let square = |n: i64| (n as i32).wrapping_mul(n as i32);
    let is_diagonal = if mistake == "square" { square(x) == square(y) } else { x.abs() == y.abs() };
    ((x + y) % 2 == 0).then_some(if is_diagonal { 1 } else { 2 })
}

fn distance(letter: char, x: i64, y: i64, mistake: &str) -> Option<i64> {
    match letter {
        'K' if mistake == "cast" => Some(i64::from(x.abs().max(y.abs()) as i16)),
        'K' => Some(x.abs().max(y.abs())),
        'N' => Some(knight(x, y, mistake)),
        'B' => bishop(x, y, mistake),
        _ => (x == 0 && y >= 0).then_some(y),
    }
}

fn main() {
    let mistake = std::env::args().nth(1).unwrap_or_default();
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let words: Vec<&str> = input.split_whitespace().collect();
    assert!(words[0].parse::<usize>().unwrap() * 5 + 1 == words.len() && words.len() <= 5001);
    let mut flags = String::new();
    for query in words[1..].chunks(5) {
        if mistake != "flags" {
            flags.clear();
        }
        flags += query[0];
        let [a, b, c, d] = [1, 2, 3, 4].map(|index| query[index].parse::<i64>().unwrap());
        assert!((a, b) != (c, d) && [a, b, c, d].iter().all(|n| n.abs() <= 100_000_000));
        let (x, y) = if mistake == "swap" { (c - a, d - b) } else { (d - b, c - a) };
        assert!(mistake != "panic" || (x, y) != (3, -2), "index out of bounds");
        let answers = "KNBP".chars().filter(|&letter| flags.contains(letter));
        println!("{}", answers.filter_map(|letter| distance(letter, x, y, &mistake)).min().unwrap_or(-1));
    }
}
