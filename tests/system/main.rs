//! Tests of the whole product, through its command and its library. One binary, to link once.

mod battle;
mod broken_files;
mod budget;
mod capacity;
mod capture;
mod causality;
mod commands;
mod determinism;
mod diff;
mod failures;
mod film;
mod firmware;
mod geometry;
mod golden;
mod loading;
mod out_folder;
mod profile;
mod reference;
mod replay;
mod reticle_and_dust;
mod roms;
mod scene;
mod snapshots;
mod sound;
mod support;
