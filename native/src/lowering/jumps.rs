//! Shortens the ways through a function, once its labels are places.

use crate::code::{Instruction as I, Label};

const MOST_HOPS: usize = 8;
const PASSES: usize = 3;

pub fn shorten(code: &mut Vec<I>) {
    for _ in 0..PASSES {
        skip_hops(code);
        let (is_kept, length) = (needed(code), code.len());
        keep(code, is_kept);
        if length == code.len() {
            break;
        }
    }
    pair_copies(code);
}

/// Keeps only some instructions. A jump to one that goes comes to the next that stays.
fn keep(code: &mut Vec<I>, is_kept: Vec<bool>) {
    let places: Vec<Label> =
        is_kept.iter().scan(0, |count, &is_kept| Some(std::mem::replace(count, *count + is_kept as Label))).collect();
    let mut flags = is_kept.into_iter();
    code.retain(|_| flags.next() == Some(true));
    code.iter_mut().filter_map(I::target_mut).for_each(|target| *target = places[*target as usize]);
}

fn targets(code: &mut [I]) -> Vec<bool> {
    let mut is_a_target = vec![false; code.len()];
    code.iter_mut().filter_map(I::target_mut).for_each(|target| is_a_target[*target as usize] = true);
    is_a_target
}

fn pair_copies(code: &mut Vec<I>) {
    let (is_a_target, mut is_kept) = (targets(code), vec![true; code.len()]);
    for place in (1..code.len()).filter(|&it| !is_a_target[it]) {
        if let ([I::Copy { to: a, from: b }, I::Copy { to, from }], true) =
            ([code[place - 1], code[place]], is_kept[place - 1])
        {
            (code[place - 1], is_kept[place]) = (I::Copies { to: [a, to], from: [b, from] }, false);
        }
    }
    keep(code, is_kept);
}

fn skip_hops(code: &mut [I]) {
    for place in 0..code.len() {
        for _ in 0..MOST_HOPS {
            let Some(&mut target) = code[place].target_mut() else { break };
            match (code[target as usize], &mut code[place]) {
                (end @ (I::Return { .. } | I::ReturnConstant { .. }), jump @ I::Jump { .. }) => *jump = end,
                (I::Jump { target }, it) if !matches!(it, I::Next { .. }) => {
                    it.target_mut().into_iter().for_each(|it| *it = target)
                }
                _ => break,
            }
        }
    }
}

/// Leaves out what nothing reaches, and jumps that go nowhere. A test that only skips a jump takes that jump's place.
fn needed(code: &mut [I]) -> Vec<bool> {
    let (is_a_target, mut is_kept, mut is_reached) = (targets(code), vec![true; code.len()], true);
    // The last one stays, so that every target has a place.
    for place in 0..code.len() - 1 {
        is_reached |= is_a_target[place];
        is_kept[place] = is_reached;
        match code[place] {
            I::Jump { target } if target as usize == place + 1 => is_kept[place] = false,
            I::Jump { target } if is_reached && place > 0 && !is_a_target[place] && is_kept[place - 1] => {
                let skips = code[place - 1].test_mut().filter(|(_, past)| **past as usize == place + 1);
                is_reached = skips.map(|(when, past)| (*when, *past) = (!*when, target)).is_some();
                is_kept[place] = !is_reached;
            }
            I::Jump { .. } | I::Return { .. } | I::ReturnConstant { .. } | I::Fail | I::GiveUp => is_reached = false,
            _ => {}
        }
    }
    is_kept
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::Value;

    #[test]
    fn a_test_that_skips_a_jump_is_turned_round() {
        let test = |when, target| I::JumpIs { a: 0.into(), value: Value::TRUE, when, target };
        let (hop, copy, end) = (|target| I::Jump { target }, I::Copy { to: 0, from: 1 }, I::Fail);
        let mut code = vec![test(true, 2), hop(3), copy, hop(5), copy, end];
        shorten(&mut code);
        assert_eq!(format!("{code:?}"), format!("{:?}", [test(false, 2), copy, end]));
    }
}
