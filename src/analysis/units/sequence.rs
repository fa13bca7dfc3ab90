//! Finds what kept its order in a list that was rearranged.

/// Of these (rank, weight) items, the indexes of the heaviest selection whose ranks rise.
pub fn heaviest_rising(items: &[(u32, u32)]) -> Vec<usize> {
    let ranks = items.iter().map(|(rank, _)| *rank as usize + 1).max().unwrap_or(0);
    // A Fenwick tree over ranks: the weight of the best selection below a rank, and its last item.
    let mut tree = vec![(0_u64, None); ranks + 1];
    let best_below = |tree: &[(u64, Option<usize>)], rank: usize| {
        let nodes = std::iter::successors(Some(rank), |at| (*at > 0).then(|| at & (at - 1)));
        nodes.map(|at| tree[at]).max().unwrap_or_default()
    };
    let mut previous = Vec::with_capacity(items.len());
    for (index, (rank, weight)) in items.iter().enumerate() {
        let (total, last) = best_below(&tree, *rank as usize);
        previous.push(last);
        let mut at = *rank as usize + 1;
        while let Some(node) = tree.get_mut(at) {
            *node = (*node).max((total + u64::from(*weight), Some(index)));
            at += 1 << at.trailing_zeros();
        }
    }
    let last = best_below(&tree, ranks).1;
    let mut chosen: Vec<_> = std::iter::successors(last, |index| previous[*index]).collect();
    chosen.reverse();
    chosen
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_heavy_item_stays_and_the_light_ones_move() {
        assert_eq!(heaviest_rising(&[(1, 2), (2, 2), (0, 9), (3, 1)]), [2, 3]);
        assert_eq!(heaviest_rising(&[(1, 2), (2, 2), (0, 3), (3, 1)]), [0, 1, 3]);
        assert!(heaviest_rising(&[]).is_empty());
    }
}
