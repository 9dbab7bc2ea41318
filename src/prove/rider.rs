//! Writes a rider's levels of regions as a formula.

use std::collections::{BTreeMap, BTreeSet};

use super::regions::Region;
use crate::formula::spell;
use crate::geometry::{Congruence, Lattice, Step};
use crate::text;

/// The formula against which a rider's formulas are proved.
pub fn reference(levels: &[Vec<Region>]) -> String {
    format!("def distance(x: int, y: int) -> int:\n{}", chain(levels, ["x", "y"]))
}

/// The statements that return the first level to hold the cell whose coordinates are `names`, or -1.
pub fn chain(levels: &[Vec<Region>], names: [&str; 2]) -> String {
    let mut body = String::new();
    for (distance, regions) in levels.iter().enumerate().filter(|level| !level.1.is_empty()) {
        if regions.iter().any(|region| region.lattice.index() == 1) {
            return format!("{body}    return {distance}\n");
        }
        let tests = tests(regions, names);
        let one_line = tests.join(" or ");
        body += &match one_line.len() {
            ..=90 => format!("    if {one_line}:\n"),
            _ => format!("    if (\n        {}\n    ):\n", tests.join("\n        or ")),
        };
        body += &format!("        return {distance}\n");
    }
    body + "    return -1\n"
}

/// One test for each region with rays, and one for all the classes of each lattice.
fn tests(regions: &[Region], names: [&str; 2]) -> Vec<String> {
    let mut classes: BTreeMap<Lattice, Vec<Step>> = BTreeMap::new();
    let mut bounded = Vec::new();
    for region in regions {
        if region.rays.is_empty() {
            classes.entry(region.lattice).or_default().push(region.base);
            continue;
        }
        let residues = region
            .span()
            .congruences()
            .into_iter()
            .map(|c| format!("{} == {}", spell::residue(c, names), c.residue(region.base)));
        let sides = region.sides().map(|side| spell::at_least(side, side.dot(region.base), names));
        bounded.push(text::joined(residues.chain(sides), " and "));
    }
    classes.into_iter().map(|(lattice, bases)| is_among(&lattice.congruences(), &bases, names)).chain(bounded).collect()
}

fn is_among(congruences: &[Congruence], bases: &[Step], names: [&str; 2]) -> String {
    let key = spell::tuple(congruences.iter().map(|congruence| spell::residue(*congruence, names)));
    let residues: BTreeSet<Vec<i64>> =
        bases.iter().map(|&base| congruences.iter().map(|c| c.residue(base)).collect()).collect();
    let members: Vec<String> = residues.into_iter().map(spell::tuple).collect();
    match members.len() {
        1 => format!("{key} == {}", members[0]),
        2..=8 => format!("{key} in {{{}}}", members.join(", ")),
        _ => format!("{key} in {{\n{},\n        }}", text::wrapped(members, ", ", "            ", 100)),
    }
}
