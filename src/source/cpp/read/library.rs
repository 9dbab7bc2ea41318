//! The names that the standard headers take, and that a file's own may clash with.

use std::ops::RangeInclusive;

/// The functions of C's headers, by how many arguments they take.
const C_FUNCTIONS: [(RangeInclusive<usize>, &str); 5] = [
    (0..=0, "rand random getchar clock abort"),
    (
        1..=1,
        "abs labs llabs fabs floor ceil round lround llround rint lrint llrint nearbyint trunc sqrt cbrt exp exp2 exp10 \
        expm1 log log2 log10 log1p logb ilogb sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh erf erfc gamma \
        lgamma tgamma signbit finite isnan isinf j0 j1 y0 y1 ffs alarm sleep nice dup raise close toupper tolower \
        toascii isalnum isdigit isalpha isspace islower isupper putchar puts gets strlen atoi atoll exit time remove",
    ),
    (
        2..=2,
        "div ldiv lldiv pow fmod remainder fmax fmin fdim ldexp scalbn atan2 copysign nextafter jn yn drem dup2 kill strcmp",
    ),
    (2..=3, "hypot fma memset"),
    (1..=usize::MAX, "printf scanf sscanf"),
];

/// The templates of `std` that may take the same arguments as a file's own function.
const STD_FUNCTIONS: [(RangeInclusive<usize>, &str); 5] = [
    (
        1..=1,
        "forward as_const ref cref get norm real imag arg conj proj expint popcount __lg to_string \
        size begin end empty data",
    ),
    (
        2..=2,
        "swap gcd __gcd cmp_less lcm midpoint exchange beta legendre laguerre hermite rotl rotr advance make_pair isless \
        isgreater distance reverse",
    ),
    (1..=3, "min max minmax polar next prev move stoi stoll getline"),
    (2..=4, "clamp lerp sort fill count find min_element max_element accumulate"),
    (0..=usize::MAX, "tie make_tuple invoke apply"),
];

fn listed(lists: &[(RangeInclusive<usize>, &str)], name: &str) -> Option<RangeInclusive<usize>> {
    lists.iter().find(|list| list.1.split(' ').any(|listed| listed == name)).map(|list| list.0.clone())
}

pub fn is_c_function(name: &str) -> bool {
    listed(&C_FUNCTIONS, name).is_some()
}

/// How many arguments the library's function of this name may take, if there is one.
pub fn arities(name: &str, with_std: bool) -> Option<RangeInclusive<usize>> {
    listed(&C_FUNCTIONS, name).or_else(|| listed(&STD_FUNCTIONS, name).filter(|_| with_std))
}

/// Whether a function of `std` takes only iterators and containers, so that no call on numbers can mean it.
pub fn takes_no_numbers(name: &str) -> bool {
    "get size begin end empty data distance reverse sort fill count find min_element max_element accumulate getline"
        .split(' ')
        .any(|listed| listed == name)
}

/// Whether a name in an `#include` is that of a standard header.
pub fn is_standard_header(name: &str) -> bool {
    const C_HEADERS: &str = "assert ctype float inttypes limits math stdbool stddef stdint stdio stdlib string time";
    const HEADERS: &str = "algorithm array bits/stdc++.h bitset deque functional iomanip iostream list map numeric queue \
        set sstream stack string tuple unordered_map unordered_set utility vector";
    let stem = name.strip_suffix(".h").or(name.strip_prefix('c'));
    HEADERS.split(' ').any(|listed| listed == name) || C_HEADERS.split(' ').any(|listed| Some(listed) == stem)
}

/// Whether a standard header defines a macro of this name, whatever the file has made of it before.
pub fn is_standard_macro(name: &str) -> bool {
    const TYPES: &str = "CHAR SCHAR UCHAR SHRT USHRT INT UINT LONG ULONG LLONG ULLONG LONG_LONG ULONG_LONG INT32 INT64 \
        UINT32 UINT64 INT8 INT16 UINT8 UINT16 SIZE RAND PATH NAME LINE FLT DBL LDBL";
    const NAMES: &str = "EOF NULL BUFSIZ NAN INFINITY HUGE_VAL MAXFLOAT MAX_INPUT NZERO CLOCKS_PER_SEC EDOM ERANGE EINVAL \
        BYTE_ORDER BIG_ENDIAN LITTLE_ENDIAN WORD_BIT LONG_BIT M_E M_PI M_SQRT2 assert errno offsetof stdin stdout stderr";
    let limited = name.strip_suffix("_MAX").or(name.strip_suffix("_MIN"));
    TYPES.split(' ').any(|listed| Some(listed) == limited) || NAMES.split(' ').any(|listed| listed == name)
}

/// Whether the compiler or a standard header may define a macro of this name.
pub fn may_be_predefined(name: &str) -> bool {
    const STARTS: [&str; 14] =
        ["_", "M_", "PRI", "SCN", "INT", "UINT", "FLT_", "DBL_", "LDBL_", "FP_", "SEEK_", "EXIT_", "SIG", "CHAR_"];
    const NAMES: &str = "bool true false linux unix i386 defined";
    let is_private = matches!(name, "_DEBUG" | "_LOCAL" | "_WIN32" | "_WIN64" | "_MSC_VER");
    !is_private && STARTS.iter().any(|start| name.starts_with(start))
        || ["_MAX", "_MIN", "_WIDTH", "_unlocked"].iter().any(|end| name.ends_with(end))
        || NAMES.split(' ').any(|listed| listed == name)
        || is_standard_macro(name)
        || is_c_function(name)
}
