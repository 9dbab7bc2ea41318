//! Decimal numbers by look-up. A table repeats the same few values, so each is formatted once.

/// Entries take 8 bytes, so this many fit in a second-level cache. It covers the knight at the largest radius.
const MAX_ENTRIES: u128 = 1 << 17;
/// The longest `i32` and a separator.
const MAX_BYTES: usize = 12;
/// Numbers formatted between two appends: enough to hide an append's cost, few enough to clear cheaply.
const RUN: usize = 64;

/// Writes numbers, each followed by one separator.
pub struct Numbers {
    separator: u8,
    /// For each value from `-1` up: its digits and the separator, with their length in the last byte.
    entries: Vec<[u8; 8]>,
}

impl Numbers {
    /// `uses` is about how many numbers will be written; preparing more than that would not pay.
    pub fn new(separator: u8, uses: u128) -> Self {
        let entry = |value: i32| {
            let (mut entry, mut buffer) = ([separator; 8], itoa::Buffer::new());
            let digits = buffer.format(value).as_bytes();
            entry[..digits.len()].copy_from_slice(digits);
            entry[7] = digits.len() as u8 + 1;
            entry
        };
        Self { separator, entries: (-1..uses.min(MAX_ENTRIES) as i32).map(entry).collect() }
    }

    /// Writes `value` at the start of `room`, which has `MAX_BYTES` or more, and returns how many bytes count.
    #[inline(always)]
    fn put(&self, value: i32, room: &mut [u8]) -> usize {
        match self.entries.get(value.wrapping_add(1) as usize) {
            // Copying the whole entry is one store; copying only its length would be a call.
            Some(entry) => {
                room[..entry.len()].copy_from_slice(entry);
                entry[7].into()
            }
            None => self.put_rare(value, room),
        }
    }

    #[inline(never)]
    fn put_rare(&self, value: i32, room: &mut [u8]) -> usize {
        let mut buffer = itoa::Buffer::new();
        let digits = buffer.format(value).as_bytes();
        room[..digits.len()].copy_from_slice(digits);
        room[digits.len()] = self.separator;
        digits.len() + 1
    }

    #[inline]
    pub fn push(&self, value: i32, bytes: &mut Vec<u8>) {
        let start = bytes.len();
        bytes.extend_from_slice(&[0; MAX_BYTES]);
        let length = self.put(value, &mut bytes[start..]);
        bytes.truncate(start + length);
    }

    /// Appends `values` with a line break in place of the last separator.
    pub fn line(&self, values: &[i32], bytes: &mut Vec<u8>) {
        // Filling a local buffer keeps the position in a register; a `Vec` would store its length after every number.
        let mut buffer = [0; RUN * MAX_BYTES];
        for run in values.chunks(RUN) {
            let end = run.iter().fold(0, |end, &value| end + self.put(value, &mut buffer[end..]));
            bytes.extend_from_slice(&buffer[..end]);
        }
        bytes.pop();
        bytes.push(b'\n');
    }
}
