//! The skeleton of a list that moves one way, by the reverse-order DP: its trunk is the cities that
//! lead to themselves, and all others are in bushes.

use crate::engine::City;
use crate::engine::anchor::{Anchor, DISTANCE_BITS, Slot};
use crate::engine::one_way::Direction;
use crate::engine::skeleton::Skeleton;
use crate::engine::zones::{Cycles, Zones};

/// `None` if some tail is longer than √n. Long chains are better off in a trunk, where a jump along
/// them is free.
pub fn skeleton(successors: &[City], direction: Direction) -> Option<Skeleton> {
    let cities = successors.len();
    let highest = (cities.isqrt() as u32).min((1 << DISTANCE_BITS) - 2);
    let mut anchors: Vec<Anchor> = vec![0; cities].into_iter().map(Anchor).collect();
    let mut trunk = Vec::new();
    let mut height = 0;
    direction.downward(cities, |city| {
        if height > highest {
            return;
        }
        let successor = successors[city] as usize;
        anchors[city] = if successor == city {
            trunk.push(city as City);
            Anchor::on_trunk(Slot(trunk.len() as u32 - 1), 0)
        } else {
            anchors[successor].one_step_before()
        };
        height = height.max(anchors[city].distance());
    });
    let zones = Zones::new(
        &[],
        &[Cycles {
            length: 1,
            slots: Slot(0)..Slot(trunk.len() as u32),
        }],
    );
    (height <= highest).then_some(Skeleton {
        anchors,
        trunk,
        zones,
        peeled: None,
        height,
    })
}
