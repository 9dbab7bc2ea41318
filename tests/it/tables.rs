//! `table` and `counts`: the values, the views and the formats.

use crate::common::{command, naive, run, run_in, run_with};

fn grid(line: &str) -> Vec<Vec<i64>> {
    let text = run(&format!("table {line} --format grid")).exits(0);
    text.lines().map(|row| row.split(' ').map(|value| value.parse().unwrap()).collect()).collect()
}

#[test]
fn each_set_equals_a_naive_search_from_its_own_letters() {
    for set in naive::sets() {
        let distances = naive::search(&naive::moves_of(&set), (0, 0), |(x, y)| x.abs().max(y.abs()) <= 36);
        for radius in [0, 1, 2, 17] {
            let row = |y: i64| (-radius..=radius).map(|x| *distances.get(&(x, y)).unwrap_or(&-1)).collect();
            let expected: Vec<Vec<i64>> = (-radius..=radius).rev().map(row).collect();
            assert_eq!(grid(&format!("{set} --radius {radius}")), expected, "{set} at radius {radius}");
        }
    }
}

#[test]
fn routes_leave_a_window_but_not_a_board() {
    assert_eq!(grid("N --radius 1"), [[2, 3, 2], [3, 0, 3], [2, 3, 2]]);
    assert_eq!(grid("N --window 1..1,1..1"), [[2]]);
    assert_eq!(grid("N --board 8x8 --window 1..1,1..1"), [[4]]);
    assert_eq!(grid("N --board 8x8 --radius 1"), [[3, 4], [0, 3]]);
    assert_eq!(grid("K --board 8x8 --from h4 --radius 1"), [[1, 1], [1, 0], [1, 1]]);
    assert_eq!(grid("N").len(), 21);
    assert_eq!(grid("N --board 3x30").len(), 30);
}

#[test]
fn nothing_is_flipped() {
    assert_eq!(grid("step:1,2 --window -1..1,-2..2"), [[-1, -1, 1], [-1; 3], [-1, 0, -1], [-1; 3], [-1; 3]]);
}

#[test]
fn each_format_has_its_layout() {
    assert_eq!(run("table P --radius 1 --format csv").exits(0), "y\\x,-1,0,1\n1,-1,1,-1\n0,-1,0,-1\n-1,-1,-1,-1\n");
    let pawn = |format: &str| format!("table P --window -1..0,0..2 --format {format}");
    assert_eq!(run(&pawn("grid")).exits(0), "-1 2\n-1 1\n-1 0\n");
    assert_eq!(run(&pawn("cells")).exits(0), "x,y,distance\n-1,2,-1\n0,2,2\n-1,1,-1\n0,1,1\n-1,0,-1\n0,0,0\n");
    let text = "P: fewest moves, window -1..0,0..2\ny\\x -1  0\n  2 -1  2\n  1 -1  1\n  0 -1  0\n";
    assert_eq!(run(&pawn("text")).exits(0), text);

    let npy = command(&pawn("npy")).output().unwrap().stdout;
    let (header, data) = npy.split_at(128);
    assert!(
        header.starts_with(b"\x93NUMPY\x01\x00\x76\x00{'descr': '<i4', 'fortran_order': False, 'shape': (3, 2), }")
    );
    assert!(header.ends_with(b" \n"));
    assert_eq!(data, [-1_i32, 2, -1, 1, -1, 0].map(i32::to_le_bytes).concat());
}

#[test]
fn the_format_follows_the_extension_unless_it_is_given() {
    let folder = tempfile::tempdir().unwrap();
    let cases = [("a.csv", "csv"), ("b.NPY", "npy"), ("c.grid", "grid"), ("d.cells", "cells"), ("e.txt", "text")];
    for (output, format) in cases.into_iter().chain([("f.csv --format grid", "grid")]) {
        let saved = run_in(folder.path(), &format!("table NP --radius 3 -o {output}"));
        assert_eq!((saved.stderr.clone(), saved.exits(0)), (String::new(), String::new()));
        let printed = command(&format!("table NP --radius 3 -o - --format {format}")).output().unwrap().stdout;
        assert_eq!(std::fs::read(folder.path().join(output.split(' ').next().unwrap())).unwrap(), printed);
    }
}

#[test]
fn a_map_equals_the_same_board_given_by_flags() {
    let expected = run("table R --board 3x3 --from b1 --blocked 1,1 --enemy c2 --format csv").exits(0);
    assert_eq!(expected, "y\\x,0,1,2\n2,2,3,3\n1,2,-1,2\n0,1,0,1\n");
    for map in ["...\n.#E\n.S.", "\u{feff}... \r\n.#E\r\n.S.\r\n\r\n"] {
        assert_eq!(run_with("table R --map - --format csv", map).exits(0), expected);
    }
    assert_eq!(run_with("table R --map - --from b1 --enemy c2 --format csv", "S..\n.#.\n...").exits(0), expected);
}

