//! Sends the drawings to one view.

use simnet83_abi::lists::Range;

use super::drawings::{Drawing, Manner};
use super::sectors::Sectors;
use super::sheet::{self, Origin};
use crate::hills::{Hills, Scenery};
use crate::list::{List, Pair, Sink};
use crate::views::{Eye, Optics};

pub(super) struct Post<'a> {
    pub(super) origin: &'a Origin,
    pub(super) sectors: Sectors,
    pub(super) eye: &'a Eye,
    pub(super) hills: &'a Hills,
    pub(super) scenery: &'a Scenery,
}

impl Post<'_> {
    /// Sends clouds and patches. The gunsight takes only the clouds.
    #[inline(never)]
    pub(super) fn send_specials(
        &self,
        drawings: &mut [Drawing],
        sheet: &[Pair],
        list: &mut List<impl Sink>,
    ) {
        let (sectors, origin) = (self.sectors, self.origin);
        for drawing in drawings.iter_mut().filter(|drawing| drawing.strokes.sectors.meet(sectors)) {
            if let Manner::Cloud = drawing.manner {
                sheet::send_cloud(drawing.on(sheet), origin, list);
            } else if self.eye.optics == Optics::VisionBlock {
                self.send_patch(drawing, sheet, list);
            }
        }
    }

    #[inline(never)]
    fn send_patch(&self, drawing: &mut Drawing, sheet: &[Pair], list: &mut List<impl Sink>) {
        if let Manner::OnHill(index, key) = &mut drawing.manner
            && let range @ Some(_) = self.just_after_hill(index, *key)
        {
            sheet::send_polygons(drawing.on(sheet), self.sectors, range, list);
        }
    }

    /// Sends drawings of [`Manner::Polygons`].
    #[inline(never)]
    pub(super) fn send_plain(
        &self,
        mut drawings: &[Drawing],
        sheet: &[Pair],
        list: &mut List<impl Sink>,
    ) {
        while let [drawing, rest @ ..] = copy_quickly(drawings, sheet, self.sectors, list) {
            sheet::send_polygons(drawing.on(sheet), self.sectors, None, list);
            drawings = rest;
        }
    }

    #[inline(never)]
    pub(super) fn just_after_hill(&self, index: &mut u16, key: Pair) -> Option<Range> {
        *index = self.hills.find(key, *index)?.0;
        self.scenery.range_of_patches(*index, self.eye)
    }
}

/// Sends drawings for as long as they are sure to fit the bank, and returns the rest.
#[cfg(target_arch = "m68k")]
#[inline(always)]
fn copy_quickly<'a>(
    drawings: &'a [Drawing],
    sheet: &[Pair],
    Sectors(view): Sectors,
    list: &mut List<impl Sink>,
) -> &'a [Drawing] {
    use core::mem::offset_of;
    unsafe extern "C" {
        fn graphics_copy_drawings(
            first: *const (),
            count: usize,
            sheet: *const Pair,
            view: u32,
            room: &mut u16,
        ) -> usize;
    }
    const _: () = assert!(
        offset_of!(Drawing, strokes.sectors) == 0
            && offset_of!(Drawing, strokes.pairs) == 4
            && offset_of!(Drawing, start) == 8
            && size_of::<Drawing>() == 34
            && super::drawings::SHEET_PAIRS * size_of::<Pair>() <= 0x8000
            && simnet83_abi::registers::adage::DATA == 0xF5_8000,
        "asm/drawings.s counts on these"
    );
    let (first, count) = (drawings.as_ptr().cast(), drawings.len());
    // SAFETY: it reads these drawings, each of which is whole polygons on the sheet.
    let left = unsafe { graphics_copy_drawings(first, count, sheet.as_ptr(), view, list.room()) };
    &drawings[count - left..]
}

/// The host has no quick way, and only passes over those that are out of view.
#[cfg(not(target_arch = "m68k"))]
fn copy_quickly<'a>(
    drawings: &'a [Drawing],
    _: &[Pair],
    view: Sectors,
    _: &mut List<impl Sink>,
) -> &'a [Drawing] {
    &drawings[drawings.iter().take_while(|it| !it.strokes.sectors.meet(view)).count()..]
}
