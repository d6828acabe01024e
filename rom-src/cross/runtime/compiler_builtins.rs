//! rustc insists on a crate of this name. The assembly beside this file does its work.

#![feature(compiler_builtins)]
#![compiler_builtins]
#![no_std]