#[test]
fn counts_put_unreachable_first_and_leave_blocked_cells_out() {
    assert_eq!(run("counts B --board 3x3 --blocked b1").exits(0), "distance,cells\n-1,3\n0,1\n1,2\n2,2\n");
    assert_eq!(run("counts K --board 3x3 --blocked c3 --enemy a2").exits(0), "distance,cells\n0,1\n1,3\n2,4\n");
    assert_eq!(run("counts Q --radius 2").exits(0), "distance,cells\n0,1\n1,16\n2,8\n");
}

#[test]
fn counts_on_the_plane_cover_everything_that_the_moves_reach() {
    assert_eq!(run("counts ffN --moves 3").exits(0), "0 1\n1 2\n2 3\n3 4\n");
    assert_eq!(run("counts R2 --moves 2 --cumulative").exits(0), "0 1\n1 9\n2 33\n");
    assert_eq!(run("counts R --moves 0").exits(0), "0 1\n");
}

#[test]
fn the_thread_count_changes_no_byte() {
    let lines = ["table NP --radius 400 --format csv", "table QN --radius 300 --format cells", "counts Z --moves 150"];
    for line in lines.into_iter().chain(["table step:1,2+W --radius 300 --format npy"]) {
        let [one, two, seven] = [1, 2, 7].map(|n| command(&format!("{line} --threads {n}")).output().unwrap());
        assert!(one.status.success() && one == two && one == seven, "{line}");
    }
}

#[test]
fn a_matrix_has_a_row_for_each_start_from_square_0() {
    let pawn = |format: &str| run(&format!("table P --board 1x2 --from all --format {format}")).exits(0);
    assert_eq!(pawn("grid"), "0 1\n-1 0\n");
    assert_eq!(pawn("csv"), "s1\\s2,0,1\n0,0,1\n1,-1,0\n");
    assert_eq!(pawn("cells"), "s1,s2,distance\n0,0,0\n0,1,1\n1,0,-1\n1,1,0\n");
    assert_eq!(pawn("json"), "[\n    [0, 1],\n    [-1, 0]\n]\n");
    // More rows than one band of the writer holds.
    let rows = grid("step:1,0+step:0,1 --board 20x15 --from all");
    for (from, to) in (0..300).flat_map(|from| (0..300).map(move |to| (from, to))) {
        let (dx, dy) = (to % 20 - from % 20, to / 20 - from / 20);
        assert_eq!(rows[from as usize][to as usize], if dx.min(dy) < 0 { -1 } else { dx + dy });
    }
}

#[test]
fn a_matrix_that_cannot_fit_is_refused_at_once() {
    let folder = tempfile::tempdir().unwrap();
    for format in ["npy", "cells", "c"] {
        run_in(folder.path(), &format!("table N --board 100000x100000 --from all --format {format} -o m"))
            .refused("disk");
    }
    run("table N --board 100x100 --from all --format grid --max-memory 10M").refused("memory");
    run("table N --board plane --from all").refused("not given by its size");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn an_extension_of_source_code_still_gets_text_with_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    for (name, format) in [("t.h", "c"), ("t.c", "c"), ("t.rs", "rust"), ("t.py", "python"), ("t.json", "json")] {
        let saved = run_in(folder.path(), &format!("table N --radius 1 -o {name}"));
        assert!(saved.stderr.contains(&format!("--format {format}")), "{saved:?}");
        assert!(std::fs::read_to_string(folder.path().join(name)).unwrap().starts_with("N: fewest moves"));
    }
}

#[test]
fn a_table_that_is_named_as_a_picture_or_a_spreadsheet_gets_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["t.png", "t.xlsx"] {
        let saved = run_in(folder.path(), &format!("table N --radius 1 -o {name}"));
        assert!(saved.stderr.contains(".csv") && saved.stderr.contains("heatmap"), "{saved:?}");
    }
}

/// Saves two arrays in `format`, adds `program` to each, and lets `script` print their sums. The knight's is from the
/// plain search; the pawn's has one -1 and 1 to 200.
#[cfg(unix)]
fn sums_come_out(format: &str, name: &str, program: &str, script: &str) {
    let folder = tempfile::tempdir().unwrap();
    for (line, sum) in [("N --board 8x8 --from all", "11608\n"), ("P --window 0..0,-1..200", "20099\n")] {
        let array = run(&format!("table {line} --format {format}")).exits(0);
        std::fs::write(folder.path().join(name), array + program).unwrap();
        assert_eq!(crate::common::shell(folder.path(), script).exits(0), sum);
    }
}

#[cfg(unix)]
#[test]
fn a_rust_array_compiles() {
    let program = "fn main() { println!(\"{}\", DISTANCE.iter().flatten().map(|&d| i64::from(d)).sum::<i64>()); }";
    sums_come_out("rust", "t.rs", program, "rustc -D warnings t.rs && ./t");
}

