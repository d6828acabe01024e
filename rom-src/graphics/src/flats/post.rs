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
    /// The gunsight must be given no plain polygons, and takes only the clouds.
    #[inline(never)]
    pub(super) fn send(
        &self,
        mut drawings: &mut [Drawing],
        sheet: &[Pair],
        list: &mut List<impl Sink>,
    ) {
        loop {
            let done = drawings.len() - self.copy_quickly(drawings, sheet, list);
            let [drawing, rest @ ..] = &mut drawings[done..] else { return };
            let pairs = drawing.on(sheet);
            match &mut drawing.manner {
                Manner::Cloud => sheet::send_cloud(pairs, self.origin, list),
                _ if self.eye.optics == Optics::Gunsight => {}
                Manner::Polygons => sheet::send_polygons(pairs, self.sectors, None, list),
                Manner::OnHill(index, key) => {
                    if let range @ Some(_) = self.just_after_hill(index, *key) {
                        sheet::send_polygons(pairs, self.sectors, range, list);
                    }
                }
            }
            drawings = rest;
        }
    }

    #[inline(never)]
    pub(super) fn just_after_hill(&self, index: &mut u16, key: Pair) -> Option<Range> {
        *index = self.hills.find(key, *index)?.0;
        self.scenery.range_of_patches(*index, self.eye)
    }

    /// Sends drawings up to the first that needs Rust, and returns how many are left.
    #[cfg(target_arch = "m68k")]
    #[inline(always)]
    fn copy_quickly(
        &self,
        drawings: &[Drawing],
        sheet: &[Pair],
        list: &mut List<impl Sink>,
    ) -> usize {
        use core::mem::offset_of;
        unsafe extern "C" {
            fn graphics_copy_drawings(
                first: *const (),
                count: usize,
                sheet: *const Pair,
                view: u32,
                origin: &Origin,
                room: &mut u16,
            ) -> usize;
        }
        const _: () = assert!(
            offset_of!(Drawing, strokes.sectors) == 0
                && offset_of!(Drawing, strokes.pairs) == 4
                && offset_of!(Drawing, start) == 8
                && offset_of!(Drawing, manner) == 22
                && size_of::<Drawing>() == 34
                && super::drawings::SHEET_PAIRS * size_of::<Pair>() <= 0x8000
                && simnet83_abi::registers::adage::DATA == 0xF5_8000,
            "asm/drawings.s counts on these"
        );
        let (first, count, sheet) = (drawings.as_ptr().cast(), drawings.len(), sheet.as_ptr());
        // SAFETY: it reads these drawings, each of which is whole entries on the sheet.
        unsafe {
            graphics_copy_drawings(first, count, sheet, self.sectors.0, self.origin, list.room())
        }
    }

    /// The host has no quick way, and only passes over those that are out of view.
    #[cfg(not(target_arch = "m68k"))]
    fn copy_quickly(&self, drawings: &[Drawing], _: &[Pair], _: &mut List<impl Sink>) -> usize {
        drawings.iter().skip_while(|it| !it.strokes.sectors.meet(self.sectors)).count()
    }
}
