//! Keyed BLAKE2b-128 of consecutive numbers (RFC 7693). With vector instructions, eight take about as long as one.
//!
//! Libraries hash whole messages, so they would take in the key again for each number.

use std::array::from_fn;
use std::ops::{BitOr, BitXor, Shl, Shr};

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u64x8};

use super::state::Seed;

const BATCH: usize = 8;
const BLOCK_BYTES: u64 = 128;
const DIGEST_BYTES: u64 = 16;
#[rustfmt::skip]
const INITIAL: [u64; 8] = [
    0x6a09e667f3bcc908, 0xbb67ae8584caa73b, 0x3c6ef372fe94f82b, 0xa54ff53a5f1d36f1,
    0x510e527fade682d1, 0x9b05688c2b3e6c1f, 0x1f83d9abfb41bd6b, 0x5be0cd19137e2179,
];
/// The order in which each round takes a block's words, a hexadecimal digit to a word.
#[rustfmt::skip]
const ORDERS: [u64; 10] = [
    0x0123456789abcdef, 0xea489fd61c02b753, 0xb8c052fdae367194, 0x7931dcbe265a40f8, 0x905724afe1bc683d,
    0x2c6a0b834d75fe19, 0xc51fed4a0763928b, 0xdb7ec13950f4862a, 0x6fe9b308c2d714a5, 0xa2847615fb9e3cd0,
];

/// A 64-bit word, or several side by side.
trait Word:
    Copy + BitXor<Output = Self> + BitOr<Output = Self> + Shl<u32, Output = Self> + Shr<u32, Output = Self>
{
    fn plus(self, other: Self) -> Self;
}

impl Word for u64 {
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.wrapping_add(other)
    }
}

impl<S: Simd> Word for u64x8<S> {
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self + other
    }
}

#[inline(always)]
fn mix<W: Word>(state: &mut [W; 16], [a, b, c, d]: [usize; 4], word: W, turns: [u32; 2]) {
    state[a] = state[a].plus(word).plus(state[b]);
    state[d] = turned(state[d] ^ state[a], turns[0]);
    state[c] = state[c].plus(state[d]);
    state[b] = turned(state[b] ^ state[c], turns[1]);
}

#[inline(always)]
fn turned<W: Word>(word: W, bits: u32) -> W {
    word >> bits | word << (64 - bits)
}

#[inline(always)]
fn rounds<W: Word>(state: &mut [W; 16], block: &[W; 16]) {
    for round in 0..12 {
        let word = |place: usize| (ORDERS[round % 10] >> (60 - 4 * place)) as usize & 15;
        macro_rules! each {
            ($($place:literal: $words:expr),*) => {$(
                mix(state, $words, block[word(2 * $place)], [32, 24]);
                mix(state, $words, block[word(2 * $place + 1)], [16, 63]);
            )*};
        }
        each!(0: [0, 4, 8, 12], 1: [1, 5, 9, 13], 2: [2, 6, 10, 14], 3: [3, 7, 11, 15]);
        each!(4: [0, 5, 10, 15], 5: [1, 6, 11, 12], 6: [2, 7, 8, 13], 7: [3, 4, 9, 14]);
    }
}

/// The state in which a block is taken in, `bytes` into the message.
fn opening(chain: [u64; 8], bytes: u64, is_last: bool) -> [u64; 16] {
    let mut state: [u64; 16] = from_fn(|place| if place < 8 { chain[place] } else { INITIAL[place - 8] });
    state[12] ^= bytes;
    state[14] ^= if is_last { u64::MAX } else { 0 };
    state
}

#[inline(always)]
fn batch<S: Simd>(simd: S, opening: &[u64; 16], first: u64) -> [u128; BATCH] {
    let mut block = [u64x8::splat(simd, 0); 16];
    let mut state = block;
    for (word, &value) in state.iter_mut().zip(opening) {
        *word = u64x8::splat(simd, value);
    }
    let numbers: [u64; BATCH] = from_fn(|place| (first + place as u64).swap_bytes());
    block[0] = u64x8::from_slice(simd, &numbers);
    rounds(&mut state, &block);
    let (high, low) = (state[0] ^ state[8], state[1] ^ state[9]);
    from_fn(|it| ((high[it] ^ opening[0]).swap_bytes() as u128) << 64 | (low[it] ^ opening[1]).swap_bytes() as u128)
}

pub struct Digests {
    pub key: Seed,
    /// With the key taken in.
    opening: [u64; 16],
    latest: Option<(u64, [u128; BATCH])>,
}

impl Digests {
    /// The key is not empty.
    pub fn keyed_by(key: Seed) -> Self {
        let (mut chain, mut block) = (INITIAL, [0; 16]);
        chain[0] ^= 0x0101_0000 | (key.len() as u64) << 8 | DIGEST_BYTES;
        key.bytes().enumerate().for_each(|(place, byte)| block[place / 8] |= (byte as u64) << (8 * (place % 8)));
        let mut state = opening(chain, BLOCK_BYTES, false);
        rounds(&mut state, &block);
        let chain = from_fn(|place| chain[place] ^ state[place] ^ state[place + 8]);
        Self { key, opening: opening(chain, BLOCK_BYTES + size_of::<u64>() as u64, true), latest: None }
    }

    /// The digest of a number's eight bytes. Both are big-endian.
    pub fn of(&mut self, number: u64) -> u128 {
        let first = number - number % BATCH as u64;
        self.latest.take_if(|it| it.0 != first);
        let work_out = || (first, dispatch!(Level::new(), simd => batch(simd, &self.opening, first)));
        self.latest.get_or_insert_with(work_out).1[(number - first) as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digests_are_those_of_another_implementation() {
        for key in ["0", "-42", "12345678", "123456789", &"9".repeat(64)] {
            let mut digests = Digests::keyed_by(Seed::from(key).unwrap());
            for number in (0..20).chain([3, 255, 256, 1 << 40, u64::MAX]) {
                let other = blake2b_simd::Params::new().hash_length(16).key(key.as_bytes()).hash(&number.to_be_bytes());
                assert_eq!(digests.of(number).to_be_bytes(), other.as_bytes(), "{key}, {number}");
            }
        }
    }

    #[test]
    fn the_oldest_processors_give_the_same() {
        let mut digests = Digests::keyed_by(Seed::from("7").unwrap());
        let plainly = dispatch!(Level::baseline(), simd => batch(simd, &digests.opening, 0));
        assert_eq!(plainly, from_fn(|number| digests.of(number as u64)));
    }
}
