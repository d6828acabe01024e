//! The banks of rivers and the walls of trenches, as obstacles.

use simnet83_abi::battle::Thing;
use simnet83_abi::surroundings::{Obstacle, Surroundings};
use simnet83_abi::units::{Fine, Square};
use simnet83_fixed::{divu, mulu};

use super::record::{Kind, OFFSET_TO_RANGE, Ribbon, TO_OFFSET, point, records};
use crate::lengths::TO_RANGE;
use crate::patch::Store;

const _: () = assert!(TO_OFFSET as u32 == Surroundings::SHIFT);

/// Offers the top edge of each bank of the channels that come within `reach` of a place.
#[inline(never)]
pub(crate) fn each_bank(
    store: &mut Store,
    at: [Fine; 2],
    reach: u16,
    offer: &mut dyn FnMut(Obstacle),
) {
    let [columns, rows] = at.map(|Fine(at)| {
        let kilometre =
            |by: i32| Fine((at + (by << TO_OFFSET)).clamp(0, Fine::MAX.0)).grid().kilometre();
        kilometre(-i32::from(reach))..=kilometre(reach.into())
    });
    for square in rows.flat_map(|row| columns.clone().map(move |column| Square { column, row })) {
        for record in
            records(store.flats_of(square)).filter(|record| record.kind() == Kind::Channel)
        {
            let (centre, half) = (record.centre(), record.half());
            let way = [0, 1].map(|axis| {
                (((i32::from(centre[axis]) << Fine::FRACTION_BITS) - at[axis].0) >> TO_OFFSET)
                    as i16
            });
            let is_far = |axis: usize| {
                way[axis].unsigned_abs() > reach + ((half[axis] as u16 + 1) << OFFSET_TO_RANGE)
            };
            if is_far(0) || is_far(1) {
                continue;
            }
            let Ribbon { profile, sections, .. } = Ribbon::new(record.body);
            let slope =
                divu(mulu(profile.drop, 100) >> TO_RANGE, profile.bank.max(1).into()).quotient;
            let slope = slope.min(u8::MAX.into()) as u8;
            for (pair, side) in sections.windows(2).flat_map(|pair| [(pair, 0), (pair, 1)]) {
                let ends = [pair[0][side], pair[1][side]]
                    .map(point)
                    .map(|[x, y]| [x + way[0], y + way[1]]);
                offer(Obstacle { thing: Thing::Bank, slope, radius: 0, ends });
            }
        }
    }
}
