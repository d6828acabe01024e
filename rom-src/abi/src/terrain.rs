//! Terrain features as they lie on disk and cross the cable.
