//! What the two 68000s of a station tell each other.
