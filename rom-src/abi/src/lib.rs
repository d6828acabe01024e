//! Register maps, lists and messages, defined once for host and guest.

#![no_std]

pub mod capacity;

pub mod disk;

pub mod lists;

pub mod messages;

pub mod panel;

pub mod patch;

pub mod registers;

pub mod station_data;

pub mod terrain;

pub mod units;
