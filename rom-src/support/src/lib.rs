//! The program of the support station and terrain server.

#![no_std]