#[cfg(unix)]
#[test]
#[ignore = "needs gcc and g++"]
fn a_c_array_compiles() {
    let program = "#include <stdio.h>\nint main(void) { long sum = 0;
        for (unsigned i = 0; i < sizeof DISTANCE / sizeof DISTANCE[0]; i++)
            for (unsigned j = 0; j < sizeof DISTANCE[0] / sizeof DISTANCE[0][0]; j++) sum += DISTANCE[i][j];
        printf(\"%ld\\n\", sum); }\n";
    for compiler in ["gcc -std=c99", "g++ -std=c++17 -x c++"] {
        sums_come_out("c", "t.c", program, &format!("{compiler} -Wall -Wextra -pedantic -Werror t.c -o t && ./t"));
    }
}

#[cfg(unix)]
#[test]
#[ignore = "needs python3"]
fn a_python_array_runs() {
    sums_come_out("python", "t.py", "print(sum(map(sum, DISTANCE)))\n", "python3 t.py");
}

#[test]
fn numbers_of_routes_are_written_exactly() {
    assert_eq!(grid("W --board 3x3 --blocked c1 --value routes"), [[1, 3, 5], [1, 2, 2], [1, 1, 0]]);
    assert_eq!(grid("W --window 3..3,3..3 --value routes --mod 7"), [[20 % 7]]);
    // The binomial coefficient of 100 over 50.
    let far = "table W --window 50..50,50..50 --value routes --format";
    assert_eq!(run(&format!("{far} cells")).exits(0), "x,y,routes\n50,50,100891344545564193334812497256\n");
    run(&format!("{far} c")).refused("64 bits");
    run("table W --board 3x3 --from all --value routes").refused("one start");
    run("table W --mod 7").refused("--value routes");
}

#[cfg(unix)]
#[test]
#[ignore = "needs gcc and g++"]
fn a_c_table_can_be_included_twice_and_from_two_files() {
    let folder = tempfile::tempdir().unwrap();
    for (file, table) in [("n.h", "N --name KNIGHT"), ("k.h", "K"), ("w.h", "W")] {
        run_in(folder.path(), &format!("table {table} --board 8x8 --format c -o {file}")).exits(0);
    }
    let includes = "#include \"n.h\"\n#include \"n.h\"\n#include \"k.h\"\n";
    std::fs::write(folder.path().join("a.c"), format!("{includes}int far(void) {{ return KNIGHT[0][7]; }}\n")).unwrap();
    let main = format!("{includes}int far(void);\nint main(void) {{ return 10 * far() + DISTANCE[0][7]; }}\n");
    std::fs::write(folder.path().join("b.c"), main).unwrap();
    for compiler in ["gcc -std=c99", "g++ -x c++"] {
        let script = format!("{compiler} -Wall -Wextra -pedantic -Werror a.c b.c -o t && ./t");
        crate::common::shell(folder.path(), &script).exits(67);
    }
    // Two different tables of one name clash, so that neither passes for the other.
    let clash = crate::common::shell(folder.path(), "gcc -include w.h -c a.c");
    assert!(clash.stderr.contains("redefinition"), "{clash:?}");
}

#[test]
fn an_array_takes_the_name_that_is_given() {
    for format in ["c", "rust", "python"] {
        for table in ["--radius 1", "--board 2x2 --from all", "--radius 1 --value routes"] {
            let array = run(&format!("table K {table} --format {format} --name king_moves")).exits(0);
            assert!(array.contains(" king_moves") && !array.contains("DISTANCE") && !array.contains("ROUTES"));
        }
    }
    for name in ["2far", "'a b'", "int", "''"] {
        run(&format!("table K --format c --name {name}")).refused("cannot name an array");
    }
    run("table K --name KING").refused("--format c");
}

#[test]
fn what_a_result_may_lose_gets_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    for (line, quiet, words) in [
        // The binomial coefficients of 58 over 29 and of 56 over 28 lie on either side of 2^53.
        (
            "table W --value routes --json --window 29..29,29..29",
            "table W --value routes --json --window 28..28,28..28",
            "2^53",
        ),
        (
            "sequence W --value routes --along 9,9 --terms 187",
            "sequence W --value routes --along 9,9 --terms 185",
            "1,000 digits",
        ),
        (
            "table N --board quadrant --window -2..2,0..2",
            "table N --board octant --window 0..2,0..2",
            "cut to 0..2,0..2",
        ),
        ("counts N --board quadrant --window -2..2,0..2", "counts N --board quadrant --radius 2", "cut to"),
        ("verify N --board quadrant --window -2..2,0..2", "verify N --window -2..2,0..2", "cut to"),
        (
            "heatmap N --radius 1 --title 'é 桂馬' -o t.png",
            "heatmap N --radius 1 --title 桂馬 -o t.svg",
            "lacks `桂馬`",
        ),
    ] {
        let warned = run_in(folder.path(), line);
        assert!(warned.status == Some(0) && warned.stderr.contains(words), "{line}: {}", warned.stderr);
        assert_eq!(run_in(folder.path(), quiet).stderr, "", "{quiet}");
    }
}
