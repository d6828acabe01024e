//! The built firmware and microcode.
