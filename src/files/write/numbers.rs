//! Decimal numbers by look-up. A table repeats the same few values, so each is formatted once.

/// Entries take 8 bytes, so this many fit in a second-level cache. It covers the knight at the largest radius.
const MAX_ENTRIES: u128 = 1 << 17;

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

    #[inline]
    pub fn push(&self, value: i32, bytes: &mut Vec<u8>) {
        match self.entries.get(value.wrapping_add(1) as usize) {
            // Copying the whole entry and cutting it back is one store; copying its length is a call.
            Some(entry) => {
                let end = bytes.len() + usize::from(entry[7]);
                bytes.extend_from_slice(entry);
                bytes.truncate(end);
            }
            None => {
                bytes.extend_from_slice(itoa::Buffer::new().format(value).as_bytes());
                bytes.push(self.separator);
            }
        }
    }

    /// Appends `values` with a line break in place of the last separator.
    pub fn line(&self, values: &[i32], bytes: &mut Vec<u8>) {
        values.iter().for_each(|&value| self.push(value, bytes));
        bytes.pop();
        bytes.push(b'\n');
    }
}
